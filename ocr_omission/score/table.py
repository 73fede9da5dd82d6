"""A table of facts, as people save it: CSV in any dialect, or XLSX."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.model.boxes import Box
from ocr_omission.score.cells import (
    Cell,
    FactTableError,
    Formatted,
    Row,
    Sheet,
    Unclear,
    column_letters,
    visible_text,
)
from ocr_omission.score.number_formats import shown_text
from ocr_omission.text import UnsureEncodingError, decode_text

_REQUIRED = ("page", "value")
_CORNERS = ("x0", "y0", "x1", "y1")
_COLUMNS = (*_REQUIRED, "kind", *_CORNERS)
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_OPTION = "--encoding cp1252"
_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Fact:
    """A value that the page is known to show."""

    value: str
    kind: str = ""
    box: Box | None = None
    context: str = ""
    """The text around it, for facts that have no place."""
    contradicted: bool = False
    """The data set's own transcription says something else."""


@dataclass(frozen=True)
class FactRow:
    where: str
    """The file and row, for messages."""
    page: str
    fact: Fact


def read_sheets(
    path: Path, encoding: str | None, separator_of: Callable[[str], str], option: str
) -> list[Sheet]:
    """Read a CSV file, or a workbook's sheets. Messages name `option` for setting an encoding."""
    try:
        refuse_large_file(path, MAX_OUTPUT_BYTES)
        data = path.read_bytes()
    except OSError as error:
        raise FactTableError(f"Cannot read {path}: {error.strerror}") from error
    if data.startswith(_ZIP):
        from ocr_omission.score.workbook import read_workbook

        return read_workbook(data, path.name)
    try:
        text = decode_text(data, encoding, may_guess=False)
    except UnicodeDecodeError as error:
        raise FactTableError(
            f"{path.name} is neither CSV nor XLSX. Save it as one of them, or give {option}."
        ) from error
    except UnsureEncodingError as error:
        raise FactTableError(
            f"{path.name}, {error} Save the file as UTF-8, or name its encoding, as in {option}."
        ) from error
    separator = separator_of(text)
    return [Sheet(path.name, _csv_rows(text, path.name, separator), separator)]


def read_facts(path: Path, encoding: str | None = None, option: str = _OPTION) -> list[FactRow]:
    sheets = read_sheets(path, encoding, _separator, option)
    tables = [_facts(sheet) for sheet in sheets if not sheet.is_hidden]
    if all(table is None for table in tables):
        raise FactTableError(f"{path.name} has no header row with the columns 'page' and 'value'.")
    if not (facts := [row for table in tables for row in table or []]):
        raise FactTableError(f"{path.name} has a header but no facts.")
    return facts


def _has_header(text: str, separator: str) -> bool:
    lines = text[:100_000].splitlines()[:_TITLE_ROWS]
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return any(map(_is_header, rows))


def _separator(text: str) -> str:
    """Return the first separator with which the text has a header."""
    return next((s for s in _SEPARATORS if _has_header(text, s)), _SEPARATORS[0])


def _csv_rows(text: str, name: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, dict(enumerate(cells, 1))
    except csv.Error as error:
        raise FactTableError(
            f"{name}, row {number + 1}: {error}. Check its quotation marks."
        ) from error


def _name(cell: Cell) -> str:
    return cell.strip().casefold() if isinstance(cell, str) else ""


def _is_header(cells: Iterable[Cell]) -> bool:
    return set(_REQUIRED) <= set(map(_name, cells))


def _facts(sheet: Sheet) -> list[FactRow] | None:
    """Read the rows under the header, skipping any title. Return None if there is no header."""
    rows = iter(sheet.rows)
    cells = next((cells for _, cells in rows if _is_header(cells.values())), None)
    if cells is None:
        return None
    header = {column: _name(cell) for column, cell in cells.items()}
    if twice := [name for name in _COLUMNS if list(header.values()).count(name) > 1]:
        raise FactTableError(f"{sheet.name} has two columns named '{twice[0]}'.")
    return list(_fact_rows(rows, header, sheet))


def _fact_rows(rows: Iterator[Row], header: dict[int, str], sheet: Sheet) -> Iterator[FactRow]:
    for number, cells in rows:
        where = f"{sheet.name}, row {number}"
        filled = {column: cell for column, cell in cells.items() if str(cell).strip()}
        if not filled or all(_name(cells.get(c, "")) == name for c, name in header.items()):
            continue
        fields = dict.fromkeys(_COLUMNS, "")
        for column, cell in filled.items():
            if header.get(column) in fields:
                text = shown_text(cell) if isinstance(cell, Formatted) else cell
                if isinstance(text, Unclear):
                    address = f"{column_letters(column)}{number}"
                    raise FactTableError(f"{where}: in cell {address}, {text.reason}")
                fields[header[column]] = text.strip()
        fields["value"] = visible_text(fields["value"])
        # In a workbook, a note beside the table is not a value that spilled over.
        if sheet.separator and max(filled) > max(header):
            raise FactTableError(
                f"{where} has more cells than the header. "
                'Put a value that holds the separator in quotes, as in "1,250".'
            )
        for name in _REQUIRED:
            if not fields[name]:
                raise FactTableError(f"{where} has no {name}.")
        box = _box([fields[corner] for corner in _CORNERS], where)
        yield FactRow(where, fields["page"], Fact(fields["value"], fields["kind"], box))


def _box(corners: list[str], where: str) -> Box | None:
    if not any(corners):
        return None
    if not all(corners):
        raise FactTableError(f"{where}: give all of x0, y0, x1 and y1, or none.")
    x0, y0, x1, y1 = (_coordinate(corner, where) for corner in corners)
    if x0 >= x1 or y0 >= y1:
        raise FactTableError(f"{where}: x1 and y1 must be greater than x0 and y0.")
    if max(x1, y1) <= 1:
        raise FactTableError(f"{where}: give the box in pixels, not as fractions of the page.")
    return Box(x0, y0, x1, y1)


def _coordinate(text: str, where: str) -> float:
    if re.fullmatch(r"[1-9]\d?,\d{3}", text):
        raise FactTableError(
            f"{where}: in the coordinate {text}, the comma may mark thousands or decimals. "
            "Write it without one."
        )
    if not re.fullmatch(r"[-+]?\d{1,7}([.,]\d*)?([eE][-+]?0?\d)?", text):
        raise FactTableError(f"{where}: the coordinate '{text}' is not a plain number.")
    return float(text.replace(",", "."))
