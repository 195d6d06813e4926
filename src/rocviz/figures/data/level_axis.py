"""The axis of the stimulus levels, linear or logarithmic."""

from dataclasses import dataclass

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.figures.data.shared import round_step
from rocviz.plotting.plot import Axis

_MOST_TICKS = 6


@dataclass(frozen=True)
class LevelAxis:
    """A place on it is a level or, with `log`, a level's natural logarithm, as in the fit."""

    low: float
    high: float
    log: bool

    @classmethod
    def around(cls, levels: Vector, log: bool) -> "LevelAxis":
        places = (np.log(levels) if log else levels) if len(levels) else np.zeros(1)
        low, high = float(places.min()), float(places.max())
        margin = (high - low) / 12 or max(abs(low) / 10, 1)
        step = round_step(high - low + 2 * margin)
        return cls(np.floor((low - margin) / step) * step, np.ceil((high + margin) / step) * step, log)

    @property
    def step(self) -> float:
        return round_step(self.high - self.low)

    @property
    def keys(self) -> tuple[float, ...]:
        return (np.exp(self.low), np.exp(self.high)) if self.log else (self.low, self.high, self.step)

    def place(self, level: Array) -> Array:
        return np.log(np.maximum(level, 1e-300)) if self.log else level

    def within(self, place: Array) -> Array:
        return np.clip(place, self.low, self.high)

    def level(self, place: Array) -> Array:
        """The level at a place, with no more digits than a pointer can choose."""
        power = round(np.log10(self.step))
        if not self.log:
            return _rounded(place, power)
        digits = max(2, -power)
        return _rounded(np.exp(place), np.floor(place / np.log(10)) - digits)

    def axis(self, title: str) -> Axis:
        return Axis(title, self.low, self.high, self._log_ticks() if self.log else None)

    def _log_ticks(self) -> dict[float, str]:
        """The finest round levels that leave room for their labels."""
        low, high = self.keys
        decades = np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)))
        unit = round_step(high - low)
        choices = [np.outer(10**decades, digits).ravel() for digits in ([1, 2, 5], [1, 3])]
        choices.append(10 ** decades[:: len(decades) // _MOST_TICKS + 1])
        if high < 6 * low:
            choices = [np.arange(np.ceil(low / (n * unit)), high / (n * unit)) * n * unit for n in (20, 50, 100, 200)]
        inside = [levels[(levels >= low) & (levels <= high)] for levels in choices]
        chosen = next((levels for levels in inside if len(levels) <= _MOST_TICKS), inside[-1])
        return {float(np.log(level)): f"{level:.10g}" for level in chosen}


def _rounded(value: Array, power: Array) -> Array:
    """To a multiple of 10 ** power. Dividing gives 0.3, where multiplying by 0.1 gives 0.30000000000000004."""
    up, down = np.round(10.0 ** np.maximum(power, 0)), np.round(10.0 ** np.maximum(-power, 0))
    return np.round(value * down / up) * up / down
