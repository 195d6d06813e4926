"""Which column plays which part: as the user says, or where its name or its content leaves one reading."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from rocviz.analysis.columns import listed
from rocviz.analysis.scores import check_score_count
from rocviz.tables.layout import SAMPLE_ROWS
from rocviz.tables.options import OPTIONS, Refusal
from rocviz.tables.source import Say
from rocviz.tables.spelling import is_missing, is_number, key, label_key
from rocviz.tables.table import Table

_ITEM = "item condition subject participant observer reader reading unit neuron"
NAMES = {
    "scores": {
        "label": "label labels truth class outcome target actual diagnosis y_true y true_label ground_truth gold",
        "weight": "weight weights sample_weight count counts",
        "score": "score scores y_score probability prob proba prediction rating",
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
ROW_NUMBER = re.compile(r"(.*_)?(id|index|row|case|trial|subject|patient|participant)|n|file|(column|unnamed)_\d+")
_PREDICTED = re.compile(r"(^|_)y?(pred(ict\w*|s)?|hat|guess|decision|call|output|model|classified|test)(_|$)")


def suggest(table: Table, kind: str) -> dict[str, str | list[str]]:
    """The obvious columns by role. A role with none, or with two as likely, is left out; a weight always is."""
    found = _complete(table, kind, {})[0]
    found.pop("weight", None)  # it may as well be body weight
    return found


def assign(table: Table, kind: str, options: Mapping[str, Any], say: Say) -> tuple[dict[str, Any], list[str]]:
    """The columns of each role in use, and notes of those that were not named or are not used."""
    roles = [option.name for option in OPTIONS[kind] if option.takes in ("column", "columns")]
    given: dict[str, Any] = {role: options[role] for role in roles if role in options}
    for role, value in given.items():
        if value:
            given[role] = table.find(value) if isinstance(value, str) else list(dict.fromkeys(map(table.find, value)))

    named = all(given.get(role) for role in _needed(kind, given))
    completed, rivals = _complete(table, kind, given)
    chosen = {role: value for role, value in (given if named else completed).items() if value}
    if "total" in rivals and not named:
        [total], [answer] = rivals["total"], rivals["successes"]
        raise Refusal(
            f"{answer!r} may be each trial's answer, or a count out of {total!r}. Give {say('response', answer)}, "
            f"or else {say('successes', answer)} and {say('total', total)}.",
            response=answer,
        )
    answer = chosen.get("successes", "")
    if answer and "total" in chosen and _counts_rows(table, chosen["total"]) and _is_code(table, answer):
        raise Refusal(
            f"{chosen['total']!r} numbers the trials, so it is not for {say('total')}. Give {say('response', answer)}.",
            **{"response": answer, "successes": None, "total": None},
        )
    if lacking := [role for role in _needed(kind, chosen) if role not in chosen]:
        counts = f" (or {say('successes')} and {say('total')})" if "response" in lacking else ""
        counts += f" (or, with one row a trial, {say('label')})" if "signal" in lacking else ""
        raise Refusal(
            f"Choose a column for {' and '.join(map(say, lacking))}{counts}. "
            f"The columns are: {listed(table.columns, 60)}.",
            **{role: rivals.get(role, ["COLUMN"])[0] for role in lacking},
        )
    needed = {role: chosen[role] for role in _needed(kind, chosen)}
    if "weight" in chosen.keys() - given.keys():
        raise Refusal(
            f"{chosen['weight']!r} may weight the rows, or may be something measured. "
            f"Name it with {say('weight')} to use it, or name {say('label')} and {say('score')} to leave it out.",
            **needed,
        )
    if "item" in rivals and not named:
        raise Refusal(
            f"{listed(rivals['item'])} may each group the rows. Name those that do with {say('item')}, "
            f"or pool the rows by naming {' and '.join(map(say, needed))}.",
            item=rivals["item"],
        )
    if kind == "scores":
        check_score_count(len(chosen["score"]))

    found = [f"{listed(names_in(chosen[role]), 20)} as {role.rstrip('_')}" for role in chosen if role not in given]
    notes = [f"Columns taken: {'; '.join(found)}."] if found else []
    if "weight" not in chosen and completed.get("weight"):
        notes.append("A column looks like the weight, but was not chosen and is not used.")
    return chosen, notes


def pooled(table: Table, kind: str, used: list[str]) -> list[str]:
    """The unused columns that seem to sort the rows into groups."""
    free = [name for name in table.columns if name not in used and _may_vary(table, name)]
    named = [name for name in free if name == "file" or _word(name) in _ITEM.split()]
    return [name for name in free if name in named or (kind != "scores" and _repeats(table, name))]


def other_classes(table: Table, used: list[str]) -> list[str]:
    """The unused columns that could hold each row's class."""
    return [name for name in table.columns if name not in used and _is_code(table, name) and _may_vary(table, name)]


def names_in(value: str | list[str]) -> list[str]:
    """The columns of a role. The score and the item may have several."""
    return [value] if isinstance(value, str) else value


def _needed(kind: str, roles: dict[str, Any]) -> list[str]:
    if kind == "trials":
        counts = roles.get("successes") or roles.get("total")
        return ["level", "successes", "total"] if counts else ["level", "response"]
    if kind == "ratings":
        return ["rating", "label"] if roles.get("label") or roles.get("response") else ["rating", "noise", "signal"]
    return ["label", "score"]


def _complete(table: Table, kind: str, given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """The given columns by role with the obvious ones among the rest, and the candidates for roles left open."""
    chosen, rivals = dict(given), {}
    taken = [name for value in given.values() if value for name in names_in(value)]
    free = {name: _word(name) for name in table.columns if name not in taken}

    def choose(role: str, names: list[str], sure: bool = True) -> None:
        if role in chosen or role in rivals or not names:
            return
        if sure and (len(names) == 1 or role == "score"):
            chosen[role] = names if role in ("score", "item") else names[0]
            for name in names:
                del free[name]
        else:
            rivals[role] = names

    def called(role: str) -> list[str]:
        known = NAMES[kind][role].split()
        names = [name for name, word in free.items() if word in known]
        # A role's own name wins, but "label" is as often a model's answer, and any two columns may group rows.
        return names if role in ("label", "item") else [name for name in names if free[name] == known[0]] or names

    def measures() -> list[str]:
        return [name for name, word in free.items() if _is_numeric(table, name) and not ROW_NUMBER.fullmatch(word)]

    def answer(role: str) -> None:
        """The one column of a few repeated values, unless it is a model's answer where the truth is wanted."""
        classes = [name for name in free if _is_class(table, name) and not ROW_NUMBER.fullmatch(free[name])]
        likely = [name for name in classes if role != "label" or not _PREDICTED.search(free[name])]
        choose(role, likely, sure=likely == classes)

    if kind == "scores":
        labels = sorted(called("label"), key=lambda name: free[name] == "label")
        choose("label", [name for name in labels if len(labels) == 1 or _is_class(table, name)])
        choose("weight", called("weight"))
        scores = [name for name in measures() if re.search(r"(^|_)score\d*(_|$)", free[name])]
        if scores or len(scores := called("score")) == 1:
            graded = [name for name in measures() if not _is_code(table, name)]
            if any(not _is_code(table, name) for name in scores) or not graded:
                choose("score", [name for name in scores if not graded or not _is_code(table, name)])
            else:  # a model's yes or no, beside what may be its score
                choose("score", graded, sure=False)
        answer("label")
        if "score" not in chosen and "weight" in chosen.keys() - given.keys():
            # Beside no plain score, "weight" or "count" may as well be the thing measured.
            weight = chosen.pop("weight")
            free[weight] = key(weight)
        candidates = sorted(measures(), key=lambda name: (_is_code(table, name), name not in called("score")))
        choose("score", candidates, sure=len(candidates) == 1)
        return chosen, rivals

    if kind == "trials":
        choose("level", called("level"))
        successes, total = ([given[role]] if given.get(role) else called(role) for role in ("successes", "total"))
        if not given.get("response") and len(successes) == len(total) == 1 and "response" not in free.values():
            # Beside answers of 0 and 1, "N" may as well number the trials.
            sure = bool(given.get("total")) or not (_is_code(table, successes[0]) or _counts_rows(table, total[0]))
            choose("total", total, sure)
            choose("successes", successes, sure)
            if "total" in rivals:
                rivals["successes"] = successes
        if not (chosen.get("successes") or chosen.get("total")):
            choose("response", called("response"))
    else:
        for role in ("noise", "signal", "rating") if "noise" in _needed(kind, chosen) else ("rating",):
            choose(role, called(role))
    items = called("item")
    choose("item", items if len(items) == 1 else [name for name in items if _may_vary(table, name)])
    if kind == "trials":
        if chosen.get("item"):
            choose("class_", called("class_"))
        if "response" in _needed(kind, chosen):
            answer("response")
        choose("level", measures())
    elif {"noise", "signal"} <= chosen.keys():
        choose("rating", measures())
    return chosen, rivals


def _word(name: str) -> str:
    return re.sub(r"[\W_]+", "_", key(name)).strip("_")


def _cells(table: Table, name: str) -> list[str]:
    return [cell for cell in table.sample[name] if not is_missing(cell)]


def _values(table: Table, name: str) -> set[str]:
    return set(map(label_key, _cells(table, name)))


def _is_numeric(table: Table, name: str) -> bool:
    return 2 * sum(map(is_number, _cells(table, name))) > len(_cells(table, name))


def _is_code(table: Table, name: str) -> bool:
    """Whether a column holds a yes or a no, however they are written."""
    values = _values(table, name)
    return values <= {"-1", "0", "1"} or (len(values) == 2 and _repeats(table, name))


def _counts_rows(table: Table, name: str) -> bool:
    """Whether most cells are one more than the cell above."""
    whole = [int(cell) for cell in table.sample[name] if re.fullmatch("[0-9]{1,9}", cell)]
    return 2 * sum(below == above + 1 for above, below in pairwise(whole)) > max(len(whole), 8)


def _may_vary(table: Table, name: str) -> bool:
    """A long file that is sorted by a column shows only one of its values in the first rows."""
    return len(_values(table, name)) > (len(table.sample[name]) < SAMPLE_ROWS)


def _repeats(table: Table, name: str) -> bool:
    return 2 * len(_values(table, name)) <= len(_cells(table, name))


def _is_class(table: Table, name: str) -> bool:
    """Two values, or three that repeat: the third may be a stray code."""
    return _may_vary(table, name) and len(_values(table, name)) <= 2 + _repeats(table, name)
