"""A table's numbers and dates, however their author's region writes them, in one spelling."""

import datetime
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from eval.measure.table.values import Grid, Value, is_currency
from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.dates import days_meant

_EMPTY = {"", "-", "–", "—", "n/a", "#n/a"}
_EMPTY_AMONG_NUMBERS = {"na", "nan", "null"}
"""Among words, these are words: NA is Namibia."""
_NUMBER = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>[A-Z]{0,2}[^\w\s+(.,-]|[A-Z]{3}(?= )|kr\.?)?"
    r" ?(?P<sign>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*)(?P<power>[eE][-+]?\d\d?)?(?P<after>[-)]?)"
    # Other letters need a space before them, as 1080p and 3rd are names.
    r"(?P<unit> ?[%$¢-¥₠-₿元]|[nμum]?s|[kKMGT]i?B| ?°[CF]| [^\W\d][^\s\d]{0,7})?\)?"
)
_WRITTEN = {
    point: re.compile(
        rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{2,3}})*[{group} '’]\d{{3}})?"
        rf"(?:[{point}]\d+)?"
    )
    for point, group in (".,", ",.")
}
_TOO_LONG = 10**30
"""From here on, digits are an identifier."""
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?Z?$")
_SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d|\d\d?-[a-z]{3}-\d\d", re.IGNORECASE)
_YEARS_IN_DOUBT = range(30, 69)
"""Excel reads these as 19xx, and POSIX as 20xx."""
_LIST = re.compile(r"\d+,\d+")
_DOUBTS = {
    "decimal": "may have a decimal mark or a thousands separator. Say which mark is the decimal "
    'one in content/studies.toml: options = { decimal = "." } or ","',
    "dates": "may have its day or its month first. Say which in content/studies.toml: "
    'options = { dates = "dmy" } or "mdy"',
    "century": "may be in either of two centuries. Write its year with four digits",
}

_Readings = dict[str, str]
"""A cell's plain spelling under each convention that could have written it."""


def with_plain_spellings(grid: Grid, separator: str, options: Mapping[str, str]) -> Grid:
    """Normalise numbers and dates. An ambiguous cell follows the options, or else its column."""
    readings = [
        {cell.text: _readings(cell.text) for cell in column if not cell.plain}
        for column in grid.columns
    ]
    if options.get("decimal", "." if _has_points(grid, separator) else "") == ".":
        readings = list(map(_without_lists, readings))
    # Another column's decimal commas decide nothing, but they are a reason to ask.
    has_commas = any("," in _evident(column) for column in readings)
    columns = [
        _plain_column(grid, index, column, None if has_commas else separator, options)
        for index, column in enumerate(readings)
    ]
    return replace(grid, columns=columns)


def is_number_or_date(text: str) -> bool:
    return bool(_readings(text))


def is_missing(text: str) -> bool:
    return text.casefold() in _EMPTY or text.casefold() in _EMPTY_AMONG_NUMBERS


def _has_points(grid: Grid, separator: str) -> bool:
    """Say whether a workbook stores a fraction, or a comma-separated file has a decimal point."""
    cells = (cell for column in grid.columns[1:] for cell in column)
    if separator == ",":
        return any("." in cell.text and "." in _readings(cell.text) for cell in cells)
    return any("." in cell.plain for cell in cells)


def _without_lists(column: dict[str, _Readings]) -> dict[str, _Readings]:
    """Treat cells such as 1,2 as text. In a table with decimal points they may be lists."""
    with_commas = [text for text, readings in column.items() if readings.keys() == {","}]
    if with_commas and all(map(_LIST.fullmatch, with_commas)):
        return {text: {} if "," in text else readings for text, readings in column.items()}
    return column


def _evident(column: Mapping[str, _Readings]) -> set[str]:
    return {next(iter(readings)) for readings in column.values() if len(readings) == 1}


def _is_point_usual(separator: str | None, text: str) -> bool:
    """Say whether the separator implies decimal points. Semicolons go with decimal commas."""
    return separator in ("", ",") or (separator in ("\t", "|") and "," not in text)


def _plain_column(
    grid: Grid,
    index: int,
    readings: Mapping[str, _Readings],
    separator: str | None,
    options: Mapping[str, str],
) -> list[Value]:
    """Normalise one column. `separator` is None if it says nothing about the decimal mark."""
    column, conventions = grid.columns[index], [set(options.values()), _evident(readings)]
    has_numbers = any(readings.values()) or any(cell.plain for cell in column)
    plain = []
    for row, cell in enumerate(column):
        if cell.plain:
            plain.append(cell)
        elif not (of_cell := readings[cell.text]):
            is_empty = cell.text.casefold() in _EMPTY or cell.text == "NaN"
            is_empty = is_empty or (has_numbers and is_missing(cell.text))
            plain.append(Value(cell.text, "" if is_empty else cell.text))
        else:
            usual = {"."} if _is_point_usual(separator, cell.text) else set()
            chosen = _chosen(of_cell, [*conventions, usual])
            doubt = "century" if "1900" in of_cell else "decimal" if "." in of_cell else "dates"
            # A row's name is published as it was typed, and may be a version.
            if chosen is None and (index or doubt != "decimal"):
                raise OcrOmissionError(f"{grid.place(row, index)}: {cell.text} {_DOUBTS[doubt]}.")
            plain.append(Value(cell.text, chosen or cell.text))
    return plain


def _chosen(readings: _Readings, orders: Sequence[set[str]]) -> str | None:
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    for conventions in orders:
        if len(fitting := conventions & readings.keys()) == 1:
            return readings[fitting.pop()]
    return None


@lru_cache(maxsize=1 << 16)
def _readings(cell: str) -> _Readings:
    """Return each way to read a cell as a number or date. Text has none."""
    text = unicodedata.normalize("NFKC", cell) if not re.search("[²³¹⁰-₉½¼¾]", cell) else cell
    return _as_number(re.sub("[−–]", "-", text)) or _as_date(_MIDNIGHT.sub("", text))


def _as_date(text: str) -> _Readings:
    if _SHORT_YEAR.fullmatch(text):
        start, year = text[:-2], int(text[-2:])
        early, late = _as_date(f"{start}{1900 + year}"), _as_date(f"{start}{2000 + year}")
        if early and late and year in _YEARS_IN_DOUBT:
            return {"1900": min(early.values()), "2000": min(late.values())}
        return late if year < _YEARS_IN_DOUBT.start else early
    first = re.match(r"(\d\d?)[-/.]\d", text)
    readings = {}
    for year, month, day in days_meant(text):
        order = "" if not first or month == day else "dmy" if day == int(first[1]) else "mdy"
        with suppress(ValueError):
            readings[order] = datetime.date(year, month, day).isoformat()
    return readings


def _as_number(text: str) -> _Readings:
    if not (parts := _NUMBER.fullmatch(text)) or text.count("(") != text.count(")"):
        return {}
    unit = parts["currency"] or (parts["unit"] or "").strip()
    # "$3 million" is no amount of dollars, and "31 Jan" is a day.
    if (parts["currency"] and (parts["unit"] or not is_currency(unit))) or days_meant(text):
        return {}
    is_negative = bool({"-", "("} & {parts["before"], parts["sign"], parts["after"]})
    readings = {}
    for point, written in _WRITTEN.items():
        if written.fullmatch(parts["digits"]):
            digits = re.sub(rf"[^\d{point}]", "", parts["digits"]).replace(",", ".")
            number = Decimal(digits + (parts["power"] or ""))
            if abs(number) >= _TOO_LONG:
                return {}
            sign = "-" if is_negative and number else ""
            readings[point] = f"{sign}{number:f} {unit}".strip()
    return readings
