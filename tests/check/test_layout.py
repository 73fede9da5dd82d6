"""Blocks and their order, on pages that are made up."""

from dataclasses import replace

import pytest

from ocr_omission.judges import differences_in
from ocr_omission.layout.document import join
from ocr_omission.layout.line_numbers import with_numbers_apart
from ocr_omission.layout.words import mark_inline_formulas, words_of
from ocr_omission.model.layout import Block, PageLayout
from ocr_omission.model.reading import PageReading
from tests.check.test_roles import set_at
from tests.judges.test_tables import LEDGER, aligned, changed, faults, markdown, page
from tests.judges.typeset import laid_out
from tests.pdfs import PROSE

BODY = [set_at(line, 40, 110 + 14 * n, 10) for n, line in enumerate(PROSE)]
WRAPPED = [
    ["Vessel", "Berth", "Opening", "Added", "Sold", "Closing", "Note"],
    ["Ferry\nfor the\nouter\nisles", "\nA\n1", "\n\n\n\n4,210", "\n75", "\n\n31", "4,254", ""],
    ["Pilot\nboat of\nthe old\nport", "\nB\n2", "\n\n\n\n1,875", "\n96", "\n\n12", "1,959", ""],
    ["Tug\nthat is\nlaid\nup", "\nC\n3", "\n\n\n\n3,338", "\n48", "\n\n27", "3,359", ""],
]


def role_of(line, lines):
    layout = laid_out(PageReading((420, 595), lines))
    return next(each.role for each in layout.blocks if layout.lines.index(line) in each.lines)


def test_a_ruled_table_whose_cells_wrap_is_one_table():
    [block] = laid_out(page(WRAPPED, ruled=True)).blocks
    assert (block.table.framed, block.table.width) == (True, 7)
    assert faults(page(WRAPPED, ruled=True), markdown(WRAPPED)) == []
    shifted = [*WRAPPED[:3], [*WRAPPED[3][:3], WRAPPED[3][4], WRAPPED[3][3], *WRAPPED[3][5:]]]
    assert [each.kind for each in faults(page(WRAPPED, True), markdown(shifted))] == ["misplaced"]


def test_a_centred_heading_comes_before_short_lines_at_the_left():
    lines = [
        set_at("Part Eight: Preferred Shares", 170, 90, 14),
        set_at("Not applicable.", 40, 130),
        set_at("None were issued.", 40, 160),
    ]
    assert laid_out(PageReading((420, 595), lines)).lines == lines


@pytest.mark.parametrize(
    ("words", "is_body"),
    [
        ("Harbour Ferries", False),
        ("Paid 1,250.00", True),
        ("Source: Harbour Board", True),
        ("The ferry leaves at noon today.", True),
    ],
)
def test_a_few_words_in_a_picture_are_not_body_text(words, is_body):
    pictured = replace(set_at(words, 40, 300, 10), source="pixels")
    assert (role_of(pictured, [*BODY, pictured]) == "body") == is_body


def test_but_on_a_scan_they_are():
    lines = [replace(line, source="pixels") for line in [*BODY, set_at("Harbour Ferries", 40, 300)]]
    assert role_of(lines[-1], lines) == "body"


def test_line_numbers_between_two_columns_are_a_margin():
    words = "and the hull is then sealed up with"
    columns = [set_at(words, x, 60 + 12 * n) for x in (20, 230) for n in range(30)]
    numbers = [set_at(str(n), 200, 48 + 12 * n) for n in (5, 10, 20, 25, 30)]
    assert {role_of(number, columns + numbers) for number in numbers} == {"margin"}


def test_a_header_that_opens_the_next_page_too_is_needed_once():
    header = ["Matter", "Our response"]
    first = [header, ["Stock may be overstated", "We counted it"], ["See the note below.", ""]]
    layout = aligned([page(first), page([header, ["It goes on.", ""]])], "").layout
    assert [layout.lines[n].text for n in layout.repeated] == header


@pytest.mark.parametrize(("styles", "role"), [(["formula"], "formula"), ((), "body")])
def test_a_root_sign_belongs_to_a_formula_only_in_a_font_for_mathematics(styles, role):
    line = replace(set_at("√", 40, 300), styles=styles)
    mark_inline_formulas(line, words := words_of(line, 0))
    assert [word.role for word in words] == [role]


@pytest.mark.parametrize(
    ("printed", "given", "is_right"),
    [
        ("-\n1,620,657,440,125,310.5", "-1,620,657,440,125,310.5", True),
        ("-\n1,620,657,440,125,310.5", "- 1,620,657,440,125,310.5", True),
        ("-\n1,620,657,440,125,310.5", "1,620,657,440,125,310.5", False),
        ("-\n1,620", "1,620", True),
    ],
)
def test_a_minus_sign_that_a_full_cell_wraps_belongs_to_its_number(printed, given, is_right):
    alignment = aligned(
        page(changed(LEDGER, r4c1=printed), ruled=True), markdown(changed(LEDGER, r4c1=given))
    )
    changes = [each for each in differences_in(alignment, True) if each.kind == "changed"]
    assert bool(changes) != is_right


@pytest.mark.parametrize(("source", "role"), [("own", "body"), ("pixels", "figure")])
def test_what_looks_like_a_margin_on_one_page_only_is_a_logo_if_it_is_drawn(source, role):
    line = replace(set_at("Coastal Affairs", 40, 25), source=source)
    blocks = [
        Block("margin", line.box, range(1), 0.6, 0.6),
        Block("paragraph", BODY[0].box, range(1, 2)),
    ]
    pages = [
        PageLayout((420, 595), [line, BODY[0]], blocks),
        laid_out(PageReading((420, 595), BODY)),
    ]
    assert join(pages).blocks[0].role == role


def test_words_in_a_picture_behind_the_text_are_a_watermark():
    behind = replace(set_at("JOURNAL OF THE HARBOUR BOARD OF TRADE", 50, 126), source="pixels")
    assert role_of(behind, [*BODY, behind]) == "margin"


@pytest.mark.parametrize(("pitch", "numbers"), [(12, ["5", "10", "15", "20", "25"]), (3, [])])
def test_a_line_number_that_is_read_with_both_columns_is_cut_out(pitch, numbers):
    words = "and the hull is then sealed up with"
    lines = [
        replace(set_at(f"{words} {n:>2} {words}", 20, 48 + pitch * n), source="pixels")
        for n in range(5, 30, 5)
    ]
    cut = with_numbers_apart(lines, 10)
    assert [line.text for line in cut if words not in line.text] == numbers
    assert sum(line.text == words for line in cut) == 2 * len(numbers)


@pytest.mark.parametrize(("chance", "role"), [(0.6, "body"), (0.95, "margin")])
def test_a_numbered_line_at_the_foot_of_a_lone_page_is_a_note_unless_plainly_not(chance, role):
    line = set_at("49 For details, see Tarrow, 17.", 40, 570)
    layout = PageLayout((420, 595), [line], [Block("margin", line.box, range(1), chance, chance)])
    assert join([layout]).blocks[0].role == role
