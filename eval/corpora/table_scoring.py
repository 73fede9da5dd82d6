"""What became of a labelled table in a parser's Markdown or HTML, by the labels alone.

It shares no code with `check`, which it is used to judge. `score_table` is the rule that we
publish from, and `score_roughly` a simpler one that looks only at whole cells.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

from lxml import etree, html
from markdown_it import MarkdownIt

from eval.stored.table_rule import FEW, FEWEST_CELLS, MOST, Fate
from ocr_omission.model.boxes import Box, enclosing, overlap

_STRAY_WORD_COST = 0.2
_WORD = re.compile(r"[\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3400-\u9fff]+")
_INLINE = {"a", "b", "code", "del", "em", "i", "mark", "s", "span", "strong", "u"}


class LabelledCell(NamedTuple):
    """`page` counts from 0, and `box` is in shares of that page, from its top left."""

    text: str
    row: int
    column: int
    rows: int
    columns: int
    page: int
    box: Box


@dataclass(frozen=True)
class LabelledTable:
    cells: tuple[LabelledCell, ...]

    def is_under(self, box: Box, page: int, size: tuple[int, int]) -> bool:
        """Whether a finding overlaps it, given in the pixels of a page of that size."""
        boxes = [cell.box for cell in self.cells if cell.page == page]
        shares = Box(
            box.left / size[0], box.top / size[1], box.right / size[0], box.bottom / size[1]
        )
        return bool(boxes) and overlap(enclosing(boxes), shares) > 0


class Score(NamedTuple):
    fate: Fate
    reason: str = ""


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
        runs = groupby(_texts(root), key=lambda run: run[1])
        self.passages = [(_words("".join(text for text, _ in run)), place) for place, run in runs]
        self.words = [word for words, _ in self.passages for word in words]
        self.places = [place for words, place in self.passages for _ in words]

    @cached_property
    def cells_with(self) -> dict[str, list[Place]]:
        """By their whole text, or else by one word of it."""
        whole, part = defaultdict(list), defaultdict(list)
        for words, place in self.passages:
            if place:
                whole["".join(words)].append(place)
                for word in words:
                    part[word].append(place)
        return {**part, **whole}


def score_table(table: LabelledTable, output: ParsedOutput) -> Score:
    """Cells are traced by a word, or two in a row, that the table and its stretch of the output
    each have once. What keeps the meaning is right: wrapped cells, spans, a header on one row."""
    words = {cell: words for cell in table.cells if (words := _words(cell.text))}
    wanted = Counter(word for each in words.values() for word in each)
    stretch = _stretch(wanted, output.words)
    found = [(output.words[n], output.places[n]) for n in stretch]
    places = _traced(words, found)
    if len(places) < FEWEST_CELLS:
        return Score("unsure", "too few cells can be traced")
    if (wanted & Counter(word for word, _ in found)).total() <= MOST * wanted.total():
        return Score("unsure", "much of it is lost")
    in_tables = {cell: cells for cell, each in places.items() if (cells := {*filter(None, each)})}
    if len(in_tables) < FEW * len(places):
        return Score("flattened")
    body = first_body_row(table)
    differences = [*_differences(in_tables, body, table), *_repeats(words, in_tables, body, found)]
    if differences:
        return min(differences)
    if len({place.table for each in in_tables.values() for place in each}) > len(
        {cell.page for cell in words}
    ):
        return Score("unsure", "it is cut across")
    # Without spaces, which labels and parsers both drop.
    rows = {(place.table, place.rows.start) for _, place in found if place}
    passages = (each for each, at in output.passages if at and (at.table, at.rows.start) in rows)
    letters = Counter("".join(map("".join, passages)))
    if Counter("".join(wanted.elements())) - letters:
        return Score("unsure", "some of it is lost, or outside a table")
    return Score("right")


def score_roughly(table: LabelledTable, output: ParsedOutput) -> Fate:
    """By the cells whose text occurs once in the table, wherever the output has them."""
    texts = {cell: "".join(_words(cell.text)) for cell in table.cells}
    counts = Counter(texts.values())
    single = {cell: text for cell, text in texts.items() if text and counts[text] == 1}
    if len(single) < FEWEST_CELLS:
        return "unsure"
    everything = "".join(output.words)
    tabled = "|".join("".join(words) for words, place in output.passages if place)
    present, inside = (sum(t in where for t in single.values()) for where in (everything, tabled))
    if present > MOST * len(single) and inside < FEW * len(single):
        return "flattened"
    places = {cell: output.cells_with.get(text, []) for cell, text in single.items()}
    traced = [(cell, each[0]) for cell, each in places.items() if len(each) == 1]
    fate: Fate = "right" if all(places.values()) else "unsure"
    for (a, here), (b, there) in combinations(traced, 2):
        if here.table != there.table:
            differ = a.row == b.row
        else:
            ours = a.row == b.row, a.column == b.column
            differ = ours != (here.rows == there.rows, here.columns == there.columns)
        if differ and _is_value(a) and _is_value(b):
            return "misplaced"
        fate = "unsure" if differ else fate
    return fate


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _is_value(cell: LabelledCell) -> bool:
    return any(map(str.isdigit, cell.text)) and not any(map(str.isalpha, cell.text))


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


def _weight(word: str) -> int:
    """Neighbouring tables often share their words, and differ in their numbers."""
    return 4 if word[0].isdigit() else 1


def _stretch(wanted: Counter[str], words: Sequence[str]) -> range:
    """Where the output has most of a table's words, and few others."""
    size, lacking = wanted.total(), wanted.copy()
    held, best, end = 0, 0, 0
    for n, word in enumerate(words):
        held += _weight(word) * (lacking[word] > 0)
        lacking[word] -= 1
        if n >= size:
            lacking[words[n - size]] += 1
            held -= _weight(words[n - size]) * (lacking[words[n - size]] > 0)
        if held > best:
            best, end = held, n + 1

    def reach(kept: Sequence[str], further: Sequence[str]) -> int:
        lacking, gains = wanted - Counter(kept), [0.0]
        for word in further:
            gains.append(gains[-1] + (1 if lacking[word] > 0 else -_STRAY_WORD_COST))
            lacking[word] -= 1
        return gains.index(max(gains))

    start = max(0, end - size)
    middle = (start + end) // 2
    end = middle + reach(words[start:middle], words[middle : middle + 2 * size])
    start = middle - reach(words[middle:end], words[max(0, middle - 2 * size) : middle][::-1])
    return range(start, end)


def _traced(
    words: dict[LabelledCell, list[str]], found: Sequence[tuple[str, Place | None]]
) -> dict[LabelledCell, set[Place | None]]:
    ours, theirs = defaultdict(list), defaultdict(list)
    for cell, each in words.items():
        for key in (*each, *pairwise(each)):
            ours[key].append(cell)
    for place, run in groupby(found, key=lambda word: word[1]):
        each = [word for word, _ in run]
        for key in (*each, *pairwise(each)):
            theirs[key].append(place)
    places = defaultdict(set)
    for key, cells in ours.items():
        if len(cells) == len(theirs[key]) == 1:
            places[cells[0]].add(theirs[key][0])
    return places


def first_body_row(table: LabelledTable) -> int:
    """The first after the top one to have a name, and a value if the table is one of values."""
    top, left = min(c.row for c in table.cells), min(c.column for c in table.cells)
    named = {cell.row for cell in table.cells if cell.column == left and cell.row > top}
    valued = {cell.row for cell in table.cells if cell.column > left and _is_value(cell)}
    return min(named & valued if 2 * len(valued) > len(named) else named, default=top + 1)


class _Trace(NamedTuple):
    """A cell's rows, or its columns, in the labels and in one of the output's tables."""

    ours: range
    table: int
    theirs: frozenset[int]
    in_body: bool
    is_value: bool


def _differences(
    places: dict[LabelledCell, set[Place]], body: int, table: LabelledTable
) -> Iterator[Score]:
    # A title within the table may run across its columns, or on into the next row's name.
    widths = Counter(cell.row for cell in table.cells if cell.text.strip())
    for way in ("rows", "columns"):
        traces = {}
        for cell, each in places.items():
            if widths[cell.row] == 1 and not _is_value(cell):
                continue
            start = cell.row if way == "rows" else cell.column
            ours, number = range(start, start + getattr(cell, way)), min(p.table for p in each)
            theirs = frozenset(n for p in each if p.table == number for n in getattr(p, way))
            in_body = cell.row >= body
            traces[_Trace(ours, number, theirs, in_body, in_body and _is_value(cell))] = cell.text
        for (a, one), (b, other) in combinations(traces.items(), 2):
            if difference := _difference(a, b, way):
                yield Score(difference.fate, f"{one!r} and {other!r}: {difference.reason}")


def _difference(a: _Trace, b: _Trace, way: str) -> Score | None:
    shared = a.theirs & b.theirs if a.table == b.table else frozenset()
    if not (a.in_body or b.in_body):
        return None
    if not set(a.ours) & set(b.ours):
        if a.theirs == b.theirs and shared and len(a.ours) == len(b.ours) == 1:
            return Score("misplaced", f"two {way} are one")
        return Score("unsure", f"two {way} overlap") if shared else None
    if shared or len(a.ours) > 1 or len(b.ours) > 1 or (a.table != b.table and way == "columns"):
        return None
    return Score("misplaced" if a.is_value and b.is_value else "unsure", f"their {way} differ")


def _repeats(
    words: dict[LabelledCell, list[str]],
    places: dict[LabelledCell, set[Place]],
    body: int,
    found: Sequence[tuple[str, Place | None]],
) -> Iterator[Score]:
    """Values that cannot be traced must each have a cell in their row, and in their column."""
    rows: dict[int, set[tuple[int, int]]] = defaultdict(set)
    columns: dict[int, set[tuple[int, int]]] = defaultdict(set)
    held: dict[tuple[int, int, str], set[tuple[int, int]]] = defaultdict(set)
    for cell, each in places.items():
        if cell.row >= body and cell.rows == cell.columns == 1:
            rows[cell.row] |= {(place.table, n) for place in each for n in place.rows}
            columns[cell.column] |= {(place.table, n) for place in each for n in place.columns}
    counts: Counter[tuple[int, int, str]] = Counter()
    for word, place in found:
        if place:
            for row in place.rows:
                held[place.table, row, word] |= {(place.table, n) for n in place.columns}
                counts[place.table, row, word] += 1
    values = Counter(
        (cell.row, word) for cell, each in words.items() if _is_value(cell) for word in {*each}
    )
    for cell, (word, *_) in words.items():
        if cell not in places and _is_value(cell) and cell.rows == cell.columns == 1:
            standing = set().union(*(held[table, row, word] for table, row in rows[cell.row]))
            tables = {table for table, _ in standing} & {table for table, _ in columns[cell.column]}
            if tables and not standing & columns[cell.column]:
                yield Score("misplaced", f"{cell.text!r} is in another column")
            times = sum(counts[table, row, word] for table, row in rows[cell.row])
            if len(rows[cell.row]) == 1 and len(standing) < values[cell.row, word] <= times:
                yield Score("misplaced", f"{cell.text!r} shares a cell with its like")
