"""Ask the recogniser what a glyph is. It is loaded by the first question."""

import unicodedata
from bisect import bisect
from dataclasses import replace
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text.glyphs import LIGATURES, NEW_LINE, Glyphs, turned
from ocr_omission.reader.own_text.lines import lines_of
from ocr_omission.reader.own_text.shapes import KNOWN, folded, ink_in
from ocr_omission.reader.own_text.symbols import UNMAPPED
from ocr_omission.reader.own_text.visibility import in_pixels

_NEAR, _FAR = 2, 6
"""Characters read on each side of a glyph: at first, and before its name is rejected."""
_LIKELY, _SURE = 0.45, 0.95
"""Of a reading. The recogniser shares its confidence between twins such as µ and μ."""
_RESEMBLES = 0.7


def true_name(glyphs: Glyphs, rows: np.ndarray, paint: np.ndarray, likeness: np.ndarray) -> str:
    """Return the name of the glyph in these rows, or nothing if it is only known to be another.

    A new name needs two readings that agree. A letter or digit must also have that shape.
    """
    text = glyphs.text[rows[0]]
    if is_foreign(text):
        return "" if _is_plainly_other(glyphs, rows[0], paint) else text
    if text.isascii() and (dash := as_dash(glyphs, rows[0])):
        return dash
    if not text.isascii() and text.isalpha() and _is_named_alone(glyphs, rows[0], paint):
        return text
    readings = [KNOWN[likeness.argmax()]] if KNOWN[likeness.argmax()] in LIGATURES else []
    looks = [(rows[0], _NEAR), (rows[-1], _FAR), (rows[len(rows) // 2], _FAR)]
    for row, context in looks[: 2 + (len(rows) > 2)]:
        name = _seen(glyphs, row, context, paint)
        if name == text or (name in readings and _may_be(name, likeness)):
            return name
        readings.append(name)
    return ""


def _may_be(name: str, likeness: np.ndarray) -> bool:
    if name in LIGATURES:
        return True
    if name.isalnum() and not is_foreign(name):
        return name in KNOWN and likeness[KNOWN.index(name)] > _RESEMBLES
    return len(name) == 1


@lru_cache(maxsize=4096)
def is_foreign(text: str) -> bool:
    """Return whether the text is in a script that the recogniser lacks."""
    return text.isalnum() and script_of(text) not in ("LATIN", "DIGIT", "CJK")


def script_of(text: str) -> str:
    return unicodedata.name(unicodedata.normalize("NFKD", text)[0], "").partition(" ")[0]


def as_dash(glyphs: Glyphs, row: int) -> str:
    """Return the dash that a bar at half height is, or nothing. It may be a number's sign."""
    near = slice(max(0, row - 1), row + 2)
    ink, size = turned(glyphs.box[near], glyphs.direction[near]), glyphs.size[row]
    start, top, end, bottom = ink[min(row, 1)].tolist()
    is_accent = ((ink[:, 0] < (start + end) / 2) & ((start + end) / 2 < ink[:, 2])).sum() > 1
    if is_accent or bottom - top > 0.12 * size:
        return ""
    is_halfway = 0.12 < (glyphs.baseline[row] - bottom) / size < 0.38
    return ("", "-", "−", "—")[bisect((0.2, 0.4, 0.85), (end - start) / size)] * bool(is_halfway)


def _is_named_alone(glyphs: Glyphs, row: int, paint: np.ndarray) -> bool:
    ink = ink_in(paint, np.rint(glyphs.box[row]).clip(0).astype(int).tolist())
    return bool(ink.size) and _read_alone(ink.tobytes(), ink.shape) == glyphs.text[row]


@lru_cache(maxsize=1024)
def _read_alone(pixels: bytes, shape: tuple[int, int]) -> str:
    """Read one glyph. It has the same pixels on every page, so the answer can be cached."""
    from ocr_omission.reader.networks import read_line

    ink, margin = np.frombuffer(pixels, np.uint8).reshape(shape), max(shape) // 6
    return read_line(~np.pad(ink, margin)).text


def _seen(glyphs: Glyphs, row: int, context: int, paint: np.ndarray) -> str:
    """Read a glyph among its neighbours. Return its name if that fits, or else what is read."""
    start, end = _around(glyphs, row, context, readable=True)
    line, text = _read(glyphs[start:end], paint), glyphs.text[row]
    read = unicodedata.normalize("NFKC", line.text).replace(" ", "")
    before, after = (folded("".join(glyphs.text[a:b])) for a, b in ((start, row), (row + 1, end)))
    names = (text, *(ligature for ligature in LIGATURES if ligature in read))
    misses = [Levenshtein.distance(before + folded(name) + after, folded(read)) for name in names]
    if min(misses) < min(2, misses[0]):
        return names[misses.index(min(misses))]
    at, length = len(before), len(folded(text))
    edits = Levenshtein.opcodes(before + folded(text) + after, folded(read))
    if all(e.tag == "equal" for e in edits if e.src_start < at + length and at < e.src_end):
        return text
    instead = _in_place_of(glyphs[[row]], line)
    # The recogniser confuses signs with each other.
    return instead if text == UNMAPPED or text.isalnum() or instead.isalnum() else text


def _in_place_of(glyph: Glyphs, line: Line) -> str:
    """Return the characters that were read where the glyph stands."""
    first, last = (complex(*corner) / glyph.direction[0] for corner in line.corners[:2])
    places = first.real + np.array(line.centres) * (last - first).real
    within = np.flatnonzero((glyph.start[0] <= places) & (places <= glyph.end[0])).tolist()
    if not within or line.confidence(within[0], within[-1] + 1) < _LIKELY:
        return ""
    return unicodedata.normalize("NFKC", line.text[within[0] : within[-1] + 1]).strip()


def _is_plainly_other(glyphs: Glyphs, row: int, paint: np.ndarray) -> bool:
    """Say whether text that is named in a foreign script is surely read as other text."""
    start, end = _around(glyphs, row, _FAR, readable=False)
    read = _read(glyphs[start:end], paint)
    named, seen = folded("".join(glyphs.text[start:end])), folded(read.text)
    sure = read.confidence() > _SURE and len(seen) >= max(4, 0.8 * len(named))
    return sure and Levenshtein.normalized_similarity(named, seen) < 1 / 3


def _around(glyphs: Glyphs, row: int, reach: int, readable: bool) -> tuple[int, int]:
    def ends(gap: int, other: int) -> bool:
        return glyphs.gap[gap] == NEW_LINE or (readable and is_foreign(glyphs.text[other]))

    start, end = row, row + 1
    while start > max(0, row - reach) and not ends(start, start - 1):
        start -= 1
    while end < min(len(glyphs), row + reach + 1) and not ends(end, end):
        end += 1
    return start, end


def _read(glyphs: Glyphs, paint: np.ndarray) -> Line:
    from ocr_omission.reader.regions import read_region

    [line] = lines_of(glyphs)
    x0, y0, x1, y1 = in_pixels(np.array([line.box]), paint.shape)[0]
    read = read_region(~paint[y0:y1, x0:x1], np.subtract(line.corners, (x0, y0)))
    return replace(read, corners=line.corners)
