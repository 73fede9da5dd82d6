"""One generated page with its layers, for the article's interactive figure."""

import io
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field

from eval.metrics.base import Entry, Metric, PageRecord, Records, Table, View
from eval.metrics.detection import findings_for
from eval.metrics.helpers.facts import FACTS
from eval.metrics.helpers.ink import ink_masks
from ocr_omission.model.boxes import Box
from ocr_omission.score.constants import SILENT_OUTCOMES

# In the image's pixels. At a phone's width, a close-up makes the finest print legible.
_CLOSE_UP_WIDTH = 140
_CLOSE_UP_MARGIN = 8
_CLOSE_UPS = 4

_WIDTH = 900


class Region(Table):
    box: list[float] = Field(min_length=4, max_length=4)
    text: str
    kind: str = ""
    """A lost fact's outcome, or a finding's kind."""


class Picture(Table):
    box: list[float] = Field(min_length=4, max_length=4)
    image: str


class Demo(Metric):
    """What the engine and `check` made of the page, in the image's pixels."""

    current_version = 2
    probes = (FACTS,)
    # It publishes the page and its text.
    needs = frozenset({"generated", "facts", "boxes"})

    page: str
    width: int
    height: int
    image: str
    ink: str
    """A PNG of the image's size, opaque where ink lies outside every block."""
    blocks: list[Region]
    lost: list[Region]
    """Every fact that was not found, the misread ones too."""
    findings: list[Region]
    close_ups: list[Picture] = Field(default_factory=list)
    """Of the `enlarged` facts, from the scan's own pixels. The first release pinned none."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        worst = max(records.pages, key=_losses)
        view = records.view(worst.id)
        scale = _WIDTH / view.page.width
        size = (_WIDTH, round(view.page.height * scale))

        def region(box: Box, text: str, kind: str = "") -> Region:
            return Region(box=[round(float(edge) * scale, 1) for edge in box], text=text, kind=kind)

        picture, ink = _pictures(view, size)
        lost = [
            (view.labels.facts[r.fact], r.outcome) for r in worst[FACTS].items if not r.is_found
        ]
        demo = cls(
            page=worst.id,
            width=size[0],
            height=size[1],
            image=records.attach("page", picture, ".webp"),
            ink=records.attach("ink", ink, ".png"),
            blocks=[region(block.box, block.text) for block in view.blocks],
            lost=[region(fact.box, fact.value, outcome) for fact, outcome in lost if fact.box],
            findings=[region(f.place, f.text, f.kind) for f in findings_for(view, view.blocks)],
        )
        for number, fact in enumerate(demo.enlarged, start=1):
            window = demo.window(fact)
            crop = _close_up(view, [edge / scale for edge in window])
            image = records.attach(f"close-up-{number}", crop, ".webp")
            demo.close_ups.append(Picture(box=window, image=image))
        return demo

    @property
    def silently_lost(self) -> list[Region]:
        return [fact for fact in self.lost if fact.kind in SILENT_OUTCOMES]

    @property
    def enlarged(self) -> list[Region]:
        return self.silently_lost[:_CLOSE_UPS]

    def window(self, fact: Region) -> list[float]:
        """The part of the page that a fact's close-up shows."""
        x0, y0, x1, y1 = fact.box
        width = min(max(_CLOSE_UP_WIDTH, x1 - x0 + 2 * _CLOSE_UP_MARGIN), self.width)
        left = min(max(0, (x0 + x1 - width) / 2), self.width - width)
        top, bottom = max(0, y0 - _CLOSE_UP_MARGIN), min(self.height, y1 + _CLOSE_UP_MARGIN)
        return [round(edge, 1) for edge in (left, top, left + width, bottom)]

    def figures(self) -> Iterator[Entry]:
        return iter(())

    @property
    def files(self) -> list[str]:
        return [self.image, self.ink, *(picture.image for picture in self.close_ups)]


def _losses(page: PageRecord) -> tuple[int, int]:
    return sum(fact.outcome == "unboxed" for fact in page[FACTS].items), page[FACTS].not_found


def _pictures(view: View, size: tuple[int, int]) -> tuple[bytes, bytes]:
    import numpy as np
    from PIL import Image

    picture, ink = io.BytesIO(), io.BytesIO()
    small = Image.fromarray(view.page.pixels).resize(size, Image.Resampling.LANCZOS)
    small.save(picture, "WEBP", quality=50)
    mask = Image.fromarray(ink_masks(view)[1].astype(np.uint8) * 255)
    kept = np.asarray(mask.resize(size, Image.Resampling.BOX)) > 64
    Image.fromarray(~kept).save(ink, "PNG", transparency=1, optimize=True)
    return picture.getvalue(), ink.getvalue()


def _close_up(view: View, box: Sequence[float]) -> bytes:
    """Crop and enlarge a box, sharpened and whitened so that faint print shows on a phone."""
    from PIL import Image, ImageFilter, ImageOps

    x0, y0, x1, y1 = box
    size = (round(3 * (x1 - x0)), round(3 * (y1 - y0)))
    page = Image.fromarray(view.page.pixels).convert("L")
    crop = page.resize(size, Image.Resampling.LANCZOS, (x0, y0, x1, y1))
    crop = crop.filter(ImageFilter.UnsharpMask(radius=2, percent=60, threshold=0))
    file = io.BytesIO()
    ImageOps.autocontrast(crop, cutoff=(0, 70)).save(file, "WEBP", quality=60)
    return file.getvalue()
