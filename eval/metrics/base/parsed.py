"""What the metrics of gates share: each parser's output for a page, and how a gate does on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, TypeVar

from eval.metrics.base import View
from eval.metrics.base.records import Rows
from eval.stored.gates import OutputRow, Verdicts
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element


@dataclass(frozen=True)
class JudgedOutput:
    markdown: str
    lossy: Sequence[Element]
    row: OutputRow


R = TypeVar("R", bound=OutputRow)


def verdicts_of(rows: Rows[R], flagged: Callable[[R], bool], seconds: Sequence[float]) -> Verdicts:
    return Verdicts(
        lossy_flagged=rows.where(lambda row: row.lossy_elements).share(flagged),
        clean_flagged=rows.where(lambda row: row.clean).share(flagged),
        cpu_seconds=round(fmean(seconds), 3) if seconds else None,
    )


def judged_outputs(view: View) -> Iterator[JudgedOutput]:
    from eval.corpora.dpbench import ParsedPage
    from eval.corpora.dpbench_loss import is_clean, judge

    if not isinstance(view.labels, ParsedPage):
        raise OcrOmissionError("A gate is measured on parsers' output, which dpbench has.")
    for parser, elements in judge(view.labels).items():
        lossy = [each.element for each in elements if each.lossy and each.element.is_content]
        row = OutputRow(parser=parser, clean=is_clean(elements), lossy_elements=len(lossy))
        yield JudgedOutput(view.labels.outputs[parser].markdown, lossy, row)
