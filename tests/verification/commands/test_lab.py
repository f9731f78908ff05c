"""`train`, `search`, saved models and the closed set, run as a user runs them."""

import json
import subprocess

import pytest

from benchmarks.site import PENMARK, environment
from tests import writers

NAMES = ["Ann", "Bo", "Cy"]
TRAIN = ["train", "--known", "known.jsonl", "--model", "gefes", "--set", "evaluations=100"]
SEARCH = ["search", "--known", "writers.zip", "--model", "cgr-svd", "--set", "epochs=6"]


@pytest.fixture
def penmark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs = [(one, other) for one in NAMES for other in NAMES]
    rows = {
        "known": map(vars, writers.documents(NAMES, 16)),
        "asked": ({"id": name, "text": writers.text(name, 99, sentences=200)} for name in NAMES),
        "problems": [
            *({"id": a + b, "known": [writers.text(a, 98)], "questioned": writers.text(b, 99)} for a, b in pairs),
            {"id": "tiny", "known": ["Hi"], "questioned": ""},
        ],
    }
    for name, own in rows.items():
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in own))
    (tmp_path / "writers.zip").write_bytes(writers.zipped(writers.folders(NAMES, 10)))
    (tmp_path / "letter.safetensors").write_text("Dear Ann")

    def run(*arguments, fails=False):
        done = subprocess.run([PENMARK, *arguments], env=environment(tmp_path / "home"), capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        printed = (tmp_path / "out.jsonl").read_text() if "out.jsonl" in arguments and not fails else done.stdout
        return done.stderr if fails else list(map(json.loads, printed.splitlines()))

    return run


def test_a_trained_model_is_tested_saved_and_used(penmark):
    (report,) = penmark(*TRAIN, "--out", "m.safetensors", "--cross-validate", "5-fold")
    assert report["accuracy"] > 0.6 and sorted(row["author"] for row in report["by_author"]) == NAMES
    assert len(report["cross_validation"]["accuracies"]) == 5 and report["cross_validation"]["mean"] > 0.6

    rows = penmark("attribute", "--model", "m.safetensors", "--questioned", "asked.jsonl", "--out", "out.jsonl")
    assert [row["author"] for row in rows] == NAMES and all(len(row["chunks"]) > 2 for row in rows)
    rows = penmark("verify", "--model", "m.safetensors", "--problems", "problems.jsonl", "--out", "out.jsonl")
    assert {row["kind"] for row in rows} == {"screening", "declined"} and "No authors were held out" in rows[0][
        "screening"
    ]


def test_a_search_prints_each_run_and_tests_only_the_best(penmark):
    *runs, summary = penmark(*SEARCH, "--vary", "learning_rate=0.000001,0.01", "--out", "m.safetensors")
    assert [run["changes"] for run in runs] == [{"learning_rate": 1e-6}, {"learning_rate": 0.01}]
    assert summary["best"] == {"learning_rate": 0.01} and summary["model"]["settings"]["learning_rate"] == 0.01
    assert summary["model"]["best"]["validation_loss"] == runs[1]["loss"]


@pytest.mark.parametrize("kind", ["siamese-cnn", "fusion"])
def test_the_closed_set_answers_every_problem(penmark, kind):
    options = ["--problems", "problems.jsonl", "--reference", "known.jsonl", "--out", "out.jsonl", "--model", kind]
    *rows, tiny = penmark("verify", "--closed-set", *options)
    assert [row["log10_lr"] > 0 for row in rows] == [one == other for one in NAMES for other in NAMES]
    assert tiny["kind"] == "closed-set" and 0 < tiny["value"] < 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*TRAIN, "--out", "known.jsonl"], "must end in .safetensors"),
        ([*TRAIN, "--out", "m.safetensors", "--vectors", "known.jsonl"], "gefes has no use for --vectors"),
        (["train", "--known", "known.jsonl", "--model", "fusion", "--out", "m.safetensors"], "needs no training"),
        (SEARCH, "at least one setting"),
        ([*SEARCH, "--space", "dropout"], "no ready-made space 'dropout'"),
        (["verify", "--closed-set", "--problems", "problems.jsonl", "--out", "o"], "needs the writers' own texts"),
        (
            ["verify", "--model", "letter.safetensors", "--problems", "problems.jsonl", "--out", "o"],
            "letter.safetensors: This is not a Penmark model",
        ),
        (
            ["verify", "--model", "letter.safetensors", "--seed", "1", "--problems", "p", "--out", "o"],
            "--seed does not go with it",
        ),
        (["attribute", "--questioned", "asked.jsonl", "--out", "o"], "as --known"),
    ],
)
def test_a_slip_is_one_line_with_its_cause(penmark, arguments, cause):
    error = penmark(*arguments, fails=True)
    assert cause in error and error.count("\n") == 1
