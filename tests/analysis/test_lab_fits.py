"""Log levels, the Weibull, a free lapse rate, intervals and goodness of fit, against SciPy and simulation."""

import numpy as np
import pytest
from scipy import optimize, special, stats

import rocviz
from tests import observers
from tests.analysis.test_trial_oracles import fit_counts

CURVES = {"probit": special.ndtr, "logit": special.expit, "weibull": lambda z: 1 - 2 ** -np.exp(np.minimum(z, 9))}
CONTRASTS = np.array([0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.08, 0.16, 0.32])
CORRECT = np.array([[41, 46, 53, 53, 71, 75, 77, 77, 77]])  # of 80; simulated


def loglik(link, yes, total, log_threshold, log_sigma, lapse):
    """Parameters broadcast against each other."""
    z = (np.log(CONTRASTS) - np.asarray(log_threshold)[..., None]) / np.exp(log_sigma)[..., None]
    p = (0.5 + (0.5 - np.asarray(lapse)[..., None]) * CURVES[link](z)).clip(0, 1 - 1e-15)
    return (yes * np.log(p) + (total - yes) * np.log1p(-p)).sum(axis=-1)


def search(function, *axes):
    """The best of a grid, polished within its bounds."""
    grid = np.meshgrid(*axes)
    start = [axis.flat[function(*grid).argmax()] for axis in grid]
    bounds = [(axis[0], axis[-1]) for axis in axes]
    found = optimize.minimize(lambda x: -function(*x), start, bounds=bounds, method="SLSQP", tol=1e-12)
    return found.x, -found.fun


AXES = np.linspace(-6, -1, 41), np.linspace(-4, 1.5, 23), np.linspace(0, 0.1, 6)


@pytest.mark.parametrize("link", CURVES)
@pytest.mark.parametrize("total", [10, 80])
def test_free_lapse_fits_and_their_intervals_are_those_of_a_direct_search(link, total):
    yes = np.random.default_rng(total).binomial(
        total, 0.5 + 0.47 * CURVES[link](np.log(CONTRASTS / 0.025) / 0.5), (8, 9)
    )
    fit = fit_counts(CONTRASTS, yes, total, guess=0.5, lapse="free", link=link, log=True)
    assert fit.fitted.sum() >= 4
    cut_off = stats.chi2.ppf(0.95, 1) * (1 + 30 / (9 * total))
    for i in np.flatnonzero(fit.fitted):
        ours = np.log(fit.threshold[i]), np.log(fit.sigma[i]), fit.lapse[i]
        theirs, top = search(lambda *x, k=yes[i]: loglik(link, k, total, *x), *AXES)
        assert fit.loglik[i] == pytest.approx(loglik(link, yes[i], total, *ours))
        assert fit.loglik[i] >= top - 1e-7
        if total == 80:
            assert ours == pytest.approx(theirs, abs=1e-3)
            for end in np.log(fit.threshold_ci95[i]):
                _, height = search(lambda *x, k=yes[i], end=end: loglik(link, k, total, end, *x), *AXES[1:])
                assert 2 * (top - height) == pytest.approx(cut_off, abs=0.02)


def test_a_weibull_fit_gives_its_level_at_any_share_and_its_deviance():
    fit = fit_counts(CONTRASTS, CORRECT, 80, guess=0.5, lapse="free", link="weibull", at=0.8)
    got = [*fit.threshold, *fit.sigma, *fit.lapse, *fit.deviance, *fit.level_at]
    assert got == pytest.approx([0.0208594, 0.43758, 0.037497, 1.89307, 0.0249742], rel=1e-4)
    assert fit.predict(fit.level_at).item() == pytest.approx(0.8)
    assert np.isnan(fit.level_for(0.99))
    assert fit.warnings == ()


def test_standard_errors_allow_for_a_free_lapse_rate():
    rate = 0.5 + 0.45 * special.ndtr(np.log(CONTRASTS / 0.03) / 0.7)
    yes = np.random.default_rng(1).binomial(3000, rate, (500, 9))
    fit = fit_counts(CONTRASTS, yes, 3000, guess=0.5, lapse="free", log=True)
    assert [fit.threshold_se.mean(), fit.sigma_se.mean()] == pytest.approx(
        [fit.threshold.std(), fit.sigma.std()], rel=0.08
    )


@pytest.mark.parametrize("design", ["3-down-1-up, 60 trials", "Constant stimuli, 48 trials"])
def test_the_interval_covers_the_threshold_whether_or_not_there_is_a_fit(design):
    fit = observers.DESIGNS[design](250)
    low, high = fit.threshold_ci95.T
    assert not fit.fitted.all()
    assert 0.9 <= np.mean((low <= observers.THRESHOLD) & (high >= observers.THRESHOLD)) < 0.995


def test_items_with_no_fit_get_the_interval_that_their_data_support():
    yes = np.array([[0, 0, 20, 20], [20, 20, 0, 0], [0, 0, 0, 0], [20, 20, 20, 20], [10, 10, 10, 10]])
    ends = fit_counts(np.arange(1, 5), yes, 20).threshold_ci95
    np.testing.assert_allclose(ends, [[2, 3], [2, 3], [4, np.inf], [-np.inf, 1], [-np.inf, np.inf]], atol=0.01)


def test_a_poor_fit_is_said_with_its_remedies():
    summary = fit_counts(CONTRASTS, CORRECT, 80, guess=0.5).as_dict()
    assert summary["items"]["0"]["fit_p"] < 0.01
    assert summary["warnings"][0].startswith("Poor fit")
    assert summary["remedies"][:2] == ["--log", "--lapse free"]
    assert fit_counts(CONTRASTS, CORRECT, 80).remedies["guess"] == 0.5


@pytest.mark.parametrize("total", [8, 500])
def test_true_curves_are_called_poor_about_once_in_twenty_and_no_alarm_is_raised(total):
    levels = np.linspace(-2, 2, 9)
    fit = fit_counts(levels, np.random.default_rng(3).binomial(total, special.ndtr(levels), (400, 9)), total)
    assert 0.02 < np.mean(fit.fit_p < 0.05) < 0.08
    assert np.nanmean(fit.fit_p) == pytest.approx(0.5, abs=0.06)
    assert fit.warnings == ()


def test_a_misfit_shows_when_every_trial_has_its_own_level():
    random = np.random.default_rng(4)
    levels = random.lognormal(0, 1.5, 2000)
    answers = random.random(2000) < special.ndtr(np.log(levels))
    assert rocviz.fit_trials(levels, answers).fit_p < 0.001
    assert rocviz.fit_trials(levels, answers, log=True).fit_p > 0.05


def test_the_interval_of_a_difference_covers_it():
    levels, truth = np.geomspace(1, 16, 7), np.tile([5, 3], 150)
    yes = np.random.default_rng(5).binomial(20, special.ndtr(np.log(levels / truth[:, None]) / 0.6))
    fit = fit_counts(levels, yes, 20, log=True)
    found = [fit.difference(str(i), str(i + 1)) for i in range(0, 300, 2)]
    assert found[0]["ratio"] == pytest.approx(fit.threshold[0] / fit.threshold[1])
    for name, value in [("ci95", 2), ("ratio_ci95", 5 / 3)]:
        assert 0.91 < np.mean([each[name][0] <= value <= each[name][1] for each in found]) < 1


def test_diagnostics_on_log_levels_are_those_of_logarithms_taken_by_hand():
    levels, random = np.geomspace(0.1, 10, 9), np.random.default_rng(6)
    yes = random.binomial(50, special.ndtr(np.log(levels) - random.normal(size=(8, 1))))
    classes = (np.arange(8) % 2).repeat(9)
    ours = fit_counts(levels, yes, 50, classes=classes, log=True).diagnostics
    by_hand = fit_counts(np.log(levels), yes, 50, classes=classes).diagnostics
    assert (ours.auc_swept, ours.auc_thresholds, ours.tau) == (by_hand.auc_swept, by_hand.auc_thresholds, by_hand.tau)
    assert np.log(ours.swept.levels) == pytest.approx(by_hand.swept.levels)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"log": True}, "0 has no logarithm"), ({"at": 75}, "between 0 and 1"), ({"lapse": "fit"}, "number or 'free'")],
)
def test_options_that_cannot_apply_are_refused(options, cause):
    with pytest.raises(rocviz.InputError, match=cause):
        rocviz.fit_trials([0, 1, 2], successes=[1, 5, 9], totals=[10] * 3, **options)
