"""Screening, calibration and one observer, against Bayes' rule, quadrature and simulated trials."""

import itertools

import numpy as np
import pytest
from scipy import integrate, special, stats

import rocviz


@pytest.mark.parametrize("prevalence", [1e-6, 0.002, 0.05, 0.5, 0.97])
@pytest.mark.parametrize(("sensitivity", "specificity"), [(0.9, 0.9), (0.6, 0.995), (0.2, 0.3)])
def test_a_result_multiplies_the_odds_and_the_crowd_is_whole_people(sensitivity, specificity, prevalence):
    test = rocviz.Screening(sensitivity=sensitivity, specificity=specificity, prevalence=prevalence)
    odds = prevalence / (1 - prevalence)
    assert test.lr_positive == pytest.approx(sensitivity / (1 - specificity))
    assert test.ppv / (1 - test.ppv) == pytest.approx(odds * test.lr_positive)
    assert (1 - test.npv) / test.npv == pytest.approx(odds * test.lr_negative)
    crowd = test.crowd
    assert 5 <= min(crowd.p, crowd.n) <= 50
    for cell in ("tp", "fp", "fn", "tn"):
        assert getattr(crowd, cell) % 1 == 0
        assert getattr(crowd, cell) == pytest.approx(crowd.total * getattr(test.table, cell), abs=1)


def test_a_test_that_never_errs_or_never_flags_has_infinite_or_undefined_ratios():
    perfect, silent = rocviz.Screening(sensitivity=1, specificity=1), rocviz.Screening(sensitivity=0, specificity=1)
    assert (perfect.lr_positive, perfect.lr_negative, perfect.ppv) == (np.inf, 0, 1)
    assert np.isnan([silent.lr_positive, silent.ppv]).all()
    assert rocviz.Screening(prevalence=0).lr_positive == pytest.approx(9)


def stated(state, n):
    """From the densities, and not from the closed form."""
    true = stats.norm.logpdf(n, state.d_prime) - stats.norm.logpdf(n) + special.logit(state.prevalence)
    return special.expit(state.shift + state.scale * true)


@pytest.mark.parametrize(
    ("d_prime", "prevalence", "shift", "scale"),
    [(1.5, 0.3, 0, 1), *itertools.product([0.01, 2, 10], [1e-6, 0.6], [-10, 1], [0.1, 10])],
)
def test_the_brier_score_is_its_integral(d_prime, prevalence, shift, scale):
    state = rocviz.Calibration(d_prime=d_prime, prevalence=prevalence, shift=shift, scale=scale)
    n = np.linspace(-9, 19, 20_001)
    q = stated(state, n)
    errors = prevalence * stats.norm.pdf(n, d_prime) * (1 - q) ** 2 + (1 - prevalence) * stats.norm.pdf(n) * q**2
    assert state.brier == pytest.approx(integrate.simpson(errors, x=n), abs=1e-6)


def test_the_reliability_curve_the_area_and_the_decisions_are_those_of_simulated_cases():
    state, rng = rocviz.Calibration(shift=0.7, scale=2), np.random.default_rng(0)
    positive = rng.random(400_000) < state.prevalence
    q = stated(state, rng.normal(state.d_prime * positive))
    for level in (0.2, 0.5, 0.9):
        share = positive[abs(q - level) < 0.01].mean()
        assert state.classifier.share_positive(level) == pytest.approx(share, abs=0.02)
    assert state.auc == pytest.approx(rocviz.auc(positive, q), abs=0.003)
    yes = q > state.threshold
    assert (state.table.tpr, state.table.fpr) == pytest.approx((yes[positive].mean(), yes[~positive].mean()), abs=0.004)
    cheapest = rocviz.Detection(prevalence=state.prevalence, cost_ratio=state.cost_ratio).best_criterion
    assert state.best_table.fpr == pytest.approx(stats.norm.sf(cheapest))


@pytest.mark.parametrize("lapse", [0, 0.15])
def test_one_observers_rates_are_those_of_simulated_trials(lapse):
    state, rng = rocviz.OneObserver(stimulus=1.2, sigma=1.4, criterion=0.8, lapse=lapse), np.random.default_rng(1)
    blank, stimulus = rng.normal([[0], [state.stimulus]], state.sigma, (2, 400_000))
    lapses = rng.random(400_000) < lapse
    answers = [~lapses & (stimulus > 0.8), ~lapses & (blank > 0.8), (stimulus > blank) ^ lapses, stimulus > blank]
    assert [state.p_yes, state.fpr, state.p_correct, state.auc] == pytest.approx(np.mean(answers, axis=1), abs=0.003)
    assert state.observer.p_yes(state.yes_threshold) == pytest.approx(0.5)
    assert state.observer.p_correct(state.choice_threshold) == pytest.approx(0.75)


@pytest.mark.parametrize("family", ["gaussian", "logistic", "log-normal", "mixture"])
def test_beta_is_the_slope_of_the_roc(family):
    state = rocviz.Detection(family=family, sd_ratio=1.3, criterion=1.1)
    fpr, tpr = state.responses.rates(state.criterion + np.array([-1e-5, 1e-5]))
    assert state.beta == pytest.approx((np.diff(tpr) / np.diff(fpr))[0])
