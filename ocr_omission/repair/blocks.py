"""Insert, move and delete whole blocks."""

from collections.abc import Sequence
from itertools import pairwise

from ocr_omission.judges.invented import DEBRIS, REPEATED
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.edits import Delete, Edit, Fill, Insert, Passage, Reorder, Rewrite
from ocr_omission.model.layout import Block
from ocr_omission.model.markers import SENTENCE_END
from ocr_omission.model.words import Span, Word, joined, letters_of
from ocr_omission.repair.tables import rows_of
from ocr_omission.repair.wording import is_sure, passage_of

_MAY_BE_A_MARGIN = 0.03
_MAY_BE_A_FIGURE = 0.1
_SPARE = 0.3
"""Of a lost block's letters. So many spare ones in its place may be a garbled copy of it."""
_SHORTEST_REPEAT = 20


def terms_of(alignment: Alignment, block: Block) -> list[int]:
    words = alignment.layout.words_in(block.lines)
    return [at for at in words if letters_of(alignment.ours[at].text)]


def places_of(alignment: Alignment, block: Block) -> list[int]:
    """Return where the output has a block's words, in the page's order."""
    links = (alignment.link_of_ours.get(at) for at in terms_of(alignment, block))
    return [at for link in dict.fromkeys(filter(None, links)) for at in range(*link.theirs)]


def block_edit(alignment: Alignment, number: int) -> Edit | None:
    """Put back a lost block, with the lost blocks around it, between the output's blocks."""
    blocks = alignment.layout.blocks
    before, after = (_kept_beside(alignment, number, step) for step in (-1, 1))
    between = blocks[0 if before is None else before + 1 : after]
    page = alignment.layout.page_of(blocks[number])
    own = (block for block in between if alignment.layout.page_of(block) == page)
    lost = [block for block in own if not places_of(alignment, block)]
    passages = {block: _passage(alignment, block) for block in lost}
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
    # A page's first block belongs with the rest of that page.
    if before is not None and alignment.layout.page_of(blocks[before]) != page:
        beside.reverse()
    for at, is_before in beside:
        if _is_at_an_edge(alignment, at, is_before) and (span := span_of(alignment.theirs, at, at)):
            return Insert(*span, written, is_before)
    return None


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


def _passage(alignment: Alignment, block: Block) -> Passage | None:
    """Return None for a block that may be no body text, or that we cannot write."""
    words = alignment.layout.words_in(block.lines)
    is_repeated = all(line in alignment.layout.repeated for line in block.lines)
    is_aside = block.margin_chance > _MAY_BE_A_MARGIN or block.figure_chance > _MAY_BE_A_FIGURE
    if block.role != "body" or block.type == "code" or is_aside or is_repeated:
        return None
    if (
        not is_sure(alignment, words)
        or len(letters_of(joined(alignment.ours[words.start : words.stop]))) < 3
    ):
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


def _is_at_an_edge(alignment: Alignment, at: int, is_start: bool) -> bool:
    """Say whether a word starts or ends its line of the output, but for punctuation."""
    theirs, step = alignment.theirs, -1 if is_start else 1
    other = at + step
    while 0 <= other < len(theirs) and theirs[other].line == theirs[at].line:
        if other in alignment.link_of_theirs and letters_of(theirs[other].text):
            return False
        other += step
    return True


def span_of(theirs: Sequence[Word], first: int, last: int) -> tuple[str, Span] | None:
    """Return the file and the stretch of it from one word of the output to another."""
    start, end = theirs[first].origin, theirs[last].origin
    if start and end and start.span and end.span and start.file == end.file:
        return start.file, (start.span[0], end.span[1])
    return None


def deletion(alignment: Alignment, difference: Difference) -> Delete | None:
    """Take out a repeat, a parser's name for a bullet, or text that the page hides."""
    theirs, first, last = alignment.theirs, difference.theirs[0], difference.theirs[-1]
    words = theirs[first : last + 1]
    page = alignment.pages[alignment.page_of(difference)]
    if any(word.cell or word.style in ("formula", "unprinted") for word in words):
        return None
    if difference.role == "hidden":
        # A chart's faint label may be hidden to us, and not to a keen eye.
        if alignment.layout.role_at(alignment.page_of(difference), difference.box) == "figure":
            return None
    elif difference.remark is not REPEATED or not all(line.exact for line in page.lines):
        return None
    elif not _is_a_repeat(alignment, first, last):
        return None
    span = span_of(theirs, first, last)
    return Delete(*span) if span else None


def _is_a_repeat(alignment: Alignment, first: int, last: int) -> bool:
    """Say whether the words are only copies, or a loop, of those just before or after them."""
    theirs = alignment.theirs
    spare = letters_of(joined(theirs[first : last + 1]))
    reach = max(200, 2 * (last - first))
    nearby = range(max(0, first - reach), min(len(theirs), last + reach))
    kept = "".join(letters_of(theirs[at].text) for at in nearby if at in alignment.link_of_theirs)
    once = spare[: (spare + spare).index(spare, 1)]
    return len(spare) >= _SHORTEST_REPEAT and once in kept


def order_edit(alignment: Alignment, difference: Difference) -> Edit | None:
    """Put the blocks around a fault of order as the page has them, if the output has all of each."""
    layout, theirs = alignment.layout, alignment.theirs
    numbers = [layout.block_numbers[alignment.ours[at].line] for at in difference.ours]
    page = alignment.page_of(difference)
    blocks = [b for b in layout.blocks[min(numbers) : max(numbers) + 1] if b.role == "body"]
    places = {block: places_of(alignment, block) for block in blocks}
    running = [block for block in blocks if block.is_running_text]
    is_certain = all(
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
    if not (span := span_of(theirs, first, last)):
        return None
    if runs := _whole_runs(alignment, list(places.values())):
        spans = [span_of(theirs, *run) for run in runs]
        return Reorder(*span, tuple(each[1] for each in spans if each)) if all(spans) else None
    # The lines of columns are mixed, so their paragraphs are written afresh.
    own = {at for each in places.values() for at in each}
    terms = (at for at in range(first, last + 1) if letters_of(theirs[at].text))
    passages = [_passage(alignment, block) for block in blocks]
    if all(at in own and not theirs[at].style for at in terms) and all(passages):
        return Rewrite(*span, tuple(filter(None, passages)))
    return None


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
        _is_at_an_edge(alignment, a, True) and _is_at_an_edge(alignment, b, False) for a, b in runs
    )
    return runs if all(are_whole) else None
