"""Whether the rows under a table's header keep their cells in the output."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable
from eval.corpora.table_scoring.output import ParsedOutput, Place
from eval.corpora.table_scoring.text import has_text
from eval.corpora.table_scoring.tracing import Found, Places, in_tables
from eval.stored.table_rule import FEW, FEWEST_CELLS, MOST, Fate


class BodyScore(NamedTuple):
    fate: Fate
    reason: str = ""


def score_body(
    table: LabelledTable,
    output: ParsedOutput,
    found: Found,
    traced: dict[LabelledCell, set[Place | None]],
) -> BodyScore:
    """Classify the body. Wrapped cells, spans and empty columns are not faults."""
    body = table.body
    wanted = Counter(word for cell in body for word in cell.words)
    if len(traced) < min(FEWEST_CELLS, len(body)):
        return BodyScore("unsure", "too few cells can be traced")
    if (wanted & Counter(word for word, _ in found)).total() <= MOST * wanted.total():
        return BodyScore("unsure", "much of it is lost")
    places = in_tables(traced)
    if len(places) < FEW * len(traced):
        return BodyScore("flattened")
    faults = [*_differences(places, table), *_repeats(body, places, found)]
    if faults := [*faults, *_joined_neighbours(table, found)]:
        return min(faults)
    tables = {place.table for each in places.values() for place in each}
    if len(tables) > len({cell.page for cell in body}):
        return BodyScore("unsure", "it is split into several tables")
    columns = [words for number in tables for words in output.columns(number).values()]
    for cell in body:
        is_outside = cell in traced and cell not in places
        if is_outside or not any(has_text(words, cell.words) for words in columns):
            return BodyScore("unsure", f"{cell.text!r} is lost, cut, or outside the table")
    rows = {(place.table, place.rows.start) for _, place in found if place}
    placed = zip(output.words, output.places, strict=True)
    kept = (word for word, at in placed if at and (at.table, at.rows.start) in rows)
    # This counts repeated cells too. It compares letters, as labels and parsers both drop spaces.
    if Counter("".join(wanted.elements())) - Counter("".join(kept)):
        return BodyScore("unsure", "some of it is lost, or outside the table")
    return BodyScore("right")


class _Trace(NamedTuple):
    """A cell's rows, or its columns, in the labels and in one of the output's tables."""

    ours: range
    table: int
    theirs: frozenset[int]
    is_value: bool


def _differences(places: Places, table: LabelledTable) -> Iterator[BodyScore]:
    for way in ("rows", "columns"):
        traces = {}
        for cell, each in places.items():
            # A title may run across the columns, or on into the next row's label.
            if table.is_title(cell):
                continue
            start = cell.row if way == "rows" else cell.column
            ours, number = range(start, start + getattr(cell, way)), min(p.table for p in each)
            theirs = frozenset(n for p in each if p.table == number for n in getattr(p, way))
            traces[_Trace(ours, number, theirs, cell.is_value)] = cell
        for (a, one), (b, other) in combinations(traces.items(), 2):
            if fault := _difference(a, b, way):
                yield fault._replace(reason=f"{one.text!r} and {other.text!r}: {fault.reason}")


def _difference(a: _Trace, b: _Trace, way: str) -> BodyScore | None:
    shared = a.theirs & b.theirs if a.table == b.table else frozenset()
    if not set(a.ours) & set(b.ours):
        if a.theirs == b.theirs and shared and len(a.ours) == len(b.ours) == 1:
            return BodyScore("misplaced", f"two {way} are one")
        return BodyScore("unsure", f"two {way} overlap") if shared else None
    if shared or len(a.ours) > 1 or len(b.ours) > 1 or (a.table != b.table and way == "columns"):
        return None
    return BodyScore("misplaced" if a.is_value and b.is_value else "unsure", f"their {way} differ")


def _repeats(body: Sequence[LabelledCell], places: Places, found: Found) -> Iterator[BodyScore]:
    """Values that cannot be traced must each have a cell in their row, and in their column."""
    rows: dict[int, set[tuple[int, int]]] = defaultdict(set)
    columns: dict[int, set[tuple[int, int]]] = defaultdict(set)
    held: dict[tuple[int, int, str], set[tuple[int, int]]] = defaultdict(set)
    for cell, each in places.items():
        if cell.rows == cell.columns == 1:
            rows[cell.row] |= {(place.table, n) for place in each for n in place.rows}
            columns[cell.column] |= {(place.table, n) for place in each for n in place.columns}
    counts: Counter[tuple[int, int, str]] = Counter()
    for word, place in found:
        if place:
            for row in place.rows:
                held[place.table, row, word] |= {(place.table, n) for n in place.columns}
                counts[place.table, row, word] += 1
    values = [cell for cell in body if cell.is_value]
    in_row = Counter((cell.row, word) for cell in values for word in {*cell.words})
    for cell in values:
        if cell not in places and cell.rows == cell.columns == 1:
            word = cell.words[0]
            standing = set().union(*(held[table, row, word] for table, row in rows[cell.row]))
            tables = {table for table, _ in standing} & {table for table, _ in columns[cell.column]}
            if tables and not standing & columns[cell.column]:
                yield BodyScore("misplaced", f"{cell.text!r} is in another column")
            times = sum(counts[table, row, word] for table, row in rows[cell.row])
            if len(rows[cell.row]) == 1 and len(standing) < in_row[cell.row, word] <= times:
                yield BodyScore("misplaced", f"{cell.text!r} shares a cell with an equal value")


def has_merged_cells(table: LabelledTable, places: Places, found: Found) -> bool:
    """Return whether a value shares a cell of the output with another labelled cell."""
    sharing = Counter(place for each in places.values() for place in each)
    shared = any(sharing[at] > 1 for cell in places if cell.is_value for at in places[cell])
    return shared or any(_joined_neighbours(table, found))


def _joined_neighbours(table: LabelledTable, found: Found) -> Iterator[BodyScore]:
    """Find neighbouring values of a row in one cell, including values that cannot be traced."""
    joined = {(a, b) for (a, here), (b, there) in pairwise(found) if here and here == there}
    joined -= {pair for cell in table.cells for pair in pairwise(cell.words)}
    for left, right in pairwise(sorted(table.body, key=lambda cell: (cell.row, cell.column))):
        are_values = left.row == right.row and left.is_value and right.is_value
        if are_values and (left.words[-1], right.words[0]) in joined:
            yield BodyScore("misplaced", f"{left.text!r} and {right.text!r} share a cell")
