"""A table's columns as SQL sees them, and a query's values as cells again."""

import datetime
import math
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from eval.measure.table.values import Value, amount, month_of
from eval.stored.cells import Amount, value_of
from ocr_omission.errors import OcrOmissionError

_COMPUTED_DIGITS = 13
"""A sum of doubles is good to about this many."""
_MOST_TYPED = 6
"""A number with more decimals was computed, and never rounded."""

_Key = int | float | str | datetime.date | None


@dataclass(frozen=True)
class SqlColumn:
    type: str
    keys: list[_Key]
    """Each cell's value in SQL."""
    cells: list[Value]
    unit: str = ""
    odd_row: int | None = None
    """In a column that is text although it is mostly numbers: the first cell that makes it so."""

    @property
    def is_numeric(self) -> bool:
        return self.type in ("BIGINT", "HUGEINT", "DOUBLE")


def sql_column(cells: list[Value], names_rows: bool) -> SqlColumn:
    """Type a column as numbers of one unit, dates or text. 12% is 0.12; Jan 2026 is '2026-01'."""
    values = [value_of(cell.plain) for cell in cells]
    filled = [value for value in values if value is not None]
    amounts = [value for value in filled if isinstance(value, Amount)]
    if filled and all(isinstance(value, datetime.date) for value in filled):
        return SqlColumn(
            "DATE", [v if isinstance(v, datetime.date) else None for v in values], cells
        )
    unit = amounts[0].unit if amounts else ""
    odd = [
        row
        for row, value in enumerate(values)
        if value is not None and not (isinstance(value, Amount) and value.unit == unit)
    ]
    # Rows named 3.1 and 3.10 are versions.
    are_versions = names_rows and len(set(amounts)) > len({one.number for one in amounts})
    if not odd and not are_versions:
        keys: list[_Key] = [_number(v) if isinstance(v, Amount) else None for v in values]
        if any(isinstance(key, float) for key in keys):
            return SqlColumn("DOUBLE", keys, cells, unit)
        is_huge = any(abs(one.number) >= 2**63 for one in amounts)
        return SqlColumn("HUGEINT" if is_huge else "BIGINT", keys, cells, unit)
    months = {text: month_of(text) for text in {cell.plain for cell in cells} if text}
    if all(months.values()):
        return SqlColumn("VARCHAR", [months.get(cell.plain) for cell in cells], cells)
    odd_row = odd[0] if odd and 2 * len(amounts) >= len(filled) else None
    return SqlColumn("VARCHAR", [cell.plain or None for cell in cells], cells, odd_row=odd_row)


def _number(value: Amount) -> int | float:
    return float(Decimal(repr(value.number)) / 100) if value.unit == "%" else value.number


def as_cells(
    values: Sequence[object], sources: Sequence[SqlColumn], is_rounded: bool
) -> list[Value]:
    """Turn a query's values into cells, with the spelling, unit and decimals of `sources`."""
    unit = sources[0].unit if sources else ""
    numbers = [_decimal(value, unit) for value in values]
    known: dict[object, Value] = {}
    for source in () if is_rounded else sources:
        known |= zip(reversed(source.keys), reversed(source.cells), strict=True)
    known.pop(None, None)
    write = _like(known.values(), unit) if known else _aligned(numbers, unit)
    cells = []
    for value, number in zip(values, numbers, strict=True):
        if isinstance(value, Hashable) and value in known:
            cells.append(known[value])
        elif number is not None:
            cells.append(write(number))
        else:
            cells.append(Value(text := _text(value), text))
    return cells


def _like(cells: Collection[Value], unit: str) -> Callable[[Decimal], Value]:
    """Return a formatter with the decimals of these cells, so a mean of prices shows cents."""
    if shown := [cell.decimals for cell in cells if cell.decimals is not None]:
        return lambda number: amount(number, unit, max(shown), max(shown))
    amounts = (value_of(cell.plain) for cell in cells)
    decimals = {one.decimals for one in amounts if isinstance(one, Amount)} or {0}
    fewest, most = min(decimals), max(decimals)

    def write(number: Decimal) -> Value:
        # A median may need one more.
        is_long = 2 <= most <= _MOST_TYPED and _decimals(number) > min(most + 1, _MOST_TYPED)
        return amount(number, unit, fewest, most if is_long else None)

    return write


def _aligned(numbers: Sequence[Decimal | None], unit: str) -> Callable[[Decimal], Value]:
    """Return a formatter with the decimals of the longest number, if they were rounded."""
    most = max((_decimals(number) for number in numbers if number is not None), default=0)
    return lambda number: amount(number, unit, most if most <= _MOST_TYPED else 0)


def _decimals(number: Decimal) -> int:
    return len(f"{number:f}".partition(".")[2])


def _decimal(value: object, unit: str) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    if not math.isfinite(value):
        return None
    digits = max(_COMPUTED_DIGITS, len(f"{abs(value):.2f}") - 1)
    number = Decimal(f"{value:.{digits}g}") if isinstance(value, float) else Decimal(value)
    return (number * 100).normalize() if unit == "%" else number


def _text(value: object) -> str:
    """Return a value's text. It is empty for NULL, and for the infinity of a division by zero."""
    if value is None or isinstance(value, float):
        return ""
    if isinstance(value, list | tuple | dict | bytes):
        raise OcrOmissionError(
            "`query` gives a list or a struct in one cell. Select its parts as columns."
        )
    if isinstance(value, datetime.datetime):
        return str(value.replace(tzinfo=None)).removesuffix(" 00:00:00")
    return " ".join(str(value).split())
