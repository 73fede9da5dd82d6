"""The report, as a reviewer uses it in a browser."""

import csv
import io
import json
import re
import tomllib
from dataclasses import replace
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import get_args

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe

from ocr_omission import CheckResult, Finding, PageResult, check_pages
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import Cause
from ocr_omission.files.file_names import is_report
from ocr_omission.model.boxes import Box
from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.finding import Kind, Remark, Role
from ocr_omission.model.options import Options, Request
from ocr_omission.model.result import PassedOver
from ocr_omission.model.words import Origin
from ocr_omission.views.report.decisions import decisions_in
from ocr_omission.views.report.picture import draw as draw_picture
from ocr_omission.views.report.writer import ReportWriter
from tests import pdfs
from tests.formats.drawn import SIZE, draw, without
from tests.views.report.reviewing import having, saved

IMAGE, WORDS = draw()
MARKUP = "</script></title><img src=x onerror=alert(1)> & {{ 7 * 7 }} '合计\""
REASON = f"{MARKUP} {'and so on ' * 30}to the end"
PHONE = {"width": 360, "height": 700}
REPEATED = Remark("The output repeats this heading.", "输出重复了这个标题。")
CELLS = [["", "2023", "2024"], ["Cash", "", "171"], [MARKUP, "5", "6"]]
TABLE = TableShown([[*row, ""] for row in CELLS], [(1, 2)])
FINDINGS = (
    Finding(Box(9, 500, 200, 590), "mark", "", 0.5, severity="warning"),
    Finding(WORDS[0].box, "text", '=HYPERLINK("x")', 0.9, "margin", words=90),
    Finding(WORDS[8].box, "changed", "(48,200)", 1, output="48,200", at=Origin("a.md", 120, 7)),
    Finding(WORDS[-1].box, "text", MARKUP, 0.9, nearby="Balance carried forward"),
    Finding(None, "invented", "", 1, output="Thank you", remark=REPEATED, nearby="Total Thank you"),
    Finding(Box(9, 450, 200, 470), "text", "Draft copy", 0.5, "margin", severity="warning"),
)
ADDRESS = [Finding(Box(0, 9, 78, 27), "text", "家 庭 住 址", 0.3, words=50)]
LABELS = [Finding(Box(9, 0, 40, 500), "text", "1% 2% 3%", 0.01, "figure", words=40)]
OTHER_KINDS = (
    Finding(Box(9, 9, 400, 100), "misplaced", "171", 0.01, table=TABLE, words=30),
    Finding(Box(9, 120, 400, 200), "flattened", "", 0.01, at=Origin("b.json", pointer="/pages/0")),
    Finding(Box(9, 220, 400, 300), "disordered", "Then", 0.01),
    Finding(Box(9, 320, 99, 340), "invented", "", 0.01, "hidden", "Hire me"),
    Finding(Box(9, 400, SIZE[0] - 9, 414), "text", "A long line of small print. " * 4, 0.01),
)
CROWD = [
    Finding(Box(9, 19 * n, 60, 19 * n + 15), "changed", "1.5", 0.001, output="15")
    for n in range(24)
]


def checked(source, findings=(), number=1):
    found = (replace(one, id=f"{source}-{number}-{n}") for n, one in enumerate(findings))
    return PageResult(source, number, "checked", *SIZE, tuple(found))


PAGES = (
    replace(checked("clean.png"), accepted=(Finding(None, "text", "Known", 1, id="known"),)),
    checked(f"{MARKUP}.png", FINDINGS),
    checked("other.png", ADDRESS),
    checked("fund.pdf", LABELS, 4),
    checked("fund.pdf", OTHER_KINDS, 40),
    checked("crowded.png", CROWD),
    *(checked(f"whole{n}.png") for n in range(12)),
    *(
        PageResult(f"broken{n}\udcff.png", 1, "failed", reason=REASON, cause="page")
        for n in range(40)
    ),
)
FAULTS = 35
OPTIONS = Options(ignore=frozenset({"formula"}), max_loss=0.02, encoding="cp1251")


def write(path, pages):
    IMAGE.save(scan := io.BytesIO(), "PNG")
    with ReportWriter(path) as writer:
        for position, page in enumerate(pages):
            if page.findings:
                source = PageSource(page.source, scan.getvalue())
                writer.keep((0, position), draw_picture(source, page, without(WORDS)))
        result = CheckResult(pages, (PassedOver("stray.md", "unpaired"),))
        writer.write(result, Request((Path("scans"),), Path("output"), None, OPTIONS))
    return path


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return write(tmp_path_factory.mktemp("report") / "report.html", PAGES)


def is_on_top(element):
    """Not off the screen, and not under anything that stays in view."""
    return element.evaluate(
        """element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


@pytest.fixture
def tab(open_report, report, request):
    return open_report(report, getattr(request, "param", "en-GB"))


def test_it_says_what_was_checked_and_shows_the_worst_page_first(tab):
    assert all(
        word in tab.inner_text("dl.request") for word in ("scans", "output", "tables", "UTC")
    )
    options = "--fail-on error --ignore formula --max-loss 2% --encoding cp1251"
    assert tab.inner_text(".request code") == options
    assert tab.locator("h2 bdi").all_text_contents()[:2] == [f"{MARKUP}.png", "other.png"]
    assert "No error" in tab.inner_text("#row-page-0")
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


def test_each_kind_shows_its_place_in_the_output_and_what_explains_it(tab):
    assert tab.locator(".at").all_text_contents() == ["a.md:120:7", "b.json#/pages/0"]
    repeated = tab.inner_text("#finding-1-4")
    assert REPEATED.en in repeated and "Total Thank you" in repeated
    assert "does not have" not in tab.inner_text("body")
    kinds = tab.locator("#page-4 .about b").all_text_contents()
    assert kinds == ["Misplaced", "Table flattened", "Out of order", "Invented", "Missing"]
    assert "hidden on the page" in tab.inner_text("#finding-4-4")
    assert tab.locator("#finding-4-1 .crop").is_visible()
    assert tab.locator("#finding-4-1 td").all_text_contents() == [*chain(*CELLS)]
    assert tab.locator("#finding-4-1 mark").all_text_contents() == ["171"]


def test_a_lost_row_has_its_own_neighbours_though_another_page_has_the_row_too(tab, tmp_path):
    row = "Total current assets 4,812 5,007"
    first = ["Harbour Mills held these in March", row, "Wages and freight were unchanged"]
    second = ["Northern Quarries reported in June", row, "Seven invoices remain open today"]
    document = pypdfium2.PdfDocument.new()
    for lines in (first, second):
        document.import_pages(pypdfium2.PdfDocument(pdfs.pdf(pdfs.prose(lines, y=250))))
    document.save(tmp_path / "a.pdf")
    (tmp_path / "a.md").write_text("\n\n".join([*first, second[0], second[2]]))
    report = tmp_path / "report.html"
    check_pages(tmp_path / "a.pdf", ocr=tmp_path / "a.md", report=report, jobs=1)
    tab.goto(report.as_uri())
    assert tab.inner_text("h2").split()[:3] == ["a.pdf", "page", "2"]
    assert tab.locator(".says").all_text_contents() == [row]
    assert f"{second[0]}\n{second[2]}" in tab.text_content(".nearby")
    assert re.search(r"a\.md:(7|9):", tab.inner_text(".at"))


def test_every_kind_role_and_cause_has_its_words():
    words = tomllib.loads((files("ocr_omission.views.report") / "words.toml").read_text("utf-8"))
    needed = {*get_args(Kind), *get_args(Role), *(f"help_{kind}" for kind in get_args(Kind))}
    assert needed | {f"cause_{cause}" for cause in get_args(Cause)} <= words.keys()


def test_choices_outlive_a_reload_and_the_kept_ones_stay_text_in_a_spreadsheet(tab):
    for key in "nkkkd":
        tab.keyboard.press(key)
    tab.locator("#finding-2-1").get_by_role("button", name="Dismiss").click()
    tab.reload()
    assert tab.inner_text(".progress") == f"5 of {FAULTS} reviewed (warnings: 0 of 2)"
    assert tab.inner_text("h1").startswith(f"{FAULTS} errors")
    rows = list(csv.DictReader(io.StringIO(saved(tab, "#save"))))
    assert [row["text"] for row in rows] == ['\'=HYPERLINK("x")', "'(48,200)", MARKUP]
    assert {(row["file"], row["page"]) for row in rows} == {(f"{MARKUP}.png", "1")}
    assert [rows[1][name] for name in ("output_file", "line", "column")] == ["a.md", "120", "7"]


def test_decisions_outlive_a_run_in_which_another_file_was_mended(tab, tmp_path):
    for key in "nkdkd":
        tab.keyboard.press(key)
    tab.goto(write(tmp_path / "again.html", (checked("other.png"), PAGES[3], PAGES[1])).as_uri())
    assert (having(tab, "kept"), having(tab, "dismissed"), having(tab, "open")) == (
        ["2-1", "2-3"],
        ["2-2", "2-4"],
        ["2-5", "2-6", "1-1"],
    )


def test_a_saved_report_hands_its_decisions_to_a_colleague_and_to_the_next_run(tab, tmp_path):
    for key in "nknd":
        tab.keyboard.press(key)
    tab.fill("#search", "other.png")
    (file := tmp_path / "reviewed.html").write_text(saved(tab, "#save-report"), "utf-8")
    page = PAGES[1]
    dismissed = json.loads(saved(tab, "#save-dismissed"))["dismissed"]
    assert [
        [each[key] for key in ("id", "source", "page", "kind", "text")] for each in dismissed
    ] == [
        [page.findings[3].id, page.source, 1, "text", MARKUP],
        ["known", "clean.png", 1, "text", "Known"],
    ]
    assert is_report(file) and decisions_in(file.read_text("utf-8"))["dismissed"] == dismissed

    tab.evaluate("localStorage.clear()")
    tab.goto(file.as_uri())
    assert (having(tab, "kept"), having(tab, "dismissed")) == (["1-1"], ["1-3"])
    tab.click("#finding-1-1 [value=dismissed]")
    tab.reload()
    assert having(tab, "dismissed") == ["1-1", "1-3"]

    assert decisions_in(write(file, PAGES[:2]).read_text("utf-8"))["dismissed"] == dismissed[::-1]
    assert "HYPERLINK" not in write(file, PAGES[2:3]).read_text("utf-8")


def test_a_key_decides_only_on_a_finding_in_view(tab):
    tab.keyboard.press("d")
    assert having(tab, "dismissed") == []
    tab.click("#row-page-4 a")
    tab.keyboard.press("d")
    tab.reload()
    tab.wait_for_function("() => scrollY > 2000")
    tab.keyboard.press("k")
    assert (having(tab, "dismissed"), having(tab, "kept")) == (["4-1"], ["4-2"])
    tab.locator("#page-2").evaluate("section => section.scrollIntoView()")
    tab.keyboard.press("k")
    assert having(tab, "kept") == ["2-1", "4-2"]


def test_a_double_click_does_not_undo_its_decision(tab):
    tab.dblclick("#page-3 [value=dismissed]")
    assert having(tab, "dismissed") == ["3-1"]


def test_warnings_are_counted_and_folded_away_after_the_errors(tab):
    assert "2 warnings do not fail their pages" in tab.inner_text("header")
    assert tab.locator("#page-1 .severity:visible").all_text_contents() == ["Error"] * 4
    assert tab.is_hidden(".pin[data-for=finding-1-5]")
    tab.click("#page-1 .folded summary")
    assert tab.locator("#page-1 .severity:visible").all_text_contents()[4:] == ["Warning"] * 2
    tab.click(".pin[data-for=finding-1-5]")
    tab.keyboard.press("k")
    assert "(warnings: 1 of 2)" in tab.inner_text(".progress")


def test_k_keeps_a_finding_while_a_filter_has_the_focus(tab):
    tab.focus("#decision")
    tab.select_option("#decision", "open")
    tab.locator("#page-2").evaluate("section => section.scrollIntoView()")
    tab.keyboard.press("k")
    assert (tab.input_value("#decision"), having(tab, "kept")) == ("open", ["2-1"])


def test_search_and_filters_narrow_the_findings(tab):
    def shown(query):
        tab.fill("#search", query)
        return tab.locator(".finding:visible").evaluate_all("all => all.map(card => card.id)")

    tab.keyboard.press("/")
    tab.keyboard.type("thank")
    assert (tab.input_value("#search"), having(tab, "kept")) == ("thank", [])
    assert shown("thank") == shown("重复") == ["finding-1-4"]
    assert shown("48200") == shown("48 200") == ["finding-1-2"]
    assert shown("错位") == shown("misplaced") == ["finding-4-1"]
    assert shown("draft") == ["finding-1-5"]
    assert shown("OTHER.png") == shown("家庭住址") == ["finding-2-1"]
    assert shown("page 4") == shown("第 4 页") == ["finding-3-1"]
    assert shown("a.md:120") == ["finding-1-2"]
    for query, place in (
        ("broken17", "#unchecked li"),
        ("stray", "#unpaired li"),
        ("clean.", "nav td .name"),
    ):
        assert (shown(query), tab.locator(f"{place}:visible").count()) == ([], 1)
        assert tab.is_hidden("#no-match")
    tab.select_option("#kind", "invented")
    assert shown("") == ["finding-1-4", "finding-4-4"]


@pytest.mark.parametrize("size", [{"width": 1280, "height": 600}, PHONE])
def test_stepping_keeps_the_finding_and_its_files_name_in_view(tab, size):
    tab.set_viewport_size(size)
    visited = set()
    for _ in range(15):
        tab.keyboard.press("n")
        visited.add(tab.get_attribute(".finding.current", "id"))
        assert is_on_top(tab.locator(".finding.current .choices"))
        assert is_on_top(tab.locator("section:has(.finding.current) h2 .name"))
    assert len(visited) == 15


def test_a_long_lines_crop_is_legible_on_a_phone(tab):
    tab.set_viewport_size(PHONE)
    assert tab.locator("#finding-4-5 .crop rect").bounding_box()["height"] >= 16
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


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
    assert f"{FAULTS} 处错误待复核" in tab.inner_text("h1")
    tab.click("#unchecked > summary")
    assert "无法读取 broken0" in tab.inner_text("#unchecked li")
    assert "and so on" not in tab.inner_text("body")
    tab.click("#finding-1-4 [value=kept]")
    [row] = csv.DictReader(io.StringIO(saved(tab, "#save")))
    assert (row["类型"], row["区域"], row["说明"]) == ("多出", "正文", REPEATED.zh)
    tab.get_by_role("button", name="English").click()
    tab.reload()
    assert f"{FAULTS} errors to review" in tab.inner_text("h1")


def test_in_print_the_index_is_whole_and_each_sheet_names_its_file_and_the_filter(tab):
    def sheets():
        pdf = pypdfium2.PdfDocument(tab.pdf(format="A5"))
        return [page.get_textpage().get_text_range() for page in pdf]

    tab.locator("nav").evaluate("index => index.scrollTop = 150")
    tab.emulate_media(color_scheme="dark", media="print")
    assert tab.locator(".badge").first.evaluate("b => getComputedStyle(b).color") == "rgb(0, 0, 0)"
    head, row = (tab.locator(f"nav {cell}").first.bounding_box() for cell in ("th", "td"))
    assert head["y"] + head["height"] <= row["y"] + 1
    tab.emulate_media(media="screen")
    tab.select_option("#kind", "changed")
    tab.fill("#search", "1.5")
    tab.emulate_media(media="print")
    crowded = [sheet for sheet in sheets() if "score" in sheet and "Page says 1.5" in sheet]
    assert len(crowded) > 1
    assert all("crowded.png" in one and "only: “1.5” · Changed" in one for one in crowded)
