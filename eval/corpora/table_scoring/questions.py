"""Turns each tagged number of a page's tables into a question: a row label and column headings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable
from eval.corpora.table_scoring.text import NOTE_MARK, Words, has_phrase, is_amount, words_of


class Column(NamedTuple):
    """A column, as someone who knows the table would describe it."""

    heading: Words
    """Its lowest heading."""
    upper: Words | None
    """The heading above that tells it from other columns with the same lowest one, if any."""
    lowest_headings: frozenset[Words]
    upper_headings: frozenset[Words]
    """These two are of the whole table."""


class Question(NamedTuple):
    """What the lookup is told about a fact. It does not include the value."""

    label: Words
    occurrence: int
    occurrences: int
    """The row is this one, from 0, of the page's rows of values that have the label."""
    is_distinctive: bool
    """Whether no other label on the page contains this one."""
    column: Column


class TableFact(NamedTuple):
    table: int
    value: str
    question: Question | None
    """None if its row has no label, or no heading tells its column from the others."""


def name_words(text: str) -> Words:
    """Return the words of a label or heading, without footnote marks such as (1) or (a)."""
    return words_of(NOTE_MARK.sub(" ", text))


def is_unit(text: str) -> bool:
    """Return whether a cell of a header only gives a unit, such as (in millions)."""
    return text.startswith("(") and text.endswith(")")


def row_label(texts: Iterable[str]) -> Words:
    """Return the first cell of a row, with any cells of words that directly follow it."""
    first, *rest = [text for text in texts if text] or [""]
    following = takewhile(lambda text: any(map(str.isalpha, text)), rest)
    return () if is_amount(first) else name_words(" ".join([first, *following]))


def table_facts(tables: Sequence[LabelledTable]) -> Iterator[TableFact]:
    """Yield each tagged number that has a cell to itself, in the tables of one page."""
    rows = [(number, row) for number, table in enumerate(tables) for row in _rows(table)]
    labels = [row_label(cell.text for cell in row) for _, row in rows]
    with_values = [n for n, (_, row) in enumerate(rows) if has_values(c.text for c in row)]
    for n, (number, row) in enumerate(rows):
        label = labels[n]
        alike = [other for other in with_values if labels[other] == label]
        is_distinctive = not any(other != label and has_phrase(other, label) for other in labels)
        for cell in row:
            if len(cell.facts) == 1 and cell.words == words_of(cell.facts[0]):
                column, question = _column(cell, tables[number]), None
                if label and column and n in alike:
                    question = Question(label, alike.index(n), len(alike), is_distinctive, column)
                yield TableFact(number, cell.facts[0], question)


def has_values(texts: Iterable[str]) -> bool:
    """Return whether a row has an amount. A row of years or dates is a header."""
    return any(map(is_amount, texts))


def _rows(table: LabelledTable) -> list[list[LabelledCell]]:
    rows = defaultdict(list)
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.column)):
        if cell.row >= table.header_rows.stop:
            rows[cell.row].append(cell)
    return list(rows.values())


def _column(cell: LabelledCell, table: LabelledTable) -> Column | None:
    left = min(each.column for each in table.cells)
    columns = {c.column for c in table.body if c.column > left and c.is_value}
    stacks = {column: stack for column in columns if (stack := _headings(column, table))}
    if cell.column not in stacks:
        return None
    lowest = frozenset(stack[0] for stack in stacks.values())
    uppers = frozenset(heading for stack in stacks.values() for heading in stack[1:])
    heading, *above = stacks.pop(cell.column)
    if not (alike := [stack for stack in stacks.values() if stack[0] == heading]):
        return Column(heading, None, lowest, uppers)
    upper = next((each for each in above if not any(each in stack for stack in alike)), None)
    return Column(heading, upper, lowest, uppers) if upper else None


def _headings(column: int, table: LabelledTable) -> list[Words]:
    """Return the headings over a column from the lowest up, without units.

    A column whose lowest heading has no words, such as "$", cannot be named and has none.
    """
    above = [c for c in table.cells if c.row in table.header_rows and column in c.column_range]
    above.sort(key=lambda cell: -cell.row)
    named = (name_words(cell.text) for cell in above if not is_unit(cell.text))
    return list(takewhile(bool, named))
