"""What the output leaves out: the words of our reading that nothing in it accounts for."""

from collections.abc import Iterator

from ocr_omission.check.text.comparison import CONFIDENT, Comparison
from ocr_omission.check.text.illegible import Illegible
from ocr_omission.check.text.letters import Letters, Span
from ocr_omission.check.text.values import Value
from ocr_omission.model.finding import Finding

_NEEDED = (0.98, CONFIDENT, 0.85)
"""The confidence to report one letter, two, and more."""
_SHORTEST_PART = 3
# What a dash, a bar and a tick box are read as.
_SHAPES = frozenset("一丨口")


def find_omissions(comparison: Comparison, illegible: Illegible) -> Iterator[tuple[int, Finding]]:
    """Each with its page."""
    ours = comparison.ours
    for number in sorted(illegible.lost):
        line = comparison.lines[number]
        text = line.text if line.legible else ""
        yield comparison.pages[number], Finding(line.box, "text", text, line.presence / 2)
    judged_whole = illegible.lost | illegible.trusted
    for span in _unpaired_runs(ours):
        line, confidence = comparison.line_of(span[0]), comparison.confidence(span)
        needed = _NEEDED[min(len(ours[span]), len(_NEEDED)) - 1]
        is_shape = set(ours[span]) <= _SHAPES and not line.exact
        if confidence >= needed and not is_shape and ours.line[span[0]] not in judged_whole:
            first, last = comparison.columns(span, _with_signs(ours, span))
            finding = Finding(line.box_of(first, last), "text", line.text[first:last], confidence)
            yield comparison.page_of(span[0]), finding


def _unpaired_runs(ours: Letters) -> list[Span]:
    runs: list[Span] = []
    for start, end in ours.free_pieces():
        if not {start, end} <= ours.edges and end - start < _SHORTEST_PART:
            continue
        if runs and runs[-1][1] == start and ours.line[start - 1] == ours.line[start]:
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _with_signs(ours: Letters, span: Span) -> Span:
    """The run's extent, with the sign, brackets and percent of a number at either end."""
    start, end = ours.extent(span)
    first, last = (
        ours.extent(next(ours.free_spans_from(at, step, 1)))
        for at, step in ((span[0], 1), (span[1] - 1, -1))
    )
    if ours.source[start].isdigit():
        start = Value.at(ours.source, *first).extent[0]
    if ours.source[end - 1].isdigit():
        end = Value.at(ours.source, *last).extent[1]
    return start, end
