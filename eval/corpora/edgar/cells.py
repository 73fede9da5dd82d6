"""A filing's tables as a reader sees them, from the cells of their HTML.

Filers lay a table out on a finer grid than it shows: `$`, `)` and `%` have cells of their own, and
empty ones make the gaps. No parser is asked to guess that grid.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from eval.corpora.edgar.labels import Character, facts_of, words_of
from eval.corpora.table_scoring import LabelledCell, LabelledTable
from ocr_omission.model.boxes import Box, enclosing

_BEFORE_A_VALUE, _AFTER_A_VALUE = set("$€£¥("), set(")%")


@dataclass
class _Cell:
    rows: range
    columns: range
    characters: list[Character]

    @property
    def signs(self) -> set[str]:
        return {character.text for character in self.characters}


def tables_of(
    characters: Sequence[Character], size: tuple[float, float]
) -> Iterator[LabelledTable]:
    """Those with a tagged number and two rows and columns. Others only arrange text."""
    tables: dict[int, list[_Cell]] = {}
    inked = (character for character in characters if not character.is_blank)
    for place, run in groupby(inked, key=lambda character: character.cell):
        if place:
            table, row, column, rows, columns = place
            cell = _Cell(range(row, row + rows), range(column, column + columns), list(run))
            _add(cell, tables.setdefault(table, []))
    for cells in tables.values():
        down, across = _lines([c.rows for c in cells]), _lines([c.columns for c in cells])
        tagged = any(each.kind == "number" for cell in cells for each in cell.characters)
        if tagged and len(down) > 1 and len(across) > 1:
            yield LabelledTable(tuple(_labelled(cell, down, across, size) for cell in cells))


def _add(cell: _Cell, cells: list[_Cell]) -> None:
    """A sign joins the value that it touches."""
    last = cells[-1] if cells else cell
    touch = last.rows == cell.rows and last.columns.stop == cell.columns.start
    if touch and (last.signs <= _BEFORE_A_VALUE or cell.signs <= _AFTER_A_VALUE):
        last.columns = range(last.columns.start, cell.columns.stop)
        last.characters += cell.characters
    else:
        cells.append(cell)


def _lines(spans: Sequence[range]) -> list[int]:
    """The fewest rows, or columns, of the fine grid such that every cell lies on one."""
    lines: list[int] = []
    for span in sorted(spans, key=lambda span: span.stop):
        if not lines or lines[-1] < span.start:
            lines.append(span[-1])
    return lines


def _labelled(
    cell: _Cell, down: list[int], across: list[int], size: tuple[float, float]
) -> LabelledCell:
    rows = [n for n, line in enumerate(down) if line in cell.rows]
    columns = [n for n, line in enumerate(across) if line in cell.columns]
    text = " ".join(word.text for word in words_of(cell.characters, 1))
    x0, y0, x1, y1 = enclosing(character.ink for character in cell.characters)
    box = Box(x0 / size[0], y0 / size[1], x1 / size[0], y1 / size[1])
    facts = tuple(fact.value for fact in facts_of(cell.characters, 1) if fact.kind == "number")
    return LabelledCell(text, rows[0], columns[0], len(rows), len(columns), 0, box, facts)
