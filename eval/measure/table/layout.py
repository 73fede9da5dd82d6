"""Telling a table's header and rows from the titles, comments and notes around them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from eval.measure.table.sheet import Row, chosen_sheet, listed, no_table, visible_rows
from eval.measure.table.spelling import is_missing, is_number_or_date
from eval.measure.table.values import Grid, Value, month_of
from ocr_omission.errors import OcrOmissionError
from ocr_omission.score.cells import Sheet, column_letters

_TITLE_ROWS = 50
_MOST_WORDS_IN_A_NAME = 7
_COMMENT = re.compile(r"#(?! of )|//")
_COMMENT_AMONG_ROWS = re.compile(r"(?:#|//) (?!of |\d)")
"""Rows may be named "#f00", "# 1" or "# of users"."""
_NOTE = re.compile(r"[#*†]|//|sep=|.*(?::(?: |$)|：)")
_EMPTY = Value("", "")


def find_table(
    sheets: Sequence[Sheet], file: str, wanted: str | None, max_cells: int
) -> tuple[Grid, list[str]]:
    """Return the table, with no `plain` spelling yet for text, and notes on what was left out."""
    sheet = chosen_sheet(sheets, file, wanted)
    rows, hidden = visible_rows(sheet, max_cells)
    if not any(len(row.cells) > 1 for row in rows) or len(rows) < 2:
        raise no_table(file)
    header = _header(rows, sheet.name)
    below = [row for row in rows if row.number > header.number and row.texts != header.texts]
    body = _body(below, header)
    grid = _grid(header, body, sheet.name)
    hidden += [f"sheet '{one.title}'" for one in sheets if one.is_hidden]
    used = {header.number, *grid.row_numbers}
    passed = [row.number for row in rows if row.number not in used]
    notes = [f"Left out of {sheet.name}, as hidden: {'; '.join(hidden)}."] if hidden else []
    if passed:
        notes.append(f"Left out of {sheet.name}, as titles or notes: {listed('row', passed)}.")
    return grid, notes


def _header(rows: list[Row], name: str) -> Row:
    """Find the header: the first row of several cells that is no title, comment or note."""
    wide = [row for row in rows if len(row.cells) > 1]
    left, right = min(wide[-1].cells), wide[-1].end
    # The header of two columns may name only the second.
    wide = [row for row in rows if len(row.cells) > 1 or row.end == right == left + 1]
    wide = _without_comments(wide, name)[:_TITLE_ROWS]
    while len(wide) > 2 and len(wide[0].cells) == 1 and _has_numbers_under(wide[1], wide[2]):
        wide.pop(0)
    start = 0
    for index, (row, below) in enumerate(pairwise(wide[1:]), 1):
        above = wide[start:index]
        is_wider = row.end > max(one.end for one in above)
        is_over_numbers = _has_numbers_under(row, below)
        if all(map(_is_keyed_note, above)) and (row.is_apart or is_wider or _is_labels(row)):
            start = index if is_wider or not _is_keyed_note(row) else start
        elif is_wider and _is_labels(row) and row.is_apart:
            start = index
        elif is_wider and is_over_numbers:
            # A header that lacks its last name, over a row of words, looks the same.
            is_short_header = len(above) == 1 and row.end == above[0].end + 1
            start = start if is_short_header and not _has_figures(above[0]) else index
        elif row.is_apart and is_over_numbers and len(above) == 1 and _has_figures(above[0]):
            start = index
        elif row.is_apart and is_over_numbers and (len(above) > 1 or " " in above[0].texts[0]):
            raise OcrOmissionError(
                f"{name}: both row {above[0].number} and row {row.number} look like a header. "
                "Keep one table, and start each row of notes with #."
            )
    return wide[start]


def _without_comments(rows: list[Row], name: str) -> list[Row]:
    """Drop leading comments, but keep a header that starts with #, as numpy's does."""
    count = next((i for i, row in enumerate(rows) if not _is_comment(row)), 0)
    if not count:
        return rows
    last, first = rows[count - 1], rows[count]
    if last.end != first.end or _is_labels(first) or not _has_figures(first):
        return rows[count:]
    if any(_is_prose(text.lstrip("#/ ")) for text in last.texts):
        raise OcrOmissionError(
            f"{name}: row {last.number} may be a comment or the header, as row {first.number} "
            "holds values. Remove the comment, or the mark that starts the header."
        )
    column, cell = next(iter(last.cells.items()))
    unmarked = {**last.cells, column: cell._replace(text=cell.text.lstrip("#/ ") or cell.text)}
    return [last._replace(cells=unmarked), *rows[count:]]


def _is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.texts[0])) and (row.texts[0] != "#" or len(row.cells) == 1)


def _is_prose(text: str) -> bool:
    return bool(_NOTE.match(text)) or len(text.split()) > _MOST_WORDS_IN_A_NAME or "。" in text


def _is_period(text: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", text) or month_of(text))


def _is_labels(row: Row) -> bool:
    """Say whether a row has only words, years or months, as a header does."""
    return not is_number_or_date(row.texts[0]) and all(
        _is_period(text) or not (is_number_or_date(text) or is_missing(text)) for text in row.texts
    )


def _has_figures(row: Row) -> bool:
    return any(text[0].isdigit() or is_number_or_date(text) for text in row.texts[1:])


def _is_keyed_note(row: Row) -> bool:
    """Say whether a row is a note such as "Author:,Ann" or "Exported,2026-01-31"."""
    is_key = row.texts[0].endswith((":", "："))
    return is_key or (
        len(row.cells) == 2 and is_number_or_date(row.texts[1]) and not _is_labels(row)
    )


def _has_numbers_under(row: Row, below: Row) -> bool:
    """Say whether a row is of labels, and the row below it ends in a number or date."""
    return _is_labels(row) and row.end == below.end and is_number_or_date(below.texts[-1])


def _body(rows: list[Row], header: Row) -> list[Row]:
    """Return the data rows, without comments and notes. A name with no values is a data row."""
    full = [
        row for row in rows if len(row.cells) > 1 and not _COMMENT_AMONG_ROWS.match(row.texts[0])
    ]
    while len(full) > 1 and _is_footnote(full[-1], header):
        full.pop()
    if not full:
        return []
    left = min(min(row.cells) for row in (header, *full))
    names = [row.cells[left].text for row in full if left in row.cells]
    are_ordinal = all(is_number_or_date(name) or month_of(name) for name in names)
    are_prose = any(map(_is_prose, names))
    kept = {row.number for row in full}
    has_ended = False
    for row in (row for row in rows if len(row.cells) == 1 and row.end >= left):
        text, is_past = row.texts[0], row.number > full[-1].number
        has_ended = has_ended or (is_past and row.is_apart)
        if row.end > left:
            is_kept = not is_past and row.end <= header.end
        elif are_ordinal:
            is_kept = bool(is_number_or_date(text) or month_of(text))
        else:
            is_note = _is_prose(text) and not are_prose
            is_kept = not (is_note or has_ended or (is_past and row.is_bare))
        kept.update([row.number] if is_kept else ())
    return [row for row in rows if row.number in kept]


def _is_footnote(row: Row, header: Row) -> bool:
    """Say whether a row is a note that its comma split, such as "Source: Ann, Bo"."""
    is_marked = bool(_NOTE.match(row.texts[0]))
    is_words = not any(map(is_number_or_date, row.texts[1:])) or _is_labels(row)
    return is_marked and is_words and (row.is_apart or row.end != header.end)


def _grid(header: Row, body: list[Row], name: str) -> Grid:
    if not body:
        raise OcrOmissionError(f"{name} has a header but no rows.")
    if wider := next((row for row in body if row.end > header.end), None):
        raise OcrOmissionError(
            f"{name}, row {wider.number} has more cells than the header, row {header.number}: "
            f"cell {column_letters(wider.end)}{wider.number} is in a column with no name. Name "
            'every column, and put a value that holds the separator in quotes, as in "1,250". '
            f"If row {header.number} is a title, start it with #."
        )
    numbers = sorted({column for row in (header, *body) for column in row.cells})
    names = [header.cells.get(column, _EMPTY).text for column in numbers]
    if "" in names[1:]:
        address = f"{column_letters(numbers[names.index('', 1)])}{header.number}"
        raise OcrOmissionError(
            f"{name}, cell {address}: a column has no name. Give the table one header row."
        )
    if all(map(is_number_or_date, names)):
        raise OcrOmissionError(
            f"{name}, row {header.number} holds only values. Add a header row above it."
        )
    if twice := [cell for cell, n in Counter(map(str.casefold, names)).items() if n > 1]:
        raise OcrOmissionError(f"{name} has two columns named '{twice[0]}'. Rename one.")
    columns = [[row.cells.get(column, _EMPTY) for row in body] for column in numbers]
    return Grid(name, names, columns, [row.number for row in body], numbers)
