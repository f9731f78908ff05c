import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from verification.evaluation import metrics
from verification.evaluation.metrics import Tally

log10_lrs = st.lists(st.integers(-12, 12).map(lambda step: step / 4), min_size=1, max_size=20).map(np.array)


def test_by_hand():
    # Two hits, a miss, a false alarm, two rejections, and two problems not answered.
    tally = Tally.of(np.array([2, 1, -1, 0]), np.array([0.5, -1.5, -2, 0]))
    assert (tally.accuracy, tally.c_at_1) == (4 / 8, (4 + 2 * 4 / 8) / 8)
    assert (tally.precision, tally.recall, tally.f1) == pytest.approx((2 / 3, 2 / 3, 2 / 3))
    assert tally.f05u == pytest.approx(2.5 / (2.5 + 0.25 * 3 + 1))
    assert Tally.of(np.zeros(3), np.zeros(5)).cllr == pytest.approx(1)
    assert Tally.of(np.log10([3]), np.log10([1 / 3])).cllr == pytest.approx(np.log2(4 / 3))
    assert Tally.of(np.array([1, 3, 4, 5]), np.array([-2, -1, 0, 2])).eer == 0.25
    # The middle two are in the wrong order, so the best that can be said of them is nothing.
    assert Tally.of(np.array([2, 4]), np.array([1, 3])).min_cllr == pytest.approx(0.5)
    own = metrics.by_author(np.array([0, 0, 1]), np.array([0, 1, 1]), 3)
    assert own["precision"].tolist() == [1, 0.5, 0] and own["recall"].tolist() == [0.5, 1, 0]
    assert own["f1"] == pytest.approx([2 / 3, 2 / 3, 0]) and own["passages"].tolist() == [2, 1, 0]


@given(log10_lrs, log10_lrs)
def test_against_scikit_learn(same, different):
    tally, scores = Tally.of(same, different), np.concatenate([same, different])
    truth = np.arange(len(scores)) < len(same)
    assert tally.auc == pytest.approx(reference.roc_auc_score(truth, scores))
    assert tally.brier == pytest.approx(reference.brier_score_loss(truth, 1 / (1 + 10**-scores)))
    assert 0 <= tally.min_cllr <= min(tally.cllr, 1) + 1e-9


def test_many_trials_of_few_authors_give_a_wide_interval():
    writer, same = np.arange(800) % 8, np.arange(800) < 400
    scores = np.where(same ^ (writer < 2), 1.0, -1.0)
    (value, low, high), (_, narrow, _) = (
        metrics.with_intervals(scores, same, np.column_stack([each, each]))["accuracy"]
        for each in (writer, np.arange(800))
    )
    assert value == 0.75 < high and low < 0.6 and narrow > 0.7
