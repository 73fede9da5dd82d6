"""On a scan, a line's number is often read as part of the text beside it, or of two columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from ocr_omission.model.boxes import Box
from ocr_omission.model.reading import Line
from ocr_omission.model.words import Span

_EVERY_FIFTH = re.compile(r"(?<![\d.,])(?:[1-6][05]|5)")
_FEWEST, _MOST_CANDIDATES = 5, 150


class _Number(NamedTuple):
    line: int
    span: Span
    value: int
    box: Box


def with_numbers_apart(lines: Sequence[Line], height: float) -> list[Line]:
    """Cut each line that has a line number in it. `height` is that of the usual line."""
    candidates = [
        _Number(n, found.span(), int(found[0]), line.box_of(*found.span()))
        for n, line in enumerate(lines)
        if line.source == "pixels"
        for found in _EVERY_FIFTH.finditer(line.text)
    ]
    if not _FEWEST <= len(candidates) <= _MOST_CANDIDATES:
        return list(lines)
    columns = (
        [o for o in candidates if abs(o.box.centre - c.box.centre) < height / 2] for c in candidates
    )
    numbers = max((_counting_lines(column, height) for column in columns), key=len)
    spans = {each.line: each.span for each in numbers} if len(numbers) >= _FEWEST else {}
    return [part for n, line in enumerate(lines) for part in _cut(line, spans.get(n))]


def _counting_lines(column: Sequence[_Number], height: float) -> list[_Number]:
    """Return the numbers that rise by one for each line's height down the page."""
    pitches = [
        (b.box.middle - a.box.middle) / (b.value - a.value)
        for a, b in combinations(column, 2)
        if a.value != b.value
    ]
    if not pitches or not 0.6 * height < (pitch := median(pitches)) < 2 * height:
        return []
    top = median(each.box.middle - pitch * each.value for each in column)
    return [each for each in column if abs(each.box.middle - pitch * each.value - top) < height]


def _cut(line: Line, span: Span | None) -> Iterator[Line]:
    if span is None:
        yield line
        return
    left, right = len(line.text[: span[0]].rstrip()), len(line.text[span[1] :].lstrip())
    for start, end in ((0, left), span, (len(line.text) - right, len(line.text))):
        if start < end:
            yield line.part(start, end)
