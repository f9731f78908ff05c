import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import writers
from verification.evidence import performance
from verification.evidence.answer import Candidate, Lead, Question
from verification.evidence.answering import answer, answer_candidates
from verification.evidence.validation import Validation
from verification.evidence.verifier import Verifier
from verification.text import habits

KNOWN, BY_ANN = writers.texts("Ann"), writers.text("Ann", 9)


def explained(verifier, known=KNOWN, questioned=BY_ANN):
    return answer(Question(Candidate(tuple(known)), questioned), verifier, explain=True)


@pytest.mark.parametrize(
    ("string", "name", "without"),
    [
        ("Well,yes, 1,000", "no space after a comma", "Well, yes, 1,000"),
        ("So i went. it rained", "a small “i” standing alone", "So I went. it rained"),
        ("So i went. it rained", "a small letter at the start of a sentence", "So i went. It rained"),
        ("Whilst we sat whilst", "“whilst”", "we sat "),
        ("I don't, of course...", "“of course”", "I don't, ..."),
        ("I don't, of course...", "“don't”", "I , of course..."),
        ("我爱你,我爱他", "“我爱”", "你,他"),
    ],
)
def test_a_habit_is_found_and_taken_out(string, name, without):
    assert habits.without(string, name, habits.find(string)[name]) == without


@given(st.text())
def test_a_word_habit_stands_where_it_is_said_to(string):
    for name, spans in habits.find(string).items():
        assert habits.is_mark(name) or {f"“{string[start:stop].lower()}”" for start, stop in spans} == {name}


@pytest.mark.parametrize("with_population", [True, False])
def test_a_planted_habit_is_named_with_its_rates_and_places(verifier, with_population):
    def planted(text):
        return text.replace(" the ", " the wretched ", 15)

    explanation = explained(verifier if with_population else None, map(planted, KNOWN), planted(BY_ANN)).explanation
    habit = next(each for each in explanation.habits if "wretched" in each.name)
    words = len(explanation.questioned[0].replace(",", " ").split())
    assert habit.weight > 0 and habit.questioned_rate == pytest.approx(15_000 / words, rel=0.15)
    assert habit.population_rate == (0 if with_population else None) and len(habit.in_known) == 75
    for texts, places in ((explanation.known, habit.in_known), (explanation.questioned, habit.in_questioned)):
        assert {f"“{texts[number][start:stop].lower()}”" for number, start, stop in places} == {habit.name}


def test_taking_out_the_habits_against_raises_the_score(verifier):
    questioned = writers.text("Bo", 9)
    before = explained(verifier, questioned=questioned)
    against = [
        habit for habit in before.explanation.habits if habit.questioned_rate > habit.known_rate and habit.weight < 0
    ]
    for habit in against:
        questioned = habits.without(questioned, habit.name, habits.find(questioned).get(habit.name, []))
    assert against and explained(verifier, questioned=questioned).tie_break > before.tie_break


def test_second_opinions_survive_saving_and_need_a_population(verifier):
    result = explained(verifier)
    opinions = result.explanation.opinions
    assert [each.title for each in opinions] == ["Topic-blind", "Cosine Delta", "Impostors", "LambdaG"]
    assert all(each.log10_lr > 0 and not each.disagrees for each in opinions) and result.explanation.warnings == []
    assert explained(Verifier.load(verifier.dump())) == result
    assert explained(None).explanation.opinions == []


def test_disagreement_is_shown(verifier):
    contrary = Verifier.load(verifier.dump())
    contrary.opinions["LambdaG"][1].standard.calibration.rule.full.weights[:] *= -1
    explanation = explained(contrary).explanation
    assert [each.disagrees for each in explanation.opinions] == [False, False, False, True]
    assert explanation.warnings == ["Not every method agrees. Pointing the other way: LambdaG."]


def test_more_known_text_is_forecast_only_as_far_as_the_trials_go(verifier):
    now, twice, four_times = explained(verifier, KNOWN[:1], writers.text("Ann", 9, 8)).explanation.forecast
    assert four_times.known_words == 2 * twice.known_words == 4 * now.known_words
    assert four_times.same > now.same > 0 > now.different > four_times.different
    assert explained(verifier, writers.texts("Ann", 9)).explanation.forecast == []


def test_a_second_hand_shows_in_the_strip(verifier):
    explanation = explained(
        verifier, questioned=f"{writers.text('Ann', 9, 45)} {writers.text('Bo', 9, 45)}"
    ).explanation
    assert explanation.strip[0].log10_lr > 0 > explanation.strip[-1].log10_lr
    assert any("second hand" in warning for warning in explanation.warnings)
    assert explained(verifier).explanation.strip == []


def test_more_candidates_make_a_false_lead_likelier(verifier):
    trials = Validation("", [-1, 0, 1], [0, 0, 9], [90, 5, 4], 0, 0, 0, 0)
    assert (trials.false_lead(1, 1), trials.false_lead(1, 10)) == pytest.approx((0.05, 1 - 0.95**10))
    names = ["Bo", "Cy", "Di", "Ed", "Ann"]
    answers = answer_candidates([Question(Candidate(writers.texts(name)), BY_ANN) for name in names], verifier)
    lead = Lead.of(answers)
    assert lead.false_lead == answers[-1].false_lead(5) > answers[-1].false_lead(1) > 0
    assert [answers[place].explanation is not None for place in lead.order] == [True] * 3 + [False] * 2


def test_the_report_shows_errors_falling_with_length(verifier):
    report = performance.report(verifier)
    shortest, *_, longest = (row for row in report["by_length"] if row["side"] == "questioned")
    assert longest["eer"][1] <= longest["eer"][0] <= longest["eer"][2] < shortest["eer"][1]
    assert set(report["map"]) == set(verifier.authors)
    assert min(abs(alarms - misses) + abs(misses - report["eer"]) for alarms, misses, *_ in report["det"]) < 0.03
