"""What a CSV file and a workbook are both read into."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from ocr_omission.errors import OcrOmissionError
from ocr_omission.text import printable

# A terminal's colours, control codes, and marks of no width that spreadsheets leave.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")


class FactTableError(OcrOmissionError):
    """The table of facts cannot be used as it is. The message names the row."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(map(printable, faults)))


@dataclass(frozen=True)
class Formatted:
    """A number, date or time as a workbook stores it, with the code of its number format."""

    value: Decimal | datetime.datetime | datetime.time | datetime.timedelta
    code: str


@dataclass(frozen=True)
class Unclear:
    """A spreadsheet cell whose value cannot be known. It is an error only in a column we use."""

    reason: str


NOT_AVAILABLE = Unclear("it holds the error #N/A.")

Cell = str | Formatted | Unclear
Row = tuple[int, dict[int, Cell]]
"""Its number, and its cells by column, both from 1. A workbook's empty cells are left out."""


@dataclass(frozen=True)
class Sheet:
    """A CSV file, or one sheet of a workbook."""

    name: str
    """For messages: the file's, and the sheet's if there are several."""
    rows: Iterable[Row]
    separator: str = ""
    """Only a CSV file has one, and only a workbook's sheet has the rest."""
    title: str = ""
    is_hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def column_letters(column: int) -> str:
    """Name a column as a spreadsheet does: 1 is A, and 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def visible_text(text: str) -> str:
    return _UNSEEN.sub("", text).strip()
