"""Slow and obvious values of the models: scipy.stats, and Gauss-Legendre sums over thousands of panels."""

import numpy as np
from scipy import optimize, special, stats

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)


class Mixture:
    def __init__(self, d, r):
        self.parts = stats.norm(5 * d / 3, r), stats.norm(-d, r)

    def __getattr__(self, method):
        first, second = (getattr(part, method) for part in self.parts)
        if method.startswith("log"):
            return lambda x: np.logaddexp(np.log(0.75) + first(x), np.log(0.25) + second(x))
        return lambda x: 0.75 * first(x) + 0.25 * second(x)


DISTRIBUTIONS = {
    "gaussian": stats.norm,
    "logistic": lambda d, r: stats.logistic(d, r * np.sqrt(3) / np.pi),
    "exponential": stats.expon,
    "log-normal": lambda d, r: stats.lognorm(r, scale=np.exp(d)),
    "mixture": Mixture,
}


def integral(function, *edges):
    edges = np.unique(np.hstack(edges))
    middle, half = (edges[1:] + edges[:-1])[:, None] / 2, np.diff(edges)[:, None] / 2
    return np.sum(function(middle + half * _NODES) * half * _WEIGHTS)


class DetectionOracle:
    def __init__(self, family, d, r):
        self.noise, self.signal = DISTRIBUTIONS[family](0, 1), DISTRIBUTIONS[family](d, r)
        z = np.linspace(-30, 30, 241)
        self.warp = np.exp if family == "log-normal" else np.positive
        self.edges = [self.warp(mean + scale * z) for mean, scale in [(0, 1), (d, r), (5 * d / 3, r), (-d, r)]]

    def mean_over_signal(self, function, *edges):
        def integrand(x):
            weight = self.signal.pdf(x)
            return np.where(weight > 1e-200, weight * function(x), 0)

        return integral(integrand, *self.edges, *edges)

    def chance_of_winning(self, lead):
        return self.mean_over_signal(lambda x: self.noise.cdf(x + lead), self.edges[0] - lead)

    def average_precision(self, prevalence):
        odds = special.logit(prevalence)
        return self.mean_over_signal(lambda x: special.expit(odds + self.signal.logsf(x) - self.noise.logsf(x)))

    def gain(self, c, slope):
        """TPR - slope × FPR, less that of the better constant answer."""
        if slope > 1 or (slope == 1 and self.noise.sf(c) < 0.5):
            return self.signal.sf(c) - slope * self.noise.sf(c)
        return slope * self.noise.cdf(c) - self.signal.cdf(c)

    def best_criterion(self, slope):
        """The best of the places where the weighted densities cross, and its gain."""

        def excess(x):
            return np.nan_to_num(self.signal.logpdf(x) - self.noise.logpdf(x) - np.log(slope), nan=-1).clip(-9, 9)

        x = np.unique(np.hstack([*self.edges, self.warp(np.linspace(-400, 400, 401))]))
        rises = np.flatnonzero(np.diff((excess(x) > 0).astype(int)) == 1)
        crossings = [optimize.brentq(excess, x[i], x[i + 1], xtol=1e-14 * (x[i + 1] - x[i])) for i in rises]
        best = max([np.inf if slope >= 1 else -np.inf, *crossings], key=lambda c: self.gain(c, slope))
        return best, self.gain(best, slope)


def _normal_mean(function, step):
    """Panels shrink without end towards `step`, where the function may jump."""
    near = np.nan_to_num(step).clip(-9, 9) + np.outer([-1, 1], np.geomspace(1e-13, 1, 150)).ravel()
    return integral(lambda z: stats.norm.pdf(z) * function(z), np.linspace(-10, 10, 201), near)


def yes_rate(mean, c, sd, h, level):
    step = np.log1p(np.divide(c - level - mean, level)) / h
    return _normal_mean(lambda z: stats.norm.sf(c - level - level * np.expm1(h * z), mean, sd), step)


def swept_auc(d, c, sd, h):
    def given(z):
        u = np.sqrt(2) * h * z
        return stats.norm.cdf((d + c * np.expm1(u)) / (sd * np.sqrt(1 + np.exp(2 * u))))

    return _normal_mean(given, np.log1p(-np.divide(d, c)) / (np.sqrt(2) * h))
