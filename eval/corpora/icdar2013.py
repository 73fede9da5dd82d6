"""The ICDAR 2013 table competition: PDFs with labelled cells, for the parsers that we run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import pypdfium2
from lxml import etree

from eval.corpora import parsers
from eval.corpora.base import FolderCorpus, LabelledPage, files_by_stem, reading_labels
from eval.corpora.table_scoring import LabelledCell, LabelledTable
from eval.stored.parameters import Parameter
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.model.boxes import Box

SCAN_DPI = 200
_EDGES = ("x1", "y1", "x2", "y2")


@dataclass(frozen=True)
class TabledDocument(LabelledPage):
    """A whole PDF, as parsers give one output for it. `source` is its first page."""

    tables: tuple[LabelledTable, ...] = ()
    outputs: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Markdown, by the parser's name."""
    scanned: bool = False

    def pages_in(self, folder: Path) -> Path:
        """The file to check: the PDF, or grey pictures of its pages, written to the folder."""
        if not self.scanned:
            file = self.source.file
            (pdf := folder / f"{self.id}.pdf").write_bytes(
                file if isinstance(file, bytes) else file.read_bytes()
            )
            return pdf
        with pypdfium2.PdfDocument(self.source.file) as document:
            first, *rest = (p.render(SCAN_DPI / 72, grayscale=True).to_pil() for p in document)
            scan, dpi = folder / f"{self.id}.tif", (SCAN_DPI, SCAN_DPI)
            first.save(scan, save_all=True, append_images=rest, dpi=dpi, compression="tiff_lzw")
        return scan


class Icdar2013(FolderCorpus):
    name = "icdar2013"
    credit = "ICDAR 2013 Table Competition: Göbel, Hassan, Oro and Orsi, 2013"
    address = "https://github.com/tabulapdf/tabula-java"
    image_suffix = ".pdf"
    defaults: ClassVar[Settings] = {"scan": False}

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {"scan_dpi": SCAN_DPI} if self.options["scan"] else {}

    def supplier(self, data: Path | None) -> Identity | None:
        return parsers.identity(self.declaration.engine)

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[TabledDocument]:
        labels = files_by_stem(folder, ".xml")
        sources = [PageSource(pdf.name, pdf) for pdf in images]
        parsed = parsers.outputs_of(self.declaration.engine, sources)
        for pdf, source, outputs in zip(images, sources, parsed, strict=True):
            with reading_labels(labels.get(f"{pdf.stem}-str"), pdf) as path:
                tables = tuple(_tables(path, pdf))
            scanned = bool(self.options["scan"])
            yield TabledDocument(
                pdf.stem, pdf.stem, source, tables=tables, outputs=outputs, scanned=scanned
            )


def _tables(labels: Path, pdf: Path) -> Iterator[LabelledTable]:
    with pypdfium2.PdfDocument(pdf) as document:
        for table in etree.parse(labels).iter("table"):
            regions = table.iter("region")
            yield LabelledTable(tuple(c for region in regions for c in _cells(region, document)))


def _cells(region: etree._Element, document: pypdfium2.PdfDocument) -> Iterator[LabelledCell]:
    number = int(region.attrib["page"]) - 1
    page = document[number]
    # Labels count up from the foot of the unturned page, even where it is shown turned.
    (width, height), top, printed = page.get_size(), page.get_mediabox()[3], page.get_textpage()
    down, across = (int(region.get(f"{way}-increment", 0)) for way in ("row", "col"))
    for cell in region.iter("cell"):
        row, column = int(cell.attrib["start-row"]), int(cell.attrib["start-col"])
        rows = int(cell.get("end-row", row)) - row + 1
        columns = int(cell.get("end-col", column)) - column + 1
        edges = next(cell.iter("bounding-box")).attrib
        # One edge in the set has a letter among its digits.
        x0, y0, x1, y1 = (float(re.sub(r"[^\d.-]", "0", edges[edge])) for edge in _EDGES)
        # Many labels lack the spaces between words, which the PDF has.
        text, spaced = cell.findtext("content", ""), printed.get_text_bounded(x0, y0, x1, y1)
        if "".join(text.split()) == "".join(spaced.split()):
            text = max(text, spaced, key=lambda each: len(each.split()))
        box = Box(x0 / width, (top - y1) / height, x1 / width, (top - y0) / height)
        yield LabelledCell(text, row + down, column + across, rows, columns, number, box)
