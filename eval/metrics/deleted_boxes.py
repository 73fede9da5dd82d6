"""`check` on an engine's real output with some of its boxes deleted, on held-out pages."""

from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Share, View, column
from eval.metrics.detection import CHECK, findings_for
from eval.metrics.helpers import unread_words

BOXES_DELETED = 0.05


class DeletedRow(Row):
    unread_after_deletion: int = column(
        zh="随机删去部分文本框后的未读词数",
        en="Missing words, once some boxes are deleted at random",
    )
    found_after_deletion: int = column(
        zh="其中被 check 指出的词数", en="Those of them that check reported"
    )
    true_after_deletion: int = column(
        zh="删去文本框后指向未读词的问题数", en="Text findings on one of those words"
    )
    false_after_deletion: int = column(
        zh="删去文本框后的误报数", en="False text findings, once the boxes are deleted"
    )


def _run_check(view: View) -> DeletedRow:
    blocks = unread_words.with_boxes_deleted(view.blocks, BOXES_DELETED, view.labels.id)
    counts = unread_words.score_text(findings_for(view, blocks), view.labels.words, blocks).counts
    return DeletedRow(
        unread_after_deletion=counts.unread,
        found_after_deletion=counts.found,
        true_after_deletion=counts.true,
        false_after_deletion=counts.false,
    )


_PROBE = Probe(
    DeletedRow,
    _run_check,
    code=(*CHECK.code, "eval/metrics/detection.py"),
    held_out_only=True,
    parameters=CHECK.parameters,
)


class DeletedBoxes(Metric):
    current_version = 3
    parameters = {"boxes_deleted": Share(BOXES_DELETED)}
    probes = (_PROBE,)
    needs = frozenset({"words", "boxes"})

    pages: NonNegativeInt
    unread: NonNegativeInt
    recall: Rate
    precision: Rate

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

    def figures(self) -> Iterator[Entry]:
        yield "deleted_boxes.pages", self.pages, "count"
        yield "deleted_boxes.unread", self.unread, "count"
        yield "deleted_boxes.recall", self.recall, "short_score"
        yield "deleted_boxes.precision", self.precision, "short_score"
