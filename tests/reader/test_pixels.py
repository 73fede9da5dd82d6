import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ocr_omission.model.boxes import Box, overlap
from ocr_omission.model.page import Page
from ocr_omission.model.reading import PageReading
from ocr_omission.reader import pixels
from ocr_omission.reader.pixels import read_page
from tests.judges.typeset import laid_out

LINES = ["The board did not approve the loan", "Interest came to 1,250 dollars"]
FONT = ImageFont.load_default(28)


def drawn(size=(740, 740)):
    image = Image.new("L", size, 255)
    for row, text in enumerate(LINES):
        ImageDraw.Draw(image).text((60, 80 + 50 * row), text, font=FONT)
    return image


@pytest.mark.parametrize("degrees", [0, 3, 90, 180])
def test_a_value_is_read_and_placed_however_the_page_lies(degrees):
    value = Image.new("L", (740, 740))
    left = 60 + FONT.getlength("Interest came to ")
    ImageDraw.Draw(value).text((left, 130), "1,250", font=FONT, fill=255)
    place = value.rotate(degrees).getbbox()

    read = read_page(Page(np.asarray(drawn().rotate(degrees, fillcolor=255))))
    lines = laid_out(PageReading((740, 740), read)).lines
    assert [line.text for line in lines] == LINES
    box = lines[1].box_of(17, 22)
    assert overlap(box, Box(*place)) > 0.85
    assert max(np.abs(np.subtract(box, place))) < 16


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (200, 200)])
def test_a_blank_page_has_no_lines(shape):
    assert read_page(Page(np.full(shape, 255, np.uint8))) == []


def test_a_page_is_read_once(monkeypatch):
    page = Page(np.asarray(drawn((740, 300))))
    first = read_page(page)
    monkeypatch.delattr(pixels, "_find_outlines")
    assert read_page(page) == first != []
