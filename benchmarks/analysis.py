"""The analyses beside scikit-learn, rapidstats, statsmodels and pandas: python -m benchmarks.analysis"""

import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl
import rapidstats.metrics
import statsmodels.api as sm
from scipy.special import ndtr
from sklearn import metrics

import rocviz
from benchmarks.meter import print_table
from tests.support import SCRIPTS

ROWS = (1_000, 100_000, 10_000_000)
LEVELS, TRIALS = np.linspace(-3, 3, 9), 40
PANDAS = """
import sys, pandas
from sklearn.metrics import average_precision_score, roc_auc_score
table = pandas.read_csv(sys.argv[1])
print(roc_auc_score(table.label, table.score), average_precision_score(table.label, table.score))
"""
# A child's peak memory starts at its parent's, so each command is started by a small process of its own.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, peak)
"""


def race(*calls: Callable[[], Any], budget: float = 3) -> list[float]:
    """The best time of each call. They take turns, so that a busy machine slows them alike, and must agree."""
    best, spent = [np.inf] * len(calls), [0.0] * len(calls)
    answers = {}
    for _ in range(200):
        for i, call in enumerate(calls):
            if spent[i] < budget:
                start = time.perf_counter()
                answers[i] = call()
                took = time.perf_counter() - start
                best[i], spent[i] = min(best[i], took), spent[i] + took
    for answer in answers.values():
        np.testing.assert_allclose(answer, answers[0], atol=1e-4)
    return best


def verdict(job: str, peer: str, ours: float, theirs: float, target: float, unit: str = "ms") -> list[str]:
    scale = 1e3 if unit == "ms" else 1e-6
    shown = [f"{x * scale:,.{3 if x * scale < 10 else 0}f} {unit}" for x in (ours, theirs)]
    met = "met" if theirs / ours >= target else "MISSED"
    return [job, shown[0], peer, shown[1], f"{theirs / ours:.1f}", f"{target:g}, {met}"]


def scores(rows: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(rows)
    labels = (random.random(rows) < 0.3).astype(np.int64)
    return labels, random.normal(labels, 1)


def successes(items: int) -> np.ndarray:
    random = np.random.default_rng(items)
    threshold, sigma = random.normal(0, 0.5, (items, 1)), random.lognormal(0.2, 0.15, (items, 1))
    return random.binomial(TRIALS, ndtr((LEVELS - threshold) / sigma))


def our_curve(labels: np.ndarray, values: np.ndarray) -> tuple[float, float, float]:
    curve = rocviz.roc(labels, values)
    return curve.fpr[-1], curve.tpr[-1], curve.average_precision


def their_curve(labels: np.ndarray, values: np.ndarray) -> tuple[float, float, float]:
    fpr, tpr, _ = metrics.roc_curve(labels, values)
    return fpr[-1], tpr[-1], metrics.average_precision_score(labels, values)


def our_fits(yes: np.ndarray) -> np.ndarray:
    items = np.arange(len(yes)).repeat(len(LEVELS))
    totals = np.full(yes.size, TRIALS)
    return rocviz.fit_trials(np.tile(LEVELS, len(yes)), successes=yes.ravel(), totals=totals, items=items).threshold


def their_fits(yes: np.ndarray) -> list[float]:
    design, family = sm.add_constant(LEVELS), sm.families.Binomial(sm.families.links.Probit())
    lines = (sm.GLM(np.column_stack([k, TRIALS - k]), design, family).fit().params for k in yes)
    return [-a / b for a, b in lines]


def command(*arguments: str | os.PathLike[str]) -> tuple[float, float, str]:
    """Seconds from start to finish, peak bytes, and what was printed."""
    printed = subprocess.check_output([sys.executable, "-c", METER, *arguments], text=True)
    seconds, peak = map(float, printed.split()[-2:])
    return seconds, peak, printed


def peak_bytes(call: Callable[[], Any]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(job: str, small: tuple[float, float], large: tuple[float, float]) -> list[str]:
    times = f"{small[0] * 1e3:,.0f} to {large[0] * 1e3:,.0f} ms", f"{large[0] / small[0]:.1f}"
    return [job, *times, f"{small[1] / 1e6:,.0f} to {large[1] / 1e6:,.0f} MB", f"{large[1] / small[1]:.1f}"]


def cost(call: Callable[[], Any]) -> tuple[float, float]:
    return race(call)[0], peak_bytes(call)


def main() -> None:
    rows, grown = [], []
    for n in ROWS:
        data = scores(n)
        areas = rocviz.auc, metrics.roc_auc_score, rapidstats.metrics.roc_auc
        ours, sklearn, rust = race(*(partial(area, *data) for area in areas))
        rows.append(verdict(f"auc, {n:,} rows", "scikit-learn", ours, sklearn, 8))
        rows.append(verdict(f"auc, {n:,} rows", "rapidstats", ours, rust, 2))
        ours, sklearn = race(partial(our_curve, *data), partial(their_curve, *data))
        rows.append(verdict(f"roc and average precision, {n:,} rows", "scikit-learn", ours, sklearn, 5))
    yes = successes(1000)
    ours, loop = race(partial(our_fits, yes), partial(their_fits, yes))
    rows.append(verdict("fit_trials, 1,000 items", "statsmodels", ours, loop, 50))

    sizes = [scores(ROWS[-1] // 10), data]
    for job, call in (("auc", rocviz.auc), ("roc and average precision", our_curve)):
        grown.append(growth(f"{job}, 1 to 10 million rows", *(cost(partial(call, *size)) for size in sizes)))
    fits = (cost(partial(our_fits, successes(items))) for items in (1000, 10_000))
    grown.append(growth("fit_trials, 1,000 to 10,000 items", *fits))

    with TemporaryDirectory() as folder:
        path, page, runs = Path(folder) / "scores.csv", Path(folder) / "scores.html", []
        for labels, values in sizes:
            pl.DataFrame({"label": labels, "score": values}).write_csv(path)
            runs.append(min(command(SCRIPTS / "rocviz", "scores", path) for _ in range(2)))
        peer = min(command(sys.executable, "-c", PANDAS, path) for _ in range(2))
        command(SCRIPTS / "rocviz", "scores", path, "-o", page)
        page_size = page.stat().st_size
    assert all(f"{float(value):.4f}" in runs[1][2] for value in peer[2].split()[:2]), "the answers differ"
    job, name = f"rocviz scores, {ROWS[-1]:,} rows", "pandas and scikit-learn"
    rows.append(verdict(job, name, runs[1][0], peer[0], 2))
    rows.append(verdict(f"{job}, peak memory", name, runs[1][1], peer[1], 1, "MB"))
    rows.append(verdict(f"{job}, size of the page", "the limit", page_size, 2e6, 1, "MB"))
    grown.append(growth("rocviz scores, 1 to 10 million rows", runs[0][:2], runs[1][:2]))

    print_table(["Job", "rocviz", "Beside", "Theirs", "Ratio", "Target"], rows)
    print_table(["Ten times the work", "Time", "Ratio", "Peak memory", "Ratio"], grown)


if __name__ == "__main__":
    main()
