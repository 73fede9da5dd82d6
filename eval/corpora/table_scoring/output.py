"""A parser's Markdown or HTML, as text and table cells."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from lxml import etree, html
from markdown_it import MarkdownIt

from eval.corpora.table_scoring.text import Words, words_of

_INLINE = {"a", "b", "code", "del", "em", "i", "mark", "s", "span", "strong", "u"}


class Place(NamedTuple):
    """A cell of the output."""

    table: int
    rows: range
    columns: range


class ParsedOutput:
    """Markdown or HTML, as a renderer shows it. Make one for all the tables of a document."""

    def __init__(self, markup: str) -> None:
        # An indented line is text that a parser has set as it stood, and no code.
        renderer = MarkdownIt("commonmark").enable("table").disable(["code", "list"])
        root = html.fromstring(f"<div>{renderer.render(markup)}</div>")
        self.words: list[str] = []
        self.places: list[Place | None] = []
        """The cell that each word is in."""
        self.tables: dict[int, dict[Place, str]] = defaultdict(dict)
        """The text of each table's cells, row by row."""
        for place, run in groupby(_texts(root), key=lambda piece: piece[1]):
            text = "".join(text for text, _ in run)
            words = words_of(text)
            self.words += words
            self.places += [place] * len(words)
            if place:
                cells = self.tables[place.table]
                cells[place] = (cells.get(place, "") + text).strip()

    def columns(self, table: int, rows: range | None = None) -> dict[int, Words]:
        """Return the words of each column from the top down, in all rows or in some."""
        columns: dict[int, Words] = defaultdict(tuple)
        for place, text in self.tables[table].items():
            if rows is None or place.rows.start in rows:
                for column in place.columns:
                    columns[column] += words_of(text)
        return columns


def _texts(root: html.HtmlElement) -> Iterator[tuple[str, Place | None]]:
    places = {}
    for number, table in enumerate(root.iter("table")):
        taken: set[tuple[int, int]] = set()
        for row, cells in enumerate(table.xpath("tr | */tr")):
            column = 0
            for cell in cells.xpath("td | th"):
                while (row, column) in taken:
                    column += 1
                down, across = (cell.get(span, "") for span in ("rowspan", "colspan"))
                rows = range(row, row + (int(down) if down.isdecimal() else 1))
                columns = range(column, column + (int(across) if across.isdecimal() else 1))
                taken.update(product(rows, columns))
                places[cell] = Place(number, rows, columns)
    within: list[Place | None] = [None]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            within.append(places.get(element, within[-1]))
        else:
            within.pop()
        text = element.text if event == "start" else element.tail
        yield " " * (element.tag not in _INLINE) + (text or ""), within[-1]
