"""Simulated students, as the counts that `observer` would give."""

import numpy as np
from scipy.special import ndtr

from rocviz.core.stimuli import LINE_LEVELS, LINE_REPEATS


def students(count, seed=0):
    rng, rows = np.random.default_rng(seed), []
    for _ in range(count):
        d_prime, bias, row = rng.normal(1.4, 0.3), rng.normal(0, 0.5), []
        for shift in (0.5, -0.5):
            hits, alarms = rng.binomial(12, ndtr(np.array([d_prime, -d_prime]) / 2 - bias - shift))
            row += [hits, alarms, 12 - hits, 12 - alarms]
        yes = rng.binomial(LINE_REPEATS, ndtr((LINE_LEVELS - rng.normal(-12, 5)) / rng.lognormal(1.4, 0.4)))
        rows.append([int(n) for n in (*row, *yes, *(LINE_REPEATS - yes))])
    return rows


def code(counts):
    return "-".join(map(str, ["rocviz1", *counts]))
