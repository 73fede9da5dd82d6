"""Find a value in a text by the article's rule: normalise both, then match whole tokens.

Tokens are `check`'s words, and a number takes its minus, leading point and percent sign from
`check`'s values. `_by_the_articles_rule` holds what the article does differently. Two of its
limits are kept on purpose: (5.2) differs from -5.2, and a word broken across lines does not match.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ocr_omission.model.values import affixes_at
from ocr_omission.model.words import Span, split_words

_CURRENCY = r"[$¢-¥֏؋৲৳฿៛\u20a0-\u20cf]"
_THAI_TO_KHMER = r"\u0e01-\u0e46\u0e81-\u0ec6\u1000-\u103f\u1780-\u17d3"
_REPLACED = re.compile(rf"(?<!\d),|,(?!\d{{3}}(?!\d))|(?<=-)-|[_{_THAI_TO_KHMER}]|[^\w\s.,%)-]")
_ACCENT = "\u0301"
_LETTER_OR_DIGIT = re.compile(r"\w")
_SIGN_CONTEXT = 8
"""Characters before a number that are enough to tell its sign."""
# A variation selector only chooses between two drawings of one character.
_PLAIN_FORMS = str.maketrans(dict.fromkeys("‐‑‒–−", "-")) | dict.fromkeys(range(0xFE00, 0xFE10))
# Folding would glue a footnote mark or a fraction to the number before it: 10² to 102.
_RAISED = re.compile(r"(?<=\d)(?=[²³¹⁰⁴-⁹¼-¾⅐-⅞①-⑳])")


def fold(text: str) -> str:
    """Fold case, Unicode width and the kinds of dash."""
    folded = unicodedata.normalize("NFKC", _RAISED.sub(" ", text)).casefold()
    # Turkish İ folds to an i with a second dot.
    return unicodedata.normalize("NFKC", folded).translate(_PLAIN_FORMS).replace("i\u0307", "i")


def tokens(text: str) -> list[str]:
    """Return the words, numbers and Chinese characters, without separators or currency symbols."""
    folded = fold(text)
    return [_without_separators(folded[start:end]) for start, end in token_spans(folded)]


def token_spans(folded_text: str) -> list[Span]:
    text, spans = _by_the_articles_rule(folded_text), []
    for _, (start, end) in split_words(text):
        if first := _LETTER_OR_DIGIT.search(text, start, end):
            while text.startswith(_ACCENT, end):  # on a letter that is a word by itself
                end += 1
            spans.append(_with_signs(text, first.start(), end))
    return spans


def _by_the_articles_rule(folded_text: str) -> str:
    """Replace characters one for one, so that `check` splits the text as the article does.

    Brackets, apostrophes and other punctuation only separate tokens, as does a comma that does
    not group thousands. All currency symbols are alike, and any script's marks belong to their
    letter. Each letter of Thai, Lao, Burmese or Khmer is a token, as a Chinese character is.
    """

    def replacement(character: re.Match[str]) -> str:
        category = unicodedata.category(character[0])
        return "$" if category == "Sc" else {"M": _ACCENT, "L": "字"}.get(category[0], "|")

    return _REPLACED.sub(replacement, folded_text)


def _with_signs(text: str, start: int, end: int) -> Span:
    """Extend a number over the minus, leading point and percent sign that touch it."""
    opens, closes = text[start].isdecimal(), text[end - 1].isdecimal()
    if not (opens or closes):
        return start, end
    before, after = affixes_at(text, start, end)
    if opens:
        is_minus = "-" in before and "- " not in before
        start -= len(before) - before.index("-") if is_minus else before.endswith(".")
    return start, end + (closes and after.startswith("%"))


def _without_separators(token: str) -> str:
    if token.isalnum():
        return token
    return "".join(c for c in token if c not in ", " and unicodedata.category(c) != "Sc")


def is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(c)[0] in "LM" for c in text)


def occurrences(value: Sequence[str], page: Sequence[str]) -> list[int]:
    """Where the value's tokens stand in a row among the page's."""
    if not value:
        return []
    first, wanted = value[0], list(value)
    return [
        start
        for start, token in enumerate(page)
        if token == first and list(page[start : start + len(wanted)]) == wanted
    ]


def kind_of(value: str) -> str:
    """Return `number` if a value has more digits than letters, for data sets without kinds."""
    digits, letters = sum(map(str.isdigit, value)), sum(map(str.isalpha, value))
    return "number" if digits > letters else "text"


def find_ignoring_spaces(value: str, folded_text: str) -> Iterator[tuple[int, int]]:
    """Spans of the text that hold the value if spaces may come and go.

    A number is never found inside a longer one, nor without its sign or its percent mark.
    """
    folded = fold(value)
    if not (spans := token_spans(folded)):
        return
    parts = [folded[start:end] for start, end in spans]
    pattern = _spaced(parts[0]) + "".join(
        _gap(folded[a:b], folded[b:c], folded[c:d]) + _spaced(folded[c:d])
        for (a, b), (c, d) in pairwise(spans)
    )
    if parts[0][0].isdigit():
        pattern = rf"(?<!\d)(?<!\d[.,]){pattern}"
    elif parts[0][0] in "-.":
        pattern = rf"(?<!\d){pattern}"
    if parts[-1][-1].isdigit():
        pattern += r"(?![\d%]|\.\d|,\d{3}(?!\d))"
    for match in re.finditer(pattern, folded_text):
        start, end = match.span()
        # The gaps between tokens take in marks too, as does the character after the last one.
        has_same_marks = _marks(folded_text[start : end + 1]) == _marks("".join(parts))
        if has_same_marks and not _follows_sign(folded_text, start):
            yield start, end


def _marks(text: str) -> list[str]:
    return [c for c in text if unicodedata.category(c)[0] == "M"]


def _follows_sign(folded_text: str, start: int) -> bool:
    """Say whether a number that is matched from `start` has a minus or a point before that."""
    digit = start + (folded_text[start] == ".")
    if not folded_text[digit].isdecimal():
        return False
    offset = max(0, digit - _SIGN_CONTEXT)
    text = _by_the_articles_rule(folded_text[offset : digit + 1])
    return offset + _with_signs(text, len(text) - 1, len(text))[0] < start


def _spaced(token: str) -> str:
    characters = _without_separators(token)
    pattern = re.escape(characters[0])
    for left, right in pairwise(characters):
        if left.isdigit() and right.isdigit():
            pattern += r"\s*(?:,\s*(?=\d\s*\d\s*\d))?"
        else:
            pattern += rf"\s*(?:{_CURRENCY}\s*)?" if left == "-" else r"\s*"
        pattern += re.escape(right)
    return pattern


def _gap(left: str, between: str, right: str) -> str:
    if not (left[-1].isdigit() and right[0].isdigit()):
        return r"[\W_]*?"
    # Between digits the punctuation carries meaning: 12/10 is neither 1210 nor 12.10.
    return r"\s*" + "".join(rf"{re.escape(mark)}\s*" for mark in between if not mark.isspace())
