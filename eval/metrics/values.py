"""Compares each fact with the output at its own place, so a repeated value cannot hide a loss.

It needs the page's full true text, in order.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

from eval.metrics.base import (
    Entry,
    Estimate,
    Metric,
    Parameters,
    Probe,
    Rate,
    Records,
    Row,
    Rows,
    Table,
    View,
    column,
)
from eval.metrics.helpers.facts import FACTS, SCORE, FactRow, facts_of

DOUBT_BELOW = 0.9
SURE_FROM = 0.99


class ValueRow(Row):
    fate: Literal["right", "wrong", "garbled", "lost"] = column(
        zh="事实所在位置上的输出：right 正确，wrong 成了另一个值，"
        "garbled 数字成了字母，lost 什么也没有",
        en="What the output has at the fact's place: right, wrong (another value), "
        "garbled (letters for a number) or lost (nothing)",
    )
    place_confidence: float | None = column(
        zh="该位置上输出的置信度；没有框则留空",
        en="The confidence of the output at that place; empty where it has no box",
    )

    @property
    def is_doubted(self) -> bool:
        return self.place_confidence is not None and self.place_confidence < DOUBT_BELOW


class ValuesRow(Row):
    not_right: int = column(
        zh="在原位置上没有读对的事实数", en="Facts that were not right at their own place"
    )
    items: list[ValueRow]


def _observe(view: View) -> ValuesRow:
    from eval.metrics.helpers.fact_fates import fates
    from ocr_omission.score.outcomes import is_measurable

    facts = list(filter(is_measurable, view.labels.facts))
    # It boxes whole tables and paragraphs.
    coarse = view.engine is not None and view.engine.name == "granite-docling"
    rows = [
        ValueRow(fate=fate, place_confidence=confidence)
        for fate, confidence in fates(facts, view.labels.words, view.blocks, coarse)
    ]
    return ValuesRow(not_right=sum(row.fate != "right" for row in rows), items=rows)


VALUES = Probe(
    ValuesRow,
    _observe,
    code=(
        "eval/metrics/helpers/fact_fates.py",
        "eval/metrics/helpers/term_alignment.py",
        *SCORE,
    ),
)


class Group(Table):
    """The facts with one fate, or with any but `right`."""

    share: Rate
    doubted: Rate
    sure: Rate
    auc: Estimate
    """The chance that one has a lower confidence than a fact that is right, if both have one."""


class Values(Metric):
    parameters = {"doubt_below": DOUBT_BELOW, "sure_from": SURE_FROM}
    probes = (FACTS, VALUES)
    needs = frozenset({"facts", "words"})

    groups: dict[str, Group]
    right_doubted: Rate
    hidden: Rate
    """Of the facts that are not right, those that the article's rule finds."""
    right_not_found: Rate
    """Of the facts that the article's rule does not find, those that are right."""
    skipped_confirmed: Rate
    """Of the facts that the classifier calls `skipped`, those that are lost or garbled."""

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

    def figures(self) -> Iterator[Entry]:
        for name, group in self.groups.items():
            yield name, group.share, "count"
            yield f"{name}_rate", group.share, "percent"
            yield f"{name}_doubted", group.doubted, "whole_percent"
            yield f"{name}_sure", group.sure, "count"
            yield f"{name}_auc", group.auc, "short_score"
        yield "right_doubted", self.right_doubted, "percent"
        yield "hidden", self.hidden, "count"
        yield "hidden_share", self.hidden, "whole_percent"
        yield "right_not_found", self.right_not_found, "count"
        yield "right_not_found_share", self.right_not_found, "whole_percent"
        yield "skipped_confirmed", self.skipped_confirmed, "count"

    def recounted(self, records: Path, parameters: Parameters) -> Iterator[Entry]:
        """Count the lost facts whose paired block has a low confidence.

        The paired block is used because a lost fact seldom has a confidence at its own place.
        """
        header, *lines = records.read_text("utf-8-sig", errors="replace").splitlines() or [""]
        rows = csv.DictReader([header, *(line for line in lines if ",lost" in line)])
        lost = [row for row in rows if row.get("fate") == "lost"]
        below = float(str(parameters.get("doubt_below", DOUBT_BELOW)))
        try:
            doubted = sum(float(row.get("confidence") or 1) < below for row in lost)
        except ValueError:  # They were edited, which their checksum tells.
            return
        reason = None if lost else "there is nothing to count"
        yield (
            "lost_paired_doubted",
            Rate(count=doubted, total=len(lost), reason=reason),
            "whole_percent",
        )
        yield (
            "lost_without_confidence",
            sum(not row.get("place_confidence") for row in lost),
            "count",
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
