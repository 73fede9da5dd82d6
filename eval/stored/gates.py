"""`check` and two other tools as gates on parsers' output."""

from collections.abc import Iterator

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Rate, Table


class OutputRow(Row):
    parser: str = column(zh="解析器", en="The parser")
    clean: bool = column(zh="页面内容是否完整", en="Whether all the page's content is whole")
    lossy_elements: int = column(zh="丢了词的内容元素数", en="Content elements that lost a word")


class Verdicts(Table):
    """Of one gate. A page counts once for each parser."""

    lossy_flagged: Rate
    clean_flagged: Rate
    cpu_seconds: float | None = None
    """For a page, in a process that has started. It alone is no reason to pin again."""

    def figures(self, gate: str) -> Iterator[Entry]:
        for name, rate in (("lossy", self.lossy_flagged), ("clean", self.clean_flagged)):
            yield f"{gate}.{name}_pages", rate.total, "count"
            yield f"{gate}.{name}_flagged", rate, "count"
            yield f"{gate}.{name}_flagged_share", rate, "whole_percent"
        yield f"{gate}.cpu_seconds", self.cpu_seconds, "short_score"


class GateItem(OutputRow):
    lossy_found: int = column(zh="其中与某条发现重叠的个数", en="Those that a finding overlaps")
    check_flagged: bool = column(zh="check 是否拦下该页", en="Whether check stops the page")


class GateRow(Row):
    check_seconds: float = column(
        zh="check 检查一份输出的 CPU 秒数", en="CPU seconds for check on one output"
    )
    items: list[GateItem]


class Gate(MetricTable):
    pages: int
    parsers: int
    recall: Rate
    """Lossy elements that a finding overlaps."""
    check: Verdicts

    def figures(self) -> Iterator[Entry]:
        yield "gate.pages", self.pages, "count"
        yield "gate.parsers", self.parsers, "count"
        yield "gate.lossy_elements", self.recall.total, "count"
        yield "gate.recall", self.recall, "whole_percent"
        yield from self.check.figures("check")


class PeersItem(OutputRow):
    ocr_verify_flagged: bool = column(
        zh="ocr-verify 是否给出发现", en="Whether ocr-verify has a finding"
    )
    pdfmux_flagged: bool = column(
        zh="pdfmux verify 的结论是否不是 PASS", en="Whether pdfmux verify says other than PASS"
    )


class PeersRow(Row):
    ocr_verify_seconds: float = column(
        zh="ocr-verify 检查一份输出的 CPU 秒数", en="CPU seconds for ocr-verify on one output"
    )
    pdfmux_seconds: float = column(
        zh="pdfmux verify 检查一份输出的 CPU 秒数", en="CPU seconds for pdfmux verify on one output"
    )
    items: list[PeersItem]


class Peers(MetricTable):
    ocr_verify: Verdicts
    pdfmux: Verdicts

    def figures(self) -> Iterator[Entry]:
        yield from self.ocr_verify.figures("ocr_verify")
        yield from self.pdfmux.figures("pdfmux")
