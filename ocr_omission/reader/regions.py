"""Read the line within four corners, from the page's own pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, Point
from ocr_omission.model.reading import Line
from ocr_omission.reader.networks import Recognition, read_line
from ocr_omission.reader.verdict import likeness_to_type

_SURE = 0.9
_TALL = 1.5


@dataclass(frozen=True)
class Look:
    """One way to show a line to the recogniser. Two ways seldom make the same mistake."""

    squeeze: float = 1
    """Scales the line's length, and with it the time taken."""
    beside: float = 0
    """More of the page at each end, in heights of the line."""
    above: float = 0
    """The same above and below. Less than 0 makes the type larger."""
    blur: float = 0
    """In heights of the line. It joins the dots of a halftone or of a dot-matrix printer."""
    binary: bool = False
    stretch: bool = False
    """Makes pale type black on white."""
    by_shape: bool = False
    """Doubt between characters of one shape, such as 0 and O, does not lower the confidence."""


PLAIN = Look()


def read_region(
    grey: np.ndarray, corners: Sequence[Point] | np.ndarray, look: Look = PLAIN
) -> Line:
    """`corners` run clockwise from the text's own top left."""
    outline = widened(np.asarray(corners, float), look.beside, look.above)
    read = recognise(grey, outline, look)
    centres, confidences = np.round([read.centres, read.confidences], 4).tolist()
    presence = round(likeness_to_type(read.traits), 3)
    return Line(read.text, outline.round(1).tolist(), centres, confidences, presence=presence)


def recognise(grey: np.ndarray, outline: np.ndarray, look: Look) -> Recognition:
    width, height = max(1, round(length_of(outline))), max(1, round(height_of(outline)))
    upright = np.array([(0, 0), (width, 0), (width, height)], np.float32)
    transform = cv2.getAffineTransform(outline[:3].astype(np.float32), upright)
    crop = cv2.warpAffine(
        grey, transform, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    contrast = math.log1p(np.ptp(crop))
    if look.blur:
        crop = cv2.GaussianBlur(crop, (0, 0), look.blur * height)
    if look.stretch:
        crop = cv2.normalize(crop, crop, 0, 255, cv2.NORM_MINMAX)
    if look.binary:
        crop = cv2.threshold(crop, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    read = read_line(crop, look.squeeze, look.by_shape)
    return replace(read, traits=np.r_[read.traits, contrast])


def read_either_way(grey: np.ndarray, corners: np.ndarray, look: Look = PLAIN) -> Line:
    """A tall outline holds a narrow character, or text that runs up or down the page."""
    upright, downward, inverted, upward = turns(corners)
    length, height = length_of(corners), height_of(corners)
    if height > _TALL * length:
        ways = [upright, downward, upward] if height < 3 * length else [downward, upward]
    else:
        ways = [upright, inverted] if length > 3 * height else [upright]
    best = read_region(grey, ways[0], look)
    for way in ways[1:]:
        if best.confidence() < _SURE:
            best = max(best, read_region(grey, way, look), key=certainty)
    return best


def shows_through(grey: np.ndarray, line: Line) -> bool:
    """Print on the other side of the sheet is illegible, and reads well in a mirror."""
    if line.legible or line.presence < 0.5 or line.length < 4 * line.height:
        return False
    a, b, c, d = line.corners
    return read_region(grey, [b, a, d, c]).legible


def certainty(line: Line) -> float:
    """Text that is read the wrong way up gives few characters, and doubtful ones."""
    return line.confidence() ** 4 * len(line.text.replace(" ", ""))


def corners_of(box: Box) -> np.ndarray:
    x0, y0, x1, y1 = box
    return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], float)


def widened(corners: np.ndarray, beside: float, above: float) -> np.ndarray:
    """With margins, in heights of the line."""
    along = (corners[1] - corners[0]) * beside * height_of(corners) / max(1, length_of(corners))
    down = (corners[3] - corners[0]) * above
    return corners + np.array([-along - down, along - down, along + down, down - along])


def turns(corners: np.ndarray) -> list[np.ndarray]:
    return [np.roll(corners, -quarters, axis=0) for quarters in range(4)]


def facing(corners: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """The same outline, starting at the corner from which it runs most nearly in `direction`."""
    return max(turns(corners), key=lambda way: (way[1] - way[0]) @ direction / length_of(way))


def length_of(corners: np.ndarray) -> float:
    return math.dist(corners[0], corners[1])


def height_of(corners: np.ndarray) -> float:
    return math.dist(corners[0], corners[3])
