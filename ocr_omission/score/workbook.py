"""The cells of an XLSX workbook, as it stores them.

openpyxl reads the workbook's strings and styles. Its readers of sheets either build every empty
cell or drop what is hidden and what is a formula, so the sheets' XML is read here.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from lxml import etree
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS

from ocr_omission.errors import LimitError
from ocr_omission.limits import MAX_OUTPUT_BYTES
from ocr_omission.score.cells import (
    NOT_AVAILABLE,
    Cell,
    FactTableError,
    Formatted,
    Row,
    Sheet,
    Unclear,
)
from ocr_omission.score.number_formats import REGIONAL_DATE, SIGNIFICANT_DIGITS, sections_of

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_TRUE = ("1", "true")
_LAST_COLUMN = 16_384
# Formats that files give only by number. openpyxl lacks the Chinese and Thai ones, and garbles 44.
_BUILT_IN = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((27, 36, 50, 52, 57), 'yyyy"年"m"月"'),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), 'm"月"d"日"'),
    **dict.fromkeys((32, 33, 34, 35, 55, 56, 75, 76, 78, 79, 80), "h:mm:ss"),
    **dict.fromkeys((30, 71, 72, 73, 74, 77, 81), REGIONAL_DATE),
    31: 'yyyy"年"m"月"d"日"',
    44: '"$"#,##0.00;("$"#,##0.00)',
}
_UNSAVED = Unclear(
    "its formula has no saved value. Open the file in Excel or LibreOffice, "
    "recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it."
)


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """Read every sheet, hidden or not."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_OUTPUT_BYTES:
            raise LimitError(f"{name} unpacks past the limit of {MAX_OUTPUT_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # about parts that we do not use
            return list(_Workbook(data).sheets(name))
    except LimitError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise
        raise FactTableError(f"{name} is not a readable XLSX file. Save it again.") from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        self.codes = self._format_codes()
        settings = self._elements(self.reader.parser.workbook_part_name, "calcPr")
        self.is_uncalculated = any(one.get("fullCalcOnLoad") in _TRUE for one in settings)

    def sheets(self, file: str) -> Iterator[Sheet]:
        parts = list(self.reader.parser.find_sheets())
        for entry, part in parts:
            hidden_rows, hidden_columns = set[int](), set[int]()
            yield Sheet(
                f"{file}, sheet '{entry.name}'" if len(parts) > 1 else file,
                self._rows(part.target, hidden_rows, hidden_columns),
                title=entry.name,
                is_hidden=entry.state != "visible",
                hidden_rows=hidden_rows,
                hidden_columns=hidden_columns,
            )

    def _elements(self, part: str, *tags: str) -> Iterator[etree._Element]:
        with self.reader.archive.open(part) as stream:
            names = [_MAIN + tag for tag in tags]
            for _, element in etree.iterparse(stream, tag=names, resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def _format_codes(self) -> dict[int, str]:
        """Map each style's number to its number format."""
        if ARC_STYLE not in self.reader.valid_files:
            return {}
        known = _BUILT_IN | {
            int(one.get("numFmtId")): one.get("formatCode")
            for formats in self._elements(ARC_STYLE, "numFmts")
            for one in formats
        }
        return {
            number: known.get(int(style.get("numFmtId", 0)), "General")
            for styles in self._elements(ARC_STYLE, "cellXfs")
            for number, style in enumerate(styles)
        }

    def _rows(self, part: str, hidden_rows: set[int], hidden_columns: set[int]) -> list[Row]:
        """Read the rows that have a value, and add what is hidden to the two sets."""
        rows: list[Row] = []
        formulas: list[tuple[dict[int, Cell], int]] = []
        number = 0
        for element in self._elements(part, "col", "row"):
            if element.tag == f"{_MAIN}col":
                first, last = int(element.get("min")), min(int(element.get("max")), _LAST_COLUMN)
                hidden_columns.update(range(first, last + 1) if _is_hidden(element) else ())
                continue
            number = int(float(element.get("r", number + 1)))
            cells: dict[int, Cell] = {}
            for column, cell in _filled_cells(element):
                if value := self._value(cell):
                    cells[column] = value
                    if cell.find(f"{_MAIN}f") is not None:
                        formulas.append((cells, column))
            if cells:
                rows.append((number, cells))
                hidden_rows.update([number] if _is_hidden(element) else ())
        # XlsxWriter, and so pandas, saves 0 for every formula and asks to have them calculated.
        if self.is_uncalculated and all(_is_zero(cells[column]) for cells, column in formulas):
            for cells, column in formulas:
                cells[column] = _UNSAVED
        return rows

    def _value(self, cell: etree._Element) -> Cell:
        kind, stored = cell.get("t", "n"), cell.findtext(f"{_MAIN}v")
        if kind == "inlineStr":
            runs = cell.iter(f"{_MAIN}t")
            return unescape("".join(t.text or "" for t in runs if t.getparent().tag[-3:] != "rPh"))
        if not stored:
            is_empty_text = kind == "str" and stored is not None
            return "" if is_empty_text or cell.find(f"{_MAIN}f") is None else _UNSAVED
        if kind in ("s", "str"):
            return str(unescape(self.reader.shared_strings[int(stored)] if kind == "s" else stored))
        if kind == "b":
            return str(stored in _TRUE)
        if kind == "e":
            return NOT_AVAILABLE if stored == "#N/A" else Unclear(f"it holds the error {stored}.")
        code = self.codes.get(int(cell.get("s", 0)), "General")
        if kind == "d":
            stored = to_excel(from_ISO8601(stored), self.reader.wb.epoch)
        return self._formatted(float(stored), code)

    def _formatted(self, number: float, code: str) -> Cell:
        section = sections_of(code)[0]
        if not section.is_date:
            return Formatted(Decimal(f"{number:z.{SIGNIFICANT_DIGITS}g}"), code)
        is_duration = any(field.startswith("[") for field in section.of_kind("field"))
        with suppress(OverflowError, ValueError):
            return Formatted(from_excel(number, self.reader.wb.epoch, is_duration), code)
        return Unclear(f"it is formatted as a date, but {number:g} is none.")


def _filled_cells(row: etree._Element) -> Iterator[tuple[int, etree._Element]]:
    """Yield the cells that have a value, with their columns."""
    letters, steps = "", 0  # a cell without an address follows the last one that had one
    for cell in row:
        address = cell.get("r")
        letters, steps = (address, 0) if address else (letters, steps + 1)
        if len(cell):
            start = column_index_from_string(letters.rstrip("0123456789")) if letters else 0
            yield start + steps, cell


def _is_hidden(row_or_column: etree._Element) -> bool:
    size = row_or_column.get("ht") or row_or_column.get("width")
    return row_or_column.get("hidden") in _TRUE or (size is not None and float(size) == 0)


def _is_zero(cell: Cell) -> bool:
    return isinstance(cell, Formatted) and cell.value == 0
