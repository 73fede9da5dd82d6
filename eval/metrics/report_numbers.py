"""The numbers of company reports that a parser lost or changed, and how many `check` reports."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, Self, get_args

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.checked import CHECK, is_flagged, parts_of, refuse_bugs
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.number_scoring import JudgedNumber

Fault = Literal["missing", "changed", "sign", "merged"]
FAULTS: tuple[Fault, ...] = get_args(Fault)


class WrongNumber(Row):
    pdf_page: int = column(zh="这个数字在 PDF 的第几页", en="The PDF's page that has the number")
    output_line: int = column(
        zh="它在输出中的行号；缺失时是前一个数字的行号",
        en="Its line in the output or, if it is missing, that of the number before it",
    )
    number_fault: Fault = column(
        zh="missing 缺失，changed 数值不符，sign 正负号不符，merged 与别的数字粘连或被拆进两格",
        en="missing, changed, another sign, or merged: run into another or cut across cells",
    )
    number_reported: bool = column(
        zh="check 在该页报告的错误是否引用了它",
        en="Whether an error of check on its page quotes it",
    )
    page_flagged: bool = column(zh="该页是否未通过 check", en="Whether check flags its page")


class ReportRow(Row):
    pdf_pages: int = column(zh="PDF 的页数", en="The PDF's pages")
    pages_flagged: int = column(zh="其中未通过 check 的", en="Those that check flags")
    numbers: int = column(
        zh="校订稿和 PDF 文本层里都有的数字个数", en="Numbers in both the reviewed text and the PDF"
    )
    numbers_undecided: int = column(
        zh="只见于校订稿、未计入的", en="Those of the reviewed text alone, which are not counted"
    )
    numbers_spaced: int = column(
        zh="数值正确但中间夹了空格的", en="Numbers that are right, but have spaces inside"
    )
    items: list[WrongNumber]


def _observe(view: View) -> ReportRow:
    from eval.corpora.annual_reports import Report
    from eval.corpora.number_scoring import judge
    from eval.corpora.text_layer import page_texts

    if not isinstance(report := view.labels, Report):
        raise OcrOmissionError("`report_numbers` needs reviewed Markdown, as annual-reports has.")
    judged = judge(page_texts(view.source), report.reviewed, view.text)
    numbers = [number for number in judged if number]
    pages = _checked(view)
    return ReportRow(
        pdf_pages=len(pages),
        pages_flagged=sum(map(is_flagged, pages)),
        numbers=len(numbers),
        numbers_undecided=len(judged) - len(numbers),
        numbers_spaced=sum(number.outcome == "spaced" for number in numbers),
        items=list(_wrong_numbers(numbers, pages)),
    )


def _checked(view: View) -> Sequence[ocr_omission.PageResult]:
    with TemporaryDirectory() as folder:
        file, pdf, output = view.source.file, Path(folder, "a.pdf"), Path(folder, "a.md")
        pdf.write_bytes(file if isinstance(file, bytes) else file.read_bytes())
        output.write_text(view.text, "utf-8")
        pages = ocr_omission.check_pages(pdf, ocr=output, jobs=0).pages
    refuse_bugs(pages)
    return pages


def _wrong_numbers(
    numbers: Sequence[JudgedNumber], pages: Sequence[ocr_omission.PageResult]
) -> Iterator[WrongNumber]:
    """A value that is wrong twice on a page must be quoted twice."""
    seen: Counter[tuple[int, str]] = Counter()
    for number in numbers:
        if number.outcome in FAULTS:
            page = pages[number.page]
            # A number that wraps in its cell is quoted in pieces.
            quoted = re.sub(r"[\s,]", "", "".join(part.text for part in parts_of(page.errors)))
            seen[number.page, number.value] += 1
            yield WrongNumber(
                pdf_page=number.page + 1,
                output_line=number.line,
                number_fault=number.outcome,
                number_reported=quoted.count(number.value) >= seen[number.page, number.value],
                page_flagged=is_flagged(page),
            )


_CODE = (*CHECK, "eval/corpora/number_scoring.py", "eval/corpora/text_layer.py")
NUMBERS = Probe(ReportRow, _observe, code=_CODE)


class ReportNumbers(Metric):
    """No rate has an interval: there are few reports, and faults come by the row or column."""

    probes = (NUMBERS,)

    wrong: Rate
    faults: dict[Fault, int]
    spaced: int
    wrong_pages: Rate
    flagged_pages: Rate
    reported: Rate
    """Of the wrong numbers, as is the next."""
    on_flagged_page: Rate

    @classmethod
    def measure(cls, records: Records) -> Self:
        reports = records.of(NUMBERS)
        wrong = [item for report in reports for item in report.items]

        def total(count: Callable[[ReportRow], int]) -> int:
            return sum(map(count, reports))

        pages = total(lambda report: report.pdf_pages)
        undecided = total(lambda report: report.numbers_undecided)
        return cls(
            wrong=_rate(len(wrong), total(lambda report: report.numbers), undecided),
            faults={fault: sum(item.number_fault == fault for item in wrong) for fault in FAULTS},
            spaced=total(lambda report: report.numbers_spaced),
            wrong_pages=_rate(total(lambda r: len({item.pdf_page for item in r.items})), pages),
            flagged_pages=_rate(total(lambda report: report.pages_flagged), pages),
            reported=_rate(sum(item.number_reported for item in wrong), len(wrong)),
            on_flagged_page=_rate(sum(item.page_flagged for item in wrong), len(wrong)),
        )

    def figures(self) -> Iterator[Entry]:
        yield "numbers.total", self.wrong.total, "count"
        yield "numbers.pdf_pages", self.wrong_pages.total, "count"
        yield "numbers.wrong_share", self.wrong, "percent"
        yield "numbers.spaced", self.spaced, "count"
        for fault, count in self.faults.items():
            yield f"numbers.{fault}", count, "count"
        for name in ("wrong", "wrong_pages", "flagged_pages", "reported", "on_flagged_page"):
            yield f"numbers.{name}", getattr(self, name), "count"


def _rate(count: int, total: int, undecided: int | None = None) -> Rate:
    reason = None if total else "there is nothing to count"
    return Rate(count=count, total=total, undecided=undecided, reason=reason)
