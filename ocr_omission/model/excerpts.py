"""Short quotations of the output, with the words that matter marked."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ocr_omission.model.boxes import Box
from ocr_omission.model.words import Word

_CONTEXT_WORDS = 14
_MOST_MARKED = 60
_HEADER_ROWS = 2
_CONTEXT_ROWS = 2

Excerpt = Sequence[tuple[str, bool]]
"""Pieces of running text, each with whether it is marked."""
Place = tuple[int, int]
"""A cell's row and column."""


class TableShown(NamedTuple):
    """What a reviewer needs to see of a broken table."""

    rows: Sequence[Sequence[str]] = ()
    """Part of the output's table, if it has one."""
    marked: Sequence[Place] = ()
    """The cells at fault in `rows`, with the one that is quoted first."""
    boxes: Sequence[Box] = ()
    """The values at fault on the page, with the one that is quoted first."""
    excerpt: Excerpt = ()
    """Where the output has running text instead."""
    text: str = ""
    """All the words of the page's table, to search in."""


def excerpt_of(words: Sequence[Word], marked: Collection[int]) -> Excerpt:
    """Quote the words at these positions, with their neighbours and the output's line breaks."""
    first = sorted(marked)[:_MOST_MARKED]
    near = {at + step for at in first for step in range(-_CONTEXT_WORDS, _CONTEXT_WORDS + 1)}
    pieces: list[tuple[str, bool]] = []
    last = -1
    for at in sorted(each for each in near if 0 <= each < len(words)):
        gap = " … " if at > last + 1 else _gap(words[last], words[at]) if at else ""
        pieces += [(gap, at in marked and last in marked), (words[at].text, at in marked)]
        last = at
    pieces += [(" …", False)] * (0 <= last < len(words) - 1)
    runs = groupby((piece for piece in pieces if piece[0]), key=lambda piece: piece[1])
    return [("".join(text for text, _ in run), is_marked) for is_marked, run in runs]


def cells_around(texts: Mapping[Place, str], marked: Sequence[Place]) -> TableShown:
    """Show a table's top rows, and those around its first two marked cells."""
    known = sorted({row for row, _ in texts})
    near = (n for n in known if any(abs(n - row) <= _CONTEXT_ROWS for row, _ in marked[:2]))
    rows: list[list[str]] = []
    positions: dict[int, int] = {}
    columns = range(max(column for _, column in texts) + 1)
    for row in sorted({*known[:_HEADER_ROWS], *near}):
        if positions and known.index(row) > known.index(max(positions)) + 1:
            rows.append(["…" if not column else "" for column in columns])
        positions[row] = len(rows)
        rows.append([texts.get((row, column), "") for column in columns])
    shown = ((positions[row], column) for row, column in marked if row in positions)
    return TableShown(rows, [*dict.fromkeys(shown)])


def _gap(before: Word, word: Word) -> str:
    is_beside = before.cell and word.cell and before.cell[:2] == word.cell[:2]
    return " | " if is_beside and before.cell != word.cell else word.gap
