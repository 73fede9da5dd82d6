"""A table as its labels give it, and which of its rows are the header."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from eval.corpora.table_scoring.text import NOTE_MARK, Words, is_amount, is_value, words_of
from ocr_omission.model.boxes import Box, enclosing, overlap


class LabelledCell(NamedTuple):
    """`page` counts from 0, and `box` is in shares of that page, from its top left."""

    text: str
    row: int
    column: int
    rows: int
    columns: int
    page: int
    box: Box
    facts: tuple[str, ...] = ()
    """The numbers in it that a filer tagged, with their signs."""

    @property
    def words(self) -> Words:
        return words_of(self.text)

    @property
    def is_value(self) -> bool:
        """A footnote mark such as (1) is not a value, unless the filer tagged it."""
        return is_value(self.text) and bool(self.facts or not NOTE_MARK.fullmatch(self.text))

    @property
    def column_range(self) -> range:
        return range(self.column, self.column + self.columns)


@dataclass(frozen=True)
class LabelledTable:
    cells: tuple[LabelledCell, ...]

    @cached_property
    def header_rows(self) -> range:
        """The rows above the first row of values that have a cell outside the first column.

        A title above them is in neither the header nor the body.
        """
        left, first = min(cell.column for cell in self.cells), self._first_row_of_values()
        rows = [c.row for c in self.cells if c.row < first and c.column > left and c.words]
        return range(min(rows), max(rows) + 1) if rows else range(first, first)

    @property
    def header(self) -> list[LabelledCell]:
        return [cell for cell in self.cells if cell.row in self.header_rows and cell.words]

    @cached_property
    def body(self) -> list[LabelledCell]:
        """The cells under the header, without the notes that may end a table."""
        rows = [cell.row for cell in self.cells if not self.is_title(cell)]
        below = range(self.header_rows.stop, max(rows, default=0) + 1)
        return [cell for cell in self.cells if cell.row in below and cell.words]

    def is_title(self, cell: LabelledCell) -> bool:
        """Return whether it is text that has a row to itself, which may run across the columns."""
        return self._cells_in_row[cell.row] == 1 and not cell.is_value

    def is_under(self, box: Box, page: int, size: tuple[int, int]) -> bool:
        """Whether a finding overlaps it, given in the pixels of a page of that size."""
        boxes = [cell.box for cell in self.cells if cell.page == page]
        shares = Box(
            box.left / size[0], box.top / size[1], box.right / size[0], box.bottom / size[1]
        )
        return bool(boxes) and overlap(enclosing(boxes), shares) > 0

    @cached_property
    def _cells_in_row(self) -> Counter[int]:
        return Counter(cell.row for cell in self.cells if cell.text.strip())

    def _first_row_of_values(self) -> int:
        """The first below the top to have a label and, in a table of amounts, an amount.

        A tagged amount shows that its row is no header, even at the top.
        """
        top, left = min(c.row for c in self.cells), min(c.column for c in self.cells)
        named = {cell.row for cell in self.cells if cell.column == left and cell.row > top}
        amounts = [cell for cell in self.cells if cell.column > left and is_amount(cell.text)]
        valued, tagged = {c.row for c in amounts}, {c.row for c in amounts if c.facts}
        rows = named & valued if tagged or 2 * len(valued) > len(named) else named
        return min(rows | tagged, default=top + 1)
