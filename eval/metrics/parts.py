"""The share of labelled words that a parser's output lacks, in each part of the page."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, Self

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Share, View, column
from ocr_omission.errors import OcrOmissionError

WORST_PAGES = 5
FOOTNOTE_GONE, FOOTNOTE_KEPT = Share(0.25), Share(0.5)
"""Of its pairs of neighbouring words: under the one, or over the other, is in the output."""
Part = Literal["body", "table", "footnote", "margin", "figure"]
PARTS: tuple[Part, ...] = ("body", "table", "footnote", "margin", "figure")
_MAIN: tuple[Part, ...] = ("body", "table")
"""No parser sets out to drop these."""

# Every other category is body text. An equation's label is TeX, and has no words to count.
_PART_OF: dict[str, Part] = {
    "Table": "table",
    "Footnote": "footnote",
    "Header": "margin",
    "Footer": "margin",
    "Chart": "figure",
    "Figure": "figure",
}


class PartRow(Row):
    part: Part = column(
        zh="页面的部分：body 正文，table 表格，footnote 脚注，margin 页眉页脚，figure 图中文字",
        en="The part of the page: body, table, footnote, margin or figure",
    )
    part_words: int = column(
        zh="该部分标注的词中，PDF 文本层里也有的个数",
        en="That part's labelled words that the PDF has as text",
    )
    part_lost: int = column(zh="其中输出里没有的词数", en="Those that the output lacks")


class PartsRow(Row):
    main_lost: int = column(
        zh="正文和表格中丢失的词数", en="Words lost from the body text and the tables"
    )
    main_uncounted: int = column(
        zh="正文和表格中，PDF 文本层里没有、因而不计入的词数",
        en="Labelled words of those that the PDF's own text lacks, which are not counted",
    )
    footnotes: int = column(zh="标注的脚注条数", en="Labelled footnotes")
    footnotes_gone: int = column(zh="其中整条消失的", en="Those that are gone")
    footnotes_undecided: int = column(zh="其中无法判定的", en="Those that are undecided")
    items: list[PartRow]


def _observe(view: View) -> PartsRow:
    from eval.corpora.dpbench import Parsed, ParsedPage
    from eval.corpora.dpbench_loss import judge, words_of
    from eval.corpora.text_layer import page_texts

    page = view.labels
    if not isinstance(page, ParsedPage):
        raise OcrOmissionError("The `parts` metric needs labelled elements, which dpbench has.")
    # With the labels among these, no word needs another parser to confirm it. The PDF does that.
    texts = {
        "output": view.text,
        "pdf": page_texts(view.source)[0],
        "labels": " ".join(word for each in page.elements for word in words_of(each.text)),
    }
    judged = judge(replace(page, outputs={name: Parsed("", text) for name, text in texts.items()}))
    words, lost, uncounted = Counter[Part](), Counter[Part](), Counter[Part]()
    for in_output, in_pdf in zip(judged["output"], judged["pdf"], strict=True):
        if in_output.element.category != "Equation":
            part = _PART_OF.get(in_output.element.category, "body")
            # What the PDF's own text lacks is mislabelled, or in a picture that only OCR can read.
            uncounted[part] += len(in_pdf.lost)
            words[part] += in_output.words - len(in_pdf.lost)
            lost[part] += (Counter(in_output.lost) - Counter(in_pdf.lost)).total()
    rows = [PartRow(part=part, part_words=n, part_lost=lost[part]) for part, n in words.items()]
    written = set(pairwise(words_of(view.text)))
    footnotes = [words_of(each.text) for each in page.elements if each.category == "Footnote"]
    gone = [_is_gone(words, written) for words in footnotes]
    return PartsRow(
        main_lost=sum(row.part_lost for row in rows if row.part in _MAIN),
        main_uncounted=sum(uncounted[part] for part in _MAIN),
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


LOST_WORDS = Probe(
    PartsRow, _observe, code=("eval/corpora/dpbench_loss.py", "eval/corpora/text_layer.py")
)


class Parts(Metric):
    current_version = 2
    parameters = {
        "worst_pages": WORST_PAGES,
        "footnote_gone": FOOTNOTE_GONE,
        "footnote_kept": FOOTNOTE_KEPT,
    }
    probes = (LOST_WORDS,)

    lost: dict[Part, Rate]
    main: Rate
    """Body text and tables together."""
    main_pages: Rate
    """Pages that lost a word of those."""
    worst_pages: Rate
    """Of the words lost from those, the ones on the few pages that lost most."""
    footnotes_gone: Rate | None = None
    main_uncounted: int | None = None
    """Words of the body text and tables that the PDF's own text lacks. No rate counts them."""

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
            main=share(*_MAIN),
            main_pages=pages.share(lambda page: page.main_lost > 0),
            worst_pages=worst or Rate(reason="no word was lost"),
            main_uncounted=sum(page.main_uncounted for page in pages),
            footnotes_gone=pages.pooled(
                lambda page: page.footnotes_gone,
                lambda page: page.footnotes - page.footnotes_undecided,
                lambda page: page.footnotes_undecided,
            ),
        )

    def figures(self) -> Iterator[Entry]:
        for part, rate in (*self.lost.items(), ("main", self.main)):
            yield f"words.{part}", rate.total, "count"
            yield f"words_lost.{part}", rate, "percent"
        yield "words_uncounted", self.main_uncounted, "count"
        yield "lossy_pages", self.main_pages, "count"
        yield "lossy_page_share", self.main_pages, "whole_percent"
        yield "worst_pages_share", self.worst_pages, "whole_percent"
        if gone := self.footnotes_gone:
            yield "footnotes", (gone.total or 0) + (gone.undecided or 0), "count"
            yield "footnotes_gone", gone, "count"
