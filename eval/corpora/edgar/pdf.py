"""The filings' pages printed to PDF, for parsers. A table's cells are those of its HTML."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import pypdfium2

from eval.corpora import parsers
from eval.corpora.base import LabelledPage, Output
from eval.corpora.edgar import Edgar, browser
from eval.corpora.edgar.cells import tables_of
from eval.corpora.edgar.filings import filing_of
from eval.corpora.edgar.labels import facts_of, words_of
from eval.corpora.edgar.store import printed
from eval.corpora.icdar2013 import TabledDocument
from eval.corpora.table_scoring.true_output import as_markdown
from eval.stored.declaration import TRUE_TEXT
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.model.page import RENDER_DPI

_SCALE = RENDER_DPI / 96


class EdgarPdf(Edgar):
    dpi = RENDER_DPI
    defaults: ClassVar[Settings] = {}
    capture: ClassVar[browser.Capture] = staticmethod(browser.as_pdf)

    def supplier(self, data: Path | None) -> Identity | None:
        return parsers.identity(self.declaration.engine)

    def _stream(self, files: dict[str, Path], ids: Sequence[str] | None) -> Iterator[LabelledPage]:
        pages = list(super()._stream(files, ids))
        engine, pdfs = self.declaration.engine, [page.source for page in pages if not page.failure]
        outputs = iter(parsers.outputs_of(engine, pdfs))
        for page in pages:
            if isinstance(page, TabledDocument):
                parsed = next(outputs)
                output = Output.of_text(parsed[engine]) if engine in parsed else None
                if engine == TRUE_TEXT:
                    # The table metrics get the true tables. The others get the page's true words.
                    parsed = {engine: as_markdown(page.tables)}
                page = replace(page, outputs=parsed, output=output)
            yield page

    def _labelled(
        self, page_id: str, markup: str, start: Callable[[], browser.Draw]
    ) -> TabledDocument:
        pdf, characters = printed(markup, start)
        with pypdfium2.PdfDocument(pdf) as document:
            width, height = (points * 96 / 72 for points in document[0].get_size())
        return TabledDocument(
            page_id,
            filing_of(page_id),
            PageSource(f"{page_id}.pdf", pdf),
            facts=tuple(facts_of(characters, _SCALE)),
            words=tuple(words_of(characters, _SCALE)),
            tables=tuple(tables_of(characters, (width, height))),
        )
