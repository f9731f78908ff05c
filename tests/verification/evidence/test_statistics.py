import numpy as np
import pytest

from tests import writers
from verification.evaluation import splits
from verification.evidence import bounds, guard, scale, trials
from verification.evidence.regression import Rule
from verification.text.passages import Document, from_documents


@pytest.mark.parametrize("independent", [12, 99, 5000])
def test_perfect_trials_support_no_more_than_their_number(independent):
    upper = bounds.upper(np.full(50, 9.0), np.full(50_000, -9.0), independent)
    assert upper == pytest.approx(np.log10(independent + 1), abs=0.011)


def test_confident_errors_pull_the_bound_down():
    assert bounds.upper(np.full(50, 9.0), np.repeat([9.0, -9.0], [5, 95]), 10**6) == pytest.approx(
        np.log10(20), abs=0.011
    )


def test_doubt_caps_what_is_said_against_a_candidate():
    assert guard.blend(6, 0, 0.01) == pytest.approx(np.log10(199), abs=1e-3)
    assert (guard.blend(3, 0.5, 0), guard.blend(3, 0.5, 1)) == pytest.approx((3, 0.5))
    assert guard.blend(-6, 0, 0.01) == pytest.approx(-np.log10(199), abs=1e-3)


def test_a_strong_answer_needs_topic_blind_support():
    random, same = np.random.default_rng(0), np.arange(4000) % 2 == 0
    lengths = np.full((4000, 2), 500.0)
    rule = Rule.fit(random.normal(size=(4000, 2)) + np.outer(same, [3, 2]), lengths, same, 2000, blind=1)
    # A match in topic alone, in both, and in neither.
    scores = np.array([[4.0, 0], [3, 3], [0, 0]])
    stated, full = rule.log10_lr(scores, lengths[:3]), rule.full.log10_lr(scores, lengths[:3])
    assert full[0] > 2 > stated[0] and stated[1] > 2 and stated[2] == full[2]


@pytest.mark.parametrize(
    ("ratio", "finding", "strength"),
    [
        (1.5, "inconclusive", ""),
        (10, "same", "weak"),
        (11, "same", "moderate"),
        (1 / 500, "different", "moderately strong"),
    ],
)
def test_verbal_scale(ratio, finding, strength):
    wording = scale.word(np.log10(ratio))
    assert (wording.finding, wording.strength) == (finding, strength)
    assert "probab" not in scale.sentence(np.log10(ratio), "Ann")


@pytest.fixture
def books():
    """Every word of a book names it, so that any part of it can be traced."""
    return from_documents(
        Document(f"{author}{book} " * (60 + part), author, str(book))
        for author in "abc"
        for book in range(3)
        for part in range(4)
    )


def test_no_work_is_on_both_sides_of_a_trial(books):
    drawn = trials.draw(books, books, seed=0)
    works = [text.string[:2] for text in drawn.pairs.texts]
    for known, questioned, same in zip(drawn.pairs.known, drawn.pairs.questioned, drawn.same, strict=True):
        theirs = {works[each] for each in drawn.pairs.known_sets[known]}
        assert works[questioned] not in theirs and {work[0] == works[questioned][0] for work in theirs} == {same}
    assert drawn.independent_different == 12


def test_no_work_is_on_both_sides_of_a_split(books):
    kept, held = splits.hold_out(books, 0.2, seed=0)
    assert {each.author for each in held} == set("abc") and len(kept) + len(held) == len(books)
    assert not {each.work for each in kept} & {each.work for each in held}


def test_a_subject_is_held_out_whole():
    subjects = {"sea": "whale harpoon deck mast", "law": "writ tort plaintiff bench"}
    subjects |= {"sky": "comet orbit lens dusk", "farm": "barn plough ewe hay"}
    passages = from_documents(
        Document(f"the {words} {'and so on ' * 15} {author}{words[:3]}{number}", author)
        for author in "ab"
        for words in subjects.values()
        for number in range(4)
    )
    for seed in range(5):
        kept, _ = splits.hold_out_topics(passages, 0.5, seed)
        assert len(kept) == 16 and len({(each.author, each.text.string[:7]) for each in kept}) <= 6


def test_given_impostors_they_alone_are_the_innocent(books):
    strangers = from_documents(writers.documents("xy", 2))
    drawn = trials.draw(*splits.hold_out(books, 0.2, seed=0), seed=0, impostors=strangers)
    assert not any(drawn.pairs.texts[each].string[1].isdigit() for each in drawn.pairs.questioned[~drawn.same])
