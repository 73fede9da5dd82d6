"""A table as the page has it, in place of the output's. What is in any doubt is left alone."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import SMALL, Phrase, Row
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Rebuild, Rows
from ocr_omission.model.words import RAISED, Word

_TO_RAISED = str.maketrans("0123456789", RAISED)


def table_edit(tracing: Tracing) -> Rebuild | None:
    theirs = tracing.alignment.theirs
    if not (
        _is_surely_read(tracing)
        and (rows := rows_of(tracing))
        and (stretch := _replaceable(tracing))
    ):
        return None
    first, last = theirs[stretch[0]].origin, theirs[stretch[-1]].origin
    if not (first and first.span and last and last.span and first.file == last.file):
        return None
    return Rebuild(first.file, (first.span[0], last.span[1]), rows)


def rows_of(tracing: Tracing) -> Rows | None:
    """Return the text of the table's cells, if the page makes its rows and columns certain."""
    table = tracing.table
    words = (tracing.alignment.ours[n] for phrase in table.phrases for n in tracing.words(phrase))
    if not (table.is_evident and _has_certain_columns(table)) or any(
        "\ufffd" in w.text for w in words
    ):
        return None
    return tuple(tuple(_texts(row, tracing)) for row in _rows(table) or ()) or None


def _has_certain_columns(table: Table) -> bool:
    body = [row for row in table.full_rows if row[0].row >= table.body]
    each_apart = all(
        None not in (columns := [phrase.column for phrase in row]) and len({*columns}) == len(row)
        for row in body
    )
    used = {phrase.column for row in body for phrase in row}
    # A line over several columns with nothing under it may be their headings, set close.
    headed = {n for row in table.rows[: table.body] for phrase in row for n in phrase.columns}
    all_used = table.framed or (len(used) == table.width and headed == {*table.headings})
    # Names between columns of values may begin a second table, set beside the first.
    values = sorted(table.value_columns)
    is_one = table.framed or all(after - before == 1 for before, after in pairwise(values))
    return each_apart and all_used and is_one


def _is_surely_read(tracing: Tracing) -> bool:
    """Of a scan, we trust only the words that the output has too."""
    alignment = tracing.alignment
    for phrase in tracing.table.phrases:
        for n in tracing.keyed(phrase):
            link = alignment.link_of_ours.get(n)
            if not alignment.line_of(n).exact and not (link and link.how == "same"):
                return False
    return True


def _header_rows(table: Table) -> list[Row] | None:
    """A heading goes on in the line under it, unless it stands over several columns."""
    rows: list[Row] = [[]]
    tops: dict[int, tuple[int, Phrase]] = {}
    for phrase in reversed([*chain(*table.rows[: table.body])]):
        under = [tops[n] for n in phrase.columns if n in tops]
        level, below = max(under, key=lambda each: each[0], default=(0, None))
        if below and (below.columns != phrase.columns or table.rules.under(phrase, below)):
            if len(phrase.columns) < len(below.columns) and len(table.rows[below.row]) > 1:
                return None
            level += 1
        elif below and not (table.framed or phrase.is_tight_over(below)):
            level += 1
        rows += [[] for _ in range(len(rows), level + 1)]
        rows[level].append(phrase)
        tops |= dict.fromkeys(phrase.columns, (level, phrase))
    return rows[::-1]


def _rows(table: Table) -> list[Row] | None:
    """The lines of print, gathered into rows. The first is the header, which may be empty."""
    lines = table.rows[table.body :]
    if table.framed and table.body:
        # A name beside the top row too shows that this row is no header.
        last = table.rows[table.body - 1][-1]
        if any(-math.inf < table.rules.ceiling(line[0]) < last.middle for line in lines[:1]):
            return None
    rows = _ruled_rows(lines, table) if table.framed else None
    if not rows and table.value_columns:
        rows = _unruled_rows(lines, table)
        # Text beside no name and no value may belong to the row above or to the one below.
        if any(len(row) > 1 and row[0].columns.start and not table.values_in(row) for row in rows):
            return None
    header = _header_rows(table)
    return header and rows and [*header, *rows]


def _ruled_rows(lines: Sequence[Row], table: Table) -> list[Row] | None:
    """A cell that spans rows goes in the first. None if the rules do not part every row."""
    rows: list[Row] = []
    reached = -math.inf
    under = [(table.rules.ceiling(phrase), phrase) for line in lines for phrase in line]
    for ceiling, phrase in sorted(under, key=lambda each: each[0]):
        if not rows or ceiling - reached > phrase.height / 2:
            rows.append([])
            reached = ceiling
        rows[-1].append(phrase)
    values = [(n, p.column) for n, row in enumerate(rows) for p in table.values_in(row)]
    level = {(n, p.row) for n, row in enumerate(rows) for p in table.values_in(row)}
    if len({line for _, line in level}) < len(level):
        return None
    return rows if len(rows) > (len(table.records) > 1) and len({*values}) == len(values) else None


def _unruled_rows(lines: Sequence[Row], table: Table) -> list[Row]:
    rows = [[*lines[0]]]
    for above, line, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        if _goes_on(rows[-1], above, line, below, table):
            rows[-1] += line
        else:
            rows.append([*line])
    return rows


def _goes_on(row: Row, above: Row, line: Row, below: Row | None, table: Table) -> bool:
    """Whether a line belongs to the row before it, whose last line is `above`."""
    first = line[0]
    is_named, is_tight = first.columns.start == 0, above[0].is_tight_over(first)
    reads_on = is_tight and (first.text[0].islower() or first.text[0] in "(（")
    if table.values_in(line) or (is_named and len(line) > 1):
        has_room = not {p.column for p in row} & {p.column for p in line[is_named:]}
        has_name_only = all(phrase.columns.start == 0 for phrase in row)
        needs_name = has_name_only and (reads_on or not is_named)
        return has_room and (_overlaps(above[0], first) or needs_name)
    if _overlaps(above[0], first):
        return True
    starts = [each[0].box.left for each in (row, below) if each]
    hangs = is_tight and len(row) > 1 and first.box.left > max(starts) + first.height / 5
    return (reads_on or hangs) and not (below and _overlaps(first, below[0]))


def _overlaps(above: Phrase, below: Phrase) -> bool:
    """As a value does with each line of a name, when it is set halfway between them."""
    return below.box.top < above.box.bottom - below.height / 4


def _texts(row: Row, tracing: Tracing) -> list[str]:
    cells = [""] * tracing.table.width
    for phrase in sorted(row, key=lambda phrase: (phrase.row, phrase.box.left)):
        text = "".join(_spelt(n, phrase, tracing.alignment) for n in tracing.words(phrase)).strip()
        before = cells[phrase.columns.start]
        is_broken = before[-1:] == "-" and before[-2:-1].isalpha()
        space = "" if not before or is_broken or _is_wide(before[-1] + text[0]) else " "
        cells[phrase.columns.start] = before + space + text
    # Markdown has no spans, and a program looks for a heading over each of its columns.
    for phrase in row:
        for column in phrase.columns if phrase.row < tracing.table.body else ():
            cells[column] = cells[column] or cells[phrase.columns.start]
    return cells


def _is_wide(text: str) -> bool:
    return any(unicodedata.east_asian_width(character) in "WF" for character in text)


def _spelt(position: int, phrase: Phrase, alignment: Alignment) -> str:
    """A footnote's mark must not become a digit of the value before it."""
    word = alignment.ours[position]
    is_small = (
        phrase.text[-1].isdigit() and alignment.line_of(position).height < SMALL * phrase.height
    )
    text = word.text.translate(_TO_RAISED) if word.style == "raised" or is_small else word.text
    return " " * bool(word.gap) + text


def _replaceable(tracing: Tracing) -> range | None:
    """The output's words for the table, if there is nothing else among them, and none elsewhere."""
    alignment, table = tracing.alignment, tracing.table
    theirs = alignment.theirs
    printed = [alignment.ours[n] for phrase in table.phrases for n in tracing.words(phrase)]
    if not tracing.places or any(word.style == "struck" for word in printed):
        return None
    wanted = Counter(filter(None, map(key_of, printed)))
    first, last = min(tracing.places.values()), max(tracing.places.values())
    lacking = Counter("".join(wanted.elements()))
    lacking.subtract("".join(map(key_of, theirs[first : last + 1])))
    first = _furthest(range(first, -1, -1), "".join(wanted), lacking, theirs)
    last = _furthest(range(last, len(theirs)), "".join(wanted), lacking, theirs)
    stretch = range(first, last + 1)
    given = Counter(filter(None, (key_of(theirs[n]) for n in stretch)))
    # Words may be spaced otherwise, and a heading may be written out over each of its columns.
    more = [key for key in (given - wanted).elements() if key not in wanted or key[0].isdigit()]
    if Counter("".join(more)) - Counter("".join((wanted - given).elements())):
        return None
    for phrase in table.phrases:
        is_lacking = any(given[key_of(alignment.ours[n])] == 0 for n in tracing.keyed(phrase))
        if is_lacking and any(n not in stretch for n in tracing.linked(phrase)):
            return None
    return stretch


def _furthest(onwards: range, printed: str, lacking: Counter[str], theirs: Sequence[Word]) -> int:
    """To the end of the output's table, and on through loose words and whole tables for as long
    as they supply letters that are `lacking`, which are struck off."""

    def unit(n: int) -> tuple[bool, int]:
        cell = theirs[n].cell
        return (True, cell.table) if cell else (False, n)

    end = onwards[0]
    for each, run in groupby(onwards[1:], key=unit):
        positions = [*run]
        keys = [key_of(theirs[n]) for n in positions]
        letters = Counter("".join(keys))
        if each != unit(end) and (letters - lacking or not all(key in printed for key in keys)):
            break
        # Punctuation on a line of its own is the table's only if more of the table follows.
        if letters or theirs[positions[0]].line == theirs[end].line or each == unit(end):
            lacking.subtract(letters)
            end = positions[-1]
    return end
