"""From a format's coordinates to the pixels of the page as it is checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from ocr_omission.formats.page_output import PageOutput, Size, outlined
from ocr_omission.model.page import Block, Page, Point

# Where output does not say at what resolution its PDF was rendered, these are tried.
_USUAL_DPI = (300, 200, 150, 144, 72, 96, 100, 216, 400, 600)
_SHAPE_TOLERANCE = 0.03


@dataclass(frozen=True)
class Frame:
    """Boxes lie on a sheet of this size, which is the page turned anticlockwise by `turned`."""

    size: Size
    turned: int = 0

    def onto(self, page: Page, blocks: Sequence[Block]) -> list[Block]:
        if self == Frame((page.width, page.height)):
            return list(blocks)
        return [self._moved(block, page) for block in blocks]

    def _moved(self, block: Block, page: Page) -> Block:
        points = (self._point(p, page) for p in block.polygon or (block.box[:2], block.box[2:]))
        return outlined(block.text, points, block.confidence)

    def _point(self, point: Sequence[float], page: Page) -> Point:
        x, y = point[0] / self.size[0], point[1] / self.size[1]
        for _ in range(self.turned // 90):
            x, y = 1 - y, x
        return x * page.width, y * page.height


def frames_for(output: PageOutput, page: Page) -> list[Frame]:
    """Each frame that the file allows, the likeliest first; none if it describes another sheet.

    There can be several, as only some engines obey an EXIF tag or a PDF's /Rotate.
    """
    turns = dict.fromkeys([output.turned, (output.turned + page.rotation) % 360])
    return [Frame(size, turn) for turn in turns for size in _sizes(output, page, turn)]


def sheet(page: Page, turned: int, scale: float = 1) -> Size:
    """The size of the page in its file's own pixels, turned and scaled."""
    width, height = page.stored_size or (page.width, page.height)
    return (height * scale, width * scale) if turned % 180 else (width * scale, height * scale)


def same_shape(a: Size, b: Size) -> bool:
    return abs(a[0] * b[1] / (a[1] * b[0]) - 1) <= _SHAPE_TOLERANCE


def _sizes(output: PageOutput, page: Page, turned: int) -> list[Size]:
    stored = sheet(page, turned)
    shown = (page.height, page.width) if turned % 180 else (page.width, page.height)
    if size := output.size:
        fits = output.unit == "fraction" or same_shape(size, stored) or same_shape(size, shown)
        return [size] if fits else []
    if page.dpi and output.dpi and output.unit == "length":
        return [(shown[0] * output.dpi / page.dpi, shown[1] * output.dpi / page.dpi)]
    if page.dpi and page.from_pdf:
        resolutions = dict.fromkeys([output.dpi or _USUAL_DPI[0], *_USUAL_DPI])
        return [sheet(page, turned, dpi / page.dpi) for dpi in resolutions]
    return list(dict.fromkeys([stored, shown]))
