"""Join the parts that PDFium gives apart: a ligature's letters, or a letter and its accent."""

import re
import unicodedata

import numpy as np

from ocr_omission.reader.own_text.glyphs import Glyphs
from ocr_omission.reader.own_text.symbols import NOT, UNMAPPED

_ARABIC_LETTERS, _LAM_ALEF = re.compile("[\u0621-\u064a\u066e-\u06d3]{2,}"), re.compile("ل[اأإآ]")
_REVERSED = re.compile("[اأإآ]ل|[\u0591-\u05c7\u064b-\u0652]+\\w+")
"""No glyph is an alef and a lam, or begins with a vowel mark."""
_LONGEST_CLUSTER = 4
_ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328",
}  # fmt: skip


def composed(glyphs: Glyphs) -> Glyphs:
    """Return the glyphs with one row for each thing that is printed."""
    text, box, owner = glyphs.text, glyphs.box, glyphs.owner
    apart = np.ones(len(glyphs), bool)
    apart[1:] = (box[1:] != box[:-1]).any(axis=1) | (owner[1:] != owner[:-1])
    for n in np.flatnonzero(~apart)[::-1]:
        text[n - 1] += text[n]
    glyphs = glyphs[apart]
    if not apart.all():
        _turn_ligatures(glyphs)

    text, box, ink = glyphs.text, glyphs.box, glyphs.ink()
    # A soft hyphen shows where it is drawn, but a font for mathematics has a letter in its place.
    text[(text == "\xad") & (ink[:, 3] - ink[:, 1] < glyphs.size / 4)] = "-"
    accents = glyphs.where(lambda text: text in _ACCENTS or unicodedata.category(text[0]) == "Mn")
    bases, kept = glyphs.where(str.isalpha) & ~accents, np.ones(len(glyphs), bool)
    for n in np.flatnonzero(accents).tolist():
        middle = (ink[n, 0] + ink[n, 2]) / 2
        near = (m for m in (n - 1, n + 1, n - 2) if 0 <= m < len(text) and bases[m])
        level = (m for m in near if abs(glyphs.baseline[m] - glyphs.baseline[n]) < glyphs.size[m])
        base = next((m for m in level if ink[m, 0] < middle < ink[m, 2]), None)
        if base is None and "\u0590" <= text[n] <= "\u06ff":
            base = _base_of_cluster(glyphs, n, bases)
        if base is not None:
            accented = text[base].replace("ı", "i") + _ACCENTS.get(text[n], text[n])
            text[base], kept[n] = unicodedata.normalize("NFC", accented), False
            box[base] = *np.minimum(box[base], box[n])[:2], *np.maximum(box[base], box[n])[2:]
            glyphs.gap[base] = glyphs.gap[min(base, n)]
    for n in np.flatnonzero(glyphs.where({NOT, "↦"}.__contains__)[:-1]).tolist():
        # TeX draws these in two parts.
        sign = unicodedata.normalize("NFC", text[n + 1] + NOT) if text[n] == NOT else "↦"
        if len(sign) == 1 and kept[n] and (text[n] == NOT or text[n + 1] == "→"):
            text[n + 1], kept[n], glyphs.gap[n + 1] = sign, False, glyphs.gap[n]
            glyphs.font[n + 1] = 0
    for n in np.flatnonzero(glyphs.where(lambda text: not text.isprintable())):
        # A character past the Basic Multilingual Plane comes as two surrogates.
        whole = text[n].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text[n] = "".join(each if each.isprintable() else UNMAPPED for each in whole)
    return glyphs[kept]


def _turn_ligatures(glyphs: Glyphs) -> None:
    """Restore the order of letters in the Arabic ligatures that PDFium reverses.

    It does so unless the font gives a ligature one character. A font's lam-alef tells which, as
    there is no alef-lam.
    """
    fonts_in_order = glyphs.font[glyphs.where(_LAM_ALEF.fullmatch)]
    likely = glyphs.where(_ARABIC_LETTERS.fullmatch) & ~np.isin(glyphs.font, fonts_in_order)
    for n in np.flatnonzero(likely | glyphs.where(_REVERSED.fullmatch)):
        glyphs.text[n] = glyphs.text[n][::-1]


def _base_of_cluster(glyphs: Glyphs, mark: int, bases: np.ndarray) -> int | None:
    """Return a vowel mark's letter, and give it the room that PDFium shared out between them."""
    rows = np.flatnonzero(glyphs.owner == glyphs.owner[mark])
    if len(rows) > _LONGEST_CLUSTER or not bases[rows].any():
        return None
    base = int(min(rows[bases[rows]], key=lambda row: abs(row - mark + 0.1)))
    pair = [base, mark]
    glyphs.start[base], glyphs.end[base] = glyphs.start[pair].min(), glyphs.end[pair].max()
    return base
