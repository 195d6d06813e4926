"""Interactive ROC curves, signal detection and psychometric functions.

Each name is imported on first use, so `import rocviz` loads neither SciPy, Panel nor Bokeh.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for type checkers and editors; a test holds these equal to _HOMES
    from rocviz.analysis.ratings import fit_ratings as fit_ratings
    from rocviz.analysis.scores import auc as auc
    from rocviz.analysis.scores import compare_scores as compare_scores
    from rocviz.analysis.scores import roc as roc
    from rocviz.analysis.trials import fit_trials as fit_trials
    from rocviz.errors import InputError as InputError
    from rocviz.figures import add_figure as add_figure
    from rocviz.hosts.panel.app import lesson as lesson
    from rocviz.hosts.panel.component import figure as figure
    from rocviz.plotting.figure import Figure as Figure
    from rocviz.plotting.plot import Axis as Axis
    from rocviz.state.base import State as State
    from rocviz.state.calibration import Calibration as Calibration
    from rocviz.state.classroom import Classroom as Classroom
    from rocviz.state.counts import SpikeCounts as SpikeCounts
    from rocviz.state.detection import Detection as Detection
    from rocviz.state.display import Display as Display
    from rocviz.state.families import add_family as add_family
    from rocviz.state.observer import Observer as Observer
    from rocviz.state.one_observer import OneObserver as OneObserver
    from rocviz.state.parameters import Number as Number
    from rocviz.state.parameters import Switch as Switch
    from rocviz.state.piles import Piles as Piles
    from rocviz.state.psychometric import Psychometric as Psychometric
    from rocviz.state.sample import Sample as Sample
    from rocviz.state.sampling import Sampling as Sampling
    from rocviz.state.screening import Screening as Screening

_HOMES = {
    "InputError": "errors",
    "auc": "analysis.scores",
    "roc": "analysis.scores",
    "compare_scores": "analysis.scores",
    "fit_trials": "analysis.trials",
    "fit_ratings": "analysis.ratings",
    "add_family": "state.families",
    "Detection": "state.detection",
    "Psychometric": "state.psychometric",
    "SpikeCounts": "state.counts",
    "Sample": "state.sample",
    "Classroom": "state.classroom",
    "Observer": "state.observer",
    "Piles": "state.piles",
    "Sampling": "state.sampling",
    "Screening": "state.screening",
    "Calibration": "state.calibration",
    "OneObserver": "state.one_observer",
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

if not TYPE_CHECKING:  # a checker that saw these would take any name for valid
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'rocviz' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"rocviz.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
