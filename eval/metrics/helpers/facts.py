"""What became of each fact: the probe that all metrics about facts share."""

from eval.metrics.base import Probe, Records, Row, Rows, Share, View, column
from ocr_omission.score import constants
from ocr_omission.score.constants import SILENT_OUTCOMES, Outcome

SCORE = (
    "ocr_omission/score",
    "ocr_omission/text.py",
    "ocr_omission/model/dates.py",
    "ocr_omission/model/values.py",
    "ocr_omission/model/words.py",
)
"""The code of a probe that matches facts."""


class FactRow(Row):
    fact: int = column(
        zh="事实在该页标注中的序号，从零开始", en="The fact's position among the page's, from zero"
    )
    kind: str = column(zh="事实的类型", en="The kind of fact")
    outcome: Outcome = column(
        zh="结果：found 找到，label 标注有误，spacing 仅空格不同，misread 认错，"
        "skipped 有框但漏读，unboxed 没有框，missing 缺失且位置不明",
        en="found, label (the label is at fault), spacing, misread, skipped (inside a box), "
        "unboxed, or missing (from an unknown place)",
    )
    confidence: float | None = column(
        zh="与该事实配对的文本块的置信度；没有可配对的则留空",
        en="The confidence of the block paired with the fact; empty if there is none",
    )

    @property
    def is_found(self) -> bool:
        return self.outcome == "found"

    @property
    def is_silent(self) -> bool:
        return self.outcome in SILENT_OUTCOMES


class FactsRow(Row):
    facts: int = column(zh="该页的事实数", en="Facts on the page")
    not_found: int = column(zh="没找到的事实数", en="Facts that were not found")
    silent: int = column(zh="静默丢失的事实数", en="Facts that were silently lost")
    misread: int = column(zh="认错的事实数", en="Facts that were misread")
    items: list[FactRow]


def _judge_facts(view: View) -> FactsRow:
    from ocr_omission.score.outcomes import is_measurable, judge

    facts = {index: fact for index, fact in enumerate(view.labels.facts) if is_measurable(fact)}
    verdicts = judge(list(facts.values()), view.blocks, view.corpus.rule)
    rows = [
        FactRow(fact=index, kind=fact.kind, outcome=verdict.outcome, confidence=verdict.confidence)
        for (index, fact), verdict in zip(facts.items(), verdicts, strict=True)
    ]
    return FactsRow(
        facts=len(rows),
        not_found=sum(not row.is_found for row in rows),
        silent=sum(row.is_silent for row in rows),
        misread=sum(row.outcome == "misread" for row in rows),
        items=rows,
    )


FACTS = Probe(
    FactsRow,
    _judge_facts,
    code=SCORE,
    parameters={
        "match_rule": "article",
        "misread_edits_at_place": Share(constants.MISREAD_EDITS_AT_PLACE),
        "misread_edits_anywhere": Share(constants.MISREAD_EDITS_ANYWHERE),
        "place_covered": Share(constants.PLACE_COVERED),
    },
)


def facts_of(records: Records) -> Rows[FactRow]:
    return records.of(FACTS).flat(lambda page: page.items)
