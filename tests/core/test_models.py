"""The models against slow, obvious oracles: simulation, counting and scipy.stats."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import rocviz
from rocviz.analysis.ranking import count_reversals
from rocviz.core import stimuli
from rocviz.core.items import Items
from rocviz.core.pairs import Examples
from rocviz.core.poisson import CRITERIA, Counts
from rocviz.core.psychometric import Population
from rocviz.figures.parts import region

POPULATIONS = [
    Population(c=3, d=1.5, sigma=0.8, s=0.6, h=0.5),
    Population(c=5, d=4, sigma=0.25, s=0, h=1),
    Population(c=-1, d=-2, sigma=3, s=2, h=1),
    Population(c=1, d=2, sigma=1, s=0.5, h=0.3, guess=0.25, lapse=0.1),
]


@pytest.mark.parametrize("population", POPULATIONS)
def test_population_rates_match_a_simulation(population):
    p, rng, n = population, np.random.default_rng(0), 400_000
    for mean, rate in zip([0, p.d], p.rates(2.0), strict=True):
        response = rng.normal(mean, p.s, n) + 2 * rng.lognormal(0, p.h, n) + rng.normal(0, p.sigma, n)
        luck = rng.random(n)
        yes = (luck < p.guess) | ((response > p.c) & (luck < 1 - p.lapse))
        assert rate == pytest.approx(yes.mean(), abs=3e-3)


@pytest.mark.parametrize("population", POPULATIONS)
def test_the_drawn_sweep_encloses_the_swept_area_and_passes_through_the_point(population):
    fpr, tpr = population.swept_roc
    assert np.trapezoid(tpr, fpr) == pytest.approx(population.auc_swept, abs=3e-3)
    point = population.rates(np.linspace(-3, 9, 50))
    np.testing.assert_allclose(np.interp(sum(point), fpr + tpr, tpr), point[1], atol=6e-3)


def test_population_parameters_broadcast():
    sigmas = np.array([0.5, 1, 2])
    together = Population(c=3, d=1.5, sigma=sigmas, s=np.array([0, 0.5, 1]), h=0.4)
    apart = [Population(c=3, d=1.5, sigma=sigma, s=s, h=0.4) for sigma, s in zip(sigmas, [0, 0.5, 1], strict=True)]
    np.testing.assert_allclose(together.auc_swept, [p.auc_swept for p in apart])
    np.testing.assert_allclose(together.auc_latent, [p.auc_latent for p in apart])
    np.testing.assert_allclose(together.rates(1.0), np.transpose([p.rates(1.0) for p in apart]))


def test_tau_is_kendalls_and_each_reversed_pair_crosses_between_the_levels():
    items = Items(POPULATIONS[0])
    assert items.tau(0, 4) == pytest.approx(stats.kendalltau(items.mean_responses(0), items.mean_responses(4))[0])
    level, _ = items.crossings
    np.testing.assert_array_equal(items.reversed_pairs(0, 4), (level > 0) & (level < 4))


@pytest.mark.parametrize("population", POPULATIONS)
@pytest.mark.parametrize("levels", [(0, 4), (-3, 9), (2, 2)])
def test_the_figures_and_the_diagnostics_count_the_same_reversals(population, levels):
    items = Items(population)
    assert items.reversed_pairs(*levels).sum() == count_reversals(*map(items.mean_responses, levels))


def test_an_item_says_yes_half_of_the_time_at_its_threshold():
    items = Items(POPULATIONS[0])
    np.testing.assert_allclose(items.p_yes(items.thresholds), 0.5)


def test_the_poisson_roc_matches_scipy_at_every_criterion():
    np.testing.assert_allclose(Counts(4, 30).roc, stats.poisson.sf(CRITERIA, [[4], [30]]), atol=1e-13)


@pytest.mark.parametrize("seed", range(20))
def test_a_few_examples_give_the_curve_and_area_of_a_data_set_however_they_tie(seed):
    rng = np.random.default_rng(seed)
    positives, negatives = (rng.integers(0, 6, rng.integers(1, 9)).astype(float) for _ in range(2))
    examples = Examples(np.append(positives, np.nan), np.append([np.nan, np.nan], negatives))
    data = [1] * len(positives) + [0] * len(negatives), np.append(positives, negatives)
    curve = rocviz.roc(*data)
    assert [examples.auc, curve.auc, rocviz.auc(*data)] == pytest.approx([roc_auc_score(*data)] * 3)
    assert list(dict.fromkeys(examples.thresholds)) == list(curve.thresholds)
    assert list(dict.fromkeys(zip(*examples.roc, strict=True))) == list(zip(curve.fpr, curve.tpr, strict=True))
    assert examples.table(2.0) == curve.confusion(2.0)
    assert examples.made_binary(2.0).auc == pytest.approx(examples.table(2.0).balanced_accuracy)


@pytest.mark.parametrize("share", [0, 0.05, 0.5, 0.79, 0.9, 0.99, 1])
def test_the_outline_has_the_area_of_its_share_and_holds_just_its_dots(share):
    x, y = region.outline(share)
    assert abs(np.trapezoid(x, y)) / 2 == pytest.approx(share, abs=1e-3)
    x, y, rank = region.dots(37, 37)
    np.testing.assert_array_equal(np.hypot(x, y) < region.radius(share) - 1e-12, rank < share)
    assert max(x.max(), np.abs(y).max()) <= 1


def test_half_of_each_rounds_displays_hold_a_signal_that_an_ideal_observer_detects_as_stated():
    trials = [(run, trial) for run in range(0, 1000, 25) for trial in range(48)]
    present = np.array([stimuli.has_signal(*each) for each in trials])
    assert set(present.reshape(-1, stimuli.PER_ROUND).sum(axis=1)) == {12}
    response = np.array([stimuli.middle_strength(stimuli.display(*each)) for each in trials])
    assert stats.kstest(response - stimuli.IDEAL_D_PRIME * present, "norm").pvalue > 0.01
