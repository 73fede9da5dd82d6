"""Google's Cloud Vision and Document AI."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count

import numpy as np

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup.printout import TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    MAX_COORDINATE,
    Format,
    PageOutput,
    Passage,
    Placed,
    Size,
    boxed,
    counted,
    failed,
    laid_out,
    stated_size,
)
from ocr_omission.formats.services import CellsByOffset, with_marks
from ocr_omission.limits import MAX_PAGES
from ocr_omission.model.boxes import Point
from ocr_omission.model.words import Cell

_OPENCV_TYPES = {5: "<f4", 6: "<f8"}
_CHECKBOXES = {"filled_checkbox": TICKED, "unfilled_checkbox": UNTICKED}


def _google_points(outline: Node, size: Size | None) -> list[Point]:
    """Return an outline in the units of the page's size, or in fractions if that is unknown."""
    if not outline["normalizedVertices"]:
        return outline["vertices"].points
    width, height = size or (1, 1)
    return [(x * width, y * height) for x, y in outline["normalizedVertices"].points]


def _is_cloud_vision(reply: Node) -> bool:
    # The response for an image without text has no field at all.
    return reply.value == {} or reply.has("responses textAnnotations fullTextAnnotation")


def _cloud_vision(reply: Node) -> Iterator[PageOutput]:
    number, error = reply["context"]["pageNumber"].count or None, reply["error"]
    if error["message"] or error["code"]:
        yield failed(error["message"].text or "no message", number)
    elif reply["responses"]:
        for inner in reply["responses"]:
            yield from _cloud_vision(inner)
    elif pages := reply["fullTextAnnotation"]["pages"]:
        for page in pages:
            size, placed = page.size, []
            for word in page.each("blocks", "paragraphs", "words"):
                text = "".join(symbol["text"].text for symbol in word["symbols"])
                points = _google_points(word["boundingBox"], size)
                placed.append(word.placed(points, word["confidence"].number or None, text=text))
            yield boxed(placed, size, number=number)
    else:
        words = list(reply["textAnnotations"])[1:]  # the first spans the whole page
        each = (w["description"].placed(_google_points(w["boundingPoly"], None)) for w in words)
        yield boxed(each, number=number)


def _document_in(reply: Node) -> Node:
    """Return the Document or shard, without any response that wraps it."""
    return reply["document"] if reply.has("document") else reply


def _is_document_ai(reply: Node) -> bool:
    document = _document_in(reply)
    return document.has("documentLayout") or document.first("pages").has("tokens dimension layout")


def _document_ai(reply: Node) -> Iterator[PageOutput]:
    document = _document_in(reply)
    if said := document["error"]["message"].text:
        yield failed(said)
    elif document["documentLayout"] and not document.each("pages", "tokens"):
        yield from _document_layout(document["documentLayout"])
    else:
        yield from (_document_ai_page(page, document) for page in document["pages"])


def _document_layout(layout: Node) -> Iterator[PageOutput]:
    """Read the layout parser's tree, in which a heading holds its section's blocks."""
    pages: dict[int, list[Passage]] = defaultdict(list)
    moved, tables = set[int](), count()

    def read(block: Node, page: int, cell: Cell | None) -> None:
        span, text, table = block["pageSpan"], block["textBlock"], block["tableBlock"]
        page = max(page, span["pageStart"].count - 1)
        if not text["blocks"] and (last := min(span["pageEnd"].count, MAX_PAGES)) > page + 1:
            moved.update(range(page, last))
            pages.setdefault(last - 1, [])
        pages[page] += [
            each.passage("plain", cell) for each in (text["text"], table["caption"]) if each
        ]
        if described := block["imageBlock"]["imageText"]:
            pages[page].append(described.passage("plain", cell, "unprinted"))
        for child in (*text["blocks"], *block["listBlock"].each("listEntries", "blocks")):
            read(child, page, cell)
        for each, own in _cells_of(table, next(tables)):
            for child in each["blocks"]:
                read(child, page, own)

    for block in layout["blocks"]:
        read(block, 0, None)
    return counted(pages or {0: []}, moved)


def _document_ai_page(page: Node, document: Node) -> PageOutput:
    size, text = page["dimension"].size, document["text"].text
    undo = _undoing(page["transforms"] if size else [])
    cells = CellsByOffset(_document_ai_cells(page))

    def original(points: list[Point]) -> list[Point]:
        moved = np.column_stack([points, np.ones(len(points))]) @ undo.T
        if not (np.abs(moved) <= MAX_COORDINATE).all():
            raise ValueError("a word lies far off the page")
        return list(moved[:, :2].tolist())

    def placed(layout: Node, tick: str | None = None) -> Placed:
        spans = _anchors(layout)
        # Text that runs on into the next shard is anchored past the end of this one's.
        if document["shardInfo"]["shardCount"].count < 2 and any(b > len(text) for _, b in spans):
            raise ValueError("a word points past the end of the document's text")
        points = original(_google_points(layout["boundingPoly"], size))
        shown = tick or "".join(text[start:stop] for start, stop in spans).strip()
        cell = cells.at(spans[0][0]) if spans else None
        return layout.placed(points, layout["confidence"].number or None, cell, shown)

    words = [placed(token["layout"]) for token in page["tokens"] or page["lines"]]
    drawn = [(each["layout"], each["type type_"].text) for each in page["visualElements"]]
    drawn += [(field["fieldValue"], field["valueType"].text) for field in page["formFields"]]
    marks = (placed(at, _CHECKBOXES[kind]) for at, kind in drawn if kind in _CHECKBOXES and at)
    if size:
        # Deskewing turns the image about its centre, which gives away the size it had before.
        [(centre_x, centre_y)] = original([(size[0] / 2, size[1] / 2)])
    return boxed(
        with_marks(words, marks),
        stated_size(2 * centre_x, 2 * centre_y) if size else (1, 1),
        unit="pixel" if size else "fraction",
        number=page["pageNumber"].count or None,
        has_tables=bool(page["tables"]),
    )


def _anchors(layout: Node) -> list[tuple[int, int]]:
    segments = layout["textAnchor"]["textSegments"]
    return [(segment["startIndex"].count, segment["endIndex"].count) for segment in segments]


def _document_ai_cells(page: Node) -> Iterator[tuple[int, int, Cell]]:
    for index, table in enumerate(page["tables"]):
        for each, cell in _cells_of(table, index):
            yield from ((*span, cell) for span in _anchors(each["layout"]))


def _cells_of(table: Node, index: int) -> Iterator[tuple[Node, Cell]]:
    rows = [list(row["cells"]) for row in (*table["headerRows"], *table["bodyRows"])]
    spans = [[(each["rowSpan"].count, each["colSpan"].count) for each in row] for row in rows]
    return zip(chain(*rows), laid_out(index, spans), strict=True)


def _undoing(transforms: Iterable[Node]) -> np.ndarray:
    """Return the matrix from the service's deskewed image back to the image that it was sent."""
    applied = np.eye(3)
    for transform in transforms:
        kind = _OPENCV_TYPES.get(transform["type type_"].count)
        if transform["rows"].count != 2 or not kind:
            raise ValueError("a page's transform is not an affine matrix")
        affine = np.frombuffer(b64decode(transform["data"].text), kind).reshape(2, 3)
        applied = np.vstack([affine, [0, 0, 1]]) @ applied
    return np.linalg.inv(applied)


FORMATS = (
    Format("Cloud Vision", _is_cloud_vision, _cloud_vision),
    Format("Document AI", _is_document_ai, _document_ai),
)
