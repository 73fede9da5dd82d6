"""A study of any table: finding it in a CSV or XLSX file as people save one, and pinning it."""

import csv
import datetime
import io
import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from eval.measure.spelling import plain_columns
from eval.results.declarations import Declaration
from eval.results.figures import find_name
from eval.results.inputs import fingerprints
from eval.results.schema import Study
from eval.results.writing import as_csv, file_name
from eval.stored.cells import Amount, Cells, value_of
from ocr_omission.errors import LimitError, OcrOmissionError
from ocr_omission.limits import refuse_large_file
from ocr_omission.model.dates import days_meant
from ocr_omission.score.cells import Rows, Unclear
from ocr_omission.score.table import read_sheets
from ocr_omission.text import printable, refuse_unknown_encoding

MAX_CELLS = 100_000
_MAX_BYTES = 20_000_000
_TITLE_ROWS = 50
_LAST_LINES = 10
# A terminal's colours, control codes, and marks of no width that spreadsheets leave.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")

_Row = tuple[int, list[str]]
"""Its number in the file, and its cells up to the last filled one."""


def measure_table(name: str, declaration: Declaration) -> tuple[Study, dict[str, bytes]]:
    """The study, and the bytes of its records."""
    if declaration.run:
        _run(declaration.run)
    for key, path in declaration.paths.items():
        if not Path(path).expanduser().exists():
            raise OcrOmissionError(
                f"{path} does not exist. Correct `{key.partition('.')[0]}` in "
                "content/studies.toml: its path starts from the folder of mkdocs.yml."
            )
    inputs = fingerprints(declaration.paths, Path())
    cells = read_table(Path(declaration.table or "").expanduser(), declaration)
    for column in declaration.columns:
        if find_name(column, cells.columns) is None:
            raise OcrOmissionError(
                f"{declaration.table} has no column '{column}', which content/studies.toml "
                f"describes. It has: {', '.join(cells.columns)}."
            )
    records = as_csv([cells.columns, *cells.rows])
    study = Study(
        origin="measured",
        corpus=declaration.corpus,
        engine="",
        date=datetime.datetime.now(datetime.UTC).date(),
        credit="the study's author",
        command=f"ocr-omission measure --study {name}",
        records=(file := file_name(name, records, ".csv")),
        declaration=declaration.fingerprint(),
        inputs=inputs,
        cells=cells,
    )
    return study, {file: records}


def read_table(path: Path, declaration: Declaration) -> Cells:
    options = {key: str(value) for key, value in declaration.options.items()}
    refuse_unknown_encoding(options.get("encoding"))
    refuse_large_file(path, _MAX_BYTES)
    separators = []

    def separator_of(text: str) -> str:
        separators.append(_separator(text))
        return separators[0]

    sheets = read_sheets(path, options.get("encoding"), separator_of, exact=True)
    name, rows = _chosen_sheet(sheets, path.name, declaration.sheet)
    header, body = _header_and_body(rows, name)
    columns = plain_columns(header, body, name, "".join(separators), options)
    names = [cells[0] for _, cells in body]
    cells = [list(row) for row in zip(names, *columns[1:], strict=True)]
    return Cells(columns=header, rows=cells, places=_places(columns[0]))


def _run(command: str) -> None:
    done = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        said = done.stdout.decode(errors="replace").splitlines()[-_LAST_LINES:]
        failure = f"`{command}` failed with exit {done.returncode}, so nothing was pinned."
        raise OcrOmissionError("\n  ".join([failure, *map(printable, said)]))


def _separator(text: str) -> str:
    """The one that splits most rows alike. A comma comes last, as numbers hold commas too."""

    def alike(separator: str) -> int:
        widths: Counter[int] = Counter()
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
        with suppress(csv.Error):
            widths.update(len(row) for row in islice(rows, 200) if len(row) > 1)
        return max(widths.values(), default=0)

    counts = {separator: alike(separator) for separator in "\t;|,"}
    most = max(counts.values())
    # Titles and notes may hold commas and nothing else.
    return next(s for s, count in counts.items() if count == most or count > max(1, 0.7 * most))


def _chosen_sheet(
    sheets: Sequence[tuple[str, Rows]], file: str, wanted: str | None
) -> tuple[str, list[_Row]]:
    if wanted and len(sheets) > 1:
        names = [name for name, _ in sheets]
        sheets = [one for one in sheets if one[0].casefold().endswith(f"'{wanted.casefold()}'")]
        if not sheets:
            raise OcrOmissionError(f"{file} has no sheet '{wanted}'. It has: {'; '.join(names)}.")
    read = {name: _filled(rows, name) for name, rows in sheets}
    tables = {name: rows for name, rows in read.items() if sum(_width(r) > 1 for r in rows) > 1}
    if not tables:
        raise OcrOmissionError(
            f"{file} has no table. It needs a header row, and under it rows that each have "
            "a name and at least one value."
        )
    if len(tables) > 1:
        raise OcrOmissionError(
            f"There are tables in {' and '.join(tables)}. "
            'Choose one in content/studies.toml: sheet = "NAME".'
        )
    return next(iter(tables.items()))


def _filled(rows: Rows, name: str) -> list[_Row]:
    """Without the rows and columns that are empty."""
    kept, size = [], 0
    for number, row in rows:
        if unclear := next((cell for cell in row if isinstance(cell, Unclear)), None):
            raise OcrOmissionError(f"{name}, row {number}: {unclear.reason}")
        cells = [" ".join(_UNSEEN.sub("", str(cell)).split()) for cell in row]
        if any(cells):
            kept.append((number, cells))
        if (size := size + sum(map(bool, cells))) > MAX_CELLS:
            raise LimitError(f"{name} is past the limit of {MAX_CELLS:,} cells. Pin a summary.")
    # A title may stand to the left of its table.
    used = {i for row in kept if _width(row) > 1 for i, cell in enumerate(row[1]) if cell}
    kept = [(number, [c for i, c in enumerate(cells) if i in used]) for number, cells in kept]
    for _, cells in kept:
        while cells and not cells[-1]:
            cells.pop()
    return kept


def _width(row: _Row) -> int:
    return sum(map(bool, row[1]))


def _header_and_body(rows: list[_Row], name: str) -> tuple[list[str], list[_Row]]:
    """A title, a note or a section's heading has only its first cell, and is passed over."""
    rows = [row for row in rows if len(row[1]) > 1]
    start = 0
    # Under notes such as "Author:,Ann", the header is a row of words that is wider, or set apart.
    for index, (number, cells) in enumerate(rows[1:_TITLE_ROWS], 1):
        if any(_starts_with_digit(cell) for cell in cells[1:]) and len(cells) >= len(rows[-1][1]):
            break
        is_wider = len(cells) > len(rows[start][1]) or _width(rows[start]) == 1 < len(cells) - 1
        above = rows[start][1]
        is_note = above[0].endswith((":", "：")) or any(map(_starts_with_digit, above[1:]))
        is_apart = is_note and number > rows[index - 1][0] + 1 and len(cells) >= len(above)
        has_numbers = any(_starts_with_digit(c) for _, row in rows[index + 1 :] for c in row[1:])
        if (is_wider or is_apart) and has_numbers and all(cells[1:]):
            start = index
    (_, header), *body = rows[start:]
    body = [(number, cells) for number, cells in body if cells != header]
    if not body:
        raise OcrOmissionError(f"{name} has a header but no rows.")
    if not all(header[1:]):
        raise OcrOmissionError(
            f"{name}, row {rows[start][0]}: a column has no name. Give the table one header row."
        )
    if twice := [cell for cell, n in Counter(map(str.casefold, header)).items() if n > 1]:
        raise OcrOmissionError(f"{name} has two columns named '{twice[0]}'. Rename one.")
    seen: dict[str, int] = {}
    for number, cells in body:
        if len(cells) > len(header):
            raise OcrOmissionError(
                f"{name}, row {number} has more cells than the header. Name every column, "
                'and put a value that holds the separator in quotes, as in "1,250".'
            )
        if not cells[0]:
            raise OcrOmissionError(
                f"{name}, row {number} has no name in its first column. If it is a second header "
                "row, as of units, remove it, and give each column a `unit` in studies.toml."
            )
        if (first := seen.setdefault(cells[0].casefold(), number)) != number:
            raise OcrOmissionError(
                f"{name}: rows {first} and {number} are both named '{cells[0]}'. "
                "The first column names the rows, so rename one."
            )
        cells += [""] * (len(header) - len(cells))
    return header, body


def _starts_with_digit(cell: str) -> bool:
    return cell.lstrip("+-−(.$€£¥ ")[:1].isdigit()


def _places(names: Sequence[str]) -> list[str]:
    """For an axis, if the rows are named by numbers, days or months, and not by versions."""
    if all(re.fullmatch(r"[0-9]+\.[0-9]+", name) for name in names):
        versions = [tuple(map(int, name.split("."))) for name in names]
        if versions == sorted(versions) and list(names) != sorted(names, key=float):
            return []
    places = [_first_day(name) or name for name in names]
    values = list(map(value_of, places))
    units = {value.unit for value in values if isinstance(value, Amount)}
    is_alike = {type(value) for value in values} in ({Amount}, {datetime.date}) and len(units) < 2
    return places if is_alike else []


def _first_day(month: str) -> str | None:
    if numbered := re.fullmatch(r"(\d{4}) ?[-/年] ?(\d\d?) ?月?", month):
        return f"{numbered[1]}-{numbered[2]:0>2}-01"
    named = (f"{year}-{number:02}-01" for year, number, day in days_meant(month) if not day)
    return next(named, None)
