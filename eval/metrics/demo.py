"""One generated page with its layers, for the article's interactive figure."""

import io
from collections.abc import Sequence
from typing import Self

from eval.metrics.base import Metric, PageRecord, Records, View
from eval.metrics.base.facts import FACTS
from eval.metrics.detection import findings_for
from eval.metrics.ink import ink_masks
from eval.stored import demo as stored
from eval.stored.demo import Picture, Region
from ocr_omission.model.boxes import Box

_WIDTH = 900


class Demo(Metric, stored.Demo):
    probes = (FACTS,)
    # It publishes the page and its text.
    needs = frozenset({"generated", "facts", "boxes"})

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
    """Sharpened, and with the paper's grain whitened, as faint print is hard to read on a phone."""
    from PIL import Image, ImageFilter, ImageOps

    x0, y0, x1, y1 = box
    size = (round(3 * (x1 - x0)), round(3 * (y1 - y0)))
    page = Image.fromarray(view.page.pixels).convert("L")
    crop = page.resize(size, Image.Resampling.LANCZOS, (x0, y0, x1, y1))
    crop = crop.filter(ImageFilter.UnsharpMask(radius=2, percent=60, threshold=0))
    file = io.BytesIO()
    ImageOps.autocontrast(crop, cutoff=(0, 70)).save(file, "WEBP", quality=60)
    return file.getvalue()
