"""The maximum-likelihood binormal model of rating counts: z(H) = a + b z(F).

Noise is N(0, 1) and signal N(a/b, 1/b²), and a rating is the interval between two cutpoints
that the response falls in. Tables with the same number of categories are fitted together.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, xlogy

from rocviz.analysis.columns import Flags, Floats
from rocviz.core import gaussian

MAX_STEPS = 500
_SETTLED = 1e-8


@dataclass(frozen=True, eq=False)
class Binormal:
    """A fitted binormal ROC. Standard errors come from the expected information."""

    a: float
    b: float
    a_se: float
    b_se: float
    az_se: float
    cutpoints: Floats  # on the noise scale
    loglik: float  # without multinomial coefficients

    @property
    def d_a(self) -> float:
        return math.sqrt(2) * self.a / math.hypot(1, self.b)

    @property
    def az(self) -> float:
        """The area under the fitted ROC."""
        return float(gaussian.auc(self.a, self.b))


def is_degenerate(noise: Floats, signal: Floats) -> bool:
    """Whether a table of three or more used categories has no finite maximum.

    That is so when one class has no rating strictly inside the other's range. An ROC made of
    horizontal and vertical lines then fits exactly, and the model only approaches it.
    """

    def none_inside(outer: Floats, inner: Floats) -> bool:
        used = np.flatnonzero(outer)
        return not inner[used[0] + 1 : used[-1]].any()

    return none_inside(noise, signal) or none_inside(signal, noise)


def fit_binormal(tables: Floats) -> list[Binormal | None]:
    """Fit tables of shape (items, 2, categories), noise first. None marks a fit that did not converge."""
    batch = max(1, 1_000_000 // tables.shape[2] ** 2)
    with np.errstate(all="ignore"):  # a step too far gives a likelihood of NaN, and is halved
        return [fit for start in range(0, len(tables), batch) for fit in _fit(tables[start : start + batch])]


def _fit(tables: Floats) -> list[Binormal | None]:
    here, loglik, settled = _newton(tables, _start(tables))
    fits: list[Binormal | None] = [None] * len(tables)
    information = _derivatives(tables[settled], here[settled])[3]
    for i, covariance in zip(np.flatnonzero(settled), np.linalg.inv(information)[:, :2, :2], strict=True):
        a, b = here[i, :2].tolist()
        norm = math.hypot(1, b)
        az_gradient = gaussian.density(a / norm, 0, 1) * np.array([1, -a * b / norm**2])
        variances = [covariance[0, 0], covariance[1, 1], az_gradient @ covariance @ az_gradient / norm**2]
        a_se, b_se, az_se = np.sqrt(variances).tolist()
        fits[i] = Binormal(a, b, a_se, b_se, az_se, here[i, 2:], float(loglik[i]))
    return fits


def _start(tables: Floats) -> Floats:
    """Rows of (a, b, cutpoints...), from equal variances and counts padded so that none is zero."""
    padded = tables + 1 / tables.shape[2]
    noise, signal = ndtri(padded.cumsum(axis=2)[..., :-1] / padded.sum(axis=2, keepdims=True)).swapaxes(0, 1)
    a = (noise - signal).mean(axis=1, keepdims=True)
    return np.hstack([a, np.ones_like(a), (noise + signal + a) / 2])


def _newton(tables: Floats, here: Floats) -> tuple[Floats, Floats, Flags]:
    """Newton's method with step halving. Returns the parameters, the log-likelihood and which settled."""
    loglik, settled = np.full(len(here), -np.inf), np.zeros(len(here), dtype=bool)
    active, step = np.arange(len(here)), np.zeros_like(here)
    for _ in range(MAX_STEPS):
        if not len(active):
            break
        trial = here[active] + step[active]
        height, gradient, observed, expected = _derivatives(tables[active], trial)
        rose = (height >= loglik[active] - 1e-13 * np.abs(height)) & (trial[:, 1] > 0)
        rose &= np.isfinite(observed).all(axis=(1, 2)) & np.isfinite(expected).all(axis=(1, 2))
        rose[rose] = np.linalg.slogdet(expected[rose])[0] > 0
        step[active[~rose]] /= 2
        moved, observed, expected = active[rose], observed[rose], expected[rose]
        here[moved], loglik[moved] = trial[rose], height[rose]
        # Away from the peak, the expected curvature still points uphill.
        spectrum = np.linalg.eigvalsh(observed)
        peaked = spectrum[:, 0] > 1e-14 * spectrum[:, -1]
        curvature = np.where(peaked[:, None, None], observed, expected)
        step[moved] = np.linalg.solve(curvature, gradient[rose, :, None])[..., 0]
        length = np.max(np.abs(step[moved]) / (1 + np.abs(here[moved])), axis=1)
        step[moved] /= np.maximum(1, 2 * length)[:, None]
        settled[moved] = length < _SETTLED
        active = active[~settled[active]]
    return here, loglik, settled


def _derivatives(tables: Floats, parameters: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The log-likelihood, its gradient, and the observed and the expected information."""
    a, b, cuts = parameters[:, :1], parameters[:, 1:2], parameters[:, 2:]
    items, size = parameters.shape
    own = np.arange(size - 2)
    z = np.stack([cuts, b * cuts - a], axis=1)  # (items, class, cut)
    z_slopes = np.zeros((*z.shape, size))  # by each parameter
    z_slopes[:, 0, own, own + 2] = 1
    z_slopes[:, 1, own, own + 2] = b
    z_slopes[:, 1, :, 0], z_slopes[:, 1, :, 1] = -1, cuts

    edges = np.pad(z, [(0, 0), (0, 0), (1, 1)], constant_values=(-np.inf, np.inf))
    low, high = edges[..., :-1], edges[..., 1:]
    p = np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low))
    loglik = np.where((p >= 0).all(axis=(1, 2)), xlogy(tables, p).sum(axis=(1, 2)), np.nan)
    p = np.maximum(p, 1e-150)  # an unused category far in a tail adds nothing
    density = gaussian.density(z, 0, 1)
    p_slopes = np.diff(density[..., None] * z_slopes, axis=2, prepend=0, append=0)

    def gram(slopes: Floats, weights: Floats) -> Floats:
        rows = slopes.reshape(items, 2 * slopes.shape[2], size)
        return rows.swapaxes(1, 2) @ (rows * weights.reshape(*rows.shape[:2], 1))

    by_z = -np.diff(tables / p, axis=2) * density
    observed = gram(p_slopes, tables / p**2) + gram(z_slopes, by_z * z)
    observed[:, 1, 2:] -= by_z[:, 1]  # the signal's z is a product of b and a cutpoint
    observed[:, 2:, 1] -= by_z[:, 1]
    expected = gram(p_slopes, tables.sum(axis=2, keepdims=True) / p)
    return loglik, np.einsum("icj,icjp->ip", by_z, z_slopes), observed, expected
