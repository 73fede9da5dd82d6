"""A PDF's own text is the reading, as far as it can be seen and believed."""

import io
import string
from contextlib import closing
from ctypes import c_ubyte, c_ushort
from pathlib import Path

import pypdfium2
import pytest
from pypdfium2 import raw

from ocr_omission import check_page
from ocr_omission.formats import pdf_text
from ocr_omission.model.boxes import area
from ocr_omission.reader import networks
from ocr_omission.reader.own_text import read_own_text
from ocr_omission.reader.own_text.glyphs import Glyph, Style
from ocr_omission.reader.own_text.leftwards import in_reading_order
from tests.pdfs import PROSE, bar, pdf, picture, prose, scan, text

WHOLE = "\n".join(PROSE)
SECRET = "Pay 9,999 now"


def own_lines(data):
    own = read_own_text(io.BytesIO(data), "a.pdf", 1)
    return own and [line.text for line in own.lines]


def lost(result):
    assert result.status == "checked", result.reason
    return [finding.text for finding in result.text_findings]


@pytest.mark.parametrize(
    ("page", "size", "left_and_top"),
    [
        ("", (1750, 2480), (175, 121)),
        ("/Rotate 90", (2480, 1750), (471, 175)),
        ("/Rotate 270", (2480, 1750), (116, 212)),
        ("/CropBox [20 0 420 555]", (1667, 2313), (155, 81)),
    ],
)
def test_it_is_exact_and_placed_without_a_network(monkeypatch, page, size, left_and_top):
    monkeypatch.delattr(networks, "session")
    lines = [PROSE[0], "which carried only about a third 38,412", *PROSE[2:]]
    result = check_page(pdf(prose(lines), page=page), " ".join(lines).replace("38,412", ""))
    [finding] = result.findings
    assert (finding.text, result.words_lost, result.words) == ("38,412", 1, 56)
    assert (result.width, result.height) == pytest.approx(size, abs=1)
    assert [edge * 72 / 300 for edge in finding.box[:2]] == pytest.approx(left_and_top, abs=8)


@pytest.mark.parametrize(
    "hidden",
    [
        text(SECRET, state="3 Tr"),
        text(SECRET, state="1 g"),
        text(SECRET, state="/Clear gs"),
        text(SECRET, state="0 0 10 10 re W n"),
        text(SECRET) + bar(30, 285, 200, 20, grey=1),
        bar(30, 285, 200, 20, grey=0) + text(SECRET),
        text(SECRET, x=500),
        text(SECRET, size=1),
        text(SECRET, y=110, state="3 Tr"),
    ],
)
def test_hidden_text_is_not_on_the_page(hidden):
    assert own_lines(pdf(prose() + hidden)) == PROSE


def test_light_print_on_a_bar_is():
    content = bar(30, 285, 200, 20, grey=0) + text(SECRET, state="1 g")
    assert own_lines(pdf(content)) == [SECRET]


def test_a_value_typed_over_a_covered_one_is_the_one_that_counts():
    content = prose() + text("Total 4,310") + bar(63, 285, 60, 20, grey=1) + text("7,925", x=65)
    assert lost(check_page(pdf(content), WHOLE + " Total")) == ["7,925"]


def test_an_invisible_layer_is_not_believed():
    content = picture() + text("Interest came to", y=280, state="3 Tr")
    data = pdf(content, scan(["Interest came to 1,250 dollars"]))
    assert own_lines(data) is None


@pytest.mark.parametrize("pair", ["38", "14", "23"])
def test_a_font_that_swaps_two_digits_is_not_believed(pair):
    swap = {pair[0]: pair[1], pair[1]: pair[0]}
    data = pdf(prose(font="F2"), misnamed=swap)
    result = check_page(data, WHOLE.translate(str.maketrans(swap)), verify=True)
    assert [(finding.kind, finding.text) for finding in result.findings] == [("changed", "38,412")]
    assert check_page(data, WHOLE, verify=True).findings == ()


@pytest.mark.parametrize("first", ["b", "а", "\u4e2d", "\ue000"])
def test_a_font_that_misnames_its_letters_is_not_believed(first):
    names = {letter: chr(ord(first) + n) for n, letter in enumerate(string.ascii_lowercase)}
    content = prose(PROSE[:1]) + prose(PROSE[2:4], y=200, font="F2")
    assert [line for line in own_lines(pdf(content, misnamed=names)) if len(line) > 1] == PROSE[:1]


def test_a_broken_text_layer_does_not_pass_for_the_page():
    names = {letter: chr(ord(letter) + 1) for letter in string.ascii_lowercase}
    assert check_page(pdf(prose(PROSE[:1], font="F2"), misnamed=names)).words_lost > 5


def test_any_script_is_read():
    fonts = Path(pytest.importorskip("matplotlib").get_data_path(), "fonts/ttf")
    data = (fonts / "DejaVuSans.ttf").read_bytes()
    lines = ["Совет порта собрался в марте", "Το πλοίο έφτασε στο λιμάνι", "Паром перевёз людей"]
    with closing(pypdfium2.PdfDocument.new()) as document:
        page = document.new_page(420, 595)
        program = (c_ubyte * len(data)).from_buffer_copy(data)
        font = raw.FPDFText_LoadFont(document, program, len(data), raw.FPDF_FONT_TRUETYPE, True)
        for n, line in enumerate(lines):
            words = raw.FPDFPageObj_CreateTextObj(document, font, 12)
            raw.FPDFText_SetText(words, (c_ushort * (len(line) + 1))(*map(ord, line)))
            raw.FPDFPageObj_Transform(words, 1, 0, 0, 1, 40, 400 - 20 * n)
            raw.FPDFPage_InsertObject(page, words)
        page.gen_content()
        document.save(saved := io.BytesIO())
    assert lost(check_page(saved.getvalue(), "\n".join(lines[::2]))) == [lines[1]]


@pytest.mark.parametrize("order", [1, -1])
def test_hebrew_is_read_from_the_right_however_it_was_written(order):
    # Shapes are beside the point: these glyphs are only put in order.
    style = Style(0, "", 10, (1, 0), 10, 0)
    words = [[(0, "4"), (1, "2")], [(3, "ג"), (4, "ב"), (5, "א")][::order]][::order]
    glyphs = [
        Glyph(letter, (x, 0, x + 1, 10), style, n == 0)
        for word in words
        for n, (x, letter) in enumerate(word)
    ]
    assert "".join(glyph.text for glyph in in_reading_order(glyphs)) == "אבג42"


def test_filled_fields_and_annotations_are_read():
    look = "/DA (/Helv 11 Tf 0 g) /F 4"
    field = f"<< /Subtype /Widget /FT /Tx /T (a) /V (Oakum Ltd) /Rect [40 300 200 318] {look} >>"
    note = "<< /Subtype /Stamp /Rect [40 100 380 270] /F 4 /AP << /N 9 0 R >> >>"
    form = (
        "/AcroForm << /Fields [10 0 R] /NeedAppearances true /DR << /Font << /Helv 5 0 R >> >> >>"
    )
    stamp = b"BT /F1 12 Tf 5 80 Td (Received in full) Tj ET"
    more = (
        b"9 0 obj\n<< /Subtype /Form /BBox [0 0 340 170] /Resources << /Font << /F1 5 0 R >> >> "
        b"/Length %d >>\nstream\n%s\nendstream\nendobj\n10 0 obj\n%s\nendobj\ntrailer"
    ) % (len(stamp), stamp, field.encode())
    data = pdf(prose(), page=f"/Annots [10 0 R {note}]", catalog=form).replace(b"trailer", more)
    assert lost(check_page(data, WHOLE)) == ["Oakum Ltd", "Received in full"]


@pytest.mark.parametrize("mode", [0, 3])
def test_a_slanted_watermark_covers_no_scan(mode):
    rows = ["Invoice from Oakum Ltd", "Payment is due in May"]
    mark = f"q 0.85 g BT {mode} Tr /F1 70 Tf .707 .707 -.707 .707 70 90 Tm (SPECIMEN) Tj ET Q"
    data = pdf(prose(y=30) + picture() + mark, scan(rows))
    [output] = pdf_text.read(data, "a.pdf")
    assert [b.text for b in output.blocks if b.polygon and area(b.box) > 1e4] == ["SPECIMEN"]
    assert lost(check_page(data)) == rows


@pytest.mark.parametrize("filler", ["", "[illegible]", PROSE[0], "![a](b.png)", "<br>(continued)"])
def test_no_line_can_go_unnoticed(filler):
    data = pdf(prose())
    for n in range(1, len(PROSE)):
        output = "\n".join([*PROSE[:n], filler, *PROSE[n + 1 :]])
        assert check_page(data, output, ignore=["margin", "figure", "formula"]).words_lost >= 6
