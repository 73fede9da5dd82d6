"""What the OCR read on the pages that have facts."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure
from ocr_omission.files.documents import DocumentFiles
from ocr_omission.files.outputs import EngineRun, TextLayer, WholeText
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.boxes import Box
from ocr_omission.model.layout import PageLayout
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Word, split_words

_log = logging.getLogger(__name__)

Pages = tuple[PageSource, ...]
"""What a fact is said to be on: one page, or all of a file's."""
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
    blocks: Sequence[OutputBlock]
    placed: bool
    """The boxes are in the page's pixels, so a fact's own box can be compared with them."""


def read_texts(
    documents: Sequence[DocumentFiles],
    wanted: Mapping[Pages, Placing],
    executor: Executor,
    progress: Callable[[int, int], object],
) -> dict[Pages, PageText | Failure]:
    placing = {
        page: wanted[pages] for pages in sorted(wanted, key=wanted.__getitem__) for page in pages
    }
    read: dict[PageSource, PageText | Failure] = {}
    undivided: list[tuple[DocumentFiles, str]] = []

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
        divided = _divided(document.pages, whole, groups, executor, progress)
        texts |= dict.fromkeys(groups, divided) if isinstance(divided, Failure) else divided
    return texts


def _divided(
    pages: Sequence[PageSource],
    text: str,
    groups: Sequence[Pages],
    executor: Executor,
    progress: Callable[[int, int], object],
) -> Mapping[Pages, PageText] | Failure:
    """Divide one text among many pages, by aligning it with our own reading of them."""
    whole = _lines(text)
    if all(len(group) == len(pages) for group in groups):
        return dict.fromkeys(groups, whole)
    _log.info("The text for %s has no page breaks, so its pages are read.", pages[0].name)
    read = {}
    for source, reading in executor.run(_reading_of, ((page, page, None) for page in pages)):
        if isinstance(reading, Failure):
            return reading
        read[source] = reading
        progress(len(read), len(pages))
    if unread := [group[0] for group in groups if not any(read[page].lines for page in group)]:
        _log.warning(
            "We read nothing on page %d of %s, so its facts are looked for in all the text that "
            "its neighbours leave. Form feeds between the pages would settle it.",
            unread[0].number,
            unread[0].name,
        )
    [(_, parts)] = executor.run(_divide, [(None, pages[0], (text, [read[page] for page in pages]))])
    if isinstance(parts, Failure):
        return parts
    part_of = dict(zip(pages, parts, strict=True))
    return {group: _lines(part_of[group[0]]) if len(group) == 1 else whole for group in groups}


def _reading_of(source: PageSource, _: None) -> PageLayout:
    from ocr_omission.check.reading import PageReader

    return PageReader(source).layout()


def _divide(_: PageSource, task: tuple[str, Sequence[PageLayout]]) -> list[str]:
    return divide(*task)


def divide(text: str, pages: Sequence[PageLayout]) -> list[str]:
    """Return each page's part of the text. Unmatched text goes to every page it may be on."""
    from ocr_omission.align import align
    from ocr_omission.layout.document import join

    gaps, spans = [*zip(*split_words(text), strict=True)] or ((), ())
    lines = accumulate(gap == "\n" for gap in gaps)
    words = [
        Word(text[a:b], gap, line=n) for gap, (a, b), n in zip(gaps, spans, lines, strict=True)
    ]
    alignment = align(join(pages), words, has_tables=False)
    parts: list[list[str]] = [[] for _ in pages]
    last, reached = 0, 0
    for link in alignment.links:
        first, stop = link.theirs
        if link.how in ("same", "part") and any(w.text[0].isalnum() for w in words[first:stop]):
            page, start = alignment.ours[link.ours[0]].page or 0, max(reached, spans[first][0])
            for between in parts[min(last, page) : max(last, page) + 1]:
                between.append(text[reached:start])
            last, reached = page, max(reached, spans[stop - 1][1])
            parts[page].append(text[start:reached])
    for part in parts[last:]:
        part.append(text[reached:])
    return ["".join(part) for part in parts]


def _joined(texts: Sequence[PageText | Failure]) -> PageText | Failure:
    read = [text for text in texts if isinstance(text, PageText)]
    if len(read) < len(texts):
        return next(text for text in texts if isinstance(text, Failure))
    return PageText([block for text in read for block in text.blocks], read[0].placed)


def _lines(text: str) -> PageText:
    lines = enumerate(_LINE.findall(text))
    return PageText([OutputBlock(line, Box(0, n, 1, n + 1)) for n, line in lines], placed=False)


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
    from ocr_omission.files.placement import MisalignedError, place

    page, (output, placing) = source.load(), task
    if isinstance(output, EngineRun):
        return PageText(output.read(source, page), placed=True)
    page_output = TextLayer(required=True).read(source) if isinstance(output, TextLayer) else output
    try:
        return PageText(place(page_output, page), placed=True)
    except MisalignedError as error:
        # Very poor output can look misaligned, and must still be measured.
        if error.proven and placing is Placing.NEEDED:
            raise
        return PageText(error.blocks, placed=not error.proven)
