"""Delete what the output repeats, or what the page hides. Never what we merely could not see."""

from ocr_omission.judges.invented import REPEATED
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.edits import Delete
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.places import is_at_an_edge, span_of

_SHORTEST = 20
"""Letters, of a repeat or of hidden words within a line."""


def deletion(alignment: Alignment, difference: Difference) -> Delete | None:
    first, last = difference.theirs[0], difference.theirs[-1]
    words, page = alignment.theirs[first : last + 1], alignment.page_of(difference)
    if any(word.cell or word.style in ("formula", "unprinted") for word in words):
        return None
    fills_lines = is_at_an_edge(alignment, first, True) and is_at_an_edge(alignment, last, False)
    is_long = len(letters_of(joined(words))) >= _SHORTEST
    if difference.role == "hidden":
        # A chart's faint label may be hidden to us, and not to a keen eye.
        is_in_a_figure = alignment.layout.role_at(page, difference.box) == "figure"
        may_go = (fills_lines or is_long) and not is_in_a_figure
    else:
        is_exact = all(line.exact for line in alignment.pages[page].lines)
        is_called_a_repeat = difference.remark is REPEATED and is_exact and is_long
        may_go = is_called_a_repeat and _is_a_repeat(alignment, first, last, fills_lines)
    span = span_of(alignment.theirs, first, last)
    return Delete(*span) if span and may_go else None


def _is_a_repeat(alignment: Alignment, first: int, last: int, fills_lines: bool) -> bool:
    """Say whether the words are only copies, or a loop, of words that stay.

    Within a line those must stand next to them, or scraps of a larger repeat would be left.
    """
    theirs = alignment.theirs
    spare = letters_of(joined(theirs[first : last + 1]))
    once, reach = spare[: (spare + spare).index(spare, 1)], max(200, 2 * (last - first))
    before, after = (
        "".join(letters_of(theirs[at].text) for at in side if at in alignment.link_of_theirs)
        for side in (range(first - reach, first), range(last + 1, last + reach))
    )
    if fills_lines:
        return once in before or once in after
    return before.endswith(once) or after.startswith(once)
