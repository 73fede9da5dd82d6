"""A table as the page has it, in place of the output's. What is in any doubt is left alone."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise, takewhile

from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.tables.cells import cell_rows
from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import SMALL, Phrase, Row
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Rebuild, Rows
from ocr_omission.model.markers import CAPTION
from ocr_omission.model.words import RAISED, Cell, Word, joined, letters_of
from ocr_omission.repair.wording import is_one_word

_Unit = Callable[[Cell], tuple[int, ...]]
"""Names the table or the row of a cell."""
_MOST_HEADER_ROWS = 2
"""A deeper header is joined into one row, so that each column has one name to look it up by."""
_TO_RAISED = str.maketrans("0123456789", RAISED)


def table_edit(tracing: Tracing, is_broken: bool) -> Rebuild | None:
    """Rebuild the table. Unless its structure `is_broken`, only add to its cells."""
    theirs = tracing.alignment.theirs
    if not (
        _is_surely_read(tracing)
        and (rows := rows_of(tracing))
        and (stretch := _replaceable(tracing))
    ):
        return None
    given, keys = _cells_of(theirs[stretch.start : stretch.stop]), _keys_of(rows)
    if _parts_a_name(given, keys) or _joins_names(given, keys):
        return None
    if not (is_broken or _only_adds(given, keys)):
        return None
    first, last = theirs[stretch[0]].origin, theirs[stretch[-1]].origin
    if not (first and first.span and last and last.span and first.file == last.file):
        return None
    return Rebuild(first.file, (first.span[0], last.span[1]), rows)


def _cells_of(words: Sequence[Word]) -> list[dict[int, str]]:
    """Return the letters of each row's cells, by column."""
    rows: dict[tuple[int, ...], dict[int, str]] = defaultdict(lambda: defaultdict(str))
    for word in words:
        if word.cell:
            rows[_row_of(word.cell)][word.cell.column] += letters_of(word.text)
    return [*rows.values()]


def _keys_of(rows: Rows) -> list[list[str]]:
    return [[letters_of(cell) for cell in row] for row in rows]


def _only_adds(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether each row of the output is still one row, with each cell in its column."""
    return all(
        any(all(key in "".join(row[n : n + 1]) for n, key in cells.items()) for row in rows)
        for cells in given
    )


def _parts_a_name(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether the end of a row's name would get a row of its own. It may only be wrapped."""
    names = {cells.get(0) for cells in given}
    return any(
        above[0] and below[0] and not any(below[1:]) and above[0] + below[0] in names
        for above, below in pairwise(rows)
    )


def _joins_names(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether two rows that each have values in the output would get one name."""
    names = [cells.get(0, "") if any(cells[n] for n in cells if n) else "" for cells in given]
    pairs = [above + below for above, below in pairwise(names) if above and below]
    return any(
        pair in row[0] and not below[0] and any(below)
        for row, below in pairwise(rows)
        for pair in pairs
    )


def rows_of(tracing: Tracing) -> Rows | None:
    """Return the text of the table's cells, if the page makes its rows and columns certain."""
    table = tracing.table
    words = (tracing.alignment.ours[n] for phrase in table.phrases for n in tracing.words(phrase))
    if not (table.is_evident and _has_certain_columns(table) and all(map(_can_be_written, words))):
        return None
    if CAPTION.match(table.rows[0][0].text):
        return None
    rows = cell_rows(table) or []
    texts = [_texts(row, tracing) for row in rows]
    levels = sum(not row or row[0].row < table.body for row in rows)
    if levels > _MOST_HEADER_ROWS:
        columns = zip(*texts[:levels], strict=True)
        texts[:levels] = [[" ".join(filter(None, column)) for column in columns]]
    return tuple(map(tuple, texts)) or None


def _can_be_written(word: Word) -> bool:
    """There are no raised characters for a decimal, such as the bound of an error."""
    return "\ufffd" not in word.text and not (word.is_raised and "." in word.text[1:])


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


def _texts(row: Row, tracing: Tracing) -> list[str]:
    cells = [""] * tracing.table.width
    for phrase in sorted(row, key=lambda phrase: (phrase.row, phrase.box.left)):
        text = "".join(_spelt(n, phrase, tracing.alignment) for n in tracing.words(phrase)).strip()
        before = cells[phrase.columns.start]
        is_broken = before[-1:] == "-" and before[-2:-1].isalpha()
        if is_broken and is_one_word(re.split(r"\W", before[:-1])[-1], re.split(r"\W", text)[0]):
            before = before[:-1]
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
    """Return the output's words for the table: whole tables of its own, or else whole rows."""
    if stretch := _own_words(tracing, _table_of):
        return stretch
    stretch = _own_words(tracing, _row_of)
    return stretch if stretch and _may_be_cut_out(tracing, stretch) else None


def _table_of(cell: Cell) -> tuple[int, ...]:
    return cell[:1]


def _row_of(cell: Cell) -> tuple[int, ...]:
    return cell[:2]


def _may_be_cut_out(tracing: Tracing, stretch: range) -> bool:
    """Say whether the rows around it in the output's table are other matter than its own."""
    alignment, table = tracing.alignment, tracing.table
    theirs, header = alignment.theirs, [p for row in table.rows[: table.body] for p in row]
    given = {key_of(theirs[at]) for at in stretch}
    keys = [key_of(alignment.ours[at]) for phrase in header for at in tracing.keyed(phrase)]
    # A table that goes on from the page before has no header of its own there.
    if 2 * sum(key in given for key in keys) <= len(keys):
        return False
    last = theirs[stretch[-1]].cell
    after = next((at for at in range(stretch.stop, len(theirs)) if key_of(theirs[at])), None)
    if after is None or not (last and (cell := theirs[after].cell)) or cell.table != last.table:
        return True
    row = takewhile(lambda word: word.cell and word.cell[:2] == cell[:2], theirs[after:])
    text = joined(list(row))
    link = alignment.link_of_theirs.get(after)
    block = alignment.layout.block_of(link.ours[0]) if link else None
    if link and block and block.table:
        opening = link.ours[0] - alignment.layout.starts[block.lines.start]
        # A name alone in its row opens a section, whose rows still need the header above.
        headers = takewhile(lambda row: len(row) > 1, block.table.rows[: block.table.body])
        top = (phrase for row in headers for phrase in row)
        return block.table is not table and any(opening in phrase.words for phrase in top)
    # A line or two under a table are its note, whatever they look like.
    is_prose = block is not None and (block.type != "table" or len(block.lines) < 3)
    return is_prose and sum(map(str.isalpha, text)) > 4 * sum(map(str.isdigit, text))


def _own_words(tracing: Tracing, unit_of: _Unit) -> range | None:
    """Return the table's words, if there is nothing else among them, and none elsewhere."""
    alignment, table = tracing.alignment, tracing.table
    theirs = alignment.theirs
    printed = [alignment.ours[n] for phrase in table.phrases for n in tracing.words(phrase)]
    if not tracing.places or any(word.style == "struck" for word in printed):
        return None
    wanted = Counter(filter(None, map(key_of, printed)))
    # The tables around it may have the same headings and names, but seldom the same values.
    places = [at for p, at in tracing.places.items() if p.is_value] or [*tracing.places.values()]
    if tracing.cells and unit_of is _row_of:
        first, last = min(places), max(places)
    else:
        first, last = min(tracing.places.values()), max(tracing.places.values())
    lacking = Counter("".join(wanted.elements()))
    lacking.subtract("".join(map(key_of, theirs[first : last + 1])))
    first = _furthest(range(first, -1, -1), "".join(wanted), lacking, theirs, unit_of)
    last = _furthest(range(last, len(theirs)), "".join(wanted), lacking, theirs, unit_of)
    stretch = range(first, last + 1)
    given = Counter(filter(None, (key_of(theirs[n]) for n in stretch)))
    # Words may be spaced otherwise, and a heading may be written out over each of its columns.
    repeatable = _repeatable(tracing, stretch) & wanted.keys()
    more = [key for key in (given - wanted).elements() if key not in repeatable]
    if Counter("".join(more)) - Counter("".join((wanted - given).elements())):
        return None
    for phrase in table.phrases:
        is_lacking = any(given[key_of(alignment.ours[n])] == 0 for n in tracing.keyed(phrase))
        if is_lacking and any(n not in stretch for n in tracing.linked(phrase)):
            return None
    return stretch


def _repeatable(tracing: Tracing, stretch: range) -> set[str]:
    """Return the words of cells that span several, on the page or as the output writes them out."""
    alignment, table = tracing.alignment, tracing.table
    spanning = (p for row in table.rows[: table.body] for p in row if p.column is None)
    keys = {key_of(alignment.ours[at]) for phrase in spanning for at in tracing.keyed(phrase)}
    words = alignment.theirs[stretch.start : stretch.stop]
    cells = {c[:3]: [*map(key_of, run)] for c, run in groupby(words, lambda w: w.cell) if c}
    for (number, row, column), own in cells.items():
        if own in (cells.get((number, row + 1, column)), cells.get((number, row, column + 1))):
            keys.update(key for key in own if not key[:1].isdigit())
    return keys


def _furthest(
    onwards: range, printed: str, lacking: Counter[str], theirs: Sequence[Word], unit_of: _Unit
) -> int:
    """Go to the end of the output's table or row, and on through loose words and further ones for
    as long as they supply letters that are `lacking`, which are struck off."""

    def unit(n: int) -> tuple[int, ...] | int:
        cell = theirs[n].cell
        return unit_of(cell) if cell else n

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
