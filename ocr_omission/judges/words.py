"""The words for which the output has another word.

A PDF's own text is exact, so there any other word counts. On a scan it must be a word, and no
plain misspelling.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from ocr_omission.judges.letters import is_unit
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.finding import Change, Remark
from ocr_omission.model.reading import BEYOND_DOUBT, CONFIDENT
from ocr_omission.model.words import (
    LOOSE_ACCENT,
    VARIANTS,
    Link,
    Word,
    is_unspaced,
    joined,
    letters_of,
)

_QUANTITIES = frozenset(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred hundreds thousand thousands million millions billion billions trillion half twice
    mg mcg μg ng kg ml dl iu mm cm km nm ms hz khz mhz ghz kw mw gw kwh kb mb gb tb oz lb lbs
    second seconds minute minutes hour hours day days week weeks month months year years
    usd eur gbp cny rmb jpy chf dollars euros pounds percent""".split()  # noqa: SIM905
) | frozenset("〇一二三四五六七八九十百千万亿零壹贰叁肆伍陆柒捌玖拾佰仟两元年月日")
_RADICAL = re.compile("[\u2e80-\u2fdf]")
"""Some fonts name a Chinese character by the radical that looks the same."""
_MISSPELT = 0.5
_FEWEST_SPACES = 2
_RUN_TOGETHER = Remark("The spaces between the words are missing", "词与词之间的空格丢失了")


def judge(alignment: Alignment) -> Iterator[Difference]:
    read = (word for word in alignment.ours if word.confidence >= BEYOND_DOUBT)
    known = Counter(_spelt([word]) for word in read if not alignment.lines[word.line].exact)
    changes = [(link, _change(alignment, link, known)) for link in alignment.links]
    run: list[Link] = []
    for (link, change), (after, next_change) in pairwise([*changes, (None, None)]):
        if link and change:
            run.append(link)
            goes_on = after and (after.ours[0], after.theirs[0]) == (link.ours[1], link.theirs[1])
            if not (goes_on and change == next_change and alignment.ours[link.ours[1]].gap != "\n"):
                yield _difference(alignment, run, change)
                run = []
    yield from _run_together(alignment)


def _difference(
    alignment: Alignment, links: Sequence[Link], change: Change, remark: Remark | None = None
) -> Difference:
    ours = range(links[0].ours[0], links[-1].ours[1])
    theirs = range(links[0].theirs[0], links[-1].theirs[1])
    score = min(alignment.ours[word].confidence for word in ours)
    return Difference("changed", ours, theirs, score, remark=remark, change=change)


def _change(alignment: Alignment, link: Link, known: Counter[str]) -> Change | None:
    ours, theirs = alignment.ours[slice(*link.ours)], alignment.theirs[slice(*link.theirs)]
    if link.how == "part" or (link.how == "same" and ours[0].text == theirs[0].text):
        return None
    line = alignment.lines[ours[0].line]
    # Digits are the matter of values, and TeX has its own names for things.
    one, other = (_spelt(side).strip("0123456789") for side in (ours, theirs))
    # But 150k is not 150.
    has_unit = line.exact and not one and other.isalpha() and other not in ("st", "nd", "rd", "th")
    if one == other or not (one.isalpha() or has_unit) or theirs[0].style == "unprinted":
        return None
    is_a_unit = is_unit(alignment.ours, link.ours[0])
    if theirs[0].style == "formula" and not (is_a_unit and len(ours) == 1):
        return None
    if _RADICAL.search(joined([*ours, *theirs])) and len(ours) == len(theirs):
        return None
    if not letters_of(ours[0].text) or _is_a_date(link, ours):
        return None
    change: Change = (
        "value"
        if has_unit or is_a_unit or {one, other, *map(_spelt, zip(ours))} & _QUANTITIES
        else "word"
    )
    if line.exact:
        around = alignment.theirs[max(0, link.theirs[0] - 1) : link.theirs[1] + 1]
        (base, accents), (their_base, given) = _accents(one), _accents(other)
        accents_kept = accents <= given or len(one) == 1 or LOOSE_ACCENT.search(joined(around))
        return None if base == their_base and accents_kept else change
    confidence = min(word.confidence for word in ours if letters_of(word.text))
    if link.how == "same" or line.source != "pixels" or not line.legible or confidence < CONFIDENT:
        return None
    if confidence < BEYOND_DOUBT:
        return None if is_unspaced(one) else "spelling"
    if is_unspaced(one) or (
        len(one) > 3 and OSA.normalized_similarity(letters_of(one), letters_of(other)) < _MISSPELT
    ):
        return change
    words = [_spelt([word]) for word in theirs if letters_of(word.text)]
    is_word = other in _QUANTITIES or all(
        len(word) > 1 and (word in known or word in dictionary()) for word in words
    )
    # Our own sure misreading, as of handwriting, is seldom a word.
    is_read_right = one in _QUANTITIES or known[one] > 1 or one in dictionary()
    return change if is_word and is_read_right and len(one) > 1 else "spelling"


def _is_a_date(link: Link, ours: Sequence[Word]) -> bool:
    return link.how == "instead" and len(ours) > 1 and any(word.text.isdigit() for word in ours)


def _spelt(words: Sequence[Word]) -> str:
    """Without ligatures, hyphens, quotation marks, case and width."""
    text = unicodedata.normalize("NFKC", "".join(word.text for word in words)).casefold()
    return "".join(filter(str.isalnum, LOOSE_ACCENT.sub("", text))).translate(VARIANTS)


def _accents(text: str) -> tuple[str, Counter[str]]:
    """Its letters, and the accents on them."""
    parts = unicodedata.normalize("NFKD", text).replace("ı", "i")
    return "".join(filter(str.isalnum, parts)), Counter(filter(unicodedata.combining, parts))


def _run_together(alignment: Alignment) -> Iterator[Difference]:
    """One lost space may be a matter of kerning. Several in a line are not."""
    ours, theirs = alignment.ours, alignment.theirs
    lost, links = Counter[int](), []
    for link in alignment.links:
        (start, end), (first, last) = link.ours, link.theirs
        if (
            link.how == "same"
            and end - start > 1 == last - first
            and theirs[first].style in ("", "code")
        ):
            spaces = sum(
                bool(right.gap) and not left.style and min(len(left.text), len(right.text)) > 1
                for left, right in pairwise(ours[start:end])
                if left.text.isalpha() and right.text.isalpha()
            )
            # We may have seen a space inside a word, after a ligature.
            if spaces and (spaces > 1 or theirs[first].text.lower() not in dictionary()):
                lost[theirs[first].line] += spaces
                links.append(link)
    for link in links:
        least = _FEWEST_SPACES * (1 if alignment.line_of(link.ours[0]).exact else 3)
        if lost[theirs[link.theirs[0]].line] >= least:
            yield replace(_difference(alignment, [link], "word", _RUN_TOGETHER), cause="fused")
