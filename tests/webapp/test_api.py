from datetime import timedelta

from django.db.models import F

from tests import writers
from webapp.api.models import Attempt
from webapp.cases.models import Case
from webapp.corpus.models import Author, Document
from webapp.uploads.models import Upload


def test_lists_are_paged(cast, casework, program):
    call = program(cast.viewer)
    first, rest = (call("get", f"documents?author={casework.ann.pk}&limit=3&offset={at}").json() for at in (0, 3))
    assert (first["count"], len(first["items"]), len(rest["items"])) == (5, 3, 2)
    assert len({each["id"] for each in first["items"] + rest["items"]}) == 5
    assert [each["name"] for each in call("get", "authors?search=aNN").json()["items"]] == ["Ann"]


def test_every_error_has_one_shape(cast, casework, program):
    call = program(cast.owner)
    failures = [
        (call("post", "authors", {}), 422, "name"),
        (call("post", "authors", {"name": "x" * 201}), 422, "name"),
        (call("post", "authors", {"name": "a\0"}), 422, "name"),
        (call("post", "authors", {"name": "Cy", "nmae": 1}), 422, "nmae"),
        (call("post", "authors", {"name": "ann"}), 422, None),
        (call("post", "authors", {"name": "x"}, files=True), 400, None),
        (call("post", "cases", {"title": "x", "assignee": cast.outsider.email}), 422, "assignee"),
        (call("post", "runs", {"kind": "word-cnn", "authors": [], "settings": {"epochs": -1}}), 422, None),
        (call("get", "authors?limit=501"), 422, "limit"),
        (call("get", f"authors?offset={10**30}"), 422, "offset"),
        (call("get", "comparisons?finding=guilty"), 422, "finding"),
        (call("get", "authors/17"), 404, None),
        (call("put", "authors"), 405, None),
        (cast.owner.browser.get("/api/v1/authors"), 401, None),
    ]
    for number, (response, status, field) in enumerate(failures):
        error = response.json()["error"]
        assert (response.status_code, list(error["fields"])) == (status, [field] * bool(field)), number
        assert error["code"] and error["message"]


def test_a_retried_post_runs_once(cast, program, attach):
    call, body = program(cast.owner), {"title": "A letter"}
    first = call("post", "cases", body, **{"Idempotency-Key": "1"})
    call("post", "authors", {"name": "Between"})
    assert call("post", "cases", body, **{"Idempotency-Key": "1"}).json() == first.json()
    assert call("post", "cases", {"title": "Other"}, **{"Idempotency-Key": "1"}).status_code == 409
    assert program(cast.teammate)("post", "cases", body, **{"Idempotency-Key": "1"}).json() != first.json()
    assert call("post", "cases", {"title": ""}, **{"Idempotency-Key": "2"}).status_code == 422
    assert call("post", "cases", body, **{"Idempotency-Key": "2"}).status_code == 201 and Case.objects.count() == 3

    # With no key.
    assert call("post", "cases", body).json() == call("post", "cases", body).json() and Case.objects.count() == 4
    Attempt.objects.update(at=F("at") - timedelta(minutes=2))
    assert call("post", "cases", body).status_code == 201 and Case.objects.count() == 5
    Attempt.objects.update(made=None)
    assert call("post", "cases", body).status_code == 409
    for text in ("One", "One", "Two"):
        call("post", "uploads", {"files": attach({"a.txt": text})}, files=True)
    assert Upload.objects.count() == 2


def test_an_upload_is_asked_about_and_stored_by_sender(cast, program, attach, work):
    call = program(cast.teammate)
    rows = "".join(f'{name},"{writers.text(name, day)}",0{day}/04/2026\n' for name in ("A", "B", "C") for day in (1, 2))
    upload = call(
        "post", "uploads", {"files": attach({"a.csv": f"author,text,date\n{rows}"}), "source": "A phone"}, files=True
    )
    url = f"uploads/{upload.json()['id']}"
    assert "no preview" in call("post", f"{url}/store", {}).text
    work()
    assert call("get", url).json()["refusals"][0]["needs"]["choice"] == "order"
    call("post", f"{url}/answers", {"path": "a.csv", "order": "day-first"})
    work()
    assert {each["name"] for each in call("get", f"{url}?wait=1").json()["senders"]} == {"A", "B", "C"}
    assert "not among the senders" in call("post", f"{url}/store", {"senders": {"Z": {"use": "known"}}}).text
    uses = {"A": {"use": "known", "name": "Ann"}, "B": {"use": "questioned"}}
    call("post", f"{url}/store", {"senders": uses, "compare": True})
    work()
    assert [each.name for each in Author.objects.all()] == ["Ann"]
    assert call("get", url).json()["documents"] == Document.objects.filter(source="A phone", date__month=4).count() > 1
    assert call("get", "comparisons?search=ann").json()["items"][0]["answers"][0]["kind"] == "screening"


def test_a_case_from_comparison_to_closing(cast, casework, program, work):
    teammate, owner, case = program(cast.teammate), program(cast.owner), f"cases/{casework.case.pk}"
    question = {"questioned": str(casework.questioned.pk), "candidates": [str(casework.bo.pk), str(casework.ann.pk)]}
    url = f"comparisons/{teammate('post', f'{case}/comparisons', question).json()['id']}"
    work()
    best, _ = teammate("get", url).json()["answers"]
    assert (best["candidate"], best["kind"], best["rank"]) == ("Ann", "calibrated", 1)
    assert best["explanation"]["habits"] and "tie_break" not in best["result"]
    review = {"verdict": "approved", "reason": "Sound."}
    assert [each("post", f"{url}/reviews", review).status_code for each in (teammate, owner)] == [422, 201]
    closed = teammate("patch", case, {"status": "closed", "assignee": "OWNER@example.org"}).json()
    assert (closed["status"], closed["assignee"], closed["title"]) == ("closed", cast.owner.email, "A letter")
    assert "read-only" in owner("post", f"{case}/notes", {"text": "x"}).text
    assert "Only an owner" in teammate("patch", case, {"status": "open"}).text


def test_a_run_and_a_population(cast, casework, program, work):
    call, authors = program(cast.teammate), [str(casework.ann.pk), str(casework.bo.pk)]
    run = call("post", "runs", {"kind": "gefes", "authors": authors, "settings": {"evaluations": 100}}).json()
    work()
    run = call("get", f"runs/{run['id']}").json()
    assert run["job"]["state"] == "done" and run["curves"] and 0 <= run["accuracy"] <= 1
    assert call("get", "models").json()["items"] == [run["model"]] and run["model"]["settings"]["evaluations"] == 100
    body = {"name": "More", "genre": "essay", "authors": authors}
    assert "6 or more authors" in call("post", "populations", body).text
    body["authors"] += [str(each.pk) for each in cast.team.author_set.filter(enrolled=False)]
    built = call("post", "populations", body | {"previous": str(casework.population.pk)}).json()
    assert (built["version"], built["authors"], built["model"]["job"]["state"]) == (2, 8, "waiting")
    assert call("post", f"jobs/{built['model']['job']['id']}/cancel").json()["state"] == "cancelled"
