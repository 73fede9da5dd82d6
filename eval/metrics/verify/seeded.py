"""`check` on seeded edits to a page's true text, which is given without boxes."""

from random import Random
from typing import Self

from eval.metrics.base import Metric, Probe, Rate, Records, View
from eval.metrics.base.checked import checked, parts_of
from eval.metrics.verify import edits
from eval.metrics.verify.engines import CODE
from eval.metrics.verify.truth import is_on, repairs_of
from eval.stored import verify as stored
from eval.stored.verify import EditRow
from ocr_omission import Finding


def _try_edits(view: View) -> EditRow:
    def verify(text: str) -> tuple[Finding, ...]:
        return checked(view, text).errors

    words, random = view.labels.words, Random(view.labels.id)
    numbers = edits.number_words(words, view.labels.facts)
    harmless = verify("\n".join(edits.lines_of(words, edits.rewritten(words, numbers))))
    accusing = [finding.place for finding in parts_of(harmless) if finding.kind == "changed"]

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
        kept_accused=sum(any(is_on(box, words[n].box) for box in accusing) for n in numbers),
        edits_repaired=len(repairs),
        edits_misrepaired=sum(repairs),
        needless_findings=len(harmless),
    )


EDITS = Probe(EditRow, _try_edits, code=CODE, held_out_only=True)


class VerifyEdits(Metric, stored.VerifyEdits):
    probes = (EDITS,)
    needs = frozenset({"words", "facts"})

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
