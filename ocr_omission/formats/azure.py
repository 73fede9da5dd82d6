"""Azure: Document Intelligence 2 to 4, the Read API, and Image Analysis 4."""

from collections.abc import Iterator

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup.printout import TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Placed,
    boxed,
    cell_at,
    outlined,
    unfinished,
)
from ocr_omission.formats.services import CellsByOffset, with_marks
from ocr_omission.formats.tex import printed_formula
from ocr_omission.model.words import Cell

_AZURE_KEYS = "analyzeResult readResults readResult createdDateTime"
_AZURE_OUTLINE = "polygon boundingBox boundingPolygon"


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
    by_offset = CellsByOffset(stretches)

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
            with_marks(list(map(placed, items)), map(placed, page["selectionMarks"])),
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


FORMATS = (Format("Azure", _is_azure, _azure),)
