"""`check` on seeded edits to a page's true text, which is given without boxes."""

from collections.abc import Iterator
from random import Random
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Estimate, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers import seeded_edits as edits
from eval.metrics.helpers.checked import checked, parts_of
from eval.metrics.helpers.tagged_numbers import is_on, repairs_of
from eval.metrics.verify import CODE, per_thousand
from ocr_omission import Finding


class EditRow(Row):
    edits: str = column(zh="所作的改动", en="The kinds of edit that were made")
    edits_found: str = column(zh="被发现的改动", en="The kinds of edit that were found")
    kept_numbers: int = column(
        zh="只换了写法的文本中的数字", en="Numbers in a text that only writes them another way"
    )
    kept_accused: int = column(zh="其中被报为 changed 的", en="Of these, reported as changed")
    edits_repaired: int = column(
        zh="repair 改写了多少个人为改错的数字", en="Wrong numbers that repair would rewrite"
    )
    edits_misrepaired: int = column(zh="其中改写后仍不对的", en="Of these, still wrong afterwards")
    needless_findings: int = column(zh="该文本上的全部问题", en="Findings of any kind on that text")


def _try_edits(view: View) -> EditRow:
    def verify(text: str) -> tuple[Finding, ...]:
        return checked(view, text).errors

    words, random = view.labels.words, Random(view.labels.id)
    numbers = edits.number_words(words, view.labels.facts)
    harmless = verify("\n".join(edits.lines_of(words, edits.rewritten(words, numbers))))
    reported = [finding.place for finding in parts_of(harmless) if finding.kind == "changed"]

    # One text holds an edit of each kind: each is found, or not, at its own place.
    wrong = edits.wrong_numbers(words, numbers, random)
    lines = edits.lines_of(words, {index: text for index, (_, text) in wrong.items()})
    findings = verify("\n".join(lines))
    changed = [finding.place for finding in parts_of(findings) if finding.kind == "changed"]
    repairs = list(repairs_of(view, "\n".join(lines)))
    found = {
        kind: any(is_on(place, words[index].box) for place in changed)
        for index, (kind, _) in wrong.items()
    }
    addition = random.choice(edits.ADDITIONS)
    lines = edits.with_addition(edits.lines_of(words, {}), addition, random)
    found[addition] = any(
        finding.kind == "invented" and finding.id not in {each.id for each in harmless}
        for finding in verify("\n".join(lines))
    )
    return EditRow(
        edits=" ".join(found),
        edits_found=" ".join(kind for kind in found if found[kind]),
        kept_numbers=len(numbers),
        kept_accused=sum(any(is_on(box, words[n].box) for box in reported) for n in numbers),
        edits_repaired=len(repairs),
        edits_misrepaired=sum(repairs),
        needless_findings=len(harmless),
    )


EDITS = Probe(EditRow, _try_edits, code=CODE, held_out_only=True)


class VerifyEdits(Metric):
    current_version = 3
    probes = (EDITS,)
    needs = frozenset({"words", "facts"})

    pages: NonNegativeInt
    recall: Rate
    """Wrong numbers that a `changed` finding lies on."""
    invented: Rate
    by_kind: dict[str, Rate]
    false_changed: Rate
    false_per_page: Estimate
    """Findings of any kind on a text that has every word and value of the page."""
    wrong_repairs: Rate | None = None

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(EDITS)

        def recall(*kinds: str) -> Rate:
            return pages.pooled(
                lambda page: len({*kinds} & {*page.edits_found.split()}),
                lambda page: len({*kinds} & {*page.edits.split()}),
            )

        return cls(
            pages=len(pages),
            recall=recall(*edits.EDITS),
            invented=recall(*edits.ADDITIONS),
            by_kind={kind: recall(kind) for kind in (*edits.EDITS, *edits.ADDITIONS)},
            false_changed=pages.pooled(
                lambda page: page.kept_accused, lambda page: page.kept_numbers
            ),
            wrong_repairs=pages.pooled(
                lambda page: page.edits_misrepaired, lambda page: page.edits_repaired
            ),
            false_per_page=pages.mean(lambda page: page.needless_findings),
        )

    def figures(self) -> Iterator[Entry]:
        yield "edits.pages", self.pages, "count"
        yield "edits.wrong", self.recall.total, "count"
        yield "edits.recall", self.recall, "whole_percent"
        yield "edits.invented", self.invented, "whole_percent"
        yield "edits.right", self.false_changed.total, "count"
        yield "edits.false_changed", self.false_changed.count, "count"
        yield "edits.false_per_thousand", per_thousand(self.false_changed), "short_score"
        yield "edits.false_per_page", self.false_per_page, "short_score"
        yield "edits.repairs", self.wrong_repairs and self.wrong_repairs.total, "count"
        yield "edits.wrong_repairs", self.wrong_repairs and self.wrong_repairs.count, "count"
        for kind, rate in self.by_kind.items():
            yield f"edits.recall.{kind}", rate, "whole_percent"
