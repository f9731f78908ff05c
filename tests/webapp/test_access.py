"""Every route, found by walking the URL configuration, so that a new one is covered without being listed."""

import json
import re
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.apps import apps
from django.conf import settings
from django.test import Client
from django.urls import URLResolver
from django.urls.resolvers import RoutePattern

from verification.evaluation.search import Plan
from verification.intake.source import File
from verification.methods import catalog
from webapp import urls
from webapp.asgi import application
from webapp.audit.models import Entry
from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.exports import actions as exports
from webapp.jobs import actions as jobs
from webapp.lab import actions as lab
from webapp.lab import search_actions
from webapp.lab.models import Model
from webapp.leads import actions as leads
from webapp.teams import actions as teams
from webapp.teams.models import Membership, Role
from webapp.uploads import actions as uploads
from workers.tasks import perform

SECRETS = ("Fraud unit", "Essayists", "A letter", "Ann")
OWN_MODELS = {model._meta.model_name: model for model in apps.get_models() if model.__module__.startswith("webapp.")}


@pytest.fixture
def everything(cast, casework):
    by, team = cast.owner, cast.team
    upload = uploads.begin(by, team, {"": ([File.of("A letter.txt", b"From Ann")], "essay")})
    perform(jobs.claim(upload.job_id))
    teams.invite(by, team, Role.VIEWER)
    teams.make_token(by, team, "A letter", False)
    method, authors = comparison_actions.Method(), [casework.ann, casework.bo]
    comparison_actions.compare(by, casework.case, [casework.questioned], [casework.ann], method)
    leads.follow(by, casework.ann, "essay", method)
    leads.link(by, casework.case, [], authors, method)
    perform(jobs.claim(exports.request(by, casework.case, "report").job_id))
    recipe = catalog.kind("word-cnn").recipe()
    search_actions.start(by, team, "", Plan(recipe, {"epochs": "1,2"}), authors, "", False)
    run = lab.start_run(by, team, "", recipe, authors, "", False)
    Model.objects.filter(run=run).update(sha256=casework.population.model_set.get().sha256)
    return cast


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [(route, each.callback)]


def address(route, team):
    """`<uuid:case_id>` becomes one of the team's cases. An id that names no model fails the test."""
    for name in RoutePattern(route).converters:
        if f"<str:{name}>" in route:
            value = "unknown"
        else:
            model = OWN_MODELS[name.removesuffix("_id")]
            value = team.pk if name == "team_id" else model.objects.filter(team=team).latest("created_at").pk
        route = route.replace(f"<uuid:{name}>", str(value)).replace(f"<str:{name}>", str(value))
    return f"/{route}"


def page_routes():
    return [route for route, _ in routes(urls.urlpatterns) if not route.startswith("api/v1/")]


def team_routes(team):
    found = [address(route, team) for route in page_routes() if "<uuid:" in route]
    assert len(found) > 50
    return found


def stored():
    return {name: list(model.objects.values()) for name, model in OWN_MODELS.items()}


@pytest.mark.parametrize("who", ["outsider", "teammate"])
def test_an_outsider_or_a_removed_member_finds_nothing(everything, who):
    teams.change_member(everything.owner, everything.team.membership_set.get(user=everything.teammate), None)
    browser, before = getattr(everything, who).browser, stored()
    for url in team_routes(everything.team):
        assert browser.get(url).status_code in (404, 405), url
        assert browser.post(url).status_code == 404, url
    assert stored() == before


def test_an_outsiders_own_pages_show_nothing_of_another_team(everything):
    for route in page_routes():
        if set(RoutePattern(route).converters) <= {"team_id"}:
            page = everything.outsider.browser.get(address(route, everything.other), follow=True)
            assert not [secret for secret in SECRETS if secret in page.text], route


def test_a_viewer_reads_and_is_offered_no_way_to_write(everything):
    owner, viewer, before = everything.owner.browser, everything.viewer.browser, stored()
    read = 0
    # A viewer's own tokens are the exception, and those only read.
    for url in (each for each in team_routes(everything.team) if not each.endswith("/tokens/")):
        page, posted = viewer.get(url), viewer.post(url)
        assert owner.get(url).status_code in (200, 405), url
        assert posted.status_code in (200, 404), url
        if page.status_code == 200 and not page.streaming:
            read += 1
            # The shell's own two forms: opening the demo and signing out.
            assert page.text.count('method="post"') <= 2 + page.text.count("Load the demo"), url
            assert 'class="alert alert-danger"' not in posted.text, url
    assert read >= 20
    own = set(Entry.objects.filter(actor=everything.viewer).values_list("action", flat=True))
    assert own == {"account.signed_in", "exhibit.downloaded", "report.downloaded"}
    logs = {"entry": [], "head": []}
    assert stored() | logs == before | logs


def test_only_signing_in_and_the_apis_reference_are_open_to_all(everything):
    visitor, public = Client(headers={"host": "localhost"}), set()
    for route, _ in routes(urls.urlpatterns):
        page = visitor.get(address(route, everything.team))
        if not page.get("Location", "").startswith("/sign-in/") and page.status_code not in (401, 404, 405):
            public.add(route)
    signing_in = {each for each in public if each.startswith(("sign-", "account/reset/"))}
    assert public - signing_in == {"healthz", "api/docs", "api/openapi.json"}


def operations(team):
    """Each of the API's routes and methods, with a body that is well formed."""
    anything = str(uuid4())
    bodies = {
        "notes": {"text": "x"},
        "comparisons": {"questioned": anything, "candidates": [anything]},
        "reviews": {"verdict": "approved", "reason": "x"},
        "timelines": {"genre": "essay"},
        "answers": {"path": "x"},
    }
    described = Client(headers={"host": "localhost"}).get("/api/openapi.json").json()["paths"]
    found = [
        (
            method,
            "_id}" in path,
            address(re.sub(r"{(\w+)}", r"<uuid:\1>", path[1:]), team),
            bodies.get(path.split("/")[-1], {}),
        )
        for path, methods in described.items()
        for method in methods
    ]
    assert len(described) == len({route for route, _ in routes(urls.urlpatterns) if route.startswith("api/v1/")}) > 25
    return found


def test_the_api_for_an_outsider_a_viewer_and_a_removed_member(everything, program):
    cast, team = everything, everything.team
    owner, outsider, viewer = program(cast.owner), program(cast.outsider, cast.other), program(cast.viewer)
    removed, reader = program(cast.teammate), program(cast.owner, read_only=True)
    # A member of both teams, with a token for the other one.
    Membership.objects.create(team=cast.other, user=cast.owner, role=Role.OWNER)
    elsewhere = program(cast.owner, cast.other)
    teams.change_member(cast.owner, team.membership_set.get(user=cast.teammate), None)
    before, calls = stored(), operations(team)
    for method, names_a_record, url, body in calls:
        assert removed(method, url, body).status_code == 401, url
        assert getattr(cast.owner.browser, method)(url).status_code == 401, url
        for each in (viewer, reader):
            assert each(method, url, body).status_code == (200 if method == "get" else 403), url
        for each in (outsider, elsewhere):
            if names_a_record:
                assert each(method, url, body).json()["error"]["code"] == "not_found", url
            elif method == "get":
                assert not [secret for secret in SECRETS if secret in each(method, url).text], url
    logs = {"entry": [], "head": []}
    assert stored() | logs == before | logs
    # So the 404s above were not for want of a record.
    assert {owner(method, url, body).status_code for method, _, url, body in calls} == {200, 201, 422}


def test_another_teams_records_cannot_be_chosen_in_a_form(everything, casework):
    browser, other = everything.outsider.browser, everything.other
    case = cases.open_case(everything.outsider, other, "Theirs")
    chosen = {
        "name": "Mine",
        "genre": "essay",
        "authors": [casework.ann.pk],
        "candidates": [casework.ann.pk],
        "questioned": [casework.questioned.pk],
        "method": casework.population.model_set.get().pk,
    }
    assert browser.post(f"/cases/{case.pk}/compare/", chosen).text.count("Select a valid choice") >= 3
    for page in ("populations/new/", "lab/new/", "lab/search/"):
        assert (
            "Authors: select a valid choice".lower() in browser.post(f"/teams/{other.pk}/{page}", chosen).text.lower()
        )


async def connect(url, user, origin="http://localhost:8000"):
    path, _, query = url.partition("?")
    cookie = (
        f"{settings.SESSION_COOKIE_NAME}={user.browser.cookies[settings.SESSION_COOKIE_NAME].value}" if user else ""
    )
    headers = [(b"host", b"localhost:8000"), (b"origin", origin.encode()), (b"cookie", cookie.encode())]
    socket = ApplicationCommunicator(
        application, {"type": "websocket", "path": path, "query_string": query.encode(), "headers": headers}
    )
    await socket.send_input({"type": "websocket.connect"})
    return socket, (await socket.receive_output(5))["type"] == "websocket.accept"


async def leave(socket):
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(5)


@pytest.mark.django_db(transaction=True)
def test_every_socket_checks_the_team_and_the_origin(everything):
    @async_to_sync
    async def admitted(*arguments):
        socket, accepted = await connect(*arguments)
        await leave(socket)
        return accepted

    for route, _ in routes(urls.socket_urlpatterns):
        url = address(route, everything.team)
        assert admitted(url, everything.viewer)
        assert not admitted(url, everything.outsider) and not admitted(url, None)
        assert not admitted(url, everything.owner, "http://localhost:9999")


@pytest.mark.django_db(transaction=True)
def test_a_socket_replays_from_its_last_event_and_ends_with_the_membership(everything):
    job = jobs.claim(everything.team.run_set.get(search=None).model.job_id)
    jobs.report(job, "metric", 1, replace=False)
    seen = job.event_set.latest("id").pk
    jobs.report(job, "metric", 2, replace=False)
    membership = everything.team.membership_set.get(user=everything.viewer)

    @async_to_sync
    async def watch():
        socket, _ = await connect(f"/sockets/jobs/{job.pk}/?after={seen}", everything.viewer)
        received = [await socket.receive_output(5)]
        await sync_to_async(jobs.report)(job, "metric", 3, replace=False)
        received.append(await socket.receive_output(5))
        await sync_to_async(teams.change_member)(everything.owner, membership, None)
        received.append(await socket.receive_output(5))
        await leave(socket)
        return received

    *sent, closing = watch()
    assert [event["data"] for message in sent for event in json.loads(message["text"])] == [2, 3]
    assert closing["type"] == "websocket.close"
