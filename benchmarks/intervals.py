"""How often the 95% intervals hold the truth in simulation, and the fits beside psignifit's.

python -m benchmarks.intervals [FOLDER]

FOLDER holds data sets to compare with psignifit, listed in an expected.json as in tests/data/cases.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psignifit
from scipy.special import ndtr, ndtri

import rocviz
from benchmarks.meter import print_table
from rocviz.analysis.intervals import interval95
from rocviz.core.intervals import auc_interval
from tests import observers

AUC_RUNS, BAND_RUNS, FIT_RUNS = 10_000, 1000, 1000
# The true AUC, the ratio of the spreads, and the numbers of positives and negatives
SMALL = [
    (0.96, 1, 10, 10),
    (0.96, 1, 20, 20),
    (0.96, 1, 10, 200),
    (0.75, 2, 15, 150),
    (0.9, 2, 30, 100),
    (0.85, 1, 200, 200),
]
LARGE = [(0.85, 1, 500, 500), (0.99, 1, 1000, 1000), (0.9, 3, 200, 5000), (0.96, 1 / 3, 200, 5000)]
SCALES = {"none": np.asarray, "whole numbers": np.round, "two values": lambda scores: scores > 1.5}


def covered(low: np.ndarray, high: np.ndarray, truth: Any) -> str:
    return f"{np.mean((low <= truth) & (truth <= high)):.1%}"


def named(scene: tuple[float, ...]) -> str:
    return "{:g}; {:.2g}; {:,} + {:,}".format(*scene)


def auc_coverage() -> Iterator[list[str]]:
    random, at = np.random.default_rng(0), np.array([0.05, 0.2, 0.5])
    for scene in SMALL:
        auc, ratio = scene[:2]
        curves = [observers.scores(random, *scene) for _ in range(AUC_RUNS)]
        areas, variances = np.transpose([(curve.auc, curve.delong_variance) for curve in curves])
        band = np.transpose([curve.band95(at) for curve in curves[:BAND_RUNS]], (1, 0, 2))
        tpr = ndtr((ndtri(auc) * np.hypot(1, ratio) + ndtri(at)) / ratio)
        ours, delong = auc_interval(areas, variances, *scene[2:]), interval95(areas, variances)
        yield [named(scene), covered(*ours, auc), covered(*delong, auc), covered(*band, tpr)]


def auc_widths() -> Iterator[list[str]]:
    random = np.random.default_rng(1)
    for scene in LARGE:
        curves = [[observers.scores(random, *scene, scale) for _ in range(50)] for scale in SCALES.values()]
        ratios = [[np.ptp(curve.auc_ci95) / np.ptp(curve.delong_ci95) for curve in some] for some in curves]
        yield [named(scene), *(f"{mean:.2f}" for mean in np.mean(ratios, axis=1))]


def threshold_coverage() -> Iterator[list[str]]:
    for name, run in observers.DESIGNS.items():
        fit = run(FIT_RUNS)
        shares = fit.fitted.mean(), np.mean(fit.fit_p[fit.fitted] < 0.05)
        yield [name, covered(*fit.threshold_ci95.T, observers.THRESHOLD), *(f"{share:.1%}" for share in shares)]


def their_interval(table: np.ndarray, guess: float, link: str = "probit") -> list[float]:
    """psignifit's 95% interval of the threshold, for rows of level, successes and total."""
    kind = {"experiment_type": f"{round(1 / guess)}AFC"} if guess else {"experiment_type": "yes/no"}
    fixed = {"eta": 0.0} if guess else {"eta": 0.0, "gamma": 0.0}
    with warnings.catch_warnings(action="ignore"):
        sigmoid = {"probit": "norm", "logit": "logistic"}[link]
        result = psignifit.psignifit(table, sigmoid=sigmoid, fixed_parameters=fixed, **kind)
    return result.confidence_intervals["threshold"]["0.95"]


def cpu_time(call: Callable[..., Any], *arguments: Any) -> float:
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


def speeds() -> Iterator[list[str]]:
    levels = np.linspace(-2, 2.5, 9)
    correct = np.random.default_rng(2).binomial(40, 0.5 + 0.48 * ndtr(levels), (200, 9))

    def ours(rows: np.ndarray) -> np.ndarray:
        counts = {"successes": rows.ravel(), "totals": np.full(rows.size, 40), "items": np.arange(len(rows)).repeat(9)}
        return rocviz.fit_trials(np.tile(levels, len(rows)), **counts, guess=0.5, lapse="free").threshold_ci95

    def theirs(row: np.ndarray) -> list[float]:
        return their_interval(np.column_stack([levels, row, np.full(9, 40)]), 0.5)

    one, peer = np.mean([(cpu_time(ours, row[None]), cpu_time(theirs, row)) for row in correct[:41]][1:], axis=0)
    for count, took, target in [(1, one, 2), (200, cpu_time(ours, correct), 20)]:
        ratio = count * peer / took
        verdict = f"{target}, {'met' if ratio >= target else 'MISSED'}"
        yield [str(count), f"{took * 1e3:,.0f} ms", f"{count * peer * 1e3:,.0f} ms", f"{ratio:.1f}", verdict]


def agreement(folder: Path) -> Iterator[list[str]]:
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        if case["kind"] != "trials" or case.get("origin") != "external":
            continue
        rows = pd.read_csv(folder / case["file"])
        counts = {"successes": rows.get(case.get("successes")), "totals": rows.get(case.get("total"))}
        given = {"items": rows.get(case.get("item")), "guess": case["guess"], "link": case["link"], **counts}
        fit = rocviz.fit_trials(rows[case["level"]], rows.get(case.get("response")), **given, lapse="free")
        points, inside = fit.points, 0
        for i in np.flatnonzero(fit.fitted):
            table = np.column_stack([np.sign(fit.sigma[i]) * points.level, points.yes, points.total])[points.of(i)]
            low, high = their_interval(table, case["guess"], case["link"])
            inside += low <= np.sign(fit.sigma[i]) * fit.threshold[i] <= high
        yield [case["name"], str(len(fit.items)), str(fit.fitted.sum()), str(inside)]


def main() -> None:
    scene = "AUC; spread ratio; positives + negatives"
    print_table([scene, "auc_ci95", "DeLong's", "The band"], auc_coverage())
    print_table([scene, *(f"Width over DeLong's, ties: {name}" for name in SCALES)], auc_widths())
    print_table(["Design", "threshold_ci95 covers", "Finite fits", "Of those, fit_p < 0.05"], threshold_coverage())
    print_table(["Observers", "rocviz", "psignifit", "Ratio", "Target"], speeds())
    for folder in sys.argv[1:]:
        print_table(["Data set", "Items", "Fitted", "Inside psignifit's interval"], agreement(Path(folder)))


if __name__ == "__main__":
    main()
