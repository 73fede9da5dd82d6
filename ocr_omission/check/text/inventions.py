"""What the output adds: its words that nothing on the page accounts for."""

import re
from collections.abc import Iterator

from ocr_omission.check.text.comparison import CONFIDENT, Comparison
from ocr_omission.check.text.differences import Addition
from ocr_omission.check.text.illegible import Illegible
from ocr_omission.check.text.letters import Span
from ocr_omission.check.text.scripts import is_foreign, is_unspaced
from ocr_omission.check.text.values import Value
from ocr_omission.model.boxes import enclosing, overlap
from ocr_omission.model.finding import Finding

_LONGEST_SHOWN = 500
_NUMBER = re.compile(r"\d[.,]?\d")


def find_inventions(
    comparison: Comparison, illegible: Illegible
) -> Iterator[tuple[int, Finding | Addition]]:
    """Each with its page. Where we know the place, it is looked at again."""
    theirs = comparison.theirs
    comparison.note_anchors()
    trusted = [comparison.lines[number].box for number in illegible.trusted]
    for span in _spare_runs(comparison):
        if trusted and is_foreign(theirs[span]):
            continue
        page = comparison.pages_around(span[0])[0]
        text = _shown(comparison, span)
        score = len(theirs[span]) / (len(theirs[span]) + 5)
        gap = _gap_in_a_line(comparison, span)
        if comparison.blocks:
            blocks = comparison.blocks[theirs.line[span[0]] : theirs.line[span[1] - 1] + 1]
            box = x0, y0, x1, y1 = enclosing(block.box for block in blocks if block.has_text)
            weighty = gap or _is_weighty(comparison, span)
            if weighty and not any(overlap(box, other) > 0.5 for other in trusted):
                finding = Finding(box, "invented", "", score, output=text)
                yield page, Addition(finding, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        elif gap:
            line, columns = comparison.line_of(gap[0]), comparison.columns(gap)
            finding = Finding(line.box_of(*columns), "invented", "", score, output=text)
            yield page, finding if line.exact else Addition(finding, line.corners_of(*columns))
        elif _is_weighty(comparison, span):
            yield page, Finding(None, "invented", "", score, output=text)


def _spare_runs(comparison: Comparison) -> list[Span]:
    """Of whole words. With boxes, each keeps to one row of them."""
    theirs = comparison.theirs
    runs: list[Span] = []
    for start, end in theirs.free_pieces():
        if not {start, end} <= theirs.edges or {start, end - 1} & comparison.vouched:
            continue
        if runs and runs[-1][1] == start and _in_one_row(comparison, start - 1, start):
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _in_one_row(comparison: Comparison, one: int, other: int) -> bool:
    if not comparison.blocks:
        return True
    first, second = (comparison.blocks[comparison.theirs.line[at]].box for at in (one, other))
    return first[1] <= (second[1] + second[3]) / 2 <= first[3]


def _is_weighty(comparison: Comparison, span: Span) -> bool:
    """Our reader passes over a lone letter or digit now and then, but seldom more."""
    theirs = comparison.theirs
    if not comparison.lines:
        return True
    least = 4 if theirs.count_words(span) > 1 else 8
    return len(theirs[span]) >= least or bool(_NUMBER.search(theirs.written(span)))


def _gap_in_a_line(comparison: Comparison, span: Span) -> Span | None:
    """Our letters on both sides, if the output puts a word between neighbours in a line."""
    ours, theirs = comparison.ours, comparison.theirs
    if not (span[0] > 0 and span[1] < len(theirs)) or theirs.is_free(span[0] - 1):
        return None
    left, right = theirs.partner[span[0] - 1], theirs.partner[span[1]]
    if right != left + 1 or ours.line[left] != ours.line[right]:
        return None
    is_word = len(theirs[span]) > 1 or is_unspaced(theirs[span]) or theirs.written(span).isdigit()
    gap = left, right + 1
    return gap if is_word and comparison.confidence(gap) >= CONFIDENT else None


def _shown(comparison: Comparison, span: Span) -> str:
    theirs = comparison.theirs
    start, end = Value.at(theirs.source, *theirs.extent(span)).extent
    text = " ".join(theirs.source[start:end].split())
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
