"""`check` as a gate on parsers' output for DP-Bench, and how `compare` ranks those parsers."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Rows, View, column
from eval.metrics.helpers.checked import CHECK, error_boxes, is_flagged
from eval.metrics.helpers.parsed import OutputRow, Verdicts, judged_outputs, verdicts_of
from ocr_omission.model.boxes import overlap

_CODE = (*CHECK, "eval/corpora/dpbench_loss.py", "eval/metrics/helpers/parsed.py")


class GateItem(OutputRow):
    lossy_found: int = column(
        zh="其中与某个报出的问题重叠的个数", en="Those that a finding overlaps"
    )
    check_flagged: bool = column(zh="该页是否未通过 check", en="Whether check flags the page")
    check_kinds: str = column(zh="check 报告的各类问题", en="The kinds of finding that check has")
    content_words: int = column(zh="页面内容的词数", en="Words of the page's content")
    words_astray: int = column(
        zh="按标注，其中缺失或次序不对的词数",
        en="Those that are absent or out of order, by the labels",
    )
    words_harmed: int = column(zh="落在 check 报出的问题里的词数", en="Words in check's findings")


class GateRow(Row):
    check_seconds: float = column(
        zh="check 检查一份输出的 CPU 秒数", en="CPU seconds for check on one output"
    )
    items: list[GateItem]


@cache
def _start_up() -> None:
    """No gate is charged for loading its code and models."""
    from ocr_omission import align, judges  # noqa: F401
    from ocr_omission.check import reading, run  # noqa: F401
    from ocr_omission.reader.networks import session

    session("det"), session("rec")


def _observe(view: View) -> GateRow:
    from unittest.mock import patch

    _start_up()
    items, seconds = [], []
    # Nothing may come from a cache while the clock runs.
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, OCR_OMISSION_CACHE=empty):
        for each in judged_outputs(view):
            started = time.process_time()
            page = ocr_omission.check_page(view.source.file, each.markdown)
            seconds.append(time.process_time() - started)
            boxes = (lossy.box_on(page.width or 0, page.height or 0) for lossy in each.lossy)
            unchecked = page.status != "checked"
            items.append(
                GateItem(
                    **each.row.model_dump(),
                    lossy_found=sum(
                        any(overlap(found, box) for found in error_boxes(page)) for box in boxes
                    ),
                    check_flagged=is_flagged(page),
                    check_kinds=" ".join(sorted({fault.kind for fault in page.errors})),
                    content_words=each.words,
                    words_astray=each.astray,
                    words_harmed=each.words if unchecked else min(each.words, page.words_harmed()),
                )
            )
    return GateRow(check_seconds=seconds[0], items=items)


GATE = Probe(GateRow, _observe, code=_CODE, held_out_only=True)


class Gate(Metric):
    current_version = 3
    probes = (GATE,)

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

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(GATE)
        outputs = pages.flat(lambda page: page.items)
        pairs = list(_agreements(pages))
        decided = [agrees for agrees in pairs if agrees is not None]
        return cls(
            pages=len(pages),
            parsers=len({output.parser for output in outputs}),
            recall=outputs.pooled(lambda row: row.lossy_found, lambda row: row.lossy_elements),
            check=verdicts_of(
                outputs, lambda row: row.check_flagged, [page.check_seconds for page in pages]
            ),
            at_the_loss=outputs.where(lambda row: row.lossy_elements).share(
                lambda row: row.lossy_found > 0
            ),
            clean_as_lossy=outputs.where(lambda row: row.clean).share(
                lambda row: "text" in row.check_kinds.split()
            ),
            ranking=Rate(
                count=sum(decided), total=len(decided), undecided=len(pairs) - len(decided)
            )
            if decided
            else None,
        )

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


def _agreements(pages: Rows[GateRow]) -> Iterator[bool | None]:
    """For each two parsers, whether `compare` orders them as the labels do, if those can tell."""

    def excess(
        count: Callable[[GateItem], int], one: str, other: str
    ) -> Callable[[GateRow], float]:
        signs = {one: 1, other: -1}
        return lambda page: sum(signs.get(item.parser, 0) * count(item) for item in page.items)

    for pair in combinations(sorted({item.parser for page in pages for item in page.items}), 2):
        low, high = pages.mean(excess(lambda item: item.words_astray, *pair)).bounds or (0, 0)
        harm = sum(map(excess(lambda item: item.words_harmed, *pair), pages))
        yield None if low <= 0 <= high else harm * low > 0
