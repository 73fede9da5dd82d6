"""The document quality score. Every term rates text that was emitted, and none what was not."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import isclose
from typing import Self

from eval.metrics.base import (
    Entry,
    Estimate,
    Metric,
    Probe,
    Rate,
    Records,
    Row,
    Share,
    Siblings,
    View,
    column,
)
from eval.metrics.helpers.facts import FACTS, facts_of
from ocr_omission.model.page import OutputBlock

REVIEW_BELOW = 0.75

GARBLE_WEIGHT = 0.45
TABLE_WEIGHT = 0.25
EMPTY_WEIGHT = 0.15
CONFIDENCE_WEIGHT = 0.15
GARBLED_SHARE = 0.15
"""A block is garbled when more of its characters than this belong to no expected script."""

# The replacement character, and what UTF-8 looks like when read as Latin-1 or GBK.
_MOJIBAKE = re.compile("\ufffd|[ÃÂ][\u0080-\u00bf]|â€|ï¿½|锟斤拷")
# Letters, digits and punctuation of any script are text; these categories are not.
_DEBRIS = {"Cc", "Cn", "Co", "Cs", "So", "Sk"}


class QualityRow(Row):
    blocks: int = column(zh="引擎输出的文本块数", en="Blocks in the engine's output")
    quality: float = column(zh="该页的质量分", en="The page's quality score")
    mean_confidence: float = column(zh="文本块的平均置信度", en="The blocks' mean confidence")
    lowest_confidence: float = column(
        zh="文本块的最低置信度", en="The lowest confidence of a block"
    )


def is_garbled(text: str) -> bool:
    debris = sum(not char.isascii() and unicodedata.category(char) in _DEBRIS for char in text)
    return bool(_MOJIBAKE.search(text)) or debris > GARBLED_SHARE * len(text)


def quality_score(blocks: Sequence[OutputBlock], intact_tables: float = 1.0) -> float:
    """Compute the score. Plain OCR engines emit no tables, so their intact share is 1."""
    if not blocks:
        return 0.0
    garbled = sum(is_garbled(block.text) for block in blocks) / len(blocks)
    empty = sum(not block.has_text for block in blocks) / len(blocks)
    return (
        GARBLE_WEIGHT * (1 - garbled)
        + TABLE_WEIGHT * intact_tables
        + EMPTY_WEIGHT * (1 - empty)
        + CONFIDENCE_WEIGHT * _mean_confidence(blocks)
    )


def _mean_confidence(blocks: Sequence[OutputBlock]) -> float:
    from ocr_omission.score.token_run import mean_confidence

    return mean_confidence(blocks) or 0.0


def _rate_page(view: View) -> QualityRow:
    scores = [b.confidence for b in view.blocks if b.has_text and b.confidence is not None]
    return QualityRow(
        blocks=len(view.blocks),
        quality=quality_score(view.blocks),
        mean_confidence=_mean_confidence(view.blocks),
        lowest_confidence=min(scores, default=0.0),
    )


QUALITY = Probe(
    QualityRow,
    _rate_page,
    code=("ocr_omission/score/token_run.py",),
    parameters={
        "garble_weight": GARBLE_WEIGHT,
        "table_weight": TABLE_WEIGHT,
        "empty_weight": EMPTY_WEIGHT,
        "confidence_weight": CONFIDENCE_WEIGHT,
        "garbled_share": Share(GARBLED_SHARE),
    },
)


def _is_by_confidence_alone(page: QualityRow) -> bool:
    return isclose(page.quality, 1 - CONFIDENCE_WEIGHT * (1 - page.mean_confidence), abs_tol=1e-5)


class Quality(Metric):
    parameters = {"review_below": REVIEW_BELOW}
    probes = (FACTS, QUALITY)
    needs = frozenset({"confidence"})

    mean: Estimate
    flagged: Rate | None = None
    mean_with_loss: Estimate | None = None
    """On the pages that silently lost a fact."""
    by_confidence_alone: Rate | None = None
    """Pages on which every other term of the score is at its best."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages, lossy = records.of(QUALITY), records.pages.where(lambda page: page[FACTS].silent)
        with_loss = lossy.mean(lambda page: page[QUALITY].quality)
        return cls(
            mean=pages.mean(lambda page: page.quality),
            flagged=pages.share(lambda page: page.quality < REVIEW_BELOW),
            mean_with_loss=with_loss if facts_of(records) else None,
            by_confidence_alone=pages.share(_is_by_confidence_alone),
        )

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
