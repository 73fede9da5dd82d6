"""Put back lost blocks, between the output's own."""

from collections import defaultdict
from collections.abc import Sequence

from ocr_omission.judges.invented import DEBRIS
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Edit, Fill, Insert, Passage, Rewrite
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Cell, joined, letters_of
from ocr_omission.repair.certainty import is_a_poor_scan
from ocr_omission.repair.passages import is_prose, letters_in, sure_passage
from ocr_omission.repair.places import (
    is_at_an_edge,
    is_lost,
    places_of,
    span_of,
    terms_of,
)

_SPARE = 0.3
"""Of a lost block's letters. So many spare ones in its place may be a garbled copy of it."""


def block_edit(alignment: Alignment, number: int) -> Edit | None:
    """Put back a lost block, with the lost blocks around it, between the output's blocks."""
    layout, theirs = alignment.layout, alignment.theirs
    blocks, page = layout.blocks, layout.page_of(layout.blocks[number])
    before, after = (_kept_beside(alignment, number, step) for step in (-1, 1))
    end = None if before is None else max(places_of(alignment, blocks[before]))
    start = None if after is None else min(places_of(alignment, blocks[after]))
    types = [None if each is None else blocks[each].type for each in (before, after)]
    # The output's table may go on where we see none, and its rows must not become paragraphs.
    if end is not None and theirs[end].cell and types[0] == blocks[number].type != "table":
        return None
    between = blocks[0 if before is None else before + 1 : after]
    lost = [b for b in between if layout.page_of(b) == page and is_lost(alignment, b)]
    beside = [(at, is_before) for at, is_before in ((end, False), (start, True)) if at is not None]
    # A table's header is printed again on each page, where we may not have seen the table.
    cells = {text for at, _ in beside for text in _cells_around(alignment, at)}
    lost = [block for block in lost if not _is_of_cells(alignment, block, cells)]
    # With no output to go by, a scan's margin notes and labels would land among its paragraphs.
    if not theirs and not any(line.exact for line in alignment.pages[page].lines):
        lost = [block for block in lost if block.is_running_text or block.table]
    passages = _passages_of(alignment, lost)
    if blocks[number] not in passages:
        return None
    written = tuple(passages.values())
    if not theirs:
        return Fill("", (0, 0), written)
    scraps = {at for block in lost for at in places_of(alignment, block)}
    spare = _spare_between(alignment, -1 if end is None else end, start, scraps)
    text = joined([theirs[at] for at in spare])
    if DEBRIS.search(text) and not scraps and (span := span_of(theirs, spare[0], spare[-1])):
        return Rewrite(*span, written)
    letters = sum(len(each.content) for each in written if isinstance(each.content, str))
    if len(letters_of(text)) > _SPARE * letters + 3:
        return None
    # A page's first block belongs with the rest of that page, and a first item with its list.
    opens_a_page = before is not None and layout.page_of(blocks[before]) != page
    if opens_a_page or (written[-1].marker and types[0] != "item" == types[1]):
        beside.reverse()
    for at, is_before in beside:
        if is_at_an_edge(alignment, at, is_before) and (span := span_of(theirs, at, at)):
            return Insert(*span, written, is_before)
    return None


def _passages_of(alignment: Alignment, lost: Sequence[Block]) -> dict[Block, Passage]:
    """Return those of a page's lost blocks that we are sure of, and that make sense by themselves.

    After a block that is left out, list items would seem to belong to the wrong heading.
    """
    passages, is_cut_off = {}, False
    is_poor = bool(lost) and is_a_poor_scan(alignment.pages[alignment.layout.page_of(lost[0])])
    for block in lost:
        is_item = block.type == "item"
        is_wanted = not (is_item and is_cut_off) and not (
            is_poor and _may_be_noise(alignment, block)
        )
        passage = sure_passage(alignment, block) if is_wanted else None
        if passage:
            passages[block] = passage
        if block.role == "body" and not is_item:
            is_cut_off = not passage
    return passages


def _may_be_noise(alignment: Alignment, block: Block) -> bool:
    """Say whether a block is neither prose nor mostly English words, which we read best."""
    words = [alignment.ours[at].text.lower() for at in terms_of(alignment, block)]
    is_english = 2 * sum(word in dictionary() for word in words) > len(words)
    return not (is_prose(alignment, block) or (is_english and block.type != "table"))


def _is_of_cells(alignment: Alignment, block: Block, cells: set[str]) -> bool:
    lines = (letters_of(alignment.lines[n].text) for n in block.lines)
    return letters_in(alignment, block) in cells or all(line in cells for line in lines)


def _cells_around(alignment: Alignment, at: int) -> set[str]:
    """Return the letters of each cell of the output's table that has this word, if one does."""
    theirs, cell = alignment.theirs, alignment.theirs[at].cell
    cells: dict[Cell, str] = defaultdict(str)
    for side in (range(at, len(theirs)), range(at - 1, -1, -1)):
        for n in side:
            if not (cell and (own := theirs[n].cell) and own.table == cell.table):
                break
            letters = letters_of(theirs[n].text)
            cells[own] = cells[own] + letters if n >= at else letters + cells[own]
    return set(cells.values())


def _kept_beside(alignment: Alignment, number: int, step: int) -> int | None:
    """Return the nearest block of the body that the output has most of."""
    blocks = alignment.layout.blocks
    for other in range(number + step, len(blocks) if step > 0 else -1, step):
        block = blocks[other]
        if block.role == "body" and 2 * len(places_of(alignment, block)) > len(
            terms_of(alignment, block)
        ):
            return other
    return None


def _spare_between(alignment: Alignment, end: int, start: int | None, scraps: set[int]) -> range:
    """Return the output's words that nothing accounts for, after one word and up to another."""
    theirs, stop = alignment.theirs, end + 1
    while (
        stop < len(theirs)
        and stop != start
        and (stop in scraps or stop not in alignment.link_of_theirs)
    ):
        stop += 1
    first = next((at for at in range(end + 1, stop) if theirs[at].gap == "\n"), stop)
    return range(first, stop)
