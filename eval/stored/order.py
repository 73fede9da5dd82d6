"""How `check` tells output in the wrong order from output in the right one."""

from collections.abc import Iterator
from typing import Literal, get_args

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Rate

Fault = Literal["interleaved", "swapped", "shuffled", "steps", "backwards"]
Faithful = Literal["labelled", "asides_moved"]
FAULTS: tuple[Fault, ...] = get_args(Fault)


class Arranged(Row):
    arrangement: Fault | Faithful = column(
        zh="标注文本的排法：labelled 和 asides_moved 顺序正确，其余是植入的错误",
        en="How the labels were arranged: labelled and asides_moved are right, the rest faults",
    )
    disordered: bool = column(
        zh="check 是否报告顺序错乱", en="Whether check reports it as disordered"
    )


class OrderRow(Row):
    items: list[Arranged]


class Order(MetricTable):
    current_version = 2

    pages: int
    stopped: dict[Fault, Rate]
    faults: Rate
    """Of all kinds together."""
    right: Rate
    """Pages that are stopped in either of the right arrangements."""

    def figures(self) -> Iterator[Entry]:
        yield "order.pages", self.pages, "count"
        for name, rate in (*self.stopped.items(), ("faults", self.faults), ("right", self.right)):
            yield f"order.{name}", rate.total, "count"
            yield f"order.{name}_stopped", rate, "whole_percent"
