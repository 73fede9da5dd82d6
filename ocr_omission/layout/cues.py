"""What the network is told of a line's wording and type. A change here needs a new fit."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ocr_omission.model.markers import CAPTION, LIST_MARKER, SENTENCE_END
from ocr_omission.model.reading import Line

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|[A-Z]{1,2}-?\d{1,3})"
PAGE_NUMBER = re.compile(
    rf"(?i)\W*(?:(?:p[aá]g(?:e|ina)|p\.|seite|第)\s*)?{_NUMBER}"
    r"(?:\s*页)?(?:\s*(?:of|von|de|/|[，,/]?\s*共)\s*\d+\s*页?)?[-–—|\]\s]*$"
)
_OPENINGS = (
    PAGE_NUMBER,
    CAPTION,
    LIST_MARKER,
    re.compile(r"\d{1,4}\s+\D"),
    re.compile(r"\d{1,2}(\.\d{1,2})*\.?\s+[^\W\d]"),
    re.compile(r"[(（][\dA-Z][\d.a-z]{0,5}[)）]$"),
    re.compile(r"[^:：]{2,30}[:：]"),
)
_WORDING = tuple(
    map(
        re.compile,
        (
            r"©|copyright|rights reserved|licen[sc]e|confidential|download|creative commons",
            r"doi[: .]|vol[. u]|issn|isbn|journal|revista|arxiv|preprint|et al|proceedings|page \d",
            r"www\.|https?:|\.com|\.org|\.gov|\.edu",
            r"@|tel[.: e]|fax|phone|street|p\.?o\.? box",
            r"univers|department|institut|college|company|ltd|inc\.|report",
            r"(19|20)\d\d",
            r"[$€£¥￥] ?\d|\d%|\d,\d\d\d|\d[.,]\d\d\)?$",
            r"total|合计|总计|单位|in thousand|in million",
            r"\. ?\. ?\. ?\.|…|___",
            r" [|•·] ",
            r"[=≈≠≡≤≥∝∈→⇒∑∏∫∂∇√]",
        ),
    )
)
_FONTS = (
    re.compile(r"(?i)bold|black|heavy|demi|medi|cmbx|[-.]b$|黑"),
    re.compile(r"(?i)ital|obli|cmti|[-.]it?$"),
    MONOSPACED := re.compile(r"(?i)mono|courier|consol|cmtt|menlo|typewriter"),
)
_TAGS = ("Artifact", "Figure", "P", "H", "T", "L", "Caption", "Note", "Footnote", "Formula")
_CLASSES = "aA0文 .,:-(=?"
"""Small letters, capitals, digits, letters without case, and sorts of punctuation and sign."""
_LONGEST = 200


class _Shapes(dict[int, str]):
    """A table for `str.translate` that gives each character its class."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category == "Sm" or "\u0370" <= character <= "\u03ff" or 0x1D400 <= code < 0x1D800:
            shape = "="
        else:
            by_category = {"Ll": "a", "Lu": "A", "Nd": "0", "Lo": "文", "Zs": " ", "Pd": "-"}
            marks = {"。": ".", "，": ",", "：": ":", ";": ",", ")": "(", "[": "(", "]": "("}
            shape = by_category.get(category) or marks.get(character, character)
        self[code] = shape if shape in _CLASSES else "?"
        return self[code]


_SHAPES = _Shapes()
_ONE_HOT = {shape: [shape == other for other in _CLASSES] for shape in _CLASSES}


def cues_of(lines: Sequence[Line]) -> np.ndarray:
    """Return a row of numbers for each line."""
    letters = Counter[str]()
    for line in lines:
        letters[line.setting.font] += len(line.text)
    total = max(1, letters.total())
    fonts = {
        name: [count / total * bool(name), *(bool(cue.search(name)) for cue in _FONTS)]
        for name, count in letters.items()
    }
    rows = [[*_of_text(line), *fonts[line.setting.font], *_of_type(line)] for line in lines]
    return np.array(rows, np.float32).reshape(len(lines), CUES)


def _of_text(line: Line) -> list[float]:
    text = line.text.strip()[:_LONGEST] if line.legible else ""
    shape, small = text.translate(_SHAPES) or "?", text.lower()
    spaces = shape.count(" ")
    return [
        not text,
        math.log1p(len(text)) / 2,
        math.log1p(spaces) / 2,
        shape.count(" A") / (spaces + 1),
        min(1, 4 * shape.count("aaaa") / len(shape)),
        *[shape.count(each) / len(shape) for each in _CLASSES],
        *_ONE_HOT[shape[0]],
        *_ONE_HOT[shape[-1]],
        *[bool(cue.match(text)) for cue in _OPENINGS],
        *[bool(cue.search(small)) for cue in _WORDING],
        bool(SENTENCE_END.search(text[-4:])),
    ]


def _of_type(line: Line) -> list[float]:
    styles, tag = line.styles or [""], line.setting.tag
    # Tags of one family, such as H1 and H2 or TD and TH, count alike.
    family = tag if tag in _TAGS else tag[:1]
    return [
        line.exact,
        line.setting.shade / 255,
        styles[0] == "raised",
        styles.count("formula") / len(styles),
        (styles.count("raised") + styles.count("lowered")) / len(styles),
        *[family == each for each in _TAGS],
    ]


_BLANK = Line("", [(0, 0)] * 4, (), ())
CUES = len(_of_text(_BLANK)) + 1 + len(_FONTS) + len(_of_type(_BLANK))
