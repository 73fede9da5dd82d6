"""A PDF's own text is the reading, as far as it can be seen and believed."""

import io
import re
import string
from contextlib import closing, nullcontext
from ctypes import c_ubyte, c_ushort
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw

from ocr_omission import check_page, check_pages
from ocr_omission.check.reading import PageReader
from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.errors import UnreadablePageError
from ocr_omission.formats import pdf_text
from ocr_omission.model.boxes import area
from ocr_omission.reader import networks
from ocr_omission.reader.own_text import read_own_text
from ocr_omission.reader.own_text.extraction import glyphs_of, to_pixels
from ocr_omission.reader.own_text.lines import arranged, lines_of
from ocr_omission.reader.own_text.symbols import maths_sign, sign_for
from tests.pdfs import PROSE, bar, drawn, pdf, picture, prose, scan, text

WHOLE = "\n".join(PROSE)
SECRET = "Pay 9,999 now"


def read(data):
    return read_own_text(io.BytesIO(data), "a.pdf", 1)


def own_lines(data):
    own = read(data)
    return own and [line.text for line in own.lines]


def styled(data, style):
    pairs = (zip(line.text, line.styles, strict=False) for line in read(data).lines)
    return "".join(character for line in pairs for character, its in line if its == style)


def shown(operators, state=""):
    return f"BT {state} /F1 10 Tf 40 295 Td {operators} ET\n"


def square(x=40, y=300):
    return f"q 0.5 w {x} {595 - y} 8 8 re S Q\n"


def form(*fields, page="", content=None):
    """Each field is a widget's keys. The viewer makes their appearances."""
    names = " ".join(f"{20 + n} 0 R" for n in range(len(fields)))
    fonts = "/DR << /Font << /Helv 5 0 R >> >>"
    catalog = f"/AcroForm << /Fields [{names}] /NeedAppearances true {fonts} >>"
    data = pdf(content or text("Vehicle:"), page=f"/Annots [{names}] {page}", catalog=catalog)
    widgets = "".join(
        f"{20 + n} 0 obj << /Subtype /Widget /T (f{n}) /DA (/Helv 10 Tf 0 g) {keys} >> endobj\n"
        for n, keys in enumerate(fields)
    )
    return data.replace(b"trailer", f"{widgets}trailer".encode())


def is_beside(line, other):
    """In one row, on a page that may be turned."""
    a, b = line.box, other.box
    return b.top < a.middle < b.bottom if b.width > b.height else b.left < a.centre < b.right


def lost(result):
    assert result.status == "checked", result.reason
    return [part.text for each in result.text_findings for part in each.parts or [each]]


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
        text(SECRET, state="0 0 0 1 k") + "q /Marker gs " + bar(30, 285, 200, 20, grey=0) + "Q ",
        bar(30, 285, 200, 20, grey=0) + text(SECRET, state="0 0 0 1 k"),
        text(SECRET) + "q /Marker gs 1 0 0 rg 30 290 200 20 re f Q ",
        text(SECRET, y=110, state="0 0 10 10 re W n"),
        text(SECRET, x=500),
        text(SECRET, size=1),
        text(SECRET, y=110, state="3 Tr"),
    ],
)
def test_hidden_text_is_not_on_the_page(hidden):
    own = read(pdf(prose() + hidden))
    assert [line.text for line in own.lines] == PROSE
    assert [line.text for line in own.hidden] == [SECRET]
    assert np.ptp(own.rest[810:840, 110:280]) == 0  # nor is it left for the networks


@pytest.mark.parametrize(
    ("ink", "ground"),
    [("1 0 0", "0 0.51 0"), ("0 0 1", "0 0 0"), ("0.3 0.3 0.3", "1 0 0"), (".9 .9 .9", "1 1 1")],
)
def test_text_shows_by_its_hue_or_its_shade(ink, ground):
    own = read(pdf(f"q {ground} rg 30 290 200 20 re f Q " + text(SECRET, state=f"{ink} rg")))
    assert ([line.text for line in own.lines], own.hidden) == ([SECRET], [])


def test_covered_text_does_not_show_by_the_text_on_top_of_it(monkeypatch):
    monkeypatch.delattr(networks, "session")
    own = read(pdf(text("Old imprint") + bar(30, 285, 200, 20, grey=1) + text("New address")))
    assert [[line.text for line in lines] for lines in (own.lines, own.hidden)] == [
        ["New address"],
        ["Old imprint"],
    ]


def test_a_picture_apart_from_the_text_stays_in_the_rest():
    own = read(pdf(prose() + picture(), scan(["Interest came to 1,250"])))
    assert np.ptp(own.rest[730:1190]) > 200
    assert not own.erased[730:1190].any()
    assert own.rest[:700].min() == 255


def test_a_page_of_nothing_but_hidden_text_reports_it():
    own = read(pdf(text(SECRET, state="1 g")))
    assert (own.lines, [line.text for line in own.hidden]) == ([], [SECRET])


@pytest.mark.parametrize("state", ["3 Tr", ""])
def test_the_layer_over_or_under_a_scan_is_not_hidden_text(state):
    layer = text("Interest came to", x=50, y=281, size=11, state=state) + text(
        "ii", y=400, state=state
    )
    assert read(pdf(prose() + layer + picture(), scan(["Interest came to 1,250"]))).hidden == []


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (shown("[(one)-230(two)40(fold)] TJ"), ["one twofold"]),
        (shown("[(un )278(paid)] TJ"), ["unpaid"]),
        (shown("(NET SALES) Tj", "3 Tc"), ["NET SALES"]),
        (shown("[(T)-250(O)-250(T)-250(A)-250(L)-800(DUE)] TJ"), ["TOTAL", "DUE"]),
        (shown("[(1)-280(2)-280(3)-280(4)-280(5)-280(6)] TJ"), ["1 2 3 4 5 6"]),
        (shown("[(120)-900(340)-900(560)] TJ"), ["120", "340", "560"]),
        (shown("[(set)-900(very)-900(loosely)] TJ"), ["set very loosely"]),
        (shown("[(Net)-500(Tax)] TJ") + drawn((58, 288), (58, 304)), ["Net", "Tax"]),
        (shown("[(12)-278(5)] TJ") + text("Next", y=320) + text(".", x=51.1), ["12.5", "Next"]),
        (shown("[(caf\xb4)440(e)] TJ"), ["café"]),
        (text("Bold") + text("x", y=320) + text("Bold", x=40.3), ["Bold", "x"]),
        ("/Span <</ActualText (450)>> BDC " + text("-450") + "EMC", ["-450"]),
    ],
)
def test_words_and_lines_part_where_the_page_shows_it(content, lines):
    assert own_lines(pdf(content)) == lines


def test_cells_of_one_digit_do_not_make_the_next_line_seem_letter_spaced():
    digits = "".join(text(digit, 200 + 40 * n, 286) for n, digit in enumerate("849"))
    words = "BT /F1 10 Tf 40 295 Td [(I) -300 (thought) -300 (so)] TJ ET"
    assert own_lines(pdf(digits + words))[-1] == "I thought so"


def test_a_word_has_a_tight_box():
    [line] = read(pdf(text("i WWW i"))).lines
    x0, _, x1, _ = line.box_of(2, 5)
    assert [x0 * 72 / 300, x1 * 72 / 300] == pytest.approx([45.1, 73.2], abs=0.3)


def test_raised_and_lowered_figures_are_marked():
    small = "/F1 7 Tf {} Ts ({}) Tj /F1 10 Tf 0 Ts"
    data = pdf(shown(f"(2) Tj {small.format(4, 16)} ( of CO) Tj {small.format(-2, 3)}"))
    assert (own_lines(data), styled(data, "raised"), styled(data, "lowered")) == (
        ["216 of CO3"],
        "16",
        "3",
    )


@pytest.mark.parametrize(
    ("line", "page", "words"),
    [
        (drawn((59, 297), (85, 297)), "", "9,999"),
        (drawn((59, 297), (85, 297)), "/Rotate 90", "9,999"),
        (
            "",
            "/Annots [<< /Subtype /StrikeOut /Rect [59 293 85 304] "
            "/QuadPoints [59 304 85 304 59 293 85 293] >>]",
            "9,999",
        ),
        (drawn((59, 301), (85, 301)), "", ""),
        (drawn((10, 297), (300, 297)), "", ""),
    ],
)
def test_only_a_line_through_words_strikes_them_out(line, page, words):
    assert styled(pdf(text(SECRET) + line, page=page), "struck") == words


def test_the_grain_of_a_picture_behind_the_text_strikes_nothing_out():
    grain = np.random.default_rng(0).integers(150, 230, (170, 480), np.uint8)
    own = read(pdf(picture(40, 100, 340, 120) + prose(), grain))
    assert own.lines
    assert not any("struck" in line.styles for line in own.lines)


def test_the_rules_are_those_that_show():
    content = (
        drawn((40, 320), (200, 320)) + drawn((90, 280), (90, 340)) + bar(40, 400, 99, 1, grey=1)
    )
    rules = np.array(read(pdf(prose() + content)).rules) * 72 / 300
    assert rules == pytest.approx(np.array([(40, 320, 200, 320), (90, 280, 90, 340)]), abs=1.5)


@pytest.mark.parametrize(
    ("box", "line"),
    [
        (square(), "☐ Paid"),
        (square() + drawn((42, 296), (44, 298), (50, 289)), "☑ Paid"),
        (square() + drawn((40, 292), (48, 300)) + drawn((40, 300), (48, 292)), "☑ Paid"),
        (square() + text("X", x=41.5, y=299, size=8), "☑ Paid"),
        (square() + text("7", x=42, y=299, size=8), "7 Paid"),
        (bar(40, 292, 8, 8) + square(), "Paid"),
        (bar(39, 290, 11, 11) + "1 G " + drawn((41.5, 296), (43.5, 298), (48, 292)), "☑ Paid"),
        (bar(39, 290, 11, 11) + "1 G " + drawn((44.5, 292), (44.5, 299)), "Paid"),
    ],
)
def test_a_drawn_tick_box_is_a_character(box, line):
    assert own_lines(pdf(text("Paid", x=54) + box)) == [line]


def test_the_corners_of_a_qr_code_are_no_tick_boxes():
    dots = np.random.default_rng(0).random((25, 25)) < 0.5
    rings = np.maximum(*abs(np.mgrid[-3:5, -3:5]))
    corner = np.isin(rings, (0, 1, 3))
    dots[:8, :8], dots[:8, -8:], dots[-8:, :8] = corner, corner[:, ::-1], corner[::-1]
    code = "".join(bar(200 + 1.8 * x, 280 + 1.8 * y, 1.8, 1.8, 0) for y, x in np.argwhere(dots))
    assert own_lines(pdf(text("Scan to pay") + code)) == ["Scan to pay"]


def test_nor_is_the_key_of_a_chart():
    keys = bar(40, 292, 8, 8, grey=0.9) + square() + bar(40, 312, 8, 8, grey=0.5) + square(y=320)
    content = text("Men", x=54) + text("Women", x=54, y=320) + keys
    assert own_lines(pdf(content)) == ["\ufffd Men", "\ufffd Women"]


@pytest.mark.parametrize(
    ("font", "x", "sign"), [("CMMI10", 300, "\ufffd"), ("CMMI10", 28, "☐"), ("Times", 300, "☐")]
)
def test_nor_the_square_that_ends_a_proof(font, x, sign):
    content = text("x", y=280, font="F3") + text("as was claimed.") + square(x=x)
    assert sign in "".join(own_lines(pdf(content, font=font)))


@pytest.mark.parametrize(("state", "line"), [("Yes", "☑ Paid"), ("Off", "☐ Paid")])
def test_so_is_the_check_box_of_a_form(state, line):
    field = f"<< /Subtype /Widget /FT /Btn /T (a) /V /{state} /AS /{state} /Rect [40 295 48 303] >>"
    form = "/AcroForm << /Fields [9 0 R] >>"
    data = pdf(text("Paid", x=54) + square(), page="/Annots [9 0 R]", catalog=form)
    assert own_lines(data.replace(b"trailer", f"9 0 obj {field} endobj trailer".encode())) == [line]


@pytest.mark.parametrize(
    ("font", "codes", "signs"), [("Symbol", "£±m", "≤±µ"), ("ZapfDingbats", "3 8", "✓ ✘")]
)
def test_a_symbol_font_gives_its_signs(font, codes, signs):
    assert own_lines(pdf(text(codes, font="F3"), font=font)) == [signs]


@pytest.mark.parametrize(
    ("font", "named", "signs"),
    [
        ("ABCDEF+SymbolMT", "\uf0a3\uf0b3\uf0b4\uf06d\uf0d6\uf0e5\uf0fe£", "≤≥×μ√∑⎭≤"),
        ("Wingdings-Regular", "\uf0fe\uf0a8\uf0fcþo\uf021", "☑☐✓☑☐\ufffd"),
        ("Wingdings 2", "R\uf0a3", "☑☐"),
        ("SegoeUISymbol", "a£", "a£"),
    ],
)
def test_whatever_it_calls_them(font, named, signs):
    assert "".join(sign_for(character, font) or character for character in named) == signs


@pytest.mark.parametrize(
    ("font", "codes", "signs"),
    [("CMEX10", "X Y Z", "∑ ∏ ∫"), ("MSAM10", "X", "✓"), ("CMSY10", "A 2 B", "A ∈ B")],
)
def test_a_tex_font_gives_its_signs(font, codes, signs):
    assert " ".join(own_lines(pdf(text(codes, font="F3"), font=font))) == signs


@pytest.mark.parametrize(
    ("font", "code", "is_unmapped", "sign"),
    [
        ("ABCDEF+CMMI10", "`", True, "ℓ"),
        ("CMSY7", "0", True, "′"),
        ("CMSY10", "|", False, None),
        ("CMEX10", "\x12", True, "\ufffd"),
        ("TeX-matha10", "p", True, "\ufffd"),
        ("CambriaMath", "X", False, None),
    ],
)
def test_a_glyph_for_mathematics_is_named_by_its_code_or_not_at_all(font, code, is_unmapped, sign):
    assert maths_sign(ord(code), font, is_unmapped) == sign


@pytest.mark.parametrize(
    ("printed", "misnamed", "line"),
    [("pages 28-31", {"-": "±"}, "pages 28-31"), ("Ka`lman", {"`": "Á"}, "Ka`lman")],
)
def test_a_dash_or_an_accent_is_not_the_letter_that_it_is_called(printed, misnamed, line):
    data = pdf(prose() + text(printed, font="F2"), misnamed=misnamed)
    assert PageReader(PageSource("a.pdf", data)).own.lines[-1].text == line


def test_a_stroke_through_a_relation_negates_it():
    content = "BT /F3 10 Tf 40 295 Td (6) Tj /F1 10 Tf 0.5 0 Td (= 0) Tj ET"
    assert own_lines(pdf(content, font="CMSY10")) == ["≠ 0"]


@pytest.mark.parametrize(
    ("sign", "name"), [("-", "\x01"), ("-", "2"), ("+", "þ"), ("=", "¼"), ("+", "\x01")]
)
def test_a_misnamed_sign_takes_the_name_of_its_shape(sign, name):
    words = f"(Mean 14 ) Tj /F2 10 Tf ({sign}) Tj /F1 10 Tf (0.16 per cent) Tj"
    own = read(pdf(shown(words), misnamed={sign: name}))
    assert [line.text for line in own.lines] == [f"Mean 14 {sign}0.16 per cent"]


@pytest.mark.parametrize(
    ("printed", "misnamed"),
    [("Issue 2019", {"9": "\uf739"}), ("the Harbour board", {"H": "Ħ"})],
)
def test_a_private_or_rare_name_does_not_set_a_word_aside(printed, misnamed):
    assert own_lines(pdf(text(printed, font="F2"), misnamed=misnamed)) == [
        printed.replace("H", "Ħ")
    ]


@pytest.mark.parametrize(
    ("from_the_left", "line"),
    [
        ("42 גבא", "אבג 42"),
        (".הד 1,250.5% New York גבא", "אבג New York 1,250.5% דה."),
        ("we say הד גבא here", "we say אבג דה here"),
        ("הד Windows 10 גבא", "אבג Windows 10 דה"),
        ("2024-2023 مسوم يف %12 ةبسنب", "بنسبة 12% في موسم 2023-2024"),
        ("طقف 1.5% ةبسنب", "بنسبة 1.5% فقط"),
        ("(%12 ةدايزب) باكر", "ركاب (بزيادة 12%)"),
        (")%12 ةدايزب( باكر", "ركاب (بزيادة 12%)"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_line_is_read_from_the_right_however_it_was_written(from_the_left, line, order):
    # Shapes are beside the point: these glyphs are only put in order.
    page = pypdfium2.PdfDocument(pdf(text(re.sub(r"\S", "n", from_the_left))))[0]
    glyphs = glyphs_of(page, to_pixels(page, 420, 595))
    glyphs.text[:] = [*from_the_left.replace(" ", "")]
    assert [each.text for each in lines_of(arranged(glyphs[::order], np.empty((0, 4))))] == [line]


@pytest.mark.parametrize("ligature", ["لا", "\ufefb"])
def test_lam_alef_is_read_in_order(ligature):
    own = read(pdf(text("nWn", font="F2"), misnamed={"n": "س", "W": ligature}))
    assert [line.text for line in own.lines] == ["سلاس"]


def test_a_persian_font_may_draw_its_own_digits(monkeypatch):
    monkeypatch.delattr(networks, "session")
    own = read(pdf(text("VAY nnn", font="F2"), misnamed={"n": "س", "V": "7", "A": "8", "Y": "2"}))
    assert [line.text for line in own.lines] == ["سسس 782"]


@pytest.mark.parametrize("sheet", ["[0 0 84 119]", "[0 0 600 600]"])
def test_the_size_of_type_counts_the_unit_of_the_page(sheet):
    data = pdf("0.2 0 0 0.2 0 0 cm " + prose() + text(SECRET, size=1), page="/UserUnit 5")
    assert own_lines(data.replace(b"[0 0 420 595]", sheet.encode())) == PROSE


@pytest.mark.parametrize(
    "odd",
    [
        text(SECRET, size=0),
        text(SECRET, size=-9),
        text(SECRET, size=90000),
        text(SECRET, state="0 0 0 0 0 0 cm"),
        text(SECRET, state="99999999 0 0 99999999 0 0 cm " * 5),
        text("   "),
        square(x=-4) + square(x=416, y=597),
    ],
)
@pytest.mark.filterwarnings("error")
def test_odd_objects_leave_the_rest_of_the_page_alone(odd):
    assert own_lines(pdf(prose() + odd))[: len(PROSE)] == PROSE
    read(pdf(odd))


def test_a_page_far_into_a_file_is_read_alike_each_time_until_the_file_changes(tmp_path):
    for words in ("First draft", "The second draft"):
        document = pypdfium2.PdfDocument.new()
        document.import_pages(pypdfium2.PdfDocument(pdf(text(words))), [0] * 40)
        document.save(tmp_path / "a.pdf")
        for _ in range(2):
            with (tmp_path / "a.pdf").open("rb") as stream:
                assert [line.text for line in read_own_text(stream, "a", 40).lines] == [words]


def test_a_brace_that_its_font_calls_a_percent_sign_is_none():
    assert own_lines(pdf(text("} 5%", font="F2"), misnamed={"}": "%"})) == ["\ufffd 5%"]


def test_a_dynamic_form_is_refused():
    data = pdf(prose(), catalog="/NeedsRendering true /AcroForm << /Fields [] /XFA 7 0 R >>")
    with pytest.raises(UnreadablePageError, match="dynamic XFA form"):
        read(data)


@pytest.mark.parametrize(
    ("keys", "is_refused"), [("/Collection << /View /D >>", True), ("", False)]
)
def test_a_portfolio_is_refused_and_a_mere_attachment_is_not(tmp_path, keys, is_refused):
    files = "/Names << /EmbeddedFiles << /Names [(b) << /F (b) /EF << /F 7 0 R >> >>] >> >>"
    (path := tmp_path / "a.pdf").write_bytes(pdf(prose(), catalog=f"{keys} {files}"))
    for opening in (lambda: pages_of(path), lambda: read(path.read_bytes())):
        with pytest.raises(UnreadablePageError, match="portfolio") if is_refused else nullcontext():
            assert opening()


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("/FT /Tx /V (Y)", ["Vehicle: Y"]),
        ("/FT /Ch /Ff 131072 /Opt [(Van) (Car)] /V (Car)", ["Vehicle: Car"]),
        ("/FT /Tx /Ff 16777216 /MaxLen 7 /V (AB12 CD)", ["Vehicle: AB12", "CD"]),
        ("/FT /Tx /V (Y) /F 2", ["Vehicle:"]),
        ("/FT /Tx /V (Y) /F 32", ["Vehicle:"]),
        ("/FT /Tx", ["Vehicle:"]),
    ],
)
@pytest.mark.parametrize("page", ["", "/Rotate 90 /CropBox [20 30 420 555]"])
def test_the_value_of_a_field_is_the_pages_own_text(keys, lines, page):
    own = read(form(f"{keys} /Rect [78 291 176 306]", page=page))
    assert " ".join(line.text for line in own.lines) == " ".join(lines)
    assert own.hidden == []
    assert all(is_beside(line, own.lines[0]) for line in own.lines)


def test_so_another_letter_in_its_place_is_found():
    data = form("/FT /Tx /V (Y) /Rect [78 291 176 306]", content=text("Vehicle:") + prose())
    assert (own_lines(data), read(data).rest.min()) == (["Vehicle: Y", *PROSE], 255)
    assert check_page(data, WHOLE + " Vehicle: Y").findings == ()
    assert [each.text for each in check_page(data, WHOLE + " Vehicle: N").findings] == ["Y"]


def test_but_it_is_not_in_the_text_layer():
    data = form("/FT /Tx /V (Oakum) /Rect [78 291 176 306]", content=prose() + text("Vehicle:"))
    assert lost(check_page(data)) == ["Oakum"]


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


@pytest.mark.parametrize("pair", ["17", "09", "ae", "nu"])
def test_a_swap_is_not_excused_by_a_like_letter_or_capital(pair):
    line, swap = (
        "An Old Ill Ewe NUN ran 170 or 9 miles, but slowly",
        str.maketrans(pair, pair[::-1]),
    )
    data = pdf(text(line, font="F2"), misnamed={pair[0]: pair[1], pair[1]: pair[0]})
    assert " ".join(own_lines(data)).split() == [w for w in line.split() if w.translate(swap) == w]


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


def test_a_layer_that_restates_what_is_printed_is_held_against_it():
    content = prose() + "/Span <</ActualText (Net 450)>> BDC " + text("Net -450") + "EMC"
    [page] = check_pages(pdf(content), jobs=0).pages
    assert [(each.text, each.output) for each in page.findings] == [("-450", "450")]
