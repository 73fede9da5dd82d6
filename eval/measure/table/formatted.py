"""A workbook's numbers and dates. A format gives a value its unit and its decimals, and no more."""

import datetime
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from eval.measure.table.values import MONTHS, Value, amount, is_currency
from ocr_omission.score.cells import Formatted
from ocr_omission.score.number_formats import Section, number_sections, sections_of, shown_text

_LAST_DAY_OF_DURATIONS = datetime.datetime(1900, 3, 1)
# Signs and brackets say whether a number is negative, which its value does already.
_NO_UNIT = re.compile(r"^[-+−()▲▼△▽↑↓\s]+|[-+−()▲▼△▽↑↓\s]+$")


def stored_value(cell: Formatted) -> Value:
    if isinstance(cell.value, Decimal):
        return _number(cell, cell.value)
    text = _date_or_time(cell.value, sections_of(cell.code)[0])
    return Value(text, text)


def is_concealed(cell: Formatted) -> bool:
    """Say whether a cell is hidden by the number format `;;;`."""
    sections = sections_of(cell.code)
    return len(sections) > 1 and not any(section.tokens for section in sections)


def _number(cell: Formatted, number: Decimal) -> Value:
    section = number_sections(cell.code)[0]
    unit, decimals = _unit_and_decimals(cell.code)
    shown = shown_text(cell)
    if isinstance(shown, str) and re.fullmatch(r"0\d+", shown) and int(shown) == number:
        return Value(shown, shown)  # a code, such as 007
    number = number.scaleb(2 if section.is_percent else 0)
    if decimals is None:
        value = amount(number, unit)
    else:
        value = amount(number, unit, at_least=decimals.count("0"), at_most=len(decimals))
    is_exact = isinstance(shown, str) and value.decimals is None
    return value._replace(text=str(shown).strip()) if is_exact else value


@lru_cache(maxsize=1024)
def _unit_and_decimals(code: str) -> tuple[str, str | None]:
    """Read a format's unit and decimals. The M of `0.0,,"M"` or CR of `0;0"CR"` is no unit."""
    sections = number_sections(code)
    first = sections[0]
    currency = next((a for a in map(_trimmed, first.affixes) if is_currency(a)), "")
    currency = (
        "".join(text.strip() for kind, text in first.tokens if kind == "currency") or currency
    )
    if first.is_percent:
        return "%", first.digits and first.digits[1]
    if not all(section.digits or section.is_general for section in sections):
        return currency, None
    suffixes = {_trimmed(section.affixes[1].replace(currency, "")) for section in sections}
    suffix = suffixes.pop() if len(suffixes) == 1 else ""
    unit = f"{currency}{suffix}" if suffix.startswith("/") else f"{suffix} {currency}"
    return "\xa0".join(unit.split()), first.digits and first.digits[1]


def _trimmed(affix: str) -> str:
    """Return the unit in a format's prefix or suffix, with ￥ and ％ in their narrow forms."""
    narrow = (unicodedata.normalize("NFKC", sign) if sign >= "\uff00" else sign for sign in affix)
    return _NO_UNIT.sub("", "".join(narrow))


def _date_or_time(
    value: datetime.datetime | datetime.time | datetime.timedelta, section: Section
) -> str:
    if isinstance(value, datetime.time):
        return str(value)
    if isinstance(value, datetime.timedelta):
        return _duration(value)
    fields = section.of_kind("field")
    letters = {field[0] for field in fields}
    if letters & {"h", "s"}:
        if not letters & {"y", "d"} and value < _LAST_DAY_OF_DURATIONS:
            return _duration(value - datetime.datetime(1899, 12, 31))
        return str(value).removesuffix(" 00:00:00")
    if "d" in letters:
        return value.date().isoformat()
    if "m" not in letters:
        return str(value.year)
    if "mmm" in fields or "mmmm" in fields:
        return f"{MONTHS[value.month - 1][: None if 'mmmm' in fields else 3]} {value.year}"
    if any("年" in text for _, text in section.tokens):
        return f"{value.year}年{value.month}月"
    return f"{value.year}-{value.month:02}"


def _duration(time: datetime.timedelta) -> str:
    hours, rest = divmod(abs(time), datetime.timedelta(hours=1))
    return f"{'-' if time.days < 0 else ''}{hours}{str(rest)[1:]}"
