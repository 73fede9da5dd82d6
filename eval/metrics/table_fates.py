"""Whether a parser keeps each number in its cell. No code of `check` takes part."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Self

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Share, View, column
from eval.metrics.helpers.tabled import SCORER, FateRow, only_output, tabled_document
from eval.stored.table_rule import FATES, FEW, FEWEST_CELLS, HEADER_FATES, MOST, Fate, HeaderFate

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class FateItem(FateRow):
    header_fate: HeaderFate = column(
        zh="表头：right 正确，shifted 对错了列，cut 被切开，detached 在表格之外，missing 缺失",
        en="Whether its header is right, shifted to other columns, cut, detached or missing",
    )
    cells_merged: bool = column(
        zh="是否有数值与别的单元格并在一起",
        en="Whether a value shares a cell with another cell's text",
    )
    table_numbers: int = column(zh="表格中数字的个数", en="Numbers in the table")
    table_numbers_absent: int = column(
        zh="其中输出里任何位置都没有的", en="Those that the output has nowhere"
    )


class FatesRow(Row):
    items: list[FateItem]


def _observe(view: View) -> FatesRow:
    from eval.corpora.table_scoring import score_table

    document = tabled_document(view)
    output = only_output(document)
    written, items = Counter(output.words), []
    for index, table in enumerate(document.tables):
        numbers = Counter(number for cell in table.cells for number in _NUMBER.findall(cell.text))
        score = score_table(table, output)
        items.append(
            FateItem(
                table=index,
                table_fate=score.fate,
                header_fate=score.header,
                cells_merged=score.has_merged_cells,
                table_numbers=numbers.total(),
                table_numbers_absent=(numbers - written).total(),
            )
        )
    return FatesRow(items=items)


TABLE_FATES = Probe(FatesRow, _observe, code=SCORER)


class TableFates(Metric):
    current_version = 2
    parameters = {
        "fewest_cells": FEWEST_CELLS,
        "table_present": Share(MOST),
        "table_tabled": Share(FEW),
    }
    probes = (TABLE_FATES,)

    fates: dict[Fate, Rate]
    """Each of all the tables, so that the undecided ones are a share like the others."""
    body_right: Rate | None = None
    headers: dict[HeaderFate, Rate] = {}
    """Each of all the tables, whatever became of their bodies."""
    merged: Rate | None = None
    """Misplaced tables that have merged cells."""
    heading_unsure: Rate | None = None
    """Only version 1 has this: tables that it left undecided for their header alone."""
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
            body_right=tables.share(lambda row: row.table_fate in ("right", "broken_header")),
            headers={fate: tables.share(partial(_has_header, fate)) for fate in HEADER_FATES},
            merged=tables.where(partial(_has, "misplaced")).share(lambda row: row.cells_merged),
            wrecked=tables.share(_is_wrecked),
            wrecked_whole=tables.where(_is_wrecked).share(lambda row: not row.table_numbers_absent),
            numbers_present=tables.pooled(
                lambda row: row.table_numbers - row.table_numbers_absent,
                lambda row: row.table_numbers,
            ),
        )

    def figures(self) -> Iterator[Entry]:
        yield "fates.tables", self.wrecked.total, "count"
        groups = {
            "body_right": self.body_right,
            "merged": self.merged,
            "heading_unsure": self.heading_unsure,
            "wrecked": self.wrecked,
            **{f"header_{fate}": rate for fate, rate in self.headers.items()},
        }
        for fate, rate in (*self.fates.items(), *groups.items()):
            yield f"fates.{fate}", rate, "whole_percent"
            yield f"fates.{fate}_tables", rate, "count"
        yield "fates.wrecked_whole", self.wrecked_whole, "whole_percent"
        yield "fates.numbers", self.numbers_present.total, "count"
        yield "fates.numbers_present", self.numbers_present, "percent"


def _has(fate: Fate, row: FateItem) -> bool:
    return row.table_fate == fate


def _has_header(fate: HeaderFate, row: FateItem) -> bool:
    return row.header_fate == fate


def _is_wrecked(row: FateItem) -> bool:
    return row.table_fate in ("misplaced", "flattened")
