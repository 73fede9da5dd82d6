"""Lay an output's boxes on its page, or say why they do not belong there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files import snugness
from ocr_omission.formats.page_output import PageOutput, Size, outlined
from ocr_omission.model.boxes import Box, Point
from ocr_omission.model.page import OutputBlock, Page

# Where output does not say at what resolution its PDF was rendered, these are tried.
_USUAL_DPI = (300, 200, 150, 144, 72, 96, 100, 216, 400, 600)
_SHAPE_TOLERANCE = 0.03
_INKED = 0.9
_SCALES = np.geomspace(1 / 8, 8, 3000)
_SHIFTS = np.linspace(-0.2, 0.2, 161)
_CONVINCING_SHARE = 0.4
_FEWEST_BLOCKS = 3


class MisalignedError(OcrOmissionError):
    """The boxes do not fit the ink. `blocks` are where they fell."""

    def __init__(self, reason: str, blocks: Sequence[OutputBlock] = (), *, proven: bool) -> None:
        super().__init__(reason)
        self.blocks = blocks
        self.proven = proven
        """The file's page size, or a correction that fits, shows the cause."""


def place(output: PageOutput, page: Page) -> list[OutputBlock]:
    """The output's blocks with text, in the page's pixels. Raises MisalignedError."""
    blocks = [block for block in output.blocks if block.has_text]
    if not blocks:
        return []
    grey, sample = page.grey(), snugness.sample(blocks)
    stated = _frames_for(output, page)
    # A page size can be wrong while the boxes are right.
    frames = stated or [_Frame(_sheet(page, output.turned), output.turned)]
    frame = frames[0]
    if len(frames) > 1:
        frame = max(frames, key=lambda frame: snugness.snug_share(grey, frame.onto(page, sample)))
    if snugness.fits(grey, frame.onto(page, sample)):
        return frame.onto(page, blocks)

    assumed = frame if stated or not output.size else _Frame(output.size, output.turned)
    correction = _find_correction(page, sample, assumed)
    if correction and page.from_pdf and not output.size:
        # A PDF has no pixels of its own, so any resolution is as right as another.
        rescaled = correction.frame.turned == frame.turned and not any(correction.shift)
        if rescaled and snugness.fits(grey, correction.frame.onto(page, sample)):
            return correction.frame.onto(page, blocks)
    if output.loose and stated and not correction:
        inked = sum(snugness.has_ink(grey, block) for block in frame.onto(page, sample))
        if inked >= _INKED * len(sample):
            return frame.onto(page, blocks)
    if not stated:
        reason = _other_shape(assumed, page)
    elif correction:
        reason = correction.cause(page, assumed)
    else:
        reason = _other_page(frame.onto(page, sample), page)
    reason = f"{reason} {output.caveat}" if output.caveat else reason
    proven = bool(correction or not stated or output.caveat)
    raise MisalignedError(reason, frame.onto(page, blocks), proven=proven)


@dataclass(frozen=True)
class _Frame:
    """Boxes lie on a sheet of this size, which is the page turned anticlockwise by `turned`."""

    size: Size
    turned: int = 0

    def onto(self, page: Page, blocks: Sequence[OutputBlock]) -> list[OutputBlock]:
        if self == _Frame((page.width, page.height)):
            return list(blocks)
        return [self._moved(block, page) for block in blocks]

    def _moved(self, block: OutputBlock, page: Page) -> OutputBlock:
        points = (self._point(p, page) for p in block.polygon or (block.box[:2], block.box[2:]))
        return outlined(block.text, points, block.confidence)

    def _point(self, point: Sequence[float], page: Page) -> Point:
        x, y = point[0] / self.size[0], point[1] / self.size[1]
        for _ in range(self.turned // 90):
            x, y = 1 - y, x
        return x * page.width, y * page.height


def _frames_for(output: PageOutput, page: Page) -> list[_Frame]:
    """Each frame that the file allows, the likeliest first; none if it describes another _sheet.

    There can be several, as only some engines obey an EXIF tag or a PDF's /Rotate.
    """
    turns = dict.fromkeys([output.turned, (output.turned + page.rotation) % 360])
    return [_Frame(size, turn) for turn in turns for size in _sizes(output, page, turn)]


def _sheet(page: Page, turned: int, scale: float = 1) -> Size:
    """The size of the page in its file's own pixels, turned and scaled."""
    width, height = page.stored_size or (page.width, page.height)
    return (height * scale, width * scale) if turned % 180 else (width * scale, height * scale)


def _same_shape(a: Size, b: Size) -> bool:
    return abs(a[0] * b[1] / (a[1] * b[0]) - 1) <= _SHAPE_TOLERANCE


def _sizes(output: PageOutput, page: Page, turned: int) -> list[Size]:
    stored = _sheet(page, turned)
    shown = (page.height, page.width) if turned % 180 else (page.width, page.height)
    if size := output.size:
        fits = output.unit == "fraction" or _same_shape(size, stored) or _same_shape(size, shown)
        return [size] if fits else []
    if page.dpi and output.dpi and output.unit == "length":
        return [(shown[0] * output.dpi / page.dpi, shown[1] * output.dpi / page.dpi)]
    if page.dpi and page.from_pdf:
        resolutions = dict.fromkeys([output.dpi or _USUAL_DPI[0], *_USUAL_DPI])
        return [_sheet(page, turned, dpi / page.dpi) for dpi in resolutions]
    return list(dict.fromkeys([stored, shown]))


@dataclass(frozen=True)
class _Correction:
    """The boxes would fit in this frame, then moved by `shift` pixels."""

    frame: _Frame
    shift: tuple[float, float] = (0, 0)

    def cause(self, page: Page, assumed: _Frame) -> str:
        if turn := (self.frame.turned - assumed.turned) % 360:
            degrees = min(turn, 360 - turn)
            return f"The boxes are rotated by {degrees} degrees: the OCR read a rotated copy."
        if any(self.shift):
            x, y = (round(-distance) for distance in self.shift)
            return f"The boxes are shifted by ({x}, {y}) px: the OCR read a cropped or padded copy."
        scale = self.frame.size[0] / assumed.size[0]
        return f"The boxes are at {scale:.2f} times the page's scale: the OCR read a resized copy."


def _find_correction(
    page: Page, blocks: Sequence[OutputBlock], assumed: _Frame
) -> _Correction | None:
    """`blocks` are a sample, in the file's coordinates."""
    grey = page.grey()

    def share(correction: _Correction) -> float:
        dx, dy = correction.shift
        placed = [
            replace(
                b,
                box=Box(b.box.left + dx, b.box.top + dy, b.box.right + dx, b.box.bottom + dy),
                polygon=None,
            )
            if dx or dy
            else b
            for b in correction.frame.onto(page, blocks)
        ]
        return snugness.snug_share(grey, placed)

    candidates = [
        _Correction(_Frame(size, turned))
        for turned in (0, 90, 180, 270)
        for size in (_sheet(page, turned), assumed.size)
    ]
    # A free search can place one or two boxes on almost any page.
    if len(blocks) >= _FEWEST_BLOCKS:
        candidates += _searched(page, blocks, assumed)
    best = max(candidates, key=share)
    needed = max(_CONVINCING_SHARE, min(1, _FEWEST_BLOCKS / len(blocks)))
    return best if best != _Correction(assumed) and share(best) >= needed else None


def _searched(page: Page, blocks: Sequence[OutputBlock], assumed: _Frame) -> Iterator[_Correction]:
    strokes = snugness.Strokes(page)
    boxes = np.array([block.box for block in assumed.onto(page, blocks)])
    scale = float(_SCALES[strokes.contrast(boxes * _SCALES[:, None, None]).argmax()])
    yield _Correction(replace(assumed, size=(assumed.size[0] / scale, assumed.size[1] / scale)))
    shifts = np.stack(np.meshgrid(_SHIFTS * page.width, _SHIFTS * page.height), -1).reshape(-1, 2)
    dx, dy = shifts[strokes.contrast(boxes[:20] + np.tile(shifts, 2)[:, None]).argmax()]
    yield _Correction(assumed, (float(dx), float(dy)))


def _other_shape(frame: _Frame, page: Page) -> str:
    width, height = frame.size
    turned = _same_shape(frame.size, _sheet(page, frame.turned + 90))
    return (
        f"The output is for a page of {width:g} x {height:g}, and this one is "
        f"{page.width} x {page.height} px: the OCR read "
        + ("a rotated copy." if turned else "another page, or a cropped copy.")
    )


def _other_page(sample: Sequence[OutputBlock], page: Page) -> str:
    if 4 * sum(b.box.left > page.width or b.box.top > page.height for b in sample) > len(sample):
        return "Many boxes lie off the page: the output is for another page or a larger scale."
    return (
        "The boxes do not sit on the text: the output is probably for another page, "
        "or for a straightened or rotated copy."
    )
