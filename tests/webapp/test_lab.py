import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import writers
from tests.webapp.conftest import content
from verification import storage
from verification.methods import catalog
from verification.monitor import Stopped
from webapp.cases import comparison_actions
from webapp.jobs import actions as jobs
from webapp.jobs import checkpoints
from webapp.jobs.models import Job, State
from webapp.lab.models import Model, Run, Search
from workers import gpus
from workers.monitor import JobMonitor
from workers.tasks import perform


def start(cast, *authors, kind="word-cnn", page="new", settings=None, **fields):
    chosen = (
        catalog.kind(kind).settings().model_dump() | ({"epochs": 6} if kind == "word-cnn" else {}) | (settings or {})
    )
    data = {f"setting_{name}": value for name, value in chosen.items()}
    data |= {"seed": 0, "authors": [author.pk for author in authors]} | fields
    return cast.teammate.browser.post(f"/teams/{cast.team.pk}/lab/{page}/?kind={kind}", data, follow=True)


def start_search(cast, casework, **settings):
    fields = {"kind": "gefes", "page": "search", "strategy": "grid", "runs": 20}
    return start(cast, casework.ann, casework.bo, settings={"evaluations": 60} | settings, **fields)


def steps(run):
    return [each.data["step"] for each in run.model.job.event_set.filter(name="metric").order_by("id")]


def answer_by(cast, casework, work, model):
    (comparison,) = comparison_actions.compare(
        cast.owner, casework.case, [casework.questioned], [casework.ann], comparison_actions.Method(model)
    )
    work()
    return comparison.answer_set.get().result


def test_a_trained_model_answers_with_its_own_scores_and_so_does_its_download(cast, casework, work):
    start(cast, casework.ann, casework.bo, name='A "model"\nof ours')
    work()
    run = Run.objects.get()
    assert steps(run) == [1, 2, 3, 4, 5, 6]
    assert "The model is saved" in cast.viewer.browser.get(run.get_absolute_url()).text
    assert {row["author"] for row in run.evaluation["by_author"]} == {str(casework.ann.pk), str(casework.bo.pk)}
    assert cast.viewer.browser.get(f"/documents/{run.evaluation['test']['works'][0]}/").status_code == 200

    result = answer_by(cast, casework, work, run.model)
    assert result["kind"] == "screening" and "The model was trained on this candidate." in result["checks"]
    assert 0 < result["log10_lr"] != answer_by(cast, casework, work, None)["log10_lr"]

    saved = content(cast.teammate.browser.get(f"/models/{run.model_id}/download/"))
    state = storage.load(saved)
    state["model"]["folds"][0]["model"]["weights"].popitem()
    for name, own in (("Copy", saved), ("Broken", storage.dump(state))):
        file = SimpleUploadedFile(f"{name}.safetensors", own)
        cast.teammate.browser.post(f"/teams/{cast.team.pk}/lab/upload/", {"file": file})
    work()
    assert answer_by(cast, casework, work, Model.objects.get(name="Copy")) == result
    assert "it is damaged" in cast.viewer.browser.get(f"/teams/{cast.team.pk}/lab/").text
    offered = cast.teammate.browser.get(f"/cases/{casework.case.pk}/compare/").text
    assert "Copy (word-cnn)" in offered and "Broken" not in offered


@pytest.mark.parametrize("sent", [b"Dear Ann", storage.dump({"model": 3})])
def test_a_file_that_is_no_model_is_refused_at_once(cast, sent):
    page = cast.teammate.browser.post(f"/teams/{cast.team.pk}/lab/upload/", {"file": SimpleUploadedFile("m", sent)})
    assert "not a Penmark model" in page.text and not Model.objects.exists()


def test_a_run_goes_on_from_its_checkpoint_even_if_the_last_was_cut_short(cast, casework, work, monkeypatch):
    run = start(cast, casework.ann, casework.bo).context["run"]
    trained, report = [], JobMonitor.progress

    def progress(self, stage, done, total):
        if stage == "Training":
            if (self.job.attempt, done) == (1, 4):
                raise Stopped
            trained.append(done + 1)
        report(self, stage, done, total)

    monkeypatch.setattr(JobMonitor, "progress", progress)
    perform(job := jobs.claim(run.model.job_id))
    (saved,) = checkpoints._stored(job)
    default_storage.save(saved + "1", SimpleUploadedFile("cut", default_storage.open(saved).read(5000)))
    jobs.requeue(job, crashed=True)
    work()
    assert trained == steps(run) == [1, 2, 3, 4, 5, 6]
    checkpoints.clear(job)
    assert not default_storage.exists(f"checkpoints/{job.pk}")


def test_runs_are_ranked_with_fusion_on_identical_splits_alone(cast, casework, work):
    for kind, seed in (("gefes", 0), ("cgr-svd", 0), ("gefes", 1)):
        start(cast, casework.ann, casework.bo, kind=kind, seed=seed)
    work()
    boards = cast.viewer.browser.get(f"/teams/{cast.team.pk}/lab/leaderboard/").context["boards"]
    assert [sorted(row["run"].model.kind if "run" in row else "fusion" for row in rows) for _, rows in boards] == [
        ["fusion", "gefes"],
        ["cgr-svd", "fusion", "gefes"],
    ]
    one, other = Run.objects.filter(split__seed=0)
    assert one.evaluation["test"]["openings"] == other.evaluation["test"]["openings"]
    assert one.evaluation["passages"] == one.split.yardstick["passages"]
    overlay = f"/teams/{cast.team.pk}/lab/overlay/?run={one.pk}&run={other.pk}"
    assert all(each["metrics"] and each["roc"] for each in cast.viewer.browser.get(overlay).context["series"])
    assert not cast.outsider.browser.get(overlay.replace(str(cast.team.pk), str(cast.other.pk))).context["runs"]
    assert cast.viewer.browser.get(overlay + "x").status_code == 404


def test_a_search_can_be_cancelled_and_its_best_so_far_kept_once(cast, casework, work):
    search = start_search(cast, casework, mutation="0.1, 0.2, 0.3").context["search"]
    assert (
        "No run of this search has finished"
        in cast.teammate.browser.post(f"/searches/{search.pk}/keep/", follow=True).text
    )
    perform(jobs.claim(search.run_set.get(number=2).model.job_id))
    cast.teammate.browser.post(f"/searches/{search.pk}/cancel/")
    assert Job.objects.filter(task="search", state=State.CANCELLED).count() == 2
    for _ in "ab":
        cast.teammate.browser.post(f"/searches/{search.pk}/keep/")
    work()
    kept = Run.objects.get(search=None)
    assert kept.model.settings["mutation"] == 0.2 and not search.run_set.filter(evaluation__isnull=False).exists()
    assert kept.evaluation["best"]["validation_accuracy"] == search.run_set.get(number=2).outcome["accuracy"]
    assert "run 2" not in cast.teammate.browser.get(f"/cases/{casework.case.pk}/compare/").text


@pytest.mark.parametrize(
    ("mutation", "cause"), [("0.2", "several values"), ("0.1:0.3", "grid needs a list"), ("0.1, lots", "mutation=lots")]
)
def test_a_bad_search_is_refused_at_once(cast, casework, mutation, cause):
    assert cause in start_search(cast, casework, mutation=mutation).text and not Search.objects.exists()


def test_the_estimate_grows_with_the_work(cast, casework):
    def seconds(**settings):
        return start(cast, casework.ann, casework.bo, page="estimate", settings=settings).context["seconds"]

    assert 0 < seconds() < seconds(epochs=60) < seconds(epochs=60, filters=512)
    assert "once the form is complete" in start(cast, page="estimate").text


def test_uploaded_vectors_reach_the_worker(cast, casework, work):
    run = start(cast, casework.ann, casework.bo, vectors_file=SimpleUploadedFile("my.txt", b"x 1 2\ny 3 4\n")).context[
        "run"
    ]
    work()
    assert "my.txt has none of the texts&#x27; words" in cast.viewer.browser.get(run.get_absolute_url()).text


@pytest.mark.parametrize(("visible", "expected"), [("0, 2", ["0", "2"]), ("", [None]), ("-1", [None])])
def test_each_gpu_has_one_slot(monkeypatch, visible, expected):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert [each.get("CUDA_VISIBLE_DEVICES") for each in gpus.environments()] == expected


@pytest.mark.parametrize(
    ("both", "changes", "cause"),
    [
        (False, {}, "two or more authors"),
        (True, {"hold_out_authors": "on"}, "needs 8 or more"),
        (True, {"genre": "verse"}, "no documents of this genre: Ann, Bo"),
        (True, {"settings": {"dropout": 7}}, "Dropout: Ensure this value is less than or equal to 0.9"),
        (True, {"kind": "siamese-bert"}, "Encoder: This field is required"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(cast, casework, both, changes, cause):
    page = start(cast, *[casework.ann, casework.bo][: 1 + both], name="Typed", **changes).text
    assert cause in page and 'value="Typed"' in page and not Run.objects.exists()


def test_mixed_genres_are_not_trained_on(cast, casework):
    chat = {"genre": "chat", "upload": writers.text("Bo", 0, genre=writers.CHAT)}
    cast.teammate.browser.post(f"/authors/{casework.bo.pk}/documents/", chat)
    assert "several genres (chat, essay)" in start(cast, casework.ann, casework.bo).text


def test_too_little_text_fails_the_run_with_its_cause(cast, casework, work):
    for author in (casework.ann, casework.bo):
        cast.teammate.browser.post(f"/authors/{author.pk}/documents/", {"genre": "post", "upload": "A few words."})
    run = start(cast, casework.ann, casework.bo, genre="post").context["run"]
    work()
    assert "Failed. There is too little text" in cast.viewer.browser.get(run.get_absolute_url()).text
