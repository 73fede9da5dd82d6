"""What a page can be compared with. Each is small enough to send to a worker."""

from dataclasses import dataclass
from functools import cached_property

from ocr_omission.cache import Cache
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Engine, Identity
from ocr_omission.formats import pdf_text
from ocr_omission.formats.page_output import PageOutput, UnreadableOutputError, printed_text
from ocr_omission.model.page import OutputBlock, Page


@dataclass(frozen=True)
class EngineRun:
    """The output is whatever this engine reads."""

    engine: Engine
    identity: Identity

    def cached(self, source: PageSource) -> list[OutputBlock] | None:
        return Cache().get_blocks(source.digest(), self.identity)

    def read(self, source: PageSource, page: Page) -> list[OutputBlock]:
        if (blocks := self.cached(source)) is None:
            blocks = self.engine.read(page)
            Cache().put_blocks(source.digest(), self.identity, blocks)
        return blocks


@dataclass(frozen=True)
class TextLayer:
    """The output is inside the PDF. Unless `required`, a page without text counts as unread."""

    required: bool = False

    def read(self, source: PageSource) -> PageOutput:
        [page_output] = pdf_text.read(source.file, source.name, source.number)
        if self.required and not page_output.blocks:
            raise UnreadableOutputError(
                f"{source.name} has no OCR output, and page {source.number} has no text layer."
            )
        return page_output


@dataclass(frozen=True)
class WholeText:
    """One text without boxes for all the pages of a document."""

    outputs: tuple[PageOutput, ...]

    @cached_property
    def text(self) -> str:
        return printed_text(self.outputs)


Output = PageOutput | EngineRun | TextLayer | WholeText
