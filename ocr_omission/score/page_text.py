"""What the OCR read on the pages that have facts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure
from ocr_omission.files.documents import Document
from ocr_omission.files.outputs import EngineRun, TextLayer, WholeText
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.page import Block
from ocr_omission.score.page_names import Pages
from ocr_omission.score.undivided import stretches

_OnePage = PageOutput | EngineRun | TextLayer
# A line, or as much of one as is of use to show.
_LINE = re.compile(r"\S.{0,500}\S*")


class Placing(IntEnum):
    """Whether boxes are laid on their page. Only that or an engine needs pixels."""

    NONE = 0
    TRIED = 1
    NEEDED = 2


@dataclass(frozen=True, eq=False)
class PageText:
    blocks: Sequence[Block]
    placed: bool
    """The boxes are in the page's pixels, so a fact's own box can be held against them."""


def read_texts(
    documents: Sequence[Document],
    wanted: Mapping[Pages, Placing],
    executor: Executor,
    progress: Callable[[int, int], object],
) -> dict[Pages, PageText | Failure]:
    placing = {
        page: wanted[pages] for pages in sorted(wanted, key=wanted.__getitem__) for page in pages
    }
    read: dict[PageSource, PageText | Failure] = {}
    undivided: list[tuple[Document, str]] = []

    def tasks() -> Iterator[tuple[PageSource, PageSource, tuple[_OnePage, Placing]]]:
        for document in (each for each in documents if any(p in placing for p in each.pages)):
            for source, output in document.outputs():
                if isinstance(output, WholeText):
                    undivided.append((document, output.text))
                    break
                if source not in placing:
                    continue
                if isinstance(output, Failure):
                    read[source] = output
                elif text := _without_pixels(source, output, placing[source]):
                    read[source] = text
                else:
                    yield source, source, (output, placing[source])

    for source, text in executor.run(_with_pixels, tasks()):
        read[source] = text
        progress(len(read), len(placing))

    texts: dict[Pages, PageText | Failure] = {}
    starting_at = defaultdict(list)
    for pages in wanted:
        starting_at[pages[0]].append(pages)
        if pages[0] in read:
            texts[pages] = _joined([read[page] for page in pages])
    for document, whole in undivided:
        groups = [pages for first in document.pages for pages in starting_at[first]]
        spans = stretches(document.pages, whole, groups, executor, progress)
        if isinstance(spans, Failure):
            texts |= dict.fromkeys(groups, spans)
        else:
            lines = {span: _lines(whole[slice(*span)]) for span in set(spans)}
            texts.update(zip(groups, (lines[span] for span in spans), strict=True))
    return texts


def _joined(texts: Sequence[PageText | Failure]) -> PageText | Failure:
    read = [text for text in texts if isinstance(text, PageText)]
    if len(read) < len(texts):
        return next(text for text in texts if isinstance(text, Failure))
    return PageText([block for text in read for block in text.blocks], read[0].placed)


def _lines(text: str) -> PageText:
    lines = enumerate(_LINE.findall(text))
    return PageText([Block(line, (0, n, 1, n + 1)) for n, line in lines], placed=False)


def _without_pixels(source: PageSource, output: _OnePage, placing: Placing) -> PageText | None:
    if isinstance(output, EngineRun):
        blocks = output.cached(source)
        return None if blocks is None else PageText(blocks, placed=True)
    if isinstance(output, TextLayer):
        return None
    if output.text is not None:
        return _lines(output.text)
    return None if placing else PageText(list(output.blocks), placed=False)


def _with_pixels(source: PageSource, task: tuple[_OnePage, Placing]) -> PageText:
    from ocr_omission.files.alignment import MisalignedError, place

    page, (output, placing) = source.load(), task
    if isinstance(output, EngineRun):
        return PageText(output.read(source, page), placed=True)
    page_output = TextLayer(required=True).read(source) if isinstance(output, TextLayer) else output
    try:
        return PageText(place(page_output, page), placed=True)
    except MisalignedError as error:
        # A mere doubt must not stop a measurement of how poor the output is.
        if error.proven and placing is Placing.NEEDED:
            raise
        return PageText(error.blocks, placed=not error.proven)
