"""A column of an author's table as a whole: its highest and lowest rows, and its total."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from eval.results.figures import Figure
from ocr_omission.errors import OcrOmissionError

SUMMARY = re.compile(r"(highest|lowest|total)\((.+)\)", re.DOTALL)
"""The name of such a figure: `total(shops.orders)`."""

# A workbook often ends with such a row, which would be the highest and would double the total.
_SUMMARY_ROW = re.compile(
    r"(?:(?:grand|sub)[ -]?)?total(?:s|e|es)?|average|gesamt|insgesamt|summe"
    r"|[合总總小][计計]|平均值?",
    re.IGNORECASE,
)


class SummaryError(OcrOmissionError):
    """The column has no such summary."""


def data_rows(cells: Sequence[Figure]) -> list[Figure]:
    """Return a column's cells that have a value, leaving out rows such as totals."""
    rows = (cell for cell in cells if not _SUMMARY_ROW.fullmatch((cell.row or "").strip(" :：")))
    return [cell for cell in rows if cell.value is not None]


def summary(kind: str, column: str, cells: Sequence[Figure]) -> Figure:
    """Compute the highest row, the lowest row or the total of `column`, which is STUDY.COLUMN."""
    name, cells = f"{kind}({column})", data_rows(cells)
    if odd := next((cell for cell in cells if not cell.notation), None):
        raise SummaryError(
            f'{name} needs numbers, but row "{odd.row}" has "{odd.text("en")}". '
            "Correct or empty the cell, or leave its row out with a `query`."
        )
    if len(units := sorted({cell.unit for cell in cells})) != 1:
        has = f"mixes {' and '.join(units)}" if units else "is empty"
        raise SummaryError(f"The column of {name} {has}. Give it numbers of one unit.")
    values = [Decimal(repr(cell.value)) for cell in cells]
    if kind == "total":
        exact = sum(values, Decimal())
        finest = max(cells, key=lambda cell: cell.notation.decimals if cell.notation else 0)
        value = int(exact) if exact == exact.to_integral_value() else float(exact)
        return replace(finest, name=name, value=value, row=None, operands=tuple(cells))
    extreme = max(values) if kind == "highest" else min(values)
    first, *tied = (cell for cell, value in zip(cells, values, strict=True) if value == extreme)
    if tied:
        raise SummaryError(
            f'{name} has no answer, as "{first.row}" and "{tied[0].row}" are equal. '
            "Reword the sentence to say so."
        )
    return replace(first, name=name, value=first.row, style="name", notation=None)
