"""Simulated piles and samples, against counting by hand and against the analysis of the same scores."""

import numpy as np
import pytest
from scipy import stats

import rocviz
from rocviz.core.sampling import MOST_CASES, MOST_PILED, Pile, Samples

SIZES = [(2, 2), (10, 10), (3, 200), (200, 7), (200, 200)]


@pytest.mark.parametrize("count", [1, 37, MOST_PILED])
def test_a_pile_is_the_histogram_of_its_trials_so_far(count):
    pile, edges = Pile(1.5, count, run=3), np.arange(-4, 6.1, 0.25)
    responses = pile.response(np.arange(count))
    assert list(pile.histogram(edges)) == list(np.histogram(responses, edges)[0])
    assert pile.sample_mean == pytest.approx(responses.mean())


def test_draws_are_normal_and_independent_of_each_other():
    state = rocviz.Piles()
    noise, signal = (pile.response(np.arange(MOST_PILED)) for pile in (state.noise, state.signal))
    assert stats.kstest(np.append(noise, signal - state.d_prime), "norm").pvalue > 0.01
    assert abs(np.corrcoef([noise[1:], noise[:-1], signal[1:]]) - np.eye(3)).max() < 0.07
    guessing = Samples(0, 10, 10, np.arange(2000)).auc
    assert (guessing.mean(), guessing.std()) == pytest.approx((0.5, np.sqrt(21 / 1200)), abs=0.008)


@pytest.mark.parametrize("d_prime", [-10, 0, 1.5, 10])
@pytest.mark.parametrize(("positives", "negatives"), SIZES)
def test_a_sample_has_the_area_and_interval_that_the_analysis_gives_its_scores(d_prime, positives, negatives):
    for run in (0, 7, 99_999):
        state = rocviz.Sampling(d_prime=d_prime, positives=positives, negatives=negatives, run=run)
        high, low = state.scores
        assert state.auc_sample == pytest.approx(np.mean(high[:, None] > low))
        result = rocviz.roc([1] * positives + [0] * negatives, np.append(high, low))
        assert state.auc_ci95 == pytest.approx(result.auc_ci95, abs=1e-9)


@pytest.mark.parametrize(("positives", "negatives"), SIZES)
def test_the_staircases_enclose_the_samples_areas(positives, negatives):
    samples = Samples(1.0, positives, negatives, np.arange(5))
    for steps in (MOST_CASES, 20):
        fpr, tpr = samples.roc(steps)
        assert (np.diff(fpr) >= 0).all()
        assert np.trapezoid(tpr, fpr) == pytest.approx(samples.auc, abs=1e-12 if positives <= steps else 0.02)


def test_earlier_samples_stay_as_they_were_and_a_larger_sample_extends_a_smaller():
    before, after = rocviz.Sampling(run=30), rocviz.Sampling(run=31)
    assert list(after.samples.auc[1:]) == list(before.samples.auc[:-1])
    assert set(before.scores[0]) < set(rocviz.Sampling(run=30, positives=11).scores[0])
