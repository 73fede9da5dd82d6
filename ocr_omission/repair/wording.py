"""The page's words as an edit would write them, and whether we are sure enough of them."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.boxes import covered_share
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Passage
from ocr_omission.model.layout import Block, PageLayout
from ocr_omission.model.markers import BULLET, LIST_MARKER
from ocr_omission.model.reading import BEYOND_DOUBT
from ocr_omission.model.words import LOOSE_ACCENT, RAISE, Word, is_unspaced, joined

_SURE_OF_DIGITS, _SURE_OF_A_KNOWN_WORD, _SURE_OF_A_SUSPECT = 0.99, 0.6, 0.999
_MOST_UNSURE = 0.01
"""Of the characters of a clean scan. A fax has two or three times as many."""
_REORDERED = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]")
"""A PDF draws these scripts' vowels in another order than they are spelt in."""
_HYPHENS = frozenset("-‐\xad")
_PLAIN = str.maketrans("‘’‚“”„‐‑‒–—−", "'''\"\"\"------")
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def spelt(words: Sequence[Word]) -> str:
    """Join words as running text, with those that a line's end has broken whole again."""
    parts: list[str] = []
    for at, word in enumerate(words):
        text, gap = _written(word), " " * bool(word.gap and parts)
        if word.gap == "\n" and parts:
            if parts[-1] in _HYPHENS and not words[at - 1].gap and at > 1:
                gap = ""
                if is_one_word(words[at - 2].text, word.text):
                    parts.pop()
            elif is_unspaced(parts[-1][-1:]) or is_unspaced(text[:1]) or _has_drop_cap(parts, text):
                gap = ""
        parts += [gap, text] if gap else [text]
    return "".join(parts)


def plain(text: str) -> str:
    """Return the text without ligatures, and with the quotation marks and dashes of a keyboard."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def passage_of(alignment: Alignment, block: Block) -> Passage:
    text = spelt([alignment.ours[at] for at in alignment.layout.words_in(block.lines)])
    marker = LIST_MARKER.match(text)
    if marker and (BULLET.match(text) or (block.type == "item" and marker[0] in "-–—*o")):
        return Passage(text[marker.end() :].strip(), "-")
    if marker and marker[0][:-1].isdigit() and text[marker.end() :].startswith(" "):
        return Passage(text[marker.end() :].strip(), marker[0])
    return Passage(text)


def is_sure(alignment: Alignment, words: Sequence[int]) -> bool:
    """Say whether we may write these words. Plain words cannot spell a formula."""
    for at in words:
        word, line = alignment.ours[at], alignment.line_of(at)
        if _REORDERED.search(word.text):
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
    if is_agreed or not word.text.isalnum():
        return True
    if not word.text.isalpha():
        return word.confidence >= _SURE_OF_DIGITS
    # A misread letter seldom leaves a long word of the language.
    is_long, small = len(word.text) > 3, word.text.lower()
    if is_long and word.text[1:].islower() and small in dictionary():
        return word.confidence >= _SURE_OF_A_KNOWN_WORD
    is_suspect = len(small) > 4 and small not in dictionary() and _is_nearly_a_word(small)
    return word.confidence >= (_SURE_OF_A_SUSPECT if is_suspect else BEYOND_DOUBT)


def _is_nearly_a_word(text: str) -> bool:
    """Say whether one other letter, or one fewer, makes an English word of it."""
    others = (
        text[:n] + c + text[n + 1 :] for n in range(len(text)) for c in ["", *ascii_lowercase]
    )
    return any(other in dictionary() for other in others)


def lies_under_print(alignment: Alignment, words: range) -> bool:
    """Say whether we read the words behind a PDF's own text, as a watermark's are."""
    page = alignment.pages[alignment.ours[words.start].page or 0]
    own = [line.box for line in page.lines if line.exact]
    read = (alignment.ours[at] for at in words if not alignment.line_of(at).exact)
    return any(len(word.text) > 3 and covered_share(word.place, own) > 0.3 for word in read)


def is_a_poor_scan(page: PageLayout) -> bool:
    """There even a sure reading of a number is wrong too often to be written into the output."""
    if any(line.exact for line in page.lines):
        return False
    read = (pair for line in page.lines for pair in zip(line.text, line.confidences, strict=True))
    unsure = [confidence < BEYOND_DOUBT for character, confidence in read if character.isalnum()]
    return sum(unsure) > max(2, _MOST_UNSURE * len(unsure))


def _written(word: Word) -> str:
    if word.text.isascii() and not word.style:
        return word.text
    if word.is_raised:
        return word.text.translate(RAISE)
    # Ligatures and the shaped letters of Arabic are forms of print, and no part of the text.
    forms = (
        unicodedata.normalize("NFKC", c) if "\ufb00" <= c <= "\ufefc" else c for c in word.text
    )
    return "".join(forms).translate(_LOWER if word.style == "lowered" else {})


def _has_drop_cap(before: Sequence[str], rest: str) -> bool:
    """Say whether a text's first letter stands apart from the rest of its word."""
    if len(before) != 1 or len(letter := before[0]) != 1 or not letter.isupper():
        return False
    return rest not in dictionary() and letter.lower() + rest in dictionary()


def is_one_word(start: str, end: str) -> bool:
    """Say whether the hyphen at a line's end is only there to break one word."""
    if not (start.isalpha() and end.isalpha() and end[0].islower()):
        return False
    words, start = dictionary(), start.lower()
    return start + end in words or not (start in words and end in words and len(start) > 2)


def _is_unfit(character: str) -> bool:
    """The output may have a TeX command or a loose accent already, in a form of its own."""
    is_unprintable = unicodedata.category(character) in ("Co", "Cc", "Cs", "Cn")
    return is_unprintable or character == "\\" or bool(LOOSE_ACCENT.match(character))
