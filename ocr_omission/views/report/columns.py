"""Choose the columns of a wide table that fit on a phone or on paper, so that none is cut."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.words import UNSPACED, is_unspaced

_WIDTH = 38
_PADDING = 2
"""Both are in characters."""
_LONGEST_CELL = 80
_UNBROKEN = re.compile(rf"[^\s{UNSPACED}]+")


class ShownCell(NamedTuple):
    text: str
    is_marked: bool = False


def fitted(table: TableShown) -> list[list[ShownCell]]:
    """Keep the quoted cells, the rows' names and the nearest columns. Others become an ellipsis."""
    quoted = [column for _, column in table.marked[:2]]
    # Some parsers pad a table with empty columns.
    columns = [
        n for n in range(len(table.rows[0])) if n in quoted or any(row[n] for row in table.rows)
    ]
    needed, room = {*quoted, *columns[:1]}, _WIDTH
    kept = set()
    for n in sorted(columns, key=lambda n: (n not in needed, abs(n - (quoted or [0])[0]))):
        room -= _PADDING + max(_least_width(row[n]) for row in table.rows)
        if n in needed or room >= 0:
            kept.add(n)
    shown = [n for at, n in enumerate(columns) if n in kept or columns[at - 1] in kept]
    return [
        [
            ShownCell(row[n], True)
            if n in kept and (down, n) in table.marked
            else ShownCell(_shortened(row[n]) if n in kept else "…")
            for n in shown
        ]
        for down, row in enumerate(table.rows)
    ]


def width_of(rows: Sequence[Sequence[ShownCell]]) -> int:
    """The least width in characters that the table needs, if cells break only between words."""
    columns = zip(*rows, strict=True)
    return sum(_PADDING + max(_least_width(cell.text) for cell in column) for column in columns)


def _least_width(text: str) -> int:
    """Chinese may break anywhere, but a number inside it may not."""
    return max([*map(len, _UNBROKEN.findall(text)), 4 * is_unspaced(text)])


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL].rsplit(' ', 1)[0]} …"
