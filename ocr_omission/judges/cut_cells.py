"""A cell that a page's end cuts in two, even within a number, and that the output joins again."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.layout import DocumentLayout

_REACH = 8
"""How far from the page's first or last line a cut row may reach, in heights of a line."""
_AMOUNT = re.compile(r"[-−(]?\d{1,3}((,\d{3})+(\.\d+)?|\.\d+)[)%]?")


def given_whole(alignment: Alignment) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the words of each such cell, on the pages and in the output."""
    layout, theirs = alignment.layout, alignment.theirs
    if len(layout.pages) < 2:
        return
    cells: dict[str, list[list[int]]] = {}
    for cell, group in groupby(range(len(theirs)), key=lambda at: theirs[at].cell):
        if cell:
            words = list(group)
            cells.setdefault("".join(theirs[at].text for at in words), []).append(words)
    for page in range(1, len(layout.pages)) if cells else ():
        for lines in _ways_to_join(layout, page):
            ours = [at for n in lines for at in layout.words_in_line(n)]
            text = "".join(alignment.ours[at].text for at in ours)
            # Two numbers that are run together seldom make a well-formed third.
            if text in cells and (_AMOUNT.fullmatch(text) or any(map(str.isalpha, text))):
                place = _place_of(alignment, ours[0])
                yield ours, min(cells[text], key=lambda words: abs(words[0] - place))


def _place_of(alignment: Alignment, word: int) -> int:
    """Return where the output has a word of the page, or the last one before it."""
    links = alignment.links_in_page_order
    return links[max(0, bisect(links, ((word + 1, 0),)) - 1)].theirs[0] if links else 0


def may_be_cut(layout: DocumentLayout, word: int) -> bool:
    """Say whether a word stands where its cell may go on from, or on to, another page."""
    line, page = layout.words[word].line, layout.words[word].page or 0
    goes_on = page + 1 < len(layout.pages) and line in _at_the_edge(layout, page, False)
    return goes_on or (page > 0 and line in _at_the_edge(layout, page, True))


def _ways_to_join(layout: DocumentLayout, page: int) -> Iterator[list[int]]:
    """Yield the last lines of each column on the page before, with its first ones on this page."""
    ends, starts = _at_the_edge(layout, page - 1, False), _at_the_edge(layout, page, True)
    for last in ends:
        above, below = (_in_column(layout, last, lines) for lines in (ends, starts))
        if above[-1:] == [last]:
            for first, count in product(range(len(above)), range(len(below))):
                yield above[first:] + below[: count + 1]


def _at_the_edge(layout: DocumentLayout, page: int, is_top: bool) -> list[int]:
    """Return the body's lines near the top or the foot of a page, from the top down."""
    lines = layout.lines
    body = (n for block in layout.blocks_on(page) if block.role == "body" for n in block.lines)
    own = sorted((n for n in body if n not in layout.repeated), key=lambda n: lines[n].box.top)
    if not own:
        return []
    edge = lines[own[0 if is_top else -1]].box
    return [n for n in own if abs(lines[n].box.top - edge.top) < _REACH * edge.height]


def _in_column(layout: DocumentLayout, line: int, others: Sequence[int]) -> list[int]:
    box = layout.lines[line].box
    boxes = ((n, layout.lines[n].box) for n in others)
    return [n for n, other in boxes if other.left < box.right and box.left < other.right]
