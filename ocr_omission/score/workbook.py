"""An XLSX workbook as the text that its cells show: 007 and 1.50, not 7 and 1.5."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import openpyxl

from ocr_omission.errors import LimitError
from ocr_omission.limits import MAX_OUTPUT_BYTES
from ocr_omission.score.cells import Cell, FactTableError, Rows, Unclear

_RETYPE = "Format the column as text, and type the value as the page prints it."
_SIGNIFICANT_DIGITS = 15
# Colours and locales, padding and fill: none of it shows as a character.
_INVISIBLE = re.compile(r"\[[^\]]*\]|[_*].")
_NUMBER_FORMAT = re.compile(r"([^0#?]*)([#,]*[0#?,]*[0#?])(?:\.([0#?]*))?([^0#?,]*)")
_DATE_FIELD = re.compile(r'"[^"]*"|\\.|y+|m+|d+|.')
_DATE_CODES = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dd": "%d"}
# Excel's default for dates, which it shows as the reader's own region writes them.
_REGIONAL_DATE = "mm-dd-yy"


def sheets(data: bytes, name: str, exact: bool = False) -> list[tuple[str, Rows]]:
    """Each visible sheet, with the name that messages give it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_OUTPUT_BYTES:
            raise LimitError(f"{name} unpacks past the limit of {MAX_OUTPUT_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            read = {sheet.title: _rows(sheet, exact) for sheet in visible}
    except LimitError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise
        raise FactTableError(f"{name} is not a readable XLSX file. Save it again.") from error
    return [
        (f"{name}, sheet '{title}'" if len(read) > 1 else name, enumerate(rows, 1))
        for title, rows in read.items()
    ]


def _rows(sheet: Any, exact: bool) -> list[list[Cell]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = [[_exact(cell) if exact else _shown(cell) for cell in row] for row in sheet.iter_rows()]
    # In a sheet, a note beside the table is not a value that spilled over.
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) if row else row for row in rows]


def _exact(cell: Any) -> Cell:
    """As it is shown, unless that loses digits or depends on the reader's region."""
    value, shown = cell.value, _shown(cell)
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if value == "#N/A" or isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value == "#N/A" else shown
    is_percent = "%" in cell.number_format
    number = Decimal(f"{value * (100 if is_percent else 1):.{_SIGNIFICANT_DIGITS}g}")
    digits = re.search(r"\d[\d,]*(\.\d+)?", shown) if isinstance(shown, str) else None
    if digits and Decimal(digits[0].replace(",", "")) == abs(number):
        return shown
    return f"{number:f}{'%' * is_percent}"


def _shown(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unclear(f"a cell holds the error {value}.")
    if isinstance(value, date | time | timedelta):
        return _date(value, cell.number_format)
    if isinstance(value, str | bool):
        return str(value)
    return _number(value, cell.number_format)


def _number(value: float, number_format: str) -> Cell:
    exact = Decimal(f"{value:.{_SIGNIFICANT_DIGITS}g}")
    if not abs(exact) < 10**_SIGNIFICANT_DIGITS:
        return Unclear(f"a spreadsheet rounds a number as long as {value:.0f}. {_RETYPE}")
    sections = _INVISIBLE.sub("", number_format).split(";")
    has_own_sign = value < 0 and len(sections) > 1
    section = sections[has_own_sign]
    if section.strip().lower() in ("general", "@", ""):
        return f"{exact:f}"
    if not (parts := _NUMBER_FORMAT.fullmatch(section)):
        return Unclear(f"the number {exact} has the format {number_format}. {_RETYPE}")
    before, whole, decimals, after = (re.sub(r'["\\]', "", part or "") for part in parts.groups())
    amount = abs(exact) * (100 if "%" in before + after else 1)
    rounded = amount.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, Context(prec=300))
    units, _, fraction = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    sign = "-" if value < 0 and not has_own_sign else ""
    point = "." if fraction else ""
    return f"{sign}{before}{units.zfill(whole.count('0'))}{point}{fraction}{after}"


def _date(value: date | time | timedelta, number_format: str) -> Cell:
    pattern = _INVISIBLE.sub("", number_format).split(";")[0]
    fields = _DATE_FIELD.findall(pattern.lower())
    known = all(
        f in _DATE_CODES or f in ("m", "d") or not f.isascii() or not f.isalpha() for f in fields
    )
    regional = number_format == _REGIONAL_DATE or "$-F800" in number_format.upper()
    if not isinstance(value, date) or regional or not known:
        return Unclear(
            f"the spreadsheet holds the date {value}, but not how it is written. {_RETYPE}"
        )
    written = {field: value.strftime(code) for field, code in _DATE_CODES.items()}
    written |= {"m": str(value.month), "d": str(value.day)}
    return "".join(written.get(field, field.strip('"\\')) for field in fields)
