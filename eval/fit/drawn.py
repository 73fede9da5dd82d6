"""Generated pages with what the scans have too little of: rare losses, and ink that is no text."""

import random
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from eval.corpora.base import Word, Zone
from eval.fit.clutter import CLUTTER, DRAWINGS
from eval.fit.examples import Sample
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock, Page

FONTS = (
    *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSansMono", "DejaVuSerif-Italic"),
    *("STIXGeneral", "STIXGeneralBol", ""),
)
_WORDS = "the of Total net amount due Balance paid in Date Name shares tax Note per annum is Rate"
_SCRIPTS = (
    "абвгдежзиклмнопрстуфцчшыя",
    "αβγδεζηθικλμνξπρστφω",
    "ابتجحدرسشصعفقكلمنهوي",
    "אבגדהוחטכלמנ",
)
_EM = 36
_CELL = (14 * _EM, 7 * _EM)
_COLUMNS, _ROWS = 3, 6


class DrawnPage:
    """Each cell of a grid holds a loss or some clutter, often beside words that were read."""

    def __init__(self, number: int, *, cluttered: bool = True) -> None:
        self.chance = chance = random.Random(number)
        self.font = chance.choice(FONTS)
        self.image = Image.new("L", (_COLUMNS * _CELL[0] + 4 * _EM, (_ROWS + 1) * _CELL[1]), 255)
        self.draw = ImageDraw.Draw(self.image)
        self.words: list[Word] = []
        self.blocks: list[OutputBlock] = []
        self.zones: list[Zone] = []
        for row in range(3):
            self._write(2 * _EM, (1.5 + 1.4 * row) * _EM, phrase(self.chance, 13), read=True)
        losses: list[Callable[[float, float], None]] = [
            *(self._lone, self._lone, self._sized, self._turned, self._foreign, self._tight),
            *(self._on_a_bar, self._on_a_bar),
        ]
        if not cluttered:
            losses += [self._lone, self._foreign] * 3
        for cell in range(_COLUMNS * _ROWS):
            x = (2 + chance.random()) * _EM + cell % _COLUMNS * _CELL[0]
            y = (cell // _COLUMNS + 1) * _CELL[1] + (chance.random() - 0.5) * _EM
            if chance.random() < 0.42 or not cluttered:
                chance.choice(losses)(x, y)
            elif chance.random() < 0.1:
                kind = chance.choice(list(DRAWINGS))
                self.zones.append(Zone(kind, DRAWINGS[kind](self.image, x, y, _EM, chance)))
            else:
                chance.choice(CLUTTER)(self.image, x, y, _EM, chance)

    def scanned(self) -> Sample:
        """At 85 to 260 dpi, clean or copied."""
        scale = self.chance.choice((0.33, 0.39, 0.39, 0.5, 0.67, 1))
        pixels = np.asarray(self.image)
        if self.chance.random() < 0.5:
            grain = np.random.RandomState(self.chance.randrange(2**32)).normal(0, 9, pixels.shape)
            pixels = (cv2.GaussianBlur(pixels, (0, 0), 1.1) + grain).clip(0, 255).astype(np.uint8)
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

        def at(box: Box) -> Box:
            return Box(box.left * scale, box.top * scale, box.right * scale, box.bottom * scale)

        return Sample(
            Page(np.asarray(pixels, np.uint8)),
            [OutputBlock(block.text, at(block.box)) for block in self.blocks],
            [Word(word.text, at(word.box)) for word in self.words],
            [Zone(zone.kind, at(zone.box)) for zone in self.zones],
        )

    def _write(
        self, x: float, y: float, text: str, scale: float = 1, shade: int = 0, read: bool = False
    ) -> Box:
        font = font_named(self.font if text.isascii() else FONTS[0], round(scale * _EM))
        self.draw.text((x, y), text, shade, font)
        box = Box(*self.draw.textbbox((x, y), text, font))
        self.words.append(Word(text, box))
        if read:
            self.blocks.append(OutputBlock(text, box))
        return box

    def _lone(self, x: float, y: float) -> None:
        ruled = self.chance.random() < 0.5
        for row in range(self.chance.choice((1, 1, 3))):
            top = y + 1.7 * row * _EM
            if ruled:
                cell = (x + 4 * _EM, top - 0.3 * _EM, x + 7 * _EM, top + 1.4 * _EM)
                self.draw.rectangle(cell, outline=0, width=2)
            if self.chance.random() < 0.5:
                self._write(x, top, "Units", read=True)
            text = self.chance.choice([*"0011123456789AX", "11", "iv", "ii", "3.", "(a)", "10"])
            self._write(x + 5 * _EM, top, text)

    def _sized(self, x: float, y: float) -> None:
        scale = self.chance.choice((0.55, 0.7, 1, 1, 2, 3, 4))
        shade = self.chance.choice((0, 120, 190, 215)) if scale == 1 else 0
        self._write(x, y, phrase(self.chance, 4)[: int(15 / scale)].strip(), scale, shade)

    def _turned(self, x: float, y: float) -> None:
        text, font = phrase(self.chance, 2)[:9].strip(), font_named(self.font, _EM)
        stencil = Image.new("L", (6 * _EM, 2 * _EM))
        ImageDraw.Draw(stencil).text((0, 0), text, 255, font)
        degrees = self.chance.choice((90, 90, -90, self.chance.uniform(-50, 50)))
        stencil = stencil.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        stencil = stencil.crop(stencil.getbbox())
        self.image.paste(0, (round(x), round(y)), stencil)
        self.words.append(Word(text, Box(x, y, x + stencil.width, y + stencil.height)))

    def _foreign(self, x: float, y: float) -> None:
        letters, chance = self.chance.choice(_SCRIPTS), self.chance
        words = ("".join(chance.choices(letters, k=chance.randint(3, 6))) for _ in range(3))
        self._write(x, y, " ".join(list(words)[: chance.randint(1, 3)]))

    def _tight(self, x: float, y: float) -> None:
        scale = self.chance.uniform(0.5, 0.7)
        for row in range(3):
            read = row != 1 and self.chance.random() < 0.7
            self._write(
                x, y + 1.05 * row * scale * _EM, phrase(self.chance, 5)[:26], scale, read=read
            )
        rect = round(x), round(y), round(x + 12 * _EM), round(y + 3 * _EM)
        blurred = cv2.GaussianBlur(np.asarray(self.image.crop(rect)), (0, 0), 2.2 * scale)
        self.image.paste(Image.fromarray(255 - cv2.convertScaleAbs(255 - blurred, alpha=1.5)), rect)

    def _on_a_bar(self, x: float, y: float) -> None:
        """A halftone, a hatching, a copier's speckle or a solid, which may be bare or read."""
        chance = self.chance
        rows, columns = np.indices((round(chance.uniform(1.4, 2.4) * _EM), 12 * _EM))
        pitch, tone = chance.uniform(3.5, 7), chance.choice((0.12, 0.2, 0.3, 0.45, 0.8))
        rising, falling = (np.cos(np.pi * (columns + s * rows) / pitch * 1.4) for s in (1, -1))
        speckle = cv2.blur(np.random.RandomState(round(x)).random(rows.shape), (2, 2))
        screen = chance.choice((rising + falling, rising + falling, rising, speckle, None))
        bar = 1 - tone + 0 * rows if screen is None else screen > np.quantile(screen, tone)
        self.image.paste(Image.fromarray((255 * bar).astype(np.uint8)), (round(x), round(y)))
        if chance.random() < 0.8:
            text, top = phrase(self.chance, 2).upper(), y + len(rows) / 2 - 0.6 * _EM
            self._write(x + _EM, top, text, 1, 255 * (tone > 0.5), read=chance.random() < 0.25)


@cache
def font_named(name: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not name:
        return ImageFont.load_default(size)
    return ImageFont.truetype(sample_file(f"fonts/ttf/{name}.ttf"), size)


def sample_file(name: str) -> str:
    return str(distribution("matplotlib").locate_file(f"matplotlib/mpl-data/{name}"))


def phrase(chance: random.Random, words: int) -> str:
    amount = f"{chance.randrange(10 ** chance.randint(1, 5)):,}"
    return " ".join(chance.choices([*_WORDS.split(), *[amount] * 4], k=words))
