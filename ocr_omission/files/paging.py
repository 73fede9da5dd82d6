"""Which output belongs to which page of a document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.choice import is_text, read_best
from ocr_omission.formats.markup import PAGE_MARK
from ocr_omission.formats.page_output import PageOutput, UnreadableOutputError


def read_parts(parts: Mapping[int, Sequence[Path]], encoding: str | None) -> list[PageOutput]:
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


def by_page(outputs: Sequence[PageOutput], count: int, name: str) -> dict[int, PageOutput] | None:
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
    if is_text(outputs):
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
            blocks, passages = (*start.blocks, *output.blocks), (*start.passages, *output.passages)
            output = replace(output, blocks=blocks, passages=passages)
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
        PAGE_MARK.sub("", passage.text).strip() for passage in output.passages
    )
