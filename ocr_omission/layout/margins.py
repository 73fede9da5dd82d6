"""Running heads, footers and page numbers: the outermost rows, set apart, that say little."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ocr_omission.layout.spans import Span
from ocr_omission.model.boxes import enclosing
from ocr_omission.model.page import Box

# Shares of the page's height.
_BAND = 0.15
_EDGE = 0.08
# In heights of a line of the body.
_APART = 0.4
_LARGEST = 1.25

_MOST_ROWS = 2
_FEWEST_ROWS = 6

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|[A-Z]{1,2}-\d{1,3})"
_PAGE_NUMBER = re.compile(
    rf"(?i)[-–—|\[\s]*(?:(?:page|p\.|seite|第)\s*)?{_NUMBER}"
    r"(?:\s*页)?(?:\s*(?:of|von|de|/|[，,/]?\s*共)\s*\d+\s*页?)?[-–—|\]\s]*"
)
_NUMBERED = re.compile(rf"(?i)^{_NUMBER}\s*[|•·]|[|•·]\s*{_NUMBER}$|\bpage \d|第\s*\d+\s*页")
_BESIDE_A_NUMBER = re.compile(rf"^{_NUMBER}\s+\D|\D\s{_NUMBER}$")
_NOTE = re.compile(r"\(?(\d{1,3}|[a-z])[.)]\s*\D|\[\d+\]|[¹²³⁴-⁹①-⑳]|\d{1,3}\s?(See|Ibid|Id|Cf)\b")
_AMOUNT = re.compile(r"[$€£¥￥]\s?\d|\d%|\d,\d{3}|(?<![\d.])\d+[.,]\d\d\)?$|\(\d{1,3}\)")
_FIELD = re.compile(r"(?i)\b(sub)?total\b|合计|总计|(\. ?){4}|…|^[^:：]{2,25}[:：]\s*[\d$€£¥]")
_SENTENCE = re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bal)(?<!\b[A-Z])[.。:：;,，]$")
_IMPRINT = re.compile(r"(?i)©|copyright|all rights reserved")


def find_margins(spans: Sequence[Span], width: float, height: float) -> list[Box]:
    if not spans:
        return []
    usual = median(min(s.width, s.height) for s in spans for _ in range(1 + len(s.text) // 10))
    rows = _rows(spans)
    gaps = [_gap(*pair) for pair in pairwise(rows)]
    apart = max(_APART * usual, min(1.3 * median(gaps or [0]), 1.5 * usual))
    # A receipt, a label or a cutting starts at its edge with what matters most.
    is_sheet = len(rows) >= _FEWEST_ROWS and 1.2 < max(width / height, height / width) < 1.8
    found = []
    for at_foot, step in ((False, 1), (True, -1)):
        inwards, after = [*rows[::step], []], [*gaps[::step], height]
        for n, row in enumerate(inwards[: min(_MOST_ROWS, len(rows))]):
            _, top, _, bottom = enclosing(span.box for span in row)
            depth = 1 - top / height if at_foot else bottom / height
            at_edge = is_sheet and depth < _EDGE
            if depth > _BAND or not _is_furniture(row, at_edge, at_foot, usual):
                break
            is_number = bool(_PAGE_NUMBER.fullmatch(_text(row)))
            is_apart = after[n] > (_APART * usual if is_number else apart)
            if is_apart and not _shares_columns(row, inwards[n + 1], usual):
                found += [span.box for each in inwards[: n + 1] for span in each]
                if not is_number:
                    break
    return found


def _gap(upper: Sequence[Span], lower: Sequence[Span]) -> float:
    return min(span.box[1] for span in lower) - max(span.box[3] for span in upper)


def _text(row: Sequence[Span]) -> str:
    return " ".join(span.text for span in row).strip()


def _rows(spans: Sequence[Span]) -> list[list[Span]]:
    rows: list[list[Span]] = []
    reach = float("-inf")
    for span in sorted(spans, key=lambda span: span.box[1] + span.box[3]):
        if (span.box[1] + span.box[3]) / 2 > reach:
            rows.append([])
            reach = span.box[3]
        rows[-1].append(span)
    return [sorted(row, key=lambda span: span.box) for row in rows]


def _is_furniture(row: Sequence[Span], at_edge: bool, at_foot: bool, usual: float) -> bool:
    text = _text(row)
    if _PAGE_NUMBER.fullmatch(text):
        return row[0].height < 2 * usual
    if _NUMBERED.search(text) or (at_foot and _IMPRINT.search(text)):
        return not row[0].is_caption
    content = _NOTE.match(text) or _AMOUNT.search(text) or _FIELD.search(text)
    if content or _SENTENCE.search(text) or row[0].is_caption or not all(s.text for s in row):
        return False
    if sum(not any(map(str.isalpha, span.text)) for span in row) > 1:
        return False
    tallest = max(span.height for span in row) / usual
    if len(row) > 1 and any(_PAGE_NUMBER.fullmatch(span.text) for span in (row[0], row[-1])):
        return tallest < 2 and not (at_foot and _is_footnote(row, usual))
    if at_foot and text[0].isdigit() and not _is_title(text):
        return False
    if _BESIDE_A_NUMBER.search(text):
        return tallest < _LARGEST
    # One name at each side, or a logo at the foot, may be in larger type.
    if at_edge and (len(row) == 2 or (at_foot and text.isalpha() and text.isascii())):
        return tallest < 3
    return at_edge and tallest < (_LARGEST if at_foot or text.isupper() else 1.02)


def _is_footnote(row: Sequence[Span], usual: float) -> bool:
    hangs = row[1].box[0] - row[0].box[2] < 2 * usual and row[0].text.isdigit()
    return hangs and (row[0].height < 0.85 * row[1].height or not _is_title(row[1].text))


def _is_title(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d]+", text) if len(word) > 3]
    capitals = sum(word[0].isupper() for word in words)
    return capitals > 0.7 * len(words) and not re.search(r"[,(/]|\d\D+\d", text)


def _shares_columns(row: Sequence[Span], following: Sequence[Span], usual: float) -> bool:
    """Whether it is the first or the last row of a table."""

    def is_under(one: Span, other: Span) -> bool:
        left, right = one.box[0] - other.box[0], one.box[2] - other.box[2]
        level = min(abs(left), abs(right), abs(left + right) / 2) < usual / 2
        close = max(one.box[1] - other.box[3], other.box[1] - one.box[3]) < 2 * usual
        return level and close and max(one.width, other.width) < 12 * usual

    return sum(any(is_under(span, other) for other in following) for span in row) >= min(
        2, len(row)
    )
