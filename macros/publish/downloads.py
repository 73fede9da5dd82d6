"""The files that readers can take away: results, records and each chart's data."""

import csv
import io
from collections.abc import Sequence

from eval.results import Results
from eval.results.audit import VERDICTS
from eval.stored.cells import guarded
from macros.charts.base import Row

FOLDER = "downloads/"
"""Laid out as content/ is, so that the paths inside a results file hold."""


def names(results: Results) -> list[str]:
    """The files of content/ that are published."""
    tables = {file.name for file in results.files.values()}
    records = {file for study in results.studies.values() for file in study.files}
    return [*sorted(tables), *([VERDICTS] if results.verdicts else []), *sorted(records)]


def columns_path(study_name: str) -> str:
    """Of the file that explains a study's records."""
    return f"{FOLDER}columns/{study_name}.csv"


def as_text(text: str) -> bytes:
    """A static host may name no charset. The byte order mark tells a browser or a spreadsheet."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_csv(rows: Sequence[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(column for row in rows for column in row)))
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return as_text(text.getvalue())


def _cell(value: object) -> object:
    return f"{value:.6g}" if isinstance(value, float) else guarded(value)
