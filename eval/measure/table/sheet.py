"""The sheet that holds a table, and the rows and cells that it shows."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from eval.measure.table.formatted import is_concealed, stored_value
from eval.measure.table.values import Value
from ocr_omission.errors import LimitError, OcrOmissionError
from ocr_omission.score.cells import (
    NOT_AVAILABLE,
    Cell,
    Formatted,
    Sheet,
    Unclear,
    column_letters,
    visible_text,
)

_MOST_LISTED = 12


class Row(NamedTuple):
    number: int
    cells: dict[int, Value]
    """Those that hold something, by column."""
    is_apart: bool = False
    """An empty row stands above it, in a file that does not have one between all its rows."""
    is_bare: bool = False
    """A line of a CSV file that has no separator."""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    @property
    def end(self) -> int:
        return max(self.cells)


def find_separator(text: str) -> str:
    """Find the separator that gives most rows one width. Numbers hold commas, so that is last."""

    def alike(separator: str) -> int:
        widths: Counter[int] = Counter()
        lines = (line for line in io.StringIO(text, newline=None) if not line.startswith("# "))
        with suppress(csv.Error):
            rows = islice(csv.reader(lines, delimiter=separator), 200)
            widths.update(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    counts = {separator: alike(separator) for separator in "\t;|,"}
    most = max(counts.values())
    # Titles and notes may hold commas and nothing else.
    return next(s for s, count in counts.items() if count == most or count > max(1, 0.7 * most))


def no_table(file: str) -> OcrOmissionError:
    return OcrOmissionError(
        f"{file} has no table. It needs a header row, and under it rows that each have "
        "a name and at least one value. Hidden rows, columns and sheets do not count."
    )


def chosen_sheet(sheets: Sequence[Sheet], file: str, wanted: str | None) -> Sheet:
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    if len(visible) == 1 and (visible[0].separator or not wanted):
        return visible[0]
    if wanted:
        chosen = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
        if not chosen:
            titles = ", ".join(f"'{sheet.title}'" for sheet in visible)
            raise OcrOmissionError(f"{file} has no sheet '{wanted}'. It has: {titles}.")
        if chosen[0].is_hidden:
            raise OcrOmissionError(f"{chosen[0].name} is hidden. To publish it, unhide it.")
        return chosen[0]
    tables = [sheet for sheet in visible if sum(len(cells) > 1 for _, cells in sheet.rows) > 1]
    if not tables:
        raise no_table(file)
    if len(tables) > 1:
        raise OcrOmissionError(
            f"There are tables in {' and '.join(sheet.name for sheet in tables)}. "
            'Choose one in content/studies.toml: sheet = "NAME".'
        )
    return tables[0]


def visible_rows(sheet: Sheet, max_cells: int) -> tuple[list[Row], list[str]]:
    """Return the rows that show something, and the places of what is hidden."""
    rows, size = [], 0
    hidden_columns, hidden_cells = set(), []
    for number, cells in sheet.rows:
        hidden_columns |= cells.keys() & sheet.hidden_columns
        shown = {}
        for column, cell in () if number in sheet.hidden_rows else cells.items():
            if column in sheet.hidden_columns:
                continue
            if isinstance(cell, Formatted) and is_concealed(cell):
                hidden_cells.append(f"cell {column_letters(column)}{number}")
            elif (value := _value(cell, sheet.name, number, column)).text:
                shown[column] = value
        if shown:
            rows.append(Row(number, shown, is_bare=bool(sheet.separator) and len(cells) == 1))
        if (size := size + len(shown)) > max_cells:
            raise LimitError(
                f"{sheet.name} is past the limit of {max_cells:,} cells. "
                "Pin a summary, such as a `query` gives: it may read up to a million."
            )
    hidden = [listed("row", sheet.hidden_rows), listed("column", hidden_columns)]
    hidden += hidden_cells[:_MOST_LISTED] + ["more cells"] * (len(hidden_cells) > _MOST_LISTED)
    return _marked_apart(rows, sheet.hidden_rows), list(filter(None, hidden))


def _value(cell: Cell, name: str, row: int, column: int) -> Value:
    if isinstance(cell, Formatted):
        return stored_value(cell)
    if cell == NOT_AVAILABLE:
        return Value("#N/A", "")
    if isinstance(cell, Unclear):
        raise OcrOmissionError(f"{name}, cell {column_letters(column)}{row}: {cell.reason}")
    return Value(" ".join(visible_text(cell).split()), "")


def _marked_apart(rows: list[Row], hidden: set[int]) -> list[Row]:
    gaps = [
        after.number - before.number - len(hidden.intersection(range(before.number, after.number)))
        for before, after in pairwise(rows)
    ]
    usual = min(gaps, default=1)
    apart = (row._replace(is_apart=gap > usual) for row, gap in zip(rows[1:], gaps, strict=True))
    return [*rows[:1], *apart]


def listed(kind: str, numbers: Iterable[int]) -> str:
    """Format numbers as in "rows 3, 7-9". Return an empty string if there are none."""
    spell, ordered = column_letters if kind == "column" else str, sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda p: p[1] - p[0])]
    parts = ["-".join(dict.fromkeys(map(spell, (run[0], run[-1])))) for run in runs]
    text = ", ".join(parts[:_MOST_LISTED]) + " and more" * (len(parts) > _MOST_LISTED)
    return text and f"{kind}{'s' * (len(ordered) > 1)} {text}"
