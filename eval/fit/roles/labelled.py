"""Real pages whose figures and margins are known. None of them is held out."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
import pypdfium2

from eval.corpora import get_corpus
from eval.corpora.base import files_by_stem
from eval.corpora.dpbench import ParsedPage
from ocr_omission.layout.figures import SIDE
from ocr_omission.layout.phrases import Phrase, phrases_of
from ocr_omission.model.boxes import Box
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text import read_own_text

_PAGES_OF_A_DOCUMENT = 4
_SCANS = {"funsd": 30, "sroie": 30, "xfund": 4}


@dataclass(frozen=True)
class RolesPage:
    document: str
    grey: np.ndarray
    scale: float
    """Of `grey`, to the pixels in which all places are given."""
    phrases: Sequence[Phrase]
    figures: Sequence[Box]
    margins: Sequence[Box] | None
    """None where they are not labelled."""

    @property
    def size(self) -> tuple[int, int]:
        return round(self.grey.shape[1] / self.scale), round(self.grey.shape[0] / self.scale)


def labelled_pages(data: Path) -> Iterator[RolesPage]:
    pdfs = files_by_stem(data / "dpbench", ".pdf")
    for page in get_corpus("dpbench").pages(data):
        if not page.held_out:
            elements = cast("ParsedPage", page).elements
            figures = [e.box for e in elements if e.category in ("Chart", "Figure")]
            margins = [e.box for e in elements if e.category in ("Header", "Footer")]
            yield _typeset(f"dpbench {page.document}", pdfs[page.id], 1, figures, margins)
    pdfs = files_by_stem(data / "icdar2013", ".pdf")
    for name, labels in tomllib.loads(
        Path(__file__).with_name("icdar2013.toml").read_text()
    ).items():
        margins = [
            Box(0, 0, 1, labels.get("head", 0) / 100),
            Box(0, labels.get("foot", 92) / 100, 1, 1),
        ]
        for number in range(1, len(pypdfium2.PdfDocument(pdfs[name])) + 1):
            figures = [
                Box(a / 100, b / 100, c / 100, d / 100)
                for a, b, c, d in labels.get("figures", {}).get(str(number), [])
            ]
            if figures or number <= _PAGES_OF_A_DOCUMENT:
                yield _typeset(f"icdar2013 {name}", pdfs[name], number, figures, margins)
    for name, count in _SCANS.items():
        for page in [page for page in get_corpus(name).pages(data) if not page.held_out][:count]:
            lines = (_line(word.text, word.box) for word in page.words)
            grey = page.source.load().grey()
            # All of a receipt matters. The forms have margins, which their labels do not tell.
            yield RolesPage(
                f"{name} {page.document}",
                grey,
                1,
                phrases_of(lines),
                [],
                [] if name == "sroie" else None,
            )


def _typeset(
    document: str, pdf: Path, number: int, figures: Sequence[Box], margins: Sequence[Box]
) -> RolesPage:
    """Labels are in shares of the page."""
    with pdf.open("rb") as stream:
        own = read_own_text(stream, pdf.name, number)
    page = pypdfium2.PdfDocument(pdf)[number - 1]
    grey = np.array(page.render(2 * SIDE / max(page.get_size()), grayscale=True).to_pil())
    width, height = own.size if own else grey.shape[::-1]
    figures, margins = (
        [Box(a * width, b * height, c * width, d * height) for a, b, c, d in boxes]
        for boxes in (figures, margins)
    )
    return RolesPage(
        document,
        grey,
        grey.shape[1] / width,
        phrases_of(own.lines if own else ()),
        figures,
        margins,
    )


def _line(text: str, box: Box) -> Line:
    x0, y0, x1, y1 = box
    return Line(text, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)], (), (), "own")
