"""Confirm a document's margins: what it repeats, or counts, in the same place on nearby pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz import fuzz

from ocr_omission.layout.cues import PAGE_NUMBER
from ocr_omission.model.boxes import Box
from ocr_omission.model.layout import Block, PageLayout

_NEARBY_PAGES = 4
_BAND = 0.2
"""How far in from an edge a margin may lie, as a share of the page."""
_MOST_LINES = 6
_SURE, _LIKELY, _POSSIBLE = 0.85, 0.5, 0.03
_NUMBERED = re.compile(r"\d{1,3} \D{8}")
_NOTE_OR_TOTAL = re.compile(
    r"\d{1,2}( [^\W\d]+,?){2,} [a-z]{4,}\."
    r"|([^\W\d]+:? )+[$€£]?\d{1,3}(,\d{3})+\.\d\d"
)
"""A numbered sentence, or an amount after its label. At the foot, either looks like a margin."""


@dataclass(eq=False)
class _Candidate:
    page: int
    block: int
    box: Box
    text: str
    chance: float
    is_outermost: bool

    def is_level_with(self, other: "_Candidate") -> bool:
        reach = max(min(each.box.width, each.box.height) for each in (self, other))
        return abs(self.box.middle - other.box.middle) < reach


def margins_of(pages: Sequence[PageLayout]) -> list[set[int]]:
    """Return the positions of each page's margins among its blocks. A lone page goes by looks."""
    if sum(bool(page.lines) for page in pages) < 2:
        return [_by_looks(page) for page in pages]
    candidates = [_candidates(number, page) for number, page in enumerate(pages)]
    # Watermarks and line numbers are known for certain.
    found = [{n for n, b in enumerate(page.blocks) if b.margin_chance == 1} for page in pages]
    for number, own in enumerate(candidates):
        nearby = range(max(0, number - _NEARBY_PAGES), min(len(pages), number + _NEARBY_PAGES + 1))
        others = [each for page in nearby if page != number for each in candidates[page]]
        level = {one: [other for other in others if one.is_level_with(other)] for one in own}
        running = [one for one in own if _is_running(one, level[one], len(nearby) - 1)]
        for one in own:
            # A chapter's head changes from page to page, beside a number that goes on counting.
            changes = any(
                o.chance > _LIKELY and not _repeats(one, o) and not PAGE_NUMBER.match(o.text)
                for o in level[one]
            )
            is_head = one.chance > _LIKELY and changes and any(map(one.is_level_with, running))
            # Only the first page has a letterhead or an imprint.
            is_imprint = not (number or _NOTE_OR_TOTAL.fullmatch(one.text)) and one.chance > _SURE
            if one in running or is_head or is_imprint:
                found[number].add(one.block)
    return found


def _by_looks(page: PageLayout) -> set[int]:
    """A till's receipt is long and narrow, and has no margins but a watermark."""
    is_receipt = page.size[1] > 2 * page.size[0]
    return {
        n
        for n, block in enumerate(page.blocks)
        if block.type == "margin"
        and (block.margin_chance == 1 or not is_receipt)
        and not _may_be_a_note(page, block)
    }


def _may_be_a_note(page: PageLayout, block: Block) -> bool:
    """A page's only footnote looks much like a footer that starts with the page's number."""
    text = " ".join(page.lines[at].text for at in block.lines)
    is_in_doubt = block.margin_chance < _SURE and 2 * block.box.top > page.size[1]
    return bool(_NOTE_OR_TOTAL.fullmatch(text) or (is_in_doubt and _NUMBERED.match(text)))


def _candidates(number: int, page: PageLayout) -> list[_Candidate]:
    height, found = page.size[1], []
    for n, block in enumerate(page.blocks):
        box = block.box
        is_outer = min(box.bottom, height - box.top) < _BAND * height
        if block.type == "margin" or (
            is_outer and len(block.lines) <= _MOST_LINES and block.type != "table"
        ):
            text = " ".join(page.lines[at].text for at in block.lines if page.lines[at].legible)
            is_top = not any(other.box.bottom < box.middle for other in page.blocks)
            is_bottom = not any(other.box.top > box.middle for other in page.blocks)
            # A foot keeps its distance from the lower edge, whatever the page's size.
            if box.middle > height / 2:
                box = box._replace(top=box.top - height, bottom=box.bottom - height)
            found.append(_Candidate(number, n, box, text, block.margin_chance, is_top or is_bottom))
    return found


def _is_running(one: _Candidate, level: Sequence[_Candidate], pages: int) -> bool:
    """`level` is what so many other `pages` have in its place."""
    twins = [other for other in level if _repeats(one, other)]
    if not twins:
        return one.chance > _LIKELY and bool(PAGE_NUMBER.match(one.text))
    chance = fmean(each.chance for each in (one, *twins))
    # Further in, titles and units are repeated too, but not on every page.
    is_regular = len(twins) >= pages * (0.5 if one.is_outermost else 0.7)
    return chance > (_POSSIBLE * (not one.is_outermost) if is_regular else _LIKELY)


def _repeats(one: _Candidate, other: _Candidate) -> bool:
    """Say whether a block on another page says the same, or has counted the pages between."""
    a, b = one.text, other.text
    if not (a and b):
        return a == b and abs(one.box.left - other.box.left) < one.box.height
    ours, theirs = (
        [int(n) for n in re.findall(r"(?<![\d.,])\d{1,6}(?![.,]?\d)", text)] for text in (a, b)
    )
    step = other.page - one.page
    counts = any(x + step == y for x in ours[:1] + ours[-1:] for y in theirs[:1] + theirs[-1:])
    if counts and min(one.chance, other.chance) > _SURE:
        return True
    words = (re.sub(r"\d+|\s", "", text) for text in (a, b))
    same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    return (counts or same_numbers) and fuzz.ratio(*words) > 90
