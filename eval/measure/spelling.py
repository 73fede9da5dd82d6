"""A table's numbers and dates, however their author's region writes them, in one spelling."""

import datetime
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from eval.stored.cells import CURRENCIES
from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.dates import days_meant

_EMPTY = {"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null"}
_NUMBER = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<currency>[{CURRENCIES}]?) ?(?P<sign>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*)(?P<power>[eE][-+]?\d\d?)?(?P<after>[-)]?)"
    # Other letters need a space before them, as 1080p and 3rd are names.
    rf"(?P<unit> ?[%{CURRENCIES}元]|[nμum]?s|[kKMGT]i?B| [^\W\d][^\s\d]{{0,7}})?\)?"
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
_SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|\d\d?-[a-z]{3}-\d\d", re.IGNORECASE)
_DOUBTS = {
    "decimal": "may have a decimal mark or a thousands separator. Say which mark is the decimal "
    'one in content/studies.toml: options = { decimal = "." } or ","',
    "dates": "may have its day or its month first. Say which in content/studies.toml: "
    'options = { dates = "dmy" } or "mdy"',
}

_Readings = dict[str, str]
"""A cell's plain spelling under each convention that could have written it."""


def plain_columns(
    header: Sequence[str],
    body: Sequence[tuple[int, Sequence[str]]],
    name: str,
    separator: str,
    options: Mapping[str, str],
) -> list[list[str]]:
    """A cell that could be read in two ways follows its column, or else the whole table."""
    columns = [[_readings(cells[index]) for _, cells in body] for index in range(len(header))]
    # The rows' names may be versions, which say nothing of the numbers.
    of_table = _evident([cell for column in columns[1:] for cell in column])
    plain = []
    for index, column in enumerate(columns):
        orders = [set(options.values()), _evident(column), of_table]
        cells = []
        for (number, row), readings in zip(body, column, strict=True):
            usual = separator in ("", ",") or (separator != ";" and "," not in row[index])
            cell = _chosen(readings, [*orders, {"."} if usual else set()])
            if cell is None and index:
                doubt = _DOUBTS["decimal" if "." in readings else "dates"]
                raise OcrOmissionError(f"{name}, row {number}: {row[index]} {doubt}.")
            if cell is None and "dmy" in readings:
                raise OcrOmissionError(f"{name}, row {number}: {row[0]} {_DOUBTS['dates']}.")
            cells.append(row[index] if cell is None else cell)
        plain.append(cells)
    return plain


def _chosen(readings: _Readings, orders: Sequence[set[str]]) -> str | None:
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    for conventions in orders:
        if len(fitting := conventions & readings.keys()) == 1:
            return readings[fitting.pop()]
    return None


def _evident(cells: Sequence[_Readings]) -> set[str]:
    return {next(iter(readings)) for readings in cells if len(readings) == 1}


def _readings(cell: str) -> _Readings:
    text = unicodedata.normalize("NFKC", cell) if not re.search("[²³¹⁰-₉½¼¾]", cell) else cell
    if text.casefold() in _EMPTY:
        return {"": ""}
    return _as_date(text) or _as_number(re.sub("[−–]", "-", text)) or {"": cell}


def _as_date(text: str) -> _Readings:
    text = _MIDNIGHT.sub("", text)
    if _SHORT_YEAR.fullmatch(text):
        text = text[:-2] + str(datetime.datetime.strptime(text[-2:], "%y").year)
    meant = days_meant(text)
    first = re.match(r"(\d\d?)[-/.]\d", text)
    readings = {}
    for year, month, day in meant:
        order = "" if not first or month == day else "dmy" if day == int(first[1]) else "mdy"
        with suppress(ValueError):
            readings[order] = datetime.date(year, month, day).isoformat()
    return readings


def _as_number(text: str) -> _Readings:
    if not (parts := _NUMBER.fullmatch(text)) or text.count("(") != text.count(")"):
        return {}
    unit = parts["currency"] or (parts["unit"] or "").strip()
    if parts["currency"] and parts["unit"]:  # As in "$3 million", which is no amount of dollars.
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
