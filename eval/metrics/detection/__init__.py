"""`check` against the labels' words, and its marks against their zones, on held-out pages."""

from collections.abc import Sequence
from typing import Self

from eval.metrics.base import Metric, Probe, Records, Share, View
from eval.metrics.base.ranking import power
from eval.metrics.detection import scoring
from eval.stored import detection as stored
from eval.stored.detection import CheckRow
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock


def findings_for(view: View, blocks: Sequence[OutputBlock]) -> Sequence[Finding]:
    """Return the errors and marks of `check --no-verify`. A page that it refuses has none."""
    from ocr_omission import check_page

    lines = [
        {"txt": block.text, "box": _corners(block), "score": block.confidence} for block in blocks
    ]
    result = check_page(view.page.pixels, lines, verify=False)
    if result.status == "failed":
        raise RuntimeError(f"check failed on {view.labels.id}: {result.reason}")
    return [each for each in result.findings if each.severity == "error" or each.kind == "mark"]


def _corners(block: OutputBlock) -> list[list[float]]:
    x0, y0, x1, y1 = block.box
    return [[x, y] for x, y in block.polygon or ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]


def _run_check(view: View) -> CheckRow:
    findings = findings_for(view, view.blocks)
    text = scoring.score_text(findings, view.labels.words, view.blocks).counts
    marks = scoring.score_marks(findings, [zone.box for zone in view.labels.zones])
    return CheckRow(
        check_score=sum(found.score for found in findings if found.kind == "text"),
        words=sum(any(map(str.isalnum, word.text)) for word in view.labels.words),
        unread_words=text.unread,
        unread_words_found=text.found,
        true_findings=text.true,
        false_findings=text.false,
        text_matches=text.text_matches,
        zones=marks.zones,
        zones_marked=marks.zones_hit,
        marks=marks.marks,
        marks_on_zone=marks.marks_on_zone,
    )


CHECK = Probe(
    CheckRow,
    _run_check,
    code=("eval/metrics/detection", "ocr_omission"),
    held_out_only=True,
    parameters={
        "unread_below": Share(scoring.UNREAD_BELOW),
        "partly_covered_up_to": Share(scoring.PARTLY_COVERED_UP_TO),
        "touching": Share(scoring.TOUCHING),
        "oversize": scoring.OVERSIZE,
    },
)


class Detection(Metric, stored.Detection):
    probes = (CHECK,)
    needs = frozenset({"words", "boxes"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(CHECK)
        return cls(
            pages=len(pages),
            unread=pages.pooled(lambda p: p.unread_words, lambda p: p.words),
            recall=pages.pooled(lambda p: p.unread_words_found, lambda p: p.unread_words),
            precision=pages.pooled(
                lambda p: p.true_findings, lambda p: p.true_findings + p.false_findings
            ),
            text_match=pages.pooled(lambda p: p.text_matches, lambda p: p.true_findings),
            auc=power(pages, lambda p: p.check_score, lambda p: p.unread_words > 0).auc,
        )


class Marks(Metric, stored.Marks):
    probes = (CHECK,)
    needs = frozenset({"zones", "boxes"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(CHECK)
        return cls(
            pages=len(pages),
            recall=pages.pooled(lambda page: page.zones_marked, lambda page: page.zones),
            precision=pages.pooled(lambda page: page.marks_on_zone, lambda page: page.marks),
        )
