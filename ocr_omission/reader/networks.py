"""The two networks that rapidocr ships: one sees where text is, the other reads a line."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ocr_omission.reader.sessions import Network, session

_LINE_HEIGHT = 48
_STRIDE = 32
# Memory grows with a network's input, so large ones go in pieces.
_PIECE = 960
_LONGEST_LINE = 4000
_SAME_SHAPE = ("0Oo", "1Il", "Xx×", "Cc", "Ss", "Uu", "Vv", "Ww", "Zz")


@dataclass(frozen=True)
class Recognition:
    text: str
    centres: tuple[float, ...] = ()
    """Of each character, as a share of the line's width."""
    confidences: tuple[float, ...] = ()


def text_probability(image: np.ndarray) -> np.ndarray:
    """For each pixel of a grey image, the chance that it lies on the spine of a line of text."""
    height, width = image.shape
    padding = ((0, -height % _STRIDE), (0, -width % _STRIDE))
    padded = np.pad(image, padding, constant_values=255)
    result = np.zeros(padded.shape, np.float32)
    for top in range(0, height, _PIECE):
        for left in range(0, width, _PIECE):
            y, x = max(0, top - _STRIDE), max(0, left - _STRIDE)
            piece = padded[y : top + _PIECE + _STRIDE, x : left + _PIECE + _STRIDE]
            inner = _run("det", piece)[0, top - y :, left - x :][:_PIECE, :_PIECE]
            result[top : top + _PIECE, left : left + _PIECE] = inner
    return result[:height, :width]


def read_line(image: np.ndarray, squeeze: float = 1, by_shape: bool = False) -> Recognition:
    """Read one upright line of dark text on a light ground."""
    height, width = image.shape
    width = min(_LONGEST_LINE, max(16, round(squeeze * width * _LINE_HEIGHT / height)))
    method = cv2.INTER_AREA if height > _LINE_HEIGHT else cv2.INTER_CUBIC
    steps = _run("rec", cv2.resize(image, (width, _LINE_HEIGHT), interpolation=method))
    best = steps.argmax(axis=1)
    alphabet = _alphabet()
    emitted = np.flatnonzero((best != 0) & (best != np.r_[0, best[:-1]]))
    printed = [step for step in emitted if not alphabet[best[step]].isspace()]
    if not printed:
        return Recognition("")
    emitted = emitted[(emitted >= printed[0]) & (emitted <= printed[-1])]
    shapes = [_twins(best[step]) if by_shape else best[step] for step in emitted]
    return Recognition(
        "".join(alphabet[index] for index in best[emitted]),
        tuple(((emitted + 0.5) / len(steps)).tolist()),
        tuple(float(steps[at].sum()) for at in zip(emitted, shapes, strict=True)),
    )


def _run(network: Network, image: np.ndarray) -> np.ndarray:
    plane = image.astype(np.float32) / 127.5 - 1
    return session(network).run(None, {"x": np.stack([plane] * 3)[None]})[0][0]


@cache
def _twins(index: int) -> list[int]:
    """Doubt between characters of one shape is no doubt that a character is there."""
    alphabet = _alphabet()
    twins = next((group for group in _SAME_SHAPE if alphabet[index] in group), "")
    return [alphabet.index(twin) for twin in twins] or [index]


@cache
def _alphabet() -> list[str]:
    characters = session("rec").get_modelmeta().custom_metadata_map["character"]
    return ["", *characters.splitlines(), " "]
