"""Readings made up from text, so that the judges are tested without the networks."""

from ocr_omission.align import align
from ocr_omission.formats.page_output import PageOutput, Passage
from ocr_omission.formats.words import has_tables, words_of
from ocr_omission.judges import charges_in
from ocr_omission.judges.findings import verdicts_of
from ocr_omission.layout import Layout
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.request import Mode
from ocr_omission.model.words import Origin


def reading(page, confidence=1.0, exact=False):
    """A row on each line and a bar between cells. A character is 10 wide and a row 30 high."""
    lines, source = [], "own" if exact else "pixels"
    for row, cells in enumerate(page.split("\n")):
        left, top = 0, 30 * row
        for text in cells.split("|"):
            right = left + 10 * len(text)
            corners = [(left, top), (right, top), (right, top + 20), (left, top + 20)]
            centres = [(n + 0.5) / len(text) for n in range(len(text))]
            lines.append(Line(text, corners, centres, [confidence] * len(text), source))
            left = right + 50
    return lines


def _written(text, name):
    syntax = "markdown" if name.endswith(".md") else "plain"
    return PageOutput(passages=[Passage(text, syntax, Origin("", 1, 1, (0, len(text))))], file=name)


def compare(pages, output, verify=False, name="a.txt"):
    """A verdict for each page's lines. The output is text, or one page's blocks."""
    pages = [p if isinstance(p, PageReading) else PageReading((2000, 600), p) for p in pages]
    outputs = [_written(output, name) if isinstance(output, str) else PageOutput(output)]
    layouts = [Layout()] * len(pages)
    document = align(pages, layouts, words_of(outputs), has_tables(outputs))
    return verdicts_of(document, layouts, charges_in(document, Mode(verify=verify)))


def accused(page, output, name="a.txt"):
    """What one page's verdict holds, before any second look."""
    [verdict] = compare(
        [reading(page, exact=True) if isinstance(page, str) else page], output, True, name
    )
    assert not verdict.unchecked
    findings = verdict.findings + [doubt.finding for doubt in verdict.doubts]
    return [(finding.kind, finding.text, finding.output) for finding in findings]
