import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ocr_omission import check_page
from ocr_omission.model.boxes import Box, area, overlap
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.reader.boxed import read_boxes
from ocr_omission.reader.regions import corners_of

PROSE = (
    "The board met on 14 March and approved the accounts for 2021.",
    "Revenue grew by 7% to 3,480 million, while costs were flat (note 9).",
    "Payment is due within 30 days of the date shown on this page.",
)


class Sheet:
    """A page to draw on, in units of its font size, with the blocks of what was read."""

    def __init__(self, em, width=50, height=36, prose=True):
        self.em = em
        self.image = Image.new("RGB", (width * em, height * em), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.blocks = []
        for row, line in enumerate(PROSE if prose else ()):
            self.write(4, 3 + 1.5 * row, line, read=True)

    def at(self, *units):
        return tuple(round(unit * self.em) for unit in units)

    def write(self, x, y, text, read=False, scale=1, fill="black", font=None):
        font = font or ImageFont.load_default(self.em * scale)
        self.draw.text(self.at(x, y), text, fill, font)
        box = Box(*self.draw.textbbox(self.at(x, y), text, font))
        if read:
            self.blocks.append(OutputBlock(text, box))
        return box

    def write_turned(self, x, y, text, degrees):
        font = ImageFont.load_default(self.em * 4)
        stencil = Image.new("L", font.getbbox(text)[2:])
        ImageDraw.Draw(stencil).text((0, 0), text, 255, font)
        stencil = stencil.rotate(degrees, Image.Resampling.BICUBIC, expand=True).reduce(4)
        stencil = stencil.crop(stencil.getbbox())
        left, top = self.at(x, y)
        self.image.paste("black", (left, top), stencil)
        return Box(left, top, left + stencil.width, top + stencil.height)

    def line(self, *units, fill="black", weight=1):
        self.draw.line(self.at(*units), fill, max(1, round(weight * self.em / 14)))

    def grid(self, x, y, columns, rows, width=4, height=1.8):
        for row in range(rows + 1):
            self.line(x, y + row * height, x + columns * width, y + row * height)
        for column in range(columns + 1):
            self.line(x + column * width, y, x + column * width, y + rows * height)

    def findings(self, kind="text"):
        read = self.reading()
        lines = [line for line in read.lines if line.source == "ink"]
        texts = [Finding(line.box, "text", line.text, line.presence) for line in lines]
        return texts if kind == "text" else [*read.marks]

    def reading(self, inside=False):
        return read_boxes(Page(np.asarray(self.image)), self.blocks, inside=inside)

    def checked(self, verify):
        """The findings of the whole check, as kind and text without spaces."""
        lines = [
            {"txt": b.text, "box": corners_of(b.box).tolist(), "score": b.confidence}
            for b in self.blocks
        ]
        result = check_page(self.image, lines, verify=verify)
        assert result.status == "checked"
        return [(found.kind, found.text.replace(" ", "")) for found in result.findings]

    def assert_only_loss(self, box, text):
        findings = self.findings()
        assert "".join(found.text for found in findings).replace(" ", "") == text.replace(" ", "")
        for finding in findings:
            assert overlap(finding.box, box) > 0.6
            assert area(finding.box) < 3 * area(box)


@pytest.fixture
def new_sheet():
    return Sheet


@pytest.fixture(params=[14, 42], ids=["100dpi", "300dpi"])
def sheet(request):
    """A few lines of ten-point type, all of them read."""
    return Sheet(request.param)
