"""The report, as a reviewer uses it in a browser."""

import csv
import io
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe

from ocr_omission import CheckResult, Finding, PageResult
from ocr_omission.check.mode import Mode
from ocr_omission.check.request import Request
from ocr_omission.model.page import Page
from ocr_omission.views.report.picture import draw as draw_picture
from ocr_omission.views.report.writer import ReportWriter
from tests.formats.drawn import SIZE, draw, without

IMAGE, WORDS = draw()
MARKUP = "</script></title><img src=x onerror=alert(1)> & {{ 7 * 7 }} '合计\""
REASON = f"{MARKUP} {'and so on ' * 30}to the end"
FINDINGS = (
    Finding(WORDS[0].box, "text", '=HYPERLINK("x")', 0.9, "margin"),
    Finding(WORDS[8].box, "changed", "(48,200)", 1, output="48,200"),
    Finding(WORDS[-1].box, "text", MARKUP, 0.9),
    Finding((9, 500, 200, 590), "mark", "", 0.5),
    Finding(None, "invented", "", 1, output="Thank you"),
)
RESULT = CheckResult(
    (
        PageResult("clean.png", 1, "checked", *SIZE),
        PageResult(f"{MARKUP}.png", 1, "checked", *SIZE, FINDINGS),
        PageResult(
            "other.png", 1, "checked", *SIZE, (Finding(WORDS[3].box, "text", "Harbour", 1),)
        ),
        *(PageResult(f"broken{n}\udcff.png", 1, "failed", reason=REASON) for n in range(40)),
    )
)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    with ReportWriter(path) as writer:
        for position, page in enumerate(RESULT.pages[:3]):
            picture = draw_picture(Page(np.asarray(IMAGE)), page.findings, without(WORDS))
            writer.keep(position, picture)
        writer.write(RESULT, Request((Path("scans"),), Path("output"), None, Mode(verify=True)))
    return path


@pytest.fixture
def tab(browser, report, request):
    tab = browser.new_page(locale=getattr(request, "param", "en-GB"))
    events = set()
    tab.on("request", lambda r: r.url.startswith("data:") or events.add(r.url))
    tab.on("console", lambda message: events.add(message.text))
    tab.on("pageerror", lambda error: events.add(error.message))
    tab.goto(report.as_uri())
    yield tab
    tab.close()
    assert events == {report.as_uri()}, "the report needs nothing else and logs no error"


def test_it_says_what_was_checked_and_shows_the_worst_page_first(tab):
    assert all(
        word in tab.inner_text(".request") for word in ("scans", "output", "--verify", "UTC")
    )
    assert tab.locator("h2 bdi").all_text_contents() == [f"{MARKUP}.png", "other.png", "clean.png"]
    assert tab.locator("nav").bounding_box()["y"] < 720, "unchecked pages push nothing away"
    tab.get_by_text("40 pages could not be checked").click()
    assert tab.locator("#unchecked li").first.inner_text().endswith(REASON)
    assert tab.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert not Axe().run(tab).violations_count


def test_a_finding_shows_the_page_beside_the_output(tab):
    assert tab.locator("#finding-1-2 .says").all_text_contents() == ["(48,200)", "48,200"]
    assert tab.locator("#finding-1-3 bdi").all_text_contents() == [
        MARKUP,
        "Balance carried forward",
    ]
    sheet = tab.locator("#page-1 .sheet img").bounding_box()
    outline = tab.locator("g[data-for=finding-1-3]").bounding_box()
    corner = [(outline[axis] - sheet[axis]) * SIZE[0] / sheet["width"] for axis in "xy"]
    assert corner == pytest.approx(WORDS[-1].box[:2], abs=8)
    tab.get_by_label("What the OCR read").uncheck()
    assert not tab.locator("#page-1 path.read").is_visible()


def test_choices_outlive_a_reload_and_the_kept_ones_stay_text_in_a_spreadsheet(tab):
    for key in "nkkk":
        tab.keyboard.press(key)
    tab.keyboard.press("d")
    tab.locator("#finding-2-1").get_by_role("button", name="Dismiss").click()
    tab.reload()
    assert tab.inner_text("#progress") == "5 of 6 reviewed"
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save 3 kept").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row["text"] for row in rows] == ['\'=HYPERLINK("x")', "'(48,200)", MARKUP]
    assert {(row["file"], row["page"]) for row in rows} == {(f"{MARKUP}.png", "1")}


def test_search_and_filters_narrow_the_findings(tab):
    def shown():
        return [card.get_attribute("id") for card in tab.locator(".finding:visible").all()]

    tab.keyboard.press("/")
    tab.keyboard.type("thank")
    assert (shown(), tab.inner_text("#progress")) == (["finding-1-5"], "0 of 6 reviewed")
    tab.fill("#search", "OTHER.png")
    assert shown() == ["finding-2-1"]
    tab.fill("#search", "broken17")
    assert tab.locator("#unchecked li:visible").count() == 1
    tab.fill("#search", "")
    tab.select_option("#kind", "changed")
    assert shown() == ["finding-1-2"]


@pytest.mark.parametrize("size", [(1280, 500), (360, 700)])
def test_a_numbered_box_stays_where_it_was_clicked(tab, size):
    tab.set_viewport_size({"width": size[0], "height": size[1]})
    pin = tab.locator(".pin[data-for=finding-1-3]")
    pin.evaluate("pin => pin.scrollIntoView({block: 'start'})")
    before = pin.bounding_box()
    pin.click()
    assert (pin.inner_text(), pin.bounding_box()) == ("3", before)
    assert 0 <= tab.locator("#finding-1-3.current").bounding_box()["y"] < size[1] - 50
    assert tab.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("tab", ["zh-TW"], indirect=True)
def test_it_follows_the_browsers_language_until_it_is_switched(tab):
    assert "5 处待复核" in tab.inner_text("h1")
    tab.get_by_role("button", name="English").click()
    tab.reload()
    assert "5 findings to review" in tab.inner_text("h1")


def test_in_print_each_name_is_on_the_sheet_with_its_scan(tab):
    tab.emulate_media(color_scheme="dark", media="print")
    assert (
        tab.evaluate("getComputedStyle(document.querySelector('.badge')).color") == "rgb(0, 0, 0)"
    )
    sheets = [
        (
            page.get_textpage().get_text_range(),
            any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])),
        )
        for page in pypdfium2.PdfDocument(tab.pdf(format="A4"))
    ]
    for name in ("other.png", "clean.png"):
        assert [has_scan for text, has_scan in sheets if name in text][-1]
