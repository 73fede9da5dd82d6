"""`--verify` on seeded edits to a page's true text, which is given without boxes."""

from random import Random
from typing import Self

from eval.metrics.base import Metric, Probe, Rate, Records, View
from eval.metrics.verify import edits
from eval.metrics.verify.engines import CODE
from eval.metrics.verify.truth import is_on
from eval.stored import verify as stored
from eval.stored.verify import EditRow


def _try_edits(view: View) -> EditRow:
    from eval.metrics.verify.run import verifier

    words, random = view.labels.words, Random(view.labels.id)
    numbers = edits.number_words(words, view.labels.facts)
    verify = view.once(verifier)
    harmless = verify("\n".join(edits.lines_of(words, edits.rewritten(words, numbers))))
    accusing = [finding.place for finding in harmless if finding.kind == "changed"]

    # One text holds an edit of each kind: each is found, or not, at its own place.
    wrong = edits.wrong_numbers(words, numbers, random)
    lines = edits.lines_of(words, {index: text for index, (_, text) in wrong.items()})
    changed = [finding.place for finding in verify("\n".join(lines)) if finding.kind == "changed"]
    found = {
        kind: any(is_on(place, words[index].box) for place in changed)
        for index, (kind, _) in wrong.items()
    }
    addition = random.choice(edits.ADDITIONS)
    lines = edits.with_addition(edits.lines_of(words, {}), addition, random)
    found[addition] = any(
        finding.kind == "invented" and finding not in harmless
        for finding in verify("\n".join(lines))
    )
    return EditRow(
        edits=" ".join(found),
        edits_found=" ".join(kind for kind in found if found[kind]),
        kept_numbers=len(numbers),
        kept_accused=sum(any(is_on(box, words[n].box) for box in accusing) for n in numbers),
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
            false_per_page=pages.mean(lambda page: page.needless_findings),
        )
