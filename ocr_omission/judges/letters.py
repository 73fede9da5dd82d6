"""Words that keep their letters and change their meaning: by case, by 0 for O, or by accents."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.finding import Change, Remark
from ocr_omission.model.reading import CONFIDENT
from ocr_omission.model.words import LOOK_ALIKES, RAISED, Link, Word, joined

_UNIT = re.compile(
    r"[pnμmcdkMGTP]?(?:[gmsltLAVWJNFHSTΩMKU]|Wh|Ah|VA|Hz|Pa|eV|Sv|Gy|Bq|Ci|Eq|Nm|Da|Wb|Wp"
    r"|VA[rR]|mol|bar|cal|rad|[oO]hm|Osm)"
    r"|[kKMGT]i?[bB](?:ps|it)?"
)
_SAME_UNIT = str.maketrans("KL", "kl")
_LONGEST_SYMBOL = 4
_FEWEST_ACCENTS, _FEWEST_LETTERS = 3, 2
"""That a page must lose."""
_ACCENTED = re.compile("[À-ÂÄ-ÖØ-öø-ž\u0300-\u036f]")
"""Without Ã, which is how they all begin when UTF-8 is read as Latin-1."""
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ACCENTS_LOST = Remark("Accents or accented letters are missing", "变音符号或带符号的字母丢失了")


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = alignment.ours, alignment.theirs
    for link in alignment.links:
        word, given = ours[link.ours[0]], theirs[link.theirs[0]]
        if link.how != "same" and _has_other_superscript(alignment, link):
            yield Difference("changed", range(*link.ours), range(*link.theirs), change="value")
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
    return is_placed and bool(_UNIT.fullmatch(symbol))


def _letters(words: Sequence[Word]) -> str:
    text = unicodedata.normalize("NFKC", "".join(word.text for word in words))
    return "".join(filter(str.isalnum, text))


def _has_other_superscript(alignment: Alignment, link: Link) -> bool:
    """Say whether a character such as ² is given as another figure. It is part of no value."""
    ours, theirs = alignment.ours[slice(*link.ours)], alignment.theirs[slice(*link.theirs)]
    if not (ours[-1].text.endswith(tuple(RAISED)) and alignment.line_of(link.ours[0]).exact):
        return False
    one, other = (re.sub(r"\D", "", _letters(side)) for side in (ours, theirs))
    return link.how != "part" and other not in ("", one)


def _has_digit_for_letter(one: str, other: str) -> bool:
    alike = one.lower().translate(LOOK_ALIKES) == other.lower().translate(LOOK_ALIKES)
    pairs = zip(one, other, strict=False)
    return alike and not one.isalpha() and any(a.isdigit() != b.isdigit() for a, b in pairs)


def _case_counts(alignment: Alignment, link: Link, one: str, other: str) -> bool:
    """Say whether case matters: in a unit or a symbol such as CO, but not in a heading."""
    if _has_other_prefix(one, other):
        return True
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
    sides = (ours, *link.ours), (theirs, *link.theirs)
    return theirs[link.theirs[0]].gap != "\n" and all(_is_amid_small_letters(*s) for s in sides)


def _has_other_prefix(one: str, other: str) -> bool:
    """Say whether two units differ as mW and MW do, which no style of heading explains."""
    one, other = (text.lstrip("0123456789") for text in (one, other))
    is_milli_or_mega = {one[:1], other[:1]} == {"m", "M"} and one[1:] == other[1:]
    return is_milli_or_mega and one[1:2].isupper() and bool(_UNIT.fullmatch(one))


def _is_amid_small_letters(words: Sequence[Word], start: int, end: int) -> bool:
    sides = reversed(words[max(0, start - 3) : start]), words[end : end + 3]
    beside = (next((w.text for w in side if w.text.isalpha()), "") for side in sides)
    return all(text[1:].islower() for text in beside)


def _lost_accents(alignment: Alignment) -> Iterator[Difference]:
    """Report a scan's words that lost their accents, if most did. A few are misspellings."""
    accents, missing, deleted = (Counter[int | None]() for _ in range(3))
    lost = defaultdict(list)
    for link in alignment.links:
        word = alignment.ours[link.ours[0]]
        if alignment.lines[word.line].exact or word.confidence < CONFIDENT:
            continue
        printed = joined(alignment.ours[slice(*link.ours)])
        if not _ACCENTED.search(printed) or len(bare := _ascii(printed, "NFKD")) < 3:
            continue
        given = joined(alignment.theirs[slice(*link.theirs)])
        lacks_letters = _ascii(given, "NFC") == _ascii(printed, "NFC") and given.isascii()
        # Specks over English print are read as accents.
        if bare in dictionary() and not lacks_letters:
            continue
        accents[word.page] += (count := len(_ACCENTED.findall(printed)))
        is_spelt_out = given.casefold() == printed.casefold().translate(_SPELT_OUT) != bare
        if link.how in ("same", "similar") and not (_ACCENTED.search(given) or is_spelt_out):
            lost[word.page].append(link)
            missing[word.page] += count
            deleted[word.page] += count * lacks_letters
    for page, links in lost.items():
        is_many = len(links) >= _FEWEST_ACCENTS or deleted[page] >= _FEWEST_LETTERS
        for link in links if is_many and missing[page] >= accents[page] / 2 else ():
            yield Difference(
                "changed",
                range(*link.ours),
                range(*link.theirs),
                alignment.ours[link.ours[0]].confidence,
                remark=_ACCENTS_LOST,
                change="word",
                cause="accents",
            )


def _ascii(text: str, form: Literal["NFC", "NFKD"]) -> str:
    """Return the text in small letters, without accented letters (NFC) or their accents (NFKD)."""
    return unicodedata.normalize(form, text).encode("ascii", "ignore").decode().lower()
