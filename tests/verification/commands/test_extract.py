"""`extract`, and `compare` on the same files."""

import json
import subprocess

import pytest

from benchmarks.site import PENMARK
from tests import exhibits, writers


@pytest.fixture
def penmark(tmp_path):
    def run(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        # With an ASCII terminal, since the output is UTF-8 whatever the locale.
        environment = {"PYTHONIOENCODING": "ascii"}
        return subprocess.run(
            [PENMARK, *arguments], capture_output=True, encoding="utf-8", cwd=tmp_path, env=environment
        )

    return run


def test_extract(penmark):
    files = {
        "a.zip": writers.zipped({"Ann/a.eml": exhibits.mail("Olé\u2028😀\n> Theirs"), "Ann/b.png": exhibits.picture()})
    }
    result = penmark(files, "extract", "a.zip", "--exclusions")
    (line,) = map(json.loads, result.stdout.splitlines())
    assert line == {
        "author": "ines.marlow@example.org",
        "date": "2024-05-14T09:30:00+02:00",
        "text": "Olé\u2028😀",
        "file": "a.zip/Ann/a.eml",
        "place": "the message",
        "exclusions": [{"reason": "Quoted text", "text": "> Theirs"}],
    }
    assert result.returncode == 0 and result.stderr.startswith("penmark: left out a.zip/Ann/b.png: this is an image")


def test_what_is_ambiguous_names_the_option_that_settles_it(penmark):
    files = {"a.csv": "Chap,Text,Date\nAnn,hi,3/4/2024\n"}
    options = []
    for needed in (["--author-column", "Chap"], ["--dates", "day-first"]):
        result = penmark(files, "extract", "a.csv", *options)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1) and needed[
            0
        ] in result.stderr
        options += needed
    assert json.loads(penmark(files, "extract", "a.csv", *options).stdout)["date"] == "2024-04-03"


def test_compare_takes_a_whole_case_from_one_chat(penmark):
    hands = {name: name for name in (*writers.crowd(12), "Ann")} | {"Stranger": "Ann"}
    messages = [
        (sender, writers.text(hand, f"{sender}{turn}", 2)) for turn in range(36) for sender, hand in hands.items()
    ]
    command = ["compare", "--known", "a.txt", "--questioned", "a.txt", "--population", "a.txt", "--json"]
    files = {"a.txt": exhibits.chat(messages)}
    assert "14 senders. Choose with --known-sender" in penmark(files, *command).stderr
    assert "have no sender" in penmark(files, *command, "--known-sender", "Anne").stderr
    command += ["--known-sender", "ann", "--questioned-sender", "Stranger"]
    assert json.loads(penmark(files, *command).stdout)["finding"] == "same"
    # Neither side counts among the other people.
    few = exhibits.chat(each for each in messages if each[0] in (*writers.crowd(5), "Ann", "Stranger"))
    assert "this one has 5" in penmark({"a.txt": few}, *command).stderr
