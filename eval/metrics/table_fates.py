"""Whether a parser keeps each number in its cell. No code of `check` takes part."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Self

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Share, View, column
from eval.stored.table_rule import FATES, FEW, FEWEST_CELLS, MOST, Fate
from ocr_omission.errors import OcrOmissionError

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class FateItem(Row):
    table: int = column(
        zh="表格在文档中的序号，从 0 起", en="The table's number in its document, from 0"
    )
    table_fate: Fate = column(
        zh="按标注的判定：right 正确，misplaced 错位，flattened 散成文字，unsure 无法判定",
        en="By the labels, whether it is right, misplaced, flattened or unsure",
    )
    table_body_right: bool = column(
        zh="不看表头时是否正确", en="Whether it is right when its heading is set aside"
    )
    table_numbers: int = column(zh="表格中数字的个数", en="Numbers in the table")
    table_numbers_absent: int = column(
        zh="其中输出里任何位置都没有的", en="Those that the output has nowhere"
    )


class FatesRow(Row):
    items: list[FateItem]


def _observe(view: View) -> FatesRow:
    from eval.corpora.icdar2013 import TabledDocument
    from eval.corpora.table_scoring import LabelledTable, ParsedOutput, first_body_row, score_table

    document = view.labels
    if not isinstance(document, TabledDocument) or len(document.outputs) != 1:
        raise OcrOmissionError("`table_fates` takes one parser, on icdar2013 or edgar-pdf.")
    output = ParsedOutput(*document.outputs.values())
    written, items = Counter(output.words), []
    for index, table in enumerate(document.tables):
        numbers = Counter(number for cell in table.cells for number in _NUMBER.findall(cell.text))
        top = first_body_row(table)
        body = LabelledTable(tuple(cell for cell in table.cells if cell.row >= top))
        items.append(
            FateItem(
                table=index,
                table_fate=score_table(table, output).fate,
                table_body_right=score_table(body, output).fate == "right",
                table_numbers=numbers.total(),
                table_numbers_absent=(numbers - written).total(),
            )
        )
    return FatesRow(items=items)


TABLE_FATES = Probe(
    FatesRow, _observe, code=("eval/corpora/table_scoring.py", "eval/stored/table_rule.py")
)


class TableFates(Metric):
    parameters = {
        "fewest_cells": FEWEST_CELLS,
        "table_present": Share(MOST),
        "table_tabled": Share(FEW),
    }
    probes = (TABLE_FATES,)

    fates: dict[Fate, Rate]
    """Each of all the tables, so that the undecided ones are a share like the others."""
    heading_unsure: Rate
    """Undecided for their heading alone."""
    wrecked: Rate
    """Misplaced or flattened."""
    wrecked_whole: Rate
    """Of those, the ones whose every number is somewhere in the output."""
    numbers_present: Rate

    @classmethod
    def measure(cls, records: Records) -> Self:
        tables = records.of(TABLE_FATES).flat(lambda document: document.items)
        return cls(
            fates={fate: tables.share(partial(_has, fate)) for fate in FATES},
            heading_unsure=tables.share(lambda row: _has("unsure", row) and row.table_body_right),
            wrecked=tables.share(_is_wrecked),
            wrecked_whole=tables.where(_is_wrecked).share(lambda row: not row.table_numbers_absent),
            numbers_present=tables.pooled(
                lambda row: row.table_numbers - row.table_numbers_absent,
                lambda row: row.table_numbers,
            ),
        )

    def figures(self) -> Iterator[Entry]:
        yield "fates.tables", self.wrecked.total, "count"
        groups = {"heading_unsure": self.heading_unsure, "wrecked": self.wrecked}
        for fate, rate in (*self.fates.items(), *groups.items()):
            yield f"fates.{fate}", rate, "whole_percent"
            yield f"fates.{fate}_tables", rate, "count"
        yield "fates.wrecked_whole", self.wrecked_whole, "whole_percent"
        yield "fates.numbers", self.numbers_present.total, "count"
        yield "fates.numbers_present", self.numbers_present, "percent"


def _has(fate: Fate, row: FateItem) -> bool:
    return row.table_fate == fate


def _is_wrecked(row: FateItem) -> bool:
    return row.table_fate in ("misplaced", "flattened")
