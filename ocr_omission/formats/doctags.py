"""DocTags, as granite-docling, SmolDocling and Docling's export write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ocr_omission.formats.page_output import PageOutput, Passage
from ocr_omission.formats.tex import printed_formula
from ocr_omission.model.page import Box

NAME = "DocTags"
GRID = 500
"""Places run from 0 to this, across and down the page."""
_TAG = re.compile(r"<(/?[a-z_]\w*|_[\w#+]+_|\|\w+\|)>")
_CELLS = {"fcel", "ecel", "lcel", "ucel", "xcel", "ched", "rhed", "srow"}


@dataclass(frozen=True)
class Piece:
    """A paragraph or a table's cell."""

    text: str
    box: Box | None
    """On the grid. A cell has its table's, unless it was given its own."""
    span: tuple[int, int]
    """Where it stands in the reply."""
    opens_line: bool


def recognises(text: str) -> bool:
    return bool(re.search(r"<doctag>|<(?![eflux]cel)[a-z_\d]+>(?:<loc_\d+>){4}", text))


def read(text: str) -> Iterator[PageOutput]:
    """As text: a paragraph's or a table's box would hide whatever is lost inside it."""
    for page in re.split(r"<page_break>|(?<=</doctag>)\s*(?=<doctag>)", text):
        parts = (("\n" if piece.opens_line else " ") + piece.text for piece in pieces(page))
        yield PageOutput(passages=[Passage("".join(parts).strip())])


def pieces(reply: str) -> Iterator[Piece]:
    box, edges, element, opens_line, start = None, [], "", True, 0
    for tag in [*_TAG.finditer(reply), None]:
        stop = tag.start() if tag else len(reply)
        # A reply that ran out of tokens may stop within a tag.
        text = (reply[start:stop] if tag else re.sub(r"</?\w*$", "", reply[start:])).strip()
        if text:
            shown = printed_formula(text) if element == "formula" else text
            yield Piece(shown, box, (start, stop), opens_line)
            opens_line = False
        if tag is None:
            return
        name, start = tag[1], tag.end()
        if re.fullmatch(r"loc_\d{1,4}", name):
            edges.append(float(name[4:]))
            if len(edges) == 4:
                box, edges = (edges[0], edges[1], edges[2], edges[3]), []
        elif name not in _CELLS:
            element, opens_line, edges = name, True, []
