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


class GateItem(OutputRow):
    lossy_found: int = column(zh="其中与某条发现重叠的个数", en="Those that a finding overlaps")
    check_flagged: bool = column(zh="check 是否拦下该页", en="Whether check stops the page")
    check_kinds: str = column(zh="check 报告的各类发现", en="The kinds of finding that check has")
    content_words: int = column(zh="页面内容的词数", en="Words of the page's content")
    words_astray: int = column(
        zh="按标注，其中缺失或次序不对的词数",
        en="Those that are absent or out of order, by the labels",
    )
    words_harmed: int = column(zh="落在 check 的发现里的词数", en="Words in check's findings")


class GateRow(Row):
    check_seconds: float = column(
        zh="check 检查一份输出的 CPU 秒数", en="CPU seconds for check on one output"
    )
    items: list[GateItem]


class Gate(MetricTable):
    current_version = 3

    pages: int
    parsers: int
    recall: Rate
    """Lossy elements that a finding overlaps."""
    check: Verdicts
    at_the_loss: Rate | None = None
    """Lossy outputs in which a finding overlaps a lossy element."""
    clean_as_lossy: Rate | None = None
    """Clean outputs with a finding of lost text."""
    ranking: Rate | None = None
    """Pairs of parsers that `compare` orders as the labels do, of those that these tell apart."""

    def figures(self) -> Iterator[Entry]:
        yield "gate.pages", self.pages, "count"
        yield "gate.parsers", self.parsers, "count"
        yield "gate.lossy_elements", self.recall.total, "count"
        yield "gate.recall", self.recall, "whole_percent"
        yield "gate.at_the_loss", self.at_the_loss, "whole_percent"
        yield "gate.clean_as_lossy", self.clean_as_lossy, "whole_percent"
        yield "gate.pairs_agreed", self.ranking, "count"
        yield "gate.pairs", self.ranking and self.ranking.total, "count"
        yield from self.check.figures("check")


class MendingItem(Row):
    parser: str = column(zh="解析器", en="The parser")
    lossy_before: int = column(zh="修复前丢了词的内容元素数", en="Lossy elements before repair")
    lossy_restored: int = column(zh="其中修复后不再丢词的", en="Those that are lossy no more")
    whole_before: int = column(zh="修复前完整的内容元素数", en="Whole elements before repair")
    whole_worsened: int = column(zh="其中修复后不再完整的", en="Those that are whole no more")
    unsure_before: int = column(
        zh="标注无法判定的内容元素数", en="Elements that labels cannot judge"
    )


class MendingRow(Row):
    items: list[MendingItem]


class Mending(MetricTable):
    current_version = 2

    restored: Rate
    worsened: Rate

    def figures(self) -> Iterator[Entry]:
        yield "mending.lossy", self.restored.total, "count"
        yield "mending.restored", self.restored, "whole_percent"
        yield "mending.whole", self.worsened.total, "count"
        yield "mending.worsened", self.worsened, "count"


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
    current_version = 2

    ocr_verify: Verdicts
    pdfmux: Verdicts

    def figures(self) -> Iterator[Entry]:
        yield from self.ocr_verify.figures("ocr_verify")
        yield from self.pdfmux.figures("pdfmux")
