"""Choose the columns of a wide table that fit on a phone or on paper, so that none is cut."""

from typing import NamedTuple

from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.words import is_unspaced

_WIDTH = 38
"""In characters, of which a cell's padding takes two."""
_LONGEST_CELL = 80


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
        room -= 2 + max(_least_width(row[n]) for row in table.rows)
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


def _least_width(text: str) -> int:
    return 4 if is_unspaced(text) else max(map(len, text.split()), default=0)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL].rsplit(' ', 1)[0]} …"
