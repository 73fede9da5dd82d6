"""Docling's own forms: a DoclingDocument, the server's reply that wraps it, and DocTags."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup import printout_of
from ocr_omission.formats.markup.printout import BOXES, TICKED, UNTICKED, Syntax
from ocr_omission.formats.markup.tables import OTSL_TAGS
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Passage,
    boxed,
    cell_at,
    failed,
    origins_in,
    parsed,
)
from ocr_omission.model.boxes import Box, area
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Span, Style

_TICKS = {"checkbox_selected": TICKED, "checkbox_unselected": UNTICKED}
_SCRIPTS: dict[str, Style] = {"super": "raised", "sub": "lowered"}
_LISTS = "groups texts tables pictures key_value_items form_items field_regions field_items"
_SERVED: dict[str, Syntax] = {"md": "markdown", "html": "html", "text": "plain"}


def _is_document(reply: Node) -> bool:
    return reply.has("schema_name") and reply["schema_name"].value == "DoclingDocument"


def _document(document: Node) -> Iterator[PageOutput]:
    """Read a DoclingDocument, with a box for each paragraph and cell and none for a picture."""
    by_page = defaultdict(list)
    for index, item in enumerate(_in_reading_order(document)):
        for page_number, box, passage in _placed_text(item, index):
            by_page[page_number].append((box, passage))
    for number, page in sorted((int(name), page) for name, page in document["pages"].fields()):
        height, passages = page["size"]["height"].number, [each for _, each in by_page[number]]
        boxes = [_box(box, height) for box, _ in by_page[number]]
        # Presets that answer in Markdown write boxes of zeros.
        if boxes and not any(map(area, boxes)):
            yield parsed(passages, number=number, has_tables=True)
            continue
        texts = (each.printed if each.syntax == "tex" else each.text for each in passages)
        placed = zip(map(OutputBlock, texts, boxes), passages, strict=True)
        fields = {"number": number, "has_tables": True, "from_parser": True}
        yield boxed(placed, page["size"].size, unit="length", dpi=72, **fields)


def _in_reading_order(document: Node) -> Iterator[Node]:
    """Yield the items in the order of the tree, and then those that it leaves out."""
    names = _LISTS.split()
    items = {f"#/{name}/{at}": item for name in names for at, item in enumerate(document[name])}

    def children(item: Node) -> list[str]:
        return [child["$ref cref"].text for child in item["children"]][::-1]

    def taken(pending: list[str]) -> Iterator[Node]:
        while pending:
            if (item := items.pop(pending.pop(), None)) is not None:
                pending += children(item)
                yield item

    # A rich cell has its text, and again as items of the tree.
    rich = (cell for table in document["tables"] for cell in table["data"]["table_cells"])
    list(taken([cell["ref"]["$ref cref"].text for cell in rich if cell["text"]]))
    return taken([*reversed(items), *children(document["furniture"]), *children(document["body"])])


def _placed_text(item: Node, index: int) -> Iterator[tuple[int, Node, Passage]]:
    places, label, formatting = list(item["prov"]), item["label"].text, item["formatting"]
    text, original = item["text"].text, item["orig"].text
    # `orig` keeps a list's marker, but also holds a formula that was left undecoded.
    text = original if text and original.endswith(text) else text
    tick = "" if BOXES.search(text) else _TICKS.get(label, "")
    style = "struck" if formatting["strikethrough"] else _SCRIPTS.get(formatting["script"].text, "")
    whole = item["text"].passage("tex" if label == "formula" else "plain", style=style)
    for place, (start, stop) in zip(places, _parts(len(text), places), strict=False):
        if part := f"{'' if start else tick} {text[start:stop]}".strip():
            yield place["page_no"].count, place["bbox"], whole._replace(text=part)
    for each in item["data"]["table_cells"] if places else ():
        names = ("start_row_offset_idx", "start_col_offset_idx", "row_span", "col_span")
        cell = cell_at(index, *(each[name].count for name in names))
        if each["bbox"] or each["text"].text.strip():
            # Vision-language pipelines place the table alone.
            box = each["bbox"] or places[0]["bbox"]
            yield places[0]["page_no"].count, box, each["text"].passage("plain", cell)
    for field in item["graph"]["cells"]:
        if place := field["prov"]:
            yield place["page_no"].count, place["bbox"], field["text"].passage("plain")


def _parts(length: int, places: list[Node]) -> Iterator[Span]:
    """Return the stretch of an item's text that stands in each of its places.

    A `charspan` has the right length, but supposes a space where a hyphen was joined instead.
    """
    spans = [(a.count, b.count) for a, b in (place["charspan"] for place in places[1:])]
    ends = [start - 1 for start, _ in spans[1:]] + [length]
    starts = (
        min(max(end - (stop - start), start - 2, 0), start)
        for (start, stop), end in zip(spans, ends, strict=False)
    )
    return pairwise([0, *starts, length])


def _box(box: Node, page_height: float) -> Box:
    edges = (box["t"].number, box["b"].number)
    from_bottom = box["coord_origin"].text == "BOTTOMLEFT"
    top, bottom = sorted((page_height - y for y in edges) if from_bottom else edges)
    return Box(box["l"].number, top, box["r"].number, bottom)


def _is_served(reply: Node) -> bool:
    forms = "json_content md_content html_content doctags_content text_content"
    return reply.has("document content") and reply["document content"].has(forms)


def _served(reply: Node) -> Iterator[PageOutput]:
    document = reply["document content"]
    forms = ((document[f"{name}_content"], syntax) for name, syntax in _SERVED.items())
    if reply["status"].text in ("failure", "skipped"):
        yield failed(reply.first("errors")["error_message"].text or reply["status"].text)
    elif document["json_content"]["pages"]:
        yield from _document(document["json_content"])
    elif tags := document["doctags_content"]:
        for page in _doctags(tags.text):
            passages = (passage._replace(origin=tags.origin) for passage in page.passages or ())
            yield parsed(passages, has_tables=True)
    else:
        yield parsed([form.passage(syntax) for form, syntax in forms if form][:1])


# DocTags, as granite-docling, SmolDocling and Docling's export write them

GRID = 500
"""Places run from 0 to this, across and down the page."""
_TAG = re.compile(r"<(/?[a-z_]\w*|_[\w#+]+_|\|\w+\|)>")
# DocTags escapes nothing, so any other name in angle brackets is printed.
_KNOWN = re.compile(
    r"/?(?:doctag|otsl|chart|(?:un)?ordered_list|page_(?:break|header|footer|\d+)|smiles|inline"
    r"|caption|footnote|formula|list_item|picture|table|text|title|document_index|code|form"
    r"|checkbox_(?:un)?selected|key_value_region|paragraph|reference|handwritten_text|marker"
    r"|section_header(?:_level_\d+)?|(?:loc|key|value|link|checkbox|unspecified)_\d+|field_\w+"
    rf"|su[bp]|empty_value|end_of_utterance|{'|'.join(OTSL_TAGS)}|nl|_.+_|\|.+\|)"
)


@dataclass(frozen=True)
class Piece:
    """A paragraph or a table's cell."""

    box: Box | None
    """On the grid. A cell has its table's, unless it was given its own."""
    span: Span
    """Where it stands in the reply."""
    tags: tuple[str, ...]
    """Those since the piece before, without the places."""


def pieces(reply: str) -> Iterator[Piece]:
    box, start = None, 0
    edges: list[float] = []
    tags: list[str] = []
    for tag in [*_TAG.finditer(reply), None]:
        # A picture's tags name its kind, of which there are ever more.
        is_in_picture = {"picture", "chart"} & {*tags[-3:]} and not tags[-1].startswith(
            ("/", "cap")
        )
        is_kind = tag and tag.start() == start and is_in_picture
        if tag and not (
            is_kind or _KNOWN.fullmatch(tag[1]) or reply.startswith("<loc_", tag.end())
        ):
            continue
        # A reply that ran out of tokens may stop within a tag.
        stop = tag.start() if tag else start + len(re.sub(r"</?\w*$", "", reply[start:]))
        if reply[start:stop].strip() or (tags and tags[-1] in _TICKS and tag and tag[1][0] == "/"):
            yield Piece(box, (start, stop), tuple(tags))
            tags = []
        if tag is None:
            return
        name, start = tag[1], tag.end()
        if not re.fullmatch(r"loc_\d{1,4}", name):
            tags.append(name)
            edges = edges if name in OTSL_TAGS else []
        elif len(edges := [*edges, float(name[4:])]) == 4:
            box, edges = Box(*edges), []


def _doctags(text: str) -> Iterator[PageOutput]:
    found = list(pieces(text))
    # The tables' tags alone, with a letter for each piece, give each piece's cell.
    grid = {*OTSL_TAGS, "nl", "/otsl"}
    outline = ("".join(f"<{tag}>" for tag in piece.tags if tag in grid) + "x" for piece in found)
    printout = printout_of("<br>".join(outline), "html")
    cells = (run.cell for run in printout.runs if run.text == "x")
    pages: list[list[Passage]] = [[]]
    origins = origins_in(text, (piece.span for piece in found))
    for piece, origin, cell in zip(found, origins, cells, strict=True):
        pages += [[] for _ in range(_page_ends(piece.tags))]
        element = piece.tags[-1] if piece.tags else ""
        passage = Passage(
            text[slice(*piece.span)],
            "tex" if element == "formula" else "plain",
            origin._replace(span=None),
            None if cell is None else printout.cells[cell],
            "raised" if element == "sup" else "",
        )
        pages[-1] += [passage._replace(text=_TICKS[element])] if element in _TICKS else []
        pages[-1].append(passage)
    rest = _TAG.findall(text, found[-1].span[1] if found else 0)
    pages += [[] for _ in range(_page_ends(tuple(rest)))]
    return (parsed(passages, has_tables=True) for passages in pages)


def _page_ends(tags: tuple[str, ...]) -> int:
    return tags.count("page_break") + list(pairwise(tags)).count(("/doctag", "doctag"))


FORMATS = (Format("Docling", _is_document, _document), Format("docling-serve", _is_served, _served))
DOCTAGS = Format(
    "DocTags", re.compile(r"<doctag>|<(?![eflux]cel)[a-z_\d]+>(?:<loc_\d+>){4}").search, _doctags
)
