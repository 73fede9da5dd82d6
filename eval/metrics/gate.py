"""The README's command as a gate on parsers' output, and `compare` and `repair` on the same."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Self
from unittest.mock import patch

import ocr_omission
from eval.metrics.base import Metric, Probe, Rate, Records, View
from eval.metrics.base.checked import CHECK, error_boxes
from eval.metrics.base.parsed import judged_outputs, parsed_page, verdicts_of
from eval.metrics.base.records import Rows
from eval.stored import gates as stored
from eval.stored.gates import GateItem, GateRow, MendingItem, MendingRow
from ocr_omission.model.boxes import overlap

_CODE = (*CHECK, "eval/corpora/dpbench_loss.py", "eval/metrics/base/parsed.py")


@cache
def _start_up() -> None:
    """No gate is charged for loading its code and models."""
    from ocr_omission import align, judges  # noqa: F401
    from ocr_omission.check import reading, run  # noqa: F401
    from ocr_omission.reader.networks import session

    session("det"), session("rec")


def _observe(view: View) -> GateRow:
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
                    check_flagged=bool(page.errors) or unchecked,
                    check_kinds=" ".join(sorted({fault.kind for fault in page.errors})),
                    content_words=each.words,
                    words_astray=each.astray,
                    words_harmed=each.words if unchecked else min(each.words, page.words_harmed()),
                )
            )
    return GateRow(check_seconds=seconds[0], items=items)


GATE = Probe(GateRow, _observe, code=_CODE, held_out_only=True)


class Gate(Metric, stored.Gate):
    probes = (GATE,)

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


def _repair(view: View) -> MendingRow:
    from eval.corpora.dpbench_loss import judge

    page = parsed_page(view)
    outputs = dict(page.outputs)
    with tempfile.TemporaryDirectory() as folder:
        for parser, parsed in page.outputs.items():
            (file := Path(folder, f"{parser}.md")).write_text(parsed.markdown, "utf-8")
            copies = Path(folder, "copies")
            with patch.dict(os.environ, OCR_OMISSION_CACHE=folder):
                pdf = view.source.file
                assert isinstance(pdf, Path)
                done = ocr_omission.repair_pages(pdf, ocr=file, to=copies, jobs=0)
            if done.remaining.pages[0].bug:
                raise RuntimeError(done.remaining.pages[0].reason)
            outputs[f"{parser}+"] = replace(
                parsed, markdown=(copies / file.name).read_text("utf-8")
            )
    before, after = judge(page), judge(replace(page, outputs=outputs))
    items = []
    for parser in page.outputs:
        pairs = zip(before[parser], after[f"{parser}+"], strict=True)
        content = [(old, new) for old, new in pairs if old.element.is_content]
        items.append(
            MendingItem(
                parser=parser,
                lossy_before=sum(old.lossy for old, _ in content),
                lossy_restored=sum(old.lossy and not new.lossy for old, new in content),
                whole_before=sum(old.whole for old, _ in content),
                whole_worsened=sum(old.whole and not new.whole for old, new in content),
                unsure_before=sum(not (old.whole or old.lossy) for old, _ in content),
            )
        )
    return MendingRow(items=items)


MENDING = Probe(MendingRow, _repair, code=_CODE, held_out_only=True)


class Mending(Metric, stored.Mending):
    probes = (MENDING,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        rows = records.of(MENDING).flat(lambda page: page.items)
        return cls(
            restored=rows.pooled(
                lambda row: row.lossy_restored,
                lambda row: row.lossy_before,
                lambda row: row.unsure_before,
            ),
            worsened=rows.pooled(lambda row: row.whole_worsened, lambda row: row.whole_before),
        )
