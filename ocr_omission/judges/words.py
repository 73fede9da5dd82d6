"""The words for which the output has another word.

A PDF's own text is exact, so there any other word counts. On a scan it must be a word, and no
plain misspelling.
"""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

from rapidfuzz.distance import OSA

from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Change, Remark
from ocr_omission.model.reading import BEYOND_DOUBT, CONFIDENT
from ocr_omission.model.words import LOOSE_ACCENT, Link, Word, is_unspaced, joined, letters_of

_QUANTITIES = frozenset(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred hundreds thousand thousands million millions billion billions trillion half twice
    mg mcg μg ng kg ml dl iu mm cm km nm ms hz khz mhz ghz kw mw gw kwh kb mb gb tb oz lb lbs
    second seconds minute minutes hour hours day days week weeks month months year years
    usd eur gbp cny rmb jpy chf dollars euros pounds percent""".split()  # noqa: SIM905
) | frozenset("〇一二三四五六七八九十百千万亿零壹贰叁肆伍陆柒捌玖拾佰仟两元年月日")
_MISSPELT = 0.5
_LONGEST_SWAP = 4
_FEWEST_SPACES = 2
_SWAPPED = Remark("Two words have changed places", "两处文字互换了位置")
_RUN_TOGETHER = Remark("The spaces between the words are lost", "词与词之间的空格丢失了")


def judge(document: Document) -> Iterator[Charge]:
    read = (word for word in document.ours if word.confidence >= BEYOND_DOUBT)
    known = Counter(_spelt([word]) for word in read if not document.lines[word.line].exact)
    changes = [(link, _change(document, link, known)) for link in document.links]
    run: list[Link] = []
    for (link, change), (after, next_change) in pairwise([*changes, (None, None)]):
        if link and change:
            run.append(link)
            goes_on = after and (after.ours[0], after.theirs[0]) == (link.ours[1], link.theirs[1])
            if not (goes_on and change == next_change and document.ours[link.ours[1]].gap != "\n"):
                yield _charge(document, run, change)
                run = []
    yield from _run_together(document)
    yield from _swaps(document)


def _charge(
    document: Document, links: Sequence[Link], change: Change, remark: Remark | None = None
) -> Charge:
    ours = range(links[0].ours[0], links[-1].ours[1])
    theirs = range(links[0].theirs[0], links[-1].theirs[1])
    score = min(document.ours[word].confidence for word in ours)
    return Charge("changed", ours, theirs, score, remark=remark, change=change)


def _change(document: Document, link: Link, known: Counter[str]) -> Change | None:
    ours, theirs = document.ours[slice(*link.ours)], document.theirs[slice(*link.theirs)]
    if link.how == "part" or (link.how == "same" and ours[0].text == theirs[0].text):
        return None
    line = document.lines[ours[0].line]
    # Digits are the matter of values, and TeX has its own names for things.
    one, other = (_spelt(side).strip("0123456789") for side in (ours, theirs))
    # But 150k is not 150.
    has_unit = line.exact and not one and other.isalpha() and other not in ("st", "nd", "rd", "th")
    if (
        one == other
        or not (one.isalpha() or has_unit)
        or theirs[0].style in ("formula", "unprinted")
    ):
        return None
    if not letters_of(ours[0].text) or _is_a_date(link, ours):
        return None
    change: Change = (
        "value" if has_unit or {one, other, *map(_spelt, zip(ours))} & _QUANTITIES else "word"
    )
    if line.exact:
        around = document.theirs[max(0, link.theirs[0] - 1) : link.theirs[1] + 1]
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
        len(word) > 1 and (word in known or word in _dictionary()) for word in words
    )
    # Our own sure misreading, as of handwriting, is seldom a word.
    is_read_right = one in _QUANTITIES or known[one] > 1 or one in _dictionary()
    return change if is_word and is_read_right and len(one) > 1 else "spelling"


def _is_a_date(link: Link, ours: Sequence[Word]) -> bool:
    return link.how == "instead" and len(ours) > 1 and any(word.text.isdigit() for word in ours)


def _spelt(words: Sequence[Word]) -> str:
    """Without ligatures, hyphens, quotation marks, case and width."""
    text = unicodedata.normalize("NFKC", "".join(word.text for word in words)).casefold()
    return "".join(filter(str.isalnum, LOOSE_ACCENT.sub("", text)))


def _accents(text: str) -> tuple[str, Counter[str]]:
    """Its letters, and the accents on them."""
    parts = unicodedata.normalize("NFKD", text).replace("ı", "i")
    return "".join(filter(str.isalnum, parts)), Counter(filter(unicodedata.combining, parts))


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def _run_together(document: Document) -> Iterator[Charge]:
    """One lost space may be a matter of kerning. Several in a line are not."""
    ours, theirs = document.ours, document.theirs
    lost, links = Counter[int](), []
    for link in document.links:
        (start, end), (first, last) = link.ours, link.theirs
        if link.how == "same" and end - start > 1 == last - first and theirs[first].style == "":
            spaces = sum(
                bool(right.gap) and not left.style and min(len(left.text), len(right.text)) > 1
                for left, right in pairwise(ours[start:end])
                if left.text.isalpha() and right.text.isalpha()
            )
            if spaces:
                lost[theirs[first].line] += spaces
                links.append(link)
    for link in links:
        least = _FEWEST_SPACES * (1 if document.line_of(link.ours[0]).exact else 3)
        if lost[theirs[link.theirs[0]].line] >= least:
            yield _charge(document, [link], "word", _RUN_TOGETHER)


def _swaps(document: Document) -> Iterator[Charge]:
    """Each of two short stretches stands exactly where the other does on the page."""
    links = [link for link in document.links if letters_of(document.ours[link.ours[0]].text)]
    ranks = {link: rank for rank, link in enumerate(sorted(links))}
    steps = groupby(enumerate(links), key=lambda pair: ranks[pair[1]] - pair[0])
    runs = [(shift, [link for _, link in run]) for shift, run in steps]
    yield from _turned_about(document, runs)
    for index in range(len(runs) - 2):
        (_, first), (_, middle), (_, second) = runs[index : index + 3]
        in_turn = (
            ranks[second[-1]] + 1 == ranks[middle[0]] and ranks[middle[-1]] + 1 == ranks[first[0]]
        )
        if not in_turn or max(len(first), len(second)) > _LONGEST_SWAP:
            continue
        sentence = [*first, *middle, *second]
        if _is_running_text(document, sentence) and _is_amid_its_line(document, first, second):
            for printed, given in ((second, first), (first, second)):
                ours = range(printed[0].ours[0], printed[-1].ours[1])
                theirs = range(given[0].theirs[0], given[-1].theirs[1])
                text = joined(document.ours[ours.start : ours.stop])
                change: Change = "value" if any(map(str.isdigit, text)) else "word"
                yield Charge("changed", ours, theirs, remark=_SWAPPED, change=change)


def _turned_about(document: Document, runs: Sequence[tuple[int, list[Link]]]) -> Iterator[Charge]:
    """Two neighbours in a line of a PDF's own text: 十三 is not 三十."""
    for (usual, _), (shift, first), (_, second) in zip(
        [(0, []), *runs], runs, runs[1:], strict=False
    ):
        if len(first) + len(second) > 2 or shift != usual + 1:
            continue
        ours = range(second[0].ours[0], first[0].ours[1])
        theirs = range(first[0].theirs[0], second[0].theirs[1])
        words = [document.ours[at] for at in ours]
        in_line = len(ours) == len(theirs) == 2 and words[0].line == words[1].line
        if (
            in_line
            and document.line_of(ours[0]).exact
            and _is_running_text(document, first + second)
        ):
            change: Change = "value" if words[0].text in _QUANTITIES else "word"
            yield Charge("changed", ours, theirs, remark=_SWAPPED, change=change)


def _is_running_text(document: Document, links: Sequence[Link]) -> bool:
    """Cells and labels stand in any order, and are the matter of other judges."""
    words = [(document.ours[link.ours[0]], document.theirs[link.theirs[0]]) for link in links]
    in_order = all(word.cell == words[0][1].cell and not word.is_raised for _, word in words)
    # Lines that were cut and shuffled are a matter of order.
    in_order &= (
        all(ours.gap == "\n" or theirs.gap != "\n" for ours, theirs in words[1:]) or len(links) > 12
    )
    plain = all(word.confidence >= CONFIDENT and not word.style for word, _ in words)
    leftward = any(unicodedata.bidirectional(word.text[0]) in ("R", "AL") for word, _ in words)
    return in_order and plain and not leftward and all(link.how == "same" for link in links)


def _is_amid_its_line(document: Document, *stretches: Sequence[Link]) -> bool:
    for links in stretches:
        words = document.ours[links[0].ours[0] : links[-1].ours[1]]
        if len(document.lines[words[0].line].text) < len(joined(words)) + 5:
            return False
    return True
