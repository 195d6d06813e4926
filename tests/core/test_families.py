"""Every family against scipy.stats and a fine grid."""

import numpy as np
import pytest

from rocviz.core import forced_choice
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from tests.core.oracles import DISTRIBUTIONS

SETTINGS = [(1.5, 1), (0, 1), (-2, 1 / 3), (5, 3), (0.4, 2.2), (4, 1 / 3)]
each_model = pytest.mark.parametrize(("name", "d", "r"), [(name, *s) for name in FAMILIES for s in SETTINGS])


@each_model
def test_densities_tails_and_quantiles_match_scipy(name, d, r):
    signal, oracle, x = Responses(FAMILIES[name], d, r).signal, DISTRIBUTIONS[name](d, r), np.linspace(-9, 14, 93)
    np.testing.assert_allclose(signal.density(x), oracle.pdf(x), rtol=1e-10, atol=1e-200)
    np.testing.assert_allclose(signal.tail(x), oracle.sf(x), rtol=1e-10, atol=1e-200)
    np.testing.assert_allclose(signal.below(x), oracle.cdf(x), rtol=1e-10, atol=1e-200)
    p = np.array([1e-6, 0.01, 0.4, 0.9, 0.999])
    np.testing.assert_allclose(oracle.sf(signal.quantile(p)), p, rtol=1e-8)


@each_model
@pytest.mark.parametrize("slope", [0.2, 1, 9])
def test_no_criterion_on_a_fine_grid_beats_the_best_one(name, d, r, slope):
    responses = Responses(FAMILIES[name], d, r)

    def gain(c):
        fpr, tpr = responses.rates(c)
        return tpr - slope * fpr

    grid = np.concatenate([np.linspace(-25, 25, 50_001), np.geomspace(1e-6, 1e6, 20_001), [np.inf, -np.inf]])
    assert gain(responses.best_criterion(slope)) >= gain(grid).max() - 1e-6


@each_model
def test_dragging_to_a_point_of_the_curve_stays_there(name, d, r):
    responses = Responses(FAMILIES[name], d, r)
    points = np.array(responses.rates(responses.signal.quantile(np.linspace(0.03, 0.97, 12))))
    np.testing.assert_allclose(responses.rates(responses.criterion_at(*points)), points, atol=1e-3)


@each_model
def test_simulated_forced_choice_lands_near_its_expected_share(name, d, r):
    responses = Responses(FAMILIES[name], d, r)
    expected = forced_choice.expected_share(responses, 0.7)
    share = forced_choice.simulate(responses, 0.7).running_share[-1]
    assert abs(share - expected) <= 3 * forced_choice.standard_error(expected, 1000) + 1e-3


def test_the_mixture_has_an_roc_that_is_not_concave():
    fpr, tpr = Responses(FAMILIES["mixture"], 1.5).rates(np.array([1.0, -1, -2]))
    assert tpr[1] < np.interp(fpr[1], fpr[[0, 2]], tpr[[0, 2]]) - 0.05
