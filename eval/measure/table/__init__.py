"""A study of any table: reading a CSV or XLSX file, querying it, and pinning the result."""

import datetime
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from eval.measure.table.layout import find_table
from eval.measure.table.query import run_query
from eval.measure.table.sheet import find_separator
from eval.measure.table.spelling import with_plain_spellings
from eval.measure.table.suggestion import suggested_query
from eval.measure.table.values import MAX_CELLS, Grid, Value, month_of, repeated_name
from eval.results.figures import find_name
from eval.results.inputs import fingerprints
from eval.results.schema import Study
from eval.results.writing import as_csv, file_name
from eval.stored.cells import Amount, Cells, value_of
from eval.stored.declaration import ENCODING_OPTION, Declaration
from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import refuse_large_file
from ocr_omission.score.table import read_sheets
from ocr_omission.text import printable, refuse_unknown_encoding

_MAX_QUERIED_CELLS = 1_000_000
_MAX_BYTES = 20_000_000
_LAST_LINES = 10


def measure_table(name: str, declaration: Declaration) -> tuple[Study, dict[str, bytes], list[str]]:
    """Return the study, the bytes of its records, and notes on what was left out."""
    if declaration.run:
        _run(declaration.run)
    for key, path in declaration.paths.items():
        if not Path(path).expanduser().exists():
            raise OcrOmissionError(
                f"{path} does not exist. Correct `{key.partition('.')[0]}` in "
                "content/studies.toml: its path starts from the folder of mkdocs.yml."
            )
    inputs = fingerprints(declaration.paths, Path())
    grid, notes = _read(Path(declaration.table or "").expanduser(), declaration)
    if declaration.query:
        result, sources = run_query(declaration.query, grid)
    else:
        _refuse_unless_named(grid)
        result, sources = grid, {}
    known = list(dict.fromkeys([*result.header, *grid.header]))
    for column in declaration.columns:
        if not (find_name(column, result.header) or find_name(column, grid.header)):
            raise OcrOmissionError(
                f"{declaration.table} has no column '{column}', which content/studies.toml "
                f"describes. It has: {', '.join(known)}."
            )
    cells = _cells(result, _with_one_unit(sources, declaration))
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
    return study, {file: records}, notes


def _read(path: Path, declaration: Declaration) -> tuple[Grid, list[str]]:
    options = {key: str(value) for key, value in declaration.options.items()}
    refuse_unknown_encoding(options.get("encoding"))
    refuse_large_file(path, _MAX_BYTES)
    sheets = read_sheets(path, options.get("encoding"), find_separator, ENCODING_OPTION)
    max_cells = _MAX_QUERIED_CELLS if declaration.query else MAX_CELLS
    grid, notes = find_table(sheets, path.name, declaration.sheet, max_cells)
    return with_plain_spellings(grid, sheets[0].separator, options), notes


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


def _refuse_unless_named(grid: Grid) -> None:
    names = [cell.text for cell in grid.columns[0]]
    if "" in names:
        raise OcrOmissionError(
            f"{grid.place(names.index(''), 0)} has no name in its first column. If it is a second "
            "header row, as of units, remove it, and give each column a `unit` in studies.toml."
        )
    if repeated := repeated_name(names):
        first, second = (grid.row_numbers[index] for index in repeated)
        raise OcrOmissionError(
            f"{grid.name}: rows {first} and {second} are both named '{names[repeated[1]]}', and "
            "the first column must tell the rows apart. Rename one, or add a query such as this "
            f"to the study in content/studies.toml:\n  {suggested_query(grid)}"
        )


def _with_one_unit(sources: Mapping[str, list[str]], declaration: Declaration) -> dict[str, str]:
    """Map each computed column to its first source, if all its sources have the same unit."""

    def unit_of(column: str) -> object:
        key = find_name(column, declaration.columns)
        return declaration.columns[key].unit if key else None

    return {
        name: first
        for name, (first, *others) in sources.items()
        if all(unit_of(other) == unit_of(first) for other in others)
    }


def _cells(grid: Grid, sources: Mapping[str, str]) -> Cells:
    names, *columns = grid.columns
    rows = [
        [name.text, *(cell.plain for cell in row)]
        for name, *row in zip(names, *columns, strict=True)
    ]
    decimals = {
        header: list(map(_shown_decimals, column))
        for header, column in zip(grid.header[1:], columns, strict=True)
        if any(cell.decimals is not None for cell in column)
    }
    places = _places([name.plain for name in names])
    return Cells(
        columns=grid.header, rows=rows, places=places, decimals=decimals, sources=dict(sources)
    )


def _shown_decimals(cell: Value) -> int:
    if cell.decimals is not None:
        return cell.decimals
    return value.decimals if isinstance(value := value_of(cell.plain), Amount) else 0


def _places(names: Sequence[str]) -> list[str]:
    """Return the rows' positions on an axis, if all are named by numbers, days or months.

    Version numbers such as 1.9 and 1.10 have no position.
    """
    if all(re.fullmatch(r"[0-9]+\.[0-9]+", name) for name in names):
        versions = [tuple(map(int, name.split("."))) for name in names]
        if versions == sorted(versions) and list(names) != sorted(names, key=float):
            return []
    places = [f"{month}-01" if (month := month_of(name)) else name for name in names]
    values = list(map(value_of, places))
    units = {value.unit for value in values if isinstance(value, Amount)}
    is_alike = {type(value) for value in values} in ({Amount}, {datetime.date}) and len(units) < 2
    return places if is_alike else []
