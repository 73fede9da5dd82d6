"""Find the glyphs that a font calls by the wrong character.

A parser copies such text as faithfully as we would, so agreeing with the output proves nothing.
Each distinct glyph is held against standard shapes, and the recogniser settles the few in doubt.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_omission.model.reading import Line
from ocr_omission.model.words import Span
from ocr_omission.reader.own_text.glyphs import JOINED, LIGATURES, NEW_LINE, Glyphs
from ocr_omission.reader.own_text.lines import lines_of
from ocr_omission.reader.own_text.shapes import KNOWN, likeness
from ocr_omission.reader.own_text.symbols import UNMAPPED

_SAME_SHAPE = str.maketrans("oil|авекмнорстухαβεικνορτυχ", "0111abekmh0pctyxabe1kv0ptux")
_TALL = 0.4
"""Of the type's size. Points, dashes and quotation marks are lower, and no letter is."""
_PLAINLY = 0.85
_OTHER_TYPEFACE = 0.06
"""By how much a glyph may be more like another character, just for its design."""
_DIGITS = [n for n, character in enumerate(KNOWN) if character.isdigit()]
_SAMPLED = 4
"""Of a font's letters that have no standard shape, such as Chinese ones."""
_CONTEXTS = (2, 6)
"""Characters read on each side of a glyph: at first, and before it is condemned."""
_LEAST_SIZE = 10
"""Pixels. Smaller type has no shape to speak of."""
_BROKEN_FONT = 3
_SURE = 0.95
_KNOWN_SHAPES = np.array([*KNOWN.lower().translate(_SAME_SHAPE)])


def misnamed(glyphs: Glyphs, paint: np.ndarray) -> np.ndarray:
    """`paint` is the text alone, light on black. A few such glyphs condemn their whole font."""
    wrong = np.zeros(len(glyphs), bool)
    if not (twins := _by_shape(glyphs)):
        return wrong
    fonts = defaultdict(list)
    nameless = _nameless(glyphs)
    scores = likeness(glyphs[[rows[0] for rows in twins]], paint)
    for rows, score in zip(twins, scores, strict=True):
        if UNMAPPED in glyphs.text[rows[0]] and nameless[rows].any():
            wrong[rows] = True
        else:
            fonts[glyphs.font[rows[0]]].append((rows, score))
    for font, shapes in fonts.items():
        doubts = (
            rows for rows in _doubts(glyphs, shapes) if not _is_borne_out(glyphs, rows, paint)
        )
        for count, rows in enumerate(islice(doubts, _BROKEN_FONT), 1):
            wrong[rows if count < _BROKEN_FONT else glyphs.font == font] = True
    return wrong


def _by_shape(glyphs: Glyphs) -> list[list[int]]:
    """Two glyphs of one font and one name differ in their proportions. Commonest first."""
    twins = defaultdict(list)
    width, height = (glyphs.box[:, 2:] - glyphs.box[:, :2]).T
    fonts = glyphs.font * (glyphs.size >= _LEAST_SIZE)
    shapes = fonts.tolist(), glyphs.text.tolist(), (width / height).round(2).tolist()
    for row, shape in enumerate(zip(*shapes, strict=True)):
        twins[shape].append(row)
    return sorted((rows for shape, rows in twins.items() if shape[0]), key=len, reverse=True)


def _nameless(glyphs: Glyphs) -> np.ndarray:
    """A glyph without a character may be a bullet, but not inside a word."""
    spelt = glyphs.where(lambda text: UNMAPPED in text or any(map(str.isalnum, text)))
    joined = glyphs.gap == JOINED
    inside = (joined & np.roll(spelt, 1)) | np.roll(joined & spelt, -1)
    return inside & ~glyphs.maths


def _doubts(glyphs: Glyphs, shapes: Sequence[tuple[list[int], np.ndarray]]) -> Iterator[list[int]]:
    sampled = 0
    for rows, score in shapes:
        text, (_, top, _, bottom) = glyphs.text[rows[0]], glyphs.box[rows[0]]
        if glyphs.maths[rows[0]] and not text.isdigit():
            continue
        if text.isalnum() and not text.isascii():
            sampled += 1
            if sampled <= _SAMPLED:
                yield rows
        elif _looks_wrong(text, bottom - top > _TALL * glyphs.size[rows[0]], score):
            yield rows


def _looks_wrong(text: str, is_tall: bool, score: np.ndarray) -> bool:
    if text.isalnum():
        if len(text) > 1:
            return text not in LIGATURES
        own = score[_fold(text) == _KNOWN_SHAPES].max()
        # One digit for another is the costliest mistake, so there the least doubt counts.
        return score.max() > own + _OTHER_TYPEFACE or (
            text.isdigit() and score[_DIGITS].max() > own
        )
    likest = KNOWN[score.argmax()]
    if not likest.isalnum() or not is_tall:
        return False
    if text in KNOWN:
        return score.max() > score[KNOWN.index(text)] + _OTHER_TYPEFACE
    return text == UNMAPPED or (score.max() > _PLAINLY and _fold(likest) not in "01x")


def _is_borne_out(glyphs: Glyphs, rows: Sequence[int], paint: np.ndarray) -> bool:
    near, far = _CONTEXTS
    if _is_foreign(glyphs.text[rows[0]]):
        return not _is_plainly_other(glyphs, rows[0], paint)
    return _agrees(glyphs, rows[0], near, paint) or _agrees(glyphs, rows[-1], far, paint)


def _agrees(glyphs: Glyphs, row: int, context: int, paint: np.ndarray) -> bool:
    start, end = _around(glyphs, row, context, readable=True)
    named, text = _fold("".join(glyphs.text[start:end])), glyphs.text[row]
    seen = _fold(_read(glyphs[start:end], paint).text)
    at = len(_fold("".join(glyphs.text[start:row])))
    for edit in Levenshtein.opcodes(named, seen):
        touches = edit.src_start < at + len(_fold(text)) and at < edit.src_end
        if edit.tag != "equal" and touches:
            return not (text.isalnum() or seen[edit.dest_start : edit.dest_end].isalnum())
    return True


def _is_plainly_other(glyphs: Glyphs, row: int, paint: np.ndarray) -> bool:
    """Of a script that the recogniser lacks, it can only say that the print is in its own."""
    start, end = _around(glyphs, row, _CONTEXTS[-1], readable=False)
    read = _read(glyphs[start:end], paint)
    named, seen = _fold("".join(glyphs.text[start:end])), _fold(read.text)
    sure = read.confidence() > _SURE and len(seen) >= max(4, 0.8 * len(named))
    return sure and Levenshtein.normalized_similarity(named, seen) < 1 / 3


def _around(glyphs: Glyphs, row: int, reach: int, readable: bool) -> Span:
    def ends(gap: int, other: int) -> bool:
        return glyphs.gap[gap] == NEW_LINE or (readable and _is_foreign(glyphs.text[other]))

    start, end = row, row + 1
    while start > max(0, row - reach) and not ends(start, start - 1):
        start -= 1
    while end < min(len(glyphs), row + reach + 1) and not ends(end, end):
        end += 1
    return start, end


def _read(glyphs: Glyphs, paint: np.ndarray) -> Line:
    from ocr_omission.reader.regions import read_region

    return read_region(~paint, lines_of(glyphs)[0].corners)


def _is_foreign(text: str) -> bool:
    script = unicodedata.name(unicodedata.normalize("NFKD", text)[0], "")
    return text.isalnum() and not script.startswith(("LATIN", "DIGIT", "CJK"))


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).casefold().replace(" ", "")
    return "".join(c for c in plain if not unicodedata.combining(c)).translate(_SAME_SHAPE)
