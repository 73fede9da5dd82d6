"""`--verify` on an engine's real errors."""

from collections import Counter
from typing import Self

from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.verify.truth import is_on, truth_of
from eval.stored import verify as stored
from eval.stored.verify import ErrorRow

CODE = (
    "ocr_omission/check/text",
    "ocr_omission/model/dates.py",
    "ocr_omission/reader",
    "eval/metrics/verify",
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


class Verify(Metric, stored.Verify):
    probes = (ERRORS,)
    needs = frozenset({"words", "facts"})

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
