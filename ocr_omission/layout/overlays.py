"""Watermarks and line numbers: margins that stand amid the text, and are too rare to learn."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ocr_omission.model.boxes import Box, area, covered_share, intersection
from ocr_omission.model.markers import SENTENCE_END
from ocr_omission.model.reading import Line

_LARGE = 1.8
"""In heights of the usual line."""
_PRINTED_OVER = 0.5
_PALE = 150
_FEWEST_NUMBERS = 4
_LINE_NUMBER = re.compile(r"\d{1,4}")


def overlays(lines: Sequence[Line], usual_height: float) -> list[list[int]]:
    """Return the positions of each watermark's line, and of each column of line numbers."""
    own = [line.box for line in lines if line.exact]
    watermarks = [
        [n]
        for n, line in enumerate(lines)
        if (line.height > _LARGE * usual_height and _is_watermark(line, lines))
        or (own and _is_printed_over(line, own))
    ]
    columns: dict[float, list[int]] = defaultdict(list)
    for n, line in enumerate(lines):
        if _LINE_NUMBER.fullmatch(line.text):
            near = (edge for edge in columns if abs(edge - line.box.right) < usual_height)
            columns[next(near, line.box.right)].append(n)
    return watermarks + [each for each in columns.values() if _are_line_numbers(each, lines)]


def _is_watermark(line: Line, lines: Sequence[Line]) -> bool:
    (x0, y0), (x1, y1) = line.corners[:2]
    is_slanted = abs(math.sin(2 * math.atan2(y1 - y0, x1 - x0))) > 0.4
    if is_slanted and len(line.text) > 2:
        return True
    is_faint = line.setting.shade > _PALE or line.setting.tag == "Artifact"
    # What is read from a picture has no shade, but no picture of text has other text across it.
    crossing = (other for other in lines if is_faint or (other.exact and not line.exact))
    under = (other for other in crossing if 2 * other.height < line.height)
    return sum(area(intersection(o.box, line.box)) > o.height**2 for o in under) > 1


def _is_printed_over(line: Line, own: Sequence[Box]) -> bool:
    """Say whether a line of a picture lies behind the PDF's own text."""
    is_words = not line.exact and line.length > 2 * line.height
    return is_words and covered_share(line.box, own) > _PRINTED_OVER


def _are_line_numbers(column: Sequence[int], lines: Sequence[Line]) -> bool:
    """They count in even steps beside lines of prose, which read on from one to the next.

    The numbers of a list or a table's rows each stand beside something new.
    """
    if len(column) < _FEWEST_NUMBERS:
        return False
    numbers = sorted((lines[n] for n in column), key=lambda line: line.box.top)
    steps = [int(b.text) - int(a.text) for a, b in pairwise(numbers)]
    # On a scan, some of every fifth line's numbers go unseen.
    if max(steps.count(1), steps.count(5) + steps.count(10)) < 0.8 * len(steps):
        return False
    rows = [
        [o for o in lines if o is not number and o.box.top < number.box.middle < o.box.bottom]
        for number in numbers
    ]
    # A patent has them between its two columns.
    prose = [
        row[-1].text
        for row in rows
        if 0 < len(row) < 3 and all(line.length > 15 * line.height for line in row)
    ]
    go_on = sum(text[:1].islower() for text in prose)
    unfinished = sum(not SENTENCE_END.search(text) for text in prose)
    filled = sum(map(bool, rows))
    return len(prose) > filled / 2 and min(go_on, unfinished) >= max(2, len(prose) / 3)
