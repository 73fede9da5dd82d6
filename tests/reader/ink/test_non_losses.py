"""What is not lost text gives no text finding."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from ocr_omission.model.boxes import Box, enclosing, overlap
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.reader.boxed import read_boxes
from ocr_omission.reader.ink import survey_ink
from ocr_omission.reader.pixels import read_page


@pytest.mark.parametrize("slack", [-0.1, 0, 0.4], ids=["tight", "exact", "loose"])
def test_complete_output(sheet, slack):
    margin = np.array([-1, -1, 1, 1]) * slack * sheet.em
    sheet.blocks = [replace(block, box=Box(*block.box + margin)) for block in sheet.blocks]
    assert sheet.findings() + sheet.findings("mark") == []


def test_complete_output_as_one_paragraph(sheet):
    text = " ".join(block.text for block in sheet.blocks)
    sheet.blocks = [OutputBlock(text, enclosing(block.box for block in sheet.blocks))]
    assert sheet.findings() == []


def test_a_box_that_stops_short_of_a_letter_that_was_read(sheet):
    box = sheet.write(4, 14, "Total 1,250")
    sheet.blocks.append(OutputBlock("Total 1,250", Box(*box[:2], box[2] - 0.6 * sheet.em, box[3])))
    assert sheet.findings() == []


def test_rules_and_check_boxes(sheet):
    sheet.grid(4, 10, columns=8, rows=4)
    sheet.grid(4, 19, columns=10, rows=1, width=1.5, height=1.5)
    sheet.line(4, 23, 44, 23.8)
    for step in range(20):
        sheet.line(4 + step, 26, 4.6 + step, 26)
        sheet.line(46, 8 + 1.1 * step, 46, 8.7 + 1.1 * step)
    sheet.write(6, 29, "Yes", read=True)
    sheet.draw.rectangle(sheet.at(4, 29.2, 4.8, 30), outline="black")
    sheet.draw.ellipse(sheet.at(10, 29.2, 10.8, 30), outline="black")
    assert sheet.findings() == []


@pytest.mark.parametrize("symbol", ["*", "* ", "=", ". ", "~"])
def test_a_typed_rule(sheet, symbol):
    sheet.write(4, 12, symbol * 24)
    sheet.write(4, 16, "Thank you", read=True)
    sheet.write(10, 16, symbol * 9)
    assert sheet.findings() == []


def test_a_scatter_plot_and_its_axes(sheet):
    sheet.line(8, 10, 8, 32, 44, 32)
    for step in range(8):
        sheet.line(10 + 4 * step, 32, 10 + 4 * step, 32.7)
    diameter = round(0.6 * sheet.em)
    for point in np.random.default_rng(3).uniform((10, 11), (42, 30), (70, 2)):
        x, y = sheet.at(*point)
        ring = (x, y, x + diameter, y + diameter)
        sheet.draw.ellipse(ring, outline="black", width=max(1, sheet.em // 14))
    # Two rings that touch are an 8 to any reader.
    assert len(sheet.findings()) <= 1


def test_a_stack_of_short_blanks_is_no_logo(sheet):
    for row in range(4):
        sheet.line(20, 14 + 1.2 * row, 25, 14 + 1.2 * row, weight=1.5)
    assert sheet.findings() + sheet.findings("mark") == []


@pytest.mark.parametrize("count", [40, 1500])
def test_specks(sheet, count):
    chance = np.random.default_rng(count)
    for x, y, radius in chance.uniform((0, 8, 0.02), (50, 36, 0.16), (count, 3)):
        sheet.draw.ellipse(sheet.at(x - radius, y - radius, x + radius, y + radius), "black")
    assert sheet.findings() == []


@pytest.mark.parametrize("fill", ["black", "grey", None])
def test_punch_holes(sheet, fill):
    for y in (9, 18, 27):
        sheet.draw.ellipse(sheet.at(1.5, y, 3.3, y + 1.8), fill, "black", sheet.em // 10)
    assert sheet.findings() + sheet.findings("mark") == []


def test_black_borders(sheet):
    ragged = np.random.default_rng(1).uniform(1, 1.6, 73)
    edge = [sheet.at(x, y / 2) for y, x in enumerate(ragged)]
    sheet.draw.polygon([(0, 0), *edge, sheet.at(0, 36)], "black")
    sheet.draw.polygon(sheet.at(0, 34.5, 50, 33, 50, 36, 0, 36), "black")
    assert sheet.findings() + sheet.findings("mark") == []


def test_a_photograph(sheet):
    cbook = pytest.importorskip("matplotlib.cbook")
    portrait = Image.open(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))
    # Above her name tag.
    sheet.image.paste(portrait.crop((0, 0, 512, 400)).resize(sheet.at(28, 22)), sheet.at(8, 10))
    assert sheet.findings() + sheet.findings("mark") == []


@pytest.mark.parametrize("texture", ["grain", "dithered rules", "speckle", "boxes", "mirrored"])
def test_what_does_not_look_like_type_is_no_illegible_line(new_sheet, texture):
    sheet, noise = new_sheet(20, 40, 24), np.random.default_rng(5)
    if texture == "grain":
        grain = cv2.resize(noise.normal(128, 50, (70, 25)), (400, 240), None, 0, 0, cv2.INTER_CUBIC)
        sheet.image.paste(Image.fromarray(grain.clip(0, 255).astype(np.uint8)), sheet.at(4, 10))
    for y in (10, 14, 18):
        if texture == "dithered rules":
            sheet.image.paste(
                "black", sheet.at(4, y), Image.fromarray(noise.random((9, 600)) < 0.4)
            )
        elif texture == "mirrored":
            line = (
                sheet.image.crop(sheet.at(4, 3, 34, 4.4)).convert("L").point(lambda v: 225 + v / 8)
            )
            sheet.image.paste(line.transpose(Image.Transpose.FLIP_LEFT_RIGHT), sheet.at(4, y))
        for x in range(4, 12) if texture == "boxes" else ():
            sheet.draw.rectangle(sheet.at(1.1 * x, y, 1.1 * x + 0.8, y + 0.8), outline="black")
    for x, y, r in noise.normal((20, 16, 0.1), (3, 2, 0.03), (900 * (texture == "speckle"), 3)):
        sheet.draw.circle(sheet.at(x, y), abs(r) * sheet.em, "black")
    assert [line for line in sheet.findings() if not line.text] == []
    whole = read_page(Page(np.asarray(sheet.image)))
    long = [line for line in whole if line.length > 4 * line.height]
    assert [line.legible for line in long if line.presence > 0.5] == [True] * 3


def test_a_bar_code(sheet):
    edges = 6 + np.random.default_rng(2).choice([0.12, 0.24, 0.36], 60).cumsum()
    for left, right in edges.reshape(-1, 2):
        sheet.draw.rectangle(sheet.at(left, 14, right - 0.04, 17), "black")
    assert sheet.findings() == []


def test_dashes_that_are_not_minus_signs(sheet):
    def dash(x, y):
        sheet.line(x, y + 0.65, x + 0.45, y + 0.65)

    dash(9.4, 12)
    sheet.write(10, 12, "250", read=True)
    sheet.blocks[-1] = replace(sheet.blocks[-1], text="-250")
    for step in range(8):
        dash(9.4 - 0.7 * step, 15)
    sheet.write(10, 15, "480", read=True)
    dash(7, 18)
    sheet.write(10, 18, "96", read=True)
    dash(24.3, 33)
    sheet.write(25, 33, "3", read=True)
    dash(25.8, 33)
    assert sheet.findings() == []


def test_a_signature_is_a_mark(sheet):
    turn = np.linspace(0, 13 * np.pi, 400)
    x = 20 + turn / 4 + 0.9 * np.cos(turn) + 0.5 * np.sin(turn)
    y = 20 - (1.1 + 0.7 * np.cos(turn / 2.7)) * np.sin(turn)
    sheet.line(*np.column_stack([x, y]).ravel(), fill="navy", weight=1.4)
    (mark,) = sheet.findings("mark")
    assert overlap(mark.box, Box(*sheet.at(x.min(), y.min(), x.max(), y.max()))) > 0.9
    assert sheet.findings() == []


def test_a_logo_is_a_mark(sheet):
    sheet.draw.regular_polygon((*sheet.at(40, 14), 3 * sheet.em), 6, fill="black")
    sheet.draw.regular_polygon((*sheet.at(40, 14), 2 * sheet.em), 3, fill="white")
    (mark,) = sheet.findings("mark")
    assert overlap(mark.box, Box(*sheet.at(37, 11, 43, 17))) > 0.9
    assert sheet.findings() == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2, 3), (600, 800, 3)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_page_of_any_shape(shape, shade):
    blocks = [OutputBlock("far", Box(-1e12, -5, 1e12, -1)), OutputBlock("1", Box(0, 0, 1e12, 0.5))]
    read = read_boxes(Page(np.full(shape, shade, np.uint8)), blocks, inside=True)
    assert not read.lines
    assert not read.marks


def test_findings_are_repeatable_and_the_page_is_left_as_it_was(new_sheet):
    sheet = new_sheet(20)
    sheet.write(4, 14, "Total 1,250")
    page = Page(cv2.cvtColor(np.asarray(sheet.image), cv2.COLOR_RGB2GRAY))
    before = page.pixels.copy()
    first = survey_ink(page, sheet.blocks).lines
    assert len(first) == 1
    assert first == survey_ink(page, sheet.blocks[::-1]).lines
    assert np.array_equal(page.pixels, before)
