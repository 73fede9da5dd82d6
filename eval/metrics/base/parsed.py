"""What the metrics of gates share: each parser's output for a page, and how a gate does on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, TypeVar

from rapidfuzz.distance import LCSseq

from eval.metrics.base import View
from eval.metrics.base.records import Rows
from eval.stored.gates import OutputRow, Verdicts
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element, ParsedPage


@dataclass(frozen=True)
class JudgedOutput:
    markdown: str
    lossy: Sequence[Element]
    row: OutputRow
    words: int
    """Of the page's content."""
    astray: int
    """Those that the output lacks, or has out of order."""


R = TypeVar("R", bound=OutputRow)


def verdicts_of(rows: Rows[R], flagged: Callable[[R], bool], seconds: Sequence[float]) -> Verdicts:
    return Verdicts(
        lossy_flagged=rows.where(lambda row: row.lossy_elements).share(flagged),
        clean_flagged=rows.where(lambda row: row.clean).share(flagged),
        undecided_flagged=rows.where(lambda row: not (row.clean or row.lossy_elements)).share(
            flagged
        ),
        lossless_flagged=rows.where(lambda row: not row.lossy_elements).share(flagged),
        cpu_seconds=round(fmean(seconds), 3) if seconds else None,
    )


def parsed_page(view: View) -> ParsedPage:
    from eval.corpora.dpbench import ParsedPage

    if not isinstance(view.labels, ParsedPage):
        raise OcrOmissionError("A gate is measured on parsers' output, which dpbench has.")
    return view.labels


def judged_outputs(view: View) -> Iterator[JudgedOutput]:
    from eval.corpora.dpbench_loss import is_clean, judge, words_of

    page = parsed_page(view)
    content = [word for each in page.elements if each.is_content for word in words_of(each.text)]
    for parser, elements in judge(page).items():
        markdown = page.outputs[parser].markdown
        lossy = [each.element for each in elements if each.lossy and each.element.is_content]
        row = OutputRow(parser=parser, clean=is_clean(elements), lossy_elements=len(lossy))
        in_order = LCSseq.similarity(content, words_of(markdown))
        yield JudgedOutput(markdown, lossy, row, len(content), len(content) - in_order)
