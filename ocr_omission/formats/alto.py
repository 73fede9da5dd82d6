"""ALTO, versions 1 to 4, in any namespace."""

from collections.abc import Iterator

from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    boxed,
    number,
    outlined,
    stated_size,
    unboxed,
)
from ocr_omission.formats.xml_file import Element, is_xml_of, numbers, open_xml
from ocr_omission.model.boxes import Box, Point
from ocr_omission.model.page import OutputBlock

_UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}
_PLACE = ("HPOS", "VPOS", "WIDTH", "HEIGHT")


def _alto(text: str) -> Iterator[PageOutput]:
    file, dpi, by_tesseract = open_xml(text), None, False
    for element in file.elements("{*}MeasurementUnit", "{*}softwareName", "{*}Page"):
        content, lines = (element.text or "").strip().lower(), list(element.iter("{*}TextLine"))
        if element.tag.endswith("MeasurementUnit"):
            dpi = _UNITS_PER_INCH.get(content)
        elif element.tag.endswith("softwareName"):
            by_tesseract |= content.startswith("tesseract")
        elif all(_alto_outline(line) or _has_placed_words(line) for line in lines):
            words = (each for line in lines for each in _alto_words(line, by_tesseract))
            placed = ((block, file.passage(holder, block.text)) for holder, block in words)
            size = stated_size(*numbers(element, "WIDTH", "HEIGHT"))
            yield boxed(placed, size, unit="length" if dpi else "pixel", dpi=dpi)
        else:  # every place is optional
            yield unboxed(file.passage(line, _alto_text(line)) for line in lines)
        element.clear()


def _alto_words(line: Element, by_tesseract: bool) -> list[tuple[Element, OutputBlock]]:
    if not _has_placed_words(line):  # Line-level recognisers place the line alone.
        return [(line, outlined(_alto_text(line), _alto_outline(line)))]
    words = []
    for string in line.findall("{*}String"):
        score = string.get("WC") or None
        # Tesseract writes "0." and then a percentage: 0.5 is 5% and 0.100 is 100%.
        score = score and (
            number(score.removeprefix("0.")) / 100 if by_tesseract else number(score)
        )
        words.append((string, outlined(string.get("CONTENT", ""), _alto_outline(string), score)))
    if words and (hyphen := line.find("{*}HYP")) is not None:
        string, last = words.pop()
        x0, y0, x1, y1 = last.box
        end = number(hyphen.get("HPOS", x1)) + number(hyphen.get("WIDTH", "0"))
        words.append(
            (string, OutputBlock(f"{last.text}-", Box(x0, y0, max(x1, end), y1), last.confidence))
        )
    return words


def _alto_text(line: Element) -> str:
    text = " ".join(string.get("CONTENT", "") for string in line.findall("{*}String"))
    return text if line.find("{*}HYP") is None else f"{text}-"


def _has_placed_words(line: Element) -> bool:
    return all(map(_alto_outline, line.findall("{*}String")))


def _alto_outline(element: Element) -> list[Point]:
    if all(name in element.attrib for name in _PLACE):
        left, top, width, height = numbers(element, *_PLACE)
        return [(left, top), (left + width, top + height)]
    polygon = element.find("{*}Shape/{*}Polygon")
    flat = [] if polygon is None else polygon.get("POINTS", "").replace(",", " ").split()
    return list(zip(map(number, flat[::2]), map(number, flat[1::2]), strict=True))


ALTO = Format("ALTO", lambda head: is_xml_of(head, "alto"), _alto)
