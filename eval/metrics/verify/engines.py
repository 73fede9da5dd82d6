"""`check` on an engine's real errors."""

from collections import Counter
from typing import Self

from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.base.checked import CHECK, checked, parts_of
from eval.metrics.verify.truth import is_on, repairs_of, truth_of
from eval.stored import verify as stored
from eval.stored.verify import ErrorRow

CODE = (*CHECK, "eval/metrics/verify")


def _judge_errors(view: View) -> ErrorRow:
    """A page that cannot be checked has no findings, so its wrong numbers count as missed."""
    # `check` takes the DocTags of a coarse engine as text.
    is_coarse = view.engine is not None and view.engine.name == "granite-docling"
    findings = parts_of(checked(view, view.text if is_coarse else view.blocks).errors)
    counts: Counter[str] = Counter()
    for fact in view.labels.facts:
        if fact.kind == "number" and fact.box:
            truth = truth_of(fact, view.labels.words, view.blocks)
            kinds = {finding.kind for finding in findings if is_on(finding.place, fact.box)}
            counts[truth] += 1
            counts[f"{truth} changed"] += "changed" in kinds
            counts[f"{truth} found"] += bool(kinds & {"changed", "text"})
    for is_wrong in repairs_of(view, view.text):
        counts.update(repairs=1, wrong_repairs=is_wrong)
    return ErrorRow(
        right_numbers=counts["right"],
        right_accused=counts["right changed"],
        wrong_numbers=counts["wrong"],
        wrong_found=counts["wrong found"],
        wrong_changed=counts["wrong changed"],
        right_as_lost=counts["right found"] - counts["right changed"],
        repairs=counts["repairs"],
        wrong_repairs=counts["wrong_repairs"],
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
            recall=pages.pooled(
                lambda page: page.wrong_found,
                lambda page: page.wrong_numbers,
                lambda page: page.unsure_numbers,
            ),
            accused=pages.pooled(
                lambda page: page.right_accused + page.right_as_lost,
                lambda page: page.right_numbers,
            ),
            wrong_repairs=pages.pooled(lambda page: page.wrong_repairs, lambda page: page.repairs),
            as_changed=pages.pooled(
                lambda page: page.wrong_changed, lambda page: page.wrong_numbers
            ),
            false_changed=pages.pooled(
                lambda page: page.right_accused, lambda page: page.right_numbers
            ),
            unsure=sum(page.unsure_numbers for page in pages),
        )
