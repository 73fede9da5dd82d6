"""Rewrite a garbled paragraph, with those that share its lines in the output."""

from collections import Counter
from collections.abc import Sequence

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Rewrite
from ocr_omission.model.layout import Block
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.certainty import has_separate_line
from ocr_omission.repair.fused import has_fused_words
from ocr_omission.repair.passages import sure_passage
from ocr_omission.repair.places import places_of, span_of, terms_of, whole_lines
from ocr_omission.repair.wording import are_misspellings

_MOST_BLOCKS = 6
_FEWEST_IN_A_LINE = 3
"""Fewer words of a block in a line of the output may have been matched by chance."""


def paragraph_edit(alignment: Alignment, number: int) -> Rewrite | None:
    theirs = alignment.theirs
    if not (matched := _matched_blocks(alignment, number)):
        return None
    blocks, stretch = matched
    passages = [sure_passage(alignment, block) for block in blocks if not block.table]
    if len(passages) < len(blocks) or not all(passages):
        return None
    if any(theirs[at].style or theirs[at].cell for at in stretch):
        return None
    # A renderer numbers items for itself, so one that is rewritten would run into the one before.
    is_numbered = any(passage and passage.marker != "-" for passage in passages)
    if is_numbered and any(theirs[at].item for at in stretch):
        return None
    lost = _lacking(alignment, blocks, stretch)
    spare = [theirs[at].text for at in stretch if at not in alignment.link_of_theirs]
    if not are_misspellings(spare, joined([alignment.ours[at] for at in lost])):
        return None
    written = alignment.layout.words_in(range(blocks[0].lines.start, blocks[-1].lines.stop))
    if has_separate_line(alignment, set(lost)) or has_fused_words(alignment, stretch, written):
        return None
    span = span_of(theirs, stretch[0], stretch[-1])
    return Rewrite(*span, tuple(filter(None, passages))) if span else None


def _matched_blocks(alignment: Alignment, number: int) -> tuple[Sequence[Block], range] | None:
    """Widen a block, and its lines in the output, until each side has only the other's words."""
    layout, first, last = alignment.layout, number, number
    while last - first < _MOST_BLOCKS:
        blocks = layout.blocks[first : last + 1]
        if not (places := [at for block in blocks for at in _firm_places(alignment, block)]):
            return None
        stretch = whole_lines(alignment.theirs, min(places), max(places))
        # A word that these blocks lack may be theirs, though it was matched with another block's.
        lacking = Counter(
            letters_of(alignment.ours[at].text) for at in _lacking(alignment, blocks, stretch)
        )
        others = set()
        for at in stretch:
            link, key = alignment.link_of_theirs.get(at), letters_of(alignment.theirs[at].text)
            if link and not first <= (owner := layout.block_number_of(link.ours[0])) <= last:
                lacking[key] -= 1
                others |= {owner} if lacking[key] < 0 else set()
        if not others:
            return blocks, stretch
        first, last = min(first, *others), max(last, *others)
    return None


def _firm_places(alignment: Alignment, block: Block) -> list[int]:
    """Return where the output has a block's words, without stray matches far from the rest."""
    places = places_of(alignment, block)
    counts = Counter(alignment.theirs[at].line for at in places)
    fewest = min(_FEWEST_IN_A_LINE, len(terms_of(alignment, block)) // 2)
    firm = [at for at in places if counts[alignment.theirs[at].line] >= fewest]
    lines = whole_lines(alignment.theirs, min(firm), max(firm)) if firm else range(0)
    return (
        [at for at in places if lines.start - fewest <= at < lines.stop + fewest]
        if firm
        else places
    )


def _lacking(alignment: Alignment, blocks: Sequence[Block], stretch: range) -> list[int]:
    """Return the blocks' words that a stretch of the output does not have."""
    links = alignment.link_of_ours
    terms = (at for block in blocks for at in terms_of(alignment, block))
    return [at for at in terms if at not in links or links[at].theirs[0] not in stretch]
