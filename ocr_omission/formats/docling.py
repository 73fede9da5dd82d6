"""A DoclingDocument. Its boxes are paragraphs and table cells; a picture's box covers nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from ocr_omission.formats._json import Model, Number, has_key
from ocr_omission.formats.page_output import PageOutput, stated_size
from ocr_omission.model.page import Block

NAME = "Docling"


class _Box(Model):
    l: Number  # noqa: E741
    t: Number
    r: Number
    b: Number
    coord_origin: Literal["TOPLEFT", "BOTTOMLEFT"] = "TOPLEFT"


class _Place(Model):
    page_no: int
    bbox: _Box
    charspan: tuple[int, int] = (0, 0)


class _Text(Model):
    text: str = ""
    orig: str = ""
    prov: list[_Place] = []


class _Cell(Model):
    text: str = ""
    bbox: _Box | None = None


class _Grid(Model):
    table_cells: list[_Cell] = []


class _Table(Model):
    data: _Grid = _Grid()
    prov: list[_Place] = []


class _Field(Model):
    text: str = ""
    prov: _Place | None = None


class _Graph(Model):
    cells: list[_Field] = []


class _Form(Model):
    graph: _Graph = _Graph()


class _Size(Model):
    width: Number
    height: Number


class _Page(Model):
    size: _Size


class _Document(Model):
    texts: list[_Text] = []
    tables: list[_Table] = []
    key_value_items: list[_Form] = []
    form_items: list[_Form] = []
    pages: dict[int, _Page] = {}


def recognises(data: Any) -> bool:
    return has_key(data, "schema_name") and data["schema_name"] == "DoclingDocument"


def read(data: Any) -> Iterator[PageOutput]:
    document = _Document.model_validate(data)
    by_page = defaultdict(list)
    for page_number, box, text in _placed_text(document):
        by_page[page_number].append((box, text))
    for page_number, page in sorted(document.pages.items()):
        blocks = tuple(_block(text, box, page.size.height) for box, text in by_page[page_number])
        size = stated_size(page.size.width, page.size.height)
        yield PageOutput(blocks, size, unit="length", dpi=72, number=page_number, coarse=True)


def _placed_text(document: _Document) -> Iterator[tuple[int, _Box, str]]:
    for item in document.texts:
        # `orig` keeps a list's marker, but also holds a formula that was left undecoded.
        text = item.orig if item.text and item.orig.endswith(item.text) else item.text
        for place in item.prov:
            part = text[slice(*place.charspan)] if len(item.prov) > 1 else text
            yield place.page_no, place.bbox, part
    for table in document.tables:
        for place in table.prov[:1]:
            cells = table.data.table_cells
            yield from ((place.page_no, cell.bbox, cell.text) for cell in cells if cell.bbox)
            # Vision-language pipelines place the table alone.
            if unplaced := [cell.text for cell in cells if not cell.bbox and cell.text.strip()]:
                yield place.page_no, place.bbox, "\n".join(unplaced)
    for form in document.key_value_items + document.form_items:
        for field in form.graph.cells:
            if field.prov:
                yield field.prov.page_no, field.prov.bbox, field.text


def _block(text: str, box: _Box, page_height: float) -> Block:
    edges = (box.t, box.b)
    top, bottom = sorted(
        edges if box.coord_origin == "TOPLEFT" else (page_height - y for y in edges)
    )
    return Block(text, (box.l, top, box.r, bottom))
