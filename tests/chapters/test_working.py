"""Every worked equation is true as printed: a reader who repeats it with the numbers shown gets the result shown."""

import re
from dataclasses import replace
from math import isfinite, sqrt

import numpy as np
import pytest
from scipy.special import ndtr

from rocviz.chapters.figures import place
from rocviz.chapters.files import BUILT_IN
from rocviz.state.display import Display
from tests.scenes import random_scene

FUNCTIONS = {"Phi": ndtr, "sqrt": sqrt, "ln": np.log}
LIVE = re.compile(r"\\live\{(?:([\w-]+)\.)?(\w+):\d*([^}]*)\}")


def equations():
    """Each row of a displayed formula with live numbers, the figure above it, and the parameters that it needs left."""
    for path in sorted(BUILT_IN.glob("*.md")):
        text = path.read_text(encoding="utf-8")
        for block in re.finditer(r"(?:^::: default (.*)\n)?\$\$([^$]*)\$\$", text, re.MULTILINE):
            figures = re.findall(r"^::figure (.*)", text[: block.start()], re.MULTILINE)
            for row in re.split(r"\\\\|\\quad", block[2]):
                numeric = [side for side in row.split("=") if as_python(LIVE.sub("(1)", side))]
                if len(numeric) > 1 and (first := LIVE.search(row)):
                    yield pytest.param(figures[-1], row, (block[1] or "").split(), id=f"{path.stem}-{first[2]}")


def as_python(side):
    """One side of an equation as an expression, or None if it has symbols in it."""
    code = re.sub(r"\\ink\{\w+\}|\\left|\\right|\\,|\s", "", side).replace(r"\times", "*").replace("^", "**")
    while "frac{" in code:
        start = end = code.index("frac{") + 4
        while code.count("{", start, end + 1) != code.count("}", start, end + 1):
            end += 1
        code = code[: code.rindex("\\", 0, start)] + code[start : end + 1] + "/" + code[end + 1 :]
    code = re.sub(r"(?<=[\d)])(?=[(\\])", "*", code.replace("{", "(").replace("}", ")"))
    return None if re.search(r"[A-Za-z]", re.sub(r"\\Phi|\\sqrt|\\ln|\de[-+]", "", code)) else code.replace("\\", "")


def as_printed(row, writer):
    def number(field):
        text = writer.plain(f"{{{field[2]}:{field[3]}}}").replace("−", "-").replace(",", "")
        return f"({text})"

    return LIVE.sub(number, row)


def last_place(side):
    """The worth of the last digit of a side that is one number, and otherwise next to nothing."""
    number = re.fullmatch(r"\(*-?\d+(?:\.(\d+))?(?:e([-+]\d+))?\)*", side)
    return 10.0 ** (int(number[2] or 0) - len(number[1] or "")) if number else 1e-9


def scenes(placement, fixed):
    """As a reader reaches them: with short values, from the sliders or typed, and rare classes among them."""
    rng, state = np.random.default_rng(0), placement.definition.state
    for _ in range(40):
        scene = random_scene(state, rng)
        if "prevalence" in scene and rng.random() < 0.6:
            scene["prevalence"] = 10 ** rng.uniform(-5, -0.1)
        short = {name: float(f"{x:.3g}") if isinstance(x, float) else x for name, x in scene.items()}
        yield {**placement.values, **{n: x for n, x in short.items() if n not in fixed and state.kind(n).accepts(x)}}


@pytest.mark.parametrize(("figure", "row", "fixed"), list(equations()))
def test_an_equation_is_true_as_printed(figure, row, fixed):
    placement, checked = place(figure), 0
    for values in scenes(placement, fixed):
        if r"\Phi" in row and "family" in values:
            values["family"] = "gaussian"
        printed = as_printed(row, replace(placement, values=values).writer(Display()))
        if "undefined" in printed or "∞" in printed:
            continue
        sides = [code for side in printed.split("=") if (code := as_python(side))]
        results = [eval(side, dict(FUNCTIONS)) for side in sides]
        assert all(map(isfinite, results))
        assert np.ptp(results) <= max(map(last_place, sides)) * 0.5001, printed
        checked += 1
    assert checked >= 20


def test_working_with_too_few_digits_would_be_noticed():
    working, result = as_python(r"\frac{(0.999)}{(0.001)} \times (1.00)"), as_python("(683.93)")
    assert (eval(working), last_place(result)) == (pytest.approx(999), pytest.approx(0.01))
