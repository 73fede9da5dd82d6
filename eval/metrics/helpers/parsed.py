"""What the metrics of gates share: each parser's output for a page, and how a gate does on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, TypeVar

from eval.metrics.base import Entry, Rate, Row, Rows, Table, View, column
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element, ParsedPage


class OutputRow(Row):
    parser: str = column(zh="解析器", en="The parser")
    clean: bool = column(zh="页面内容是否完整", en="Whether all the page's content is whole")
    lossy_elements: int = column(zh="丢了词的内容元素数", en="Content elements that lost a word")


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
    from rapidfuzz.distance import LCSseq

    from eval.corpora.dpbench_loss import is_clean, judge, words_of

    page = parsed_page(view)
    content = [word for each in page.elements if each.is_content for word in words_of(each.text)]
    for parser, elements in judge(page).items():
        markdown = page.outputs[parser].markdown
        lossy = [each.element for each in elements if each.lossy and each.element.is_content]
        row = OutputRow(parser=parser, clean=is_clean(elements), lossy_elements=len(lossy))
        in_order = LCSseq.similarity(content, words_of(markdown))
        yield JudgedOutput(markdown, lossy, row, len(content), len(content) - in_order)


class Verdicts(Table):
    """Of one gate. A page counts once for each parser."""

    lossy_flagged: Rate
    clean_flagged: Rate
    undecided_flagged: Rate | None = None
    """Of the outputs that the labels can call neither lossy nor clean."""
    lossless_flagged: Rate | None = None
    """Of those and the clean ones together."""
    cpu_seconds: float | None = None
    """For a page, in a process that has started. It alone is no reason to pin again."""

    def figures(self, gate: str) -> Iterator[Entry]:
        for name in ("lossy", "clean", "undecided", "lossless"):
            rate = getattr(self, f"{name}_flagged")
            yield f"{gate}.{name}_pages", rate and rate.total, "count"
            yield f"{gate}.{name}_flagged", rate, "count"
            yield f"{gate}.{name}_flagged_share", rate, "whole_percent"
        yield f"{gate}.cpu_seconds", self.cpu_seconds, "short_score"
