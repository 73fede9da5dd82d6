"""Labelled tables written as a faultless parser would write them: the scorer's control."""

from collections.abc import Iterable
from html import escape

from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable


def as_markdown(tables: Iterable[LabelledTable]) -> str:
    """Markdown has no spans, so a cell's text goes in the first row and column that it covers."""
    blocks = []
    for table in tables:
        rows = [[_escaped(cell.text) if cell else "" for cell in row] for row in _grid(table)]
        rows.insert(1, ["---"] * len(rows[0]))
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(blocks)


def as_html(tables: Iterable[LabelledTable]) -> str:
    return "\n\n".join(map(_html_table, tables))


def _html_table(table: LabelledTable) -> str:
    covered: set[tuple[int, int]] = set()
    markup = ""
    for r, row in enumerate(_grid(table)):
        markup += "<tr>"
        for c, cell in enumerate(row):
            if cell:
                text = escape(" ".join(cell.text.split()))
                markup += f'<td rowspan="{cell.rows}" colspan="{cell.columns}">{text}</td>'
                covered |= {(r + y, c + x) for y in range(cell.rows) for x in range(cell.columns)}
            elif (r, c) not in covered:
                markup += "<td></td>"
        markup += "</tr>"
    return f"<table>{markup}</table>"


def _grid(table: LabelledTable) -> list[list[LabelledCell | None]]:
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    rows = range(min(c.row for c in table.cells), max(c.row + c.rows for c in table.cells))
    columns = range(
        min(c.column for c in table.cells), max(c.column_range.stop for c in table.cells)
    )
    return [[cells.get((row, column)) for column in columns] for row in rows]


def _escaped(text: str) -> str:
    return escape(" ".join(text.split()), quote=False).replace("|", r"\|").replace("*", r"\*")
