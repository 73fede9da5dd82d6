"""What the metrics of parsers' tables share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

from eval.metrics.base import Entry, Rate, Row, Rows, Table, View, column
from eval.stored.table_rule import Fate
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.icdar2013 import TabledDocument
    from eval.corpora.table_scoring import ParsedOutput

SCORER = (
    "eval/corpora/table_scoring",
    "eval/stored/table_rule.py",
    "eval/metrics/helpers/tabled.py",
)
"""The code of a probe that scores tables."""


class TableRow(Row):
    table: int = column(
        zh="表格在文档中的序号，从 0 起", en="The table's number in its document, from 0"
    )


class FateRow(TableRow):
    table_fate: Fate = column(
        zh="按标注的判定：right 正确，broken_header 仅表头有误，misplaced 错位，"
        "flattened 散成文字，unsure 无法判定",
        en="Its class by the labels: right, broken_header, misplaced, flattened or unsure",
    )


class LookupRow(TableRow):
    lookups: int = column(zh="查找的数字个数", en="Tagged numbers that were looked up")
    lookups_right: int = column(zh="其中取对的", en="Lookups that gave the right number")
    lookups_wrong: int = column(zh="其中查到了别的数的", en="Lookups that gave another number")


class LookupRates(Table):
    """Each is a share of all the lookups."""

    right: Rate
    wrong: Rate
    absent: Rate
    failed: Rate
    """Wrong or absent."""

    @classmethod
    def of(cls, counts: Rows[tuple[int, int, int]]) -> Self:
        """Take, for each table, how many lookups were right, were wrong, and were made."""
        return cls(
            right=counts.pooled(lambda n: n[0], lambda n: n[2]),
            wrong=counts.pooled(lambda n: n[1], lambda n: n[2]),
            absent=counts.pooled(lambda n: n[2] - n[0] - n[1], lambda n: n[2]),
            failed=counts.pooled(lambda n: n[2] - n[0], lambda n: n[2]),
        )

    def figures(self, key: str) -> Iterator[Entry]:
        for name, rate in self:
            yield f"{key}.{name}", rate, "per_thousand"


def tabled_document(view: View) -> TabledDocument:
    from eval.corpora.icdar2013 import TabledDocument

    if not isinstance(view.labels, TabledDocument):
        raise OcrOmissionError(
            "This metric needs labelled tables, as icdar2013 and edgar-pdf have."
        )
    return view.labels


def only_output(document: TabledDocument) -> ParsedOutput:
    from eval.corpora.table_scoring import ParsedOutput

    if len(document.outputs) != 1:
        raise OcrOmissionError("This metric takes one parser. Name it as the study's engine.")
    return ParsedOutput(*document.outputs.values())
