"""Ink that is no text. Each is drawn at `x`, `y`, within 12 by 6 times the font's size `em`."""

from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from ocr_omission.model.boxes import Box


def _marker(image: Image.Image, x: float, y: float, side: float, kind: int, pen: int) -> None:
    draw, box = ImageDraw.Draw(image), (x, y, x + side, y + side)
    if kind < 4:
        shape = draw.ellipse if kind < 2 else draw.rectangle
        shape(box, 0 if kind % 2 else None, 0, pen)
    elif kind == 4:
        draw.line((x, y + side / 2, x + side, y + side / 2), 0, pen)
        draw.line((x + side / 2, y, x + side / 2, y + side), 0, pen)
    else:
        draw.polygon((x, y + side, x + side, y + side, x + side / 2, y), None, 0, pen)


def _boxes_and_bullets(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    kind, side = chance.choice((0, 0, 1, 2, 2, 2, 3)), chance.uniform(0.4, 1.8) * em
    across, down = chance.choice(((2.2 * em, 0), (0, side + em / 2), (side, 0)))
    pen = chance.randint(2, 4)
    for step in range(chance.randint(1, 3)):
        _marker(image, x + step * across, y + step * down, side, kind, pen)


def _scatter(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    kind, side, pen = chance.choice((0, 0, 0, *range(6))), chance.uniform(0.35, 0.7) * em, 2
    for _ in range(chance.randint(6, 22)):
        _marker(
            image, x + chance.uniform(1, 11) * em, y + chance.random() * 4 * em, side, kind, pen
        )
    _axes(image, x, y, em, chance)


def _axes(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    draw, base, tick = ImageDraw.Draw(image), y + 5 * em, chance.uniform(0.3, 0.8) * em
    draw.line((x, y, x, base, x + 12 * em, base), 0, 2)
    for step in range(1, 12, chance.randint(2, 4)):
        draw.line((x + step * em, base, x + step * em, base + tick), 0, 2)


def _chart(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    draw, bars, shade = ImageDraw.Draw(image), chance.random() < 0.5, chance.randrange(200)
    tops = [(x + step * em, y + chance.uniform(0, 4.5) * em) for step in range(1, 11, 2)]
    for left, top in tops if bars else ():
        draw.rectangle((left, top, left + (0.5 + shade % 3 / 2) * em, y + 5 * em), shade)
    if not bars:
        draw.line(tops, shade, 3)
    _axes(image, x, y, em, chance)


def _specks(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    for _ in range(chance.choice((5, 30, 120))):
        left, top = x + chance.random() * 12 * em, y + chance.random() * 6 * em
        _marker(image, left, top, chance.uniform(0.04, 0.33) * em, 1, 1)


def _dashes(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    dash, pen = chance.uniform(0.1, 0.9) * em, chance.randint(2, 4)
    for step in np.arange(0, 5 * em, dash + chance.uniform(0.2, 0.5) * em):
        ImageDraw.Draw(image).line((x, y + step, x, y + step + dash), 0, pen)
        ImageDraw.Draw(image).line((x + 3 * em + step, y, x + 3 * em + step + dash, y), 0, pen)


def _bar_code(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    module, square = chance.randint(3, 6), chance.random() < 0.3
    bits = np.random.RandomState(round(x)).random((21, 21) if square else (1, 70)) < 0.5
    size = (21 * module,) * 2 if square else (70 * module, round(chance.uniform(1, 3) * em))
    image.paste(Image.fromarray(bits).resize(size), (round(x), round(y)))


def _picture(image: Image.Image, x: float, y: float, em: int, chance: Random) -> None:
    """Noise at several scales, with edges, as in a photograph."""
    noise = np.random.RandomState(round(x))
    shape = 12 * em, 6 * em
    layers = [
        cv2.resize(noise.normal(size=(n, 2 * n)), shape, None, 0, 0, 2) for n in (2, 6, 18, 50)
    ]
    shades = 120 + 35 * layers[0] + 30 * np.sign(layers[1]) + 18 * layers[2] + 8 * layers[3]
    image.paste(Image.fromarray(shades.clip(0, 255).astype(np.uint8)), (round(x), round(y)))


def _signature(image: Image.Image, x: float, y: float, em: int, chance: Random) -> Box:
    turn = np.linspace(0, chance.uniform(8, 13) * np.pi, 400)
    xs = x + em * (1 + turn / 4 + chance.uniform(0.5, 1) * np.cos(turn) + 0.5 * np.sin(turn))
    ys = y + em * (2.5 - (1.1 + 0.7 * np.cos(turn / chance.uniform(1.5, 4))) * np.sin(turn))
    ImageDraw.Draw(image).line(np.column_stack([xs, ys]).ravel().tolist(), 20, chance.randint(2, 4))
    return Box(xs.min(), ys.min(), xs.max(), ys.max())


def _logo(image: Image.Image, x: float, y: float, em: int, chance: Random) -> Box:
    radius = chance.uniform(1.5, 3) * em
    for share, shade in (1, 0), (chance.uniform(0.5, 0.8), 255):
        circle = x + radius, y + radius, share * radius
        ImageDraw.Draw(image).regular_polygon(circle, chance.randint(3, 8), fill=shade)
    return Box(x, y, x + 2 * radius, y + 2 * radius)


CLUTTER = (*[_boxes_and_bullets] * 3, _scatter, _chart, _specks, _dashes, _bar_code, _picture)
DRAWINGS = {"signature": _signature, "logo": _logo}
