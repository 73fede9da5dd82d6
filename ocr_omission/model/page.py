"""The vocabulary: a page of pixels, and the blocks of text that an engine read on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ocr_omission.model.boxes import Box, Point, around

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RENDER_DPI = 300


@dataclass(frozen=True, slots=True)
class OutputBlock:
    """A word, line or paragraph that an engine read. `confidence` runs from 0 to 1."""

    text: str
    box: Box
    confidence: float | None = None
    polygon: tuple[Point, ...] | None = None

    @classmethod
    def from_polygon(
        cls, text: str, points: Iterable[Sequence[float]], confidence: float | None = None
    ) -> OutputBlock:
        polygon = tuple((float(x), float(y)) for x, y in points)
        return cls(text, around(polygon), confidence, polygon)

    @property
    def has_text(self) -> bool:
        """Only a block with text covers anything."""
        return bool(self.text.strip())


@dataclass(frozen=True, eq=False)
class Page:
    """One upright page with square pixels: 8-bit, either grey (H, W) or RGB (H, W, 3)."""

    pixels: NDArray[np.uint8] = field(repr=False)
    source: str = ""
    number: int = 1
    dpi: float | None = None
    stored_size: tuple[int, int] | None = None
    """Width and height in the file, where a fax's unequal resolutions were evened out."""
    rotation: int = 0
    """Clockwise degrees that were applied for the file's EXIF tag or a PDF's /Rotate."""
    from_pdf: bool = False

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def grey(self) -> NDArray[np.uint8]:
        import cv2

        if self.pixels.ndim == 2:
            return self.pixels
        return cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY).astype("uint8", copy=False)

    def bgr(self) -> NDArray[np.uint8]:
        import cv2

        code = cv2.COLOR_GRAY2BGR if self.pixels.ndim == 2 else cv2.COLOR_RGB2BGR
        return cv2.cvtColor(self.pixels, code).astype("uint8", copy=False)
