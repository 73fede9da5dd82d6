from pathlib import Path

import numpy as np
import pytest

from ocr_omission import CheckResult, Finding, OcrOmissionError
from ocr_omission.check.mode import Mode
from ocr_omission.check.request import Request
from ocr_omission.model.page import Page
from ocr_omission.model.reading import Line
from ocr_omission.views.report import is_report
from ocr_omission.views.report.excerpts import excerpts_for
from ocr_omission.views.report.picture import draw
from ocr_omission.views.report.writer import ReportWriter
from tests.formats import writers

MARK = '<meta name="generator" content="ocr-omission">'


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.png", "scan"), ("a.html", "<html><p>Contract</p></html>"), ("a.md", f"It has {MARK}")],
)
def test_nothing_but_a_report_is_overwritten(name, content, tmp_path):
    with pytest.raises(OcrOmissionError, match="is not a report"):
        ReportWriter(writers.save(tmp_path / name, content))


def test_an_earlier_report_is_known_and_outlives_an_interrupted_run(tmp_path):
    report = tmp_path / "report.html"
    with ReportWriter(report) as writer:
        writer.write(CheckResult(()), Request((Path("scans"),), None, None, Mode()))
    before = report.read_bytes()
    with pytest.raises(KeyboardInterrupt), ReportWriter(report):
        raise KeyboardInterrupt
    assert is_report(report)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_very_long_page_can_be_drawn():
    page = Page(np.zeros((10, 40_000), np.uint8))
    assert len(draw(page, [Finding((39_990, 0, 40_000, 10), "text", "a", 1)], []).crops) == 1


@pytest.mark.parametrize(
    ("lost", "output", "excerpt"),
    [
        (
            "412",
            "Revenue rose sharply\n\nStaff at year end\n\nNet income fell",
            "Staff at year end",
        ),
        (
            "Staff at year end 412",
            "Title\nRevenue rose sharply\n[illegible]\nNet income fell\nThe end",
            "Revenue rose sharply\n[illegible]\nNet income fell",
        ),
    ],
)
def test_text_without_boxes_is_quoted_from_the_findings_place(lost, output, excerpt):
    lines = ["Revenue rose sharply", "Staff at year end 412", "Net income fell"]
    reading = [
        Line(text, [(0, y), (400, y), (400, y + 20), (0, y + 20)], [], [])
        for text, y in zip(lines, (0, 40, 80), strict=True)
    ]
    assert excerpts_for([Finding((0, 40, 400, 60), "text", lost, 1)], output, reading) == (excerpt,)
