"""Put back lost blocks, and write garbled ones afresh."""

from rapidfuzz import fuzz

from ocr_omission.judges.invented import DEBRIS
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Edit, Fill, Insert, Passage, Rewrite
from ocr_omission.model.layout import Block
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.places import is_at_an_edge, places_of, span_of, terms_of, whole_lines
from ocr_omission.repair.tables import rows_of
from ocr_omission.repair.wording import is_sure, lies_under_print, passage_of

_MAY_BE_A_MARGIN = 0.03
_MAY_BE_A_FIGURE, _LIKELY_A_FIGURE = 0.1, 0.3
_LONGER_THAN_A_LABEL = 8
_SPARE = 0.3
"""Of a lost block's letters. So many spare ones in its place may be a garbled copy of it."""
_MOST_REWRITTEN = 4
_ALIKE, _CLOSE = 50, 75
_MOST_LOOSE = 3


def block_edit(alignment: Alignment, number: int) -> Edit | None:
    """Put back a lost block, with the lost blocks around it, between the output's blocks."""
    blocks = alignment.layout.blocks
    before, after = (_kept_beside(alignment, number, step) for step in (-1, 1))
    between = blocks[0 if before is None else before + 1 : after]
    page = alignment.layout.page_of(blocks[number])
    own = (block for block in between if alignment.layout.page_of(block) == page)
    lost = [block for block in own if not places_of(alignment, block)]
    passages = {block: sure_passage(alignment, block) for block in lost}
    written = tuple(filter(None, passages.values()))
    if not passages.get(blocks[number]):
        return None
    if not alignment.theirs:
        return Fill("", (0, 0), written)
    ends = [max(places_of(alignment, blocks[before]))] if before is not None else []
    starts = [min(places_of(alignment, blocks[after]))] if after is not None else []
    letters = sum(len(each.content) for each in written if isinstance(each.content, str))
    spare = _spare_between(alignment, ends[0] if ends else -1, starts[0] if starts else None)
    text = joined([alignment.theirs[at] for at in spare])
    if DEBRIS.search(text) and (span := span_of(alignment.theirs, spare[0], spare[-1])):
        return Rewrite(*span, written)
    if len(letters_of(text)) > _SPARE * letters + 3:
        return None
    beside = [(at, False) for at in ends] + [(at, True) for at in starts]
    # A page's first block belongs with the rest of that page, and a first item with its list.
    opens_a_page = before is not None and alignment.layout.page_of(blocks[before]) != page
    types = [None if each is None else blocks[each].type for each in (before, after)]
    if opens_a_page or (written[-1].marker and types[0] != "item" == types[1]):
        beside.reverse()
    for at, is_before in beside:
        if is_at_an_edge(alignment, at, is_before) and (span := span_of(alignment.theirs, at, at)):
            return Insert(*span, written, is_before)
    return None


def paragraph_edit(alignment: Alignment, number: int) -> Rewrite | None:
    """Write a garbled paragraph afresh, with those that share its lines in the output."""
    layout, theirs = alignment.layout, alignment.theirs
    blocks, stretch = [layout.blocks[number]], range(0)
    while places := [at for block in blocks for at in places_of(alignment, block)]:
        wider = whole_lines(theirs, min(places), max(places))
        if wider == stretch:
            break
        stretch = wider
        links = filter(None, map(alignment.link_of_theirs.get, stretch))
        held = {
            number,
            *(layout.block_numbers[alignment.ours[link.ours[0]].line] for link in links),
        }
        blocks = [*layout.blocks[min(held) : max(held) + 1]]
        if len(blocks) > _MOST_REWRITTEN:
            return None
    passages = [sure_passage(alignment, block) for block in blocks if not block.table]
    if not stretch or len(passages) < len(blocks) or not all(passages):
        return None
    if any(theirs[at].style or theirs[at].cell for at in stretch):
        return None
    # A renderer numbers items for itself, so one that is rewritten would run into the one before.
    is_numbered = any(passage and passage.marker != "-" for passage in passages)
    if is_numbered and any(theirs[at].item for at in stretch):
        return None
    # Whatever else the output has there must be a wrong copy of the words that it lacks.
    terms = [at for block in blocks for at in terms_of(alignment, block)]
    lost = letters_of(
        joined([alignment.ours[at] for at in terms if at not in alignment.link_of_ours])
    )
    spare = [theirs[at].text for at in stretch if at not in alignment.link_of_theirs]
    likeness = [fuzz.partial_ratio(letters_of(word), lost) for word in spare if _is_telling(word)]
    # In a long passage, most words find something a little like them.
    if min(likeness, default=100) < _ALIKE or sum(e < _CLOSE for e in likeness) > _MOST_LOOSE:
        return None
    span = span_of(theirs, stretch[0], stretch[-1])
    return Rewrite(*span, tuple(filter(None, passages))) if span else None


def _is_telling(word: str) -> bool:
    is_number = word[:1].isdigit() and not any(map(str.isalpha, word))
    return is_number or (len(word) > 3 and word.lower() in dictionary())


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


def sure_passage(alignment: Alignment, block: Block) -> Passage | None:
    """Return None for a block that may be no body text, or that we cannot write."""
    words = alignment.layout.words_in(block.lines)
    is_repeated = all(line in alignment.layout.repeated for line in block.lines)
    as_figure = _MAY_BE_A_FIGURE if len(words) < _LONGER_THAN_A_LABEL else _LIKELY_A_FIGURE
    is_aside = block.margin_chance > _MAY_BE_A_MARGIN or block.figure_chance > as_figure
    if block.role != "body" or block.type == "code" or is_aside or is_repeated:
        return None
    if (
        not is_sure(alignment, words)
        or len(letters_of(joined(alignment.ours[words.start : words.stop]))) < 3
    ):
        return None
    if lies_under_print(alignment, words):
        return None
    if block.type == "table":
        rows = rows_of(Tracing(block, alignment)) if block.table and alignment.has_tables else None
        return Passage(rows) if rows else None
    return passage_of(alignment, block)


def _spare_between(alignment: Alignment, end: int, start: int | None) -> range:
    """Return the output's words that nothing accounts for, after one word and up to another."""
    theirs, stop = alignment.theirs, end + 1
    while stop < len(theirs) and stop != start and stop not in alignment.link_of_theirs:
        stop += 1
    first = next((at for at in range(end + 1, stop) if theirs[at].gap == "\n"), stop)
    return range(first, stop)
