"""`check` and `repair` on parsers' tables, by what the labels say became of each."""

from collections.abc import Iterator
from typing import Literal

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Rate, Table

Fate = Literal["right", "misplaced", "flattened", "unsure"]
FATES: tuple[Fate, ...] = ("right", "misplaced", "flattened", "unsure")
FEWEST_CELLS = 6
"""That can be told from all the others, or the table is not scored."""
MOST, FEW = 0.8, 0.2


class TableItem(Row):
    parser: str = column(zh="解析器", en="The parser")
    table: int = column(
        zh="表格在文档中的序号，从 0 起", en="The table's number in its document, from 0"
    )
    table_fate: Fate = column(
        zh="按标注：right 正确，misplaced 错位，flattened 成了普通文字，unsure 无法判定",
        en="By the labels, whether it is right, misplaced, flattened or unsure",
    )
    rough_fate: Fate = column(zh="同上，按粗略规则", en="The same by the rough rule")
    repaired_fate: Fate = column(zh="修复后的结果", en="The same as table_fate, after repair")
    table_stopped: bool = column(zh="是否有发现与它重叠", en="Whether any finding overlaps it")
    table_named: bool = column(
        zh="是否有错位或成了普通文字的发现与它重叠",
        en="Whether a misplaced or flattened finding overlaps it",
    )


class TablesRow(Row):
    stray_table_findings: int = column(
        zh="不与任何标注表格重叠的表格发现数", en="Table findings that overlap no labelled table"
    )
    items: list[TableItem]


class Stops(Table):
    """Of the tables of one fate. A table counts once for each parser."""

    stopped: Rate
    """By any finding."""
    named: Rate
    """By a finding about tables."""


class TableCheck(MetricTable):
    current_version = 2

    by_fate: dict[Fate, Stops]
    by_rough_fate: dict[Fate, Stops]
    strays: int
    restored: Rate
    """Misplaced and flattened tables that are right after repair."""
    worsened: Rate
    """Right tables that are not."""
    unsure_worsened: Rate
    """Unsure tables that are misplaced or flattened."""

    def figures(self) -> Iterator[Entry]:
        for rule, fates in (("tables", self.by_fate), ("rough_tables", self.by_rough_fate)):
            for fate, stops in fates.items():
                yield f"{rule}.{fate}", stops.stopped.total, "count"
                yield f"{rule}.{fate}_stopped", stops.stopped, "whole_percent"
                yield f"{rule}.{fate}_named", stops.named, "whole_percent"
        yield "tables.stray_findings", self.strays, "count"
        yield "tables.restored", self.restored, "whole_percent"
        yield "tables.worsened", self.worsened, "count"
        yield "tables.unsure_worsened", self.unsure_worsened, "count"
