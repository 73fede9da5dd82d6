"""A table's cells on their way from the file to the results."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from ocr_omission.model.dates import days_meant
from ocr_omission.score.cells import column_letters

MAX_CELLS = 100_000
"""Of a table that is pinned."""
# Not strftime's, which follow the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# Not all of ISO 4217, as "PHP 8" and "TOP 10" are names.
_CURRENCY_CODES = re.compile(
    r"USD|EUR|GBP|CHF|JPY|CNY|RMB|HKD|TWD|SGD|KRW|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|kr\.?"
)


class Value(NamedTuple):
    text: str
    """As its author wrote it, which is how a row is named."""
    plain: str
    """In the one spelling that `Cells` stores."""
    decimals: int | None = None
    """How many to show, if that is fewer than it has."""


@dataclass(frozen=True)
class Grid:
    """A table by columns, and where in its file each cell is."""

    name: str
    header: list[str]
    columns: list[list[Value]]
    row_numbers: list[int]
    column_numbers: list[int]

    def place(self, row: int, column: int) -> str:
        """Describe where a cell is, for a message."""
        number = self.row_numbers[row]
        address = f"{column_letters(self.column_numbers[column])}{number}"
        return f"{self.name}, cell {address} (column '{self.header[column]}'), row {number}"


def amount(number: Decimal, unit: str, at_least: int = 0, at_most: int | None = None) -> Value:
    """Make a number's cell, padded to `at_least` decimals and shown with `at_most`."""
    whole, _, fraction = f"{number:zf}".partition(".")
    fraction = fraction.rstrip("0").ljust(at_least, "0")
    plain = f"{whole}{'.' if fraction else ''}{fraction} {unit}".strip()
    return Value(plain, plain, at_most if at_most is not None and len(fraction) > at_most else None)


def is_currency(text: str) -> bool:
    """Say whether the text is a currency, such as €, R$ or CHF."""
    if re.fullmatch(r"[A-Z]{0,2}\W", text):
        return unicodedata.category(text[-1]) == "Sc"
    return bool(_CURRENCY_CODES.fullmatch(text))


def month_of(text: str) -> str | None:
    """Return 2026-01 for Jan 2026 and its other spellings, or None for other text."""
    if numbered := re.fullmatch(r"(\d{4}) ?[-/年] ?(0?[1-9]|1[0-2]) ?月?", text):
        return f"{numbered[1]}-{numbered[2]:0>2}"
    return next((f"{year}-{month:02}" for year, month, day in days_meant(text) if not day), None)


def repeated_name(names: Sequence[str]) -> tuple[int, int] | None:
    """Return the indexes of the first two names that are the same but for letter case."""
    seen: dict[str, int] = {}
    for index, name in enumerate(names):
        if (first := seen.setdefault(name.casefold(), index)) != index:
            return first, index
    return None
