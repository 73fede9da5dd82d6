"""The ways in which the output can break a table, each with what a person would say of it."""

from collections.abc import Sequence
from typing import NamedTuple

from ocr_omission.layout.tables.phrases import Phrase
from ocr_omission.model.finding import Remark

# The most telling come first.
REMARKS = {
    "under": Remark(
        "{} is under {} on the page and under {} in the output",
        "{} 在页面上位于“{}”一列，在输出中却位于“{}”一列",
    ),
    "beside": Remark(
        "{} is in row {} on the page and in row {} in the output",
        "{} 在页面上位于“{}”一行，在输出中却位于“{}”一行",
    ),
    "column parted": Remark(
        "{} and {} are in one column on the page and in two in the output",
        "“{}”和“{}”在页面上同属一列，在输出中却分属两列",
    ),
    "row parted": Remark(
        "{} and {} are in one row on the page and in two in the output",
        "“{}”和“{}”在页面上同属一行，在输出中却分属两行",
    ),
    "columns merged": Remark(
        "{} and {} are in two columns on the page and in one in the output",
        "“{}”和“{}”在页面上分属两列，在输出中却同属一列",
    ),
    "rows merged": Remark(
        "{} and {} are in two rows on the page and in one in the output",
        "“{}”和“{}”在页面上分属两行，在输出中却同属一行",
    ),
    "group": Remark(
        "{} is listed under {} on the page and under {} in the output",
        "“{}”在页面上属于“{}”一组，在输出中却属于“{}”一组",
    ),
    "heading": Remark(
        "The heading {} is above {} in the output, but not on the page",
        "表头“{}”在输出中位于 {} 所在的一列之上，页面上却不是",
    ),
    "word cut": Remark(
        "{} is one word on the page and is cut across cells in the output",
        "“{}”在页面上是一个词，在输出中却被拆进了几个单元格",
    ),
    "heading cut": Remark(
        "{} is one heading on the page and is cut across cells in the output",
        "“{}”在页面上是一个表头，在输出中却被拆进了几个单元格",
    ),
    "cut": Remark(
        "{} and {} are in one row on the page but not in the same table in the output",
        "“{}”和“{}”在页面上同属一行，在输出中却不在同一张表里",
    ),
    "header apart": Remark(
        "The header that begins with {} is outside its table in the output",
        "以“{}”开头的表头在输出中落到了表格之外",
    ),
    "running text": Remark(
        "The table that begins with {} came out as running text",
        "以“{}”开头的表格在输出中散成了文字",
    ),
    "rows loose": Remark(
        "The row with {} is outside its table in the output",
        "“{}”一行在输出中落到了表格之外",
    ),
    "row broken": Remark(
        "{} and {} are in one row on the page, and other rows come between them in the output",
        "“{}”和“{}”在页面上同属一行，在输出中却被其他行隔开",
    ),
}


class Fault(NamedTuple):
    phrase: Phrase
    remark: str
    quotes: Sequence[str]


def between(remark: str, one: Phrase, other: Phrase) -> Fault:
    return Fault(other, remark, (one.text, other.text))
