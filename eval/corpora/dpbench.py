"""DP-Bench: one-page PDFs with labelled elements, and the Markdown that parsers made of them."""

import json
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from lxml import html

from eval.corpora import parsers
from eval.corpora.base import FolderCorpus, LabelledPage, Output, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

_RUN_BY = "the OpenDataLoader project"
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
        return Box(x0 * width, y0 * height, x1 * width, y1 * height)


@dataclass(frozen=True)
class Parsed:
    """What one parser made of a page."""

    version: str
    markdown: str


@dataclass(frozen=True)
class ParsedPage(LabelledPage):
    elements: tuple[Element, ...] = ()
    outputs: Mapping[str, Parsed] = field(default_factory=dict, hash=False)
    """As they were published, by the parser's name."""

    @property
    def held_out(self) -> bool:
        """Every other document: there are too few for a hash to halve them."""
        return _FIRST_PAGES.index(int(self.document[-3:])) % 2 == 0


class _Run(NamedTuple):
    parser: str
    version: str
    date: str
    markdown: Path


class DpBench(FolderCorpus):
    name = "dpbench"
    credit = "DP-Bench: Upstage, 2024; parsers' output by the OpenDataLoader project"
    address = "https://github.com/opendataloader-project/opendataloader-bench"
    image_suffix = ".pdf"
    defaults: ClassVar[Settings] = {"published": False}
    """Whether to take the published output even of a parser that we can run."""

    @property
    def _runs_parser(self) -> bool:
        return self.declaration.engine in parsers.PARSERS and not self.options["published"]

    def supplier(self, data: Path | None) -> Identity | None:
        """An engine is a parser that we run, or one whose output was published, or all of those."""
        engine = self.declaration.engine
        if self._runs_parser:
            return parsers.identity(engine)
        self.pages(data)
        runs = _published_runs(data / self.name) if data else []
        if not (runs := [run for run in runs if engine in (run.parser, parsers.EVERY_PARSER)]):
            return None
        dates = [run.date for run in runs]
        run_on = "/".join(sorted({min(dates), max(dates)}))
        versions = {run.parser: run.version for run in runs}
        return Identity(engine, "", versions, {"run_by": _RUN_BY, "run_on": run_on})

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[ParsedPage]:
        if not images:
            return
        reference_file = min(folder.rglob("ground-truth/reference.json"), default=None)
        with reading_labels(reference_file, images[0]) as path:
            reference = json.loads(path.read_bytes())
        engine, runs = self.declaration.engine, _published_runs(folder)
        sources = [PageSource(image.name, image) for image in images]
        ours = parsers.outputs_of(engine if self._runs_parser else "", sources)
        for image, source, own in zip(images, sources, ours, strict=True):
            with reading_labels(reference_file, image):
                elements = tuple(map(_element, reference[image.name]["elements"]))
                first = _FIRST_PAGES[bisect(_FIRST_PAGES, int(image.stem[-3:])) - 1]
            outputs = {run.parser: _parsed(run, image) for run in runs}
            studied = ({name: each.markdown for name, each in outputs.items()} | own).get(engine)
            yield ParsedPage(
                image.stem,
                f"{image.stem[:-3]}{first:03}",
                source,
                elements=elements,
                outputs=outputs,
                output=None if studied is None else Output.of_text(studied),
            )


def _element(label: dict[str, Any]) -> Element:
    box = OutputBlock.from_polygon(
        "", [(point["x"], point["y"]) for point in label["coordinates"]]
    ).box
    text, table = label["content"]["text"], label["content"]["html"]
    if table:
        text = " ".join(html.fromstring(f"<table>{table}</table>").itertext())
    return Element(label["category"], text, box)


def _published_runs(folder: Path) -> list[_Run]:
    runs = []
    for summary in sorted(folder.rglob("prediction/*/summary.json")):
        with reading_labels(summary, folder):
            told = json.loads(summary.read_bytes())
            markdown = summary.with_name("markdown")
            runs.append(_Run(summary.parent.name, told["engine_version"], told["date"], markdown))
    return runs


def _parsed(run: _Run, image: Path) -> Parsed:
    with reading_labels(run.markdown / f"{image.stem}.md", image) as path:
        return Parsed(run.version, path.read_text("utf-8"))
