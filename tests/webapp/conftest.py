import json
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests import writers
from verification.intake.records import Record
from webapp import files
from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.corpus import actions as corpus
from webapp.corpus import population_actions
from webapp.corpus.actions import Original
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, State
from webapp.lab import actions as lab
from webapp.lab.queries import default_model
from webapp.teams import actions as teams
from webapp.teams.models import Membership, Role, User
from workers.tasks import perform

HOSTILE = '=cmd|x!A1 <img src=x onerror=alert(1)> #panic("x") ] $ \\ "\r\nX-Evil: 1 \u202egpj.exe'


@async_to_sync
async def content(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def originals(author, texts):
    return [Original(f"{author} {n}.txt", text.encode(), Record(text)) for n, text in enumerate(texts)]


@pytest.fixture
def cast(db):
    """An owner, a teammate and a viewer in one team, and an outsider who owns another. Each has a browser."""
    people = {}
    for name in ("owner", "teammate", "viewer", "outsider"):
        people[name] = User.objects.create(name=name.title(), email=f"{name}@example.org")
        people[name].browser = Client(headers={"host": "localhost"})
        people[name].browser.force_login(people[name])
    team = teams.create_team(people["owner"], "Fraud unit")
    for name, role in (("teammate", Role.INVESTIGATOR), ("viewer", Role.VIEWER)):
        Membership.objects.create(team=team, user=people[name], role=role)
    return SimpleNamespace(team=team, other=teams.create_team(people["outsider"], "Elsewhere"), **people)


@pytest.fixture
def casework(cast, verifier):
    """Ann and Bo, a prepared population, and a case about a text of Ann's."""
    by, team = cast.owner, cast.team

    def writer(name, count, enrolled):
        author = corpus.enrol(by, team, name, enrolled)
        corpus.add_known(by, author, originals(name, writers.texts(name, count)), "essay")
        return author

    ann, bo = writer("Ann", 5, True), writer("Bo", 5, True)
    crowd = [writer(name, 2, False) for name in writers.crowd(6)]
    population = population_actions.build(by, team, None, "Essayists", "essay", crowd)
    # A model that is already fitted, to spare each test the wait.
    lab.keep(jobs.claim(default_model(population).job_id), files.save(team.pk, verifier.dump()), None)
    case = cases.open_case(by, team, "A letter")
    (questioned,) = cases.add_questioned(by, case, originals(None, [writers.text("Ann", 9)]), "essay")
    return SimpleNamespace(ann=ann, bo=bo, population=population, case=case, questioned=questioned)


@pytest.fixture
def work():
    """Does the waiting jobs in this process. tests/workers has the real workers."""

    def do_all():
        while job := Job.objects.filter(state=State.WAITING).order_by("created_at").first():
            perform(jobs.claim(job.pk))

    return do_all


@pytest.fixture
def attach():
    return lambda named: [
        SimpleUploadedFile(name, each.encode() if isinstance(each, str) else each) for name, each in named.items()
    ]


@pytest.fixture
def drop(cast, attach, work):
    """Gives files to a form, waits for the reading, and returns the preview's page."""

    def preview(files, url=None, field="upload", **data):
        url = url or f"/teams/{cast.team.pk}/uploads/"
        sent = cast.teammate.browser.post(url, {"genre": "essay", f"{field}_files": attach(files)} | data)
        work()
        return cast.teammate.browser.get(sent.url)

    return preview


@pytest.fixture
def store(cast, work):
    """Presses Store on a preview, with each named sender's use, or use and name. Returns where that leads."""

    def press(preview, uses={}, **changes):  # noqa: B006
        form, browser = preview.context["form"], cast.teammate.browser
        data = {field.name: field.value() for field in form if field.value() is not None} | changes
        for row in (row for section in form.sections() for row in section.rows if row.sender.name in uses):
            data[row.use.name], _, data[row.name.name] = uses[row.sender.name].partition(" as ")
        sent = browser.post(preview.request["PATH_INFO"], data)
        work()
        return browser.get(sent.url, follow=True) if sent.status_code == 302 else sent

    return press


@pytest.fixture
def program(cast):
    """Makes a token, and a function that calls the API with it."""

    def make(user, team=None, read_only=False):
        secret = teams.make_token(user, team or cast.team, "A script", read_only)
        client = Client(headers={"host": "localhost", "authorization": f"Bearer {secret}"})

        def call(method, url, body=None, files=False, **headers):
            url = url if url.startswith("/") else f"/api/v1/{url}"
            if files:
                return client.post(url, body, headers=headers)
            return client.generic(method.upper(), url, json.dumps(body), "application/json", headers=headers)

        return call

    return make


@pytest.fixture
def ask(cast, casework, work):
    """Compares the case's text, as the teammate, and waits for the answer."""

    def compare(*candidates, model=True):
        method = comparison_actions.Method(automatic=model)
        (made,) = comparison_actions.compare(cast.teammate, casework.case, [casework.questioned], candidates, method)
        work()
        made.refresh_from_db()
        return made

    return compare
