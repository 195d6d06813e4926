"""From a table's columns to a result."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from rocviz.analysis.columns import Categories, CellError
from rocviz.analysis.labels import evident_positive
from rocviz.analysis.scores import Comparison, compare_scores
from rocviz.errors import InputError, unknown
from rocviz.tables.roles import ROLES, assign, names_in
from rocviz.tables.scan import scanning
from rocviz.tables.spelling import key, label_key
from rocviz.tables.table import Table
from rocviz.tables.text import CODE_PAGE_NOTE

if TYPE_CHECKING:
    from rocviz.analysis.ratings import RatingsFit
    from rocviz.analysis.trials import TrialsFit

Result: TypeAlias = "Comparison | TrialsFit | RatingsFit"

_SETTINGS = {
    "scores": ("positive",),
    "trials": ("positive", "positive_class", "guess", "lapse", "link", "tau_levels"),
    "ratings": (),
}
_LABELS = {"label": label_key, "response": label_key, "class_": label_key, "item": key}


def analyse(table: Table, kind: str, **options: Any) -> Result:
    """Analyse a table as "scores", "trials" or "ratings". The options are named as the command's flags.

    Roles left out are filled with the obvious columns, unless every needed one is named.
    A role given as None or "" stays empty. Rows with a missing value are dropped and counted.
    """
    if kind not in ROLES:
        raise unknown("kind of data", kind, ROLES)
    for name in options.keys() - {*ROLES[kind], *_SETTINGS[kind]}:
        raise unknown("option", name, (*ROLES[kind], *_SETTINGS[kind]))
    try:
        return _analyse(table, kind, options)
    except InputError as error:
        if CODE_PAGE_NOTE in table.notes and not str(error).isascii():  # garbled letters may be the cause
            raise InputError(f"{error} {CODE_PAGE_NOTE}") from error
        raise


def _analyse(table: Table, kind: str, options: dict[str, Any]) -> Result:
    roles, notes = assign(table, kind, options)
    settings = {name: options[name] for name in _SETTINGS[kind] if options.get(name) not in (None, "")}
    try:
        columns, read = _read(table, roles)
        result = _fit(kind, columns, settings)
    except CellError as error:
        row = table.record(error.position).row
        raise InputError(f"Row {row}, column {error.column!r}: {error.problem}") from error
    return replace(result, notes=(*table.notes, *notes, *read))


def _read(table: Table, roles: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    labels = [name for role, name in roles.items() if role in _LABELS]
    numbers = [name for role, value in roles.items() if role not in _LABELS for name in names_in(value)]
    columns: dict[str, Any] = {}
    with scanning(table, labels, numbers) as scan:
        for role, value in roles.items():
            if role in _LABELS:
                columns[role] = scan.categories(value, _LABELS[role])
            else:
                columns[role] = {name: scan.numbers(name) for name in value} if role == "score" else scan.numbers(value)
        return columns, scan.notes


def _positive(column: Categories | None, named: Any) -> Any:
    """The positive label as the column spells it."""
    if column is None:
        if named is not None:
            raise InputError(f"The positive label {named!r} needs a column of responses or classes to be found in.")
        return None
    spelled = {label_key(level): level for level in column.levels}
    wanted = evident_positive(list(spelled)) if named is None else label_key(str(named))
    return spelled.get(wanted, named)


def _fit(kind: str, columns: dict[str, Any], settings: dict[str, Any]) -> Result:
    get = columns.get
    positive = _positive(get("label") or get("response"), settings.pop("positive", None))
    if kind == "scores":
        return compare_scores(get("label"), get("score"), positive=positive, weights=get("weight"), nan_policy="omit")

    # The fits need SciPy, which takes longer to import than most scores take to analyse.
    from rocviz.analysis.ratings import fit_ratings
    from rocviz.analysis.trials import fit_trials

    if kind == "ratings":
        return fit_ratings(get("rating"), get("noise"), get("signal"), items=get("item"), nan_policy="omit")
    fit = fit_trials(
        get("level"),
        get("response"),
        successes=get("successes"),
        totals=get("total"),
        items=get("item"),
        classes=get("class_"),
        positive=positive,
        positive_class=_positive(get("class_"), settings.pop("positive_class", None)),
        nan_policy="omit",
        **settings,
    )
    if not fit.fitted.any():
        answers, causes = get("response") or columns["successes"], "; ".join(dict.fromkeys(fit.failures.values()))
        raise InputError(f"{answers.name!r} has no finite fit{' for any item' if get('item') else ''} ({causes}).")
    return fit
