"""`check` against the labels' words, and its marks against their zones."""

from collections.abc import Iterator

from pydantic import NonNegativeInt

from eval.stored.base import MetricTable, Row, Share, column
from eval.stored.ranking import RANKING
from eval.stored.values import Entry, Estimate, Rate

BOXES_DELETED = 0.05


class CheckRow(Row):
    check_score: float = column(
        zh="check 各条文字发现的得分之和", en="The sum of the scores of check's text findings"
    )
    words: int = column(zh="含字母或数字的标注词数", en="Labelled words with a letter or digit")
    unread_words: int = column(zh="其中引擎没有读到的词数", en="Words that the engine left unread")
    unread_words_found: int = column(
        zh="被 check 指出的未读词数", en="Unread words that check pointed at"
    )
    true_findings: int = column(zh="指向未读词的发现数", en="Text findings on an unread word")
    false_findings: int = column(zh="误报数", en="False text findings")
    text_matches: int = column(
        zh="文字与标注一致的正确发现数", en="True findings whose text is that of their words"
    )
    zones: int = column(zh="标注的签名和标志区域数", en="Labelled signature and logo zones")
    zones_marked: int = column(zh="被 check 标出的区域数", en="Zones that check marked")
    marks: int = column(zh="check 报告的标记数", en="Marks that check reported")
    marks_on_zone: int = column(zh="落在标注区域上的标记数", en="Marks that lie on a zone")


class Detection(MetricTable):
    current_version = 5
    parameters = RANKING

    pages: NonNegativeInt
    unread: Rate
    recall: Rate
    precision: Rate
    text_match: Rate
    auc: Estimate

    def figures(self) -> Iterator[Entry]:
        yield "check.pages", self.pages, "count"
        yield "check.unread", self.unread, "count"
        yield "check.unread_rate", self.unread, "percent"
        yield "check.recall", self.recall, "short_score"
        yield "check.precision", self.precision, "short_score"
        yield "check.text_match", self.text_match, "whole_percent"
        yield "check.auc", self.auc, "short_score"


class Marks(MetricTable):
    current_version = 5

    pages: NonNegativeInt
    recall: Rate
    precision: Rate

    def figures(self) -> Iterator[Entry]:
        yield "marks.pages", self.pages, "count"
        yield "marks.recall", self.recall, "short_score"
        yield "marks.precision", self.precision, "short_score"


class DeletedRow(Row):
    unread_after_deletion: int = column(
        zh="随机删去部分文本框后的未读词数",
        en="Unread words, once some boxes are deleted at random",
    )
    found_after_deletion: int = column(
        zh="其中被 check 指出的词数", en="Those of them that check pointed at"
    )
    true_after_deletion: int = column(
        zh="删去文本框后指向未读词的发现数", en="Text findings on one of those words"
    )
    false_after_deletion: int = column(
        zh="删去文本框后的误报数", en="False text findings, once the boxes are deleted"
    )


class DeletedBoxes(MetricTable):
    current_version = 3
    parameters = {"boxes_deleted": Share(BOXES_DELETED)}

    pages: NonNegativeInt
    unread: NonNegativeInt
    recall: Rate
    precision: Rate

    def figures(self) -> Iterator[Entry]:
        yield "deleted_boxes.pages", self.pages, "count"
        yield "deleted_boxes.unread", self.unread, "count"
        yield "deleted_boxes.recall", self.recall, "short_score"
        yield "deleted_boxes.precision", self.precision, "short_score"
