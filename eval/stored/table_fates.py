"""What became of each labelled table in a parser's output, by the labels alone."""

from collections.abc import Iterator

from eval.stored.base import MetricTable, Row, Share, column
from eval.stored.table_check import FEW, FEWEST_CELLS, MOST, Fate
from eval.stored.values import Entry, Rate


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


class TableFates(MetricTable):
    parameters = {
        "fewest_cells": FEWEST_CELLS,
        "table_present": Share(MOST),
        "table_tabled": Share(FEW),
    }

    fates: dict[Fate, Rate]
    """Each of all the tables, so that the undecided ones are a share like the others."""
    heading_unsure: Rate
    """Undecided for their heading alone."""
    wrecked: Rate
    """Misplaced or flattened."""
    wrecked_whole: Rate
    """Of those, the ones whose every number is somewhere in the output."""
    numbers_present: Rate

    def figures(self) -> Iterator[Entry]:
        yield "fates.tables", self.wrecked.total, "count"
        groups = {"heading_unsure": self.heading_unsure, "wrecked": self.wrecked}
        for fate, rate in (*self.fates.items(), *groups.items()):
            yield f"fates.{fate}", rate, "whole_percent"
            yield f"fates.{fate}_tables", rate, "count"
        yield "fates.wrecked_whole", self.wrecked_whole, "whole_percent"
        yield "fates.numbers", self.numbers_present.total, "count"
        yield "fates.numbers_present", self.numbers_present, "percent"
