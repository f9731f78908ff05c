"""The classic methods and fusion's parts, each against a case worked by hand or a plain reference."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.svm import SVC, LinearSVC

from tests import writers
from verification.methods import catalog, kneser_ney, linear, ngram_svm
from verification.methods.model import Pairs
from verification.methods.usage import Usage
from verification.monitor import SILENT
from verification.text import views
from verification.text.passages import Passage, from_documents
from verification.text.text import Text


def fitted(key, strings, **changes):
    model = catalog.kind(key).recipe(changes=changes).build()
    model.fit([Passage(Text(string), str(number), "") for number, string in enumerate(strings)], SILENT)
    return model


def scores(model, known, questioned):
    return model.scores(Pairs.of([(list(map(Text, known)), Text(questioned))]))[0]


def test_delta_by_hand():
    # Both words have a mean rate of 1/2 and a deviation of 1/4. The known z-scores are (2, -2), the questioned (0, -1).
    population, known, questioned = ["a a a b", "a b b b"], ["a a", "a a"], "a a b c"
    assert scores(fitted("delta", population, distance="burrows"), known, questioned) == pytest.approx([-(2 + 1) / 2])
    assert scores(fitted("delta", population), known, questioned) == pytest.approx([2 / math.sqrt(8)])


def test_impostors_equal_the_rounds_played_one_by_one():
    model = fitted("impostors", [writers.text(name, 0) for name in "abcdefgh"], rounds=40, impostors=3)
    known, questioned = writers.texts("x", 2, sentences=9), writers.text("x", 9, 9)
    *theirs, asked = model.tfidf.rows(views.CHARACTERS.matrix(list(map(Text, [*known, questioned])))).toarray()

    def nearest(others, half):
        return max(np.minimum(asked, each)[half].sum() / np.maximum(asked, each)[half].sum() for each in others)

    halves, playing = model._draws
    rounds = zip(halves.T > 0, playing.T, strict=True)
    won = [nearest(theirs, half) > nearest(model.pool[chosen].astype(float), half) for half, chosen in rounds]
    assert 0 < np.mean(won) < 1 and scores(model, known, questioned)[0] == pytest.approx(np.mean(won), abs=0.03)


def log10_likelihood(learned, asked, order):
    learned, asked = (np.array([each for one in side for each in (*one, 0)], np.uint16) for side in (learned, asked))
    return kneser_ney.log10_likelihoods(kneser_ney.fit(learned, order), kneser_ney.grams([asked], order), 0.75)[0]


def test_kneser_ney_by_hand():
    # Three symbols follow four different contexts, and one more symbol stands for the unseen.
    once, twice = ((contexts - 0.75 + 0.75 * 3 / 4) / 4 for contexts in (1, 2))
    start, end = (2 - 0.75 + 0.75 * once) / 2, (1 - 0.75 + 0.75 * 2 * twice) / 2
    assert log10_likelihood([[1, 2], [1]], [[1]], order=2) == pytest.approx(math.log10(start * end))


SENTENCES = st.lists(st.lists(st.integers(1, 3), max_size=8), min_size=1, max_size=8)


@given(SENTENCES, st.lists(st.integers(1, 4), max_size=6))
def test_kneser_ney_probabilities_add_up_after_any_context(learned, context):
    table, seen = (
        kneser_ney.fit(np.array([s for one in learned for s in (*one, 0)], np.uint16), 10),
        {0}.union(*learned),
    )
    before, *after = (
        kneser_ney.log10_likelihoods(table, kneser_ney.grams([np.array([0, *context, *more], np.uint16)], 10), 0.75)[0]
        for more in ((), *zip([*seen, 99]))
    )
    assert sum(10 ** (each - before) for each in after) == pytest.approx(1)


@given(SENTENCES, SENTENCES, st.integers(1, 6))
def test_kneser_ney_gives_sentences_together_what_it_gives_each_alone(learned, asked, order):
    table = kneser_ney.fit(np.array([s for one in learned for s in (*one, 0)], np.uint16), order)
    grams = kneser_ney.grams([np.array([*one, 0], np.uint16) for one in asked], order)
    alone = [log10_likelihood(learned, [one], order) for one in asked]
    assert kneser_ney.log10_likelihoods(table, grams, 0.75) == pytest.approx(alone)


def test_lambdag_is_the_known_model_against_a_population_model_of_its_size():
    # Each side has 10 sentences of 6 symbols. "x" and "y" are too rare to escape the mask.
    model = fitted("lambdag", ["a b a b. " * 5, "a b a b. " * 5], order=3)
    a, b, stop, masked = 3, 4, 5, 1
    known, population, asked = [[a, a, masked, b, stop]] * 10, [[a, b, a, b, stop]] * 10, [[a, a, masked, stop]]
    expected = log10_likelihood(known, asked, 3) - log10_likelihood(population, asked, 3)
    assert scores(model, ["A a x b. " * 10], "a a y.") == pytest.approx([expected / 5, expected / math.sqrt(5)])


def test_the_solver_finds_liblinears_machines():
    passages = from_documents(writers.documents("abc", 8))
    counts = views.WORDS.matrix([each.text for each in passages])
    rows, authors = linear.TfIdf.fit(counts, 500).rows(counts), np.repeat(np.arange(3), 8)
    weights, offsets = linear.train(rows, authors, 1.0, 0)
    expected = LinearSVC(tol=1e-6).fit(sparse.csr_matrix(rows), authors).decision_function(rows)
    assert rows @ weights + offsets == pytest.approx(expected, abs=0.1)


def test_ngram_svm_verifies_as_a_plain_linear_machine_does():
    model = fitted("ngram-svm", [writers.text(name, 0) for name in "abcdefgh"])
    known, questioned = writers.texts("x", 3), writers.text("x", 9)
    rows = model.tfidf.rows(ngram_svm._VIEW.matrix(list(map(Text, [*known, questioned])))).toarray()
    machine = SVC(kernel="linear", class_weight="balanced", tol=1e-5)
    machine.fit(np.vstack([rows[:3], model.others.toarray()]), np.arange(11) < 3)
    assert scores(model, known, questioned)[0] == pytest.approx(machine.decision_function(rows[3:])[0], abs=1e-3)


def test_usage_is_a_dirichlet_multinomial_on_presence():
    population, known, questioned = ["a b c", "a b b", "a d", "a"], ["a c c", "c e"], "a c e f f"
    usage = Usage.fit(views.VOCABULARY.matrix(list(map(Text, population))), tokens=4000)
    usual, theirs = (Counter(word for text in side for word in set(text.split())) for side in (population, known))
    rates = {word: (usual[word] + 0.3) / usual.total() for word in set(questioned.split())}
    expected = [math.log((theirs[word] + 8 * rate) / (theirs.total() + 8) / rate) for word, rate in rates.items()]
    pairs = Pairs.of([(list(map(Text, known)), Text(questioned))])
    ratio, *_, novelty = usage.scores(views.VOCABULARY.matrix(pairs.texts), pairs)[0]
    assert (ratio, novelty) == pytest.approx((np.mean(expected), 2 / 4))
