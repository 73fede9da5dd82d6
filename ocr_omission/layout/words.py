"""A line of the page, cut into words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ocr_omission.model.reading import Line
from ocr_omission.model.words import Gap, Role, Span, Style, Word, one_form, split_words

_MATHS = re.compile("[=≈≠≡≤≥∝∈⊂⊆→⇒∑∏∫∂∇√\U0001d400-\U0001d7ff]")
_LARGE_OPERATORS = {*"√∑∏∫"}
_FUNCTIONS = re.compile(r"\b(sin|cos|tan|log|exp|max|min|lim|arg|det|mod|dim|sup|inf|ker)h?\b")
_PROSE = re.compile(
    r"[A-Za-z\u00c0-\u024f\u0400-\u1cff]{3,}|^(?:is|of|in|to|be|as|if|or|on|by|we)$|[\u3040-\ud7ff]",
    re.IGNORECASE,
)


def words_of(line: Line, number: int, page: int = 0, role: Role = "body") -> list[Word]:
    """A note's mark is a word of its own. A line that we cannot read is one word without text."""
    text, styles, is_exact = one_form(line.text), line.styles, line.exact
    words: list[Word] = []
    reached = -1
    for start, end in _spans(text, styles):
        gap: Gap = "\n" if reached < 0 else " " if start > reached else ""
        confidence = 1.0 if is_exact else line.confidence(start, end)
        style = styles[start] if styles else ""
        box = line.box_of(start, end)
        words.append(Word(text[start:end], gap, page, box, confidence, number, style, role=role))
        reached = end
    return words or [Word("", "\n", page, line.box, 0, number, role=role)]


def mark_inline_formulas(line: Line, words: list[Word]) -> None:
    """Give the role of a formula to each run of symbols that has a letter set as mathematics."""
    if "formula" not in line.styles and not _MATHS.search(line.text):
        return
    tokens: list[list[Word]] = []
    for word in words:
        tokens += [[]] * bool(word.gap)
        tokens[-1].append(word)
    for is_prose, run in groupby(tokens, _is_prose):
        symbols = [word for token in run for word in token]
        variables = list(filter(_is_variable, symbols))
        for word in symbols if variables and not is_prose else variables:
            word.role = "formula"


def _spans(text: str, styles: Sequence[Style]) -> Iterator[Span]:
    if not styles:
        yield from (span for _, span in split_words(text))
        return
    # A maths font is no reason to cut a word.
    plain = [style.replace("formula", "") for style in styles]
    for _, (start, end) in split_words(text):
        for _, run in groupby(plain[start:end]):
            yield start, (start := start + len(list(run)))


def _is_prose(token: list[Word]) -> bool:
    plain = (_FUNCTIONS.sub("", word.text) for word in token if not word.style)
    return any(map(_PROSE.search, plain))


def _is_variable(word: Word) -> bool:
    # TeX sets a large operator apart from its row. In a text font, √ is a tick.
    if word.text in _LARGE_OPERATORS:
        return word.style == "formula"
    return word.text[:1].isalpha() and (word.style == "formula" or bool(_MATHS.match(word.text)))
