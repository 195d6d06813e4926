"""Results of simulated data, plain and awkward, for the tests of their figures."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

import rocviz


def scores(rows=400, columns=3, seed=0):
    rng = np.random.default_rng(seed)
    ill = rng.random(rows) < 0.3
    table = {f"marker {i + 1}": rng.normal(size=rows) + ill * 1.5 / (i + 1) for i in range(columns)}
    return rocviz.compare_scores(np.where(ill, "ill", "well"), table, positive="ill")


def trials(items=16, levels=9, classes=True, direction=1):
    rng = np.random.default_rng(1)
    item, level = np.repeat(np.arange(items), levels), np.tile(np.linspace(-3, 3, levels), items)
    threshold, sigma = rng.normal(0.5 - np.arange(items) % 2, 0.5), rng.lognormal(0, 0.3, items)
    yes = rng.binomial(30, ndtr(direction * (level - threshold[item]) / sigma[item])) * (item != 2)
    names, kinds = np.char.add("cell ", item.astype(str)), item % 2 if classes else None
    return rocviz.fit_trials(level, successes=yes, totals=np.full(len(yes), 30), items=names, classes=kinds)


def conditions(count=2, **options):
    """Forced choice at contrasts a factor of two apart."""
    rng, contrast = np.random.default_rng(3), 0.0025 * 2.0 ** np.arange(8)
    thresholds = np.geomspace(0.015, 0.05, count)[:, None]
    correct = rng.binomial(40, 0.5 + 0.47 * (1 - 2 ** -((contrast / thresholds) ** 1.5)))
    names = np.repeat(["attended", "ignored", "masked", *(f"observer {i}" for i in range(4, count + 1))][:count], 8)
    levels, totals = pd.Series(np.tile(contrast, count), name="contrast"), np.full(correct.size, 40)
    return rocviz.fit_trials(levels, successes=correct.ravel(), totals=totals, items=names, guess=0.5, **options)


def confidence():
    rng = np.random.default_rng(4)
    signal, deep = np.arange(400) % 2, np.arange(400) < 200
    evidence = rng.normal(size=400) + (signal - 0.5) * np.where(deep, 1.8, 0.8)
    sure, depth = np.digitize(abs(evidence), [0, 0.6, 1.3]), np.where(deep, "deep", "shallow")
    return rocviz.fit_ratings(sure, labels=signal, responses=evidence > 0, items=depth)


def ratings():
    return rocviz.fit_ratings(
        [1, 2, 3, 4, 5, 1, 5, 2],
        noise=[33, 6, 6, 11, 2, 40, 10, 0],
        signal=[3, 2, 2, 11, 33, 0, 50, 9],
        items=["CT"] * 5 + ["yes or no"] * 2 + ["no noise"],
    )


RESULTS = {
    "scores": scores,
    "thinned scores": lambda: scores(rows=20_000, columns=1),
    "weighted whole scores": lambda: rocviz.roc(
        [0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, weights=[33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    ),
    "infinite scores": lambda: rocviz.roc([0, 0, 1, 1, 0], [-np.inf, 0.2, 0.3, np.inf, 0.35]),
    "one score for all": lambda: rocviz.roc([0, 0, 1], [0.5, 0.5, 0.5], weights=[0.5, 1, 0.25]),
    "tiny scores": lambda: rocviz.roc([0, 1, 0, 1], [1e-30, 3e-30, 2e-30, 1.5e-30]),
    "trials with classes": trials,
    "falling trials": lambda: trials(direction=-1),
    "trials of many levels": lambda: trials(items=5, levels=90, classes=False),
    "trials with no fit": lambda: rocviz.fit_trials([1, 2, 3], [0, 0, 0]),
    "two conditions": lambda: conditions(link="weibull", lapse="free", at=0.8),
    "four conditions": lambda: conditions(4, log=True, lapse="free"),
    "poor fit": lambda: conditions(1),
    "ratings": ratings,
    "confidence": confidence,
    "lower scores": lambda: rocviz.roc([0, 1, 0, 1, 1], [9, 2, 4, 4, 0], lower_is_positive=True),
    "lower ratings": lambda: rocviz.fit_ratings([1, 2, 3], [1, 4, 9], [8, 5, 2], lower_is_positive=True),
    "all yes": lambda: rocviz.fit_ratings([0, 1], [0, 12], [0, 12]),
    "one rating": lambda: rocviz.fit_ratings([1], [4], [5]),
}
