"""An author's own table, as it is pinned: every cell in one plain spelling."""

import datetime
import re
from typing import NamedTuple, Self

from pydantic import Field, NonNegativeInt, model_validator

from eval.stored.values import Table

CURRENCIES = "$€£¥₹₩"
_AMOUNT = re.compile(r"(-?(?:0|[1-9]\d{0,29})(?:\.(\d{1,120}))?)(?: (\S+))?", re.ASCII)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Amount(NamedTuple):
    number: float
    decimals: int
    unit: str


class Cells(Table):
    """A cell is `-1250.50`, `12 ms`, `5 %`, `2026-01-31`, empty, or else text."""

    columns: list[str] = Field(min_length=2)
    rows: list[list[str]] = Field(min_length=1)
    """The first cell names the row, as its author spelt it."""
    places: list[str] = Field(default_factory=list)
    """The rows' names as numbers or dates, if all are, for an axis."""
    decimals: dict[str, list[NonNegativeInt]] = Field(default_factory=dict)
    """How many each row shows, for the columns in which a workbook shows fewer than it stores."""
    sources: dict[str, str] = Field(default_factory=dict)
    """For a column that a query renamed or summed up, the file's column whose unit it has."""

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError("every row needs a cell for each column")
        if any(len(column) != len(self.rows) for column in self.decimals.values()):
            raise ValueError("`decimals` needs a number for each row")
        return self

    @property
    def names(self) -> list[str]:
        return [row[0] for row in self.rows]

    def values(self, index: int) -> list[Amount | datetime.date | str | None]:
        """A column's values. An amount has all its digits, and the number of decimals to show."""
        values = [value_of(row[index]) for row in self.rows]
        for row, decimals in enumerate(self.decimals.get(self.columns[index], ())):
            if isinstance(value := values[row], Amount):
                values[row] = value._replace(decimals=decimals)
        return values


def value_of(cell: str) -> Amount | datetime.date | str | None:
    if amount := _AMOUNT.fullmatch(cell):
        number, decimals, unit = amount.groups("")
        return Amount(float(number) if decimals else int(number), len(decimals), unit)
    try:
        return datetime.date.fromisoformat(cell) if _DAY.fullmatch(cell) else cell or None
    except ValueError:
        return cell


def guarded(cell: object) -> object:
    """For a CSV file: a spreadsheet must not run users' text as a formula."""
    if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")):
        return cell if re.fullmatch(r"-[\d.]+( [%\w]+)?", cell) else f"'{cell}"
    return cell
