"""`check` on an engine's real output with some of its boxes deleted, on held-out pages."""

from typing import Self

from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.detection import CHECK, findings_for, scoring
from eval.stored import detection as stored
from eval.stored.detection import BOXES_DELETED, DeletedRow


def _run_check(view: View) -> DeletedRow:
    blocks = scoring.with_boxes_deleted(view.blocks, BOXES_DELETED, view.labels.id)
    counts = scoring.score_text(findings_for(view, blocks), view.labels.words, blocks).counts
    return DeletedRow(
        unread_after_deletion=counts.unread,
        found_after_deletion=counts.found,
        true_after_deletion=counts.true,
        false_after_deletion=counts.false,
    )


_PROBE = Probe(
    DeletedRow,
    _run_check,
    code=CHECK.code,
    held_out_only=True,
    parameters=CHECK.parameters,
)


class DeletedBoxes(Metric, stored.DeletedBoxes):
    probes = (_PROBE,)
    needs = frozenset({"words", "boxes"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(_PROBE)
        return cls(
            pages=len(pages),
            unread=sum(page.unread_after_deletion for page in pages),
            recall=pages.pooled(
                lambda p: p.found_after_deletion, lambda p: p.unread_after_deletion
            ),
            precision=pages.pooled(
                lambda p: p.true_after_deletion,
                lambda p: p.true_after_deletion + p.false_after_deletion,
            ),
        )
