"""A page and its findings as small images, made in the worker that holds the pixels."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from ocr_omission.model.boxes import enclosing
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block, Box, Page
from ocr_omission.views.groups import Group, grouped
from ocr_omission.views.report.excerpts import excerpts_for

_PAGE_PIXELS = 1_600_000
_CLEAN_PAGE_PIXELS = 400_000
_LONGEST_WEBP = 16_000
_CROP_PIXELS = 250_000
_CROP_LINES = 16
"""A crop's least width, in heights of a line."""
_SHOWN_LINE = 32
# A page that was not read at all has hundreds of findings; past this many they are only listed.
_MOST_CROPS = 200


@dataclass(frozen=True)
class Crop:
    image: str
    area: Box
    shown_width: int
    """In CSS pixels: enlarged until a line of text is easy to read."""


@dataclass(frozen=True)
class Picture:
    """Images are data addresses. `read` is an SVG path around the output's boxes."""

    image: str
    read: str
    crops: tuple[Crop, ...]
    """Of the first groups of findings."""
    excerpts: Sequence[str]
    """What the output says around each group."""


def draw(
    page: Page,
    findings: Sequence[Finding],
    blocks: Sequence[Block],
    excerpts: Sequence[str] | None = None,
) -> Picture:
    """Output without boxes needs its `excerpts` given."""
    whole = _encoded(page, (0, 0, page.width, page.height), _page_pixels(findings))
    groups = [group for group in grouped(findings) if group.box][:_MOST_CROPS]
    crops = tuple(_crop(page, group) for group in groups)
    read = "".join(_path(block) for block in blocks if block.has_text)
    return Picture(
        whole, read, crops, excerpts_for(findings, blocks) if excerpts is None else excerpts
    )


def _page_pixels(findings: Sequence[Finding]) -> int:
    return _PAGE_PIXELS if findings else _CLEAN_PAGE_PIXELS


def _crop(page: Page, group: Group) -> Crop:
    """With the words on either side, which the excerpt shows too."""
    x0, y0, x1, y1 = map(int, enclosing(finding.place for finding in group.findings))
    line = min(int(each.place[3] - each.place[1]) for each in group.findings)
    line = max(8, min(line, min(page.width, page.height) // 20))
    across, down = max(line, (_CROP_LINES * line - (x1 - x0)) // 2), line * 3 // 5
    left, top = min(max(0, x0 - across), page.width - 1), min(max(0, y0 - down), page.height - 1)
    right, bottom = min(page.width, x1 + across), min(page.height, y1 + down)
    area = left, top, max(left + 1, right), max(top + 1, bottom)
    return Crop(
        _encoded(page, area, _CROP_PIXELS), area, round((area[2] - left) * _SHOWN_LINE / line)
    )


def _encoded(page: Page, area: Box, most_pixels: int) -> str:
    x0, y0, x1, y1 = map(int, area)
    image = Image.fromarray(page.pixels[y0:y1, x0:x1])
    scale = min(
        (most_pixels / (image.width * image.height)) ** 0.5, _LONGEST_WEBP / max(image.size)
    )
    image.thumbnail((max(1, image.width * scale), max(1, image.height * scale)))
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=65, method=1)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def _path(block: Block) -> str:
    x0, y0, x1, y1 = block.box
    points = block.polygon or ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in points) + "Z"
