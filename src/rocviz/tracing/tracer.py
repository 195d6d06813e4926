"""Placeholder arrays that record what NumPy does to them.

Call ordinary NumPy code with a placeholder and it returns another, which remembers the operation and its
operands. `program.py` prints that record as JavaScript. Every placeholder also carries the value that NumPy
computed, so shapes, types and errors are NumPy's own.

In the browser every array is flat, row-major and of doubles, with booleans as 0 and 1. Four kinds of step
are enough: `elementwise`, `scan` along an axis, `rearranged`, and the kernels that sort and search.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partialmethod
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from rocviz.errors import InputError
from rocviz.tracing.ufuncs import EXPRESSIONS, LOGICAL_ONLY

FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""For each NumPy function that is not a ufunc, its traced version. `functions.py` fills this in."""

_serials = itertools.count()


class TraceError(InputError):
    """Code that cannot be sent to the browser. The message says what to write instead."""


def _refuse(message: str) -> Callable[..., NoReturn]:
    def method(*_: Any, **__: Any) -> NoReturn:
        raise TraceError(message)

    return method


class Placeholder(NDArrayOperatorsMixin):
    """An input (it has a `name`), a step (a `kernel` and `operands`) or a constant (neither)."""

    def __init__(self, value: Any, kernel: str = "", operands: Sequence[Any] = (), name: str = "") -> None:
        self.value = np.asarray(value)
        if self.value.dtype.kind not in "biuf":
            raise TraceError(f"Only real numbers and booleans can go to the browser, not {value!r:.60}.")
        self.kernel, self.name = kernel, name
        self.operands = tuple(map(lift, operands))
        self.serial = next(_serials)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if "out" in options:
            raise TraceError("A live array cannot be changed in place. Write x = x + y instead of x += y.")
        if name == "matmul":
            return FUNCTIONS[np.dot](*operands)
        if name not in EXPRESSIONS:
            raise TraceError(f"{name} cannot run in the browser. Write it with: {', '.join(EXPRESSIONS)}.")
        if method in ("reduce", "accumulate") and options.keys() <= {"axis"}:
            return scan(ufunc, operands[0], options.get("axis", 0), running=method == "accumulate")
        if method != "__call__" or options:
            raise TraceError(f"Write a plain {name}(...) with no keywords, and np.where for a mask.")
        value = ufunc(*map(value_of, operands))
        if name in LOGICAL_ONLY and value.dtype != bool:
            raise TraceError("&, |, ^ and ~ are for booleans only. Compare first: (x > 0) & (y > 0).")
        return elementwise(value, _expression(ufunc, value), *operands)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function not in FUNCTIONS:
            known = ", ".join(sorted(each.__name__ for each in FUNCTIONS))
            raise TraceError(f"np.{function.__name__} cannot run in the browser. Write it with: {known}.")
        try:
            return FUNCTIONS[function](*args, **kwargs)
        except TypeError as error:
            raise TraceError(f"Call np.{function.__name__} with fewer options here: {error}.") from error

    def __getitem__(self, index: Any) -> "Placeholder":
        if isinstance(index, Placeholder) and index.dtype != bool:
            return FUNCTIONS[np.take](self, index, axis=0)
        if any(isinstance(part, Placeholder) for part in (index if isinstance(index, tuple) else [index])):
            raise TraceError(
                "Shapes are fixed when a figure is traced. Write np.where(mask, x, np.nan) instead of x[mask], "
                "and x[i][j] instead of x[i, j] for a live i or j."
            )
        return rearranged(lambda positions: positions[index], self)

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator["Placeholder"]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"live({self.value!r})"

    def __getattr__(self, name: str) -> Any:
        if name in ("shape", "ndim", "size", "dtype"):
            return getattr(self.value, name)
        if not name.startswith("_") and hasattr(np.ndarray, name):
            raise TraceError(f"A live array has no .{name}. Use NumPy's functions, and keep the result an array.")
        raise AttributeError(name)

    def _as_function(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return function(self, *args, **kwargs)

    def reshape(self, *shape: Any) -> "Placeholder":
        return rearranged(lambda positions: positions.reshape(*shape), self)

    T = property(np.transpose)

    __bool__ = _refuse(
        "Python's if, and, or, not, min and max need the value now, but it will change in the browser. "
        "Write np.where(condition, a, b), &, |, ~, np.minimum or np.maximum instead."
    )
    __array__ = _refuse(
        "A live value cannot become a plain array. Write np.stack([a, b]) instead of np.array([a, b]), "
        "fig.data(table)[i] instead of table[i], and use scipy.special instead of scipy.stats."
    )
    __float__ = __int__ = __index__ = __round__ = __floor__ = __ceil__ = _refuse(
        "A live value cannot become a Python number, or set a size. Write np.exp(x) instead of math.exp(x), "
        "np.round(x) instead of round(x), and mask a fixed range with np.where instead of range(x)."
    )
    __setitem__ = _refuse("A live array cannot be changed in place. Write x = np.where(mask, new, x) instead.")
    __format__ = _refuse('An f-string would freeze a live value. Name it with fig.number and write "{name:.2f}".')


for _method in "all any argmax argmin astype clip cumsum max mean min prod ravel round std sum var".split():
    setattr(Placeholder, _method, partialmethod(Placeholder._as_function, getattr(np, _method)))


def lift(value: Any) -> Placeholder:
    """`value` as a placeholder: itself, a list with placeholders in it stacked, or a constant."""
    if isinstance(value, Placeholder):
        return value
    if isinstance(value, list | tuple) and any(isinstance(part, Placeholder) for part in value):
        return rearranged(lambda *parts: np.stack(parts), *value)
    return Placeholder(value)


def value_of(operand: Any) -> Any:
    """What NumPy would have been given in place of `operand`."""
    return lift(operand).value if isinstance(operand, Placeholder | list | tuple) else operand


def _expression(ufunc: np.ufunc, value: Any) -> str:
    expression = EXPRESSIONS[ufunc.__name__]
    return f"({expression}) != 0 ? 1 : 0" if value.dtype == bool else expression


def _position(shape: tuple[int, ...], result: tuple[int, ...]) -> str:
    """Where entry i of the result is found in an operand that broadcasts to it."""
    if np.prod(shape) == np.prod(result):
        return "i"
    terms, stride, result_stride = [], 1, 1
    for size, result_size in zip(reversed(shape), reversed(result), strict=False):
        if size > 1:
            terms.append(f"((i / {result_stride} | 0) % {size}) * {stride}")
        stride, result_stride = stride * size, result_stride * result_size
    return " + ".join(terms) or "0"


def elementwise(value: Any, expression: str, *operands: Any) -> Placeholder:
    """A step that works out `expression`, written in a, b and c, for each entry of the broadcast operands."""
    arrays = [lift(operand) for operand in operands]
    names = "abc"[: len(arrays)]
    reads = ", ".join(
        f"{name} = {name.upper()}[{_position(array.shape, np.shape(value))}]"
        for name, array in zip(names, arrays, strict=True)
    )
    loop = f"for (let i = 0; i < out.length; i++) {{ const {reads}; out[i] = {expression}; }}"
    return Placeholder(value, f"(out, {', '.join(names.upper())}) => {{ {loop} }}", arrays)


def scan(ufunc: np.ufunc, array: Any, axis: int | None, running: bool = False) -> Any:
    """A step that folds `ufunc` along an axis, keeping every partial result if `running`."""
    if axis is None or array.ndim == 0:
        array, axis = np.ravel(array), 0
    rows = np.moveaxis(array, axis, -1)
    value, n = (ufunc.accumulate if running else ufunc.reduce)(rows.value, axis=-1), rows.shape[-1]
    if n == 0:
        return value
    if value.dtype == bool:
        rows = rows != 0
    fold = f"const b = A[i]; a = i % {n} ? ({_expression(ufunc, value)}) : b;"
    loop = f"for (let i = 0, a = 0; i < A.length; i++) {{ {fold} out[{'i' if running else f'i / {n} | 0'}] = a; }}"
    result: Any = Placeholder(value, f"(out, A) => {{ {loop} }}", [rows])
    return np.moveaxis(result, -1, axis) if running else result


SAME = "same"
"""The kernel of a step that changes the shape alone, and so needs no code."""
GATHER = "(out, A, at) => { for (let i = 0; i < out.length; i++) out[i] = A[at[i]]; }"
_STRIDE = "(out, A, B) => { for (let i = 0; i < out.length; i++) out[i] = A[B[0] + i * B[1]]; }"
_JOIN = "(out, ...parts) => { let at = 0; for (const part of parts) { out.set(part, at); at += part.length; } }"


def rearranged(move: Callable[..., Any], *operands: Any) -> Placeholder:
    """A step for any function that only moves entries about: slicing, stacking, transposing and the like.

    Running `move` on arrays that hold their own positions shows where each entry of the result came from.
    """
    arrays = [lift(operand) for operand in operands]
    value = move(*(array.value for array in arrays))
    ends = np.cumsum([array.size for array in arrays])
    positions = [np.arange(end - a.size, end).reshape(a.shape) for a, end in zip(arrays, ends, strict=True)]
    sources = np.ravel(move(*positions))
    joined = arrays[0] if len(arrays) == 1 else Placeholder(np.empty(ends[-1]), _JOIN, arrays)
    if np.array_equal(sources, np.arange(ends[-1])):
        return Placeholder(value, SAME, [joined])
    if len(sources) > 100 and not np.diff(sources, 2).any():  # a long slice needs no table of positions
        return Placeholder(value, _STRIDE, [joined, [sources[0], sources[1] - sources[0]]])
    return Placeholder(value, GATHER, [joined, sources])
