"""Labelled problems, PAN's layouts, and scoring."""

import json
import os
import subprocess

import pytest

from benchmarks.site import PENMARK
from tests import writers
from verification.commands import problems
from verification.errors import InputError
from verification.evidence import fitting
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer
from verification.evidence.labelled import Problem, arrange


def made(prefix, count, genre=writers.LETTERS):
    """Every other one is by the same author."""
    return {
        f"{prefix}{n:02}": Problem(
            writers.texts(f"{prefix}{n}", 2), writers.text(f"{prefix}{n + n % 2 * 100}", 9, genre=genre), n % 2 == 0
        )
        for n in range(count)
    }


def as_folders(folder, some):
    for name, problem in some.items():
        (folder / name).mkdir(parents=True)
        files = {f"known{n + 1:02}.txt": text for n, text in enumerate(problem.known)}
        for file, text in (files | {"Unknown.TXT": problem.questioned}).items():
            (folder / name / file).write_text(text, "utf-8-sig")
    (folder / "contents.json").write_text("{}")
    (folder / "truth.txt").write_text(
        "".join(f"{name} {'NY'[each.same]}\r\n" for name, each in some.items()), "utf-8-sig"
    )
    return folder


def as_pairs(folder, some, **more):
    folder.mkdir()
    pairs = ({"id": name, "pair": [" ".join(each.known), each.questioned], **more} for name, each in some.items())
    truths = ({"id": name, "same": each.same, "authors": [name, name[:-1]]} for name, each in some.items())
    for file, rows in (("pairs.jsonl", pairs), ("truth.jsonl", truths)):
        (folder / file).write_text("\n".join(map(json.dumps, rows)))
    return folder


def penmark(*arguments, **environment):
    command = [PENMARK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ | environment).stdout


@pytest.mark.parametrize(
    ("lay_out", "answers", "truth"),
    [(as_folders, "answers.txt", "truth.txt"), (as_pairs, "answers.jsonl", "truth.jsonl")],
)
def test_from_pans_input_to_its_scores(tmp_path, lay_out, answers, truth):
    training, test = lay_out(tmp_path / "training", made("TR", 40)), lay_out(tmp_path / "test", made("EN", 20))
    penmark("verify", "--problems", test, "--calibration", training, "--out", test / answers)
    figures = json.loads(penmark("evaluate", "--answers", test / answers, "--truth", test / truth))
    assert (figures["problems"], figures["missing"]) == (20, 0)
    assert figures["resampled"] == ("authors" if lay_out is as_pairs else "problems")
    assert figures["auc"]["value"] > 0.9 and figures["c_at_1"]["value"] > 0.7


def test_the_answers_of_2013_and_2014(tmp_path):
    rows = [{"id": "EN01", "value": 0.9}, {"id": "EN02", "value": 0.5}, {"id": "EN03", "value": 0.25}]
    out = tmp_path / "answers.txt"
    for layout, expected in (("pan13", "EN01 Y 0.900000\nEN02 - 0.500000\nEN03 N"), (None, "EN01 0.900000\nEN02 0.5")):
        problems.write(out, layout, rows)
        assert out.read_text().startswith(expected)
        assert [each.value for each in problems.scored(out, problems.Answered)] == [0.9, 0.5, 0.25]


def test_two_discourse_types_are_two_genres_unless_labels_validate_them(tmp_path, verifier):
    (problem,) = problems.read(as_pairs(tmp_path / "test", made("EN", 1), discourse_types=["essay", "email"]))
    assert "different genres" in answer(problem.question, verifier).reason
    assert answer(problem.question, fitting.calibrate(made("TR", 24).values())).kind == "calibrated"


def test_labels_that_show_no_skill_give_no_strong_answer():
    # The labels are right, but a writer's chat has nothing in common with their letters.
    unrelated = [
        Problem(each.known, writers.text(f"other {name}", 0, genre=writers.CHAT), each.same)
        for name, each in made("TR", 40).items()
    ]
    verifier = fitting.calibrate(unrelated)
    result = answer(Question(Candidate(writers.texts("Ann")), writers.text("Ann", 9)), verifier)
    assert abs(result.log10_lr) < 0.7


def test_no_fold_is_fitted_on_an_author_of_its_own_trials():
    shared = [
        Problem(writers.texts(f"w{n % 9}", 2), writers.text(f"w{n % 6}", n), n % 9 == n % 6) for n in range(2, 60)
    ]
    _, folds = arrange(shared, [], seed=0)
    assert sum(trials.independent_same + trials.independent_different for _, trials in folds) == len(shared)
    for kept, trials in folds:
        assert kept and not {each.author for each in kept} & set(trials.authors.ravel())


def test_faults_in_labelled_problems_are_named(tmp_path):
    folder = as_folders(tmp_path / "training", made("TR", 3))
    assert folder / "truth.txt" in problems.files([folder])
    with pytest.raises(InputError, match=r"10 usable problems of each label. There are 2 with"):
        fitting.calibrate(made("TR", 3).values())
    (folder / "truth.txt").write_text("TR00 Y\nTR01 maybe\n")
    with pytest.raises(InputError, match=r"truth.txt, line 2: field 'same'"):
        problems.labelled(folder)
    (folder / "truth.txt").write_text("TR00 y\n\nTR01\tN\n")
    with pytest.raises(InputError, match="problem TR02 has no `same`"):
        problems.labelled(folder)
    (folder / "TR01" / "Unknown.TXT").unlink()
    with pytest.raises(InputError, match="TR01: a problem's folder needs"):
        problems.read(folder)


@pytest.mark.parametrize("kind", ["fusion", "impostors"])
def test_the_number_of_threads_changes_no_answer(tmp_path, kind):
    test, out = as_pairs(tmp_path / "test", made("EN", 12)), tmp_path / "out.jsonl"
    (tmp_path / "crowd.jsonl").write_text(
        "\n".join(json.dumps(vars(each)) for each in writers.documents(writers.crowd(12)))
    )
    found = []
    for threads in "14":
        limits = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], threads)
        penmark(
            "verify",
            "--problems",
            test,
            "--reference",
            tmp_path / "crowd.jsonl",
            "--model",
            kind,
            "--out",
            out,
            **limits,
        )
        found.append([each.log10_lr for each in problems.scored(out, problems.Answered)])
    assert found[0] == pytest.approx(found[1], abs=1e-3) and len(set(found[0])) > 3
