"""DP-Bench: one-page PDFs with labelled elements, and the Markdown that parsers made of them."""

import json
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, cast

from lxml import html

from eval.corpora.base import FolderCorpus, LabelledPage, Output, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity
from ocr_omission.model.page import Block, Box

_RUN_BY = "the OpenDataLoader project"
_EVERY_PARSER = "parsers"
_NOT_CONTENT = {"Header", "Footer", "Chart", "Figure", "Equation"}
# The set does not say which pages share a document. These are the first of each, going by page
# size, fonts and running heads. The runs from 21, 61, 101, 141 and 181 were not at hand, and count
# as one document each.
_FIRST_PAGES = (
    *(1, 5, 8, 16, 18, 21, 31, 32, 36, 40, 44, 48, 54, 61, 71, 74, 79, 85, 91, 101, 111, 113),
    *(123, 127, 132, 141, 151, 155, 163, 164, 171, 173, 177, 181, 191, 198),
)


@dataclass(frozen=True)
class Element:
    """A paragraph, table, running head or the like. `box` is in shares of the page."""

    category: str
    text: str
    box: Box

    @property
    def is_content(self) -> bool:
        return self.category not in _NOT_CONTENT

    def box_on(self, width: float, height: float) -> Box:
        x0, y0, x1, y1 = self.box
        return x0 * width, y0 * height, x1 * width, y1 * height


@dataclass(frozen=True)
class Parsed:
    """What one parser made of a page."""

    version: str
    markdown: str


@dataclass(frozen=True)
class ParsedPage(LabelledPage):
    elements: tuple[Element, ...] = ()
    outputs: Mapping[str, Parsed] = field(default_factory=dict, hash=False)
    """By the parser's name."""

    @property
    def held_out(self) -> bool:
        """Every other document: there are too few for a hash to halve them."""
        return _FIRST_PAGES.index(int(self.document[-3:])) % 2 == 0


class DpBench(FolderCorpus):
    name = "dpbench"
    credit = "DP-Bench: Upstage, 2024; parsers' output by the OpenDataLoader project"
    address = "https://github.com/opendataloader-project/opendataloader-bench"
    image_suffix = ".pdf"

    def supplier(self, data: Path | None) -> Identity | None:
        """A study's engine may name a parser, or all, whose published output is then used."""
        parser = self.declaration.engine
        for page in islice(self.pages(data), 1):
            outputs = cast("ParsedPage", page).outputs.items()
            if versions := {n: o.version for n, o in outputs if parser in (n, _EVERY_PARSER)}:
                return Identity(parser, "", versions, {"run_by": _RUN_BY})
        return None

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[ParsedPage]:
        if not images:
            return
        reference_file = min(folder.rglob("ground-truth/reference.json"), default=None)
        with reading_labels(reference_file, images[0]) as path:
            reference = json.loads(path.read_bytes())
        parsers = sorted(folder.rglob("prediction/*/summary.json"))
        for image in images:
            with reading_labels(reference_file, image):
                elements = tuple(map(_element, reference[image.name]["elements"]))
                first = _FIRST_PAGES[bisect(_FIRST_PAGES, int(image.stem[-3:])) - 1]
            outputs = {summary.parent.name: _parsed(summary, image) for summary in parsers}
            studied = outputs.get(self.declaration.engine)
            yield ParsedPage(
                image.stem,
                f"{image.stem[:-3]}{first:03}",
                PageSource(image.name, image),
                elements=elements,
                outputs=outputs,
                output=Output.of_text(studied.markdown) if studied else None,
            )


def _element(label: dict[str, Any]) -> Element:
    box = Block.from_polygon("", [(point["x"], point["y"]) for point in label["coordinates"]]).box
    text, table = label["content"]["text"], label["content"]["html"]
    if table:
        text = " ".join(html.fromstring(f"<table>{table}</table>").itertext())
    return Element(label["category"], text, box)


def _parsed(summary: Path, image: Path) -> Parsed:
    with reading_labels(summary, image):
        version = json.loads(summary.read_bytes())["engine_version"]
    with reading_labels(summary.with_name("markdown") / f"{image.stem}.md", image) as path:
        return Parsed(version, path.read_text("utf-8"))
