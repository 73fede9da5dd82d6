import base64
import io
from pathlib import Path

import pytest
from PIL import Image

from ocr_omission import CheckResult, Finding, OcrOmissionError, PageResult
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.file_names import is_report
from ocr_omission.model.boxes import Box
from ocr_omission.model.options import Options, Request
from ocr_omission.views.report.decisions import decisions_in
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
        writer.write(CheckResult(()), Request((Path("scans"),), None, None, Options()))
    before = report.read_bytes()
    with pytest.raises(KeyboardInterrupt), ReportWriter(report):
        assert list(tmp_path.iterdir()) == [report], "a killed run would leave it behind"
        raise KeyboardInterrupt
    assert is_report(report)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_the_first_releases_report_is_known_and_has_no_decisions(tmp_path):
    html = f'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n{MARK}\n</head>'
    assert is_report(writers.save(tmp_path / "old.html", html))
    assert decisions_in(html) is None


def source_of(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return PageSource("page", file.getvalue())


def drawn(source, box):
    page, found = source.load(), (Finding(box, "text", "a", 1),)
    return draw(source, PageResult("page", 1, "checked", page.width, page.height, found))


def test_a_very_long_page_can_be_drawn():
    assert (
        len(drawn(source_of(Image.new("L", (40_000, 10))), Box(39_990, 0, 40_000, 10)).crops) == 1
    )


def test_a_pdf_that_is_drawn_small_is_cropped_at_the_findings_place():
    sheet, box = Image.new("L", (2400, 3300), "white"), Box(1800, 2700, 1900, 2750)
    sheet.paste(0, box)
    [crop] = drawn(source_of(sheet, "PDF", resolution=300), box).crops
    image = Image.open(io.BytesIO(base64.b64decode(crop.image.partition(",")[2])))
    scale = (crop.area[2] - crop.area[0]) / image.width
    ink = image.convert("L").point(lambda grey: 255 * (grey < 128)).getbbox()
    assert scale > 1.5
    assert [scale * at + crop.area[n % 2] for n, at in enumerate(ink)] == pytest.approx(box, abs=5)
