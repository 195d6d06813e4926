"""The figure for the result of an analysis. It holds only what it draws: no rows, and no other column."""

from typing import Any

from rocviz.analysis.ratings import RatingsFit
from rocviz.analysis.scores import Comparison, Roc
from rocviz.analysis.trials import TrialsFit
from rocviz.errors import InputError
from rocviz.figures.data.ratings import ratings_figure
from rocviz.figures.data.scores import scores_figure
from rocviz.figures.data.trials import trials_figure
from rocviz.plotting.definition import Definition


def result_figure(result: Any) -> Definition:
    match result:
        case Roc():
            return scores_figure(Comparison({result.name: result}, (), result.n_dropped, result.notes))
        case Comparison():
            return scores_figure(result)
        case TrialsFit():
            return trials_figure(result)
        case RatingsFit():
            return ratings_figure(result)
    raise InputError(
        "Give a figure's name, or the result of rocviz.roc, compare_scores, fit_trials or fit_ratings, "
        f"not {result!r:.60}."
    )
