"""Amazon Textract: its text, document, expense, identity and lending analyses."""

from collections import defaultdict
from collections.abc import Iterator

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup.printout import TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Placed,
    boxed,
    cell_at,
    failed,
    unfinished,
)
from ocr_omission.formats.services import with_marks
from ocr_omission.model.words import Cell


def _is_textract(reply: Node) -> bool:
    """Recognise a reply, or a list of one job's replies, between which a table may be split."""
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
        placed = with_marks([_textract_word(word, cells) for word in words], marks)
        fields = {"number": number, "continued": continued, "has_tables": has_tables}
        yield boxed(placed, (1, 1), unit="fraction", **fields)


def _textract_blocks(document: Node) -> Iterator[tuple[int, str, Node]]:
    """Yield the page, type and node of each block or, if there are none, of each field."""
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
    """Return the cell of each word, by its id. A merged cell replaces the cells that it holds."""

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


FORMATS = (Format("Textract", _is_textract, _textract),)
