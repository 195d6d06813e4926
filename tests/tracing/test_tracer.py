import math

import numpy as np
import pytest
import scipy.special
import scipy.stats

from rocviz.tracing.program import Program
from rocviz.tracing.tracer import Placeholder, TraceError


def add_in_place(x):
    x += 1


def assign(x):
    x[0] = 1


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda x: 1 if x[0] > 0 else 2, "np.where"),
        (lambda x: max(x[0], 0), "np.maximum"),
        (lambda x: x[0] > 0 and x[1] > 0, "&"),
        (np.asarray, "np.stack"),
        (lambda x: np.array([0, x[0]]), "np.stack"),
        (scipy.stats.norm.cdf, "scipy.special"),
        (lambda x: math.exp(x[0]), "np.exp"),
        (lambda x: range(x[0]), "np.where"),
        (lambda x: np.arange(3)[np.argmax(x)], "fig.data"),
        (lambda x: x[x > 0], "np.where"),
        (add_in_place, "x = x + y"),
        (assign, "np.where"),
        (scipy.special.j0, "ndtr"),
        (np.unique, "sort"),
        (lambda x: np.sum(x, dtype=int), "fewer options"),
        (lambda x: np.add(x, 1, where=x > 0), "np.where"),
        (lambda x: x.astype(int) & 1, "booleans"),
        (lambda x: x.tolist(), "NumPy's functions"),
        (lambda x: f"{x[0]:.2f}", "fig.number"),
        (lambda x: x * 1j, "real numbers"),
    ],
)
def test_what_cannot_be_traced_says_what_to_write_instead(mistake, advice):
    with pytest.raises(TraceError) as refusal:
        mistake(Placeholder([1.0, 2.0], name="x"))
    assert advice in str(refusal.value)


def test_a_placeholder_carries_the_value_that_numpy_computes():
    x = Placeholder([1.0, 4.0], name="x")
    assert (np.sqrt(x)[:, None] + [10, 20]).value.tolist() == [[11, 21], [12, 22]]


def test_work_that_is_asked_for_twice_is_printed_once():
    x, program = Placeholder([1.0, 4.0], name="x"), Program()
    assert program.add(np.exp(x) + 1) == program.add(np.exp(x) + 1) != program.add(np.exp(x) + 2)


def test_work_that_nothing_shows_is_not_printed():
    x, program = Placeholder(1.0, name="x"), Program()
    np.sin(x)
    program.add(np.cos(x))
    assert "Math.cos" in program.script()
    assert "Math.sin" not in program.script()
