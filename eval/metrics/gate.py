"""`check --ignore margin,figure,formula` as a gate on parsers' output, on held-out pages."""

import os
import tempfile
import time
from functools import cache
from typing import Self
from unittest.mock import patch

from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.base.parsed import judged_outputs, verdicts_of
from eval.stored import gates as stored
from eval.stored.gates import GateItem, GateRow


@cache
def _start_up() -> None:
    """No gate is charged for loading its code and models."""
    from ocr_omission.check import account, text  # noqa: F401
    from ocr_omission.reader import own_text, parts  # noqa: F401
    from ocr_omission.reader.sessions import session

    session("det"), session("rec")


def _observe(view: View) -> GateRow:
    from ocr_omission.check.mode import Mode
    from ocr_omission.check.one_page import Task, check_surveyed
    from ocr_omission.check.survey import Survey
    from ocr_omission.formats.registry import read_data
    from ocr_omission.model.boxes import overlap

    _start_up()
    outputs = list(judged_outputs(view))
    mode = Mode(ignore=frozenset({"margin", "figure", "formula"}))
    results, seconds = [], []
    # Nothing may come from a cache while the clock runs.
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, OCR_OMISSION_CACHE=empty):
        started = time.process_time()
        survey = Survey(view.source)
        for each in outputs:
            output = next(iter(read_data(each.markdown.encode(), "output.md", "utf-8")))
            results.append(check_surveyed(survey, Task(output, mode, illustrated=False)).result)
            seconds.append(time.process_time() - started)
    items = [
        GateItem(
            **each.row.model_dump(),
            lossy_found=sum(
                any(overlap(fault.place, lossy.box_on(*survey.size)) for fault in result.faults)
                for lossy in each.lossy
            ),
            check_flagged=bool(result.faults) or result.status != "checked",
        )
        for each, result in zip(outputs, results, strict=True)
    ]
    # The later outputs share the first one's reading of the page.
    return GateRow(check_seconds=seconds[0], items=items)


GATE = Probe(
    GateRow,
    _observe,
    code=(
        *("ocr_omission/check", "ocr_omission/reader", "ocr_omission/formats"),
        *(
            "ocr_omission/model/dates.py",
            "eval/corpora/dpbench_loss.py",
            "eval/metrics/base/parsed.py",
        ),
    ),
    held_out_only=True,
)


class Gate(Metric, stored.Gate):
    probes = (GATE,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(GATE)
        outputs = pages.flat(lambda page: page.items)
        return cls(
            pages=len(pages),
            parsers=len({output.parser for output in outputs}),
            recall=outputs.pooled(lambda row: row.lossy_found, lambda row: row.lossy_elements),
            check=verdicts_of(
                outputs, lambda row: row.check_flagged, [page.check_seconds for page in pages]
            ),
        )
