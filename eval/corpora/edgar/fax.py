"""A clean page as a fax machine would deliver it: askew, coarse, and in black and white."""

import hashlib
import io
import math
from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from eval.corpora.base import LabelledPage
from eval.corpora.edgar.browser import DPI
from eval.corpora.edgar.filings import SEED
from ocr_omission.model.boxes import Box

# Across and down, in a Group 3 fax's standard mode.
FAX_DPI = (204, 98)
_MOST_SKEW_DEGREES = 0.5
_BLUR, _GRAIN, _THRESHOLD = 0.4, 10, 165
_SPECKS_PER_PIXEL = 5e-5


def faxed(page_id: str, clean: bytes) -> bytes:
    """A PNG of the clean page's size."""
    chance = _chance(page_id)
    image = Image.open(io.BytesIO(clean)).convert("L")
    image = image.rotate(_skew(page_id), Image.Resampling.BICUBIC, fillcolor=255)
    sensor = (round(image.width * FAX_DPI[0] / DPI), round(image.height * FAX_DPI[1] / DPI))
    light = np.asarray(
        image.filter(ImageFilter.GaussianBlur(_BLUR)).resize(sensor, Image.Resampling.LANCZOS)
    )
    white = light + chance.normal(0, _GRAIN, light.shape) > _THRESHOLD
    white &= chance.random_sample(light.shape) > _SPECKS_PER_PIXEL
    received = Image.fromarray(white).convert("L").resize(image.size, Image.Resampling.BILINEAR)
    file = io.BytesIO()
    received.save(file, "PNG", dpi=(DPI, DPI), compress_level=3)
    return file.getvalue()


def skewed(page: LabelledPage, size: tuple[int, int]) -> LabelledPage:
    """The labels, moved to where the fax has their ink."""
    angle = math.radians(_skew(page.id))

    def moved(box: Box) -> Box:
        xs = [x + (y - size[1] / 2) * angle for x in box[::2] for y in box[1::2]]
        ys = [y - (x - size[0] / 2) * angle for x in box[::2] for y in box[1::2]]
        return Box(round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys)))

    return replace(
        page,
        facts=tuple(replace(fact, box=fact.box and moved(fact.box)) for fact in page.facts),
        words=tuple(replace(word, box=moved(word.box)) for word in page.words),
    )


def _skew(page_id: str) -> float:
    return float(_chance(page_id).uniform(-_MOST_SKEW_DEGREES, _MOST_SKEW_DEGREES))


def _chance(page_id: str) -> np.random.RandomState:
    return np.random.RandomState(list(hashlib.sha256(f"{SEED}:{page_id}".encode()).digest()))
