"""The text of a table's cells as the page has them, if its rows and columns are certain."""

import re
import unicodedata

from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.layout.tables.cells import cell_rows
from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import SMALL, Phrase, Row, is_currency
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Rows
from ocr_omission.model.markers import CAPTION
from ocr_omission.model.words import RAISED, Word
from ocr_omission.repair.wording import is_one_word

_MOST_HEADER_ROWS = 2
"""A deeper header is joined into one row, so that each column has one name to look it up by."""
_TO_RAISED = str.maketrans("0123456789", RAISED)


def rows_of(tracing: Tracing) -> Rows | None:
    """Return the text of the table's cells, if the page makes its rows and columns certain."""
    table = tracing.table
    words = (tracing.alignment.ours[n] for phrase in table.phrases for n in tracing.words(phrase))
    if not (table.is_evident and _has_certain_columns(table) and all(map(_can_be_written, words))):
        return None
    if CAPTION.match(table.rows[0][0].text) or _has_doubtful_heading(table):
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
    rows = (row for row in table.full_rows if row[0].row >= table.body)
    body = [
        [p for p, after in zip(row, [*row[1:], None], strict=True) if not _is_sign_of(p, after)]
        for row in rows
    ]
    each_apart = all(
        None not in (columns := [phrase.column for phrase in row]) and len({*columns}) == len(row)
        for row in body
    )
    used = {phrase.column for row in body for phrase in row}
    # A line over several columns with nothing under it may be their headings, set close.
    headed = {n for row in table.rows[: table.body] for phrase in row for n in phrase.columns}
    all_used = table.framed or (len(used) == table.width and headed == {*table.headings})
    # Names between columns of values may begin a second table, set beside the first.
    between = {*range(min(table.value_columns, default=0), max(table.value_columns, default=0))}
    named = {p.column for row in body for p in row if any(map(str.isalnum, p.text))}
    is_one = table.framed or not (between - table.value_columns) & named
    return each_apart and all_used and is_one


def _has_doubtful_heading(table: Table) -> bool:
    """Say whether a heading that we put over one column may stand over several.

    It may if the heading below it is found again under a wider one beside it.
    """
    for row in table.rows[: table.body - 1] if table.body else ():
        below = {n: phrase.text for n, phrase in table.headings.items() if phrase.row > row[0].row}
        grouped = {
            below.get(n) for phrase in row if len(phrase.columns) > 1 for n in phrase.columns
        }
        if any(phrase.column in below and below[phrase.column] in grouped for phrase in row):
            return True
    return False


def _is_sign_of(phrase: Phrase, after: Phrase | None) -> bool:
    """Say whether a phrase is only the currency sign of the next one in its column."""
    return after is not None and is_currency(phrase.text) and phrase.columns == after.columns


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
