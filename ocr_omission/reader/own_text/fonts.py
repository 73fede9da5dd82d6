"""Find the glyphs that a font calls by the wrong character, and name them rightly if we can.

A parser copies such text as faithfully as we would, so agreeing with the output proves nothing.
Each distinct glyph is compared with standard shapes, and the recogniser settles the few in doubt.
"""

import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ocr_omission.reader.own_text.glyphs import JOINED, LIGATURES, Glyphs
from ocr_omission.reader.own_text.naming import as_dash, is_foreign, script_of, true_name
from ocr_omission.reader.own_text.shapes import KNOWN, folded, likeness, same_shapes
from ocr_omission.reader.own_text.symbols import UNMAPPED

# In sizes of the type.
_TALL = 0.4
"""Points, dashes and quotation marks are lower, and no letter is."""
_LIGATURE_ROOM = 0.42

_UNLIKE, _LIKE, _PLAINLY, _UNMISTAKABLY = 0.45, 0.78, 0.85, 0.88
"""Of the likeness of two shapes. A crop that takes in a neighbour is like nothing much."""
_OTHER_TYPEFACE = 0.08
"""By how much a glyph may be more like another character, just for its design."""
_SIGNS = {*"$%&@€£¥"}
"""Fonts of ornaments give these names to braces and arrows."""
_DIGITS = np.array([*map(str.isdigit, KNOWN)])
_LIGATURES = np.array([len(text) > 1 for text in KNOWN])
_SAMPLED = 4
"""Of a font's letters that have no standard shape, such as Chinese ones."""
_ALPHABET = 10
"""A font with more letters of a script spells words in it, and a wrong map would show in any."""
_LEAST_SIZE = 10
"""Pixels. Smaller type has no shape to speak of."""
_BROKEN_FONT = 3
_MISNAMED_MARKS = {UNMAPPED, "±", "Ð", *"ÁÂÃÄÈ"}
"""Adobe's standard encoding has dashes and accents at the codes of these in Latin-1."""
_COMMON_HANZI = "和為为是在本有公的年"
"""From the least to the most wanted as a sample."""


class _Shape(NamedTuple):
    """One glyph of a font."""

    text: str
    rows: np.ndarray
    likeness: np.ndarray
    own: float
    """Its likeness to the character that it is called."""
    best: float


def check_names(glyphs: Glyphs, paint: np.ndarray) -> tuple[np.ndarray, bool]:
    """Return the glyphs that cannot be believed, and whether any but a ligature was renamed.

    `paint` is the text alone, light on black.
    """
    for row in np.flatnonzero(glyphs.where(_MISNAMED_MARKS.__contains__)).tolist():
        glyphs.text[row] = as_dash(glyphs, row) or _as_accent(glyphs, row) or glyphs.text[row]
    wrong, named = np.zeros(len(glyphs), bool), glyphs.text.copy()
    fonts = _shapes_by_font(glyphs, paint)
    # Persian fonts draw their own digits for ours, often from a second font of the same name.
    arabic = {_family(glyphs, shapes) for shapes in fonts.values() if _is_arabic(shapes)}
    for font, shapes in fonts.items():
        if _family(glyphs, shapes) in arabic:
            shapes = [shape for shape in shapes if not shape.text.isdigit()]
        if not _check_font(glyphs, shapes, paint, wrong):
            wrong[glyphs.font == font] = True
    renamed = glyphs.text[(glyphs.text != named) & ~wrong]
    return wrong | _nameless(glyphs), bool({*renamed} - {*LIGATURES, UNMAPPED})


def _check_font(glyphs: Glyphs, shapes: list[_Shape], paint: np.ndarray, wrong: np.ndarray) -> bool:
    """Rename a font's misnamed glyphs, or mark them as `wrong`. Return False if it is broken."""
    if sum(_is_misplaced_mark(glyphs, shape) for shape in shapes) >= _BROKEN_FONT:
        return False
    sound = [s for s in shapes if s.own > _LIKE and s.text.isalpha() and s.text.isascii()]
    doubts, samples = _doubts(glyphs, shapes, paint), _samples(glyphs, shapes)
    if len(sound) > _ALPHABET and len(doubts) == 1 and _is_merely_odd(doubts[0]):
        doubts = []
    misnamed, faults, of_signs = 0, 0, bool(doubts or samples) and _is_of_signs(glyphs, shapes)
    for n, (text, rows, scores, _, best) in enumerate([*doubts, *samples], -len(doubts)):
        if n >= _SAMPLED * faults + (1 if len(samples) > _ALPHABET else _SAMPLED):
            break
        if (name := true_name(glyphs, rows, paint, scores)) == text:
            continue
        misnamed += 1
        faults += not (name in LIGATURES or (text == UNMAPPED and len(sound) > _ALPHABET))
        if faults == _BROKEN_FONT and not of_signs:
            return False
        if _is_rare(text):
            continue
        is_a_letter = best > _PLAINLY and KNOWN[scores.argmax()].isalnum()
        if name in LIGATURES or ((of_signs or text == UNMAPPED) and (name or not is_a_letter)):
            glyphs.text[rows] = name or UNMAPPED
        else:
            wrong[rows] = True
    for text, rows, _, own, _ in shapes:
        is_sign = text != "-" and not (text.isalnum() or _is_rare(text))
        is_suspect = of_signs and misnamed and is_sign
        if own < (_LIKE if is_suspect else _UNLIKE * (text in _SIGNS)):
            glyphs.text[rows[glyphs.text[rows] == text]] = UNMAPPED
    return True


def _shapes_by_font(glyphs: Glyphs, paint: np.ndarray) -> dict[int, list[_Shape]]:
    """Group each font's glyphs by name and proportions, with the commonest first."""
    level = abs(glyphs.direction.real * glyphs.direction.imag) < 0.2
    rows = np.flatnonzero((glyphs.font > 0) & (glyphs.size >= _LEAST_SIZE) & level)
    fonts: dict[int, list[_Shape]] = defaultdict(list)
    if not len(rows):
        return fonts
    x0, y0, x1, y1 = glyphs.box[rows].T
    proportions = np.rint(100 * (x1 - x0) / (y1 - y0).clip(1e-3)).astype(np.int64)
    names = np.fromiter(map(hash, glyphs.text[rows].tolist()), np.int64, len(rows))
    keys = names ^ (glyphs.font[rows].astype(np.int64) + (proportions << 48))
    keys ^= glyphs.code[rows] << 24
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    grouped, ends = rows[keys.argsort(kind="stable")], counts.cumsum().tolist()
    examples = glyphs[rows[firsts]]
    scores = likeness(examples, paint)
    own = (scores * np.array([*map(same_shapes, examples.text)])).max(axis=1).tolist()
    best, sizes = scores.max(axis=1).tolist(), counts.tolist()
    for n in np.lexsort((firsts, -counts)).tolist():
        twins = grouped[ends[n] - sizes[n] : ends[n]]
        fonts[examples.font[n]].append(_Shape(examples.text[n], twins, scores[n], own[n], best[n]))
    return fonts


def _doubts(glyphs: Glyphs, shapes: list[_Shape], paint: np.ndarray) -> list[_Shape]:
    """Return the glyphs that look wrong wherever they stand."""
    doubts = [
        shape
        for shape in shapes
        if (shape.own < shape.best or shape.own < _UNLIKE or len(shape.text) > 1)
        and shape.text not in LIGATURES
        and (shape.text.isascii() or not shape.text.isalnum())
        and (shape.text.isdigit() or not glyphs.maths[shape.rows[0]])
        and _looks_wrong(glyphs, shape, shapes)
    ]
    # The crop of a glyph may take in part of a neighbour, so it is tried beside another.
    if again := [shape for shape in doubts if shape.text in KNOWN and len(shape.rows) > 1]:
        lasts = likeness(glyphs[[shape.rows[-1] for shape in again]], paint)
        for shape, scores in zip(again, lasts, strict=True):
            own = scores[same_shapes(shape.text)].max()
            better = shape._replace(likeness=scores, own=own)
            if own > shape.own + _OTHER_TYPEFACE and not _looks_wrong(glyphs, better, shapes):
                doubts = [each for each in doubts if each is not shape]
    return doubts


def _looks_wrong(glyphs: Glyphs, shape: _Shape, font: list[_Shape]) -> bool:
    text, row, own, scores = shape.text, shape.rows[0], shape.own, shape.likeness.copy()
    _, top, _, bottom = glyphs.box[row]
    if text.isalnum() and len(text) > 1:
        return True
    if text == UNMAPPED:
        return bottom - top > _TALL * glyphs.size[row] or glyphs.gap[row] == JOINED
    if not text.isalnum() and bottom - top < _TALL * glyphs.size[row]:
        return False
    # The room of an f takes in its hook, which overhangs the next letter.
    step = glyphs.start[row : row + 2][-1] - glyphs.start[row]
    room = step if step > 0 else glyphs.end[row] - glyphs.start[row]
    if room < _LIGATURE_ROOM * glyphs.size[row]:
        scores[_LIGATURES] = 0
    # It is no 8, however like one, if the font has an 8 that is more so.
    for other in font:
        if other.own == other.best and other.text in KNOWN:
            index = KNOWN.index(other.text)
            scores[index] *= scores[index] >= other.likeness[index]
    best, likest = scores.max(), KNOWN[scores.argmax()]
    if text.isalnum():
        # One digit for another is the costliest mistake, so there the least doubt counts.
        other_digit = text.isdigit() and scores[_DIGITS].max() > own
        ligature = len(likest) > 1 and text in likest and best > own + 2 * _OTHER_TYPEFACE
        return other_digit or ligature or own < _UNLIKE or best > max(_LIKE, own + _OTHER_TYPEFACE)
    if text in KNOWN:
        return likest.isalnum() and best > max(_LIKE, own + _OTHER_TYPEFACE)
    return likest.isalnum() and best > _PLAINLY and folded(likest) not in "01x"


def _is_merely_odd(shape: _Shape) -> bool:
    """Say whether a letter is only unusual, as an italic v is, and not plainly another."""
    is_ligature = KNOWN[shape.likeness.argmax()] in LIGATURES
    is_letter = shape.text in KNOWN and shape.text.isalpha() and not is_ligature
    return is_letter and shape.own > _UNLIKE and shape.best < _UNMISTAKABLY


def _samples(glyphs: Glyphs, shapes: list[_Shape]) -> list[_Shape]:
    """Return the letters that have no standard shape, unless the font is plainly sound."""
    letters = [shape for shape in shapes if shape.text.isalnum()]
    others = [s for s in letters if not s.text.isascii() and s.text not in LIGATURES]
    if not others or glyphs.maths[others[0].rows[0]]:
        return []
    foreign = [shape for shape in others if is_foreign(shape.text)]
    if len(foreign) > _ALPHABET:
        # Wrong names scatter over many scripts, or else belong to shapes that are plainly Latin.
        [(_, commonest)] = Counter(script_of(shape.text) for shape in foreign).most_common(1)
        latin = sum(shape.best > max(_PLAINLY, shape.own + _OTHER_TYPEFACE) for shape in foreign)
        if commonest < 0.8 * len(foreign) or latin > len(foreign) / 3:
            return others
    is_latin = sum(s.text.isascii() and s.text.isalpha() for s in letters) > _ALPHABET
    # The same few are asked about on every page, so that their answers are cached.
    return [
        shape
        for shape in sorted(others, key=lambda shape: -_COMMON_HANZI.rfind(shape.text))
        if not is_foreign(shape.text)
        and not (folded(shape.text).isascii() and (is_latin or shape.own > _LIKE))
    ]


def _as_accent(glyphs: Glyphs, row: int) -> str:
    """Return the accent that has a letter's code in Adobe's encoding, if the ink is that small."""
    text, (_, top, _, bottom) = glyphs.text[row], glyphs.box[row]
    is_small = bottom - top < _TALL * glyphs.size[row]
    return dict(zip("ÁÂÃÄÈ", "`´ˆ˜¨", strict=True)).get(text, "") * bool(is_small)


def _is_of_signs(glyphs: Glyphs, shapes: list[_Shape]) -> bool:
    """Return whether a font has few glyphs, and most stand apart from its others."""
    rows = np.concatenate([shape.rows for shape in shapes])
    follows = (glyphs.font[rows - 1] == glyphs.font[rows]) & (glyphs.gap[rows] == JOINED)
    return len(shapes) <= 2 * _ALPHABET and follows.mean() < 1 / 3


def _is_rare(text: str) -> bool:
    """Say whether a character is one such as Ħ, which only a broken font names wrongly.

    The recogniser reads it as H, so it cannot confirm such a name.
    """
    return ord(text[0]) > 0xFF and text != UNMAPPED and script_of(text) != "CJK"


def _is_arabic(shapes: list[_Shape]) -> bool:
    return any(unicodedata.bidirectional(shape.text[0]) == "AL" for shape in shapes)


def _family(glyphs: Glyphs, shapes: list[_Shape]) -> str:
    return str(glyphs.font_name[shapes[0].rows[0]]).rpartition("+")[2].replace(" ", "")


def _is_misplaced_mark(glyphs: Glyphs, shape: _Shape) -> bool:
    """Say whether a glyph is named as an Arabic vowel mark, and yet stands on the baseline."""
    if len(shape.text) > 1 or not "\u064b" <= shape.text <= "\u065f":
        return False
    glyph = glyphs[shape.rows[:1]]
    _, top, _, bottom = (glyph.ink()[0] - glyph.baseline[0]) / glyph.size[0]
    return bool(top < -0.2 and bottom > -0.05)


def _nameless(glyphs: Glyphs) -> np.ndarray:
    """Return the glyphs that have no character and stand inside a word of their font."""
    if not (nameless := glyphs.where(lambda text: UNMAPPED in text)).any():
        return nameless
    spelt = nameless | glyphs.where(str.isalnum)
    joined = (glyphs.gap == JOINED) & (glyphs.font == np.roll(glyphs.font, 1)) & (glyphs.font > 0)
    inside = (joined & np.roll(spelt, 1)) | np.roll(joined & spelt, -1)
    return inside & ~glyphs.maths & nameless
