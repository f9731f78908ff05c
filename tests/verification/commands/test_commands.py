"""The batch commands, run as a user runs them."""

import gzip
import json
import subprocess
import sys

import pytest

from benchmarks.site import PENMARK, environment
from tests import writers

PROBLEMS = [
    {"id": "same", "known": writers.texts("Ann"), "questioned": writers.text("Ann", 9)},
    {"id": 2, "known": writers.texts("Ann"), "questioned": writers.text("Bo", 9)},
    {"id": "short", "known": writers.texts("Ann"), "questioned": "Too\u2028short."},
]
VERIFY = ["verify", "--problems", "problems.jsonl", "--out", "out.jsonl"]
COMPARE = ["compare", "--known", "Ann", "--questioned", "questioned.txt"]


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


@pytest.fixture
def penmark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = writers.folders(["Ann"]) | {
        f"crowd/{name}": text for name, text in writers.folders(writers.crowd(24), 4).items()
    }
    files |= {
        "questioned.txt": writers.text("Ann", 9),
        "problems.jsonl": lines(PROBLEMS),
        "reference.jsonl": lines(map(vars, writers.documents(writers.crowd(12), 4))),
        "known.jsonl": lines(map(vars, writers.documents(["Ann", "Bo"]))),
        "one.jsonl": lines(map(vars, writers.documents(["Ann"]))),
        "asked.jsonl": lines({"id": name, "text": writers.text(name, 9)} for name in ("Bo", "Ann", "Cy"))
        + lines([{"id": "empty", "text": ""}]),
        "broken.jsonl": lines(PROBLEMS[:1]) + '{"id": 2, "known": [',
        "lacking.jsonl": lines([{"id": 1, "known": ["a"]}]),
        "twice.jsonl": lines(PROBLEMS[:1] * 2),
        "empty.txt": "",
        "binary.txt": "\0\1\2\3" * 50 + "\7\0\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    def run(*arguments):
        return subprocess.run([PENMARK, *arguments], capture_output=True, text=True, env=environment(tmp_path / "home"))

    yield run
    assert not (tmp_path / "home").exists()


def written(tmp_path):
    return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]


def test_verify(penmark, tmp_path):
    assert penmark(*VERIFY, "--reference", "reference.jsonl").returncode == 0
    same, different, short = written(tmp_path)
    assert (same["id"], different["id"], same["kind"]) == ("same", 2, "calibrated")
    assert different["value"] < 0.5 < same["value"] == pytest.approx(1 / (1 + 10 ** -same["log10_lr"]), abs=1e-5)
    assert (short["log10_lr"], short["value"]) == (0, 0.5) and "too short" in short["declined"]


def test_lines_as_people_save_them(penmark, tmp_path):
    penmark(*VERIFY)
    clean = written(tmp_path)
    untidy = "\n" + lines({name.title(): value for name, value in row.items()} for row in PROBLEMS) + "\n\n"
    (tmp_path / "problems.jsonl").write_bytes(gzip.compress(untidy.replace("\n", "\r\n").encode("utf-16")))
    assert penmark(*VERIFY).returncode == 0 and written(tmp_path) == clean
    (tmp_path / "problems.jsonl").write_text(json.dumps(PROBLEMS, indent=1))
    assert penmark(*VERIFY).returncode == 0 and written(tmp_path) == clean


def test_attribute(penmark, tmp_path):
    command = ["attribute", "--known", "known.jsonl", "--questioned", "asked.jsonl", "--out", "out.jsonl"]
    assert penmark(*command, "--reference", "reference.jsonl").returncode == 0
    bo, ann, stranger, empty = written(tmp_path)
    assert (bo["author"], ann["author"]) == ("Bo", "Ann") and empty["author"] in ("Ann", "Bo")
    assert ann["none_of_these"] < 0.5 < stranger["none_of_these"]
    assert sum(ann["probabilities"].values()) + ann["none_of_these"] == pytest.approx(1)


def test_compare(penmark):
    result = json.loads(penmark(*COMPARE, "--population", "crowd", "--json", "--set", "directions=5").stdout)
    assert (result["kind"], result["finding"], result["model"]["settings"]["directions"]) == ("calibrated", "same", 5)
    assert result["explanation"]["habits"][0]["in_questioned"] and len(result["explanation"]["opinions"]) == 4
    for_a_person = penmark(*COMPARE).stdout
    assert "For: " in for_a_person
    assert for_a_person.startswith("Screening only.") and "Remedy: Use a population" in for_a_person


def test_models(penmark):
    listing = penmark("models").stdout
    assert "fusion (default)" in listing and "optimiser=adam" in listing


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*VERIFY, "--problems", "broken.jsonl"], "broken.jsonl, line 2: not valid JSON"),
        ([*VERIFY, "--problems", "lacking.jsonl"], "lacking.jsonl, line 1: field 'questioned'"),
        ([*VERIFY, "--problems", "twice.jsonl"], "twice.jsonl: the id 'same' stands on 2 lines"),
        ([*VERIFY, "--problems", "missing.jsonl"], "missing.jsonl: No such file"),
        ([*VERIFY, "--out", "problems.jsonl"], "would be overwritten"),
        ([*VERIFY, "--reference", "one.jsonl"], "one.jsonl: A population needs 6"),
        ([*VERIFY, "--model", "oracle"], "no kind of model called 'oracle'"),
        ([*VERIFY, "--model", "word-cnn"], "must be trained"),
        ([*VERIFY, "--set", "ngrams=lots"], "ngrams=lots"),
        ([*VERIFY, "--set", "colour=red"], "no setting 'colour'"),
        ([*VERIFY, "--preset", "best"], "no preset 'best'"),
        (["attribute", "--known", "one.jsonl", "--questioned", "asked.jsonl", "--out", "x"], "two or more authors"),
        ([*COMPARE, "--questioned", "empty.txt"], "empty.txt: the file is empty"),
        ([*COMPARE, "--questioned", "binary.txt"], "binary.txt: this is a binary file"),
        ([*COMPARE, "--questioned", "Ann"], "Ann: give one questioned file"),
        (["compare"], "required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_is_one_line_with_its_cause(penmark, arguments, cause):
    result = penmark(*arguments)
    assert result.returncode and not result.stdout
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_a_notebook_needs_neither_django_nor_torch():
    program = (
        "import sys; from tests import writers; import verification as v;"
        "model = v.prepare(writers.documents(writers.crowd(6), 3));"
        "print(v.answer(v.Question(v.Candidate(writers.texts('a')), writers.text('a', 9)), model).candidate);"
        "print({'django', 'torch'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed == "the known author\nset()\n"
