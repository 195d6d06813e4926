"""Built-in data of each kind, to try the analyses on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

Rows = Iterator[tuple[object, ...]]

# Hanley and McNeil (1982), Radiology 143:29-36, Table I: 109 CT images rated from 1 to 5.
_HANLEY = {"normal": (33, 6, 6, 11, 2), "abnormal": (3, 2, 2, 11, 33)}


@dataclass(frozen=True)
class Example:
    title: str
    kind: str
    options: dict[str, Any]  # for `analyse`
    rows: Callable[[], Rows]

    def csv(self) -> str:
        return "".join(",".join(map(str, row)) + "\n" for row in self.rows())


def _hanley_ratings() -> Rows:
    yield "rating", *_HANLEY
    yield from zip(range(1, 6), *_HANLEY.values(), strict=True)


def _hanley_scores() -> Rows:
    yield "truth", "rating", "count"
    for truth, counts in _HANLEY.items():
        yield from ((truth, rating, count) for rating, count in enumerate(counts, 1))


def _simulated_scores() -> Rows:
    """Three correlated tests of falling worth."""
    random = np.random.default_rng(1)
    labels = (random.random(600) < 0.3).astype(int)
    noise = 0.6 * random.normal(size=(600, 1)) + 0.8 * random.normal(size=(600, 3))
    scores = labels[:, None] * [1.6, 1.2, 0.5] + noise
    yield "label", "score A", "score B", "score C"
    yield from ((label, *row) for label, row in zip(labels.tolist(), scores.round(3).tolist(), strict=True))


def _simulated_trials() -> Rows:
    """Targets turn to yes at lower levels than lures, and each item has a slope of its own."""
    random = np.random.default_rng(2)
    yield "item", "class", "level", "successes", "total"
    for group, mean in (("target", -0.5), ("lure", 0.5)):
        for number in range(1, 13):
            curve = NormalDist(random.normal(mean, 0.7), random.lognormal(0, 0.3))
            for level in range(-4, 5):
                yield f"{group} {number}", group, level, random.binomial(40, curve.cdf(level)), 40


EXAMPLES = {
    "hanley-ratings": Example(
        "Hanley and McNeil's CT ratings",
        "ratings",
        {"rating": "rating", "noise": "normal", "signal": "abnormal"},
        _hanley_ratings,
    ),
    "hanley-scores": Example(
        "Hanley and McNeil's CT ratings, as weighted scores",
        "scores",
        {"label": "truth", "score": ["rating"], "positive": "abnormal", "weight": "count"},
        _hanley_scores,
    ),
    "simulated-scores": Example(
        "Three tests of the same cases (simulated)",
        "scores",
        {"label": "label", "score": ["score A", "score B", "score C"]},
        _simulated_scores,
    ),
    "simulated-trials": Example(
        "Targets and lures at nine levels (simulated)",
        "trials",
        {
            "level": "level",
            "successes": "successes",
            "total": "total",
            "item": ["item"],
            "class_": "class",
            "positive_class": "target",
        },
        _simulated_trials,
    ),
}
