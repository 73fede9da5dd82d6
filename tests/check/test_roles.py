from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont

from ocr_omission import check_page
from ocr_omission.check.reading import PageReader
from ocr_omission.decode.sources import PageSource
from ocr_omission.layout import Analysis
from ocr_omission.layout.artwork import Artwork
from ocr_omission.layout.document import join
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.reader import networks
from tests.judges.typeset import laid_out
from tests.pdfs import PROSE, bar, pdf, photograph, picture, prose, scan, text

WHOLE = "\n".join(PROSE)
ALL = ("margin", "figure", "formula")
TABLE = [("Oats", "1,250", "310"), ("Barley", "980", "275"), ("Rye", "4,105", "66")]
CHART = "".join(
    bar(80 + 50 * n, 400 - height, 25, height) + text(year, 80 + 50 * n, 412, size=8)
    for n, (year, height) in enumerate({"2019": 40, "2020": 110, "2021": 75, "2022": 90}.items())
)


def roles(content):
    """Of all that is on the page besides the prose."""
    return {finding.role for finding in check_page(pdf(prose() + content), WHOLE).findings}


def cells(rows, y):
    return "".join(
        text(cell, 40 + 120 * column, y + 16 * n)
        for n, row in enumerate(rows)
        for column, cell in enumerate(row)
    )


@pytest.mark.parametrize(
    ("content", "role"),
    [
        (text("17", 200, 560), "margin"),
        (text("Page 3 of 12", 200, 540), "margin"),
        (text("Coastal Affairs", 40, 60) + text("214", 360, 60), "margin"),
        (text("42 | Coastal Affairs", 40, 550), "margin"),
        (text("COASTAL AFFAIRS QUARTERLY", 40, 35, size=8), "margin"),
        (text("Coastal Affairs", 40, 40, size=18), "body"),
        (text("Table 2 Grain landed", 40, 35, size=8), "body"),
        (text("7 Figures exclude freight.", 40, 570, size=8), "body"),
        (text("7", 40, 567, size=5) + text("Figures exclude freight.", 45, 570, size=8), "body"),
        (text("* Unaudited", 40, 570, size=8), "body"),
        (text("Balance due 1,250.00", 40, 570), "body"),
        (cells([("Oats", "12"), ("Barley", "9"), ("Rye", "41")], 545), "body"),
        (cells([("Grain", "Tons", "Bags"), *TABLE], 30), "body"),
        (CHART, "figure"),
        (CHART + text("Figure 4. Landings", 80, 428), "figure body"),
        ("".join(bar(36, 289 + 32 * n, 340, 16, 0.85) for n in (0, 1)) + cells(TABLE, 300), "body"),
        (
            text("Figure 4. Landings", y=275) + bar(36, 285, 340, 90, 0.9) + cells(TABLE, 300),
            "body",
        ),
        (text("y = 3x + k", 150), "formula"),
        (text("Net margin = 14 percent", 150), "body"),
    ],
)
def test_a_part_is_body_unless_it_is_plainly_not(content, role):
    assert roles(content) == set(role.split())


def test_ignored_roles_are_counted_and_not_reported():
    data = pdf(prose() + CHART + text("17", 200, 560))
    result = check_page(data, WHOLE.replace("38,412", ""), ignore=ALL)
    assert [finding.text for finding in result.findings] == ["38,412"]
    assert result.ignored == {"margin": 1, "figure": 1}
    assert (result.words_lost, result.words) == (1, len(WHOLE.split()))


def test_an_ignored_picture_is_named_and_not_read(monkeypatch):
    monkeypatch.delattr(networks, "session")
    caption = "Figure 2. The harbour"
    data = pdf(prose() + picture() + text(caption, y=445), photograph())
    result = check_page(data, f"{WHOLE}\n\n{caption}", ignore=ALL)
    assert (result.findings, result.ignored) == ((), {"figure": 1})


def test_what_the_output_read_in_an_ignored_picture_is_not_invented():
    image = photograph().copy()
    image[:60] = scan(["Welcome aboard our newest catamaran"])[:60]
    output = f"{WHOLE}\n\nWelcome aboard our newest catamaran"
    assert check_page(pdf(prose() + picture(), image), output, verify=True, ignore=ALL).faults == ()


@pytest.mark.parametrize("noise", [0, 12, 25])
@pytest.mark.parametrize("caption", ["", text("Figure 2. The ledger", y=445)])
@pytest.mark.parametrize("rows", [TABLE, PROSE[:3], ["Paid 1,250.00 on 3 May"]])
def test_a_scan_of_text_or_of_a_table_is_never_skipped(rows, caption, noise):
    data = pdf(prose() + picture() + caption, scan(rows, noise=noise))
    layout = PageReader(PageSource("a.pdf", data)).layout(skipping=frozenset(ALL))
    assert not layout.unread
    # One line over a figure's caption may be that figure's text.
    if len(rows) > 1 or not caption:
        assert {block.role for block in layout.blocks} == {"body"}


def test_a_scanned_page_has_roles_too():
    page = pypdfium2.PdfDocument(pdf(prose(PROSE[:2]) + CHART + text("17", 200, 560)))[0]
    result = check_page(page.render(scale=2).to_pil(), PROSE[0])
    found = {part.text: part.role for each in result.findings for part in each.parts or [each]}
    assert (found["17"], found["2020"], found[PROSE[1].rstrip(".")]) == ("margin", "figure", "body")


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (40, 40)])
def test_a_page_of_any_size_has_a_layout(shape):
    lines = [set_at("Fig. 1", 0, 0, 1)]
    page, art = PageReading(shape[::-1], lines), Artwork(np.zeros(shape, np.uint8), 1, 1)
    assert Analysis(lines, art, page.size).lay_out(page).lines == lines


def test_a_running_head_may_be_sideways_or_of_two_lines():
    sideways = "BT /F1 8 Tf 0 1 -1 0 20 200 Tm (Coastal Affairs, Vol. 12) Tj ET\n"
    footer = text("Coastal Affairs Quarterly", 40, 563, 7) + text("www.example.org", 40, 573, 7)
    assert roles(sideways) == roles(footer) == {"margin"}


def test_an_equals_sign_makes_no_formula_of_a_table():
    assert roles(cells([("Grain", "n = 12", "n = 40"), *TABLE], 300)) == {"body"}


def set_at(words, x, y, size=9):
    right, foot = x + 0.5 * size * len(words), y + 1.1 * size
    corners = [(x, y), (right, y), (right, foot), (x, foot)]
    return Line(words, corners, np.linspace(0, 1, len(words)).tolist(), [1] * len(words), "own")


def margins(*pages, size=(420, 595)):
    """Of each page, given as the (text, x, y) of what it has besides the prose."""
    body = [set_at(line, 40, 110 + 14 * n, 10) for n, line in enumerate(PROSE)]
    extra = [[set_at(*each) for each in page] for page in pages]
    prose_of = [[replace(each, text=each.text[n:]) for each in body] for n in range(len(pages))]
    layout = join(
        [laid_out(PageReading(size, a + b)) for a, b in zip(prose_of, extra, strict=True)]
    )
    return [
        [line.text for line in lines if layout.role_at(page, line.box) == "margin"]
        for page, lines in enumerate(extra)
    ]


HEAD = ("Coastal Affairs", 40, 25)


@pytest.mark.parametrize(
    "once", [("Northern Jetty", 40, 70), ("No refunds after 30 days", 40, 570)]
)
def test_what_stands_on_one_page_only_is_body(once):
    assert margins([HEAD], [HEAD, once], [HEAD]) == [["Coastal Affairs"]] * 3


@pytest.mark.parametrize(
    "form", ["{}", "{} / 124", "- {} -", "Annual review, sheet {}.", "第 {} 页"]
)
def test_what_counts_the_pages_is_a_margin_on_all_of_them(form):
    numbers = [form.format(n) for n in range(8, 13)]
    assert margins(*([(each, 200, 565)] for each in numbers)) == [[each] for each in numbers]


def test_odd_and_even_pages_and_chapters_have_heads_of_their_own():
    heads = ["Coastal Affairs", "Ferries", "Coastal Affairs", "Dredging Works"]
    pages = [[(head, 150, 25), (str(n), (40, 370)[n % 2], 25)] for n, head in enumerate(heads, 20)]
    assert margins(*pages) == [[head, str(n)] for n, head in enumerate(heads, 20)]


def test_a_table_that_goes_on_keeps_its_header_and_its_totals():
    def page(n):
        rows = [(("Grain", "Tons", "Bags"), 60), (("Oats", f"{n}4", f"{n}7"), 74)]
        rows += [(("Rye", f"{n}1", f"{n}9"), 526), (("Total", f"1,25{n}", f"{n}.50"), 540)]
        return [(cell, 40 + 120 * at, y) for row, y in rows for at, cell in enumerate(row)]

    assert margins(page(1), page(2), page(3)) == [[], [], []]


def test_a_receipt_has_no_margins():
    assert margins([("CORNER SHOP", 40, 20), ("THANK YOU", 40, 870)], size=(420, 900)) == [[]]


def test_an_ornament_that_reads_as_letters_is_no_body_text():
    image = Image.new("L", (160, 120), 255)
    ImageDraw.Draw(image).text((5, 0), "CC", 0, ImageFont.load_default(110))
    result = check_page(
        pdf(prose() + picture(40, 260, 64, 48), np.asarray(image)), WHOLE, fail_on="warning"
    )
    assert [(each.text, each.severity) for each in result.faults] == [("CC", "warning")]
