"""Where the output has the words of a block, and where those stand in its file."""

from collections.abc import Sequence
from itertools import groupby

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Span, Word, letters_of

_FEWEST_SCATTERED, _LONGEST_SCRAP, _MOST_SCRAPS = 20, 3, 0.2


def terms_of(alignment: Alignment, block: Block) -> list[int]:
    words = alignment.layout.words_in(block.lines)
    return [at for at in words if letters_of(alignment.ours[at].text)]


def places_of(alignment: Alignment, block: Block) -> list[int]:
    """Return where the output has a block's words, in the page's order."""
    links = (alignment.link_of_ours.get(at) for at in terms_of(alignment, block))
    return [at for link in dict.fromkeys(filter(None, links)) for at in range(*link.theirs)]


def is_lost(alignment: Alignment, block: Block) -> bool:
    """Say whether the output has none of a block, or only scattered words of a long paragraph."""
    terms = terms_of(alignment, block)
    is_kept = [at in alignment.link_of_ours for at in terms]
    if block.type == "table" or len(terms) < _FEWEST_SCATTERED:
        return not any(is_kept)
    longest = max((len([*run]) for kept, run in groupby(is_kept) if kept), default=0)
    return longest <= _LONGEST_SCRAP and sum(is_kept) <= _MOST_SCRAPS * len(terms)


def whole_lines(theirs: Sequence[Word], first: int, last: int) -> range:
    while first and theirs[first - 1].line == theirs[first].line:
        first -= 1
    while last + 1 < len(theirs) and theirs[last + 1].line == theirs[last].line:
        last += 1
    return range(first, last + 1)


def is_at_an_edge(alignment: Alignment, at: int, is_start: bool) -> bool:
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
