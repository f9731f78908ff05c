import numpy as np
import pytest

from tests import writers
from verification.methods.model import Pairs
from verification.methods.space import Space
from verification.text import ngrams, views
from verification.text.text import Text


def counts(texts):
    return ngrams.matrix([views.WORDS.count(text) for text in texts])


def test_the_sparse_scores_equal_whitening_done_the_plain_way():
    population = [Text(each.text) for each in writers.documents(writers.crowd(8))]
    space = Space.fit(counts(population), np.repeat(np.arange(8), 6), np.arange(48), size=300, directions=10, seed=0)
    *known, questioned = map(Text, writers.texts("a", 4))

    vectors = np.sqrt(counts([*known, questioned])[:, space.ngrams].toarray())
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True) * space.weights - space.centre
    damping = space.basis[:, : space.damped]
    metric = np.eye(len(damping)) - damping @ damping.T
    mean, last = vectors[:-1].mean(0), vectors[-1]

    lengths = [np.sqrt(each @ metric @ each + 0.01) for each in (mean, last)]
    cosine = mean @ metric @ last / lengths[0] / lengths[1]
    cohorts = [
        each @ space.basis[:, space.damped :] / length for each, length in zip((mean, last), lengths, strict=True)
    ]

    pairs = Pairs.of([(known, questioned)])
    expected = sum((cosine - cohort.mean()) / (cohort.std() + 0.001) for cohort in cohorts)
    assert space.scores(counts(pairs.texts), pairs)[0] == pytest.approx(expected, abs=1e-3)
