"""`check` on an engine's real errors."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.checked import CHECK, checked, parts_of
from eval.metrics.helpers.tagged_numbers import is_on, repairs_of, truth_of

CODE = (*CHECK, "eval/metrics/helpers/tagged_numbers.py", "eval/metrics/helpers/seeded_edits.py")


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
    right_as_lost: int = column(
        zh="读对却被报为 text 的数字", en="Right numbers reported as lost text"
    )
    repairs: int = column(zh="repair 改写的数字", en="Numbers that repair would rewrite")
    wrong_repairs: int = column(zh="其中改写后不对的", en="Of these, with a wrong value afterwards")
    unsure_numbers: int = column(
        zh="没有框或无法判定对错的数字", en="Numbers without a box, or that cannot be judged"
    )


def _judge_errors(view: View) -> ErrorRow:
    """Count right and wrong numbers, and those reported. An unchecked page reports none."""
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


class Verify(Metric):
    current_version = 3
    probes = (ERRORS,)
    needs = frozenset({"words", "facts"})

    pages: NonNegativeInt
    recall: Rate
    """Wrong numbers that a `changed` or `text` finding lies on."""
    as_changed: Rate
    false_changed: Rate
    """Right numbers that a `changed` finding lies on."""
    unsure: NonNegativeInt
    accused: Rate | None = None
    """Right numbers that a `changed` or `text` finding lies on."""
    wrong_repairs: Rate | None = None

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
        yield "verify.accused", self.accused and self.accused.count, "count"
        yield "verify.repairs", self.wrong_repairs and self.wrong_repairs.total, "count"
        yield "verify.wrong_repairs", self.wrong_repairs and self.wrong_repairs.count, "count"


def per_thousand(rate: Rate) -> float | None:
    return None if rate.number is None else 1000 * rate.number
