"""Which of a document's files of output is read, and what each page is compared with."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Failure, failure_from
from ocr_omission.files.file_names import OUTPUT_SUFFIXES, other_form, suffix_of
from ocr_omission.files.outputs import EngineRun, Output, TextLayer, WholeText
from ocr_omission.files.page_files import PageFile
from ocr_omission.formats.markup import PAGE_MARK
from ocr_omission.formats.page_output import (
    PageOutput,
    UnknownFormatError,
    UnpairedError,
    UnreadableOutputError,
    unboxed,
)
from ocr_omission.formats.registry import read_output

_PROSE_SUFFIXES = (".md", ".markdown", ".mmd", ".txt")


_log = logging.getLogger(__name__)


class Read(NamedTuple):
    """A document's output, and what a message calls it."""

    outputs: list[PageOutput]
    name: str


Given = PageFile | Read | EngineRun | TextLayer | Failure


@dataclass(frozen=True)
class DocumentFiles:
    """Pages whose output comes in one piece. A file of it is read only when its turn comes."""

    pages: Sequence[PageSource]
    given: Given
    encoding: str | None = None

    def outputs(self) -> Iterator[tuple[PageSource, Output | Failure]]:
        if not isinstance(given := self.given, PageFile | Read):
            return ((page, given) for page in self.pages)
        try:
            outputs, name = given if isinstance(given, Read) else self._read(given)
            return zip(self.pages, divided(outputs, self.pages, name), strict=True)
        except Exception as error:
            failure = failure_from(error, given.name)
            return ((page, failure) for page in self.pages)

    def moved(self, copies: Mapping[Path, Path]) -> "DocumentFiles":
        """Return the same document, paired with copies of its files, which may change."""
        given = self.given
        if isinstance(given, Read) and (file := Path(given.outputs[0].file)) in copies:
            given = PageFile(file, given.name, outputs=[file])
        if not isinstance(given, PageFile):
            return self
        outputs = [copies.get(path, path) for path in given.outputs]
        parts = {n: [copies.get(path, path) for path in paths] for n, paths in given.parts.items()}
        return replace(self, given=replace(given, outputs=outputs, parts=parts))

    def _read(self, file: PageFile) -> tuple[list[PageOutput], str]:
        name = f"The output for {file.name}"
        if file.outputs:
            only = file.outputs[0].name if len(file.outputs) == 1 else None
            return read_best(file.outputs, self.encoding), only or name
        if file.parts:
            return _read_parts(file.parts, self.encoding), name
        if file.records:
            if len({record.number for record in file.records}) < len(file.records):
                raise UnreadableOutputError(f"{name} appears twice. Keep one run's results.")
            return file.records, name
        raise UnpairedError(
            f"No OCR output is paired with {file.name}: "
            f"none is named like {file.path.stem}.json or {file.path.stem}.md."
        )


def divided(
    outputs: Sequence[PageOutput], pages: Sequence[PageSource], name: str
) -> list[Output | Failure]:
    """What each page is compared with."""
    count = len(pages)
    paged = _by_page(outputs, count, name)
    if paged is None:
        if count > 1:
            return [WholeText(tuple(outputs))] * count
        passages = [passage for output in outputs for passage in output.passages or ()]
        return [unboxed(passages, file=outputs[0].file, has_tables=outputs[0].has_tables)]
    if len(paged) < count and pages[0].name != pages[-1].name:
        raise UnreadableOutputError(
            f"{name} matches no page by name, and has only {len(paged)} of the {count} pages."
        )
    each = (
        paged.get(n) or PageOutput(error=f"{name} has no page {n}; it may be cut short.")
        for n in range(1, count + 1)
    )
    return [Failure(output.error) if output.error else output for output in each]


def read_best(paths: Sequence[Path], encoding: str | None = None) -> list[PageOutput]:
    """Boxes before Markdown, that before other text, and a PDF only if there is nothing else."""
    paths = [path for path in paths if suffix_of(path) != ".pdf"] or paths
    unknown: dict[Path, UnknownFormatError] = {}
    for form in sorted({other_form(path) for path in paths}):
        read: dict[Path, list[PageOutput]] = {}
        damage = None
        for path in (path for path in paths if other_form(path) == form):
            try:
                read[path] = read_output(path, encoding)
            except UnknownFormatError as error:
                unknown[path] = error
            except OcrOmissionError as error:
                damage = damage or error
        boxed = {path: outputs for path, outputs in read.items() if not _is_text(outputs)}
        if damage and not boxed:
            raise damage
        if read:
            prose = {path: read[path] for path in read if suffix_of(path) in _PROSE_SUFFIXES}
            chosen = _agreed(boxed or prose or read)
            for path in unknown:
                if suffix_of(path) in OUTPUT_SUFFIXES:
                    _log.warning("%s is in an unknown format; %s was read.", path.name, chosen.name)
            _log.info("The output is read from %s.", chosen)
            return read[chosen]
    raise next(iter(unknown.values()))


def _is_text(outputs: Sequence[PageOutput]) -> bool:
    return any(not output.has_boxes for output in outputs)


def _agreed(rivals: dict[Path, list[PageOutput]]) -> Path:
    if len(rivals) > 1 and len({_characters(outputs) for outputs in rivals.values()}) > 1:
        first, second, *others = rivals
        named = (first, second) if first.name == second.name else (first.name, second.name)
        raise UnreadableOutputError(
            f"{named[0]} and {named[1]}{', among others,' if others else ''} hold different "
            "readings. Keep one in the folder, or name it with --ocr."
        )
    return next(iter(rivals))


def _characters(outputs: Sequence[PageOutput]) -> str:
    texts = (output.text or "".join(b.text for b in output.blocks) for output in outputs)
    return "".join(sorted(filter(str.isalnum, "".join(texts))))


def _read_parts(parts: Mapping[int, Sequence[Path]], encoding: str | None) -> list[PageOutput]:
    """Numbered files: one for each page, or the parts of a paged reply."""
    read = {number: _read_part(paths, encoding) for number, paths in sorted(parts.items())}
    outputs = [output for part in read.values() for output in part]
    single_pages = all(not _has_content(output) for part in read.values() for output in part[1:])
    if not single_pages or any(output.continued for output in outputs):
        if failed := [o.error for o in outputs if o.error and o.number is None]:
            # Nothing says which pages it was for.
            raise UnreadableOutputError(failed[0])
        return outputs
    first = 0 if 0 in read else 1
    named = [replace(part[0], number=number - first + 1) for number, part in read.items()]
    if not (stated := {output.number for output in outputs}) - {None, 1}:
        return named  # Each file takes itself for page 1, so its name decides.
    failed_alone = [output for output in named if output.error and output.number not in stated]
    return [output for output in outputs if output.number or not output.error] + failed_alone


def _read_part(paths: Sequence[Path], encoding: str | None) -> list[PageOutput]:
    try:
        return read_best(paths, encoding)
    except OcrOmissionError as error:
        return [PageOutput(error=str(error))]


def _by_page(outputs: Sequence[PageOutput], count: int, name: str) -> dict[int, PageOutput] | None:
    """The output of each page that has one; or None, if it is not divided into pages."""
    outputs = _joined(outputs, name)
    numbers = [output.number or 0 for output in outputs]
    is_whole = any(output.moved for output in outputs) and count > 1
    if (
        not is_whole
        and len(set(numbers)) == len(numbers)
        and min(numbers) >= 1
        and max(numbers) <= count
    ):
        return dict(zip(numbers, outputs, strict=True))
    if _is_text(outputs):
        # Some programs end each page with a form feed, and others put it between pages.
        if not _has_content(outputs[-1]):
            outputs.pop()
        if is_whole or len(outputs) != count:
            if failed := [output.error for output in outputs if output.error]:
                raise UnreadableOutputError(failed[0])
            return None
    if len(outputs) > count:
        raise UnreadableOutputError(f"{name} holds {len(outputs)} pages, for a file of {count}")
    return dict(enumerate(outputs, 1))


def _joined(outputs: Sequence[PageOutput], name: str) -> list[PageOutput]:
    joined: list[PageOutput] = []
    for output in outputs:
        if joined and joined[-1].continued and joined[-1].number == output.number:
            start = joined.pop()
            blocks, passages = (
                (*start.blocks, *output.blocks),
                (*(start.passages or ()), *(output.passages or ())),
            )
            output = replace(output, blocks=blocks, passages=passages or None)
        joined.append(output)
    if joined[-1].continued:
        raise UnreadableOutputError(
            f"{name} is cut short: it ends with a NextToken. Save the later replies too, "
            "as one JSON list or as numbered files."
        )
    # A table's words and its cells may have come in different files.
    return (
        [replace(each, has_tables=False) for each in joined]
        if len(joined) < len(outputs)
        else joined
    )


def _has_content(output: PageOutput) -> bool:
    return output.has_boxes or any(
        PAGE_MARK.sub("", passage.text).strip() for passage in output.passages or ()
    )
