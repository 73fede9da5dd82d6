"""A block accounts for the ink that its text can stand for, even just outside its box."""

import pytest
from PIL import ImageFont

from ocr_omission.model.boxes import enclosing
from ocr_omission.model.page import Block

LINE = "The tenant pays 1,250 on the first day of each month"


@pytest.fixture
def sheet(new_sheet):
    return new_sheet(16)


@pytest.mark.parametrize("confidence", [None, 0.99])
def test_filler_does_not_hide_a_long_line(sheet, confidence):
    box = sheet.write(4, 14, LINE)
    sheet.blocks.append(Block("[illegible]", box, confidence))
    sheet.assert_only_loss(box, LINE)


def test_scraps_that_the_engine_was_unsure_of_are_a_misread(sheet):
    sheet.blocks.append(Block("e  t  o", sheet.write(4, 14, LINE), 0.55))
    assert sheet.findings() == []


def test_a_watermarks_upright_box_does_not_hide_what_lies_under_it(sheet):
    box = sheet.write(12, 20, "Total due 480")
    sheet.blocks.append(Block("CONFIDENTIAL COPY", sheet.at(8, 10, 42, 34)))
    sheet.assert_only_loss(box, "Total due 480")


def test_a_huge_box_accounts_for_its_own_words_alone(sheet):
    boxes = [sheet.write(4, 14, "Terms of lease"), sheet.write(4, 22, LINE)]
    sheet.blocks.append(Block("Terms of lease", enclosing(boxes)))
    sheet.assert_only_loss(boxes[1], LINE)


@pytest.mark.parametrize(("text", "lost"), [("联系电话利", False), ("联系电话", True)])
def test_half_a_character_beside_a_box_that_has_it(new_sheet, text, lost):
    sheet = new_sheet(36)
    try:
        font = ImageFont.truetype("NotoSansCJK-Regular.ttc", sheet.em, index=2)
    except OSError:
        pytest.skip("Noto Sans CJK is not installed")
    x0, y0, x1, y1 = sheet.write(4, 14, "联系电话利", font=font)
    sheet.blocks.append(Block(text, (x0, y0, x1 - (1 if lost else 0.45) * sheet.em, y1)))
    assert [finding.text for finding in sheet.findings()] == ["利"] * lost
