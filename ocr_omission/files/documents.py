"""Pages whose OCR output comes in one piece, and what each of them is held against."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Failure, failure_from
from ocr_omission.files.choice import read_best
from ocr_omission.files.outputs import EngineRun, Output, TextLayer, WholeText
from ocr_omission.files.page_files import PageFile
from ocr_omission.files.paging import by_page, read_parts
from ocr_omission.formats.page_output import PageOutput, UnreadableOutputError

Given = PageFile | EngineRun | TextLayer | Failure


@dataclass(frozen=True)
class Document:
    """Its output is read only when its turn comes."""

    pages: Sequence[PageSource]
    given: Given
    encoding: str | None = None

    def outputs(self) -> Iterator[tuple[PageSource, Output | Failure]]:
        if not isinstance(self.given, PageFile):
            return ((page, self.given) for page in self.pages)
        try:
            outputs, name = self._read(self.given)
            return zip(self.pages, divided(outputs, self.pages, name), strict=True)
        except Exception as error:
            failure = failure_from(error, self.given.name)
            return ((page, failure) for page in self.pages)

    def _read(self, file: PageFile) -> tuple[list[PageOutput], str]:
        name = f"The output for {file.name}"
        if file.outputs:
            only = file.outputs[0].name if len(file.outputs) == 1 else None
            return read_best(file.outputs, self.encoding), only or name
        if file.parts:
            return read_parts(file.parts, self.encoding), name
        if file.records:
            if len({record.number for record in file.records}) < len(file.records):
                raise UnreadableOutputError(f"{name} is there twice. Keep one run's results.")
            return file.records, name
        raise UnreadableOutputError(
            f"No OCR output is paired with {file.name}: "
            f"none is named like {file.path.stem}.json or {file.path.stem}.md."
        )


def divided(
    outputs: Sequence[PageOutput], pages: Sequence[PageSource], name: str
) -> list[Output | Failure]:
    """What each page is held against."""
    count = len(pages)
    paged = by_page(outputs, count, name)
    if paged is None:
        if count > 1:
            return [WholeText(tuple(outputs))] * count
        passages = [passage for output in outputs for passage in output.passages]
        return [replace(outputs[0], passages=passages, has_boxes=False)]
    if len(paged) < count and pages[0].name != pages[-1].name:
        raise UnreadableOutputError(
            f"{name} is named after none of the {count} pages, and holds only {len(paged)}."
        )
    each = (
        paged.get(n) or PageOutput(error=f"{name} has no page {n}; it may be cut short.")
        for n in range(1, count + 1)
    )
    return [Failure(output.error) if output.error else output for output in each]
