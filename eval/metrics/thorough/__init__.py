"""`check --thorough` against deletions from the labels' own text, on held-out pages."""

from typing import Self

from eval.metrics.base import Metric, Probe, Rate, Records, View
from eval.metrics.base.checked import CHECK, checked, parts_of
from eval.metrics.thorough.deletion import KINDS, TRIALS, score_deletions
from eval.stored import thorough as stored
from eval.stored.thorough import DeletionRow
from ocr_omission.model.finding import Finding


def _try_deletions(view: View) -> DeletionRow:
    def find(text: str) -> list[Finding]:
        return parts_of(checked(view, text, verify=False, thorough=True).text_findings)

    counts = score_deletions(view.labels.words, find, seed=view.source.name.rpartition(".")[0])
    return DeletionRow(
        false_omissions=counts.false,
        unjudged_omissions=counts.on_blank_labels,
        **{f"deleted_{kind}": counts.deleted[kind] for kind in KINDS},
        **{f"recovered_{kind}": counts.found[kind] for kind in KINDS},
    )


DELETIONS = Probe(
    DeletionRow,
    _try_deletions,
    code=CHECK,
    held_out_only=True,
    parameters={"deletion_trials": TRIALS},
)


class Thorough(Metric, stored.Thorough):
    probes = (DELETIONS,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(DELETIONS)

        def recall(*kinds: str) -> Rate:
            return pages.pooled(
                lambda page: sum(getattr(page, f"recovered_{kind}") for kind in kinds),
                lambda page: sum(getattr(page, f"deleted_{kind}") for kind in kinds),
            )

        return cls(
            pages=len(pages),
            recall=recall(*KINDS),
            by_kind={kind: recall(kind) for kind in KINDS},
            false_per_page=pages.mean(lambda page: page.false_omissions),
            unjudged_per_page=pages.mean(lambda page: page.unjudged_omissions),
        )
