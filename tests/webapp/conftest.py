from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests import writers
from verification.intake.records import Original, Record
from webapp import files
from webapp.cases import actions as cases
from webapp.corpus import actions as corpus
from webapp.corpus import population_actions
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, State
from webapp.lab import actions as lab
from webapp.lab.queries import default_model
from webapp.teams import actions as teams
from webapp.teams.models import Membership, Role, User
from workers.tasks import perform


def originals(author, texts):
    return [Original(f"{author} {n}.txt", text.encode(), [Record(text, author)]) for n, text in enumerate(texts)]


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
    corpus.add_authors(by, team, originals("Ann", writers.texts("Ann")) + originals("Bo", writers.texts("Bo")), "essay")
    crowd = [each for name in writers.crowd(6) for each in originals(name, writers.texts(name, 2))]
    population, _ = population_actions.build(by, team, None, "Essayists", "essay", upload=crowd)
    # A model that is already fitted, to spare each test the wait.
    lab.keep(jobs.claim(default_model(population).job_id), files.save(team.pk, verifier.dump()), None)
    case = cases.open_case(by, team, "A letter")
    (questioned,) = cases.add_questioned(by, case, originals(None, [writers.text("Ann", 9)]), "essay").documents
    ann, bo = team.author_set.filter(enrolled=True).order_by("name")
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
    return lambda named: [SimpleUploadedFile(name, content) for name, content in named.items()]
