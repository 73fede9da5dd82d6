"""Find output that may be a line which we cannot read: in its place, and about as long."""

from bisect import bisect

from rapidfuzz import fuzz

from ocr_omission.check.text.comparison import Comparison, is_beyond_doubt, is_sure
from ocr_omission.check.text.letters import Span
from ocr_omission.check.text.scripts import is_foreign, is_unspaced
from ocr_omission.model.boxes import area, intersection
from ocr_omission.model.reading import Line

_LETTERS_A_HEIGHT = 2.0
_ENOUGH = 0.3
_PARTLY_READ = 0.7
_ALIKE = 50
_NEARBY_RUNS = 20
_BRACKETS = tuple("[(<【（")


def is_in_a_box(comparison: Comparison, number: int) -> bool:
    line, theirs = comparison.lines[number], comparison.theirs
    filled, box = 0.0, line.box
    for block, span in zip(comparison.blocks, theirs.lines, strict=False):
        shared = area(intersection(block.box, box))
        if shared and span[0] < span[1] and _may_be(comparison, line, span):
            letters = theirs[span]
            filled += len(letters) * shared / area(block.box) / _expected_letters(line, letters)
    return filled >= _ENOUGH


def take_stand_in(comparison: Comparison, number: int, spare: list[Span]) -> bool:
    """Use up spare letters that are about as many as the line has room for."""
    line, span = comparison.lines[number], comparison.ours.lines[number]
    if comparison.blocks or is_beyond_doubt(line):
        return False
    middle = bisect(spare, (comparison.expected(span[0])[0], 0))
    nearby = range(max(0, middle - _NEARBY_RUNS), min(len(spare), middle + _NEARBY_RUNS))
    for index in sorted(nearby, key=lambda index: comparison.detour(span[0], spare[index][0])):
        start, end = spare[index]
        if start < end and (taken := _part_for(comparison, number, (start, end))):
            spare[index : index + 1] = [(start, taken[0]), (taken[1], end)]
            comparison.vouched.update(range(*taken))
            return True
    return False


def _part_for(comparison: Comparison, number: int, run: Span) -> Span | None:
    line, theirs = comparison.lines[number], comparison.theirs
    read = comparison.ours[comparison.ours.lines[number]]
    sample = theirs[run[0], min(run[1], run[0] + 400)]
    expected = _expected_letters(line, sample)
    if comparison.pages[number] not in comparison.pages_around(run[0]):
        return None
    if line.confidence() >= _PARTLY_READ and line.spelt_share >= 0.6 and not is_foreign(sample):
        match = fuzz.partial_ratio_alignment(read, sample, score_cutoff=_ALIKE)
        if not match:
            return None
        start, end = run[0] + match.dest_start, run[0] + match.dest_end
    else:
        start, line_end = run[0], theirs.lines[theirs.line[run[0]]][1]
        keeps_lines = 0.5 * expected <= line_end - start <= 1.8 * expected
        end = min(run[1], line_end if keeps_lines else start + round(expected))
    enough = end - start >= _ENOUGH * expected
    return (start, end) if enough and _may_be(comparison, line, (start, end)) else None


def _may_be(comparison: Comparison, line: Line, span: Span) -> bool:
    theirs = comparison.theirs
    if is_foreign(theirs[span]):
        return True
    # A model puts its excuses in brackets: [illegible].
    excuse = theirs.source.endswith(_BRACKETS, 0, theirs.offset[span[0]]) and len(theirs[span]) > 2
    return not (excuse or theirs.line[span[0]] in comparison.echoes) and not is_sure(line)


def _expected_letters(line: Line, sample: str) -> float:
    return line.length / max(1, line.height) * (1 if is_unspaced(sample) else _LETTERS_A_HEIGHT)
