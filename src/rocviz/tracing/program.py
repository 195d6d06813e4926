"""Prints what placeholders recorded as a JavaScript program, for `browser/engine/program.js` to run."""

import json
from typing import Any

import numpy as np

from rocviz.tracing import functions  # noqa: F401  (importing it fills in FUNCTIONS)
from rocviz.tracing.tracer import SAME, Placeholder, lift


def _constant(value: Any) -> dict[str, Any]:
    """Whole numbers go as differences, which makes tables of positions compress to almost nothing."""
    flat = np.ravel(value).astype(float)
    if flat.size > 2 and np.all(np.abs(flat) < 2**52) and np.array_equal(flat, np.rint(flat)):
        return {"steps": np.diff(flat, prepend=0).astype(int).tolist()}
    return {"values": [number if np.isfinite(number) else json.dumps(number) for number in flat.tolist()]}


class Program:
    """Numbered nodes, each after those it reads. Work that is asked for twice is done once.

    A node is an input, a constant, or [kernel, size, distance back to each operand].
    """

    def __init__(self) -> None:
        self._kernels: dict[str, int] = {}
        self._nodes: list[Any] = []
        self._by_content: dict[Any, int] = {}
        self._by_serial: dict[int, int] = {}

    def add(self, value: Any) -> int:
        """Add all that `value` needs, and return the number of its node."""
        value = lift(value)
        needed, waiting = {}, [value]
        while waiting:
            step = waiting.pop()
            if step.serial not in needed and step.serial not in self._by_serial:
                needed[step.serial] = step
                waiting.extend(step.operands)
        for serial in sorted(needed):
            self._by_serial[serial] = self._number(needed[serial])
        return self._by_serial[value.serial]

    def _number(self, step: Placeholder) -> int:
        operands = [self._by_serial[operand.serial] for operand in step.operands]
        if step.kernel == SAME:
            return operands[0]
        content = step.name or ((step.kernel, step.size, *operands) if operands else step.value.astype(float).tobytes())
        if content not in self._by_content:
            number = self._by_content[content] = len(self._nodes)
            if operands:
                kernel = self._kernels.setdefault(step.kernel, len(self._kernels))
                self._nodes.append([kernel, step.size, *(number - operand for operand in operands)])
            else:
                self._nodes.append({"input": step.name, "size": step.size} if step.name else _constant(step.value))
        return self._by_content[content]

    def script(self) -> str:
        """A JavaScript function that takes the special functions and returns the kernels and the nodes."""
        kernels = ",\n".join(self._kernels)
        nodes = json.dumps(json.dumps(self._nodes, separators=(",", ":")))  # a string is quick to skip over
        return f"({{ erf, erfc, erfcinv, gammaln }}) => ({{ kernels: [\n{kernels}],\nnodes: JSON.parse({nodes}) }})"
