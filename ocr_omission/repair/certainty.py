"""Whether we are sure enough of the page's words to write them into the output."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from string import ascii_lowercase

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.boxes import covered_share
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.layout import PageLayout
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.reading import BEYOND_DOUBT, Line
from ocr_omission.model.words import (
    LOOSE_ACCENT,
    Word,
    is_unspaced,
    joined,
    letters_of,
    split_words,
)
from ocr_omission.repair.wording import HYPHENS, plain

_SURE_OF_DIGITS, _SURE_OF_AN_ENGLISH_WORD, _SURE_OF_A_SIGN = 0.99, 0.6, 0.75
"""The mean confidence that a word needs."""
_SURE_IN_AN_ENGLISH_WORD, _SURE_IN_ANOTHER_WORD, _SURE_IN_A_SUSPECT = 0.75, 0.95, 0.995
"""The confidence that each letter needs. A suspect is one letter away from an English word."""
_MOST_UNSURE = 0.01
"""Of the characters of a clean scan. A fax has two or three times as many."""
_LARGER = 1.2
_SHORT_LINE = 0.6
"""Of the longest line of its block."""
_PUNCTUATION = frozenset(".,;:-–—'\"‘’“”()·•，。、；：（）")
_IN_A_NUMBER = re.compile(r"\d[oOIªº](?![^\W\d])|\dl\d")
"""Such a letter is more likely a digit, or an exponent, that we misread."""
_REORDERED = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]")
"""A PDF draws these scripts' vowels in another order than they are spelt in."""
_IN_BOTH_DIRECTIONS = re.compile("[A-Za-z][\u0590-\u06ff]|[\u0590-\u06ff][A-Za-z]")
"""Where the direction of writing changes, we may read a space on the wrong side of a word."""


def is_sure(alignment: Alignment, words: Sequence[int]) -> bool:
    """Say whether we may write these words. Plain words cannot spell a formula."""
    for at in words:
        word, line = alignment.ours[at], alignment.line_of(at)
        if _REORDERED.search(word.text) or _IN_BOTH_DIRECTIONS.search(word.text):
            return False
        if word.style == "struck" or word.role == "formula" or not word.text:
            return False
        if (word.style == "lowered" or word.is_raised) and word.text.isalpha():
            return False
        if any(_is_unfit(character) for character in word.text) and word.gap != "\n":
            return False
        is_read = line.source == "pixels" and _is_read_surely(alignment, at)
        if not (line.exact or is_read) or "\ufffd" in word.text:
            return False
    return True


def _is_read_surely(alignment: Alignment, at: int) -> bool:
    word, link = alignment.ours[at], alignment.link_of_ours.get(at)
    is_agreed = link and joined(alignment.theirs[slice(*link.theirs)]) == word.text
    if is_agreed or word.text in _PUNCTUATION:
        return True
    if _IN_A_NUMBER.search(word.text):
        return False
    if not any(map(str.isalnum, word.text)):
        return word.confidence >= _SURE_OF_A_SIGN
    if any(map(str.isnumeric, word.text)) and not is_unspaced(word.text):
        return word.confidence >= _SURE_OF_DIGITS
    before, after = _rest_of_broken_word(alignment.ours, at)
    text, confidences = before + word.text + after, _confidences(word, alignment.line_of(at))
    small, words = plain(text).lower(), dictionary()
    if text[1:].islower() and small in words:
        # A misread letter seldom leaves an English word, and more seldom a commoner one.
        weak = (len(before) + n for n, c in enumerate(confidences) if c < _SURE_IN_AN_ENGLISH_WORD)
        is_likeliest = all(
            words.get(other, 0) <= words[small] for n in weak for other in _variants(small, n)
        )
        return is_likeliest and word.confidence >= _SURE_OF_AN_ENGLISH_WORD
    if len(small) > 3 and small in alignment.vocabulary:
        return min(confidences) >= _SURE_IN_AN_ENGLISH_WORD
    near = (other for n in range(len(small)) for other in _variants(small, n))
    is_suspect = len(small) > 4 and small not in words and any(other in words for other in near)
    return min(confidences) >= (_SURE_IN_A_SUSPECT if is_suspect else _SURE_IN_ANOTHER_WORD)


def _confidences(word: Word, line: Line) -> Sequence[float]:
    """Return that of each letter. Of a word that its line has twice, we take the less sure."""
    spans = (slice(*span) for _, span in split_words(line.text))
    found = (line.confidences[span] for span in spans if line.text[span] == word.text)
    return min(found, key=min, default=[word.confidence] * len(word.text))


def _rest_of_broken_word(words: Sequence[Word], at: int) -> tuple[str, str]:
    """Return what comes before and after a part of an English word that a line's end breaks."""
    for first in (at, at - 2):
        if 0 <= first < len(words) - 2:
            start, hyphen, end = words[first : first + 3]
            is_broken = hyphen.text in HYPHENS and not hyphen.gap and end.gap == "\n"
            if is_broken and (start.text + end.text).lower() in dictionary():
                return ("", end.text) if first == at else (start.text, "")
    return "", ""


def _variants(text: str, at: int) -> list[str]:
    """Return the text with one letter changed, in each way, and without that letter."""
    return [text[:at] + letter + text[at + 1 :] for letter in ["", *ascii_lowercase]]


def _is_unfit(character: str) -> bool:
    """The output may have a TeX command or a loose accent already, in a form of its own."""
    is_unprintable = unicodedata.category(character) in ("Co", "Cc", "Cs", "Cn")
    return is_unprintable or character == "\\" or bool(LOOSE_ACCENT.match(character))


def lies_under_print(alignment: Alignment, words: range) -> bool:
    """Say whether we read the words behind a PDF's own text, as a watermark's are."""
    page = alignment.pages[alignment.ours[words.start].page or 0]
    own = [line.box for line in page.lines if line.exact]
    read = (alignment.ours[at] for at in words if not alignment.line_of(at).exact)
    return any(len(word.text) > 3 and covered_share(word.place, own) > 0.3 for word in read)


def has_separate_line(alignment: Alignment, words: Collection[int]) -> bool:
    """Say whether the words fill a line that does not run on into the next line of its block.

    Layout may have joined a heading, a logo or a piece of a formula to a paragraph.
    """
    layout, lines = alignment.layout, alignment.lines
    for number in {alignment.ours[at].line for at in words}:
        block, line = layout.blocks[layout.block_numbers[number]], lines[number]
        own = layout.words_in_line(number)
        if block.type == "table" or number == block.lines[-1]:
            continue
        if not all(at in words for at in own if alignment.ours[at].text.isalnum()):
            continue
        is_initial = line.text.isalpha() and len(line.text) == 1
        if number == block.lines[0] and (is_initial or LIST_MARKER.fullmatch(line.text)):
            continue
        ends_its_row = lines[number + 1].box.middle > line.box.bottom
        is_short = line.length < _SHORT_LINE * max(lines[n].length for n in block.lines)
        is_larger = line.height > _LARGER * lines[number + 1].height and line.exact
        if (is_short or is_larger) and (ends_its_row or len(letters_of(line.text)) < 3):
            return True
    return False


def is_a_poor_scan(page: PageLayout) -> bool:
    """There even a sure reading of a number is wrong too often to be written into the output."""
    if any(line.exact for line in page.lines):
        return False
    read = (pair for line in page.lines for pair in zip(line.text, line.confidences, strict=True))
    unsure = [confidence < BEYOND_DOUBT for character, confidence in read if character.isalnum()]
    return sum(unsure) > max(2, _MOST_UNSURE * len(unsure))
