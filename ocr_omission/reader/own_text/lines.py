"""Glyphs, gathered into the lines of a reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from unicodedata import east_asian_width

from ocr_omission.model.page import Point
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text.glyphs import Glyph

# In sizes of the type.
_COLUMN_GAP = 1.5
_WORD_GAP = 0.45
_NEXT_LINE = 0.7
_RAISED = 0.2
_DROP_CAP = 2.2
_ASCENT, _DESCENT = 0.85, 0.25

_Extent = tuple[float, float]


@dataclass(frozen=True)
class SetLine:
    """A line as it was set: `glyphs` has one for each character of its text, None for a space."""

    line: Line
    glyphs: Sequence[Glyph | None]


def lines_of(glyphs: Sequence[Glyph]) -> Iterator[SetLine]:
    run: list[tuple[Glyph, _Extent]] = []
    for glyph in glyphs:
        extent = _extent(glyph, glyph.style.direction)
        if run and not _continues(*run[-1], glyph, extent):
            yield _set(run)
            run = []
        run.append((glyph, extent))
    if run:
        yield _set(run)


def _extent(glyph: Glyph, direction: Point) -> _Extent:
    """Where the glyph starts and ends along a direction."""
    (x0, y0, x1, y1), (dx, dy) = glyph.box, direction
    middle = (x0 + x1) * dx + (y0 + y1) * dy
    length = max(abs((x1 - x0) * dx), abs((y1 - y0) * dy))
    return (middle - length) / 2, (middle + length) / 2


def _gap(one: _Extent, other: _Extent) -> float:
    return max(other[0] - one[1], one[0] - other[1])


def _continues(last: Glyph, reached: _Extent, glyph: Glyph, extent: _Extent) -> bool:
    before, style = last.style, glyph.style
    size = max(before.size, style.size)
    if _gap(reached, extent) > _COLUMN_GAP * size or size > _DROP_CAP * min(
        before.size, style.size
    ):
        return False
    (ax, ay), (bx, by) = before.direction, style.direction
    level = abs(before.baseline - style.baseline) < _NEXT_LINE * size
    return before is style or (ax * bx + ay * by > 0.999 and level)


def _set(run: Sequence[tuple[Glyph, _Extent]]) -> SetLine:
    text, places = "", []
    glyphs: list[Glyph | None] = []
    last, reached = run[0]
    for glyph, (start, end) in run:
        if text and _starts_a_word(last, glyph, _gap(reached, (start, end))):
            text += " "
            places.append((sum(reached) + start + end) / 4)
            glyphs.append(None)
        for n, character in enumerate(glyph.text):
            text += character
            places.append(start + (end - start) * (n + 0.5) / len(glyph.text))
            glyphs.append(glyph)
        last, reached = glyph, (start, end)

    dx, dy = run[0][0].style.direction
    size = median(glyph.style.size for glyph, _ in run)
    # The glyphs themselves say where the line is if it is set downwards, as Chinese can be.
    tops, bottoms = zip(*(_extent(glyph, (-dy, dx)) for glyph, _ in run), strict=True)
    baseline = median(glyph.style.baseline for glyph, _ in run)
    top, bottom = min(*tops, baseline - _ASCENT * size), max(*bottoms, baseline + _DESCENT * size)
    start = min(extent[0] for _, extent in run) - size / 10
    end = max(extent[1] for _, extent in run) + size / 10
    if places[-1] < places[0] - size / 2:  # Arabic and Hebrew run to the left
        start, end = end, start
    corners = [
        (along * dx - down * dy, along * dy + down * dx)
        for along, down in ((start, top), (end, top), (end, bottom), (start, bottom))
    ]
    centres = [(place - start) / (end - start) for place in places]
    return SetLine(Line(text, corners, centres, [1.0] * len(text), source="own"), glyphs)


def _starts_a_word(last: Glyph, glyph: Glyph, gap: float) -> bool:
    size = max(last.style.size, glyph.style.size)
    if glyph.after_space or (gap > _WORD_GAP * size and east_asian_width(last.text[0]) != "W"):
        return True
    # A footnote's number is no part of the word or the number beside it.
    rise = (last.style.baseline - glyph.style.baseline) / size
    raised = glyph if rise > 0 else last
    return abs(rise) > _RAISED and raised.text.isdigit() and raised.style.size < size
