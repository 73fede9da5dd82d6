"""A box says where to look, and the ink under it says how far."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFont

from ocr_omission.model.boxes import Box, enclosing, overlap
from ocr_omission.model.page import OutputBlock
from tests.judges.typeset import laid_out

LINE = "The tenant pays 1,250 on the first day of each month"
LOST = [("text", LINE.replace(" ", ""))]


@pytest.fixture
def sheet(new_sheet):
    return new_sheet(18)


def texts(sheet):
    return [line.text for line in laid_out(sheet.reading(inside=True)).lines]


@pytest.mark.parametrize("verify", [False, True])
@pytest.mark.parametrize("lost", [LINE, "Net 30"])
def test_a_line_dropped_from_a_paragraphs_box(sheet, verify, lost):
    kept = "Rent is reviewed in every third year of the lease"
    box = enclosing([sheet.write(4, 14, kept), sheet.write(4, 15.2, lost)])
    sheet.blocks.append(OutputBlock(f"{kept} {lost}", box))
    assert sheet.checked(verify) == []
    sheet.blocks[-1] = OutputBlock(kept, box)
    assert sheet.checked(verify) == [("text", lost.replace(" ", ""))]


@pytest.mark.parametrize("confidence", [None, 0.99])
def test_filler_does_not_hide_a_long_line(sheet, confidence):
    sheet.blocks.append(OutputBlock("[illegible]", sheet.write(4, 14, LINE), confidence))
    assert sheet.checked(verify=False) == LOST


@pytest.mark.parametrize(("sign", "confidence"), [("?", 0.3), ("?", 0.96), ("#", 0.96)])
def test_signs_in_place_of_letters_hide_nothing(sheet, sign, confidence):
    for x, word in (4, "Rent"), (6.5, "due"), (8.6, "today"):
        sheet.blocks.append(OutputBlock(sign * len(word), sheet.write(x, 14, word), confidence))
    assert sheet.checked(verify=False) == [("text", "Rentduetoday")]


def test_scraps_that_the_engine_was_unsure_of_are_a_misread(sheet):
    sheet.blocks.append(OutputBlock("e  t  o", sheet.write(4, 14, LINE), 0.55))
    assert sheet.checked(verify=False) == []


def test_a_watermarks_upright_box_does_not_hide_what_lies_under_it(sheet):
    sheet.write(12, 20, "Total due 480")
    sheet.blocks.append(OutputBlock("CONFIDENTIAL COPY", Box(*sheet.at(8, 10, 42, 34))))
    assert sheet.checked(verify=False) == [("text", "Totaldue480")]


def test_boxes_of_single_lines_are_taken_on_trust(sheet):
    lines = sheet.reading().lines
    assert [(line.source, line.text) for line in lines] == [
        ("output", b.text) for b in sheet.blocks
    ]


@pytest.mark.parametrize("number", ["-2,914", "(2,914)", "12,914", "2,914%"])
def test_what_a_box_cut_off_is_read_with_its_number(sheet, number):
    x0, y0, _, y1 = sheet.write(20, 14, number)
    font = ImageFont.load_default(sheet.em)
    x0 += font.getlength(number[: number.index("2,")])
    sheet.blocks.append(OutputBlock("2,914", Box(x0, y0, x0 + font.getlength("2,914"), y1)))
    assert texts(sheet)[3:] == [number]


def test_words_are_joined_and_a_row_is_parted_at_its_columns(sheet):
    for x, word in (4, "Net"), (6, "sales"), (20, "480"):
        sheet.write(x, 14, word, read=True)
    row = [sheet.write(4, 16, "Gross margin"), sheet.write(20, 16, "96")]
    sheet.blocks.append(OutputBlock("Gross margin 96", enclosing(row)))
    assert texts(sheet)[3:] == ["Net sales", "480", "Gross margin", "96"]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_page_that_was_fed_in_turned(new_sheet, quarters):
    sheet = new_sheet(18, 40, 40)
    sheet.write(4, 14, "96", read=True)
    upright = texts(sheet)
    assert sorted(upright) == sorted(block.text for block in sheet.blocks)
    for _ in range(quarters):
        sheet.image = sheet.image.transpose(Image.Transpose.ROTATE_90)
        sheet.blocks = [
            replace(b, box=Box(b.box[1], 720 - b.box[2], b.box[3], 720 - b.box[0]))
            for b in sheet.blocks
        ]
    assert texts(sheet) == upright


def test_a_tables_rules_are_given(sheet):
    sheet.grid(4, 12, columns=3, rows=4)
    rules = sheet.reading().rules
    sides = np.array([(x1 - x0, y1 - y0) for x0, y0, x1, y1 in rules])
    assert ((sides[:, 0] > sides[:, 1]).sum(), len(rules)) == (5, 9)
    assert all(overlap(rule, Box(*sheet.at(3.9, 11.9, 16.2, 19.4))) > 0.9 for rule in rules)


@pytest.mark.parametrize(("text", "lost"), [("联系电话利", False), ("联系电话", True)])
def test_half_a_character_beside_a_box_that_has_it(new_sheet, text, lost):
    sheet = new_sheet(36)
    try:
        font = ImageFont.truetype("NotoSansCJK-Regular.ttc", sheet.em, index=2)
    except OSError:
        pytest.skip("Noto Sans CJK is not installed")
    x0, y0, x1, y1 = sheet.write(4, 14, "联系电话利", font=font)
    sheet.blocks.append(OutputBlock(text, Box(x0, y0, x1 - (1 if lost else 0.45) * sheet.em, y1)))
    assert [finding.text for finding in sheet.findings()] == ["利"] * lost
