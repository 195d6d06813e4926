"""Every public function, method and property of `core/` runs on placeholders, and gives what it gives on arrays.

They are found by looking through the package, and their arguments by name. A new one is covered at once, or fails
for want of an entry in `arguments`.
"""

import dataclasses
import importlib
import inspect
import pkgutil
from functools import cached_property

import numpy as np
import pytest

from rocviz import core
from rocviz.core.confusion import ConfusionTable
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES, Family
from rocviz.core.psychometric import Population
from rocviz.tracing.program import Program
from rocviz.tracing.tracer import Placeholder, TraceError

NUMBERS = {
    "c d r h s sigma x p u v lead level level_a level_b mean slope threshold top bottom value first last": 0.6,
    "fpr guess lapse prevalence share head_start low centre width": 0.2,
    "tpr high cost_ratio spacing": 0.9,
    "tp fp run trial counter start count reversals mean_0": 3,
    "fn tn total trials mean_1": 7,
    "positives values z n0": [0.1, 0.4, 0.4, 0.7, 0.9],
    "negatives settings y n1": [0.0, 0.2, 0.4, 0.5, 0.6],
    "q shift scale auc delong_variance": 0.7,
    "n_positives n_negatives": 6,
    "frequencies": [1, 2, 0, 1, 3],
    "yes no": [0, 1, 1, 2, 3, 3, 4],
    "counts": np.arange(66).reshape(3, 22) % 5,
    "runs": [1, 2, 3],
    "edges": [-1.0, 0.0, 2.0],
    "correct": [True, False] * 500,
    "strengths": np.linspace(-1, 1, 225),
}
CURVES = {"area_under": ["x"], "along_curve": ["fpr", "tpr"]}
"""Arguments that are numbers elsewhere."""


def arguments(function, family, wrap):
    given = {name: wrap(np.asarray(value), name) for names, value in NUMBERS.items() for name in names.split()}
    given |= dict.fromkeys(CURVES.get(function.__name__, ()), given["values"])
    given |= {
        "steps": 5,
        "rows": slice(2),
        "size": 4,
        "nodes": 9,
        "n_items": 24,
        "family": family,
        "too_low": lambda x: x < given["x"],
    }
    given |= {
        "table": ConfusionTable(*(given[cell] for cell in ("tp", "fp", "fn", "tn"))),
        "responses": Responses(family, given["d"], given["r"]),
        "population": Population(*(given[field.name] for field in dataclasses.fields(Population))),
    }
    return {name: given[name] for name in inspect.signature(function).parameters if name != "self"}


def public(owner):
    return [(name, member) for name, member in vars(owner).items() if not name.startswith("_")]


def everything():
    """Each function with its class, or with None."""
    for found in pkgutil.walk_packages(core.__path__, "rocviz.core."):
        for _, member in public(importlib.import_module(found.name)):
            if not callable(member) or getattr(member, "__module__", None) != found.name or member is Family:
                continue
            if not inspect.isclass(member):
                yield None, member
                continue
            for name, part in public(member):
                if name not in getattr(member, "__dataclass_fields__", ()):
                    yield member, part.func if isinstance(part, cached_property) else getattr(part, "fget", part)


def arrays(result):
    if dataclasses.is_dataclass(result):
        result = tuple(getattr(result, field.name) for field in dataclasses.fields(result))
    if isinstance(result, tuple):
        return [array for part in result if not isinstance(part, Family) for array in arrays(part)]
    return [result]


def assert_traceable(cls, function, family=FAMILIES["gaussian"]):
    def run(wrap):
        instance = [cls(**arguments(cls, family, wrap))] if cls else []
        with np.errstate(all="ignore"):
            return arrays(function(*instance, **arguments(function, family, wrap)))

    plain, traced = run(lambda value, _: value[()]), run(lambda value, name: Placeholder(value, name=name))
    assert any(isinstance(array, Placeholder) for array in traced) or function.__qualname__ == "Responses.noise"
    for want, got in zip(plain, traced, strict=True):
        Program().add(got)
        np.testing.assert_allclose(getattr(got, "value", got), want, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(("cls", "function"), list(everything()), ids=lambda each: getattr(each, "__name__", "core"))
def test_it_runs_on_placeholders(cls, function):
    by_family = {"family", "responses"} & inspect.signature(cls or function).parameters.keys()
    for family in FAMILIES.values() if by_family else [FAMILIES["gaussian"]]:
        assert_traceable(cls, function, family)


@pytest.mark.parametrize("name", FAMILIES)
def test_a_familys_handle_runs_on_placeholders(name):
    """Its other functions are reached through `Distribution` and `Responses`."""
    assert_traceable(None, lambda d: FAMILIES[name].anchor(d))


def test_a_function_that_branches_or_is_not_covered_would_fail():
    with pytest.raises(TraceError):
        assert_traceable(None, lambda x: max(x, 0))
    with pytest.raises(KeyError, match="unheard_of"):
        assert_traceable(None, lambda unheard_of: unheard_of)
