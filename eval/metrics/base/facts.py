"""What became of each fact: the probe that all metrics about facts share."""

from eval.metrics.base import Probe, Records, Rows, Share, View
from eval.stored.facts import FactRow, FactsRow
from ocr_omission.score import constants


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
    code=(
        "ocr_omission/score",
        "ocr_omission/text.py",
        "ocr_omission/model/values.py",
        "ocr_omission/model/dates.py",
    ),
    parameters={
        "match_rule": "article",
        "misread_edits_at_place": Share(constants.MISREAD_EDITS_AT_PLACE),
        "misread_edits_anywhere": Share(constants.MISREAD_EDITS_ANYWHERE),
        "place_covered": Share(constants.PLACE_COVERED),
    },
)


def facts_of(records: Records) -> Rows[FactRow]:
    return records.of(FACTS).flat(lambda page: page.items)
