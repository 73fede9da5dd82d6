"""Tesseract's TSV. It has no quoting, and its API leaves out the header."""

import io
import re
from collections.abc import Iterator
from itertools import groupby

from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Passage,
    UnreadableOutputError,
    boxed,
    number,
    stated_size,
)
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Origin

_TSV = re.compile(r"level\tpage_num\t|[1-5](\t-?\d+){9}\t-?\d", re.IGNORECASE)
_PAGE, _WORD = 1, 5
_NUMERIC_COLUMNS = 11


def _tsv(text: str) -> Iterator[PageOutput]:
    level = None
    for page_number, rows in groupby(_rows(text), key=lambda row: row[1][1]):
        size, words = None, []
        for line, row in rows:
            level = number(row[0])
            left, top, width, height, confidence = map(number, row[6:_NUMERIC_COLUMNS])
            if level == _PAGE and left == top == 0:
                size = stated_size(width, height)
            elif level == _WORD:
                word, box = row[_NUMERIC_COLUMNS], Box(left, top, left + width, top + height)
                origin = Origin("", line, len("\t".join(row[:_NUMERIC_COLUMNS])) + 2)
                block = OutputBlock(word, box, max(0, confidence) / 100)
                words.append((block, Passage(word, origin=origin)))
        yield boxed(words, size, number=int(number(page_number)))
    if level is None:
        yield PageOutput()  # a header alone: nothing was read
    elif level not in (_PAGE, _WORD):
        raise UnreadableOutputError("is cut short: its last block has no word")


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for line_number, line in enumerate(io.StringIO(text, newline=None), 1):
        row = line.rstrip("\n").split("\t")
        if not line.strip() or row[0].lower() == "level":
            continue
        if len(row) < _NUMERIC_COLUMNS or not row[_NUMERIC_COLUMNS - 1]:
            raise UnreadableOutputError(f"is cut short: line {line_number} lacks columns")
        yield line_number, [*row, ""]  # editors strip the tab before an empty text


TSV = Format("Tesseract TSV", _TSV.match, _tsv)
