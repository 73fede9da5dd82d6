"""Cells that keep their row and column, and yet stand with the wrong heading, group or line."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from ocr_omission.judges.tables.remarks import Fault
from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.tables.cells import body_rows, groups_of
from ocr_omission.layout.tables.phrases import Phrase, Row
from ocr_omission.model.words import Cell, Word

_HEADER_ROWS = 8
"""A first record that lies deeper in the output's table goes on from another page."""


def wrong_partners(tracing: Tracing) -> Iterator[Fault]:
    if tracing.cells and tracing.table.is_evident:
        yield from _wrong_header(tracing)
        yield from _cut_words(tracing)
        yield from _wrong_groups(tracing)
        yield from _wrong_sections(tracing)
        yield from _moved_lines(tracing)


def _wrong_header(tracing: Tracing) -> Iterator[Fault]:
    table = tracing.table
    header = [phrase for row in table.rows[: table.body] if len(row) > 1 for phrase in row]
    first = next((p for row in table.records[:2] for p in row if p in tracing.cells), None)
    if not (header and first):
        return
    above = _words_above(tracing, first)
    cell, given = tracing.cells[first], _spelt(above)
    phrases = {*header, *table.headings.values()}
    apart = {each for each in phrases if _is_apart(tracing, each, cell, given)}
    lowest = apart.intersection(table.headings.values())
    is_apart = len(lowest) > max(1, (table.width - 1) / 2) or len(apart) > max(2, len(phrases) / 2)
    if is_apart and cell.row < _HEADER_ROWS:
        yield Fault(first, "header apart", [" ".join(phrase.text for phrase in header)])
    else:
        yield from _wrong_headings(tracing, header, above, cell.table)
        yield from _cut_headings(tracing, above)


def _is_apart(tracing: Tracing, heading: Phrase, first: Cell, above: str) -> bool:
    """Say whether the output has a heading, and not in the table of the first record."""
    cells = [tracing.alignment.theirs[at].cell for at in tracing.linked(heading)]
    is_outside = bool(cells) and not any(cell and cell.table == first.table for cell in cells)
    is_name = not heading.is_value or heading.row > 0
    return is_outside and is_name and _text(tracing, [heading]) not in above


def _words_above(tracing: Tracing, first: Phrase) -> list[Word]:
    """Return the words of the output's table, in the rows just over a phrase."""
    theirs, cell, words = tracing.alignment.theirs, tracing.cells[first], []
    for at in range(tracing.places[first] - 1, -1, -1):
        other = theirs[at].cell
        if not other or other.table != cell.table or other.row < cell.row - first.row:
            break
        words += [theirs[at]] * (other.row < cell.row)
    return words[::-1]


def _wrong_headings(
    tracing: Tracing, header: Row, above: list[Word], number: int
) -> Iterator[Fault]:
    """Yield each heading that the output sets over a column which has another in its row."""
    table = tracing.table
    texts = {phrase: _text(tracing, [phrase]) for phrase in header}
    for column, (home, value) in _homes(tracing, number).items():
        given = _spelt(word for word in above if word.cell and _is_in_column(word.cell, home))
        own = [
            phrase
            for phrase in table.phrases
            if phrase.row < table.body and column in phrase.columns
        ]
        printed = _text(tracing, own)
        for heading, text in texts.items():
            if len(text) < 3 or text in printed or text not in given:
                continue
            is_displaced = len(heading.columns) > 1 and any(
                each.row == heading.row and texts[each] not in given for each in own
            )
            if is_displaced or (column in table.headings and table.is_ruled_off(heading, value)):
                yield Fault(value, "heading", (heading.text, value.text))


def _cut_headings(tracing: Tracing, above: list[Word]) -> Iterator[Fault]:
    """Yield each heading over several others that the output cuts across a row's cells."""
    table, alignment = tracing.table, tracing.alignment
    cells = [_spelt(words) for _, words in groupby(above, lambda word: word.cell)]
    rows = [_spelt(words) for _, words in groupby(above, lambda word: word.cell and word.cell.row)]
    for heading in chain(*table.rows[: table.body]):
        words = [alignment.ours[at] for at in tracing.words(heading)]
        under = [table.headings[n] for n in heading.columns if n in table.headings]
        # Headings that are set close together are one phrase too, but with a wider gap in it.
        is_one = not heading.parts and alignment.lines[words[0].line].exact
        is_over_others = sum(each.row > heading.row for each in under) > 1
        if is_one and is_over_others and heading.text[0] not in "(（":
            text = _spelt(words)
            if any(text in row for row in rows) and not any(text in cell for cell in cells):
                yield Fault(heading, "heading cut", [heading.text])


def _homes(tracing: Tracing, number: int) -> dict[int, tuple[int, Phrase]]:
    """Return the output's column for each of the page's, and a phrase that went there."""
    went: dict[int, dict[int, Row]] = defaultdict(lambda: defaultdict(list))
    for phrase in (phrase for row in tracing.table.records for phrase in row):
        cell = tracing.cells.get(phrase)
        if cell and phrase.column and (cell.table, cell.columns) == (number, 1):
            went[phrase.column][cell.column].append(phrase)
    most = {n: max(each.items(), key=lambda pair: len(pair[1])) for n, each in went.items()}
    return {n: (home, phrases[0]) for n, (home, phrases) in most.items()}


def _cut_words(tracing: Tracing) -> Iterator[Fault]:
    """Yield each word whose pieces stand side by side in several cells, as in |20|07|."""
    alignment, table = tracing.alignment, tracing.table
    theirs, stretch = alignment.theirs, tracing.stretch
    given = {key_of(theirs[at]) for at in stretch}
    lacking = {
        key: (phrase, alignment.ours[at].text)
        for phrase in table.phrases
        for at in tracing.keyed(phrase)
        if alignment.line_of(at).exact and (key := key_of(alignment.ours[at])) not in given
    }
    for left, right in pairwise(theirs[stretch.start : stretch.stop]) if lacking else ():
        is_cut = (
            left.cell and right.cell and left.cell != right.cell and left.cell[:2] == right.cell[:2]
        )
        if is_cut and (found := lacking.get(key_of(left) + key_of(right))):
            yield Fault(found[0], "word cut", [found[1]])


def _wrong_groups(tracing: Tracing) -> Iterator[Fault]:
    """Yield each record whose first cell in the output names another of the page's groups."""
    groups = list(groups_of(tracing.table))
    if all(len(records) < 2 for _, records in groups):
        return
    names = {_text(tracing, name): name for name, _ in groups}
    theirs, cells = tracing.alignment.theirs, tracing.cells
    first_cells = defaultdict(list)
    for word in theirs[tracing.stretch.start : tracing.stretch.stop]:
        if word.cell and not word.cell.column:
            first_cells[word.cell].append(word)
    given = {
        (cell.table, cell.row + down): _spelt(words)
        for cell, words in first_cells.items()
        for down in range(min(cell.rows, len(tracing.table.rows)))
    }
    # Where each name is level with its first record, an empty cell goes on with the name above.
    if all(records and name[0].row == records[0][0].row for name, records in groups):
        for number, row in sorted({cell[:2] for cell in cells.values()}):
            given.setdefault((number, row), given.get((number, row - 1), ""))
    for name, records in groups:
        for record in records:
            rows = {cells[phrase][:2] for phrase in record if phrase in cells}
            other = given.get(rows.pop(), "") if len(rows) == 1 else ""
            if other in names and other not in _text(tracing, name):
                phrase = next(each for each in record if each in cells)
                yield Fault(phrase, "group", (record[0].text, name[0].text, names[other][0].text))


def _wrong_sections(tracing: Tracing) -> Iterator[Fault]:
    """Yield each record that has moved past a name that stands alone over a run of rows."""
    table, cells = tracing.table, tracing.cells
    alone = (row[0] for row in table.rows[table.body :] if len(row) == 1)
    heads = [head for head in alone if head.columns.start == 0 and head in cells]
    for record in table.records if len(heads) > 1 else ():
        traced = [phrase for phrase in record if phrase in cells]
        if len(traced) < 2 or len({cells[phrase][:2] for phrase in traced}) > 1:
            continue
        cell = cells[traced[0]]
        near = [head for head in heads if cells[head].table == cell.table]
        if any(cells[head].row == cell.row for head in near):
            continue
        own = next((head for head in reversed(near) if head.row < record[0].row), None)
        over = (head for head in near if cells[head].row < cell.row)
        given = max(over, key=lambda head: (cells[head].row, head.row), default=None)
        if own and given and own is not given and not given.text[0].islower():
            yield Fault(traced[0], "group", (record[0].text, own.text, given.text))


def _moved_lines(tracing: Tracing) -> Iterator[Fault]:
    """Yield each line of a wrapped cell that the output has in another row's cell."""
    table, cells = tracing.table, tracing.cells
    if len(table.rows) - table.body == len(table.records):
        return
    homes: dict[tuple[int, int], Row] = {}
    for row in body_rows(table) or ():
        level = Counter(phrase.row for phrase in row).most_common(1)[0][0]
        places = {cells[p][:2] for p in row if p.row == level and p in cells and p.columns.start}
        if len(places) == 1 and len(table.rows[level]) > 1:
            homes[places.pop()] = row
    for home, row in homes.items():
        for upper, line in pairwise(sorted(row, key=lambda p: (p.columns.start, p.row))):
            is_wrapped = upper.columns == line.columns and (table.framed or line.text[0].islower())
            if not (is_wrapped and upper in cells and line in cells and cells[line].rows == 1):
                continue
            other = homes.get(cells[line][:2], row)
            if (
                other is not row
                and cells[upper][:2] == home
                and not table.spans_rows(line, other[0])
            ):
                yield Fault(line, "beside", (line.text, row[0].text, other[0].text))


def _is_in_column(cell: Cell, column: int) -> bool:
    return cell.column <= column < cell.column + cell.columns


def _text(tracing: Tracing, phrases: Row) -> str:
    return _spelt(tracing.alignment.ours[at] for each in phrases for at in tracing.words(each))


def _spelt(words: Iterable[Word]) -> str:
    return "".join(map(key_of, words))
