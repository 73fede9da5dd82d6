"""`repair` and `compare --to` on three parsers' output, by olmOCR-bench's own tests."""

from collections.abc import Iterator

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Estimate, Rate, Table


class ScoredOutput(Row):
    parser: str = column(zh="解析器", en="The parser")
    passed: int = column(zh="其输出通过的测试数", en="Tests that its output passes")
    passed_repaired: int = column(zh="repair 之后通过的", en="Tests that it passes after repair")
    fixed: int = column(zh="repair 之后由不通过变为通过的", en="Tests that repair made pass")
    broken: int = column(
        zh="repair 之后由通过变为不通过的，含 absent 类测试",
        en="Tests that repair made fail, with those of the type absent",
    )
    picked: bool = column(zh="compare --to 是否选了它", en="Whether compare --to took it")


class PickingRow(Row):
    tests: int = column(zh="该页的测试数，不含 absent 类", en="Its tests, but for the type absent")
    is_picked_on: bool = column(
        zh="该页是否属于表格、多栏或小字三类",
        en="Whether the page is among those of tables, columns and small print",
    )
    items: list[ScoredOutput]


class ParserScores(Table):
    passed: Rate
    repaired: Rate
    passed_where_picking: Rate


class Picking(MetricTable):
    parsers: dict[str, ParserScores]
    fixed: int
    broken: int
    best_parser: Rate
    """This and the rest are on the pages of tables, columns and small print."""
    picked: Rate
    picked_repaired: Rate
    best_outputs: Rate
    gap_closed: Estimate
    """How far `picked` is on the way from `best_parser` to `best_outputs`."""

    def figures(self) -> Iterator[Entry]:
        for parser, scores in self.parsers.items():
            for name, rate in scores:
                yield from _counted(f"picking.{parser.replace('-', '_')}.{name}", rate)
        yield "picking.all_tests", next(iter(self.parsers.values())).passed.total, "count"
        yield "picking.fixed", self.fixed, "count"
        yield "picking.broken", self.broken, "count"
        yield "picking.tests", self.picked.total, "count"
        for name in ("best_parser", "picked", "picked_repaired", "best_outputs"):
            yield from _counted(f"picking.{name}", getattr(self, name))
        yield "picking.gap_closed", self.gap_closed, "whole_percent"


def _counted(key: str, rate: Rate) -> Iterator[Entry]:
    yield key, rate.count, "count"
    yield f"{key}_share", rate, "whole_percent"
