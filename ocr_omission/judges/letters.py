"""Words that keep their letters and change their meaning: by case, by 0 for O, or by accents."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.finding import Change, Remark
from ocr_omission.model.reading import CONFIDENT
from ocr_omission.model.words import LOOK_ALIKES, Link, Word, joined, letters_of

UNIT = re.compile(
    r"[pnμmcdkMGTP]?(?:[gmslLAVWJNFHSTΩMK]|Wh|Ah|VA|Hz|Pa|eV|Sv|Gy|Bq|mol|bar)"
    r"|[kKMGT]i?[bB](?:ps|it)?"
)
_SAME_UNIT = str.maketrans("KL", "kl")
_LONGEST_SYMBOL = 4
_FEWEST_ACCENTS = 3
_ACCENTS_LOST = Remark("Accents or accented letters are missing", "变音符号或带符号的字母丢失了")


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = alignment.ours, alignment.theirs
    for link in alignment.links:
        word, given = ours[link.ours[0]], theirs[link.theirs[0]]
        if link.how != "same" or (word.text == given.text and link.ours[1] == link.ours[0] + 1):
            continue
        one, other = _letters(ours[slice(*link.ours)]), _letters(theirs[slice(*link.theirs)])
        if one == other or not alignment.lines[word.line].exact:
            continue
        if _has_digit_for_letter(one, other) or (
            one.lower() == other.lower() and _case_counts(alignment, link, one, other)
        ):
            is_value = is_unit(ours, link.ours[0]) or not (one + other).isalpha()
            change: Change = "value" if is_value else "word"
            yield Difference("changed", range(*link.ours), range(*link.theirs), change=change)
    yield from _lost_accents(alignment)


def is_unit(words: Sequence[Word], at: int) -> bool:
    """Say whether a word is a unit: one after its number, or one in brackets in a heading."""
    text = unicodedata.normalize("NFKC", words[at].text)
    symbol = text.lstrip("0123456789.,")
    before = words[at - 1].text if at else ""
    follows_number = symbol != text or before[-1:].isdigit()
    # One letter after a number is as often a label, as in Figure 2A.
    is_placed = (follows_number or before in ("(", "[", "/")) if symbol[1:] else before.isdigit()
    is_placed &= bool(symbol[1:]) or words[at].gap == " "
    return is_placed and bool(UNIT.fullmatch(symbol))


def _letters(words: Sequence[Word]) -> str:
    text = unicodedata.normalize("NFKC", "".join(word.text for word in words))
    return "".join(filter(str.isalnum, text))


def _has_digit_for_letter(one: str, other: str) -> bool:
    alike = one.lower().translate(LOOK_ALIKES) == other.lower().translate(LOOK_ALIKES)
    pairs = zip(one, other, strict=False)
    return alike and not one.isalpha() and any(a.isdigit() != b.isdigit() for a, b in pairs)


def _case_counts(alignment: Alignment, link: Link, one: str, other: str) -> bool:
    """It does in a unit and in a symbol such as CO or pH, and not in a heading in capitals."""
    ours, theirs, at = alignment.ours, alignment.theirs, link.ours[0]
    if alignment.line_of(at).text.isupper() and alignment.layout.block_of(at).type != "table":
        return False
    if is_unit(ours, at):
        return one.translate(_SAME_UNIT) != other.translate(_SAME_UNIT)
    # A PDF holds small capitals as small letters, and a sentence may be given its capital.
    is_symbol = 1 < sum(map(str.isalpha, one)) <= _LONGEST_SYMBOL
    if one.islower() or one[1:] == other[1:] or not is_symbol:
        return False
    if one.isupper() and not (other.islower() or other.istitle()):
        return False
    return _is_amid_small_letters(ours, *link.ours) and _is_amid_small_letters(theirs, *link.theirs)


def _is_amid_small_letters(words: Sequence[Word], start: int, end: int) -> bool:
    sides = reversed(words[max(0, start - 3) : start]), words[end : end + 3]
    beside = (next((w.text for w in side if w.text.isalpha()), "") for side in sides)
    return words[start].gap != "\n" and all(text[1:].islower() for text in beside)


def _lost_accents(alignment: Alignment) -> Iterator[Difference]:
    """On a scan one lost accent is a misspelling. Most of a page's are a fault of the engine."""
    accented, lost = Counter[int | None](), defaultdict(list)
    for link in alignment.links:
        word = alignment.ours[link.ours[0]]
        if alignment.lines[word.line].exact or word.confidence < CONFIDENT:
            continue
        printed = joined(alignment.ours[slice(*link.ours)])
        bare = _ascii(unicodedata.normalize("NFKD", printed))
        if printed.isascii() or len(bare) < 3 or not re.search("[À-ÖØ-öø-ž]", printed):
            continue
        # Specks over English print are read as accents.
        if (
            unicodedata.normalize("NFKD", printed).encode("ascii", "ignore").decode().lower()
            in dictionary()
        ):
            continue
        accented[word.page] += 1
        given = joined(alignment.theirs[slice(*link.theirs)])
        if given.isascii() and _ascii(given) in (bare, _ascii(printed), letters_of(printed)):
            lost[word.page].append(link)
    for page, links in lost.items():
        for link in links if len(links) >= max(_FEWEST_ACCENTS, accented[page] / 2) else ():
            yield Difference(
                "changed",
                range(*link.ours),
                range(*link.theirs),
                alignment.ours[link.ours[0]].confidence,
                remark=_ACCENTS_LOST,
                change="word",
                cause="accents",
            )


def _ascii(text: str) -> str:
    return letters_of(text.encode("ascii", "ignore").decode())
