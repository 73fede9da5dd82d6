"""Running heads, footers and page numbers: what a document repeats or counts near an edge.

A fitted network says how much a phrase looks like one. For a lone page that is all there is.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from statistics import fmean, median

import numpy as np
from rapidfuzz import fuzz

from ocr_omission.layout.phrases import CAPTION, Phrase, rows_of
from ocr_omission.layout.weights import weights
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.words import RAISED

_BAND, _MOST_ROWS = 0.2, 4
"""How far in from an edge a margin may lie: as a share of the page, and in rows."""
_MOST_PHRASES = 3
_HEAD, _FOOT, _LEFT, _RIGHT = range(4)
_SURE, _LIKELY, _POSSIBLE = 0.8, 0.5, 0.05
_NEARBY_PAGES = 4
_LONGEST_SHEET = 1.85
"""In its widths."""

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|[A-Z]{1,2}-\d{1,3})"
_PAGE_NUMBER = re.compile(
    rf"(?i)^\W*(?:(?:page|p\.|seite|第)\s*)?{_NUMBER}"
    r"(?:\s*页)?(?:\s*(?:of|von|de|/|[，,/]?\s*共)\s*\d+\s*页?)?[-–—|\]\s]*$"
)
_MATTERS = re.compile(rf"^[{RAISED}]|[$€£¥￥]\s?\d|\d,\d{{3}}\b")
_TITLE = 1.5
"""In sizes of the usual type."""
_TYPED_RULE = re.compile(r"[\W_]{4,}")
# What the network is told of a text. A change here needs a new fit.
_CUES = (
    _PAGE_NUMBER,
    re.compile(rf"(?i)^{_NUMBER}\s*[|•·]|[|•·]\s*{_NUMBER}$|\bpage \d|第\s*\d+\s*页"),
    re.compile(rf"^{_NUMBER}\s+\D"),
    re.compile(rf"\D\s{_NUMBER}$"),
    re.compile(r"(?i)©|copyright|rights reserved|\bdoi\b|\bvol\b|issn|confidential|\s[|•·]\s"),
    re.compile(r"(?i)www\.|https?:|\.(com|org|gov)\b"),
    re.compile(r"\b(19|20)\d\d\b"),
    re.compile(
        r"^(\(?(\d{1,3}|[a-z])[.)]\s*\D|\[\d+\]|[¹²³⁴-⁹①-⑳•(（]|\d{1,3}\s?(See|Ibid|Id|Cf)\b)"
    ),
    re.compile(r"[$€£¥￥]\s?\d|\d%|\d,\d{3}|(?<![\d.])\d+[.,]\d\d\)?$|\(\d{1,3}\)"),
    re.compile(
        r"(?i)\b(sub)?total\b|合计|总计|单位|\bin (thousand|million)"
        r"|(\. ?){4}|…|^[^:：]{2,25}[:：]\s*[\d$€£¥]"
    ),
    re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bal)(?<!\b[A-Z])[.。:：;,，]$"),
    re.compile(f"^(?:{CAPTION.pattern.removeprefix('(?i)')})", re.IGNORECASE),
    re.compile(r"^[a-z]"),
    re.compile(r"^$"),
)


@dataclass(eq=False)
class Outer:
    """A phrase near an edge of its page."""

    box: Box
    edge: int
    row: int
    """From that edge."""
    turned: Phrase
    """As it would lie if that edge were the top."""
    features: Sequence[float]
    stands_apart: bool
    """Whether its row is no part of the paragraph or table that lies further in."""
    matters: bool
    """A title, caption, footnote or amount. Its loss costs too much to leave to the network."""
    chance: float = 0.0


def find_margins(pages: Sequence[tuple[Sequence[Phrase], tuple[int, int]]]) -> list[list[Box]]:
    """For each page of a document, given as its phrases and its size."""
    outers = [list(outer_phrases(phrases, size)) for phrases, size in pages]
    for page, (_, size) in zip(outers, pages, strict=True):
        # A receipt or a cutting has what matters most at its very edge.
        if page and max(size) < _LONGEST_SHEET * min(size):
            for outer, chance in zip(page, _chances(page), strict=True):
                outer.chance = 0 if outer.matters else chance
    if sum(bool(phrases) for phrases, _ in pages) < 2:
        return [[outer.box for outer in page if outer.chance > _LIKELY] for page in outers]
    running = _running(outers)
    return [[outer.box for outer in page if outer in running] for page in outers]


def _chances(page: Sequence[Outer]) -> list[float]:
    """The phrases of a row mostly share their role, so each has a say in the others'."""
    net = weights()
    hidden = (
        np.array([outer.features for outer in page]) @ net["margin.0"] + net["margin.0.bias"]
    ).clip(0)
    odds = hidden @ net["margin.out"] + net["margin.out.bias"]
    rows = np.array([outer.edge * _MOST_ROWS + outer.row for outer in page])
    odds = (odds + np.bincount(rows, odds)[rows] / np.bincount(rows)[rows]) / 2
    return list(1 / (1 + np.exp(-odds.clip(-20, 20))))


def _running(pages: Sequence[Sequence[Outer]]) -> set[Outer]:
    """The margins of a document of several pages."""
    found: set[Outer] = set()
    twins: dict[Outer, list[Outer]] = {}
    for n, page in enumerate(pages):
        nearby = range(max(0, n - _NEARBY_PAGES), min(len(pages), n + _NEARBY_PAGES + 1))
        others = [(m - n, outer) for m in nearby if m != n for outer in pages[m]]
        reached = set()
        for (edge, depth), phrases in groupby(page, lambda outer: (outer.edge, outer.row)):
            row = list(phrases)
            level = [(on, other) for on, other in others if _is_level(other, row[0])]
            twins |= {one: [o for on, o in level if _runs_on(one, o, on)] for one in row}
            if depth and (edge, depth - 1) not in reached:
                continue
            in_row = _running_in(row, twins, [other for _, other in level], len(nearby) - 1)
            found.update(in_row)
            if in_row:
                reached.add((edge, depth))
    return found | {twin for outer in found for twin in twins[outer]}


def _running_in(
    row: Sequence[Outer], twins: Mapping[Outer, Sequence[Outer]], level: Sequence[Outer], pages: int
) -> Sequence[Outer]:
    """`level` is what so many other `pages` have in this row's place."""
    # Further in from the head, titles, units and a table's header are repeated too.
    is_inner = bool(row[0].row) and row[0].edge == _HEAD
    if not is_inner and row[0].stands_apart and all(2 * len(twins[one]) >= pages for one in row):
        return row
    found = []
    for one in row:
        is_rare = len(twins[one]) < 0.7 * pages
        chance = fmean(each.chance for each in (one, *twins[one]))
        is_number = len(row) <= _MOST_PHRASES and _PAGE_NUMBER.match(one.turned.text)
        least = _SURE if is_inner and is_rare else _POSSIBLE
        is_repeated = len(twins[one]) > (is_inner and is_rare)
        if (is_repeated and chance > least) or (is_number and one.chance > _LIKELY):
            found.append(one)
    # A chapter's head changes from page to page, beside a number that goes on counting.
    rivals = set(level).difference(*(twins[one] for one in row))
    is_headed = any(o.chance > _LIKELY and not _PAGE_NUMBER.match(o.turned.text) for o in rivals)
    if is_headed and len(row) <= _MOST_PHRASES and any(twins[one] for one in found):
        return [one for one in row if one in found or one.chance > _LIKELY]
    return found


def _is_level(one: Outer, other: Outer) -> bool:
    a, b = one.turned, other.turned
    return one.edge == other.edge and abs(a.box.top - b.box.top) < max(a.height, b.height)


def _runs_on(one: Outer, other: Outer, pages_on: int) -> bool:
    """Whether a phrase that many pages on says the same, or has counted them."""
    a, b = one.turned.text, other.turned.text
    if not (a and b):
        return a == b and abs(one.turned.box.left - other.turned.box.left) < one.turned.height
    ours, theirs = (
        [int(n) for n in re.findall(r"(?<![\d.,])\d{1,6}(?![.,]?\d)", t)] for t in (a, b)
    )
    counts = any(x + pages_on == y for x in ours[:1] + ours[-1:] for y in theirs[:1] + theirs[-1:])
    is_numbered = all(text[0].isdigit() or text[-1].isdigit() for text in (a, b))
    if counts and is_numbered and min(one.chance, other.chance) > _SURE:
        return True
    words = (re.sub(r"\d+|\s", "", text) for text in (a, b))
    same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    return (counts or same_numbers) and fuzz.ratio(*words) > 90


def outer_phrases(phrases: Sequence[Phrase], size: tuple[int, int]) -> Iterator[Outer]:
    """Upright ones near the head and the foot, and sideways ones near the sides."""
    if phrases := [phrase for phrase in phrases if not _TYPED_RULE.fullmatch(phrase.text)]:
        usual = median(p.size for p in phrases for _ in range(1 + len(p.text) // 10))
        sideways = fmean(phrase.is_sideways for phrase in phrases)
        for edge in (_HEAD, _FOOT, _LEFT, _RIGHT)[: 4 if sideways else 2]:
            yield from _near(edge, phrases, size, usual, sideways)


def _near(
    edge: int, phrases: Sequence[Phrase], size: tuple[int, int], usual: float, sideways: float
) -> Iterator[Outer]:
    at_side = edge in (_LEFT, _RIGHT)
    across, down = size[::-1] if at_side else size
    chosen = (
        p for p in phrases if p.is_sideways == at_side or (at_side and p.width < 3 * p.height)
    )
    boxes = {Phrase(_turned(p.box, edge, size), p.text): p.box for p in chosen}
    upright = [_turned(p.box, edge, size) for p in phrases if at_side and not p.is_sideways]
    rows = [*rows_of(list(boxes)), []]
    bands = [enclosing(phrase.box for phrase in row)[1::2] for row in rows[:-1]]
    gaps = [below[0] - above[1] for above, below in pairwise([*bands, (down, down)])]
    leading = median(gaps[:-1] or [usual])
    left = float(np.quantile([phrase.box.left for phrase in boxes] or [0], 0.1))
    right = np.quantile([phrase.box.right for phrase in boxes] or [0], 0.9)
    cues = [[_cues(phrase.text) for phrase in row] for row in rows[: _MOST_ROWS + 1]]
    tabular = [_shares_columns(*pair, usual) for pair in pairwise(rows[: _MOST_ROWS + 2])]
    for n, (_, end) in enumerate(bands[:_MOST_ROWS]):
        # A printed web page has its number wherever its text ends.
        ends_page = (
            edge == _FOOT and not n and len(rows[0]) == 1 and _PAGE_NUMBER.match(rows[0][0].text)
        )
        if (end > _BAND * down and not ends_page) or tabular[n : n + 2] == [True, True]:
            return
        row, following, _ = around = rows[n], rows[n + 1], rows[0]
        gap = min([gaps[n], *(box.top - end for box in upright if box.bottom > end)])
        spaces = gap, gaps[n - 1] * bool(n), leading, max(gaps[n:_MOST_ROWS]), max([0, *gaps[:n]])
        in_columns = tabular[n]
        of_row = [
            *(
                edge == _FOOT,
                at_side,
                sideways,
                1.2 < max(size) / min(size) < 1.5,
                size[0] > size[1],
            ),
            *(n, bool(n), len(row) == 2, in_columns, 10 * min((end + gap) / down, _BAND)),
            *map(_log, (len(row), len(following), len(rows), gap / max(leading, usual / 4))),
            *(_log(space / usual) for space in spaces),
            *(math.log(max([p.size for p in each] or [usual]) / usual) for each in around),
            *(sum(phrase.width for phrase in each) / across for each in around),
            *chain(_any(cues[n]), _any(chain(*cues[:n])), _any(cues[n + 1])),
        ]
        is_apart = gap > usual / 2 + max(0, min(leading, usual)) and not in_columns
        is_large = edge == _HEAD and len(row) == 1 and row[0].size > _TITLE * usual
        is_title = is_large and " " in row[0].text
        for phrase, own_cues in zip(row, cues[n], strict=True):
            x0, y0, x1, y1 = phrase.box
            offsets = x0 - left, x1 - right, (x0 + x1 - across) / 2
            capitals = [word[0].isupper() for word in re.findall(r"[A-Za-z]{4,}", phrase.text)]
            features = [
                *(10 * min(y / down, _BAND) for y in (y0, y1)),
                *(phrase.width / across, x0 > across / 2),
                *map(_log, (y0 / usual, y0 / max(left, usual), phrase.width / usual)),
                *(abs(offset) < usual for offset in offsets),
                *(math.log(phrase.size / usual), phrase.text.isupper(), fmean(capitals or [0.5])),
            ]
            features += [*own_cues, *of_row]
            matters = is_title or bool(CAPTION.match(phrase.text) or _MATTERS.search(phrase.text))
            yield Outer(boxes[phrase], edge, n, phrase, features, is_apart, matters)


def _turned(box: Box, edge: int, size: tuple[int, int]) -> Box:
    x0, y0, x1, y1 = box
    width, height = size
    return (
        box,
        Box(x0, height - y1, x1, height - y0),
        Box(y0, x0, y1, x1),
        Box(y0, width - x1, y1, width - x0),
    )[edge]


def _cues(text: str) -> list[bool]:
    return [bool(cue.search(text[:300])) for cue in _CUES]


def _any(cues: Iterable[Sequence[bool]]) -> list[bool]:
    return [any(each) for each in zip([False] * len(_CUES), *cues, strict=True)]


def _log(ratio: float) -> float:
    return math.log1p(min(max(ratio, 0), 30))


def _shares_columns(row: Sequence[Phrase], following: Sequence[Phrase], usual: float) -> bool:
    """Whether it is the first or the last row of a table."""

    def is_under(one: Phrase, other: Phrase) -> bool:
        left, right = one.box.left - other.box.left, one.box.right - other.box.right
        level = min(abs(left), abs(right), abs(left + right) / 2) < usual / 2
        return level and other.box.top - one.box.bottom < 2 * usual and other.width < 12 * usual

    return sum(any(is_under(one, other) for other in following) for one in row) >= 2
