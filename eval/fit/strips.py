"""Generated strips of a page: type in many scripts and states, and what is mistaken for it."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from eval.fit.drawn import FONTS, font_named, phrase, sample_file

_EM = 32
_SHAPE = (3 * _EM, 12 * _EM)
_SCRIPTS = (
    *(("Sans", 0x430, 32), ("Serif", 0x430, 32), ("Serif", 0x410, 32), ("Serif", 0x3B1, 25)),
    *(("NaskhArabic", 0x627, 36), ("SansArabic", 0x627, 36), ("NastaliqUrdu", 0x627, 36)),
    *(("SerifHebrew", 0x5D0, 27), ("SerifDevanagari", 0x915, 57), ("SansDevanagari", 0x915, 57)),
    *(("SansLao", 0xE99, 32), ("SerifKhmer", 0x1780, 66), ("SansTamil", 0xB95, 57)),
    *(("SansGeorgian", 0x10D0, 33), ("SerifArmenian", 0x561, 38), ("SansEthiopic", 0x1200, 200)),
)
"""A font of Debian's fonts-noto-core, its first letter, and how many follow."""
_SYMBOLS = ("*", "*", "* ", "=", "-", "- ", ".", ". ", "~", "_", "#", "+", "-=", "*-", "<>", "|")

Ink = np.ndarray
"""From 0, for bare paper, to 1."""


class Strip:
    """Both sorts are worn and scanned alike, so that only what is printed tells them apart."""

    def __init__(self, number: int, noto: Path) -> None:
        self.chance, self.noise = Random(number), np.random.default_rng(number)
        self.noto = noto
        self.is_type = number % 2 == 0
        # Length must be no clue, and the shorter a strip, the harder it is to tell.
        length = round(_EM * 2 ** self.chance.uniform(-0.8, 3.2))
        self.box = _EM // 2, _EM, _EM // 2 + length, 2 * _EM
        others: Sequence[Callable[[], Ink]] = (
            *(self._grain, self._dithered_rule, self._speckle) * 2,
            self._grain,
            *(self._typed_rule, self._boxes, self._bars, self._show_through, self._photograph),
        )
        self.ink = self._type() if self.is_type else self.chance.choice(others)()

    def scanned(self) -> tuple[np.ndarray, np.ndarray]:
        """Its pixels, and the corners of a loose outline."""
        chance = self.chance
        ink: np.ndarray = self.ink.astype(np.float32)
        if chance.random() < 0.3:
            ink *= (1 + chance.uniform(0.1, 0.35) * self._field(3, 3) - 0.2).clip(0, 1)
        ink = cv2.GaussianBlur(ink, (0, 0), chance.choice((0.4, 0.8, 1.3, chance.uniform(1.5, 3))))
        scale = chance.choice((0.28, 0.35, 0.5, 0.7, 1))
        ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        grain = self.noise.normal(0, chance.choice((0, 0.02, 0.06)) * ink.max(), ink.shape)
        ink = (ink + grain).astype(np.float32)
        if chance.random() < 0.25:
            ink = (ink > chance.uniform(0.3, 0.55) * ink.max()) * ink.max()
        ink *= chance.choice((1, 1, 1, 0.6, 0.3, 0.15))
        pixels = (chance.uniform(190, 255) * (1 - ink.clip(0, 1))).astype(np.uint8)
        x0, y0, x1, y1 = self.box
        margins = (y1 - y0) * self.noise.uniform(0.08, 0.35, 4)
        x0, y0, x1, y1 = scale * (self.box + margins * (-1, -1, 1, 1))
        corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        # An illegible line does not show which way is up.
        corners = np.roll(corners, 2 * (chance.random() < 0.15), axis=0)
        return ~pixels if chance.random() < 0.05 else pixels, corners

    def _type(self) -> Ink:
        chance = self.chance
        if chance.random() < 0.55:
            name, first, count = chance.choice(_SCRIPTS)
            path = self.noto / f"Noto{name}-{chance.choice(('Regular', 'Regular', 'Bold'))}.ttf"
            words = (_word(first, count, chance) for _ in range(chance.choice((1, 1, 2, 3))))
            ink = self._written(" ".join(words), ImageFont.truetype(path, _EM))
        elif chance.random() < 0.25:
            text = _word(*chance.choice(((0x4E00, 3000), (0xAC00, 3000))), chance)
            ink = self._written(text, ImageFont.truetype("NotoSansCJK-Regular.ttc", _EM))
        else:
            ink = self._latin()
        ground = chance.choice((0, 0, 0, 0, 0, 0, 0.25 * self._grain(), self._dither(0.1)))
        if chance.random() < 0.15:
            ink[self.box[3] : self.box[3] + 2] = 1
        return np.asarray(np.maximum(ink, ground))

    def _latin(self) -> Ink:
        text = phrase(self.chance, self.chance.randint(1, 3))
        text = self.chance.choice((text, text, text.upper(), text[:1], text[:2].strip()))
        return self._written(text, font_named(self.chance.choice(FONTS), _EM))

    def _written(self, text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Ink:
        image = Image.new("L", _SHAPE[::-1])
        ImageDraw.Draw(image).text((_EM // 2, 2 * _EM), text, 255, font, "ls")
        self.box = image.getbbox() or self.box
        ink = np.asarray(image) / 255
        if self.chance.random() < 0.25:
            # The lines above and below reach into an outline.
            pitch = round(self.chance.uniform(1, 1.3) * _EM)
            ink = np.max([np.roll(ink, (n * pitch, 23 * n), (0, 1)) for n in (-1, 0, 1)], axis=0)
        return np.asarray(ink)

    def _show_through(self) -> Ink:
        ink = cv2.GaussianBlur(self._latin()[:, ::-1], (0, 0), self.chance.uniform(0.6, 2))
        x0, y0, x1, y1 = self.box
        self.box = _SHAPE[1] - x1, y0, _SHAPE[1] - x0, y1
        return np.asarray(self.chance.uniform(0.08, 0.22) * ink)

    def _typed_rule(self) -> Ink:
        text = self.chance.choice(_SYMBOLS) * self.chance.randint(4, 24)
        ink = self._written(text, font_named(self.chance.choice(FONTS), _EM))
        x0, y0, x1, y1 = self.box
        spare = max(0, self.chance.randint(8, 24) - (y1 - y0)) // 2
        self.box = x0, y0 - spare, x1, y1 + spare
        return ink

    def _boxes(self) -> Ink:
        text = (self.chance.choice("□□□☐☐○◯●■") + " " * self.chance.randint(0, 2)) * 8
        return self._written(text[: self.chance.randint(3, 12)], font_named(FONTS[0], _EM))

    def _grain(self) -> Ink:
        """Of wood, cloth, skin or paper."""
        chance = self.chance
        along, across = 2 ** chance.uniform(1, 6), 2 ** chance.uniform(0.5, 4)
        field = self._field(along, across) + chance.random() * self._field(along / 3, across / 3)
        if chance.random() < 0.3:
            field = np.sin(np.indices(_SHAPE)[0] / chance.uniform(1, 5) + field)
        ink = (chance.uniform(0.1, 0.6) + chance.uniform(0.05, 0.35) * field).clip(0, 1)
        if chance.random() < 0.3:
            ink *= self._band()
        return self._dither(ink) if chance.random() < 0.25 else np.asarray(ink)

    def _dithered_rule(self) -> Ink:
        """Or a fold's shadow, or the edge of the paper."""
        wear = 1 + self.chance.uniform(0, 0.5) * self._field(2 ** self.chance.uniform(2, 6), 12)
        return self._dither(self.chance.uniform(0.15, 0.9) * wear * self._band())

    def _speckle(self) -> Ink:
        ink, chance = np.zeros(_SHAPE), self.chance
        spread, largest = chance.choice((6, 12, 40, 40)), chance.randint(2, 7)
        for _ in range(round(2 ** chance.uniform(4, 8.5) * spread / 12)):
            centre = chance.randrange(_SHAPE[1]), round(chance.gauss(1.5 * _EM, spread))
            axes = chance.randint(1, largest), chance.randint(1, largest)
            cv2.ellipse(ink, centre, axes, chance.uniform(0, 180), 0, 360, (1,), -1)
        return ink

    def _bars(self) -> Ink:
        """A bar code, a comb or a hatching."""
        rows, columns = np.indices(_SHAPE)
        bits = self.noise.random(999) < 0.5 if self.chance.random() < 0.5 else np.arange(999) % 3
        places = (columns + self.chance.choice((0, 0, 1)) * rows) // self.chance.randint(2, 6)
        return np.asarray((bits[places] == 0) * (np.abs(rows - 1.5 * _EM) < _EM / 2), float)

    def _photograph(self) -> Ink:
        picture = np.rot90(_portrait(), self.chance.randrange(4))
        width = self.chance.randint(60, 500)
        x, y = (self.chance.randrange(512 - side) for side in (width, width // 4))
        ink = cv2.resize(picture[y : y + width // 4, x : x + width], _SHAPE[::-1])
        return self._dither(ink) if self.chance.random() < 0.3 else ink

    def _field(self, along: float, across: float) -> np.ndarray:
        """Noise whose blobs have about these sizes."""
        knots = [2 + int(side / max(1, n)) for side, n in zip(_SHAPE, (across, along), strict=True)]
        return cv2.resize(self.noise.normal(size=knots), _SHAPE[::-1], None, 0, 0, cv2.INTER_CUBIC)

    def _band(self) -> np.ndarray:
        rows = np.indices(_SHAPE)[0] - 1.5 * _EM + self.chance.uniform(0, 2) * self._field(60, 99)
        band = np.exp(-(np.abs(rows / self.chance.uniform(3, 16)) ** self.chance.choice((2, 8))))
        second = np.roll(np.abs(rows) < 2, self.chance.randint(-16, 16), axis=0)
        return np.asarray(np.maximum(band, second * self.chance.choice((0, 0, 1))))

    def _dither(self, tone: Ink | float) -> Ink:
        dot = self.chance.choice((1, 2, 3, 4, 5))
        small = cv2.resize(tone + np.zeros(_SHAPE), None, fx=1 / dot, fy=1 / dot).clip(0, 1)
        diffused = np.asarray(Image.fromarray((255 * small).astype(np.uint8)).convert("1"))
        dots = self.chance.choice((diffused, self.noise.random(small.shape) < small))
        return cv2.resize(dots.astype(float), _SHAPE[::-1], interpolation=cv2.INTER_NEAREST)


def _word(first: int, count: int, chance: Random) -> str:
    alphabet = [chr(code) for code in range(first, first + count)]
    letters, marks = ([c for c in alphabet if unicodedata.category(c)[0] == k] for k in "LM")
    return "".join(
        chance.choice(letters) + (chance.choice(marks) if marks and chance.random() < 0.3 else "")
        for _ in range(chance.randint(2, 6))
    )


@cache
def _portrait() -> Ink:
    return (
        1 - np.asarray(Image.open(sample_file("sample_data/grace_hopper.jpg")).convert("L")) / 255
    )
