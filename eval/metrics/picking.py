"""`repair` and `compare --to` on held-out pages of olmOCR-bench, by the benchmark's own scorer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import ocr_omission
from eval.metrics.base import (
    Entry,
    Estimate,
    Metric,
    Probe,
    Rate,
    Records,
    Row,
    Rows,
    Table,
    View,
    column,
)
from eval.metrics.helpers.checked import CHECK
from ocr_omission.errors import OcrOmissionError

_SAVED = "docling"
_RUN = ("liteparse", "pymupdf4llm")
_PICKED_ON = ("tables", "multi_column", "long_tiny_text")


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
    tests: int = column(
        zh="该页的测试数，不含 absent 类",
        en="Its tests, except those that require text to be absent",
    )
    is_picked_on: bool = column(
        zh="该页是否属于表格、多栏或小字三类",
        en="Whether the page is among those of tables, columns and small print",
    )
    items: list[ScoredOutput]


def _versions() -> dict[str, str]:
    from eval.corpora import olmocr_scorer, parsers

    identities = filter(None, map(parsers.identity, _RUN))
    known = {name: version for each in identities for name, version in each.versions.items()}
    return known | olmocr_scorer.versions()


def _observe(view: View) -> PickingRow:
    from eval.corpora import olmocr_scorer, parsers
    from eval.corpora.olmocr import TestedPage

    if not isinstance(page := view.labels, TestedPage):
        raise OcrOmissionError("`picking` needs the tests that the olmocr corpus has.")
    is_picked_on = page.category in _PICKED_ON
    if not page.tests:
        return PickingRow(tests=0, is_picked_on=is_picked_on, items=[])
    outputs = {_SAVED: view.text}
    for parser in _RUN:
        outputs |= parsers.outputs_of(parser, [view.source])[0]
    repaired = [
        str(ocr_omission.repair_pages(view.source.file, output=text, jobs=0).output)
        for text in outputs.values()
    ]
    results = olmocr_scorer.passes(page.tests, [*outputs.values(), *repaired])
    pick = _pick(view, outputs) if is_picked_on else None
    counts = [test.kind != "absent" for test in page.tests]
    items = [
        ScoredOutput(
            parser=parser,
            passed=sum(counted and old for counted, old, _ in tests),
            passed_repaired=sum(counted and new for counted, _, new in tests),
            fixed=sum(counted and new and not old for counted, old, new in tests),
            broken=sum(old and not new for _, old, new in tests),
            picked=parser == pick,
        )
        for parser, before, after in zip(outputs, results, results[len(outputs) :], strict=False)
        for tests in [list(zip(counts, before, after, strict=True))]
    ]
    return PickingRow(tests=sum(counts), is_picked_on=is_picked_on, items=items)


def _pick(view: View, outputs: Mapping[str, str]) -> str | None:
    """Return the parser whose output `compare --to` copies, if it can check any."""
    with TemporaryDirectory() as folder:
        file, page = view.source.file, Path(folder, "page.pdf")
        page.write_bytes(file if isinstance(file, bytes) else file.read_bytes())
        files = [Path(folder, f"{parser}.md") for parser in outputs]
        for path, text in zip(files, outputs.values(), strict=True):
            path.write_text(text, "utf-8")
        try:
            [pick] = ocr_omission.compare_pages(page, ocr=files, jobs=0).picks
        except OcrOmissionError as error:
            if not str(error).startswith("No page could be checked"):
                raise
            return None
    return pick.output and Path(pick.output).stem


PICKING = Probe(
    PickingRow,
    _observe,
    code=(*CHECK, "eval/corpora/olmocr_scorer"),
    held_out_only=True,
    versions=_versions,
)


class ParserScores(Table):
    passed: Rate
    repaired: Rate
    passed_where_picking: Rate


class Picking(Metric):
    probes = (PICKING,)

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

    @classmethod
    def measure(cls, records: Records) -> Self:
        from eval.metrics.base import intervals

        pages = records.of(PICKING).where(lambda page: page.items)
        chosen = pages.where(lambda page: page.is_picked_on)

        def scores(n: int) -> ParserScores:
            return ParserScores(
                passed=_passed(pages, lambda page: page.items[n].passed),
                repaired=_passed(pages, lambda page: page.items[n].passed_repaired),
                passed_where_picking=_passed(chosen, lambda page: page.items[n].passed),
            )

        names = (_SAVED, *_RUN)
        best = max(range(len(names)), key=lambda n: sum(page.items[n].passed for page in chosen))
        counts: list[Callable[[PickingRow], int]] = [
            lambda page: page.items[best].passed,
            lambda page: sum(each.passed for each in page.items if each.picked),
            lambda page: max(each.passed for each in page.items),
        ]
        best_parser, picked, best_outputs = (_passed(chosen, count) for count in counts)
        return cls(
            parsers={name: scores(n) for n, name in enumerate(names)},
            fixed=sum(each.fixed for page in pages for each in page.items),
            broken=sum(each.broken for page in pages for each in page.items),
            best_parser=best_parser,
            picked=picked,
            picked_repaired=_passed(
                chosen, lambda page: sum(each.passed_repaired for each in page.items if each.picked)
            ),
            best_outputs=best_outputs,
            gap_closed=intervals.from_sums(
                lambda low, reached, high: (reached - low) / (high - low),
                [list(map(count, chosen)) for count in counts],
                chosen.documents,
                "one parser is best on every page",
            ),
        )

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


def _passed(pages: Rows[PickingRow], count: Callable[[PickingRow], int]) -> Rate:
    return pages.pooled(count, lambda page: page.tests)


def _counted(key: str, rate: Rate) -> Iterator[Entry]:
    yield key, rate.count, "count"
    yield f"{key}_share", rate, "whole_percent"
