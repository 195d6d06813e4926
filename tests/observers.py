"""Simulated observers with a known AUC or threshold, run through the designs that laboratories use."""

from functools import partial

import numpy as np
from scipy.special import ndtri

import rocviz
from rocviz.analysis.psychometric.link_functions import LINKS

THRESHOLD, SIGMA, LAPSE = 0.03, 0.4, 0.02  # sigma is in natural logarithms of the level


def scores(random, auc, ratio, positives, negatives, coarsen=np.asarray):
    """The ROC of a Gaussian sample, in which the positives have `ratio` times the spread."""
    values = np.r_[random.normal(ndtri(auc) * np.hypot(1, ratio), ratio, positives), random.normal(size=negatives)]
    return rocviz.roc(np.arange(len(values)) < positives, coarsen(values))


def _answers(random, z, link, guess):
    return random.random(z.shape) < guess + (1 - guess - LAPSE) * LINKS[link].cdf(z)


def staircases(runs, trials, down=3, step=0.5, link="probit", guess=0.5):
    """The z and the answer of each trial, a row to a run. Each run starts well above its threshold."""
    random = np.random.default_rng(trials)
    z, streak, steps = random.uniform(2, 4, runs), np.zeros(runs), []
    for _ in range(trials):
        right = _answers(random, z, link, guess)
        steps.append((z, right))
        streak = (streak + 1) * right % down
        z = np.round(z + step * np.where(right, -1.0 * (streak == 0), 1), 9)
    return np.transpose(steps, (1, 2, 0))


def constant_stimuli(runs, trials, link="probit", guess=0.5):
    """The same for six fixed levels, which are placed a little differently in each run."""
    random = np.random.default_rng(trials)
    z = np.linspace(-2, 2.5, 6).repeat(trials // 6) + random.uniform(-0.5, 0.5, (runs, 1))
    return z, _answers(random, z, link, guess)


def fit(design, runs, *, lapse="free", link="probit", guess=0.5, **settings):
    z, right = design(runs, link=link, guess=guess, **settings)
    levels, items = THRESHOLD * np.exp(SIGMA * z.ravel()), np.arange(runs).repeat(z.shape[1])
    return rocviz.fit_trials(levels, right.ravel(), items=items, guess=guess, lapse=lapse, link=link, log=True)


DESIGNS = {
    **{f"3-down-1-up, {n} trials": partial(fit, staircases, trials=n) for n in (40, 60, 100, 300)},
    "3-down-1-up, 60 trials, Weibull": partial(fit, staircases, trials=60, link="weibull"),
    "3-down-1-up, 60 trials, small steps": partial(fit, staircases, trials=60, step=0.2),
    "3-down-1-up, 60 trials, lapse fixed at 0": partial(fit, staircases, trials=60, lapse=0),
    "2-down-1-up, 60 trials, large steps": partial(fit, staircases, trials=60, down=2, step=1),
    "Yes/no up-down, 60 trials": partial(fit, staircases, trials=60, down=1, guess=0),
    **{f"Constant stimuli, {n} trials": partial(fit, constant_stimuli, trials=n) for n in (48, 240, 1200)},
    "Constant stimuli, 240 trials, Weibull": partial(fit, constant_stimuli, trials=240, link="weibull"),
}
