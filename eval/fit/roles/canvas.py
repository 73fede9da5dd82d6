"""A sheet to generate a page on, in points, which remembers the text that is written on it."""

import random
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from string import ascii_lowercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocr_omission.layout.artwork import window
from ocr_omission.layout.phrases import Phrase
from ocr_omission.model.boxes import Box, Point

_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneral", "STIXGeneralBol")
_LETTER_WIDTH = 0.48


class Canvas(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        sizes = [(595, 842), (612, 792), (440, 660), (420, 595), (792, 612), (800, 450)]
        self.width, self.height = self.choices(sizes, [8, 8, 3, 1, 1, 2])[0]
        self.paper = self.choice([255] * 14 + [240, 220, 50])
        self.grey = np.full((self.height, self.width), self.paper, np.uint8)
        self.phrases: list[Phrase] = []
        self.is_read = True
        """Whether what is written now is known as text, or is only ink, as in a picture."""
        self.is_chinese = self.odds(0.1)
        self.is_scan = self.odds(0.2)
        self.is_by_hand = self.odds(0.06)

    def odds(self, chance: float) -> bool:
        return self.random() < chance

    def words(self, letters: float) -> str:
        if self.is_chinese:
            return "文" * max(1, int(letters / 2))
        lengths = self.choices(range(2, 10), k=int(letters / 3) + 1)
        text = " ".join("".join(self.choices(ascii_lowercase, k=n)) for n in lengths)
        return text[: max(2, int(letters))].strip()

    def name(self, shortest: float, longest: float) -> str:
        case = self.choice([str.title, str.title, str.upper, str.capitalize])
        return case(self.words(self.uniform(shortest, max(shortest, longest))))

    def number(self, style: int) -> str:
        n = self.uniform(0, 99)
        forms = (
            f"{n:.0f}",
            f"{n:.1f}",
            f"{n:.0f}%",
            f"{n * 321:,.0f}",
            f"${n:.2f}",
            f"20{n:02.0f}",
        )
        return forms[style % len(forms)]

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        anchor: float = 0,
        *,
        sideways: bool = False,
    ) -> Box:
        """`anchor` is the share of its length that lies before the point."""
        length = _LETTER_WIDTH * size * (len(text) + text.count("文")) + 1
        box = Box(x - anchor * length, y, x + (1 - anchor) * length, y + 1.1 * size)
        if sideways:
            box = Box(x, y - anchor * length, x + 1.1 * size, y + (1 - anchor) * length)
        if self.is_read:
            self.phrases.append(Phrase(box, text))
        patch = self.grey[window(box)]
        if self.is_by_hand and not sideways:
            xs = np.arange(box[0], box[2], size / 5)
            loops = [(x + self.gauss(0, size / 6), y + size * self.uniform(0.1, 1)) for x in xs]
            for start in range(0, len(loops), 14):
                self.stroke(loops[start : start + self.randint(5, 11)], 30, 1 + int(size / 12))
        elif patch.size and (self.is_scan or not self.is_read):
            strip = _print(self.choice(_FONTS))
            start = self.randrange(500)
            ink = strip[:, start : start + int(length / size * 20) + 2]
            ink = cv2.resize(
                np.rot90(ink) if sideways else ink, patch.shape[::-1], interpolation=cv2.INTER_AREA
            )
            patch[:] = patch + (255.0 * (patch[0, 0] < 110) - patch) * ink / 255
        return box

    def fill(self, box: Box, shade: int) -> None:
        self.grey[window(box)] = shade

    def stroke(self, points: Sequence[Point] | np.ndarray, shade: int, weight: int = 1) -> None:
        cv2.polylines(self.grey, [np.array(points, np.int32)], False, (shade,), weight, cv2.LINE_AA)

    def rule(self, x0: float, y0: float, x1: float, y1: float, shade: int) -> None:
        self.fill(Box(x0, y0, x1 + 1, y1 + 1), shade)

    def frame(self, box: Box, shade: int) -> None:
        x0, y0, x1, y1 = map(int, box)
        cv2.rectangle(self.grey, (x0, y0), (x1, y1), (shade,))

    def disc(self, x: float, y: float, radius: float, shade: int, weight: int = -1) -> None:
        cv2.circle(self.grey, (int(x), int(y)), max(1, int(radius)), (shade,), weight, cv2.LINE_AA)

    def blotches(self, box: Box, finest: int) -> np.ndarray:
        """Noise about 0 in the shape of the box, with less of each finer grain."""
        shape = self.grey[window(box)].shape
        noise = np.random.default_rng(self.getrandbits(32))
        fading = self.uniform(0.3, 0.8)
        total = np.zeros(shape, np.float32)
        for n in range(finest if total.size else 0):
            coarse = noise.normal(0, fading**n, (3 * 2**n, 3 * 2**n)).astype(np.float32)
            total += cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)
        return total


@cache
def _print(font: str) -> np.ndarray:
    """A long line of type. At the size of a sketch, what it says does not show."""
    file = distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{font}.ttf")
    image = Image.new("L", (2200, 22))
    text = "The harbour board met in March to review 38,412 crossings and 7 repairs " * 4
    ImageDraw.Draw(image).text((0, 0), text, 255, ImageFont.truetype(str(file), 19))
    return np.asarray(image)
