"""Interactive ROC curves, signal detection and psychometric functions.

Each name is imported on first use, so `import rocviz` loads neither SciPy, Panel nor Bokeh.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "errors",
    "auc": "analysis.scores",
    "roc": "analysis.scores",
    "compare_scores": "analysis.scores",
    "fit_trials": "analysis.trials",
    "fit_ratings": "analysis.ratings",
    "add_family": "core.families",
    "Detection": "state.detection",
    "Psychometric": "state.psychometric",
    "SpikeCounts": "state.counts",
    "Sample": "state.sample",
    "Observer": "state.observer",
    "Display": "state.display",
    "State": "state.base",
    "Number": "state.parameters",
    "Switch": "state.parameters",
    "Axis": "plotting.plot",
    "Figure": "plotting.figure",
    "add_figure": "figures",
    "figure": "hosts.panel.component",
    "lesson": "hosts.panel.app",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rocviz' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"rocviz.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
