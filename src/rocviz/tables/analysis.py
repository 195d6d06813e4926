"""From a table's columns to a result."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from rocviz.analysis.columns import Categories, CellError, Flags, Numbers, listed
from rocviz.analysis.labels import evident_positive
from rocviz.analysis.results import supported
from rocviz.analysis.scores import Comparison, compare_scores
from rocviz.errors import InputError, unknown
from rocviz.tables.columns import Columns
from rocviz.tables.options import OPTIONS, READING, Refusal, checked, mention
from rocviz.tables.roles import assign, names_in, other_classes, pooled
from rocviz.tables.source import CODE_PAGE_NOTE
from rocviz.tables.spelling import MISSING_WORDS, key, label_key
from rocviz.tables.table import Table

if TYPE_CHECKING:
    from rocviz.analysis.ratings import RatingsFit
    from rocviz.analysis.trials import TrialsFit

Result: TypeAlias = "Comparison | TrialsFit | RatingsFit"

_POSITIVES = {"label": "positive", "response": "positive", "class_": "positive_class"}  # of the roles with two classes


def analyse(table: Table, kind: str, **options: Any) -> Result:
    """Analyse a table as "scores", "trials" or "ratings". The options are named as the command's flags.

    Roles left out are filled with the obvious columns, unless every needed one is named.
    A role given as None or "" stays empty. Rows with a missing value are dropped and counted.
    """
    if kind not in OPTIONS:
        raise unknown("kind of data", kind, OPTIONS)
    try:
        return _analyse(table, kind, checked(OPTIONS[kind], options, table.wording))
    except InputError as error:
        if any(CODE_PAGE_NOTE in note for note in table.notes) and not str(error).isascii():
            error.args = (f"{error} {CODE_PAGE_NOTE}",)  # garbled letters may be the cause
        raise


def _analyse(table: Table, kind: str, options: dict[str, Any]) -> Result:
    say = mention(READING + OPTIONS[kind], table.wording)
    roles, notes = assign(table, kind, options, say)
    labels = [name for role in (*_POSITIVES, "item") for name in names_in(roles.get(role, []))]
    numbers = [name for role in roles if role not in (*_POSITIVES, "item") for name in names_in(roles[role])]
    columns = Columns(table, labels, numbers, options, say)
    values = {name: columns.numbers(name) for name in numbers}
    complete = ~reduce(np.logical_or, (column.missing for column in values.values()))

    # The options, with each column's name replaced by its values.
    given = {name: value for name, value in options.items() if value is not None and name not in ("where", "missing")}
    for role, name in roles.items():
        if role in _POSITIVES:
            given[role] = _classes(columns, name, complete, given, _POSITIVES[role])
        elif role == "item":
            given[role] = _items(columns, name)
        else:
            given[role] = {each: values[each] for each in name} if role == "score" else values[name]
    for option in {*_POSITIVES.values()} & given.keys() - {_POSITIVES.get(role) for role in roles}:
        raise InputError(f"{say(option, given[option])} needs a column of responses or classes to be found in.")
    fits: dict[str, Callable[..., Result]] = {"scores": _scores, "trials": _trials, "ratings": _ratings}
    try:
        result = fits[kind](columns, **given)
    except CellError as error:
        columns.refuse(error.column, error.position, error.problem)

    perfect = isinstance(result, Comparison) and any(curve.auc in (0, 1) for curve in result.curves.values())
    if perfect and not options.get("label") and (others := other_classes(table, labels + numbers)):
        raise Refusal(
            f"{roles['label']!r} follows the score exactly, so it may be a prediction. "
            f"Name the column of true classes with {say('label')}.",
            label=others[0],
        )
    filtered = [key(condition.split("=")[0]) for condition in options.get("where") or []]
    if groups := [name for name in pooled(table, kind, labels + numbers) if key(name) not in filtered]:
        apart = f"{say('where')} picks one" if kind == "scores" else f"{say('item')} keeps them apart"
        notes.append(f"Rows were pooled whatever their {listed(groups)}; {apart}.")
    return replace(result, notes=(*table.notes, *dict.fromkeys(columns.notes), *notes, *result.notes))


def _classes(columns: Columns, name: str, complete: Flags, given: dict[str, Any], option: str) -> Categories:
    """A column of two classes. `given[option]` becomes the positive one, as the column spells it."""
    column, say, named = columns.labels(name), columns.say, given.get(option)
    words = [level for level in column.levels if key(level) in MISSING_WORDS]
    if len(words) == 1 and len(column.levels) == 2:  # as a missing value, the word would leave one class
        count = f"{listed(words)} ({np.sum(column.codes == column.levels.index(words[0])):,} rows)"
        if named is None:
            other = next(level for level in column.levels if level not in words)
            raise Refusal(
                f"{name!r} has only one class, {other!r}, unless {count} is the other. "
                f"If so, give {say(option, other)}.",
                **{option: other},
            )
        columns.notes.append(f"In {name!r}, {count} is the other class, not a missing value.")
    elif words:
        real = np.array([level not in words for level in column.levels] + [False])
        codes = np.where(real, real.cumsum() - 1, -1).astype(np.int32)[column.codes]
        column = Categories(name, codes, [level for level in column.levels if level not in words])

    levels = list(column.levels)
    if len(levels) > 2:
        counts = np.bincount(column.codes[complete & ~column.missing], minlength=len(levels))
        commonest = [int(i) for i in np.argsort(-counts, kind="stable") if counts[i]]
        levels = [column.levels[i] for i in sorted(commonest)]
        if len(levels) > 2:
            position = int((complete & np.isin(column.codes, commonest[2:])).argmax())
            stray = column.levels[column.codes[position]]
            problem = f"{listed([stray])} makes more than two classes: {listed(levels)}."
            columns.refuse(
                name, position, problem, or_missing=stray if 2 * counts[commonest[:2]].sum() > counts.sum() else None
            )
    spelled = {label_key(level): level for level in levels}
    wanted = evident_positive(list(spelled)) if named is None else label_key(named)
    if wanted is None and len(levels) == 2:
        raise Refusal(
            f"{name!r} holds {listed(levels)}: name the positive label with {say(option)}. "
            f"Only 0/1, -1/1, true/false and yes/no have an evident one. Is it {listed([max(levels)])}?",
            **{option: max(levels)},
        )
    given[option] = spelled.get(wanted, wanted if named is None else named)
    return column


def _items(columns: Columns, names: list[str]) -> Categories:
    """One item for each combination of these columns' values. "NA" may be someone's initials, so it is a name."""
    parts = [columns.labels(name, key) for name in names]
    for part in parts:
        if words := [level for level in part.levels if key(level) in MISSING_WORDS]:
            advice = columns.say("missing", words)
            columns.notes.append(f"In {part.name!r}, {listed(words)} was read as a name; {advice} leaves it out.")
    if len(parts) == 1:
        return parts[0]
    codes = np.column_stack([part.codes for part in parts])
    whole = (codes >= 0).all(axis=1)
    combinations, first, inverse = np.unique(codes[whole], axis=0, return_index=True, return_inverse=True)
    order, combined = first.argsort(), np.full(len(codes), -1)
    combined[whole] = order.argsort()[inverse.ravel()]
    levels = [" / ".join(part.levels[i] for part, i in zip(parts, row, strict=True)) for row in combinations[order]]
    return Categories(" / ".join(names), combined, levels)


def _scores(columns: Columns, label: Categories, score: Any, weight: Any = None, **settings: Any) -> Result:
    result = compare_scores(label, score, weights=weight, nan_policy="omit", **settings)
    if not settings.get("lower_is_positive") and any(curve.auc < 0.5 for curve in result.curves.values()):
        advice = f"If lower scores mean positive, give {columns.say('lower_is_positive', True)}."
        return replace(result, notes=(*result.notes, advice))
    return result


def _trials(columns: Columns, level: Numbers, **given: Any) -> Result:
    from rocviz.analysis.trials import fit_trials  # SciPy takes longer to import than most scores take to analyse

    keywords = {"response": "responses", "total": "totals", "item": "items", "class_": "classes"}
    fit = fit_trials(level, nan_policy="omit", **{keywords.get(name, name): value for name, value in given.items()})
    if not fit.fitted.any():
        answers, causes = given.get("response") or given["successes"], "; ".join(dict.fromkeys(fit.failures.values()))
        known = f" {supported(fit.threshold_ci95[0], fit.log)}" if len(fit.items) == 1 else ""
        dropped = f" Rows dropped for a missing value: {fit.n_dropped:,}." if fit.n_dropped else ""
        raise InputError(
            f"{answers.name!r} has no finite fit{' for any item' * ('item' in given)} ({causes}).{known}{dropped}"
        )
    return fit


def _ratings(columns: Columns, rating: Numbers, item: Any = None, **given: Any) -> Result:
    from rocviz.analysis.ratings import fit_ratings

    if "label" not in given:
        _refuse_codes(columns, rating, given["noise"], given["signal"], item)
    elif given.keys() & {"noise", "signal"}:
        raise InputError(f"Give either {columns.say('label')} or the two counts, not both.")
    else:  # the responses may spell the positive label in another way
        spelled = {label_key(level): level for level in given["label"].levels}
        given["positive"] = spelled.get(label_key(given["positive"] or ""), given["positive"])
    given["labels"], given["responses"] = given.pop("label", None), given.pop("response", None)
    return fit_ratings(rating, items=item, nan_policy="omit", **given)


def _refuse_codes(columns: Columns, rating: Numbers, noise: Numbers, signal: Numbers, item: Categories | None) -> None:
    """Refuse counts that are each trial's codes: the ratings repeat, and a column has two small values."""
    rows = ~(rating.missing | noise.missing | signal.missing)
    cells = np.column_stack([rating.values, np.zeros(len(rows)) if item is None else item.codes])[rows]
    codes = [each.name for each in (signal, noise) if set(each.values[rows]) in ({0, 1}, {1, 2}, {-1, 1})]
    if codes and len(np.unique(cells, axis=0)) < len(cells) and (noise.values + signal.values != 1)[rows].any():
        raise Refusal(
            f"{listed(codes)} seems to hold a code for each trial, not counts. With one row a trial, give the true "
            f"class as {columns.say('label')}, and any answer as {columns.say('response')}.",
            noise=None,
            signal=None,
            **dict(zip(("label", "response"), codes, strict=False)),
        )
