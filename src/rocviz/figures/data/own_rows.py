"""The scores figure for rows that only the browser will see.

It is traced in two parts. One program turns rows into the arrays of a `ScoreCurve`, once. The figure has an input
for each of those, which the browser replaces with a constant, so a drag never touches the rows.
"""

from typing import Any

import numpy as np

from rocviz.analysis.columns import oriented
from rocviz.core.arrays import Vector
from rocviz.figures.data.score_curve import ScoreCurve, curve_of_rows
from rocviz.figures.data.scores import TITLE, draw_scores, name_classes, opening_values
from rocviz.figures.data.shared import caveats
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.markup import script_json
from rocviz.state.results import scores_state
from rocviz.tracing.program import Program
from rocviz.tracing.tracer import Placeholder

MAX_ROWS = 20_000


def _example() -> tuple[Vector, Vector]:
    """Any rows will do to trace with. Their numbers are never shown."""
    return np.arange(MAX_ROWS) % 2 == 1, np.linspace(0, 1, MAX_ROWS)


def analysis_script() -> str:
    """A JavaScript object: the first program, and its nodes for the curve's arrays and for the opening values."""
    is_positive, scores = _example()
    inputs = {"is_positive": is_positive, "scores": scores, "lower": False}
    live: dict[str, Any] = {name: Placeholder(value, name=name) for name, value in inputs.items()}
    lower, program = live["lower"], Program()
    with np.errstate(all="ignore"):
        curve = curve_of_rows(live["is_positive"], np.where(lower, oriented(live["scores"], True), live["scores"]))
    either = opening_values(curve, True), opening_values(curve, False)
    nodes = {
        "curve": {f"curve.{name}": program.add(array) for name, array in curve._asdict().items()},
        "opening": {name: program.add(np.where(lower, *(each[name] for each in either))) for name in either[0]},
    }
    return f"{{ ...{script_json(nodes)}, print: {program.script()} }}"


def rows_figure(lower_is_positive: bool) -> Definition:
    """Its words hold the fields {score}, {positive}, {negative} and {notes}, for the browser to fill."""
    with np.errstate(all="ignore"):
        example = curve_of_rows(*_example())
    opening = opening_values(example, lower_is_positive)

    def draw(fig: Figure, m: Any) -> None:
        inputs: list[Any] = [Placeholder(array, name=f"curve.{name}") for name, array in example._asdict().items()]
        name_classes(fig, m.score, "{positive}", "{negative}")
        caveats(fig, ["{notes}"])
        draw_scores(fig, m, ScoreCurve(*inputs) if fig.recorder.traced else example, lower_is_positive)

    return Definition("scores", TITLE, scores_state(["{score}"], *map(float, opening.values())), draw, of_data=True)
