"""Each check changes the computation or stops it, and the answer says which."""

import re

import pytest

from tests import writers
from verification.errors import InputError
from verification.evidence import assembly, fitting
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer
from verification.text.passages import Document

KNOWN, BY_ANN, BY_BO = writers.texts("Ann"), writers.text("Ann", 9), writers.text("Bo", 9)


def ask(verifier, known=KNOWN, questioned=BY_ANN):
    return answer(Question(Candidate(tuple(known)), questioned), verifier)


def said(result, words):
    return any(words in check for check in result.checks)


def reworded(text):
    """No ten words in a row survive."""
    return " ".join("x" if number % 10 == 9 else word for number, word in enumerate(re.findall(r"\w+", text)[:-5]))


def test_a_clean_case_trips_no_check(verifier):
    assert [check for check in ask(verifier).checks if "left out" in check or "never saw" in check] == []


def test_a_near_copy_among_the_known_texts_counts_once(verifier):
    result = ask(verifier, [*KNOWN, reworded(KNOWN[0])])
    assert said(result, "largely repeat another") and result.log10_lr == ask(verifier).log10_lr


def test_a_reworded_copy_is_declined(verifier):
    assert "with small changes" in ask(verifier, questioned=reworded(KNOWN[0])).reason


def test_near_copies_in_the_population_count_once():
    population = writers.documents(writers.crowd(6), 3)
    doubled = population + [Document(reworded(each.text), each.author) for each in population]
    assert len(assembly.read(doubled)) == len(population)
    with pytest.raises(InputError, match="same texts stand under several authors"):
        fitting.prepare(Document(text, author) for text in KNOWN for author in writers.crowd(6))


def test_much_known_text_does_not_make_the_population_look_wrong(verifier):
    result = ask(verifier, writers.texts("Ann", 60), writers.text("Ann", 99))
    assert (result.kind, result.finding) == ("calibrated", "same")


def test_a_text_by_the_real_writer_among_the_known_ones_is_left_out(verifier):
    stray = writers.text("Bo", 0)
    result = ask(verifier, [*KNOWN, stray], BY_BO)
    assert said(result, f"do not look like the others were left out: “{stray[:20]}")
    assert result.log10_lr == ask(verifier, KNOWN, BY_BO).log10_lr < 0


def test_with_no_population_a_text_of_another_kind_is_left_out():
    result = ask(None, [*KNOWN, writers.text("Bo", 0, genre=writers.CHAT)])
    assert said(result, "do not look like the others") and result.log10_lr == ask(None).log10_lr


def test_a_language_that_both_sides_lapse_into_is_no_match(verifier):
    words = writers.SPANISH.split()
    theirs, other = " ".join(words * 6), " ".join(words[::-1] * 6)
    result = ask(verifier, [f"{text}\n{theirs}" for text in KNOWN[:3]], f"{BY_BO}\n{other}")
    assert said(result, "known words in passages of another language") and said(result, "questioned words in passages")
    assert result.finding == "different"


@pytest.mark.parametrize(
    ("known", "words"),
    [
        (writers.texts("Writer 3", 3), "candidate is in the population"),
        (writers.texts("Writer 3", 30)[10:], "one person"),
    ],
    ids=["with the same texts", "with other texts"],
)
def test_the_candidate_is_found_in_the_population_under_another_name(verifier, known, words):
    result = ask(verifier, known, writers.text("Writer 3", 99))
    assert said(result, words) and result.finding == "same"
