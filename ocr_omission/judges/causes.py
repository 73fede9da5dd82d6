"""Which differences have one cause, and so make one finding."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.boxes import area, enclosing
from ocr_omission.model.finding import STRUCTURAL
from ocr_omission.model.words import letters_of

_MOST_IN_A_BLOCK = 3
"""More differences of one sort than these say that the whole block was read badly."""
_MOST_ON_A_PAGE = 8
"""And more findings of one sort than these, that the whole page was."""
_BY_CHANCE = 2
"""Short words amid lost text that the output may happen to have."""
_LOOSEST = 2.5
"""With boxes, how many times the area of its words a finding may cover."""


def causes_of(alignment: Alignment, differences: Sequence[Difference]) -> list[Hashable]:
    """Return a key for each, or None where it stands alone. They are in reading order."""
    runs = list(_runs(alignment, differences))
    sorts = [_sort(alignment, each) for each in differences]
    counts = Counter(sort for sort, _ in set(zip(sorts, runs, strict=True)))
    # A run that reaches into a badly read block is part of the same fault.
    in_block = {
        run: sort
        for each, sort, run in zip(differences, sorts, runs, strict=True)
        if sort and (each.role != "body" or counts[sort] > _MOST_IN_A_BLOCK)
    }
    causes = [
        each.cause or in_block.get(run, run) for each, run in zip(differences, runs, strict=True)
    ]
    on_page = [_sort_on_page(alignment, each) for each in differences]
    counts = Counter(sort for sort, _ in set(zip(on_page, causes, strict=True)))
    return [
        sort if sort and counts[sort] > _MOST_ON_A_PAGE else cause
        for sort, cause in zip(on_page, causes, strict=True)
    ]


def _sort_on_page(alignment: Alignment, difference: Difference) -> Hashable:
    """Output with boxes is corrected box by box, so there each difference stands alone."""
    if alignment.has_boxes or difference.kind in STRUCTURAL:
        return None
    is_word = difference.change == "word"
    return alignment.page_of(difference), difference.kind, difference.role, is_word


def _sort(alignment: Alignment, difference: Difference) -> Hashable:
    """Return what it shares with the like differences of its block. Each value stands alone."""
    is_value = difference.change in ("value", "sign") and difference.role == "body"
    if not difference.ours or is_value or difference.kind not in ("text", "changed"):
        return None
    if alignment.has_boxes and difference.kind == "text":
        return None
    block = alignment.layout.block_of(difference.ours[0])
    return difference.kind, difference.role, difference.is_ornament, block.lines.start


def _runs(alignment: Alignment, differences: Sequence[Difference]) -> Iterator[int]:
    """Yield one number for all the parts of a stretch of lost text."""
    run: list[Difference] = []
    first = 0
    for number, each in enumerate(differences):
        if each.kind == "text" and each.ours:
            if not (run and _goes_on(alignment, run, each)):
                run, first = [], number
            run.append(each)
            yield first
        else:
            yield number


def _goes_on(alignment: Alignment, run: Sequence[Difference], difference: Difference) -> bool:
    ours, layout, last = alignment.ours, alignment.layout, run[-1]
    end, start = last.ours[-1], difference.ours[0]
    page = ours[start].page or 0
    if (last.role, last.is_ornament, ours[end].page) != (
        difference.role,
        difference.is_ornament,
        page,
    ):
        return False
    between = [at for at in range(end + 1, start) if at in alignment.link_of_ours]
    kept = [letters_of(ours[at].text) for at in between]
    in_block = layout.block_of(end) is layout.block_of(start)
    if alignment.has_boxes and page in alignment.linked_pages:
        boxes = [ours[at].place for each in (*run, difference) for at in each.ours]
        is_tight = area(enclosing(boxes)) < _LOOSEST * sum(map(area, boxes))
        return in_block and is_tight and not kept
    if not kept:
        return in_block or difference.role == "body"
    is_long = min(len(last.ours), len(difference.ours)) > 3
    return in_block and is_long and len(kept) <= _BY_CHANCE and len("".join(kept)) < 8
