"""Real pages whose blocks are known, by people's labels or by Docling's. None is held out."""

import json
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

import cv2
import numpy as np

from eval.corpora import LabelledPage, get_corpus
from eval.corpora.dpbench import ParsedPage
from eval.corpora.icdar2013 import TabledDocument
from eval.corpora.olmocr import TestedPage
from eval.metrics.bench_tests import has, letters
from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.layout.artwork import Artwork
from ocr_omission.layout.frame import usual_height
from ocr_omission.layout.network import TYPES
from ocr_omission.model.boxes import Box, area, enclosing, scaled
from ocr_omission.model.layout import BlockType, role_of
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text import read_own_text
from ocr_omission.reader.pixels import find_lines, read_lines, read_page

_PAGES_OF_A_DOCUMENT = 4
_SCANS = {"funsd": 25, "sroie": 25, "xfund": 4}
_SIDE = 1100
_PAGE = Box(0, 0, 1, 1)

Types = tuple[BlockType, ...]
BODY: Types = tuple(each for each in TYPES if role_of(each) == "body")
_TYPES: dict[str, Types] = {
    "Paragraph": ("paragraph", "field"),
    "text": ("paragraph",),
    **dict.fromkeys(("List", "list_item"), ("item",)),
    **dict.fromkeys(("Heading1", "section_header", "title"), ("heading",)),
    **dict.fromkeys(("Caption", "caption"), ("caption",)),
    **dict.fromkeys(("Footnote", "footnote"), ("note",)),
    **dict.fromkeys(("Table", "table"), ("table",)),
    **dict.fromkeys(("Equation", "formula"), ("formula",)),
    **dict.fromkeys(("Chart", "Figure", "picture"), ("figure",)),
    **dict.fromkeys(("Header", "Footer", "page_header", "page_footer"), ("margin",)),
}


class Region(NamedTuple):
    box: Box
    """In shares of the page."""
    types: Types
    """It is one of these."""
    is_block: bool = True
    """Or else it only says what the text within it is."""


class Labels(NamedTuple):
    document: str
    source: PageSource
    regions: Sequence[Region]
    is_ordered: bool = False
    margin_texts: Sequence[str] = ()


@dataclass(frozen=True)
class Sample:
    """A page as it was read. Places are in the pixels of a page of `size`."""

    labels: Labels
    size: tuple[int, int]
    lines: Sequence[Line]
    pictured: Sequence[Line]
    """What the networks read in the drawings of a page with text of its own."""
    whole: np.ndarray
    rest: np.ndarray
    """The page in grey, and the same without its own text."""
    pictures: Sequence[Box]
    paths: np.ndarray


def labelled_pages(data: Path) -> Iterator[Labels]:
    for page in _not_held_out("olmocr", data):
        file = data / "olmocr/output/docling-json" / f"{page.id}.json"
        if file.exists():
            tests = cast("TestedPage", page).tests
            absent = [text for test in tests if test.kind == "absent" for text in test.texts]
            regions = list(_docling_regions(json.loads(file.read_bytes())))
            wanted = [
                letters(text) for test in tests if test.kind != "absent" for text in test.texts
            ]
            output = letters((page.output and page.output.text) or "")
            # Docling takes a handwritten letter for a picture. The tests say that it is text.
            if 2 * sum(has(output, text) for text in wanted) < len(wanted):
                regions = [each for each in regions if not _is_large_figure(each)]
                regions.append(Region(_PAGE, BODY, False))
            yield Labels(page.document, page.source, regions, True, absent)
    for name in ("doclaynet", "dpbench"):
        for page in _not_held_out(name, data):
            elements = cast("ParsedPage", page).elements
            regions = [Region(each.box, _TYPES.get(each.category, BODY)) for each in elements]
            yield Labels(page.document, page.source, regions, name == "dpbench")
    yield from _icdar_pages(data)
    for name, count in _SCANS.items():
        # All of a receipt matters. The forms have margins and logos, which their labels omit.
        types: Types = BODY if name == "sroie" else (*BODY, "margin")
        for page in _not_held_out(name, data)[:count]:
            yield Labels(page.document, page.source, [Region(_PAGE, types, False)])


def read(labels: Labels) -> Sample:
    source, page = labels.source, labels.source.load()
    size, shrink = (page.width, page.height), min(1, _SIDE / max(page.width, page.height))
    whole = cv2.resize(page.grey(), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    with opened_pdf(source) as stream:
        own = read_own_text(stream, source.name, source.number) if stream else None
    if not (own and own.lines):
        return Sample(labels, size, read_page(page), [], whole, whole, [], np.empty((0, 4)))
    art = Artwork(own.rest, own.scale, usual_height(own.lines, size), (), own.pictures)
    parts = [scaled(part, own.scale) for part in art.parts(art.drawings)]
    found = read_lines(find_lines(own.rest, parts))
    pictured = [line.enlarged(1 / own.scale) for line in found]
    rest = cv2.resize(own.rest, whole.shape[::-1], interpolation=cv2.INTER_AREA)
    return Sample(labels, size, own.lines, pictured, whole, rest, own.pictures, own.paths)


def _is_large_figure(region: Region) -> bool:
    return region.types == ("figure",) and area(region.box) > 0.1


def _not_held_out(name: str, data: Path) -> list[LabelledPage]:
    return [page for page in get_corpus(name).pages(data) if not page.held_out]


def _docling_regions(document: dict[str, Any]) -> Iterator[Region]:
    """In Docling's reading order."""
    [size] = (page["size"] for page in document["pages"].values())

    def within(item: dict[str, Any], parent: str) -> Iterator[Region]:
        label = item["label"]
        types = _TYPES.get(label, BODY)
        if label == "text" and parent in ("key_value_area", "form_area"):
            types = ("field",)
        if parent != "picture" or label in ("caption", "footnote"):
            for place in item.get("prov", ()):
                left, right = (place["bbox"][edge] / size["width"] for edge in "lr")
                top, bottom = (1 - place["bbox"][edge] / size["height"] for edge in "tb")
                yield Region(Box(left, top, right, bottom), types)
        for child in item["children"]:
            _, kind, number = child["$ref"].split("/")
            yield from within(document[kind][int(number)], label)

    return within(document["body"], "")


def _icdar_pages(data: Path) -> Iterator[Labels]:
    """Its tables were labelled by people, and its figures and margins by a model."""
    added = tomllib.loads(Path(__file__).with_name("icdar2013.toml").read_text())
    for document in get_corpus("icdar2013").pages(data, list(added)):
        more = added[document.id]
        around = [
            Region(_PAGE, tuple(each for each in BODY if each != "table"), False),
            Region(_PAGE._replace(bottom=more.get("head", 0) / 100), ("margin",), False),
            Region(_PAGE._replace(top=more.get("foot", 92) / 100), ("margin",), False),
        ]
        for number, source in enumerate(pages_of(cast("Path", document.source.file))):
            figures = more.get("figures", {}).get(str(number + 1), [])
            regions = [Region(scaled(Box(*box), 0.01), ("figure",)) for box in figures]
            for table in cast("TabledDocument", document).tables:
                if cells := [cell.box for cell in table.cells if cell.page == number]:
                    regions.append(Region(enclosing(cells), ("table",)))
            if regions or number < _PAGES_OF_A_DOCUMENT:
                yield Labels(document.id, source, [*regions, *around])
