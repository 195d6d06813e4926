"""Which column plays which part: as the user says, or as its name or its content makes obvious."""

import re
from collections.abc import Mapping
from typing import Any

from rocviz.analysis.columns import listed
from rocviz.analysis.scores import check_score_count
from rocviz.errors import InputError
from rocviz.tables.layout import SAMPLE_ROWS
from rocviz.tables.spelling import is_missing, is_number, key, label_key
from rocviz.tables.table import Table

# The first name is the role's own, and wins over the others.
_ITEM = "item condition subject participant observer reader reading unit neuron"
_NAMES = {
    "scores": {
        "label": "label labels truth class outcome target actual diagnosis y_true y",
        "weight": "weight weights sample_weight count counts",
        "score": "score scores y_score probability prob prediction rating",
    },
    "trials": {
        "level": "level levels intensity stimulus contrast coherence dose x",
        "total": "total totals trials n_trials n",
        "successes": "successes n_yes n_correct yes correct k",
        "response": "response responses answer choice resp resp_corr correct yes",
        "item": _ITEM,
        "class_": "class",
    },
    "ratings": {
        "rating": "rating ratings confidence category response said_yes",
        "noise": "noise absent normal negative negatives",
        "signal": "signal present abnormal positive positives",
        "item": _ITEM,
    },
}
_ROW_NUMBER = re.compile(r"(.*_)?(id|index|row|case|trial|subject|patient|participant)|column_\d+|unnamed_\d+")
ROLES = {kind: tuple(names) for kind, names in _NAMES.items()}


def suggest(table: Table, kind: str) -> dict[str, str | list[str]]:
    """The obvious columns by role. A role with none, or with two as likely, is left out; a weight always is."""
    found = _complete(table, kind, {})
    found.pop("weight", None)  # it may as well be body weight
    return found


def assign(table: Table, kind: str, options: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The column of each role in use, and a note of those that were not named."""
    given: dict[str, Any] = {role: options[role] for role in ROLES[kind] if role in options}
    for role, value in given.items():
        if value and role == "score":
            names = names_in(value)
            check_score_count(len(names))
            given[role] = list(dict.fromkeys(map(table.find, names)))
        elif value:
            given[role] = table.find(value)

    named = all(given.get(role) for role in _needed(kind, given))
    completed = _complete(table, kind, given)
    roles = {role: value for role, value in (given if named else completed).items() if value}
    lacking = [role for role in _needed(kind, roles) if role not in roles]
    if lacking:
        counts = " (or --successes and --total)" if "response" in lacking else ""
        raise InputError(
            f"Choose a column for {' and '.join(f'--{role}' for role in lacking)}{counts}. "
            f"The columns are: {listed(table.columns, 60)}."
        )
    if "weight" in roles.keys() - given.keys():
        raise InputError(
            f"{roles['weight']!r} may weight the rows, or may be something measured. "
            "Name it with --weight to use it, or name --label and --score to leave it out."
        )
    if kind == "scores":
        check_score_count(len(roles["score"]))
    found = [
        f"{listed(names_in(value), 20)} as {role.rstrip('_')}" for role, value in roles.items() if role not in given
    ]
    notes = [f"Columns taken: {'; '.join(found)}."] if found else []
    unused = [role for role in ("weight", "item") if role not in roles and completed.get(role)]
    return roles, notes + [f"A column looks like the {role}, but was not chosen and is not used." for role in unused]


def names_in(value: str | list[str]) -> list[str]:
    """The columns of a role. Only the score may have several."""
    return [value] if isinstance(value, str) else value


def _needed(kind: str, roles: dict[str, Any]) -> list[str]:
    if kind == "trials":
        return (
            ["level", "successes", "total"] if roles.get("successes") or roles.get("total") else ["level", "response"]
        )
    return ["label", "score"] if kind == "scores" else ["rating", "noise", "signal"]


def _complete(table: Table, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given columns by role, and the obvious ones among the rest."""
    chosen = dict(given)
    taken = [name for value in given.values() if value for name in names_in(value)]
    free = {name: re.sub(r"[\W_]+", "_", key(name)).strip("_") for name in table.columns if name not in taken}

    def choose(role: str, names: list[str]) -> None:
        if role not in chosen and len(names) == 1 and _applies(role, chosen):
            chosen[role] = names if role == "score" else names[0]
            del free[names[0]]

    for role, spaced in _NAMES.get(kind, {}).items():
        known = spaced.split()
        if role == "score" and role not in chosen:
            scores = [name for name, word in free.items() if re.search(r"(^|_)score\d*(_|$)", word)]
            if scores := [name for name in scores if _is_numeric(table, name)]:
                chosen[role] = scores
        choose(role, [name for name, word in free.items() if word == known[0]])
        choose(role, [name for name, word in free.items() if word in known])

    def measures() -> list[str]:
        return [name for name, word in free.items() if _is_numeric(table, name) and not _ROW_NUMBER.fullmatch(word)]

    if kind == "scores":
        choose("label", [name for name in free if _is_binary(table, name)])
        if "score" not in chosen and "weight" in chosen.keys() - given.keys():
            # Beside no plain score, "weight" or "count" may as well be the thing measured.
            weight = chosen.pop("weight")
            free[weight] = key(weight)
        choose("score", measures())
    elif kind == "trials":
        choose("response", [name for name in free if _is_binary(table, name)])
        choose("level", measures())
    elif kind == "ratings" and {"noise", "signal"} <= chosen.keys():
        choose("rating", measures())
    if kind == "trials" and "successes" not in chosen and "total" not in given and "response" in chosen:
        chosen.pop("total", None)
    return chosen


def _applies(role: str, chosen: Mapping[str, Any]) -> bool:
    """Trials have a response or counts, never both, and a class only with items."""
    if role == "response":
        return not chosen.get("successes")
    if role == "total":
        return not chosen.get("response")
    if role == "successes":
        return bool(chosen.get("total"))
    return role != "class_" or bool(chosen.get("item"))


def _cells(table: Table, name: str) -> list[str]:
    return [cell for cell in table.sample[name] if not is_missing(cell)]


def _is_numeric(table: Table, name: str) -> bool:
    cells = _cells(table, name)
    return 2 * sum(map(is_number, cells)) > len(cells)


def _is_binary(table: Table, name: str) -> bool:
    """Two labels, or one: a long file sorted by class shows only one in its first rows."""
    labels = set(map(label_key, _cells(table, name)))
    return len(labels) == 2 or (len(labels) == 1 and len(table.sample[name]) >= SAMPLE_ROWS)
