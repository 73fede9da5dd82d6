"""How well `check` finds the labelled words that an engine missed, on held-out pages."""

from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import (
    Entry,
    Estimate,
    Metric,
    Probe,
    Rate,
    Records,
    Row,
    Share,
    View,
    column,
)
from eval.metrics.helpers import checked, unread_words
from eval.metrics.helpers.ranking import RANKING, power
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock


class CheckRow(Row):
    check_score: float = column(
        zh="check 报出的各条缺字问题的得分之和", en="The sum of the scores of check's text findings"
    )
    words: int = column(zh="含字母或数字的标注词数", en="Labelled words with a letter or digit")
    unread_words: int = column(zh="其中引擎没有读到的词数", en="Words that the engine missed")
    unread_words_found: int = column(
        zh="被 check 指出的未读词数", en="Missed words that check reported"
    )
    true_findings: int = column(zh="指向未读词的问题数", en="Text findings on a missed word")
    false_findings: int = column(zh="误报数", en="False text findings")
    text_matches: int = column(
        zh="文字与标注一致的正确报告数", en="True findings whose text is that of their words"
    )
    zones: int = column(zh="标注的签名和徽标区域数", en="Labelled signature and logo zones")
    zones_marked: int = column(zh="被 check 标出的区域数", en="Zones that check marked")
    marks: int = column(zh="check 报告的标记数", en="Marks that check reported")
    marks_on_zone: int = column(zh="落在标注区域上的标记数", en="Marks that lie on a zone")


def findings_for(view: View, blocks: Sequence[OutputBlock]) -> Sequence[Finding]:
    """Return the errors and marks of `check --no-verify`. A page that it refuses has none."""
    from ocr_omission import check_page

    result = check_page(view.page.pixels, checked.as_rapidocr(blocks), verify=False)
    if result.status == "failed":
        raise RuntimeError(f"check failed on {view.labels.id}: {result.reason}")
    return [each for each in result.findings if each.severity == "error" or each.kind == "mark"]


def _run_check(view: View) -> CheckRow:
    findings = findings_for(view, view.blocks)
    text = unread_words.score_text(findings, view.labels.words, view.blocks).counts
    marks = unread_words.score_marks(findings, [zone.box for zone in view.labels.zones])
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
    code=(*checked.CHECK, "eval/metrics/helpers/unread_words.py"),
    held_out_only=True,
    parameters={
        "unread_below": Share(unread_words.UNREAD_BELOW),
        "partly_covered_up_to": Share(unread_words.PARTLY_COVERED_UP_TO),
        "touching": Share(unread_words.TOUCHING),
        "oversize": unread_words.OVERSIZE,
    },
)


class Detection(Metric):
    current_version = 5
    parameters = RANKING
    probes = (CHECK,)
    needs = frozenset({"words", "boxes"})

    pages: NonNegativeInt
    unread: Rate
    recall: Rate
    precision: Rate
    text_match: Rate
    auc: Estimate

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

    def figures(self) -> Iterator[Entry]:
        yield "check.pages", self.pages, "count"
        yield "check.unread", self.unread, "count"
        yield "check.unread_rate", self.unread, "percent"
        yield "check.recall", self.recall, "short_score"
        yield "check.precision", self.precision, "short_score"
        yield "check.text_match", self.text_match, "whole_percent"
        yield "check.auc", self.auc, "short_score"
