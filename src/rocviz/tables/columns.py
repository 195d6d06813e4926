"""What a table's cells mean: numbers, labels or missing values. A cell with two readings, or none, is refused."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from rocviz.analysis.columns import Categories, Flags, Floats, Numbers, listed, precision_loss
from rocviz.errors import InputError
from rocviz.tables import spelling
from rocviz.tables.options import Refusal
from rocviz.tables.scan import Figures, Labels, rows_before, scan
from rocviz.tables.source import Say, Source
from rocviz.tables.spelling import OTHER_MARK, UNSAVED, decimal_mark, key, label_key, plain_number, tidy
from rocviz.tables.table import Table, own_name

_CONDITION = re.compile(r"(.+?)(!=|==?)(.*)", re.DOTALL)


class Columns:
    """The named columns of a table, in the rows that `where` keeps."""

    def __init__(self, table: Table, labels: list[str], numbers: list[str], options: dict[str, Any], say: Say) -> None:
        self.table, self.say = table, say
        self.notes: list[str] = []
        self._where, self._missing = options.get("where") or [], options.get("missing") or []
        self._missing_keys = {*map(label_key, self._missing), *spelling.NO_VALUE}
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
            self.refuse(name, int((codes == spellings.index(UNSAVED)).argmax()), f"{UNSAVED!r} {_UNSAVED}")
        levels: dict[str, str] = {}
        for text in texts:
            levels.setdefault(spelled(text), text)
        if merged := [text for text in dict.fromkeys(texts) if levels[spelled(text)] != text]:
            self.notes.append(
                f"In {name!r}, {listed(merged)} counted as {listed([levels[spelled(m)] for m in merged])}."
            )
        code = {level: i for i, level in enumerate(levels)}
        recoded = np.array([code.get(spelled(text), -1) for text in spellings], dtype=np.int32)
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
        elif text is not None and not fix:
            fix = {"rows": rows} if rows and not self.table.stacked else {"missing": [*self._missing, text]}
        advice = {
            "where": "To leave out such rows",
            "missing": "If it stands for a missing value",
            "rows": "If that row is not part of the data",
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
        index = {text: i for i, text in enumerate(dict.fromkeys(tidy(t) for part in parts for t in part.spellings))}
        codes = [np.array([index[tidy(text)] for text in part.spellings], np.int32)[part.codes] for part in parts]
        return np.concatenate(codes) if len(codes) > 1 else codes[0], list(index)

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
                    raise InputError(f"No row has {listed([value])} in {name!r}, which holds {listed(spellings)}.")
                matches |= found
            kept &= (matches == equal)[codes]
        if not kept.any():
            raise InputError(f"{self.say('where', self._where)} leaves no rows.")
        self.notes.append(f"{self.say('where', self._where)} left out {np.sum(~kept):,} of {len(kept):,} rows.")
        return kept

    def _numbers(self, name: str, i: int, source: Source) -> Floats:
        """One file's numbers. Only the cells that DuckDB left as text need reading here."""
        column, start = self._figures[name][i], self._starts[i]
        kept = self._kept[start : self._starts[i + 1]] if self._where else np.ones(len(column.values), dtype=bool)
        cells = {int(row): tidy(text) for row, text in zip(column.rows, column.texts, strict=True) if kept[row]}
        column.values[column.rows] = np.nan
        present = dict.fromkeys(cells.values())
        texts = [t for t in present if not spelling.is_missing(t) and label_key(t) not in self._missing_keys]
        known = self._mark(source, name)
        if known is None and (later := decimal_mark(texts)) and source.decimal in (None, later):
            known = later
        mark = known or source.decimal or "."

        def refuse(text: str, problem: str, droppable: bool = False, **fix: Any) -> NoReturn:
            row = next(row for row, cell in cells.items() if cell == text)
            words = {text for text in texts if not spelling.is_number(text)}
            if (
                droppable and len(words) > 1 and not self.table.stacked
            ):  # a block of them at either end is no part of the table
                good = [*np.flatnonzero(~np.isnan(column.values)), *(r for r in cells if spelling.is_number(cells[r]))]
                if good and row < min(good) and not any(cells[r] in words for r in cells if r > min(good)):
                    fix = {"rows": f"{rows_before(source, min(good))[0].row}-"}
                elif good and row > max(good):
                    record, rows = rows_before(source, row)
                    fix = {"rows": rows or f"{source.rows_above + 1}-{record.row - 1}"}
            self._refuse(name, start + row, f"{listed([text])} {problem}", text if droppable else None, **fix)

        plain = {}
        for text in texts:
            number, other = plain_number(text, mark), plain_number(text, OTHER_MARK[mark])
            if number and other and number != other and not known and (source.decimal or "?") not in text:
                refuse(
                    text,
                    f"is ambiguous: {float(number):g} with a decimal {mark!r}, or else {float(other):g}.",
                    decimal=mark,
                )
            elif number and ("inf" in number or np.isfinite(float(number))):
                plain[text] = number
            elif text == UNSAVED:
                refuse(text, _UNSAVED)
            elif other and not number:
                fix = {} if known else {"decimal": OTHER_MARK[mark]}
                refuse(text, "has another mark than the rest. Use one decimal mark in a column.", False, **fix)
            elif text[0] in "<>≤≥" and spelling.is_number(text.lstrip("<>≤≥=")):
                refuse(text, _BOUND)
            else:
                refuse(text, "is not a number.", True)

        rows = [row for row, text in cells.items() if text in plain]
        column.values[rows] = [float(plain[cells[row]]) for row in rows]
        if percent := [row for row in rows if cells[row].endswith("%")]:
            if len(percent) < np.count_nonzero(~np.isnan(column.values) & kept & (column.values != 0)):
                refuse(cells[percent[0]], "is a percentage, but other cells are not. Write them all one way.")
            self.notes.append(f"{name!r} is in percent: {cells[percent[0]]!r} was read as {plain[cells[percent[0]]]}.")
        if grouped := [text for text in plain if OTHER_MARK[mark] in text]:
            self.notes.append(f"{name!r} has thousands separators: {grouped[0]!r} was read as {plain[grouped[0]]}.")
        if mark == "," and any("," in text for text in (*plain, *source.sample[own_name(source, name) or ""])):
            self.notes.append(f"Commas in {name!r} were read as decimal marks.")
        whole = {int(number) for number in plain.values() if number.lstrip("-").isdigit()}
        if len(whole) > len(set(map(float, whole))):
            raise precision_loss(name)
        return column.values


_UNSAVED = "is a formula with no saved value. Open the workbook in a spreadsheet program and save it again."
_BOUND = (
    "is a limit, not a number. Leaving out such rows would bias the result: "
    "replace them in the file with a number beyond all the measured ones."
)
