"""`add_family` takes every correct family, and names the function that is wrong in any other."""

from functools import cache

import numpy as np
import pytest
from scipy import stats

import rocviz
from rocviz.core import gaussian
from rocviz.core.families import FAMILIES

GAUSSIAN = vars(FAMILIES["gaussian"])
SHAPES = {
    "cauchy": stats.cauchy,
    "levy": stats.levy,
    "pareto": lambda d, r: stats.pareto(0.5, d, r),
    "laplace": stats.laplace,
    "uniform": stats.uniform,
    "triangle": lambda d, r: stats.triang(0.2, d, r),
    "arcsine": stats.arcsine,
    "chi-square": lambda d, r: stats.chi2(1, d, r),
    "gamma": lambda d, r: stats.gamma(0.3, d, r),
    "pole-inside": lambda d, r: stats.dgamma(0.5, d, r),
    "gumbel": stats.gumbel_r,
    "noncentral": lambda d, r: stats.ncx2(2, d, 0, r),
    "narrow": lambda d, r: stats.norm(d / 1000, r / 1000),
    "wide": lambda d, r: stats.norm(500 + 100 * d, 100 * r),
    "gaps": lambda d, r: stats.rv_histogram(([3, 0, 1, 0, 2], np.arange(6.0)), density=False)(d, r),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_correct_family_is_taken(name):
    frozen = cache(SHAPES[name])
    methods = {"density": "pdf", "tail": "sf", "below": "cdf", "quantile": "isf"}
    functions = {key: lambda x, d, r, m=method: getattr(frozen(d, r), m)(x) for key, method in methods.items()}
    rocviz.add_family(name, span=lambda d, r: frozen(d, r).ppf([0.1, 0.9]), **functions)
    assert rocviz.Detection(family=name, d_prime=0).auc == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize("name", FAMILIES)
def test_the_built_in_families_pass_the_check(name):
    rocviz.add_family("copy", **vars(FAMILIES[name]))
    assert FAMILIES["copy"] == FAMILIES[name]


@pytest.mark.parametrize(
    ("keyword", "wrong"),
    [
        ("tail", gaussian.below),
        ("tail", lambda x, d, r: 0.9 * gaussian.tail(x, d, r)),
        ("tail", lambda x, d, r: gaussian.tail(x, d, r) * r),
        ("density", lambda x, d, r: np.exp(-x * x)),
        ("density", lambda x, d, r: gaussian.density(x, d, r) * r),
        ("density", lambda x, d, r: gaussian.density(x, -d, r)),
        ("density", lambda x, d, r: gaussian.density(x, d, r * r)),
        ("density", lambda x, d, r: gaussian.density(x, np.abs(d), r)),
        ("density", lambda x, d, r: gaussian.density(x, d, r) * np.sqrt(x) / np.sqrt(x)),
        ("density", FAMILIES["logistic"].density),
        ("span", lambda d, r: (d + r, d - r)),
        ("below", lambda x, d, r: gaussian.below(x, d, 1)),
        ("quantile", lambda p, d, r: gaussian.quantile(1 - p, d, r)),
        ("quantile", lambda p, d, r: gaussian.quantile(p, d, 1)),
        ("chance_of_winning", lambda lead, d, r: gaussian.auc(d + lead)),
        ("chance_of_winning", lambda lead, d, r: gaussian.auc(d - lead, r)),
        ("best_finite_criterion", lambda d, r, slope: d / 2 + np.log(slope) / d),
        ("best_finite_criterion", lambda d, r, slope: gaussian.best_finite_criterion(d, r, 1 / slope)),
    ],
)
def test_a_wrong_function_is_refused_by_name(keyword, wrong):
    with pytest.raises(rocviz.InputError, match=f"At d = .* the `?{keyword}`? of 'wrong'"):
        rocviz.add_family("wrong", **GAUSSIAN | {keyword: wrong})
    assert "wrong" not in FAMILIES


def test_rounding_in_a_far_tail_does_not_pass_for_a_best_criterion():
    def tail(x, d, r):
        return 1 - stats.logistic.cdf(x, d, r)

    rocviz.add_family("rough", density=stats.logistic.pdf, tail=tail, span=GAUSSIAN["span"])
    for d_prime in np.linspace(0.1, 2, 20):  # the likelihood ratio stays between exp(-d) and exp(d)
        best = [rocviz.Detection(family="rough", d_prime=d_prime, prevalence=p).best_criterion for p in (0.1, 0.5, 0.9)]
        assert best == [np.inf, pytest.approx(d_prime / 2), -np.inf]
