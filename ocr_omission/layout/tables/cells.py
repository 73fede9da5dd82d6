"""A table's lines of print, gathered into rows of cells, and those rows into groups."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import Phrase, Row, gap_between

_MOST_LINES_OF_A_GROUP = 2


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


def cell_rows(table: Table) -> list[Row] | None:
    """Return all rows, if they are certain. The first is the header, which may be empty."""
    lines = table.rows[table.body :]
    if table.framed and table.body:
        # A name beside the top row too shows that this row is no header.
        last = table.rows[table.body - 1][-1]
        if any(-math.inf < table.rules.ceiling(line[0]) < last.middle for line in lines[:1]):
            return None
    header, body = _header_rows(table), body_rows(table)
    return header and body and [*header, *body]


def body_rows(table: Table) -> list[Row] | None:
    """Return the rows under the header, each with all lines of its cells, if they are certain."""
    lines = table.rows[table.body :]
    rows = _ruled_rows(lines, table) if table.framed else None
    if lines and not rows and table.value_columns:
        rows = _unruled_rows(lines, table)
        # Text beside no name and no value may belong to the row above or to the one below.
        if any(len(row) > 1 and row[0].columns.start and not table.values_in(row) for row in rows):
            return None
    return rows


def groups_of(table: Table) -> Iterator[tuple[Row, list[Row]]]:
    """Yield each cell of the first column, and the records that it stands beside.

    Without rules, that is certain only where each name is level with its first record, or with
    the middle of its records.
    """
    names = [p for row in table.rows[table.body :] for p in row if p.column == 0]
    records = [rest for row in table.records if (rest := [p for p in row if p.columns.start])]
    if not (names and records):
        return
    if table.framed:
        tops = sorted({table.rules.ceiling(name) for name in names})
        if len(tops) > 1:
            for top, bottom in pairwise([*tops, math.inf]):
                cell = [name for name in names if top < name.middle < bottom]
                yield cell, [row for row in records if top < row[0].middle < bottom]
    elif names[0].row == records[0][0].row and {p.row for p in names} < {r[0].row for r in records}:
        for name, end in zip(names, [*(each.row for each in names[1:]), math.inf], strict=True):
            yield [name], [row for row in records if name.row <= row[0].row < end]
    elif len(names) < len(records):
        yield from _centred_groups(names, records)


def _centred_groups(names: Row, records: list[Row]) -> list[tuple[Row, list[Row]]]:
    """Return the groups, if each name is level with the middle of one and no record is left."""
    groups, rest = [], records
    for name in names:
        offsets = [abs((rest[0][0].middle + row[0].middle) / 2 - name.middle) for row in rest]
        if not offsets or min(offsets) > name.height / 5:
            return []
        size = offsets.index(min(offsets)) + 1
        groups.append(([name], rest[:size]))
        rest = rest[size:]
    return [] if rest else groups


def wrapped_signs(table: Table) -> Iterator[int]:
    """Yield the first word of each number that fills its ruled cell, under its own minus sign."""
    rules, in_order = table.rules, sorted(table.phrases, key=lambda phrase: phrase.words[0])
    for sign, number in pairwise(in_order):
        if sign.text in "-−－" and number.text[0].isdigit() and gap_between(sign, number) < 0:
            is_under = sign.row < number.row and number.middle - sign.middle < 2 * number.height
            edges = number.box.left - number.height / 2, number.box.right
            is_full = all(rules.passes(x, number) for x in edges)
            if is_under and is_full and not rules.under(sign, number):
                yield number.words[0]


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
    # A column without rules may name each row of the ruled columns beside it.
    owners = {line: n for n, line in level}
    if any(
        len({owners.get(p.row, n) for p in row}) > _MOST_LINES_OF_A_GROUP
        for n, row in enumerate(rows)
    ):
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
