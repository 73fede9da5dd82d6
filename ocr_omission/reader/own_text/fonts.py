"""Find the glyphs that a font calls by the wrong character.

A parser copies such text as faithfully as we would, so agreeing with the output proves nothing.
Each distinct glyph is held against standard shapes, and the recogniser settles the few in doubt.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_omission.model.reading import Line
from ocr_omission.model.words import Span
from ocr_omission.reader.own_text.glyphs import JOINED, LIGATURES, NEW_LINE, Glyphs
from ocr_omission.reader.own_text.lines import lines_of
from ocr_omission.reader.own_text.shapes import KNOWN, likeness
from ocr_omission.reader.own_text.symbols import UNMAPPED
from ocr_omission.reader.own_text.visibility import in_pixels

_SAME_SHAPE = str.maketrans("oil|авекмнорстухαβεικνορτυχ", "0111abekmh0pctyxabe1kv0ptux")
_TALL = 0.4
"""Of the type's size. Points, dashes and quotation marks are lower, and no letter is."""
_UNLIKE, _LIKE, _PLAINLY = 0.45, 0.78, 0.85
"""Of the likeness of two shapes. A crop that takes in a neighbour is like nothing much."""
_OTHER_TYPEFACE = 0.08
"""By how much a glyph may be more like another character, just for its design."""
_SIGNS = {*"$%&@€£¥"}
"""Fonts of ornaments give these names to braces and arrows."""
_DIGITS = [n for n, character in enumerate(KNOWN) if character.isdigit()]
_SAMPLED = 4
"""Of a font's letters that have no standard shape, such as Chinese ones."""
_ALPHABET = 10
"""A font with more letters of a script spells words in it, and a wrong map would show in any."""
_CONTEXTS = (2, 6)
"""Characters read on each side of a glyph: at first, and before it is condemned."""
_LEAST_SIZE = 10
"""Pixels. Smaller type has no shape to speak of."""
_BROKEN_FONT = 3
_SURE = 0.95
_KNOWN_SHAPES = np.array([text.lower().translate(_SAME_SHAPE) for text in KNOWN])

_Rows = list[int]
"""Of the glyphs that have one shape."""


def misnamed(glyphs: Glyphs, paint: np.ndarray) -> np.ndarray:
    """`paint` is the text alone, light on black. A few such glyphs condemn their whole font.

    Ligatures, which are misnamed most often, get their true names instead.
    """
    wrong = np.zeros(len(glyphs), bool)
    if not (twins := _by_shape(glyphs)):
        return wrong
    fonts = defaultdict(list)
    scores = likeness(glyphs[[rows[0] for rows in twins]], paint)
    for rows, score in zip(twins, scores, strict=True):
        if (text := glyphs.text[rows[0]]) in _SIGNS and score[KNOWN.index(text)] < _UNLIKE:
            glyphs.text[rows] = UNMAPPED
        fonts[glyphs.font[rows[0]]].append((rows, score))
    for font, shapes in fonts.items():
        broken, (doubts, samples) = 0, _doubts(glyphs, shapes)
        for n, rows in enumerate([*doubts, *samples], -len(doubts)):
            if n >= _SAMPLED * broken + (1 if len(samples) > _ALPHABET else _SAMPLED):
                break
            name = _true_name(glyphs, rows, paint)
            if name in LIGATURES:
                glyphs.text[rows] = name
            elif name != glyphs.text[rows[0]]:
                wrong[rows], broken = True, broken + 1
                if broken == _BROKEN_FONT:
                    wrong[glyphs.font == font] = True
                    break
    return wrong | _nameless(glyphs)


def _by_shape(glyphs: Glyphs) -> list[_Rows]:
    """Two glyphs of one font and one name differ in their proportions. Commonest first."""
    twins = defaultdict(list)
    width, height = (glyphs.box[:, 2:] - glyphs.box[:, :2]).T
    fonts = glyphs.font * (glyphs.size >= _LEAST_SIZE)
    shapes = fonts.tolist(), glyphs.text.tolist(), (width / height.clip(1e-9)).round(2).tolist()
    for row, shape in enumerate(zip(*shapes, strict=True)):
        twins[shape].append(row)
    return sorted((rows for shape, rows in twins.items() if shape[0]), key=len, reverse=True)


def _nameless(glyphs: Glyphs) -> np.ndarray:
    """A glyph without a character may be a bullet, but not inside a word."""
    spelt = glyphs.where(lambda text: UNMAPPED in text or any(map(str.isalnum, text)))
    joined = glyphs.gap == JOINED
    inside = (joined & np.roll(spelt, 1)) | np.roll(joined & spelt, -1)
    return inside & ~glyphs.maths & glyphs.where(lambda text: UNMAPPED in text)


def _doubts(
    glyphs: Glyphs, shapes: Sequence[tuple[_Rows, np.ndarray]]
) -> tuple[list[_Rows], list[_Rows]]:
    """A font's glyphs that look wrong, and its letters that have no standard shape."""
    doubts, samples = [], []
    names = [glyphs.text[rows[0]] for rows, _ in shapes]
    is_latin = sum(text.isascii() and text.isalpha() for text in names) > _ALPHABET
    is_foreign = sum(map(_is_foreign, names)) > _ALPHABET
    for text, (rows, score) in zip(names, shapes, strict=True):
        _, top, _, bottom = glyphs.box[rows[0]]
        if text in LIGATURES or (glyphs.maths[rows[0]] and not text.isdigit()):
            continue
        if text.isalnum() and not text.isascii():
            if is_foreign if _is_foreign(text) else not (is_latin and _fold(text).isascii()):
                samples.append(rows)
        elif _looks_wrong(text, bottom - top > _TALL * glyphs.size[rows[0]], score):
            doubts.append(rows)
    return doubts, samples


def _looks_wrong(text: str, is_tall: bool, score: np.ndarray) -> bool:
    best, likest = score.max(), KNOWN[score.argmax()]
    if text.isalnum():
        if len(text) > 1:
            return True
        own = score[_fold(text) == _KNOWN_SHAPES].max()
        # One digit for another is the costliest mistake, so there the least doubt counts.
        other_digit = text.isdigit() and score[_DIGITS].max() > own
        ligature = len(likest) > 1 and text in likest and best > own + 2 * _OTHER_TYPEFACE
        return other_digit or ligature or own < _UNLIKE or best > max(_LIKE, own + _OTHER_TYPEFACE)
    if not is_tall or not (likest.isalnum() or text == UNMAPPED):
        return False
    if text in KNOWN:
        return best > max(_LIKE, score[KNOWN.index(text)] + _OTHER_TYPEFACE)
    return text == UNMAPPED or (best > _PLAINLY and _fold(likest) not in "01x")


def _true_name(glyphs: Glyphs, rows: _Rows, paint: np.ndarray) -> str:
    """The glyph's own name if the recogniser bears it out, or else what that reads."""
    text, (near, far) = glyphs.text[rows[0]], _CONTEXTS
    if _is_foreign(text):
        return "" if _is_plainly_other(glyphs, rows[0], paint) else text
    if (first := _seen(glyphs, rows[0], near, paint)) == text:
        return text
    second = _seen(glyphs, rows[-1], far, paint)
    return second if second in (text, first) else ""


def _seen(glyphs: Glyphs, row: int, context: int, paint: np.ndarray) -> str:
    start, end = _around(glyphs, row, context, readable=True)
    read = unicodedata.normalize("NFKC", _read(glyphs[start:end], paint).text)
    text, seen = glyphs.text[row], _fold(read)
    before, after = (_fold("".join(glyphs.text[a:b])) for a, b in ((start, row), (row + 1, end)))
    names = (text, *(ligature for ligature in LIGATURES if ligature in read))
    misses = [Levenshtein.distance(before + _fold(name) + after, seen) for name in names]
    if min(misses) < min(2, misses[0]):
        return names[misses.index(min(misses))]
    at = len(before)
    for edit in Levenshtein.opcodes(before + _fold(text) + after, seen):
        if edit.tag != "equal" and edit.src_start < at + len(_fold(text)) and at < edit.src_end:
            instead = seen[edit.dest_start : edit.dest_end]
            return "" if text.isalnum() or instead.isalnum() else text
    return text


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

    [line] = lines_of(glyphs)
    x0, y0, x1, y1 = in_pixels(np.array([line.box]), paint.shape)[0]
    return read_region(~paint[y0:y1, x0:x1], np.subtract(line.corners, (x0, y0)))


def _is_foreign(text: str) -> bool:
    script = unicodedata.name(unicodedata.normalize("NFKD", text)[0], "")
    return text.isalnum() and not script.startswith(("LATIN", "DIGIT", "CJK"))


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).casefold().replace(" ", "")
    return "".join(c for c in plain if not unicodedata.combining(c)).translate(_SAME_SHAPE)
