"""`--verify` on an engine's real errors."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.verify.truth import is_on, truth_of

CODE = (
    "ocr_omission/check/text",
    "ocr_omission/model/dates.py",
    "ocr_omission/reader",
    "eval/metrics/verify",
)


class ErrorRow(Row):
    right_numbers: int = column(zh="引擎读对的数字", en="Numbers that the engine has right")
    right_accused: int = column(zh="其中被报为 changed 的", en="Of these, reported as changed")
    wrong_numbers: int = column(zh="引擎读错的数字", en="Numbers that the engine has wrong")
    wrong_found: int = column(
        zh="其中被报为 changed 或 text 的", en="Of these, reported as changed or as lost text"
    )
    wrong_changed: int = column(
        zh="读错且被报为 changed 的数字", en="Wrong numbers that are reported as changed"
    )
    unsure_numbers: int = column(
        zh="没有框或无法判定对错的数字", en="Numbers without a box, or that cannot be judged"
    )


def _judge_errors(view: View) -> ErrorRow:
    from eval.metrics.verify.run import verifier

    findings = view.once(verifier)(view.blocks)
    counts: Counter[str] = Counter()
    for fact in view.labels.facts:
        if fact.kind == "number" and fact.box:
            truth = truth_of(fact, view.labels.words, view.blocks)
            kinds = {finding.kind for finding in findings if is_on(finding.place, fact.box)}
            counts[truth] += 1
            counts[f"{truth} changed"] += "changed" in kinds
            counts[f"{truth} found"] += bool(kinds & {"changed", "text"})
    return ErrorRow(
        right_numbers=counts["right"],
        right_accused=counts["right changed"],
        wrong_numbers=counts["wrong"],
        wrong_found=counts["wrong found"],
        wrong_changed=counts["wrong changed"],
        unsure_numbers=counts["unsure"] + counts["missing"],
    )


ERRORS = Probe(ErrorRow, _judge_errors, code=CODE, held_out_only=True)


def per_thousand(rate: Rate) -> float | None:
    return None if rate.number is None else 1000 * rate.number


class Verify(Metric):
    probes = (ERRORS,)
    needs = frozenset({"words", "facts"})

    pages: NonNegativeInt
    recall: Rate
    """Wrong numbers that a `changed` or `text` finding lies on."""
    as_changed: Rate
    false_changed: Rate
    """Right numbers that a `changed` finding lies on."""
    unsure: NonNegativeInt

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(ERRORS)
        return cls(
            pages=len(pages),
            recall=pages.pooled(lambda page: page.wrong_found, lambda page: page.wrong_numbers),
            as_changed=pages.pooled(
                lambda page: page.wrong_changed, lambda page: page.wrong_numbers
            ),
            false_changed=pages.pooled(
                lambda page: page.right_accused, lambda page: page.right_numbers
            ),
            unsure=sum(page.unsure_numbers for page in pages),
        )

    def figures(self) -> Iterator[Entry]:
        yield "verify.pages", self.pages, "count"
        yield "verify.wrong", self.recall.total, "count"
        yield "verify.found", self.recall.count, "count"
        yield "verify.recall", self.recall, "whole_percent"
        yield "verify.as_changed", self.as_changed, "whole_percent"
        yield "verify.right", self.false_changed.total, "count"
        yield "verify.false_changed", self.false_changed.count, "count"
        yield "verify.false_per_thousand", per_thousand(self.false_changed), "short_score"
        yield "verify.unsure", self.unsure, "count"
