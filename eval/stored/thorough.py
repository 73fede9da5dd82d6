"""`check --thorough` against deletions from the labels' own text."""

from collections.abc import Iterator

from pydantic import NonNegativeInt

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Estimate, Rate


class DeletionRow(Row):
    false_omissions: int = column(
        zh="未作删除时 --thorough 的误报数", en="Findings of --thorough with nothing deleted"
    )
    unjudged_omissions: int = column(
        zh="落在空白标注上、不计对错的发现数",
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


class Thorough(MetricTable):
    current_version = 2

    pages: NonNegativeInt
    recall: Rate
    by_kind: dict[str, Rate]
    false_per_page: Estimate
    unjudged_per_page: Estimate | None = None
    """Findings on words that the labels box but leave blank. They count neither way."""

    def figures(self) -> Iterator[Entry]:
        yield "thorough.pages", self.pages, "count"
        yield "thorough.recall", self.recall, "whole_percent"
        yield "thorough.false_per_page", self.false_per_page, "short_score"
        yield "thorough.unjudged_per_page", self.unjudged_per_page, "short_score"
        for kind, rate in self.by_kind.items():
            yield f"thorough.recall.{kind}", rate, "whole_percent"
