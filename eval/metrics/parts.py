"""The share of labelled words that a parser's output lacks, in each part of the page."""

from dataclasses import replace
from itertools import pairwise
from typing import Self

from eval.metrics.base import Metric, Probe, Rate, Records, View
from eval.stored import parts as stored
from eval.stored.parts import (
    FOOTNOTE_GONE,
    FOOTNOTE_KEPT,
    PARTS,
    WORST_PAGES,
    Part,
    PartRow,
    PartsRow,
)
from ocr_omission.errors import OcrOmissionError

# Every other category is body text. An equation's label is TeX, and has no words to count.
_PART_OF: dict[str, Part] = {
    "Table": "table",
    "Footnote": "footnote",
    "Header": "margin",
    "Footer": "margin",
    "Chart": "figure",
    "Figure": "figure",
}


def _observe(view: View) -> PartsRow:
    from eval.corpora.dpbench import Parsed, ParsedPage
    from eval.corpora.dpbench_loss import judge, words_of

    page = view.labels
    if not isinstance(page, ParsedPage):
        raise OcrOmissionError("The `parts` metric needs labelled elements, which dpbench has.")
    # Beside the published outputs, which so witness the labels alike for every parser.
    page = replace(page, outputs={**page.outputs, "studied": Parsed("", view.text)})
    counts: dict[Part, tuple[int, int]] = {}
    for judged in judge(page)["studied"]:
        if judged.element.category != "Equation":
            part = _PART_OF.get(judged.element.category, "body")
            words, lost = counts.get(part, (0, 0))
            counts[part] = words + judged.words, lost + len(judged.lost)
    rows = [PartRow(part=part, part_words=n, part_lost=lost) for part, (n, lost) in counts.items()]
    written = set(pairwise(words_of(view.text)))
    footnotes = [words_of(each.text) for each in page.elements if each.category == "Footnote"]
    gone = [_is_gone(words, written) for words in footnotes]
    return PartsRow(
        main_lost=sum(row.part_lost for row in rows if _is_main(row)),
        footnotes=len(gone),
        footnotes_gone=gone.count(True),
        footnotes_undecided=gone.count(None),
        items=rows,
    )


def _is_gone(words: list[str], written: set[tuple[str, str]]) -> bool | None:
    """By its pairs of neighbours, since single words also occur in the text above it."""
    pairs = list(pairwise(words))
    kept = sum(pair in written for pair in pairs)
    if kept < FOOTNOTE_GONE * len(pairs):
        return True
    return False if kept > FOOTNOTE_KEPT * len(pairs) else None


def _is_main(row: PartRow) -> bool:
    """No parser sets out to drop these."""
    return row.part in ("body", "table")


LOST_WORDS = Probe(PartsRow, _observe, code=("eval/corpora/dpbench_loss.py",))


class Parts(Metric, stored.Parts):
    probes = (LOST_WORDS,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(LOST_WORDS)
        rows = pages.flat(lambda page: page.items)

        def share(*parts: Part) -> Rate:
            chosen = rows.where(lambda row: row.part in parts)
            return chosen.pooled(lambda row: row.part_lost, lambda row: row.part_words)

        losses = sorted((page.main_lost for page in pages), reverse=True)
        worst = Rate(count=sum(losses[:WORST_PAGES]), total=sum(losses)) if any(losses) else None
        return cls(
            lost={part: share(part) for part in PARTS},
            main=share("body", "table"),
            main_pages=pages.share(lambda page: page.main_lost > 0),
            worst_pages=worst or Rate(reason="no word was lost"),
            footnotes_gone=pages.pooled(
                lambda page: page.footnotes_gone,
                lambda page: page.footnotes - page.footnotes_undecided,
                lambda page: page.footnotes_undecided,
            ),
        )
