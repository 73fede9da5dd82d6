"""The words that a parser's output lacks, in each part of the page."""

from collections.abc import Iterator
from typing import Literal

from eval.stored.base import MetricTable, Row, Share, column
from eval.stored.values import Entry, Rate

WORST_PAGES = 5
FOOTNOTE_GONE, FOOTNOTE_KEPT = Share(0.25), Share(0.5)
"""Of its pairs of neighbouring words: under the one, or over the other, is in the output."""
Part = Literal["body", "table", "footnote", "margin", "figure"]
PARTS: tuple[Part, ...] = ("body", "table", "footnote", "margin", "figure")


class PartRow(Row):
    part: Part = column(
        zh="页面的部分：body 正文，table 表格，footnote 脚注，margin 页眉页脚，figure 图中文字",
        en="The part of the page: body, table, footnote, margin or figure",
    )
    part_words: int = column(zh="该部分标注的词数", en="Labelled words in that part")
    part_lost: int = column(zh="其中输出里没有的词数", en="Those that the output lacks")


class PartsRow(Row):
    main_lost: int = column(
        zh="正文和表格中丢失的词数", en="Words lost from the body text and the tables"
    )
    footnotes: int = column(zh="标注的脚注条数", en="Labelled footnotes")
    footnotes_gone: int = column(zh="其中整条消失的", en="Those that are gone")
    footnotes_undecided: int = column(zh="其中无法判定的", en="Those that are undecided")
    items: list[PartRow]


class Parts(MetricTable):
    parameters = {
        "worst_pages": WORST_PAGES,
        "footnote_gone": FOOTNOTE_GONE,
        "footnote_kept": FOOTNOTE_KEPT,
    }

    lost: dict[Part, Rate]
    main: Rate
    """Body text and tables together."""
    main_pages: Rate
    """Pages that lost a word of those."""
    worst_pages: Rate
    """Of the words lost from those, the ones on the few pages that lost most."""
    footnotes_gone: Rate | None = None

    def figures(self) -> Iterator[Entry]:
        for part, rate in (*self.lost.items(), ("main", self.main)):
            yield f"words.{part}", rate.total, "count"
            yield f"words_lost.{part}", rate, "percent"
        yield "lossy_pages", self.main_pages, "count"
        yield "lossy_page_share", self.main_pages, "whole_percent"
        yield "worst_pages_share", self.worst_pages, "whole_percent"
        if gone := self.footnotes_gone:
            yield "footnotes", (gone.total or 0) + (gone.undecided or 0), "count"
            yield "footnotes_gone", gone, "count"
