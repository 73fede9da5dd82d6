"""XML and HTML files of OCR engines, read safely and with the place of each text."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from ocr_omission.formats.page_output import (
    LINE_END,
    TOO_DEEP,
    Format,
    PageOutput,
    Passage,
    UnknownFormatError,
    UnreadableOutputError,
    number,
)
from ocr_omission.limits import MAX_NESTING
from ocr_omission.model.words import Cell, Origin

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_XML_START = re.compile(r"<\?xml|<!DOCTYPE\s+(?!(?i:html))|(?s:<!--.*?)?<(\w+:)?(alto|PcGts)\b")
_TEXT_START = re.compile(r"""CONTENT=["']|>\s*+(?!<)""")


class XmlFile:
    """XML or HTML, a page at a time. Nothing is expanded or fetched."""

    def __init__(self, text: str) -> None:
        self.text, self.reached = text, 0
        self.line_starts = [0, *(end.end() for end in LINE_END.finditer(text))]

    def elements(self, *tags: str, **options: Any) -> Iterator[Element]:
        from lxml import etree  # Markdown does not need it

        data = io.BytesIO(self.text.encode(errors="replace"))
        if "html" not in options:
            options |= {"resolve_entities": False, "load_dtd": False, "no_network": True}
        events = etree.iterparse(data, tag=tags or None, encoding="utf-8", **options)
        try:
            for _, element in events:
                if element.xpath("/" + "/".join("*" * (MAX_NESTING + 1))):
                    raise UnreadableOutputError(TOO_DEEP)
                yield element
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise UnreadableOutputError(TOO_DEEP) from error
            if "Premature end" in error.msg or not self.text.rstrip("\0 \t\r\n").endswith(">"):
                raise UnreadableOutputError("is cut short: its XML does not end") from error
            raise UnreadableOutputError(f"is not valid XML: {error.msg}") from error
        if any("depth" in error.message for error in events.error_log):
            raise UnreadableOutputError(TOO_DEEP)

    def passage(self, element: Element, text: str, cell: Cell | None = None) -> Passage:
        """Return an element's text with its line and column, of which lxml gives only the line."""
        line = min(element.sourceline or 1, len(self.line_starts))
        at = self.line_starts[line - 1]
        at = max(at, self.reached) if bisect_right(self.line_starts, self.reached) == line else at
        for start in islice(_TEXT_START.finditer(self.text, at), 30):
            written = self.text[start.end() : start.end() + len(text)]
            alike = re.split(r"""[&<"'\s]""", written)[0]
            if (alike or written.startswith("&")) and text.startswith(alike):
                at = self.reached = start.end()
                break
        line = bisect_right(self.line_starts, at)
        return Passage(text, "plain", Origin("", line, at - self.line_starts[line - 1] + 1), cell)


def _is_xml(head: str) -> bool:
    return bool(_XML_START.match(head)) and not re.search(r"(?i)<html\b", head[:1000])


def is_xml_of(head: str, root: str) -> bool:
    return _is_xml(head) and bool(re.search(rf"<(\w+:)?{root}\b", head))


def open_xml(text: str) -> XmlFile:
    file = XmlFile(text)
    root = next(file.elements(events=("start",)))
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise UnreadableOutputError("declares XML entities, which are never expanded")
    return file


def _other_xml(text: str) -> Iterator[PageOutput]:
    open_xml(text)
    raise UnknownFormatError


def numbers(element: Element, *attributes: str) -> list[float]:
    return [number(element.get(name) or "0") for name in attributes]


OTHER_XML = Format("XML", _is_xml, _other_xml)
