"""The document quality score."""

from collections.abc import Iterator

from eval.stored.base import MetricTable, Row, Siblings, column
from eval.stored.values import Entry, Estimate, Rate

REVIEW_BELOW = 0.75


class QualityRow(Row):
    blocks: int = column(zh="引擎输出的文本块数", en="Blocks in the engine's output")
    quality: float = column(zh="该页的质量分", en="The page's quality score")
    mean_confidence: float = column(zh="文本块的平均置信度", en="The blocks' mean confidence")
    lowest_confidence: float = column(
        zh="文本块的最低置信度", en="The lowest confidence of a block"
    )


class Quality(MetricTable):
    parameters = {"review_below": REVIEW_BELOW}

    mean: Estimate
    flagged: Rate | None = None
    mean_with_loss: Estimate | None = None
    """On the pages that silently lost a fact."""
    by_confidence_alone: Rate | None = None
    """Pages on which every other term of the score is at its best."""

    def figures(self) -> Iterator[Entry]:
        yield "quality", self.mean, "score"
        yield "quality_with_loss", self.mean_with_loss, "score"
        yield "quality_by_confidence_alone", self.by_confidence_alone, "whole_percent"
        yield "flagged_pages", self.flagged, "count"
        yield "flagged_rate", self.flagged, "whole_percent"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        if not 0 <= (self.mean.value or 0) <= 1:
            yield f"`quality.mean` is {self.mean.value}, outside 0 to 1"
        if self.flagged and self.flagged.exceeds(study.pages):
            yield f"`quality.flagged` counts more than {study.pages} pages"
