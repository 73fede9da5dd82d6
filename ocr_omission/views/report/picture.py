"""A page and its findings as small images, made in a worker."""

import base64
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.finding import STRUCTURAL, Finding
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.result import PageResult, errors_first

_PAGE_PIXELS = 2_200_000
_CROP_PIXELS = 600_000
_LONGEST_SIDE = 16_000
_CROP_LINES = 16
"""A crop's least width, in heights of a line."""
_MOST_LINES = 18
_TABLE_LINES = 34
"""The width of a table's crop, in heights of a line, which fits on a phone."""
# A page that was not read at all has hundreds of findings; past this many they are only listed.
_MOST_CROPS = 200


@dataclass(frozen=True)
class Crop:
    image: str
    area: Box
    width_in_lines: float
    """By which the style sheet enlarges it until a line of text is easy to read."""


@dataclass(frozen=True)
class Picture:
    """Images are data addresses. `read` is an SVG path around the output's boxes."""

    image: str
    read: str
    crops: Sequence[Crop | None]
    """Of the first findings, as the report lists them."""


def draw(source: PageSource, result: PageResult, blocks: Sequence[OutputBlock] = ()) -> Picture:
    assert result.width and result.height, "a page that failed has no picture"
    image = _load(source)
    placed = errors_first(result.findings)[:_MOST_CROPS]
    return Picture(
        _encoded(image, _PAGE_PIXELS),
        "".join(_path(block) for block in blocks if block.has_text),
        [_crop(image, result.width, result.height, each) if each.box else None for each in placed],
    )


def _load(source: PageSource) -> Image.Image:
    """A PDF is drawn no larger than it is shown, which takes a quarter of the time."""
    with opened_pdf(source) as stream:
        if stream:
            from ocr_omission.decode import pdf

            with pdf.open_page(stream, source.name, source.number) as (page, dpi):
                pixels = math.prod(pdf.size_at(page, dpi))
                shrink = min(1, 0.99 * math.sqrt(_PAGE_PIXELS / pixels))
                # Halved at most, so that a poster's small print stays legible in its crops.
                return Image.fromarray(pdf.render(page, dpi * max(shrink, 0.48)))
    return Image.fromarray(source.load().pixels)


def _crop(image: Image.Image, width: int, height: int, finding: Finding) -> Crop:
    """With the words on either side. `width` and `height` are the page's, as boxes count them."""
    x0, y0, x1, y1 = finding.place
    line = max(
        8, min(_line_height(each, min(width, height)) for each in finding.parts or [finding])
    )
    across, down = max(line, (_CROP_LINES * line - (x1 - x0)) / 2), 0.6 * line
    if finding.table and finding.table.boxes:
        (x0, y0, x1, y1), across = _part_of_table(finding.place, finding.table, line), line
    elif y1 - y0 > _MOST_LINES * line:  # The picture of the page shows the rest.
        y0 = (finding.parts or [finding])[0].place.top or y0
        y1 = min(y1, y0 + _MOST_LINES * line)
    scale = image.width / width
    left = min(max(0, int((x0 - across) * scale)), image.width - 1)
    top = min(max(0, int((y0 - down) * scale)), image.height - 1)
    right = max(left + 1, min(image.width, round((x1 + across) * scale)))
    bottom = max(top + 1, min(image.height, round((y1 + down) * scale)))
    area = Box(left // scale, top // scale, math.ceil(right / scale), math.ceil(bottom / scale))
    encoded = _encoded(image.crop((left, top, right, bottom)), _CROP_PIXELS)
    return Crop(encoded, area, round(area.width / line, 1))


def _part_of_table(whole: Box, table: TableShown, line: float) -> Box:
    """Return the rows around the quoted values and, of a wide table, the columns around them."""
    values = enclosing(table.boxes if table.excerpt else table.boxes[:2])
    spare = max(0, _TABLE_LINES * line - values.width)
    left = max(whole.left, min(values.left - spare / 2, whole.right - values.width - spare))
    right = min(whole.right, left + values.width + spare)
    top = whole.top if values.top - whole.top < 14 * line else values.top - 4 * line
    return Box(left, top, right, min(whole.bottom, values.bottom + 3 * line))


def _line_height(finding: Finding, page_side: int) -> float:
    """A box may hold many lines: as many as its text needs or, in a table, of a usual size."""
    x0, y0, x1, y1 = finding.place
    if finding.table and finding.table.boxes:
        return min(box.height for box in finding.table.boxes[:2]) * 1.2
    if finding.kind in STRUCTURAL:
        return min(y1 - y0, page_side / 55)
    filled = math.sqrt(abs(2 * (x1 - x0) * (y1 - y0)) / max(1, len(finding.text)))
    return min(y1 - y0, filled, page_side / 20)


def _encoded(image: Image.Image, most_pixels: int) -> str:
    """JPEG, and a whole factor: WebP or a smooth resize would take longer than the check."""
    excess = max(math.sqrt(math.prod(image.size) / most_pixels), max(image.size) / _LONGEST_SIDE)
    encoded = io.BytesIO()
    image.reduce(math.ceil(excess)).save(encoded, "JPEG", quality=45, optimize=True)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def _path(block: OutputBlock) -> str:
    x0, y0, x1, y1 = block.box
    points = block.polygon or ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in points) + "Z"
