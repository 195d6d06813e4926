"""The shape of the selected elements in the confusion picture, with every area true.

Each class has a panel, 0 ≤ X ≤ 1 away from the dividing line and -1 ≤ Y ≤ 1 along it. Its selected share is
a half-disc about the origin, clipped to the panel. One true circle across both panels could show only about
a third of all tables.
"""

import numpy as np

from rocviz.core.arrays import Array, Vector

_OVERHANG = np.linspace(0, 1, 65)
_CLIPPED_SHARE = _OVERHANG + (1 + _OVERHANG**2) * (np.pi / 4 - np.arctan(_OVERHANG))


def radius(share: Array) -> Array:
    """The radius at which the clipped half-disc covers `share` of its panel, to within 1e-4."""
    clipped = np.interp(share, _CLIPPED_SHARE, np.hypot(1, _OVERHANG))
    return np.where(share <= np.pi / 4, np.sqrt(4 * share / np.pi), clipped)


def _on_arc(r: Array, position: Array) -> tuple[Vector, Vector]:
    """A point on what the panel holds of the arc of radius r; `position` runs from -1 to 1 along it."""
    hidden = np.arctan(np.sqrt(np.maximum(r * r - 1, 0)))
    angle = np.sign(position) * (hidden + np.abs(position) * (np.pi / 2 - 2 * hidden))
    return r * np.cos(angle), r * np.sin(angle)


def outline(share: Array) -> tuple[Vector, Vector]:
    """X and Y round the selected share, from the dividing line below to the dividing line above."""
    r, quarter = radius(share), np.linspace(1e-9, 1, 33)
    x, y = _on_arc(r, np.concatenate([-quarter[::-1], quarter]))
    reach = np.minimum(r, 1)
    return np.hstack([0, x, 0]), np.hstack([-reach, y, reach])


def dots(count: Array, most: int) -> tuple[Vector, Vector, Vector]:
    """X, Y and rank of `count` evenly spread dots, padded with NaN to `most`.

    A dot lies inside the outline just when its rank is below the selected share.
    """
    j = np.arange(most)
    rank = np.where(j < count, (j + 0.5) / np.maximum(count, 1), np.nan)
    return *_on_arc(radius(rank), 2 * ((0.6180339887 * j + 0.5) % 1) - 1), rank
