"""Looks up a number in the output's tables by its row's label and its column's headings.

It acts as a careful program would: where the row, the column or the number is in doubt, it gives
no answer.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, product, takewhile
from typing import NamedTuple

from eval.corpora.table_scoring.labels import LabelledTable
from eval.corpora.table_scoring.output import ParsedOutput, Place
from eval.corpora.table_scoring.questions import (
    Column,
    Question,
    has_values,
    is_unit,
    name_words,
    row_label,
    table_facts,
)
from eval.corpora.table_scoring.text import Words, has_phrase
from eval.stored.table_rule import Answer

# A dash on its own is how a financial statement prints zero.
_NUMBER = re.compile(
    r"(?P<minus>\([\s$€£¥]*|[-−][$€£¥]?)?(?P<digits>\d[\d,]*(?:\.\d+)?|\.\d+)|[—–-]"
)

Cells = dict[Place, str]
"""One row of the output, from left to right."""


class _Row(NamedTuple):
    """A row of values."""

    cells: Cells
    labels: set[Words]
    """Its label alone, and joined with the rows around it, over which it may have wrapped."""
    headers: list[list[Cells]]
    """Each run of rows without values above it in its table, the nearest first."""


def look_up(tables: Sequence[LabelledTable], output: ParsedOutput) -> list[list[Answer]]:
    """Return, for each table of a page, the answer for each fact that can be asked for."""
    lookup = Lookup(output)
    answers: list[list[Answer]] = [[] for _ in tables]
    for fact in table_facts(tables):
        if fact.question:
            answers[fact.table].append(lookup.answer(fact.question, fact.value))
    return answers


class Lookup:
    """The tables of one page's output."""

    def __init__(self, output: ParsedOutput) -> None:
        self._rows = [row for table in output.tables.values() for row in _rows_of_values(table)]

    def answer(self, question: Question, value: str) -> Answer:
        """Look the question up, and say how the result compares with the true value."""
        if (row := self._row(question)) is None:
            return "no_row"
        for header in row.headers:
            if columns := _columns(question.column, header):
                break
        else:
            return "no_heading"
        text = _text_under(columns, header, row.cells)
        if not (numbers := _numbers(text)):
            return "empty"
        if len(numbers) > 1 or any(map(str.isalpha, text)):
            return "merged"
        return "right" if numbers == _numbers(value) else "wrong"

    def _row(self, question: Question) -> _Row | None:
        letters = "".join(question.label)
        rows = [row for row in self._rows if letters in map("".join, row.labels)]
        if len(rows) < question.occurrences and question.is_distinctive:
            rows = [
                row
                for row in self._rows
                if row in rows or has_phrase(row_label(row.cells.values()), question.label)
            ]
        return rows[question.occurrence] if len(rows) == question.occurrences else None


def _rows_of_values(table: Cells) -> Iterator[_Row]:
    by_row: dict[int, Cells] = defaultdict(dict)
    for place, text in table.items():
        by_row[place.rows.start][place] = text
    rows = list(by_row.values())
    headers: list[list[Cells]] = []
    for are_values, run in groupby(range(len(rows)), key=lambda n: has_values(rows[n].values())):
        if are_values:
            yield from (_Row(rows[n], _labels(rows, n), headers) for n in run)
        else:
            headers = [[rows[n] for n in run], *headers]


def _labels(rows: Sequence[Cells], index: int) -> set[Words]:
    def lines(others: Sequence[Cells]) -> list[Words]:
        alone = takewhile(lambda row: not has_values(row.values()), others)
        return [row_label(row.values()) for row in alone]

    before, after = lines(rows[:index][::-1]), lines(rows[index + 1 :])
    own = row_label(rows[index].values())
    return {
        sum([*before[:up][::-1], own, *after[:down]], ())
        for up, down in product(range(len(before) + 1), range(len(after) + 1))
    }


def _columns(column: Column, header: Sequence[Cells]) -> list[int]:
    """Return the output's columns that have the headings.

    Markdown has no spans, so an upper heading may stand over any column of its group. If "2024"
    stands over the second "Net", then the second "Gross" is the one for 2024.
    """
    headings = _headings_by_column(header, column.lowest_headings | column.upper_headings)
    under: dict[Words, list[int]] = defaultdict(list)
    for n, found in headings.items():
        if len(lowest := found & column.lowest_headings) > 1:
            lowest -= column.upper_headings
        if len(lowest) == 1:
            under[lowest.pop()].append(n)
    candidates = under[column.heading]
    if column.upper is None:
        return candidates
    over = [n for n, found in headings.items() if column.upper in found]
    if direct := [n for n in candidates if n in over]:
        return direct
    groups = {
        n: group
        for alike in under.values()
        if len(alike) == len(candidates) > 1
        for group, n in enumerate(alike)
    }
    near = [n for first in over[:1] for n in (first, first + 1) if n in groups]
    return [candidates[groups[n]] for n in near[:1]]


def _headings_by_column(header: Sequence[Cells], known: Iterable[Words]) -> dict[int, set[Words]]:
    """Find the known headings in each column but the first, which holds the rows' labels.

    Longer headings take their words first, so that "U.S." is not found in "Non-U.S.".
    """
    words: dict[int, Words] = defaultdict(tuple)
    for row in header:
        for place, text in row.items():
            for n in place.columns:
                words[n] += name_words(text)
    found: dict[int, set[Words]] = {n: set() for n in sorted(words) if n}
    for n, headings in found.items():
        text = f" {' '.join(words[n])} "
        for heading in sorted(known, key=lambda each: (-len(each), each)):
            # Parsers drop the spaces between words.
            phrase = " ?".join(map(re.escape, heading))
            text, count = re.subn(f" {phrase} ", " | ", text, count=1)
            if count:
                headings.add(heading)
    return found


def _text_under(columns: Sequence[int], header: Sequence[Cells], row: Cells) -> str:
    """A heading may stand over a currency sign or a gap, with its number in the next cell."""

    def text_in(wanted: Iterable[int]) -> str:
        return " ".join(text for place, text in row.items() if {*wanted} & {*place.columns})

    cells = (cell for line in header for cell in line.items())
    headed = {n for at, text in cells if name_words(text) and not is_unit(text) for n in at.columns}
    # A number before the first heading shows that the row has slid left, and not right.
    starts_early = has_values([text_in(range(1, min({*headed, *columns} - {0})))])
    if _numbers(text := text_in(columns)) or starts_early:
        return text
    return text_in({n + 1 for n in columns} - headed)


def _numbers(text: str) -> list[Decimal]:
    return [
        Decimal((match["digits"] or "0").replace(",", "")) * (-1 if match["minus"] else 1)
        for match in _NUMBER.finditer(text)
    ]
