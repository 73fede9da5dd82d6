"""Put blocks back in the page's order."""

from collections.abc import Sequence
from itertools import pairwise

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.edits import Edit, Reorder, Rewrite
from ocr_omission.model.markers import SENTENCE_END
from ocr_omission.model.words import Span, joined, letters_of
from ocr_omission.repair.passages import sure_passage
from ocr_omission.repair.places import is_at_an_edge, places_of, span_of


def order_edit(alignment: Alignment, difference: Difference) -> Edit | None:
    """Put the blocks around a fault of order as the page has them, if the output has each."""
    layout, theirs = alignment.layout, alignment.theirs
    numbers = [layout.block_number_of(at) for at in difference.ours]
    page = alignment.page_of(difference)
    blocks = [b for b in layout.blocks[min(numbers) : max(numbers) + 1] if b.role == "body"]
    places = {block: places_of(alignment, block) for block in blocks}
    running = [block for block in blocks if block.is_running_text]
    is_certain = all(block.is_running_text or block.type == "heading" for block in blocks) and all(
        b.follows is not None and layout.blocks[b.follows] is a for a, b in pairwise(running)
    )
    if (
        difference.cause
        or not is_certain
        or not all(places.values())
        or layout.page_of(blocks[-1]) != page
    ):
        return None
    if any(block.type == "table" or theirs[places[block][0]].cell for block in blocks):
        return None
    first, last = min(map(min, places.values())), max(map(max, places.values()))
    # What else stands between them would end up beside other blocks than before.
    own = {at for each in places.values() for at in each}
    strays = [at for at in range(first, last + 1) if letters_of(theirs[at].text) and at not in own]
    span = span_of(theirs, first, last)
    if not span or any(at in alignment.link_of_theirs for at in strays):
        return None
    if runs := _whole_runs(alignment, list(places.values())):
        spans = [span_of(theirs, *run) for run in runs]
        return Reorder(*span, tuple(each[1] for each in spans if each)) if all(spans) else None
    # The lines of columns are mixed, so their paragraphs are written afresh.
    passages = [sure_passage(alignment, block) for block in blocks]
    is_plain = not strays and not any(theirs[at].style for at in own)
    joins = any(_are_paragraphs(alignment, *p) for each in places.values() for p in pairwise(each))
    if is_plain and not joins and all(passages):
        return Rewrite(*span, tuple(filter(None, passages)))
    return None


def _are_paragraphs(alignment: Alignment, last: int, first: int) -> bool:
    """Say whether one word ends a sentence and its line of the output, and the other starts one."""
    theirs = alignment.theirs
    is_apart = is_at_an_edge(alignment, last, False) and is_at_an_edge(alignment, first, True)
    return is_apart and bool(SENTENCE_END.search(joined(theirs[last : last + 2])))


def _whole_runs(alignment: Alignment, places: Sequence[list[int]]) -> list[Span] | None:
    """Return each block's stretch of the output, if each has lines of its own and is in order."""
    theirs, runs = alignment.theirs, list[Span]()
    for own in places:
        linked = (at for at in range(own[0], own[-1] + 1) if at in alignment.link_of_theirs)
        if own != sorted(own) or any(letters_of(theirs[at].text) for at in {*linked} - {*own}):
            return None
        # A paragraph that goes on in the next column is one block of the output.
        goes_on = (
            runs
            and not SENTENCE_END.search(theirs[own[0] - 1].text)
            and 0 < own[0] - runs[-1][1] < 3
        )
        if goes_on and theirs[own[0]].line == theirs[runs[-1][1]].line:
            runs[-1] = runs[-1][0], own[-1]
        else:
            runs.append((own[0], own[-1]))
    are_whole = (
        is_at_an_edge(alignment, a, True) and is_at_an_edge(alignment, b, False) for a, b in runs
    )
    return runs if all(are_whole) else None
