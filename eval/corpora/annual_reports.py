"""Chinese company reports: whole PDFs, reviewed Markdown, and the Markdown of several parsers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from eval.corpora.base import FolderCorpus, LabelledPage, Output, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.errors import UnavailableError


@dataclass(frozen=True)
class Report(LabelledPage):
    """A whole PDF, as parsers give one output for it. `source` is its first page."""

    reviewed: str = ""


class AnnualReports(FolderCorpus):
    """For each pdfs/NAME.pdf, there is reviewed/NAME.md and output/ENGINE/NAME.md."""

    name = "annual-reports"
    credit = "Chinese company reports: output and review by financial-OCR-benchmark, 2026"
    address = "https://github.com/thecguyyyy/financial-OCR-benchmark"
    image_suffix = ".pdf"
    defaults: ClassVar[Settings] = {"version": ""}
    """Of the parser, as its output does not say."""

    def supplier(self, data: Path | None) -> Identity:
        engine, version = self.declaration.engine, str(self.options["version"])
        self.pages(data)
        if data and not (outputs := data / self.name / "output" / engine).is_dir():
            raise UnavailableError(f"{outputs} does not exist. Put the parser's Markdown there.")
        return Identity(engine, "", {engine: version} if version else {}, {})

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[Report]:
        outputs = folder / "output" / self.declaration.engine
        for pdf in images:
            yield Report(
                pdf.stem,
                pdf.stem,
                PageSource(pdf.name, pdf),
                output=Output.of_text(_markdown(outputs, pdf)),
                reviewed=_markdown(folder / "reviewed", pdf),
            )


def _markdown(folder: Path, pdf: Path) -> str:
    with reading_labels(folder / f"{pdf.stem}.md", pdf) as path:
        return path.read_text("utf-8")
