"""Readings made up from text, so that the judges are tested without the networks."""

import numpy as np

from ocr_omission.check.steps import judge
from ocr_omission.formats.page_output import PageOutput, Passage
from ocr_omission.layout import Analysis
from ocr_omission.layout.artwork import Artwork
from ocr_omission.model.options import Options
from ocr_omission.model.reading import Line, PageReading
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


def laid_out(page):
    """A reading, or its lines, laid out on blank paper."""
    page = page if isinstance(page, PageReading) else PageReading((2000, 600), page)
    lines = [line for line in page.lines if line.length]
    art = Artwork(np.zeros((60, 60), np.uint8), 60 / max(page.size), 20)
    return Analysis(lines, art, page.size).lay_out(page)


def outputs_of(output, name):
    return [_written(output, name) if isinstance(output, str) else PageOutput(output)]


def compare(pages, output, verify=False, name="a.txt", editor=None):
    """Each page as it is judged. The output is text, or one page's blocks."""
    layouts = [laid_out(page) for page in pages]
    return judge(None, layouts, outputs_of(output, name), Options(verify=verify), editor)


def findings(judged):
    """Its parts, before any second look."""
    return [part.finding for part in judged.parts]


def reported(page, output, name="a.txt"):
    [judged] = compare(
        [reading(page, exact=True) if isinstance(page, str) else page], output, True, name
    )
    assert not judged.unchecked
    return [(finding.kind, finding.text, finding.output) for finding in findings(judged)]
