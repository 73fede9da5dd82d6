"""Drawn pages in the cache, so that each is drawn once and keeps its bytes."""

import hashlib
import io
from base64 import b64decode, b64encode
from collections.abc import Callable

import pypdfium2
from PIL import Image

from eval.corpora.edgar import fax
from eval.corpora.edgar.browser import DPI, SCALE, UNBROKEN, Draw, versions
from eval.corpora.edgar.labels import Character, visible
from ocr_omission.cache import Cache, cache_key

# Raise this when a change to the drawing or the fax alters a page's pixels or characters.
_DRAWING_VERSION = 2


def drawn(markup: str, browser: Callable[[], Draw]) -> tuple[bytes, list[Character]]:
    key = cache_key("edgar", _DRAWING_VERSION, versions(), markup)
    if (stored := Cache().get(key)) is None:
        image, characters = browser()(markup)
        stored = [b64encode(image).decode(), characters]
        Cache().put(key, stored)
    image = b64decode(stored[0])
    characters = [Character(*character) for character in stored[1]]
    return image, visible(characters, Image.open(io.BytesIO(image)), SCALE)


def printed(markup: str, browser: Callable[[], Draw]) -> tuple[bytes, list[Character]]:
    markup = UNBROKEN + markup
    key = cache_key("edgar-pdf", _DRAWING_VERSION, versions(), markup)
    if (stored := Cache().get(key)) is None:
        pdf, characters = browser()(markup)
        with pypdfium2.PdfDocument(pdf) as document:
            image = document[0].render(DPI / 72).to_pil()
        stored = [b64encode(pdf).decode(), visible(characters, image, SCALE)]
        Cache().put(key, stored)
    return b64decode(stored[0]), [Character(*character) for character in stored[1]]


def faxed(page_id: str, clean: bytes) -> bytes:
    key = cache_key("edgar-fax", _DRAWING_VERSION, page_id, hashlib.sha256(clean).hexdigest())
    if (stored := Cache().get(key)) is None:
        stored = b64encode(fax.faxed(page_id, clean)).decode()
        Cache().put(key, stored)
    return b64decode(stored)
