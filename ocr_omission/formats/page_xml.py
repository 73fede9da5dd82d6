"""PAGE XML, 2010 to 2019. Its coordinates refer to the original image, whatever was done to it."""

from collections.abc import Iterator

from ocr_omission.formats._xml import Element, elements
from ocr_omission.formats.page_output import PageOutput, number, outlined, stated_size
from ocr_omission.model.page import Block, Point

NAME = "PAGE"
ROOT = "PcGts"


def read(data: bytes) -> Iterator[PageOutput]:
    for page in elements(data, "Page"):
        width, height = (number(page.get(name, "0")) for name in ("imageWidth", "imageHeight"))
        blocks = tuple(_finest_text(page))
        if not blocks and any((text.text or "").strip() for text in page.iter("{*}Unicode")):
            raise ValueError("its text has no coordinates")
        yield PageOutput(blocks, stated_size(width, height))


def _finest_text(element: Element) -> list[Block]:
    """Text may stand at every level, from region to word. The lowest that has any counts."""
    parts = (part for part in element.iterchildren("{*}*") if _holds_text(part))
    if blocks := [block for part in parts for block in _finest_text(part)]:
        return blocks
    variants = element.findall("{*}TextEquiv")
    if not variants or not (outline := _outline(element)):
        return []
    chosen = min(variants, key=lambda variant: number(variant.get("index", "0")))
    text = chosen.findtext("{*}Unicode") or chosen.findtext("{*}PlainText") or ""
    confidence = number(chosen.get("conf")) if chosen.get("conf") else None
    return [outlined(text, outline, confidence)] if text.strip() else []


def _holds_text(element: Element) -> bool:
    # TableCell is Transkribus's addition to the schema.
    return str(element.tag).endswith(("Region", "TableCell", "TextLine", "Word"))


def _outline(element: Element) -> list[Point]:
    coords = element.find("{*}Coords")
    if coords is None:
        return []
    pairs = [pair.split(",") for pair in coords.get("points", "").split()]
    # Before 2013, each point was an element.
    pairs += [[point.get("x"), point.get("y")] for point in coords.iter("{*}Point")]
    return [(number(x), number(y)) for x, y in pairs]
