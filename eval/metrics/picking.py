"""`repair` and `compare --to` on held-out pages of olmOCR-bench, by the benchmark's own scorer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import ocr_omission
from eval.metrics.base import Metric, Probe, Rate, Records, Rows, View
from eval.metrics.base.checked import CHECK
from eval.stored import picking as stored
from eval.stored.picking import ParserScores, PickingRow, ScoredOutput
from ocr_omission.errors import OcrOmissionError

_SAVED = "docling"
_RUN = ("liteparse", "pymupdf4llm")
_PICKED_ON = ("tables", "multi_column", "long_tiny_text")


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


class Picking(Metric, stored.Picking):
    probes = (PICKING,)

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


def _passed(pages: Rows[PickingRow], count: Callable[[PickingRow], int]) -> Rate:
    return pages.pooled(count, lambda page: page.tests)
