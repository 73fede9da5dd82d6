"""Each fact held against its own place, so that a repeated value cannot hide a loss.

It needs the page's whole true text, in order.
"""

from typing import Self

from eval.metrics.base import Estimate, Metric, Probe, Records, Rows, View
from eval.metrics.base.facts import FACTS, facts_of
from eval.stored import fates as stored
from eval.stored.facts import FactRow
from eval.stored.fates import SURE_FROM, Group, ValueRow, ValuesRow


def _observe(view: View) -> ValuesRow:
    from eval.metrics.values.fates import fates
    from ocr_omission.score.outcomes import is_measurable

    facts = list(filter(is_measurable, view.labels.facts))
    # It boxes whole tables and paragraphs.
    coarse = view.engine is not None and view.engine.name == "granite-docling"
    rows = [
        ValueRow(fate=fate, place_confidence=confidence)
        for fate, confidence in fates(facts, view.labels.words, view.blocks, coarse)
    ]
    return ValuesRow(not_right=sum(row.fate != "right" for row in rows), items=rows)


VALUES = Probe(ValuesRow, _observe, code=("eval/metrics/values", "ocr_omission/score"))


class Values(Metric, stored.Values):
    probes = (FACTS, VALUES)
    needs = frozenset({"facts", "words"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        values = records.of(VALUES).flat(lambda page: page.items)
        both: Rows[tuple[ValueRow, FactRow]] = Rows(
            list(zip(values, facts_of(records), strict=True)), values.documents
        )
        skipped = both.where(lambda row: row[1].outcome == "skipped")
        return cls(
            groups={name: _group(values, fates) for name, fates in _GROUPS.items()},
            right_doubted=values.where(_is_right).share(lambda value: value.is_doubted),
            hidden=both.where(lambda row: not _is_right(row[0])).share(lambda row: row[1].is_found),
            right_not_found=both.where(lambda r: not r[1].is_found).share(
                lambda r: _is_right(r[0])
            ),
            skipped_confirmed=skipped.share(lambda row: row[0].fate in ("lost", "garbled")),
        )


_GROUPS = {
    "error": ("wrong", "garbled", "lost"),
    "wrong": ("wrong",),
    "garbled": ("garbled",),
    "lost": ("lost",),
}


def _is_right(value: ValueRow) -> bool:
    return value.fate == "right"


def _group(values: Rows[ValueRow], fates: tuple[str, ...]) -> Group:
    members = values.where(lambda value: value.fate in fates)
    scored = values.where(lambda v: v.place_confidence is not None and v.fate in (*fates, "right"))
    auc = Estimate(reason="no such fact has a confidence")
    if not all(map(_is_right, scored)):
        auc = scored.auc(lambda v: -(v.place_confidence or 0), lambda v: not _is_right(v))
    return Group(
        share=values.share(lambda value: value.fate in fates),
        doubted=members.share(lambda value: value.is_doubted),
        sure=members.share(lambda value: (value.place_confidence or 0) >= SURE_FROM),
        auc=auc,
    )
