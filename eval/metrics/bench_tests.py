"""`check` with its defaults on held-out pages of olmOCR-bench. Only errors count."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.checked import CHECK, is_flagged
from ocr_omission.errors import OcrOmissionError

MANY_ERRORS = 20

_SHORTEST_HEADER = 6
_ALIKE = 75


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


def _try_tests(view: View) -> TestedRow:
    from eval.corpora.olmocr import TestedPage

    if not isinstance(view.labels, TestedPage):
        raise OcrOmissionError("`bench_tests` needs the tests that the olmocr corpus has.")
    page, output = ocr_omission.check_page(view.source.file, view.text), letters(view.text)
    absent = [
        (test.kind == "absent", wanted)
        for test in view.labels.tests
        for text in test.texts
        if (wanted := letters(text)) and not has(output, wanted)
    ]
    headers = [text for is_header, text in absent if is_header and len(text) >= _SHORTEST_HEADER]
    passages = sum(not is_header for is_header, _ in absent)
    lost = [letters(error.text) for error in page.errors if error.kind == "text"]
    has_loss = any(error.kind in ("text", "changed") for error in page.errors)
    return TestedRow(
        errors=len(page.errors),
        fails=is_flagged(page),
        headers=len(headers),
        headers_reported=sum(any(reports(text, each) for text in lost) for each in headers),
        passages=passages,
        passages_flagged=passages * (has_loss or page.status != "checked"),
    )


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def has(whole: str, part: str) -> bool:
    from rapidfuzz import fuzz

    return len(whole) >= 0.6 * len(part) and fuzz.partial_ratio(part, whole) >= _ALIKE


def reports(lost: str, header: str) -> bool:
    """Say whether a finding's text has the header, or is a good piece of it."""
    from rapidfuzz import fuzz

    return len(lost) >= _SHORTEST_HEADER and fuzz.partial_ratio(lost, header) >= 85


TESTED = Probe(TestedRow, _try_tests, code=CHECK, held_out_only=True)


class BenchTests(Metric):
    parameters = {"many_errors": MANY_ERRORS}
    probes = (TESTED,)

    pages: int
    failing: Rate
    many_errors: Rate
    headers: Rate
    passages: Rate

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(TESTED)
        return cls(
            pages=len(pages),
            failing=pages.share(lambda page: page.fails),
            many_errors=pages.share(lambda page: page.errors > MANY_ERRORS),
            headers=pages.pooled(lambda page: page.headers_reported, lambda page: page.headers),
            passages=pages.pooled(lambda page: page.passages_flagged, lambda page: page.passages),
        )

    def figures(self) -> Iterator[Entry]:
        yield "bench_tests.pages", self.pages, "count"
        for name in ("failing", "many_errors", "headers", "passages"):
            rate = getattr(self, name)
            yield f"bench_tests.{name}", rate, "whole_percent"
            yield f"bench_tests.{name}_total", rate.total, "count"
