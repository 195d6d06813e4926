"""Traced versions of the NumPy functions that are not ufuncs, built from the tracer's few steps."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rocviz.tracing.tracer import (
    FUNCTIONS,
    GATHER,
    Placeholder,
    TraceError,
    elementwise,
    lift,
    rearranged,
    scan,
    value_of,
)

Function = Callable[..., Any]


def stands_for(*originals: Function) -> Callable[[Function], Function]:
    def register(stand_in: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(originals, stand_in))
        return stand_in

    return register


# Functions that only move entries about, or only look at the shape.


def _move_one(move: Function, array: Any, *args: Any, **options: Any) -> Any:
    return rearranged(lambda a: move(a, *args, **options), array)


def _move_many(move: Function, arrays: Any, *args: Any, **options: Any) -> Any:
    return rearranged(lambda *parts: move(parts, *args, **options), *arrays)


def _on_value(function: Function, array: Any, *args: Any, **options: Any) -> Any:
    return function(value_of(array), *args, **options)


for _stand_in, _names in [
    (_move_one, "broadcast_to expand_dims flip moveaxis ravel repeat reshape roll squeeze tile transpose"),
    (_move_many, "column_stack concatenate hstack stack vstack"),
    (_on_value, "ndim ones_like shape size zeros_like"),
]:
    FUNCTIONS.update({getattr(np, name): partial(_stand_in, getattr(np, name)) for name in _names.split()})


@stands_for(np.append)
def append(array: Any, values: Any, axis: int | None = None) -> Any:
    return rearranged(lambda a, b: np.append(a, b, axis), array, values)


@stands_for(np.broadcast_arrays)
def broadcast_arrays(*arrays: Any) -> Any:
    shape = np.broadcast_shapes(*(lift(array).shape for array in arrays))
    return tuple(np.broadcast_to(array, shape) for array in arrays)


@stands_for(np.take)
def take(array: Any, indices: Any, axis: int | None = None) -> Any:
    array, indices = lift(array), lift(indices)
    if axis not in (None, 0):
        raise TraceError("A live index picks along the first axis only. Write x.T[i].T for the last.")
    rows = array.shape if axis == 0 else (array.size,)
    within_row = np.arange(math.prod(rows[1:])).reshape(rows[1:])
    start = np.reshape(where(indices < 0, indices + rows[0], indices), indices.shape + (1,) * within_row.ndim)
    value = np.take(array.value, indices.value, axis)
    return Placeholder(value, GATHER, [array, start * within_row.size + within_row])


# Elementwise functions.


@stands_for(np.where)
def where(condition: Any, yes: Any, no: Any) -> Any:
    return elementwise(np.where(*map(value_of, (condition, yes, no))), "a != 0 ? b : c", condition, yes, no)


@stands_for(np.astype)
def astype(array: Any, dtype: Any) -> Any:
    value = array.value.astype(dtype)
    return elementwise(value, {"b": "a != 0", "f": "a"}.get(value.dtype.kind, "Math.trunc(a)"), array)


@stands_for(np.clip)
def clip(array: Any, min: Any = None, max: Any = None) -> Any:
    array = array if min is None else np.maximum(array, min)
    return array if max is None else np.minimum(array, max)


@stands_for(np.round, np.around)
def round_(array: Any, decimals: int = 0) -> Any:
    if array.dtype.kind != "f" and decimals >= 0:
        return array
    scale = 10.0 ** abs(decimals)
    return np.rint(array * scale) / scale if decimals >= 0 else np.rint(array / scale) * scale


@stands_for(np.nan_to_num)
def nan_to_num(array: Any, *, nan: float = 0.0) -> Any:
    return where(np.isnan(array), nan, clip(array, np.finfo(float).min, np.finfo(float).max))


@stands_for(np.linspace)
def linspace(start: Any, stop: Any, num: int = 50) -> Any:
    ndim = max(np.ndim(start), np.ndim(stop))
    i = np.arange(num).reshape((num,) + (1,) * ndim)
    return where((i > 0) & (i == num - 1), stop, start + i * ((stop - start) / max(num - 1, 1)))


# Functions along an axis.


def _reduce(ufunc: np.ufunc, array: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    result = scan(ufunc, array, axis)
    return np.reshape(result, np.sum(array.value, axis, keepdims=True).shape) if keepdims else result


for _ufunc, _originals in [
    (np.add, [np.sum]),
    (np.multiply, [np.prod]),
    (np.minimum, [np.min, np.amin]),
    (np.maximum, [np.max, np.amax]),
    (np.fmin, [np.nanmin]),
    (np.fmax, [np.nanmax]),
    (np.logical_or, [np.any]),
    (np.logical_and, [np.all]),
]:
    stands_for(*_originals)(partial(_reduce, _ufunc))  # type: ignore[misc]


@stands_for(np.cumsum)
def cumsum(array: Any, axis: int | None = None) -> Any:
    return scan(np.add, array, axis, running=True)


@stands_for(np.nansum)
def nansum(array: Any, axis: int | None = None) -> Any:
    return np.sum(where(np.isnan(array), 0, array), axis)


@stands_for(np.mean)
def mean(array: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    return np.sum(array, axis, keepdims=keepdims) / np.size(array, axis)


@stands_for(np.var)
def var(array: Any, axis: int | None = None) -> Any:
    return mean(np.square(array - mean(array, axis, keepdims=True)), axis)


@stands_for(np.std)
def std(array: Any, axis: int | None = None) -> Any:
    return np.sqrt(var(array, axis))


def _first_extreme(extreme: Function, array: Any, axis: int | None = None) -> Any:
    rows = np.ravel(array) if axis is None else np.moveaxis(array, axis, -1)
    found = (rows == extreme(rows, -1, keepdims=True)) | np.isnan(rows)
    return np.min(where(found, np.arange(rows.shape[-1]), rows.shape[-1]), -1)


FUNCTIONS.update({np.argmin: partial(_first_extreme, np.min), np.argmax: partial(_first_extreme, np.max)})


@stands_for(np.diff)
def diff(array: Any, *, axis: int = -1) -> Any:
    rows = np.moveaxis(array, axis, -1)
    return np.moveaxis(rows[..., 1:] - rows[..., :-1], -1, axis)


@stands_for(np.trapezoid)
def trapezoid(y: Any, x: Any = None, dx: Any = 1.0) -> Any:
    return np.sum((dx if x is None else np.diff(x)) * (y[..., 1:] + y[..., :-1]) / 2, -1)


@stands_for(np.dot)
def dot(a: Any, b: Any) -> Any:
    if np.ndim(a) not in (1, 2) or np.ndim(b) not in (1, 2):
        raise TraceError("A live product takes vectors and matrices. Write np.sum(a * b, axis) for the rest.")
    return np.sum(a * b, -1) if np.ndim(b) == 1 else np.sum(np.expand_dims(a, -1) * b, -2)


@stands_for(np.einsum)
def einsum(subscripts: str, *operands: Any) -> Any:
    if subscripts != "i,i":
        raise TraceError('A live np.einsum takes only "i,i". Write np.sum(a * b, axis) for the rest.')
    return dot(*operands)


@stands_for(np.outer)
def outer(a: Any, b: Any) -> Any:
    return np.reshape(a, (-1, 1)) * np.ravel(b)


# Sorting and searching.


@stands_for(np.sort)
def sort(array: Any, axis: int = -1) -> Any:
    rows = np.moveaxis(array, axis, -1)
    n = rows.shape[-1]
    kernel = f"(out, A) => {{ out.set(A); for (let i = 0; i < A.length; i += {n}) out.subarray(i, i + {n}).sort(); }}"
    result: Any = Placeholder(np.sort(rows.value), kernel, [rows])
    return np.moveaxis(result, -1, axis)


@stands_for(np.lexsort)
def lexsort(keys: Any) -> Any:
    keys = [lift(key) for key in keys]
    if any(key.ndim != 1 for key in keys):
        raise TraceError("A live np.lexsort takes vectors only.")
    kernel = (
        "(out, ...keys) => { out.set([...out.keys()].sort((i, j) => keys.reduceRight((order, A) => "
        "order || (A[i] > A[j]) - (A[i] < A[j]) || (A[i] != A[i]) - (A[j] != A[j]), 0))); }"
    )
    return Placeholder(np.lexsort([key.value for key in keys]), kernel, keys)


@stands_for(np.searchsorted)
def searchsorted(ordered: Any, values: Any, side: Any = "left") -> Any:
    before = "A[mid] < b || (b != b && A[mid] == A[mid])" if side == "left" else "A[mid] <= b || b != b"
    kernel = (
        "(out, A, B) => { for (let i = 0; i < B.length; i++) { const b = B[i]; let low = 0, high = A.length; "
        f"while (low < high) {{ const mid = (low + high) >> 1; if ({before}) low = mid + 1; else high = mid; }} "
        "out[i] = low; } }"
    )
    return Placeholder(np.searchsorted(value_of(ordered), value_of(values), side), kernel, [ordered, values])


@stands_for(np.interp)
def interp(x: Any, xp: Any, fp: Any) -> Any:
    x, xp, fp = lift(x), lift(xp), lift(fp)
    j = clip(searchsorted(xp, x, "right") - 1, 0, len(xp) - 2)
    x0, x1, y0, y1 = xp[j], xp[j + 1], fp[j], fp[j + 1]
    between = where(x == x0, y0, (y1 - y0) / (x1 - x0) * (x - x0) + y0)
    return where(x >= x1, y1, where(x < x0, y0, between))
