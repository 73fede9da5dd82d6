"""The rows and columns of tables, in whichever language they are written."""

import re
from dataclasses import dataclass, field
from typing import Literal

from ocr_omission.formats.markup.printout import Printer, Syntax
from ocr_omission.model.words import Cell, Span

Kind = Literal["html", "pipes", "otsl", "tex"]

# Of OTSL, in which some models write tables: cells, and those that continue the one to the left,
# the one above, or both.
_OTSL_CELLS, _OTSL_SPANS = ("fcel", "ecel", "ched", "rhed", "srow"), ("lcel", "ucel", "xcel")
OTSL_TAGS = (*_OTSL_CELLS, *_OTSL_SPANS)


@dataclass
class Table:
    number: int
    kind: Kind
    outer_cell: int | None
    """The cell that holds it."""
    row: int = -1
    column: int = 0
    is_in_row: bool = False
    above: dict[int, int] = field(default_factory=dict)
    """The last cell that began in each column."""
    delimiter_row: int | None = None
    """The last row under which one stood."""


class TablePrinter(Printer):
    """Gives each run its cell."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        super().__init__(source, syntax)
        self.tables: list[Table] = []

    def is_in(self, kind: str) -> bool:
        return bool(self.tables) and self.tables[-1].kind == kind

    def open_table(self, kind: Kind, at: int) -> Table:
        self.tables.append(Table(len(self.out.tables), kind, self.cell))
        self.out.tables.append((at, at))
        self.cell = None
        return self.tables[-1]

    def extend_table(self, at: int) -> None:
        number = self.tables[-1].number
        self.out.tables[number] = self.out.tables[number][0], at

    def close_table(self, at: int) -> None:
        if self.is_in("html"):
            self.end_row_group()
        if not self.is_in("pipes"):  # which ends with its last row
            self.extend_table(at)
        self.cell = self.tables.pop().outer_cell

    def end_row_group(self) -> None:
        """End a table's head, body or foot, and cut short the cells that span past it."""
        self.end_cell()
        table, cells = self.tables[-1], self.out.cells
        for at in table.above.values():
            if cells[at].rows > (left := table.row + 1 - cells[at].row):
                cells[at] = cells[at]._replace(rows=left)
        table.above, table.is_in_row = {}, False

    def next_row(self) -> None:
        self.end_cell()
        table = self.tables[-1]
        table.row, table.column, table.is_in_row = table.row + 1, 0, True

    def next_cell(self, at: int, rows: int = 1, columns: int = 1) -> None:
        table, cells = self.tables[-1], self.out.cells
        if not table.is_in_row:
            self.next_row()
        self.end_cell()
        self.gap(" ", at)
        while table.kind == "html" and table.column in table.above:
            if (above := cells[table.above[table.column]]).row + above.rows <= table.row:
                break
            table.column += above.columns
        self.cell = table.above[table.column] = len(cells)
        cells.append(Cell(table.number, table.row, table.column, rows, columns))
        table.column += columns

    def end_cell(self) -> None:
        self.cell = None

    def otsl_tag(self, name: str, span: Span) -> None:
        if name == "nl":
            if self.is_in("otsl"):
                self.next_row()
                if not re.compile(r"\s*<(?:[eflux]cel|[cr]hed|srow)>").match(self.source, span[1]):
                    self.close_table(span[1])
            return
        table = self.tables[-1] if self.is_in("otsl") else self.open_table("otsl", span[0])
        continued = table.above.get(table.column - (name == "lcel"))
        if name in _OTSL_CELLS or continued is None:
            self.next_cell(span[0])
            return
        cell = self.out.cells[continued]
        rows, columns = table.row - cell.row + 1, table.column - cell.column + 1
        self.out.cells[continued] = cell._replace(rows=rows, columns=max(columns, cell.columns))
        table.above[table.column] = continued
        table.column += 1
