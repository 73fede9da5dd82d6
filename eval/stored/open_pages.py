"""`check` as a gate on varied pages from the web, by olmOCR-bench's tests and DocLayNet's boxes."""

from collections.abc import Iterator

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Rate

MANY_ERRORS = 20


class TestedRow(Row):
    errors: int = column(zh="check 报告的错误数", en="Errors that check reports")
    fails: bool = column(zh="该页是否未通过", en="Whether the page fails, or cannot be checked")
    headers: int = column(zh="输出略去的页眉页脚数", en="Headers and footers that the output omits")
    headers_reported: int = column(zh="其中被报为错误的", en="Those that an error reports")
    passages: int = column(zh="输出缺失的正文片段数", en="Passages that the output lacks")
    passages_flagged: int = column(
        zh="其中所在页有缺失或不符错误的",
        en="Those whose page has an error of lost or changed text",
    )


class BenchTests(MetricTable):
    parameters = {"many_errors": MANY_ERRORS}

    pages: int
    failing: Rate
    many_errors: Rate
    headers: Rate
    passages: Rate

    def figures(self) -> Iterator[Entry]:
        yield "bench_tests.pages", self.pages, "count"
        for name in ("failing", "many_errors", "headers", "passages"):
            rate = getattr(self, name)
            yield f"bench_tests.{name}", rate, "whole_percent"
            yield f"bench_tests.{name}_total", rate.total, "count"


class RolesRow(Row):
    false_error: bool = column(
        zh="页眉、页脚、图片或公式里是否有错误",
        en="Whether an error lies in a header, footer, picture or formula",
    )
    elements_dropped: int = column(zh="删去的内容元素数", en="Content elements that were dropped")
    elements_found: int = column(zh="其中被报为错误的", en="Those that an error lies on")


class Roles(MetricTable):
    pages: int
    false: Rate
    found: Rate

    def figures(self) -> Iterator[Entry]:
        yield "roles.pages", self.pages, "count"
        yield "roles.false", self.false, "whole_percent"
        yield "roles.dropped", self.found.total, "count"
        yield "roles.found", self.found, "whole_percent"
