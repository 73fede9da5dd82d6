"""The two networks that rapidocr ships: one sees where text is, the other reads a line."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, Literal, NamedTuple

import cv2
import numpy as np
import onnxruntime

Network = Literal["det", "rec"]

_LINE_HEIGHT = 48
_STRIDE = 32
# Memory grows with a network's input, so large ones go in pieces.
_PIECE = 960
_LONGEST_LINE = 4000
_SAME_SHAPE = ("0Oo", "1Il", "Xx×", "Cc", "Ss", "Uu", "Vv", "Ww", "Zz")
_INNER_LAYER = b"p2o.pd_op.pool2d.1.0"
"""What the recogniser makes of the shapes at each step along a line, before it names them."""
_ON_A_LINE = 0.3
_LIKELY = 0.4
_GROWTH = 1.6


@dataclass(frozen=True)
class Recognition:
    traits: np.ndarray
    """The recogniser's inner view of the line as a whole, whether or not it can read it."""
    text: str = ""
    centres: tuple[float, ...] = ()
    """Of each character, as a share of the line's width."""
    confidences: tuple[float, ...] = ()


class Outline(NamedTuple):
    corners: np.ndarray
    """Clockwise."""
    presence: float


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
            inner = _run("det", piece)[0][0, 0, top - y :, left - x :][:_PIECE, :_PIECE]
            result[top : top + _PIECE, left : left + _PIECE] = inner
    return result[:height, :width]


def outlines_in(
    probability: np.ndarray, likely: float = _LIKELY, *, snug: bool = False
) -> list[Outline]:
    """The lines in the detection network's answer. A `snug` outline ignores a line's bulges."""
    spines = cv2.dilate((probability > _ON_A_LINE).astype(np.uint8), np.ones((2, 2), np.uint8))
    count, labels, bounds, _ = cv2.connectedComponentsWithStats(spines)
    outlines = []
    for label in range(1, count):
        left, top, width, height, _ = bounds[label]
        window = np.s_[top : top + height, left : left + width]
        spine = labels[window] == label
        points = np.argwhere(spine)[:, ::-1]
        (x, y), (w, h), angle = cv2.minAreaRect(points)
        if snug and (usual := len(points) / max(w, h, 1)) < 0.8 * min(w, h):
            across = np.radians(angle + 90 * (w > h))
            normal = np.array([np.cos(across), np.sin(across)])
            x, y = (x, y) + normal * np.median((points - (x, y)) @ normal)
            w, h = (w, usual) if w > h else (usual, h)
        presence = float(probability[window][spine].mean())
        if min(w, h) >= 2 and presence >= likely:
            # The network marks a line shrunk by a margin that follows from area and perimeter.
            margins = _GROWTH * w * h / (w + h)
            corners = cv2.boxPoints(((left + x, top + y), (w + margins, h + margins), angle))
            outlines.append(Outline(corners, presence))
    return outlines


def resized(grey: np.ndarray, scale: float) -> np.ndarray:
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def read_line(image: np.ndarray, squeeze: float = 1, by_shape: bool = False) -> Recognition:
    """Read one upright line of dark text on a light ground."""
    height, width = image.shape
    width = min(_LONGEST_LINE, max(16, round(squeeze * width * _LINE_HEIGHT / height)))
    method = cv2.INTER_AREA if height > _LINE_HEIGHT else cv2.INTER_CUBIC
    [steps], inner = _run("rec", cv2.resize(image, (width, _LINE_HEIGHT), interpolation=method))
    inner = inner.reshape(-1, len(steps))
    traits = np.r_[inner.mean(axis=1), inner.std(axis=1)]
    best = steps.argmax(axis=1)
    alphabet = _alphabet()
    emitted = np.flatnonzero((best != 0) & (best != np.r_[0, best[:-1]]))
    printed = [step for step in emitted if not alphabet[best[step]].isspace()]
    if not printed:
        return Recognition(traits)
    emitted = emitted[(emitted >= printed[0]) & (emitted <= printed[-1])]
    shapes = [_twins(best[step]) if by_shape else best[step] for step in emitted]
    return Recognition(
        traits,
        "".join(alphabet[index] for index in best[emitted]),
        tuple(((emitted + 0.5) / len(steps)).tolist()),
        tuple(float(steps[at].sum()) for at in zip(emitted, shapes, strict=True)),
    )


def _run(network: Network, image: np.ndarray) -> list[np.ndarray]:
    plane = image.astype(np.float32) / 127.5 - 1
    return session(network).run(None, {"x": np.stack([plane] * 3)[None]})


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


class _OneImageAtATime(onnxruntime.InferenceSession):
    """Quicker than a batch, which outgrows the processor's caches, and equal to a millionth."""

    def run(self, names: Any, feed: dict[str, np.ndarray]) -> list[np.ndarray]:
        run = super().run
        if len(feed["x"]) == 1:
            return run(names, feed)
        return [np.concatenate([run(names, {"x": image[None]})[0] for image in feed["x"]])]


@cache
def session(network: Network) -> onnxruntime.InferenceSession:
    # Found by path, as importing rapidocr takes longer than checking a page.
    path = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{network}_small.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Few inputs share a shape, so buffers kept for the next only pile up, to twice what is needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    model = Path(str(path)).read_bytes()
    if network == "rec":
        # Protocol buffers merge what is appended: here ModelProto.graph.output.name.
        model += _field(7, _field(12, _field(1, _INNER_LAYER)))
    return _OneImageAtATime(model, options, ["CPUExecutionProvider"])


def _field(number: int, content: bytes) -> bytes:
    return bytes([number << 3 | 2, len(content)]) + content
