"""ALTO, versions 1 to 4, in any namespace."""

from collections.abc import Iterator

from ocr_omission.formats._xml import Element, elements
from ocr_omission.formats.page_output import PageOutput, Passage, number, outlined, stated_size
from ocr_omission.model.page import Block, Point

NAME = "ALTO"
ROOT = "alto"
_UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}
_PLACE = ("HPOS", "VPOS", "WIDTH", "HEIGHT")


def read(data: bytes) -> Iterator[PageOutput]:
    dpi, by_tesseract = None, False
    for element in elements(data, "MeasurementUnit", "softwareName", "Page"):
        content = (element.text or "").strip().lower()
        if element.tag.endswith("MeasurementUnit"):
            dpi = _UNITS_PER_INCH.get(content)
        elif element.tag.endswith("softwareName"):
            by_tesseract |= content.startswith("tesseract")
        else:
            yield _page(element, dpi, by_tesseract)


def _page(page: Element, dpi: int | None, by_tesseract: bool) -> PageOutput:
    lines = list(page.iter("{*}TextLine"))
    if not all(
        _has_place(line) or all(map(_has_place, line.findall("{*}String"))) for line in lines
    ):
        return PageOutput(
            passages=[Passage(_text(line)) for line in lines]
        )  # every place is optional
    return PageOutput(
        tuple(word for line in lines for word in _words(line, by_tesseract)),
        stated_size(number(page.get("WIDTH", "0")), number(page.get("HEIGHT", "0"))),
        unit="length" if dpi else "pixel",
        dpi=dpi,
    )


def _words(line: Element, by_tesseract: bool) -> list[Block]:
    strings = line.findall("{*}String")
    hyphen = line.find("{*}HYP")
    if not all(map(_has_place, strings)):
        # Line-level recognisers place the line alone.
        return [outlined(_text(line), _outline(line))]
    words = [
        outlined(string.get("CONTENT", ""), _outline(string), _confidence(string, by_tesseract))
        for string in strings
    ]
    if words and hyphen is not None:
        last = words.pop()
        x0, y0, x1, y1 = last.box
        end = number(hyphen.get("HPOS", str(x1))) + number(hyphen.get("WIDTH", "0"))
        words.append(Block(f"{last.text}-", (x0, y0, max(x1, end), y1), last.confidence))
    return words


def _text(line: Element) -> str:
    text = " ".join(string.get("CONTENT", "") for string in line.findall("{*}String"))
    return text if line.find("{*}HYP") is None else f"{text}-"


def _has_place(element: Element) -> bool:
    return bool(_outline(element))


def _outline(element: Element) -> list[Point]:
    if all(name in element.attrib for name in _PLACE):
        left, top, width, height = (number(element.get(name)) for name in _PLACE)
        return [(left, top), (left + width, top + height)]
    polygon = element.find("{*}Shape/{*}Polygon")
    flat = [] if polygon is None else polygon.get("POINTS", "").replace(",", " ").split()
    return list(zip(map(number, flat[::2]), map(number, flat[1::2]), strict=True))


def _confidence(string: Element, by_tesseract: bool) -> float | None:
    if not (value := string.get("WC")):
        return None
    # Tesseract writes "0." and then a percentage: 0.5 is 5% and 0.100 is 100%.
    return number(value.removeprefix("0.")) / 100 if by_tesseract else number(value)
