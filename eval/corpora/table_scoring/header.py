"""Whether each heading of a table stands, in one piece, over its columns in the output."""

from collections import Counter
from collections.abc import Sequence

from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable
from eval.corpora.table_scoring.output import ParsedOutput, Place
from eval.corpora.table_scoring.text import Words, has_text, is_amount, words_of
from eval.corpora.table_scoring.tracing import Found, Places
from eval.stored.table_rule import HEADER_FATES, HeaderFate

_Traced = Sequence[tuple[LabelledCell, Place]]


def score_header(
    table: LabelledTable, output: ParsedOutput, places: Places, found: Found
) -> HeaderFate:
    """Return the worst fate of any heading. A table without a header has none to get wrong.

    A heading may wrap over rows, share a cell with the heading under it, or lose its span.
    """
    # A title within the body may be written in any column, so it says nothing about columns.
    cells = [
        (cell, place)
        for cell, each in places.items()
        if cell.columns == 1 and not table.is_title(cell)
        for place in each
    ]
    cells.sort(key=lambda pair: (pair[0].row, pair[0].column, pair[1].table))

    def fate_of(heading: LabelledCell) -> HeaderFate:
        under = [place for cell, place in cells if cell.column in heading.column_range]
        number = next((place.table for place in [*under, *(at for _, at in cells)]), None)
        beside = [(cell, place) for cell, place in cells if place.table == number]
        columns = _header_columns(table, output, beside)
        having = [n for n, words in columns.items() if has_text(words, heading.words)]
        if any(_is_over(heading, column, beside) for column in having):
            return "right"
        if has_text([word for word, at in found if not at or at.table != number], heading.words):
            return "detached"
        if having:
            return "shifted"
        if Counter("".join(heading.words)) <= Counter("".join(map("".join, columns.values()))):
            return "cut"
        return "detached" if has_text(output.words, heading.words) else "missing"

    return max(map(fate_of, table.header), key=HEADER_FATES.index, default="right")


def _header_columns(table: LabelledTable, output: ParsedOutput, cells: _Traced) -> dict[int, Words]:
    """Return each column's words in the nearest rows without values above the traced cells."""
    if not cells:
        return {}
    number, first = cells[0][1].table, min(place.rows.start for _, place in cells)
    # Headings can be amounts too, and the output may have cut them.
    headings = "".join(word for cell in table.header for word in cell.words)
    with_values = {
        place.rows.start
        for place, text in output.tables[number].items()
        if is_amount(text) and not all(word in headings for word in words_of(text))
    }
    last = max((row for row in range(first) if row not in with_values), default=-1)
    top = max((row + 1 for row in with_values if row < last), default=0)
    return output.columns(number, range(top, last + 1))


def _is_over(heading: LabelledCell, column: int, cells: _Traced) -> bool:
    """Return whether an output column holds the heading's values, or is a gap next to them."""
    before, after = heading.column, heading.column + heading.columns
    if any(c.column in heading.column_range and column in at.columns for c, at in cells):
        return True
    return all(at.columns.stop <= column for c, at in cells if c.column < before) and all(
        at.columns.start > column for c, at in cells if c.column >= after
    )
