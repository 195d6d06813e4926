"""Interactive ROC curves, signal detection and psychometric functions.

Each name is imported on first use, so `import rocviz` loads neither SciPy, Panel nor Bokeh.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "core.errors",
    "auc": "core.scores",
    "roc": "core.scores",
    "compare_scores": "core.scores",
    "fit_trials": "core.trials",
    "fit_ratings": "core.ratings",
    "add_family": "core.families",
    "Detection": "state.detection",
    "Psychometric": "state.psychometric",
    "SpikeCounts": "state.counts",
    "Sample": "state.sample",
    "Observer": "state.observer",
    "Display": "state.display",
    "State": "state.base",
    "Number": "state.kinds",
    "Switch": "state.kinds",
    "Axis": "live.plot",
    "Figure": "live.figure",
    "add_figure": "figures",
    "figure": "hosts.component",
    "lesson": "hosts.app",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rocviz' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"rocviz.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
