"""Each operation that can be traced gives NumPy's answer in the browser, with broadcasting, NaN and infinity."""

from functools import partial

import numpy as np
import pytest
import scipy.special

from rocviz.hosts.export import assets
from rocviz.tracing.program import Program
from rocviz.tracing.tracer import FUNCTIONS, Placeholder
from rocviz.tracing.ufuncs import EXPRESSIONS, LOGICAL_ONLY
from tests.browser.parity import PACK, unpack

AWKWARD = np.array([0, 1, -1, 0.5, -0.5, 2.5, -2.5, 1.5, 3, -7, 0.1, 0.9, 1e-300, 37, -37, np.nan, np.inf, -np.inf])
GRID = np.array([[3, -1, 4, 1], [5, np.nan, -2, 6], [np.inf, 3, 3, -np.inf], [0, 2, 0, 7], [1, 1, 1, 1]])
ROW = np.array([0.5, -2, np.nan, np.inf])
KNOTS = np.array([-2, 0, 0, 1, 2.5])


def reductions(reduce, g, _):
    return [reduce(g), reduce(g, 0), reduce(g, axis=-1), reduce(g[:, :1], 1), reduce(g > 2, 0)]


# How to call each function that is not a ufunc, on GRID (g) and ROW (r).
CALLS = {
    "append": lambda g, r: [np.append(g, r), np.append(g, [r], axis=0)],
    "astype": lambda g, r: [
        np.astype(np.clip(np.nan_to_num(g), -9, 9) / 2, int),
        g.astype(bool),
        (g > 1).astype(float),
    ],
    "broadcast_arrays": lambda g, r: np.broadcast_arrays(g, r, 2),
    "broadcast_to": lambda g, r: [np.broadcast_to(r, (2, 3, 4))],
    "clip": lambda g, r: [np.clip(g, 0, r), np.clip(g, None, 2), g.clip(min=1)],
    "column_stack": lambda g, r: [np.column_stack([r, g.T])],
    "concatenate": lambda g, r: [np.concatenate([r, [1, 2], g[0]]), np.concatenate([g, g], axis=1)],
    "cumsum": lambda g, r: [np.cumsum(g), np.cumsum(g, 0), np.cumsum(g > 1, -1), np.maximum.accumulate(g)],
    "diff": lambda g, r: [np.diff(g), np.diff(g, axis=0)],
    "dot": lambda g, r: [np.dot(g, r), g[0] @ g[3], g[3:] @ g[[0, 3, 4, 0]], np.dot(g[0], g[[0, 3, 4, 0]])],
    "einsum": lambda g, r: [np.einsum("i,i", g[0], g[3])],
    "expand_dims": lambda g, r: [np.expand_dims(r, -1) + r],
    "flip": lambda g, r: [np.flip(g), np.flip(g, 1), np.flip(np.tile(r, 60))[3::2]],
    "hstack": lambda g, r: [np.hstack([1, r, r[0]])],
    "interp": lambda g, r: [np.interp(g / 3, KNOTS, KNOTS**2 + g[0, 0]), np.interp(r, [0, 1], g[0, :2])],
    "lexsort": lambda g, r: [np.lexsort((np.ravel(g), np.ravel(g > 1))), np.lexsort((r,))],
    "linspace": lambda g, r: [np.linspace(g[0, 0], g[0, 1], 7), np.linspace(g[0], 9, 3), np.linspace(0, r[2], 3)],
    "moveaxis": lambda g, r: [np.moveaxis(np.stack([g, -g]), 0, -1)],
    "nan_to_num": lambda g, r: [np.nan_to_num(g), np.nan_to_num(r, nan=7)],
    "ndim": lambda g, r: [r * np.ndim(g)],
    "ones_like": lambda g, r: [r + np.ones_like(g)],
    "outer": lambda g, r: [np.outer(g[2], r)],
    "ravel": lambda g, r: [np.ravel(g.T)],
    "repeat": lambda g, r: [np.repeat(g, 2, axis=1), np.repeat(r, [1, 0, 3, 2])],
    "reshape": lambda g, r: [np.reshape(g, (2, 10)) * np.arange(10), g.reshape(5, 2, 2) + r[:2]],
    "roll": lambda g, r: [np.roll(g, 1, 0)],
    "round": lambda g, r: [np.round(g / 2), np.round(g / 7, 2), np.round(g * 7, -1)],
    "searchsorted": lambda g, r: [np.searchsorted(np.sort(g[2]), g), np.searchsorted(np.sort(g[1]), g, side="right")],
    "shape": lambda g, r: [r * np.shape(g)[0]],
    "size": lambda g, r: [r * np.size(g, 1)],
    "sort": lambda g, r: [np.sort(g), np.sort(g, 0)],
    "squeeze": lambda g, r: [np.squeeze(g[:1]) * r],
    "stack": lambda g, r: [np.stack([r, g[1], np.arange(4)], axis=1)],
    "take": lambda g, r: [np.take(r, np.argmax(g, 1)), g[np.argmin(g[0]) - 3], np.take(g, np.argmax(g, 0))],
    "tile": lambda g, r: [np.tile(r, (2, 2))],
    "transpose": lambda g, r: [np.transpose(g), g.T * g[:, 0]],
    "trapezoid": lambda g, r: [np.trapezoid(g), np.trapezoid(g, g[0]), np.trapezoid(g, dx=r[0])],
    "vstack": lambda g, r: [np.vstack([g, r])],
    "where": lambda g, r: [np.where(g > r, g, r), np.where(g, 1, r)],
    "zeros_like": lambda g, r: [r + np.zeros_like(g)],
}
CALLS["around"] = CALLS["round"]
for _name in "all amax amin any argmax argmin max mean min nanmax nanmin nansum prod std sum var".split():
    CALLS[_name] = partial(reductions, getattr(np, _name))


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=assets.runtime().text)
    yield page
    page.close()


def assert_same_in_browser(page, function, *arrays):
    """The program is traced on other values, so that it cannot get by on remembered ones."""
    with np.errstate(all="ignore"):
        wanted = function(*arrays)
        traced = function(*(Placeholder(np.ones_like(a), name=f"x{i}") for i, a in enumerate(arrays)))
    program = Program()
    nodes = [program.add(result) for result in traced]
    packed = page.evaluate(
        f"""([inputs, nodes]) => {{
            const program = new rocviz.Program(({program.script()})(rocvizSpecial));
            program.set(inputs);
            return nodes.map(node => ({PACK})([program.get(node).data]));
        }}""",
        [{f"x{i}": array.ravel().astype(float).tolist() for i, array in enumerate(arrays)}, nodes],
    )
    for result, text, want in zip(traced, packed, wanted, strict=True):
        assert result.shape == np.shape(want)
        np.testing.assert_allclose(unpack(text), np.ravel(want).astype(float), rtol=1e-12, atol=1e-300)


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_a_ufunc_matches_numpy(page, name):
    ufunc = getattr(np, name, None) or getattr(scipy.special, name)
    values = AWKWARD > 0 if name in LOGICAL_ONLY else AWKWARD
    if name == "gammaln":
        values = values[values != -np.inf]  # SciPy says -inf and the browser +inf, for a limit that does not exist
    operands = [values] if ufunc.nin == 1 else [values[:, None], values]
    assert_same_in_browser(page, lambda *arrays: [ufunc(*arrays)], *operands)


@pytest.mark.parametrize("name", sorted(function.__name__ for function in FUNCTIONS))
def test_a_function_matches_numpy(page, name):
    assert_same_in_browser(page, CALLS[name], GRID, ROW)


@pytest.mark.parametrize(
    "index", [2, -1, np.s_[::-1], np.s_[1:4, ::2], np.s_[:, None], np.s_[..., 0], [3, 0, 3], GRID > 2, ([0, 1], [2, 3])]
)
def test_a_fixed_index_matches_numpy(page, index):
    assert_same_in_browser(page, lambda grid: [grid[index]], GRID)


@pytest.mark.parametrize("shapes", [((), (3,)), ((2, 1, 4), (3, 1)), ((1, 3, 1), (2, 1, 4)), ((4,), (2, 3, 4))])
def test_broadcasting_matches_numpy(page, shapes):
    rng = np.random.default_rng(1)
    assert_same_in_browser(page, lambda a, b: [a - b, b / a], *(rng.normal(size=shape) for shape in shapes))


def test_booleans_add_as_in_numpy(page):
    assert_same_in_browser(page, lambda g: [(g > 0) + (g > 2), 1 * (g > 0) + (g > 2), ~(g > 0) * g], GRID)


def test_the_normal_tail_keeps_its_digits_in_the_browser(page):
    x = -np.geomspace(1e-3, 37, 200)
    assert_same_in_browser(page, lambda x, p: [scipy.special.ndtr(x), scipy.special.ndtri(p)], x, np.exp(x * 18))
