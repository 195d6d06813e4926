import numpy as np
import pytest

from rocviz.plotting.markup import format_number


@pytest.mark.parametrize(
    ("number", "format", "text"),
    [
        (0.145, ".0%", "15%"),
        (1.005, ".2f", "1.01"),
        (-0.004, ".2f", "0.00"),
        (-1234567.5, "d", "−1,234,568"),
        (10000, ".1d", "10,000"),
        (1234.25, ".1d", "1,234.3"),
        (29.96, ".1d", "30"),
        (1, ".3e", "1.00"),
        (0.04979, ".3e", "0.0498"),
        (21316670.99, ".3e", "2.13e+7"),
        (25, ".0g", "30"),
        (0.00001234, ".3g", "0.0000123"),
        (9.996e-8, ".3g", "1e-7"),
        (1.5e300, ".3g", "1.5e+300"),
        (2.5e12, ".2f", "2.50e+12"),
        (2.5e12, ".1%", "2.50e+14%"),
        (0.1, ".17g", "0.1"),
        (-np.inf, ".2f", "−∞"),
        (np.nan, "d", "undefined"),
    ],
)
def test_a_number_is_rounded_as_by_hand(number, format, text):
    assert format_number(number, format) == text
