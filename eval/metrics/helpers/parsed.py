"""What the metrics of gates share: each parser's output for a page, and how a gate does on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, Protocol, TypeVar

from eval.metrics.base import Entry, Rate, Row, Rows, Table, View, column
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element, ParsedPage


class ParserRow(Row):
    parser: str = column(zh="解析器", en="The parser")


class OutputRow(ParserRow):
    clean: bool = column(zh="页面内容是否完整", en="Whether the output has all the page's content")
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


class _OfParser(Protocol):
    @property
    def parser(self) -> str: ...


P = TypeVar("P", bound=_OfParser)
R = TypeVar("R", bound=OutputRow)


def verdicts_of(rows: Rows[R], flagged: Callable[[R], bool], seconds: Sequence[float]) -> Verdicts:
    """Return how a gate does on all the outputs together, and on each parser's."""
    by_parser = {name: _verdicts(own, flagged) for name, own in split_by_parser(rows).items()}
    cpu_seconds = round(fmean(seconds), 3) if seconds else None
    pooled = _verdicts(rows, flagged)
    return pooled.model_copy(update={"by_parser": by_parser, "cpu_seconds": cpu_seconds})


def split_by_parser(rows: Rows[P]) -> dict[str, Rows[P]]:
    def rows_of(parser: str) -> Rows[P]:
        return rows.where(lambda row: row.parser == parser)

    return {parser: rows_of(parser) for parser in sorted({row.parser for row in rows})}


def _extremes(key: str, rates: Iterable[Rate]) -> Iterator[Entry]:
    """Yield the lowest and the highest of the parsers' rates, as figures."""
    if ranked := sorted((rate for rate in rates if rate.total), key=lambda rate: rate.number or 0):
        yield f"{key}.lowest", ranked[0], "whole_percent"
        yield f"{key}.highest", ranked[-1], "whole_percent"


def _verdicts(rows: Rows[R], flagged: Callable[[R], bool]) -> Verdicts:
    return Verdicts(
        lossy_flagged=rows.where(lambda row: row.lossy_elements).share(flagged),
        lossy_missed=rows.where(lambda row: row.lossy_elements).share(lambda row: not flagged(row)),
        clean_flagged=rows.where(lambda row: row.clean).share(flagged),
        undecided_flagged=rows.where(lambda row: not (row.clean or row.lossy_elements)).share(
            flagged
        ),
        lossless_flagged=rows.where(lambda row: not row.lossy_elements).share(flagged),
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
    lossy_missed: Rate | None = None
    clean_flagged: Rate
    undecided_flagged: Rate | None = None
    """Of the outputs that the labels can call neither lossy nor clean."""
    lossless_flagged: Rate | None = None
    """Of those and the clean ones together."""
    cpu_seconds: float | None = None
    """For a page, in a process that has started. It alone is no reason to pin again."""
    by_parser: dict[str, Verdicts] = {}

    def figures(self, gate: str) -> Iterator[Entry]:
        for name in ("lossy", "clean", "undecided", "lossless"):
            rate = getattr(self, f"{name}_flagged")
            yield f"{gate}.{name}_pages", rate and rate.total, "count"
            yield f"{gate}.{name}_flagged", rate, "count"
            yield f"{gate}.{name}_flagged_share", rate, "whole_percent"
        yield f"{gate}.cpu_seconds", self.cpu_seconds, "short_score"
        yield f"{gate}.missed", self.lossy_missed, "count"
        yield f"{gate}.missed_share", self.lossy_missed, "whole_percent"
        for parser, verdicts in self.by_parser.items():
            yield from verdicts.figures(f"{gate}.{parser.replace('-', '_')}")
        each = self.by_parser.values()
        yield from _extremes(f"{gate}.missed_share", filter(None, (v.lossy_missed for v in each)))
        yield from _extremes(f"{gate}.clean_flagged_share", (v.clean_flagged for v in each))
