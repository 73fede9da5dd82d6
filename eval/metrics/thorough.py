"""`check --thorough` against deletions from the labels' own text, on held-out pages."""

from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Estimate, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.checked import CHECK, checked, parts_of
from eval.metrics.helpers.deletion import KINDS, TRIALS, score_deletions
from ocr_omission.model.finding import Finding


class DeletionRow(Row):
    false_omissions: int = column(
        zh="未作删除时 --thorough 的误报数", en="Findings of --thorough with nothing deleted"
    )
    unjudged_omissions: int = column(
        zh="落在空白标注上、不计对错的问题数",
        en="Findings on blank labels, which count neither way",
    )
    deleted_word: int = column(zh="删除单词的次数", en="Words deleted")
    recovered_word: int = column(zh="找回单词的次数", en="Deleted words that were found")
    deleted_number: int = column(zh="删除数字的次数", en="Numbers deleted")
    recovered_number: int = column(zh="找回数字的次数", en="Deleted numbers that were found")
    deleted_row: int = column(zh="删除表格行的次数", en="Table rows deleted")
    recovered_row: int = column(zh="找回表格行的次数", en="Deleted rows that were found")
    deleted_paragraph: int = column(zh="删除段落的次数", en="Paragraphs deleted")
    recovered_paragraph: int = column(zh="找回段落的次数", en="Deleted paragraphs that were found")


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
    code=(*CHECK, "eval/metrics/helpers/deletion.py"),
    held_out_only=True,
    parameters={"deletion_trials": TRIALS},
)


class Thorough(Metric):
    current_version = 2
    probes = (DELETIONS,)

    pages: NonNegativeInt
    recall: Rate
    by_kind: dict[str, Rate]
    false_per_page: Estimate
    unjudged_per_page: Estimate | None = None
    """Findings on words that the labels box but leave blank. They count neither way."""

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

    def figures(self) -> Iterator[Entry]:
        yield "thorough.pages", self.pages, "count"
        yield "thorough.recall", self.recall, "whole_percent"
        yield "thorough.false_per_page", self.false_per_page, "short_score"
        yield "thorough.unjudged_per_page", self.unjudged_per_page, "short_score"
        for kind, rate in self.by_kind.items():
            yield f"thorough.recall.{kind}", rate, "whole_percent"
