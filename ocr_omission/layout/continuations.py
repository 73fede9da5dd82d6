"""What a page repeats because something goes on from an earlier one. Output may give it once."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from ocr_omission.model.layout import Block
from ocr_omission.model.reading import Line
from ocr_omission.model.words import letters_of

_NEARBY_PAGES = 4
_LONGEST_HEADING = 30
"""Letters."""
_CONTINUED = re.compile(
    r"(?i)[(（\s—–-]+(continued|cont'?d|cont\.|suite|fortsetzung|[续續][前上]?[表页頁]?)[)）\s:：]*$"
)
_AMOUNT = re.compile(r"\W*(?!((19|20)?\d)?\d\.?$)\d[\d.,\s]*\W*")


def repeated_lines(lines: Sequence[Line], pages: Sequence[Sequence[Block]]) -> dict[int, int]:
    """Find continued tables' headers, and titles and notes that recur. Map each to its original."""
    body = [[b for b in blocks if b.role == "body"] for blocks in pages]
    # A word processor may draw a table's repeated header last.
    numbers = [_from_the_top(blocks, lines) for blocks in body]
    keys = {n: letters_of(_CONTINUED.sub("", f" {lines[n].text}")) for on in numbers for n in on}
    found: dict[int, int] = {}
    for page, own in enumerate(numbers[1:], 1):
        earlier = numbers[max(0, page - _NEARBY_PAGES) : page]
        seen = {keys[n]: n for each in earlier for n in each}
        found |= _running_heads(own, keys, lines, pages[page - 1])
        for run in _runs(own, lines, keys, seen):
            is_marked = any(_CONTINUED.search(f" {lines[n].text}") for n in run)
            repeats: Iterable[int] = run if is_marked else ()
            if not is_marked and run[0] == own[0] and body[page - 1]:
                ends = body[page - 1][-1], body[page][0]
                repeats = _recurring(run, keys, numbers[page - 1], ends)
            found |= {n: seen.get(keys[n], n) for n in repeats}
        # A note may stand under each page of a statement.
        for before in earlier[-2:]:
            if before and own and len(keys[own[-1]]) > 15 and keys[before[-1]] == keys[own[-1]]:
                found[own[-1]] = before[-1]
    return found


def _from_the_top(blocks: Sequence[Block], lines: Sequence[Line]) -> list[int]:
    """Return the lines of the blocks, and first of a table those above its first line."""
    numbers: list[int] = []
    for block in blocks:
        top = lines[block.lines.start].box.top if block.type == "table" else 0
        numbers += sorted(block.lines, key=lambda n: lines[n].box.bottom > top)
    return numbers


def _running_heads(
    own: Sequence[int], keys: dict[int, str], lines: Sequence[Line], before: Sequence[Block]
) -> dict[int, int]:
    """Find the lines that open a page, and that are margins on the page before."""
    margins = {letters_of(lines[n].text): n for b in before if b.role == "margin" for n in b.lines}
    heads = takewhile(lambda n: len(keys[n]) > 3 and keys[n] in margins, own)
    return {n: margins[keys[n]] for n in heads}


def _runs(
    own: Sequence[int], lines: Sequence[Line], keys: dict[int, str], seen: Container[str]
) -> Iterator[list[int]]:
    """Yield the runs of a page's lines that were seen before, up to the first row of amounts."""

    def is_repeated(n: int) -> bool:
        is_marked = bool(_CONTINUED.search(f" {lines[n].text}"))
        return not _AMOUNT.fullmatch(lines[n].text) and (is_marked or keys[n] in seen)

    for is_run, group in groupby(enumerate(own), lambda each: is_repeated(each[1])):
        places, run = zip(*group, strict=True)
        if is_run:
            after = [
                lines[n].box for n in own[places[-1] + 1 :][:1] if _AMOUNT.fullmatch(lines[n].text)
            ]
            if kept := [
                n for n in run if not any(b.top < lines[n].box.middle < b.bottom for b in after)
            ]:
                yield kept


def _recurring(
    run: Sequence[int], keys: dict[int, str], before: Sequence[int], ends: tuple[Block, Block]
) -> Iterator[int]:
    """Of the lines that open a page, yield a continued table's header or a running title."""
    last, first = ends
    opening = {keys[n] for n in before[: len(run) + 2]}
    closing = {keys[n] for n in (*last.lines, *before[-2 * len(run) :])}
    goes_on = "table" in (first.type, last.type)
    # The layout may miss a table of long texts, or end the page before with a note on it.
    is_short = all(len(keys[n]) < _LONGEST_HEADING for n in run)
    is_header = is_short and len(run) > 1 and {keys[n] for n in run} <= {keys[n] for n in before}
    return (n for n in run if is_header or keys[n] in opening or (goes_on and keys[n] in closing))
