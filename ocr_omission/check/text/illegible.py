"""Account for the lines that we see but cannot read: blurred, or in a script that we lack."""

from collections import Counter
from dataclasses import dataclass, field

from ocr_omission.check.text.comparison import CONFIDENT, Comparison, is_beyond_doubt, is_sure
from ocr_omission.check.text.scripts import is_foreign
from ocr_omission.check.text.vouching import is_in_a_box, take_stand_in
from ocr_omission.model.reading import Line

_FOREIGN_PAGE = (
    "The page is in a script that we cannot read, so text without boxes cannot be held against it."
    " Give output with boxes."
)
_BLURRED_PAGE = (
    "Too much of the page is illegible to hold text without boxes against it."
    " Give output with boxes, or a sharper scan."
)
_SHORTEST_LINE = 4
"""In heights. What is shorter and illegible is mostly a speck, a tick or initials."""
_PRESENT = 0.6
_PAIRED_SHARE = 0.3
_MANY_LINES = 3
_FOREIGN_LETTERS = 8


@dataclass
class Illegible:
    """Numbers of our lines."""

    lost: set[int] = field(default_factory=set)
    trusted: set[int] = field(default_factory=set)
    """The output has text that may be theirs, which is all that we can tell."""
    unchecked: dict[int, str] = field(default_factory=dict)
    """Pages with too many trusted lines for a lost one to show, and the reason to give."""


def account_for_illegible(comparison: Comparison) -> Illegible:
    theirs = comparison.theirs
    result = Illegible()
    comparison.note_anchors()
    spare = list(theirs.free_runs())
    foreign = _foreign_pages(comparison)
    wanting = [
        number
        for number, page in enumerate(comparison.pages)
        if _is_wanting(comparison, number, page in foreign)
    ]
    for number in wanting:
        if is_in_a_box(comparison, number) or take_stand_in(comparison, number, spare):
            result.trusted.add(number)
        elif _is_illegible(comparison.lines[number]) and _is_unpaired(comparison, number):
            result.lost.add(number)
    if not comparison.blocks:
        result.unchecked = _blurred_pages(comparison, result.trusted)
        for page, count in Counter(comparison.pages[number] for number in wanting).items():
            if page in foreign and count > 1:
                result.unchecked[page] = _FOREIGN_PAGE
    return result


def _foreign_pages(comparison: Comparison) -> set[int]:
    """Those for which the output has words in a script that we lack, and the PDF does not."""
    theirs = comparison.theirs
    letters: Counter[range] = Counter()
    for word in [] if theirs.text.isascii() else theirs.words:
        start = word[0]
        if is_foreign(theirs[word]) and (
            theirs.is_free(start) or not comparison.line_of(theirs.partner[start]).exact
        ):
            letters[comparison.pages_around(start)] += len(theirs[word])
    return {page for pages in letters if letters[pages] >= _FOREIGN_LETTERS for page in pages}


def _is_illegible(line: Line) -> bool:
    is_a_line = line.length >= _SHORTEST_LINE * line.height and line.presence >= _PRESENT
    return is_a_line and not (line.exact or is_sure(line) or _is_ornament(line.text))


def _is_ornament(text: str) -> bool:
    """A row of stars or dashes reads as a few characters, over and over."""
    commonest = sum(count for _, count in Counter(text.replace(" ", "")).most_common(3))
    return commonest >= max(12, 0.8 * len(text))


def _is_wanting(comparison: Comparison, number: int, foreign: bool) -> bool:
    """Some words of a foreign script read as confident nonsense, so there any line may be."""
    line = comparison.lines[number]
    free = comparison.ours.count_free(*comparison.ours.lines[number])
    if foreign and not is_beyond_doubt(line) and (free or not is_sure(line)):
        return True
    return _is_illegible(line) and _is_unpaired(comparison, number)


def _is_unpaired(comparison: Comparison, number: int) -> bool:
    line, (start, end) = comparison.lines[number], comparison.ours.lines[number]
    paired = end - start - comparison.ours.count_free(start, end)
    # A few sure words, with a rule or dots between them, are judged as words.
    has_words = line.confidence() >= CONFIDENT and end - start > 2
    return not has_words and paired < max(3, _PAIRED_SHARE * (end - start))


def _blurred_pages(comparison: Comparison, trusted: set[int]) -> dict[int, str]:
    count = Counter(comparison.pages[number] for number in trusted)
    excess: dict[int, float] = dict.fromkeys(count, 0)
    for number, (page, line) in enumerate(zip(comparison.pages, comparison.lines, strict=True)):
        if page in count:
            excess[page] += line.length * ((number in trusted) - 0.25)
    return {
        page: _BLURRED_PAGE for page in count if count[page] >= _MANY_LINES and excess[page] > 0
    }
