"""What a table's cells mean: numbers, labels or missing values. A cell with two readings, or none, is refused."""

import re
from collections.abc import Callable
from math import isfinite
from typing import Any, NoReturn

import numpy as np

from rocviz.analysis.columns import Categories, Flags, Floats, Indices, Numbers, listed, precision_loss
from rocviz.errors import InputError
from rocviz.tables.options import Refusal
from rocviz.tables.scan import Figures, Labels, rows_before, scan
from rocviz.tables.source import Say, Source
from rocviz.tables.spelling import (
    NO_VALUE,
    OTHER_MARK,
    UNSAVED,
    decimal_mark,
    is_missing,
    is_number,
    key,
    label_key,
    plain_number,
    tidy,
)
from rocviz.tables.table import Table, own_name

_CONDITION = re.compile(r"(.+?)(!=|==?)(.*)", re.DOTALL)
_NO_NUMBER = "is not a number."
_UNSAVED = "is a formula with no saved value. Open the workbook in a spreadsheet program and save it again."
_BOUND = (
    "is a limit, not a number. Leaving out such rows would bias the result: "
    "replace them in the file with a number beyond all the measured ones."
)


class Columns:
    """The named columns of a table, in the rows that `where` keeps."""

    def __init__(self, table: Table, labels: list[str], numbers: list[str], options: dict[str, Any], say: Say) -> None:
        self.table, self.say = table, say
        self.notes: list[str] = []
        self._where, self._missing = options.get("where") or [], options.get("missing") or []
        self._missing_keys = {*map(label_key, self._missing), *NO_VALUE}
        conditions = [self._condition(text) for text in self._where]
        self._labels: dict[str, list[Labels]] = {name: [] for name in labels + [name for name, *_ in conditions]}
        self._figures: dict[str, list[Figures]] = {name: [] for name in numbers}
        lengths = [self._scan(file, source) for file, source in table.sources.items()]
        self._starts = np.cumsum([0, *lengths])
        self._kept: Any = self._filter(conditions) if conditions else slice(None)

    def labels(self, name: str, spelled: Callable[[str], str] = label_key) -> Categories:
        """Spellings with the same key are one label, named as it is first written. "NA" is a label like any other."""
        codes, spellings = self._spellings(name)
        codes = codes[self._kept]
        used = np.bincount(codes, minlength=len(spellings)) if self._where else np.ones(len(spellings))
        texts = [
            text for text, n in zip(spellings, used, strict=True) if n and label_key(text) not in self._missing_keys
        ]
        if UNSAVED in texts:
            self.refuse(name, int((np.array(spellings) == UNSAVED)[codes].argmax()), f"{UNSAVED!r} {_UNSAVED}")
        levels: dict[str, str] = {}
        for text in texts:
            levels.setdefault(spelled(text), text)
        if merged := [text for text in dict.fromkeys(texts) if levels[spelled(text)] != text]:
            self.notes.append(
                f"In {name!r}, {listed(merged)} counted as {listed([levels[spelled(m)] for m in merged])}."
            )
        code = {level: i for i, level in enumerate(levels)}
        recoded = np.array([code.get(spelled(text), -1) for text in spellings], np.min_scalar_type(-1 - len(code)))
        return Categories(name, recoded[codes], list(levels.values()))

    def numbers(self, name: str) -> Numbers:
        parts = [self._numbers(name, i, source) for i, source in enumerate(self.table.sources.values())]
        values = (np.concatenate(parts) if len(parts) > 1 else parts[0])[self._kept]
        for code in filter(None, (plain_number(text.replace(",", "."), ".") for text in self._missing)):
            values = np.where(values == float(code), np.nan, values)
        return Numbers(name, values)

    def refuse(self, name: str, position: int, problem: str, *, or_missing: str | None = None) -> NoReturn:
        """Refuse a kept row's cell. With `or_missing`, offer to leave out its value, or the rows that it is among."""
        self._refuse(name, int(np.arange(self._starts[-1])[self._kept][position]), problem, or_missing)

    def _refuse(self, name: str, position: int, problem: str, text: str | None = None, **fix: Any) -> NoReturn:
        i = int(self._starts.searchsorted(position, "right")) - 1
        file, source = list(self.table.sources.items())[i]
        record, rows = rows_before(source, position - self._starts[i])
        if text is not None and key(text) == key(name):
            problem, fix = f"{listed([text])} repeats the header.", {"where": [*self._where, f"{name}!={text}"]}
        elif text is not None and not fix and position == 0 and not any(map(is_number, record.cells)):
            fix = {"header_row": record.row}
        elif text is not None and not fix and rows and not self.table.stacked and 2 * position >= self._starts[-1]:
            fix = {"rows": rows}
        elif text is not None and not fix and not (problem.endswith(_NO_NUMBER) and re.match(r"[^#]*\d", text)):
            fix = {"missing": [*self._missing, text]}  # not for "about 5", which is a measurement
        advice = {
            "where": "To leave out such rows",
            "missing": "If it stands for a missing value",
            "rows": "If that row is not part of the data",
            "header_row": "If that row is the header, under a title",
            "decimal": "If that is the decimal mark",
        }
        ways = "".join(f" {advice[option]}, give {self.say(option, value)}." for option, value in fix.items())
        raise Refusal(f"{self.table.within(file)}Row {record.row}, column {name!r}: {problem}{ways}", **fix)

    def _scan(self, file: str, source: Source) -> int:
        own = {name: own_name(source, name) for name in (*self._labels, *self._figures)}
        if absent := [name for name in own if not own[name] and not (name == "file" and name in self._labels)]:
            raise InputError(f"{file!r} has no column {absent[0]!r}. It has {listed(list(source.names), 60)}.")
        marks = {own[name] or "": self._mark(source, name) or source.decimal for name in self._figures}
        try:
            labels, figures = scan(source, [own[name] or "" for name in self._labels if own[name]], marks, self.say)
        except InputError as error:
            error.args = (self.table.within(file) + str(error),)
            raise
        length = len(next(iter(figures.values())).values)
        for name, parts in self._labels.items():
            parts.append(labels.get(own[name] or "") or Labels(np.zeros(length, np.uint8), [file]))
        for name, columns in self._figures.items():
            columns.append(figures[own[name] or ""])
        return length

    def _mark(self, source: Source, name: str) -> str | None:
        return decimal_mark(source.sample[own_name(source, name) or ""]) or self.table.decimal

    def _spellings(self, name: str) -> tuple[Any, list[str]]:
        parts = self._labels[name]
        offsets = np.cumsum([0, *(len(part.spellings) for part in parts)])
        spellings = [tidy(text) for part in parts for text in part.spellings]
        if len(parts) == 1:
            return parts[0].codes, spellings
        return np.concatenate([part.codes + n for part, n in zip(parts, offsets, strict=False)]), spellings

    def _condition(self, text: str) -> tuple[str, bool, str]:
        if not (found := _CONDITION.fullmatch(text)):
            raise InputError(f"{self.say('where')} takes COLUMN=VALUE or COLUMN!=VALUE, not {listed([text])}.")
        return self.table.find(found[1]), found[2] != "!=", found[3]

    def _filter(self, conditions: list[tuple[str, bool, str]]) -> Flags:
        """Every condition must hold, but several values asked of one column are alternatives."""
        kept = np.ones(self._starts[-1], dtype=bool)
        for name, equal in dict.fromkeys(condition[:2] for condition in conditions):
            codes, spellings = self._spellings(name)
            matches = np.zeros(len(spellings), dtype=bool)
            for value in (value for *which, value in conditions if which == [name, equal]):
                found = [text == tidy(value) or label_key(text) == label_key(value) for text in spellings]
                if not any(found):
                    raise InputError(
                        f"No row has {listed([value])} in {name!r}, which holds {listed([*dict.fromkeys(spellings)])}."
                    )
                matches |= found
            kept &= (matches == equal)[codes]
        if not kept.any():
            raise InputError(f"{self.say('where', self._where)} leaves no rows.")
        self.notes.append(f"{self.say('where', self._where)} left out {np.sum(~kept):,} of {len(kept):,} rows.")
        return kept

    def _numbers(self, name: str, i: int, source: Source) -> Floats:
        """One file's numbers. Only the cells that DuckDB left as text need reading here."""
        column, start = self._figures[name][i], self._starts[i]
        values, kept = column.values, self._kept[start : self._starts[i + 1]] if self._where else None
        wanted = slice(None) if kept is None else kept[column.rows]
        rows, codes = column.rows[wanted], column.unread.codes[wanted]
        texts = {code: tidy(column.unread.spellings[code]) for code in np.unique(codes).tolist()}
        texts = {code: t for code, t in texts.items() if not is_missing(t) and label_key(t) not in self._missing_keys}
        known = self._mark(source, name)
        if known is None and (later := decimal_mark(texts.values())) and source.decimal in (None, later):
            known = later
        mark = known or source.decimal or "."

        def first(code: int) -> int:
            return int(rows[(codes == code).argmax()])

        plain = {code: plain_number(text, mark) for code, text in texts.items()}
        read = np.full(len(column.unread.spellings), np.nan)
        read[list(plain)] = [float(number or "nan") for number in plain.values()]
        values[column.rows] = read[column.unread.codes]
        for code, text in texts.items():
            if problem := _problem(text, mark, known, source.decimal):
                reason, fix = problem
                if reason == _NO_NUMBER:
                    block = _block(source, values, rows[np.isin(codes, [c for c in plain if not plain[c]])])
                    fix = {"rows": block} if block and not (self.table.stacked and block[-1] != "-") else {}
                stray = text if reason == _NO_NUMBER else None
                self._refuse(name, start + first(code), f"{listed([text])} {reason}", stray, **fix)

        if percent := [code for code, text in texts.items() if text.endswith("%")]:
            others = ~np.isnan(values) & (values != 0) & (True if kept is None else kept)
            others[rows[np.isin(codes, percent)]] = False
            if others.any():
                mixed = f"{texts[percent[0]]!r} is a percentage, but other cells are not. Write them all one way."
                self._refuse(name, start + first(percent[0]), mixed)
            self.notes.append(f"{name!r} is in percent: {texts[percent[0]]!r} was read as {plain[percent[0]]}.")
        if grouped := [code for code, text in texts.items() if OTHER_MARK[mark] in text]:
            self.notes.append(f"{name!r} has thousands separators: {texts[grouped[0]]!r} is {plain[grouped[0]]}.")
        if mark == "," and any("," in text for text in (*texts.values(), *source.sample[own_name(source, name) or ""])):
            self.notes.append(f"Commas in {name!r} were read as decimal marks.")
        whole = {int(number) for number in plain.values() if number and number.lstrip("-").isdigit()}
        if len(whole) > len(set(map(float, whole))):
            raise precision_loss(name)
        return values


def _problem(text: str, mark: str, known: str | None, usual: str | None) -> tuple[str, dict[str, Any]] | None:
    """Why a cell cannot be read with this mark, which is `known` for its column or only `usual` in its file."""
    number, other = plain_number(text, mark), plain_number(text, OTHER_MARK[mark])
    if number and other and number != other and not known and not (usual and usual in text):
        return f"is ambiguous: {number} with the decimal mark {mark!r}, or else {other}.", {"decimal": mark}
    if number:
        return None if "inf" in number or isfinite(float(number)) else ("is too large a number.", {})
    if other:
        fix = {} if known else {"decimal": OTHER_MARK[mark]}
        return "has another mark than the rest. Use one decimal mark in a column.", fix
    if text == UNSAVED:
        return _UNSAVED, {}
    return (_BOUND if re.match(r"[<>≤≥]", text) and re.search(r"\d|lo[dq]", key(text)) else _NO_NUMBER), {}


def _block(source: Source, values: Floats, unread: Indices) -> str | None:
    """The rows to keep, if several cells are not numbers and they all lie above the numbers, or all below."""
    good = np.flatnonzero(~np.isnan(values))
    if len(unread) < 2 or not good.size:
        return None
    if unread[-1] < good[0]:
        return f"{rows_before(source, good[0])[0].row}-"
    if unread[0] > good[-1]:
        record, rows = rows_before(source, unread[0])
        return rows or f"{source.rows_above + 1}-{record.row - 1}"
    return None
