"""The JSON of cloud services, which place each word: Textract, Azure and Google's two."""

from base64 import b64decode
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup.printout import BOXES, TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    MAX_COORDINATE,
    Format,
    PageOutput,
    Placed,
    Size,
    boxed,
    cell_at,
    failed,
    laid_out,
    outlined,
    stated_size,
)
from ocr_omission.formats.tex import printed_formula
from ocr_omission.model.boxes import Point, overlap
from ocr_omission.model.words import Cell

_AZURE_KEYS = "analyzeResult readResults readResult createdDateTime"
_AZURE_OUTLINE = "polygon boundingBox boundingPolygon"
_OPENCV_TYPES = {5: "<f4", 6: "<f8"}
_CHECKBOXES = {"filled_checkbox": TICKED, "unfilled_checkbox": UNTICKED}


def unfinished(status: str, message: str) -> PageOutput:
    return PageOutput(error=f"holds no result: the job's status is {status}. {message}".strip())


class _CellsByOffset:
    """Cells that are given as stretches of the document's text."""

    def __init__(self, stretches: Iterable[tuple[int, int, Cell]]) -> None:
        self.stretches = sorted(stretches)

    def at(self, offset: int) -> Cell | None:
        index = bisect_right(self.stretches, offset, key=lambda stretch: stretch[0]) - 1
        return (
            self.stretches[index][2] if index >= 0 and offset < self.stretches[index][1] else None
        )


def _with_marks(words: list[Placed], marks: Iterable[Placed]) -> list[Placed]:
    """A tick has no place in the order of reading, so it goes beside its row's nearest word."""
    before = defaultdict(list)
    ticks = [block.box for block, _ in words if BOXES.search(block.text)]
    for mark in marks:
        if any(overlap(mark[0].box, box) > 0.5 for box in ticks):  # It was read as a word too.
            continue
        ticks.append(mark[0].box)
        x0, y0, x1, y1 = mark[0].box
        beside = (
            (max(box.left - x1, x0 - box.right), index + (box.left < x0))
            for index, box in enumerate(block.box for block, _ in words)
            if box.top < y1 and y0 < box.bottom
        )
        before[min(beside, default=(0, len(words)))[1]].append(mark)
    for group in before.values():
        group.sort(key=lambda mark: mark[0].box)
    return [each for at in range(len(words) + 1) for each in (*before[at], *words[at : at + 1])]


# Amazon Textract: its text, document, expense, identity and lending analyses


def _is_textract(reply: Node) -> bool:
    """The replies of one job are read together, as a table's cells may follow in the next."""
    keys = "Blocks JobStatus ExpenseDocuments IdentityDocuments"
    is_paged = reply.first().has("Blocks") and reply.first()["NextToken"]
    return bool(reply.has(keys) or reply.first("Results").has("Extractions") or is_paged)


def _textract(whole: Node) -> Iterator[PageOutput]:
    replies = list(whole) if isinstance(whole.value, list) else [whole]
    pages: dict[int, list[tuple[str, Node]]] = defaultdict(list)
    faults: dict[int, str] = {}
    current = 0
    for reply in replies:
        if (status := reply["JobStatus"].text) not in ("", "SUCCEEDED", "PARTIAL_SUCCESS"):
            yield unfinished(status, reply["StatusMessage"].text)
            return
        for warning in reply["Warnings"]:
            faults |= {page.count: warning["ErrorCode"].text for page in warning["Pages"]}
        for document in [reply, *reply["ExpenseDocuments"], *reply["IdentityDocuments"]]:
            for page, kind, block in _textract_blocks(document):
                # Without `Page`, each PAGE block opens the next one.
                current = page or (current + 1 if kind == "PAGE" else current or 1)
                pages[current].append((kind, block))
        for result in reply["Results"]:
            documents = (each for kinds in result["Extractions"] for _, each in kinds.fields())
            found = [block[1:] for each in documents for block in _textract_blocks(each)]
            pages[result["Page"].count] += found
    numbers = sorted({*pages, *faults}) or [1]
    has_tables = any(kind == "TABLE" for blocks in pages.values() for kind, _ in blocks)
    for number in numbers:
        continued = bool(replies[-1]["NextToken"]) and number == numbers[-1]
        by_kind = defaultdict(list)
        for kind, block in pages[number]:
            by_kind[kind].append(block)
        if number in faults and not by_kind["WORD"]:
            yield failed(faults[number], number)
            continue
        cells = _textract_cells(by_kind)
        # A page's words may follow its lines in the next reply.
        words = by_kind["WORD"] or ([] if continued else by_kind["LINE"])
        marks = (_textract_word(mark, cells) for mark in by_kind["SELECTION_ELEMENT"])
        placed = _with_marks([_textract_word(word, cells) for word in words], marks)
        fields = {"number": number, "continued": continued, "has_tables": has_tables}
        yield boxed(placed, (1, 1), unit="fraction", **fields)


def _textract_blocks(document: Node) -> Iterator[tuple[int, str, Node]]:
    """Its fields are all the text there is, unless it has blocks."""
    for block in document["Blocks"]:
        yield block["Page"].count, block["BlockType"].text, block
    items = document.each("LineItemGroups", "LineItems", "LineItemExpenseFields")
    fields = [*document["SummaryFields"], *document["LendingFields"], *items]
    for field in [] if document["Blocks"] else fields:
        label, value = field["LabelDetection KeyDetection"], field["ValueDetection"]
        for part in (label, value, *field["ValueDetections"]):
            if part["Text"]:
                yield field["PageNumber"].count, "WORD", part


def _textract_cells(by_kind: dict[str, list[Node]]) -> dict[str, Cell]:
    """By the id of what they hold. A merged cell holds the cells that it replaces."""

    def related(block: Node, kind: str = "CHILD") -> list[str]:
        links = (link for link in block["Relationships"] if link["Type"].text == kind)
        return [each.text for link in links for each in link["Ids"]]

    tables = {
        cell: index
        for index, table in enumerate(by_kind["TABLE"])
        for cell in related(table) + related(table, "MERGED_CELL")
    }
    cells: dict[str, Cell] = {}
    for block in by_kind["MERGED_CELL"] + by_kind["CELL"]:
        if (name := block["Id"].text) in tables:
            place = block["RowIndex"].count - 1, block["ColumnIndex"].count - 1
            own = cell_at(tables[name], *place, block["RowSpan"].count, block["ColumnSpan"].count)
            cells |= dict.fromkeys(related(block), cells.get(name, own))
    return cells


def _textract_word(block: Node, cells: dict[str, Cell]) -> Placed:
    box, polygon = block["Geometry"]["BoundingBox"], block["Geometry"]["Polygon"]
    left, top, width, height = (box[name].number for name in ("Left", "Top", "Width", "Height"))
    points = polygon.points if polygon else [(left, top), (left + width, top + height)]
    written, score = block["Text SelectionStatus"], block["Confidence"].score
    tick = (
        None if block["Text"] else {"SELECTED": TICKED, "NOT_SELECTED": UNTICKED}.get(written.text)
    )
    return written.placed(points, score and score / 100, cells.get(block["Id"].text), tick)


# Azure: Document Intelligence 2 to 4, the Read API, and Image Analysis 4


def _is_azure(reply: Node) -> bool:
    return reply.has("pages" if reply.has("modelId") else _AZURE_KEYS)


def _azure(reply: Node) -> Iterator[PageOutput]:
    if (status := reply["status"].text).lower() not in ("", "succeeded"):
        yield unfinished(status, reply["error"]["message"].text)
        return
    result = reply["analyzeResult"] or reply
    image = result["readResult"]
    if image.value is not None and not image["pages"]:
        words = (word for block in image["blocks"] for word in _azure_words(block))
        yield boxed((_azure_word(word, None) for word in words), result["metadata"].size)
    # Version 2 lists what a cell holds, and later ones give its stretches of the text.
    by_pointer: dict[str, Cell] = {}
    stretches = []
    for index, table in enumerate([*result["tables"], *result.each("pageResults", "tables")]):
        for each in table["cells"]:
            names = ("rowIndex", "columnIndex", "rowSpan", "columnSpan")
            cell = cell_at(index, *(each[name].count for name in names))
            by_pointer |= {result.pointer + part.text[1:]: cell for part in each["elements"]}
            for span in each["spans"]:
                stretches.append(
                    (start := span["offset"].count, start + span["length"].count, cell)
                )
    by_offset = _CellsByOffset(stretches)

    def placed(item: Node) -> Placed:
        cell = by_offset.at(item["span"]["offset"].count) if item["span"] else None
        return _azure_word(item, cell or by_pointer.get(item.pointer))

    for page in image["pages"] or result["pages readResults"]:
        items = [word for word in _azure_words(page) if word["content text"].text != ":formula:"]
        items += [formula for formula in page["formulas"] if formula["polygon"]]
        if all(item["span"] for item in items):
            items.sort(key=lambda item: item["span"]["offset"].count)
        in_inches = page["unit"].text == "inch"
        yield boxed(
            _with_marks(list(map(placed, items)), map(placed, page["selectionMarks"])),
            page.size,
            unit="length" if in_inches else "pixel",
            dpi=1 if in_inches else None,
            number=page["pageNumber page"].count or None,
            has_tables=bool(result["tables"] or result.each("pageResults", "tables")),
        )


def _azure_words(page: Node) -> list[Node]:
    return list(page["words"]) or [
        word for line in page["lines"] for word in line["words"] or [line]
    ]


def _azure_word(item: Node, cell: Cell | None) -> Placed:
    points, score = item[_AZURE_OUTLINE].points, item["confidence"].score
    if state := item["state"]:
        return state.placed(points, score, cell, TICKED if state.text == "selected" else UNTICKED)
    if formula := item["value"]:
        return outlined(printed_formula(formula.text), points, score), formula.passage("tex", cell)
    return item["content text"].placed(points, score, cell)


# Google


def _google_points(outline: Node, size: Size | None) -> list[Point]:
    """In the units of the page's size, or in fractions where that is unknown."""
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
    """A Document, one shard of it, or the response that wraps it."""
    return reply["document"] if reply.has("document") else reply


def _is_document_ai(reply: Node) -> bool:
    return _document_in(reply).first("pages").has("tokens dimension layout")


def _document_ai(reply: Node) -> Iterator[PageOutput]:
    document = _document_in(reply)
    if said := document["error"]["message"].text:
        yield failed(said)
    else:
        yield from (_document_ai_page(page, document) for page in document["pages"])


def _document_ai_page(page: Node, document: Node) -> PageOutput:
    size, text = page["dimension"].size, document["text"].text
    undo = _undoing(page["transforms"] if size else [])
    cells = _CellsByOffset(_document_ai_cells(page))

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
        _with_marks(words, marks),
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
        rows = [list(row["cells"]) for row in (*table["headerRows"], *table["bodyRows"])]
        spans = [[(each["rowSpan"].count, each["colSpan"].count) for each in row] for row in rows]
        for each, cell in zip(chain(*rows), laid_out(index, spans), strict=True):
            yield from ((*span, cell) for span in _anchors(each["layout"]))


def _undoing(transforms: Iterable[Node]) -> np.ndarray:
    """The matrix from the service's deskewed image back to the image that it was sent."""
    applied = np.eye(3)
    for transform in transforms:
        kind = _OPENCV_TYPES.get(transform["type type_"].count)
        if transform["rows"].count != 2 or not kind:
            raise ValueError("a page's transform is not an affine matrix")
        affine = np.frombuffer(b64decode(transform["data"].text), kind).reshape(2, 3)
        applied = np.vstack([affine, [0, 0, 1]]) @ applied
    return np.linalg.inv(applied)


FORMATS = (
    Format("Textract", _is_textract, _textract),
    Format("Azure", _is_azure, _azure),
    Format("Cloud Vision", _is_cloud_vision, _cloud_vision),
    Format("Document AI", _is_document_ai, _document_ai),
)
