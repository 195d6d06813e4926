import itertools

import numpy as np
import pytest

from rocviz.figures import figure_names, find_figure
from rocviz.plotting.markup import format_number
from tests.browser.parity import assert_parity, blank_page


@pytest.mark.parametrize("name", figure_names())
def test_the_browser_computes_what_numpy_does(visit, name):
    assert_parity(blank_page(visit), find_figure(name))


def test_python_and_the_browser_format_every_number_alike(visit):
    rng = np.random.default_rng(0)
    formats = ["d", *(f".{digits}{kind}" for digits in range(20) for kind in "efgd%")]
    formats += ["d+", ".0%+", ".1d+", ".2f+", ".3g+", ".3e+", ".19f+"]
    edges = [0, 0.145, 1.005, 0.5, 2.5, 9.995, 999_999_999.5, 5e-324, np.finfo(float).max, np.inf]
    powers = 10.0 ** np.arange(-22, 24)
    halves = (10 * rng.integers(0, 10_000, 150) + 5) / 10.0 ** rng.integers(0, 9, 150)
    any_bits = np.frombuffer(rng.bytes(8 * 100), float)
    any_bits = any_bits[~np.isnan(any_bits)]  # NaN is a word, which comes from the catalogue
    ordinary = rng.lognormal(0, 8, 150)
    numbers = np.concatenate([edges, powers, np.nextafter(powers, 0), halves, any_bits, ordinary])
    numbers = np.where(rng.random(len(numbers)) < 0.3, -numbers, numbers).tolist()
    everything = "([xs, formats]) => xs.flatMap(x => formats.map(format => rocviz.formatNumber(x, format))).join(' ')"
    shown = blank_page(visit).evaluate(everything, [numbers, formats]).split(" ")
    cases = zip(itertools.product(numbers, formats), shown, strict=True)
    assert [(case, text) for case, text in cases if text != format_number(*case)][:5] == []
