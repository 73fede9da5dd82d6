"""A sheet of paper to draw a generated page on. It labels what is drawn, then scans itself."""

import io
import math
import random
from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from eval.corpora.base import Fact, LabelledPage, Word, Zone
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box, area, enclosing, intersection
from ocr_omission.model.page import OutputBlock

Run = str | tuple[str, str]
"""Plain text, or a fact's value and kind."""


class Sheet:
    """Positions and sizes are in points. The font is Pillow's own, so every machine has it."""

    def __init__(self, chance: random.Random, points: tuple[int, int] = (612, 612)) -> None:
        self.chance = chance
        self.dpi = chance.choice((120, 150, 200))
        self.scale = self.dpi / 72
        width, height = (round(side * self.scale) for side in points)
        self.image = Image.new("RGB", (width, height), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.facts: list[Fact] = []
        self.words: list[Word] = []
        self.zones: list[Zone] = []

    def write(self, x: float, baseline: float, size: float, *runs: Run, shade: int = 0) -> None:
        font = ImageFont.load_default(size * self.scale)
        left, y = x * self.scale, baseline * self.scale
        for run in runs:
            boxes = []
            for word in _text(run).split():
                self.draw.text((left, y), word, (shade,) * 3, font, anchor="ls")
                boxes.append(Box(*self.draw.textbbox((left, y), word, font, anchor="ls")))
                self.words.append(Word(word, boxes[-1]))
                left += font.getlength(word) + 0.3 * size * self.scale
            if isinstance(run, tuple):
                self.facts.append(Fact(*run, enclosing(boxes)))

    def write_right(self, x: float, baseline: float, size: float, run: Run) -> None:
        width = ImageFont.load_default(size * self.scale).getlength(_text(run)) / self.scale
        self.write(x - width, baseline, size, run)

    def rule(self, *ends: float) -> None:
        self.draw.line([end * self.scale for end in ends], "black", round(self.scale / 2))

    def sign(self, x: float, y: float) -> None:
        loops, sway = self.chance.uniform(5, 9) * math.tau, self.chance.uniform(1.3, 2.7)
        stroke = [
            (
                (x + 130 * t + 9 * math.cos(loops * t)) * self.scale,
                (y + (20 - 11 * t) * math.sin(loops * t) * math.cos(sway * 5 * t)) * self.scale,
            )
            for t in (step / 400 for step in range(401))
        ]
        self.draw.line(stroke, (20, 30, 110), round(self.scale), joint="curve")
        self._add_zone("signature", OutputBlock.from_polygon("", stroke).box)

    def stamp(self, x: float, y: float) -> None:
        layer = Image.new("RGB", self.image.size, "white")
        draw, red = ImageDraw.Draw(layer), (205, 60, 60)
        x, y, radius = x * self.scale, y * self.scale, 36 * self.scale
        for ring in (radius, 0.8 * radius):
            draw.circle((x, y), ring, outline=red, width=round(1.5 * self.scale))
        turns = (math.tau * (point * 2 / 5 - 0.25) for point in range(5))
        draw.polygon(
            [(x + radius / 2 * math.cos(t), y + radius / 2 * math.sin(t)) for t in turns], red
        )
        self.image.paste(ImageChops.multiply(self.image, layer))
        self._add_zone("stamp", Box(x - radius, y - radius, x + radius, y + radius))

    def scan(self, name: str) -> LabelledPage:
        """Skew, blur, fade, grain and compress the sheet, and skew its labels with it."""
        angle = self.chance.uniform(-1, 1)
        image = self.image.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white")
        image = image.filter(ImageFilter.GaussianBlur(self.chance.uniform(0.4, 1.0)))
        ink, paper = self.chance.randint(10, 70), self.chance.randint(230, 250)
        noise = np.random.RandomState(self.chance.getrandbits(32))
        grain = noise.normal(0, self.chance.uniform(2, 8), (image.height, image.width, 1))
        pixels = ink + np.asarray(image) * ((paper - ink) / 255) + grain
        file = io.BytesIO()
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
            file, "JPEG", quality=self.chance.randint(35, 75), dpi=(self.dpi, self.dpi)
        )
        return LabelledPage(
            name,
            name,
            PageSource(f"{name}.jpg", file.getvalue()),
            tuple(replace(f, box=f.box and self._turned(f.box, angle)) for f in self.facts),
            tuple(replace(word, box=self._turned(word.box, angle)) for word in self.words),
            tuple(replace(zone, box=self._turned(zone.box, angle)) for zone in self.zones),
        )

    def _add_zone(self, kind: str, box: Box) -> None:
        occluded = any(area(intersection(box, word.box)) for word in self.words)
        self.zones.append(Zone(kind, box, occluded))

    def _turned(self, box: Box, degrees: float) -> Box:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        cx, cy = self.image.width / 2, self.image.height / 2
        corners = [(x - cx, y - cy) for x in (box.left, box.right) for y in (box.top, box.bottom)]
        turned = [
            (round(cx + x * cos + y * sin), round(cy - x * sin + y * cos)) for x, y in corners
        ]
        return OutputBlock.from_polygon("", turned).box


def _text(run: Run) -> str:
    return run if isinstance(run, str) else run[0]
