"""A drawn page whose words are known, with their boxes."""

from PIL import Image, ImageDraw, ImageFont

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

SIZE = (900, 600)
LINES = [
    "Quarterly statement for Harbour Mills",
    "Revenue rose to 48,200 during March",
    "Wages and freight were nearly unchanged",
    "Seven invoices remain open today",
    "Balance carried forward 1,250",
]
OTHER_LINES = [
    "Minutes of a garden club",
    "We planted beans, leeks and purple kale there",
    "Next meeting: Thursday",
    "Everybody should bring gloves, string and a hoe",
    "Tea follows",
]
LOST = "1,250"


def draw(lines=LINES):
    image = Image.new("L", SIZE, 255)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    words = []
    for row, line in enumerate(lines):
        x, y = 60, 70 + 64 * row
        for word in line.split():
            pen.text((x, y), word, font=font, fill=0)
            words.append(OutputBlock(word, Box(*pen.textbbox((x, y), word, font=font)), 0.9))
            x += round(pen.textlength(f"{word} ", font=font)) + 4
    return image, words


def without(words, text=LOST):
    return [word for word in words if word.text != text]
