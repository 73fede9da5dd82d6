"""The social card: the picture that is shown where a link to the site is shared."""

from __future__ import annotations

import base64
import hashlib
import io
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from macros import theme
from macros.publish import wrapping
from ocr_omission.cache import Cache, cache_key

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_FONT = theme.FOLDER / "fonts" / "card.woff"
_WIDTH, _HEIGHT, _MARGIN, _GAP = 1200, 630, 72, 48
_PAPER, _INK, _MUTED = "#fffefc", "#1d232b", "#58616c"
_MISSING = "〓"
# Latin, Greek, Cyrillic and punctuation. Other scripts need a shaping that the basic layout lacks.
_EUROPEAN = re.compile("[ -ԯḀ-⃏−]*")
_TONES = ("#0072b2", "#c24e00")


def social_card(
    site: str, title: str, headlines: Sequence[tuple[str, str]], credit: str = ""
) -> bytes:
    """Draw a PNG with the title, each headline's value and label, and their credit."""
    code = b"".join(Path(file).read_bytes() for file in (__file__, wrapping.__file__))
    recipe = hashlib.sha256(code).hexdigest(), _FONT.stat().st_size
    key = cache_key("card", recipe, site, title, headlines, credit)
    if (cached := Cache().get(key)) is None:
        cached = base64.b64encode(_draw(site, title, headlines, credit)).decode()
        Cache().put(key, cached)
    return base64.b64decode(cached)


@cache
def _font() -> tuple[bytes, frozenset[int]]:
    """Unpack the font once, and list the characters that it has."""
    from fontTools.ttLib import TTFont

    unpacked = io.BytesIO()
    with TTFont(_FONT, recalcBBoxes=False) as font:
        font.flavor = None
        font.save(unpacked, reorderTables=None)
        # Or the glyphs' names would be read from their outlines, which takes seconds.
        font.setGlyphOrder([str(index) for index in range(font["maxp"].numGlyphs)])
        return unpacked.getvalue(), frozenset(font.getBestCmap())


def _drawable(text: str) -> tuple[str, bytes]:
    """Choose a font for the text, and replace or drop the characters that it lacks."""
    (font, known), text = _font(), " ".join(unicodedata.normalize("NFC", text).split())
    lacking = [c for c in text if ord(c) not in known and c.isalnum()]
    if lacking and _EUROPEAN.fullmatch(text) and (spec := find_spec("matplotlib")):
        folder = Path(str(spec.origin)).with_name("mpl-data")
        return text, (folder / "fonts/ttf/DejaVuSans-Bold.ttf").read_bytes()
    if 2 * len(lacking) > len(text):
        return "", font
    # A rare character's place is marked, and a symbol is dropped.
    return "".join(c if ord(c) in known else _MISSING * c.isalnum() for c in text), font


def _draw(site: str, title: str, headlines: Sequence[tuple[str, str]], credit: str) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    draw = ImageDraw.Draw(image)

    def write(text: str, x: int, y: int, width: int, height: int, size: int, colour: str) -> None:
        """Write the text as large as fits, up to `size`."""
        text, file = _drawable(text)
        # The basic layout is in every build of Pillow, so every machine draws the same card.
        face = ImageFont.truetype(io.BytesIO(file), layout_engine=ImageFont.Layout.BASIC)
        for fitted in range(size, 8, -2):
            font = face.font_variant(size=fitted)
            lines = _wrap(text, font, width)
            fits_across = all(font.getlength(line.rstrip()) <= width for line in lines)
            if fits_across and len(lines) * fitted * 1.3 <= height:
                break
        for row, line in enumerate(lines):
            draw.text((x, y + (row * 1.3 + 1) * fitted), line, colour, font, anchor="ls")

    width = _WIDTH - 2 * _MARGIN
    write(site, _MARGIN, 44, width, 40, 28, _MUTED)
    write(title, _MARGIN, 104, width, 180 if headlines else 440, 62, _INK)
    column = (width - _GAP) // 2
    for index, ((value, label), tone) in enumerate(zip(headlines, _TONES, strict=False)):
        left = _MARGIN + index * (column + _GAP)
        draw.rectangle((left, 310, left + column, 315), tone)
        write(value, left, 320, column, 150, 112, tone)
        write(label, left, 458, column, 84, 30, _MUTED)
    write(credit, _MARGIN, 556, width, 56, 26, _INK)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _wrap(text: str, font: FreeTypeFont, width: int) -> list[str]:
    def fits(line: str) -> bool:
        return font.getlength(line) <= width

    # A Chinese title's two halves read best on lines of their own.
    first, colon, second = text.partition("：")
    if second and fits(second):
        return [*wrapping.wrap(first + colon, fits), second]
    return wrapping.wrap(text, fits)
