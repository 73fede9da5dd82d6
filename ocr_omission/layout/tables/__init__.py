"""The tables of a page, from geometry alone: phrases that stand level, between shared gutters.

Distances are in heights of a line.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import (
    YEAR,
    Phrase,
    Row,
    Rules,
    gap_between,
    phrases_of,
    with_signs_joined,
)
from ocr_omission.layout.words import words_of
from ocr_omission.model.boxes import Box, enclosing, overlap
from ocr_omission.model.markers import CAPTION
from ocr_omission.model.reading import Line
from ocr_omission.model.rows import rows_of

_LEADING = 0.7
_ROW_REACH = 3
_PROSE_LENGTH = 12
_BOX = attrgetter("box")


def tables_of(
    lines: Sequence[Line], chosen: Sequence[int], rules: Sequence[Box]
) -> Iterator[tuple[list[int], Table]]:
    """Yield the tables that some of a page's lines make, each with the positions of its lines."""
    words = [word for n in chosen for word in words_of(lines[n], n)]
    taken: set[int] = set()
    for phrases, drawn in phrases_of(words, lines, rules):
        for table in _tables(phrases, drawn):
            members = {words[n].line for phrase in table.phrases for n in phrase.words}
            if table.is_table and taken.isdisjoint(members):
                taken |= members
                own = (n for n, word in enumerate(words) if word.line in members)
                positions = {n: position for position, n in enumerate(own)}
                for phrase in table.phrases:
                    phrase.words, phrase.parts = [positions[n] for n in phrase.words], ()
                yield [n for n in chosen if n in members], table


def _tables(phrases: list[Phrase], rules: Rules) -> Iterator[Table]:
    for frame in rules.frames():
        inside = {
            p
            for p in phrases
            if frame.top < p.middle < frame.bottom and overlap(p.box, frame) > 0.5
        }
        inside -= _title(inside, rules)
        rows = [
            with_signs_joined(row, rules)
            for row in rows_of((replace(p) for p in phrases if p in inside), _BOX)
        ]
        if sum(len(row) > 1 for row in rows) > 1 and (table := Table(rows, rules, True)).is_table:
            phrases = [phrase for phrase in phrases if phrase not in inside]
            yield table
    prose = _prose(phrases)
    in_prose = {phrase for paragraph in prose for phrase in paragraph}
    walls = [enclosing(phrase.box for phrase in paragraph) for paragraph in prose]
    rows = [
        with_signs_joined(part, rules)
        for row in rows_of((phrase for phrase in phrases if phrase not in in_prose), _BOX)
        for part in _between(row, walls)
    ]
    for stack in _stacks(rows, walls):
        if sum(len(row) > 1 for row in stack) > 2:
            yield _without_neighbours(Table(_trimmed(stack), rules))


def _title(framed: set[Phrase], rules: Rules) -> set[Phrase]:
    """Return a caption that is set within a table's frame, in a cell across its top."""
    first = min(framed, key=lambda phrase: phrase.box[1::-1], default=None)
    if not (first and CAPTION.match(first.text)):
        return set()
    cell = {phrase for phrase in framed if rules.ceiling(phrase) < first.middle}
    return cell if all(len(row) == 1 for row in rows_of(cell, _BOX)) else set()


def _without_neighbours(table: Table) -> Table:
    """A few words of the text beside a table make no column of it."""
    if not table.full_rows:
        return table
    edges = {0, table.width - 1} - {*table.headings, *table.value_columns}
    filled = Counter(phrase.columns.start for phrase in table.phrases)
    sparse = {n for n in edges if filled[n] < len(table.full_rows) / 8}
    rows = [[p for p in row if p.columns.start not in sparse] for row in table.rows]
    if not sparse or sum(len(row) > 1 for row in rows) < 3:
        return table
    return Table(_trimmed([*filter(None, rows)]), table.rules)


def _prose(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Long lines, set close under each other. Those that end level with values name rows."""
    paragraphs: list[list[Phrase]] = []
    growing: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        x0, y0, x1, _ = phrase.box
        growing = [each for each in growing if y0 - each[-1].box.bottom < _LEADING * phrase.height]
        above = (each for each in growing if abs(each[-1].box.left - x0) < 3 * phrase.height)
        paragraph = next(above, [])
        is_long = x1 - x0 > _PROSE_LENGTH * phrase.height
        if paragraph and not is_long:
            growing.remove(paragraph)
        elif is_long and not paragraph:
            paragraphs.append(paragraph)
            growing.append(paragraph)
        paragraph.append(phrase)
    values = sorted((phrase.middle, phrase.box.left) for phrase in phrases if phrase.is_value)

    def names_a_row(line: Phrase) -> bool:
        low, high = (bisect(values, (line.middle + way * line.height / 5,)) for way in (-1, 1))
        return any(x > line.box.right for _, x in values[low:high])

    return [p for p in paragraphs if len(p) > 2 and sum(map(names_a_row, p)) < len(p) / 3]


def _between(row: Row, walls: Sequence[Box]) -> Iterator[Row]:
    """What stands beside a paragraph is not in a row with what stands on its other side."""
    level = [wall for wall in walls if wall.top < row[0].middle < wall.bottom]

    def side(phrase: Phrase) -> int:
        return sum(wall.left < phrase.box.left for wall in level)

    return (list(part) for _, part in groupby(row, key=side))


def _stacks(rows: Sequence[Row], walls: Sequence[Box]) -> list[list[Row]]:
    """Rows that follow each other closely, with no prose or caption between them."""
    stacks: list[list[Row]] = []
    growing: list[list[Row]] = []
    for row in rows:
        x0, y0, x1, _ = enclosing(phrase.box for phrase in row)
        height = max(phrase.height for phrase in row)
        growing = [each for each in growing if y0 - each[-1][0].box.bottom < _ROW_REACH * height]
        over = [each for each in growing if any(_reaches(above, x0, x1) for above in each[-4:])]
        stack = over[0] if over else []
        for other in over[1:]:
            # Headings that are set at different heights begin apart.
            if sum(len(each) > 1 for each in other) < 3 or len(stack) < 3:
                stack[:] = sorted(stack + other, key=lambda each: each[0].middle)
                other.clear()
        growing = [each for each in growing if each not in over]
        if CAPTION.match(row[0].text):
            continue
        between = Box(x0, stack[-1][0].middle, x1, y0) if stack else None
        if not between or any(overlap(between, wall) for wall in walls) or not _goes_on(stack, row):
            # A heading may stand alone above the first full row.
            stack = [*reversed([*_lone(reversed(stack))])]
            stacks.append(stack)
        stack.append(row)
        growing.append(stack)
    return stacks


def _reaches(row: Row, x0: float, x1: float) -> bool:
    return row[0].box.left < x1 and x0 < row[-1].box.right


def _lone(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if len(row) > 1:
            return
        yield row


def _goes_on(stack: Sequence[Row], row: Row) -> bool:
    """After a break, a row must fit the columns. Under values, a new header is a new table."""
    full = [each for each in stack[-30:] if len(each) > 1]
    if len(row) == 1 or not full:
        return True
    widest, lone = max(reversed(full), key=len), [*_lone(reversed(stack))]

    def under(phrase: Phrase) -> list[Phrase]:
        return [other for other in widest if gap_between(phrase, other) < 0]

    if any(len(under(phrase)) == len(widest) for (phrase,) in lone):
        return False
    pitches = [b[0].middle - a[0].middle for a, b in pairwise(stack[-8:])]
    pitch, height = row[0].middle - stack[-1][0].middle, row[0].height
    is_apart = pitch > median(pitches or [height]) + height
    is_bridged = any(len(under(phrase)) > 1 for (phrase,) in lone)
    is_break = is_apart or is_bridged
    if any(p.is_value for p in full[-1][1:]) and not any(p.is_value for p in row):
        is_dated = any(YEAR.fullmatch(p.text) for p in row[1:]) and lone and len(full) > 2
        return not (is_break or is_dated)
    if not is_break:
        return True
    if len(full) > 2 and is_bridged and row[0].text == full[0][0].text:
        return False
    partners = [under(phrase) for phrase in row]
    if len(full) < 3 and not is_bridged:
        return sum(map(bool, partners)) > 1
    return len({each[0] for each in partners if len(each) == 1}) >= 0.8 * len(row)


def _trimmed(stack: Sequence[Row]) -> list[Row]:
    """Without the lone lines at its ends, but for headings, and the ends of wrapped cells."""
    full = [n for n, row in enumerate(stack) if len(row) > 1]
    first, last = full[0], full[-1]
    widest = max(stack, key=len)

    def is_close(above: int, reach: float) -> bool:
        lower = stack[above + 1][0]
        return lower.box.top - stack[above][0].box.bottom < reach * lower.height

    while first and stack[first - 1][0].box.left > widest[0].box.right and is_close(first - 1, 1):
        first -= 1
    while last + 1 < len(stack) and is_close(last, _LEADING / 2):
        (phrase,) = stack[last + 1]
        if not phrase.text[0].islower() or sum(gap_between(phrase, p) < 0 for p in widest) != 1:
            break
        last += 1
    return list(stack[first : last + 1])
