import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import writers
from verification.errors import InputError
from verification.evaluation.metrics import Tally
from verification.evidence import fitting, training
from verification.evidence.answer import Candidate, Lead, Question
from verification.evidence.answering import answer, answer_all
from verification.methods import catalog
from verification.text.passages import Document

ANN = Candidate(writers.texts("Ann"), "Ann")
BY_ANN, BY_BO = writers.text("Ann", 9), writers.text("Bo", 9)


def test_a_fitting_population_gives_a_calibrated_answer(verifier):
    same, different = answer(Question(ANN, BY_ANN), verifier), answer(Question(ANN, BY_BO), verifier)
    assert (same.kind, same.finding, different.finding) == ("calibrated", "same", "different")
    assert 1 < same.log10_lr <= same.limits[1]
    assert "more likely if Ann wrote the questioned text than if someone else wrote it" in same.sentence
    assert sum(same.validation.same) >= 200 and "tie_break" not in same.model_dump()


@pytest.mark.parametrize("sentences", [3, 8, 22, 90])
def test_stated_ratios_hold_for_strangers_at_each_length(verifier, sentences):
    asked = [
        Question(Candidate(writers.texts(f"s{n}", 1 + n % 5)), writers.text(f"s{n + shift}", 9, sentences))
        for shift in (0, 1)
        for n in range(100)
    ]
    same, different = np.array([each.log10_lr for each in answer_all(asked, verifier, validate=False)]).reshape(2, -1)
    assert different.max() < 2
    assert Tally.of(same, different).cllr < (0.95 if sentences < 10 else 0.5)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (Question(Candidate(ANN.known, genres=frozenset(["chat"])), BY_ANN, "essay"), "different genres"),
        (Question(Candidate(ANN.known, genres=frozenset(["chat"])), BY_ANN, "chat"), "genre of the population"),
        (Question(Candidate((ANN.known[0][:200],)), BY_ANN), "too little known text"),
        (Question(Candidate((writers.SPANISH,)), " ".join(writers.SPANISH.split()[::-1])), "is in English"),
        (
            Question(Candidate(writers.texts("Ann", genre=writers.CHAT)), writers.text("Bo", 9, genre=writers.CHAT)),
            "does not fit",
        ),
    ],
)
def test_screening_says_why(verifier, question, reason):
    result = answer(question, verifier)
    assert result.kind == "screening" and reason in result.reason and result.remedy
    assert abs(result.log10_lr) <= 1 and result.sentence.startswith("Screening only")


def test_screening_without_a_population_still_leans_the_right_way():
    same, different = answer(Question(ANN, BY_ANN)), answer(Question(ANN, BY_BO))
    assert -1 <= different.log10_lr < 0 < same.log10_lr <= 1


@pytest.mark.parametrize(
    ("known", "questioned", "reason"),
    [
        (ANN.known, " \n", "questioned text is empty"),
        ((), BY_ANN, "known text is empty"),
        (ANN.known, "Just a few words.", "questioned text is too short"),
        (ANN.known, "!" * 300, "words: 0"),
        (ANN.known, writers.SPANISH, "known text is in English, and the questioned text in Spanish"),
        (ANN.known, ANN.known[2], "copied"),
        (ANN.known, f"Look: {ANN.known[2][100:900].upper()}", "copied"),
    ],
)
def test_declined(verifier, known, questioned, reason):
    result = answer(Question(Candidate(known), questioned), verifier)
    assert (result.kind, result.log10_lr, result.value) == ("declined", 0, 0.5)
    assert reason in result.reason and result.remedy


def test_known_texts_pasted_as_one_do_not_make_the_population_look_wrong(verifier):
    pasted = answer(Question(Candidate(("\n\n".join(ANN.known),)), BY_ANN), verifier)
    assert (pasted.kind, pasted.finding) == ("calibrated", "same")


def test_quoting_the_candidate_is_no_evidence_against_them(verifier):
    quoting = answer(Question(ANN, f"{BY_BO} {ANN.known[0][:1500]}"), verifier)
    assert quoting.finding == "different" and any("word for word" in check for check in quoting.checks)


def test_repeated_foreign_or_reordered_known_texts_change_nothing(verifier):
    untidy = Candidate((writers.SPANISH, *ANN.known[::-1], ANN.known[0].replace("\n", "\r\n"), ""))
    assert answer(Question(untidy, BY_ANN), verifier).log10_lr == answer(Question(ANN, BY_ANN), verifier).log10_lr


@pytest.mark.parametrize(
    "candidate",
    [
        Candidate(writers.texts("Writer 3")),
        Candidate(writers.texts("Writer 3", 12)[7:], aliases=frozenset(["Writer 3"])),
    ],
    ids=["by its texts", "by its name"],
)
def test_a_candidate_inside_the_population_is_judged_without_themselves(verifier, candidate):
    result = answer(Question(candidate, writers.text("Writer 3", 99)), verifier)
    assert result.finding == "same" and any("candidate is in the population" in check for check in result.checks)


def test_six_authors_support_little_and_five_others_nothing():
    small = fitting.prepare(writers.documents(writers.crowd(6)))
    assert max(map(abs, answer(Question(ANN, BY_ANN), small).limits)) < 2
    inside = answer(Question(Candidate(writers.texts("Writer 1")), BY_ANN), small)
    assert inside.kind == "screening" and "only 5" in inside.reason
    with pytest.raises(InputError, match="has 5"):
        fitting.prepare(writers.documents(writers.crowd(5)))


def test_names_and_order_in_the_population_change_nothing():
    population = writers.documents(writers.crowd(9), 4)
    renamed = [Document(each.text, str(hash(each.author))) for each in reversed(population)]
    one, other = (answer(Question(ANN, BY_ANN[:300]), fitting.prepare(each)) for each in (population, renamed))
    assert one.tie_break == pytest.approx(other.tie_break, abs=1e-3)


def test_one_document_for_each_author_cannot_rule_anyone_out():
    single = fitting.prepare(writers.documents(writers.crowd(24), 1, sentences=120))
    assert answer(Question(ANN, BY_BO), single).limits[0] == -1


def test_a_lead_has_probabilities_only_with_a_fitting_population(verifier):
    asked = [Question(Candidate(writers.texts(name)), BY_ANN) for name in ("Bo", "Ann", "Cy")]
    answers = list(answer_all(asked, verifier))
    lead = Lead.of(answers)
    ratios = [10**each.log10_lr for each in answers]
    assert lead.order[0] == 1 and lead.none_of_these == pytest.approx(1 / (1 + np.mean(ratios)))
    assert sum(lead.probabilities) + lead.none_of_these == pytest.approx(1)
    assert Lead.of(list(answer_all(asked))).probabilities is None
    assert Lead.of([answers[0], answers[2]]).none_of_these > 0.5


def test_a_network_with_no_authors_held_out_only_screens():
    recipe = catalog.kind("word-cnn").recipe(changes={"epochs": 8})
    trained = training.train(writers.documents(["Ann", "Bo", "Cy"], 12), recipe).verifier
    by_ann, by_bo = (answer(Question(ANN, writers.text(name, 99)), trained) for name in ("Ann", "Bo"))
    assert by_ann.kind == "screening" and "held out" in by_ann.reason
    assert -1 <= by_bo.log10_lr < 0 < by_ann.log10_lr <= 1
    assert by_ann.log10_lr != answer(Question(ANN, writers.text("Ann", 99))).log10_lr
    assert "trained on the questioned text" in answer(Question(ANN, BY_ANN), trained).reason
    with pytest.raises(InputError, match="two or more authors"):
        training.train(writers.documents(["Ann"]), recipe)


odd_texts = st.builds(
    lambda words, gap, times: gap.join(words * times),
    st.lists(st.text(max_size=12), min_size=1, max_size=40),
    st.sampled_from([" ", "\n", "\n" * 50, ""]),
    st.integers(1, 30),
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(st.lists(odd_texts, max_size=3), odd_texts, st.sampled_from([None, "code"]))
def test_any_text_gets_a_finite_answer_within_its_limits(verifier, known, questioned, genre):
    result = answer(Question(Candidate(tuple(known)), questioned, genre), verifier)
    assert result.limits[0] - 1e-6 <= result.log10_lr <= result.limits[1] + 1e-6
