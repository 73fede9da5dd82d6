"""Filings with the US SEC, drawn page by page. A fact is what the filer tagged in Inline XBRL."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import ClassVar

from PIL import Image

from eval.corpora.base import HOW_TO_GIVE_DATA, Corpus, LabelledPage, files_by_stem
from eval.corpora.edgar import browser, fax
from eval.corpora.edgar.filings import FILINGS, chosen, filing_of, printed_pages
from eval.corpora.edgar.labels import facts_of, words_of
from eval.corpora.edgar.store import drawn, faxed
from eval.stored.declaration import Declaration
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Settings
from ocr_omission.errors import UnavailableError, UnreadablePageError

_REMEDY = (
    "Save each filing's main document from https://www.sec.gov/edgar/search/\n" + HOW_TO_GIVE_DATA
)


class Edgar(Corpus):
    credit = "Filings with the US SEC, tagged by their filers"
    dpi = browser.DPI
    defaults: ClassVar[Settings] = {"fax": False}
    capture: ClassVar[browser.Capture] = staticmethod(browser.as_png)

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self.generated = bool(self.options.get("fax"))

    def versions(self) -> dict[str, str]:
        return browser.versions()

    def files(self, data: Path | None) -> list[Path] | None:
        return [data / "edgar"] if data and (data / "edgar").is_dir() else None

    def pages(
        self, data: Path | None, ids: Sequence[str] | None = None, download: bool = False
    ) -> Iterator[LabelledPage]:
        if data is None:
            raise UnavailableError(f"The edgar data set was not given. {_REMEDY}")
        if unknown := [page for page in ids or () if filing_of(page) not in FILINGS]:
            raise UnavailableError(f"The edgar data set has no page '{unknown[0]}'.")
        saved = files_by_stem(data / "edgar", ".htm") | files_by_stem(data / "edgar", ".html")
        files = {}
        for filing in FILINGS if ids is None else map(filing_of, ids):
            if (file := saved.get(filing) or saved.get(FILINGS[filing])) is None:
                raise UnavailableError(f"{data / 'edgar'} lacks {FILINGS[filing]}.htm. {_REMEDY}")
            files[filing] = file
        browser.versions()
        return self._stream(files, ids)

    def _stream(self, files: dict[str, Path], ids: Sequence[str] | None) -> Iterator[LabelledPage]:
        runs = ((filing, None) for filing in files) if ids is None else groupby(ids, filing_of)
        for filing, listed in runs:
            markup = printed_pages(filing, files[filing].read_text("utf-8", errors="replace"))
            wanted = list(listed or chosen(markup)) or [f"{filing}-p000"]
            # The browser is gone before a page is handed on, and starts only if one is not cached.
            with ExitStack() as stack:
                start = cache(lambda: stack.enter_context(browser.open_browser(type(self).capture)))
                pages = [self._page(page, markup.get(page), start) for page in wanted]
            yield from pages

    def _page(
        self, page_id: str, markup: str | None, start: Callable[[], browser.Draw]
    ) -> LabelledPage:
        try:
            if markup is None:
                raise UnreadablePageError("the file is cut short, or is no Inline XBRL document")
            return self._labelled(page_id, markup, start)
        except UnreadablePageError as error:
            return LabelledPage.failed(page_id, f"{filing_of(page_id)} cannot be rendered: {error}")

    def _labelled(
        self, page_id: str, markup: str, start: Callable[[], browser.Draw]
    ) -> LabelledPage:
        image, characters = drawn(markup, start)
        size = Image.open(io.BytesIO(image)).size
        facts, words = facts_of(characters, browser.SCALE), words_of(characters, browser.SCALE)
        source = PageSource(f"{page_id}.png", faxed(page_id, image) if self.generated else image)
        page = LabelledPage(page_id, filing_of(page_id), source, (*facts,), (*words,))
        return fax.skewed(page, size) if self.generated else page
