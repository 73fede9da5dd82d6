"""What the reports show of real checks, so that a reviewer can verify a finding."""

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe

from ocr_omission import check_pages, compare_pages
from tests import pdfs
from tests.views.report import ledger

PHONE = {"width": 360, "height": 700}
SECOND = ["Northern Quarries reported in June that", "seven invoices remain open today."]
ADDED = "Shareholders will receive a generous dividend next autumn."


def reported(folder, output, pages=None):
    (folder / "a.pdf").write_bytes(ledger.pdf()) if pages is None else pages.save(folder / "a.pdf")
    (folder / "a.md").write_text(output)
    check_pages(folder / "a.pdf", ocr=folder / "a.md", report=folder / "report.html", jobs=0)
    return folder / "report.html"


def joined(*pdf_files):
    document = pypdfium2.PdfDocument.new()
    for file in pdf_files:
        document.import_pages(pypdfium2.PdfDocument(file))
    return document


def is_inside(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return b["x"] <= a["x"] and a["x"] + a["width"] <= b["x"] + b["width"] + 1


def test_a_flattened_table_shows_the_outputs_text_with_the_quoted_row_marked(open_report, tmp_path):
    tab = open_report(reported(tmp_path, ledger.running_text()))
    card = tab.locator("[data-kind=flattened]")
    assert card.locator(".says").inner_text().split(" | ") == ledger.ROWS[1]
    assert " ".join(card.locator("mark").all_text_contents()).split() == ledger.ROWS[1]
    assert "Wages" in card.locator(".excerpt").inner_text()
    assert card.locator(".crop rect.value").count() == len(ledger.ROWS[1])
    for query, is_found in (
        ("zinc", True),
        (ledger.ROWS[-1][2].replace(",", ""), True),
        ("lead", False),
    ):
        tab.fill("#search", query)
        assert card.is_visible() == is_found


def test_a_misplaced_value_is_whole_and_marked_on_a_phone_and_on_paper(open_report, tmp_path):
    tab = open_report(reported(tmp_path, ledger.swapped()))
    card = tab.locator("[data-kind=misplaced]")
    assert sorted(card.locator("mark").all_text_contents()) == ledger.ROWS[3][-2:]
    assert "Fuel" in card.locator("td").all_text_contents()
    assert tab.locator(".sheet rect.value").count() == 2
    for media, width in (("screen", 1280), ("screen", 360), ("print", 688)):
        tab.emulate_media(media=media)
        tab.set_viewport_size({"width": width, "height": 700})
        for shown in (*card.locator("mark").all(), card.locator("rect.value").first):
            assert is_inside(shown, card), (media, width)
        assert is_inside(card.locator("rect.value").first, card.locator(".crop"))


def test_several_pages_findings_share_a_printed_sheet(open_report, tmp_path):
    pages = joined(*[ledger.pdf()] * 6)
    tab = open_report(reported(tmp_path, "\n\f\n".join([ledger.swapped()] * 6), pages))
    assert tab.locator("[data-kind=misplaced]").count() == 6
    assert len(pypdfium2.PdfDocument(tab.pdf(format="A4"))) <= 4


@pytest.mark.parametrize(
    ("between", "page"),
    [
        (f"\n\n{ADDED}\n\n", 2),
        (f"\n\f{ADDED}\n\n", 2),
        (f"\n\n{ADDED}\n\f", 1),
        (f" {ADDED}\n\n", 1),
    ],
)
def test_a_sentence_added_between_two_pages_is_shown_on_its_own(
    open_report, tmp_path, between, page
):
    pages = joined(pdfs.pdf(pdfs.prose()), pdfs.pdf(pdfs.prose(SECOND)))
    tab = open_report(
        reported(tmp_path, "\n".join(pdfs.PROSE) + between + "\n".join(SECOND), pages)
    )
    assert tab.locator("h2 .quiet").all_text_contents() == [f"page {page}"]
    assert tab.locator(".says").all_text_contents() == [ADDED]


def test_a_comparison_shows_the_page_beside_each_outputs_version(
    open_report, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    hostile = "<img src=x onerror=alert(1)>.md"
    outputs = {
        hostile: ledger.swapped().replace("38,412", "88,412"),
        "good.md": ledger.markdown(),
    }
    (tmp_path / "a.pdf").write_bytes(ledger.pdf())
    for name, text in outputs.items():
        (tmp_path / name).write_text(text)
    compare_pages("a.pdf", ocr=outputs, report="r.html", jobs=0)
    tab = open_report(tmp_path / "r.html")
    assert tab.inner_text("h1") == f"No clear difference between good.md and {hostile}"
    assert tab.locator(".ranking b").first.inner_text() == "0.00%"
    assert "On the page, and not in the output" in tab.inner_text(".ranking")
    assert tab.locator(".sheet img").is_visible() and tab.locator(".crop img").count() == 2
    table, value = (each.locator(".version").all() for each in tab.locator(".finding").all())
    assert [each.locator("h3 bdi").inner_text() for each in value] == ["good.md", hostile]
    assert [each.locator("mark").inner_text() for each in value] == ["38,412", "88,412"]
    right, wrong = (each.locator("td mark").all_text_contents() for each in table)
    assert right and set(right) <= set(ledger.ROWS[3][-2:]) and wrong == ledger.ROWS[3][:-3:-1]
    assert not Axe().run(tab).violations_count
    tab.set_viewport_size(PHONE)
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    tab.click("#language")
    assert "缺失的词" in tab.inner_text(".ranking")


def test_a_comparison_quotes_each_outputs_own_fault_in_a_table_and_cuts_no_cell(
    open_report, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    rows = [*map(list, ledger.ROWS)]
    rows[10][1:3] = rows[10][2:0:-1]
    outputs = {"a.md": ledger.markdown(), "b.md": ledger.swapped(), "c.md": ledger.markdown(rows)}
    (tmp_path / "a.pdf").write_bytes(ledger.pdf())
    for name, text in outputs.items():
        (tmp_path / name).write_text(text)
    compare_pages("a.pdf", ocr=outputs, report="r.html", jobs=0)
    tab = open_report(tmp_path / "r.html")
    for name, swapped in (("b.md", ledger.ROWS[3][-2:]), ("c.md", ledger.ROWS[10][1:3])):
        version = tab.locator(".version", has=tab.locator("h3", has_text=name))
        assert set(swapped) <= set(version.locator("mark").all_text_contents())
    for size in ({"width": 1100, "height": 700}, {"width": 280, "height": 700}):
        tab.set_viewport_size(size)
        frames = tab.locator(".frame:has(.cells)")
        assert set(frames.evaluate_all("all => all.map(f => f.scrollWidth - f.clientWidth)")) == {0}

    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('refused'); }; }")
    tab.click("#language")
    assert tab.get_attribute("html", "lang") == "zh-Hans"
