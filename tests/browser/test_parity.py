import itertools

import numpy as np
import pytest

from rocviz.figures import figure_names, find_figure
from rocviz.plotting.markup import format_number
from tests.browser.parity import assert_parity, blank_page


@pytest.mark.parametrize("name", figure_names())
def test_the_browser_computes_what_numpy_does(visit, name):
    assert_parity(blank_page(visit), find_figure(name))


def test_a_number_is_spelt_the_same_before_and_after_the_runtime_takes_over(visit):
    numbers = [0, -0.0, 0.125, -0.004, 0.5, 2.5, 0.77337, -12.345, 1234567.891, 1e-3, np.nan, np.inf, -np.inf, 2.5e12]
    cases = list(itertools.product(map(float, numbers), [".0f", ".2f", ".3f", ".0%", ".1%", "d"]))
    cases += [(x, ".3g") for x in (0.0, 0.001, 23.2012, 30.0, -1.5, 100.0, 12345.0)]
    shown = blank_page(visit).evaluate("cases => cases.map(([x, format]) => rocviz.formatNumber(x, format))", cases)
    assert shown == [format_number(*case) for case in cases]
