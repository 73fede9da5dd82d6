"""Link what is left with its misreading, or with what the output has in its place.

What a model writes in place of text, such as a loop or an excuse, must not account for that text.
"""

import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, product

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from ocr_omission.align.pairing import Pairing, Side
from ocr_omission.model.reading import BEYOND_DOUBT, CONFIDENT
from ocr_omission.model.words import How, Link, Span, Word, is_foreign, is_unspaced, joined

_SIMILAR = 0.6
_SIMILAR_TO_OWN = 0.75
_SIMILAR_IN_PLACE = 0.4
_SIMILAR_PHRASE = 0.5
_NEARBY = 300
_MOST_TERMS = 3
_MOST_REPLACED = 4
_BARELY = 0.01
_BY_CHANCE = 8
"""Letters in a row that two unrelated sentences may share."""
_BAND = 32
EXCUSE_OPENINGS = frozenset("[(<【（")


def note_echoes(pairing: Pairing) -> None:
    theirs = pairing.theirs
    copies = defaultdict(list)
    for line, span in theirs.lines().items():
        if span[1] - span[0] > 1:
            copies[theirs[span]].append((line, all(theirs.links[slice(*span)])))
    for lines in copies.values():
        if any(linked for _, linked in lines):
            pairing.echoes.update(line for line, linked in lines if not linked)


def link_similar(pairing: Pairing) -> None:
    """Anywhere on the page. A number that is like another is only that one in its place."""
    ours, theirs = pairing.ours, pairing.theirs
    pairing.note_anchors()
    spare = [term for term in theirs.free() if theirs.terms[term].line not in pairing.echoes]
    others = [span for term in spare for span in theirs.free_spans(term, 1, _MOST_TERMS)]
    texts = [theirs[other] for other in others]
    offers = []
    for span in (span for term in ours.free() for span in ours.free_spans(term, 1, 2)):
        line = pairing.line_of(span[0])
        if line is not pairing.line_of(span[1] - 1) or (line.exact and span[1] - span[0] > 1):
            continue
        first = max(0, bisect(others, (pairing.expected(span[0])[0], 0)) - _NEARBY)
        for _, likeness, index in process.extract(
            ours[span],
            texts[first : first + 2 * _NEARBY],
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=_SIMILAR_TO_OWN if line.exact else _SIMILAR,
        ):
            other = others[first + index]
            if pairing.same_page(span[0], other[0]):
                elsewhere = pairing.has_boxes and not pairing.same_place(span[0], other[0])
                if not (elsewhere and line.source == "ink"):
                    detour = pairing.detour(span, other[0])
                    offers.append((elsewhere, detour / 20 - likeness, span, other))
    for *_, span, other in sorted(offers):
        pairing.link_if_free(span, other, "similar")


def link_stand_ins(pairing: Pairing) -> None:
    """Less likeness will do where the word should be: next to its neighbour, or in its box."""
    ours, theirs = pairing.ours, pairing.theirs

    def link_best(spans: Iterable[Span], others: Iterable[Span]) -> None:
        offers = [(*_likeness(pairing, *pair), *pair) for pair in product(spans, others)]
        if offers and (best := max(offers, key=lambda offer: offer[0]))[0]:
            pairing.link(best[2], best[3], best[1])

    bands = defaultdict(list)
    for term in theirs.free():
        word = theirs.terms[term]
        for band in range(int(word.place.top // _BAND) - 1, int(word.place.bottom // _BAND) + 2):
            bands[word.page, band].append(term)
    for term in ours.free() if pairing.has_boxes else ():
        word = ours.terms[term]
        level = bands[word.page, int(word.place.middle // _BAND)][:_NEARBY]
        here = (there for there in level if pairing.same_place(term, there))
        others = (span for there in here for span in theirs.free_spans(there, 1, _MOST_TERMS))
        link_best(ours.free_spans(term, 1, _MOST_TERMS), others)
    for step in (1, -1):
        for term in ours.free()[::step]:
            if (there := _beside(pairing, term, step)) is not None:
                beyond = theirs.free_spans(there, step, _MOST_TERMS)
                link_best(ours.free_spans(term, step, _MOST_TERMS), beyond)


def _beside(pairing: Pairing, term: int, step: int) -> int | None:
    """Where the output would have our term, if the one before it, or after it, is linked."""
    if not 0 <= term - step < len(pairing.ours):
        return 0 if step == 1 else len(pairing.theirs) - 1
    link = pairing.ours.links[term - step]
    return None if link is None else link.theirs[1] if step == 1 else link.theirs[0] - 1


def _likeness(pairing: Pairing, span: Span, other: Span) -> tuple[float, How]:
    """How well their terms can stand for ours: 0 if they cannot."""
    ours, theirs, line = pairing.ours, pairing.theirs, pairing.line_of(span[0])
    confidence = pairing.confidence(span)
    is_echo = theirs.terms[other[0]].line in pairing.echoes and confidence >= BEYOND_DOUBT
    is_echo &= not ours.terms[span[0]].text.isalpha() or span[1] - span[0] > 1
    is_outside = line.source == "ink" and not pairing.same_place(span[0], other[0])
    if is_echo or is_outside or line is not pairing.line_of(span[1] - 1):
        return 0, "instead"
    likeness = OSA.normalized_similarity(ours[span], theirs[other])
    # Among several words on both sides, a few letters are shared by chance.
    least = (
        _SIMILAR_PHRASE if min(span[1] - span[0], other[1] - other[0]) > 1 else _SIMILAR_IN_PLACE
    )
    if likeness >= (_SIMILAR_TO_OWN if line.exact else least):
        return likeness, "similar"
    if _is_number(ours.terms[slice(*span)]) and _is_number(theirs.terms[slice(*other)]):
        terms = span[1] - span[0] + other[1] - other[0]
        return (likeness + 1 / terms) / 10 * (
            terms == 2 or likeness >= _SIMILAR_IN_PLACE
        ), "instead"
    if span[1] - span[0] > 1 or not line.legible or line.exact:
        return 0, "instead"
    # Spelling says nothing of how alike two single characters are, or words that we cannot read.
    if len(ours[span]) == len(theirs[other]) == 1:
        alike = is_unspaced(ours[span]) == is_unspaced(theirs[other])
        return _BARELY * (
            alike and not (ours.is_free(span[0] - 1) or ours.is_free(span[1]))
        ), "similar"
    sure = BEYOND_DOUBT if is_foreign(theirs[other]) else CONFIDENT
    as_long = 0.4 <= len(theirs[other]) / len(ours[span]) <= 2.5
    return _BARELY * (as_long and confidence < sure), "similar"


def _is_number(words: Sequence[Word]) -> bool:
    text = "".join(word.text for word in words)
    return sum(map(str.isdigit, text)) >= sum(map(str.isalpha, text))


def link_replacements(pairing: Pairing, their_words: Sequence[Word]) -> None:
    """A few words, of any spelling, between the same neighbours on both sides."""
    ours, theirs = pairing.ours, pairing.theirs
    for start, end in list(ours.free_runs()):
        first, last = _beside(pairing, start, 1), _beside(pairing, end - 1, -1)
        # At a line's end, the next line may be anywhere in the output.
        if first is not None and _ends_line(ours, end - 1, 1) and not _ends_line(ours, start, -1):
            last = _last_in_line(theirs, first, 1)
        elif last is not None and _ends_line(ours, start, -1) and not _ends_line(ours, end - 1, 1):
            first = _last_in_line(theirs, last, -1)
        if first is None or last is None or not 0 <= first <= last < len(theirs):
            continue
        before = their_words[max(0, theirs.positions[first] - 1)].text
        printed_whole = _ends_line(ours, start, -1) and _ends_line(ours, end - 1, 1)
        # A model puts its excuses in brackets: [illegible].
        is_filler = before in EXCUSE_OPENINGS and len(theirs[first, last + 1]) > 6
        is_filler |= theirs.terms[first].line in pairing.echoes
        is_filler |= theirs.terms[first].style == "unprinted"
        few = max(end - start, last + 1 - first) <= (1 if printed_whole else _MOST_REPLACED)
        if few and not is_filler and pairing.line_of(start).source != "ink":
            pairing.link_if_free((start, end), (first, last + 1), "instead")


def _ends_line(side: Side, term: int, step: int) -> bool:
    return not 0 <= term + step < len(side) or side.terms[term + step].line != side.terms[term].line


def _last_in_line(side: Side, term: int, step: int) -> int | None:
    """Of the free terms from this one on, which must go on the line of the linked one."""
    if not side.is_free(term) or _ends_line(side, term, -step):
        return None
    while side.is_free(term + step) and not _ends_line(side, term, step):
        term += step
    return term


def unlink_chance(pairing: Pairing) -> None:
    """A "the" amid spare text is not the "the" amid lost text. Both are reported in full."""
    ours, theirs = pairing.ours, pairing.theirs
    our_lines = ours.lines()
    lost = Counter[int]()
    for word, key, link in zip(ours.terms, ours.keys, ours.links, strict=True):
        lost[word.line] += len(key) * (link is None or link.how == "similar")

    def is_amid_lost_text(link: Link) -> bool:
        line = ours.terms[link.ours[0]].line
        sure = pairing.lines[line].exact or pairing.lines[line].confidence() >= CONFIDENT
        return sure and lost[line] >= 0.6 * len(ours[our_lines[line]])

    for line, (first, last) in theirs.lines().items():
        if all(theirs.links[first:last]):
            continue
        runs = [[*run] for _, run in groupby(range(first, last), key=theirs.is_free)]
        letters = [0, *(len(theirs[run[0], run[-1] + 1]) for run in runs), 0]
        for index, run in enumerate(runs, 1):
            before, length, after = letters[index - 1 : index + 2]
            links = [link for term in run if (link := theirs.links[term])]
            is_island = length <= min(_BY_CHANCE, (before + after) / 1.5)
            if (is_island or line in pairing.echoes) and all(map(is_amid_lost_text, links)):
                for link in links:
                    if link.how != "part":
                        pairing.unlink(link)


def unlink_displaced(pairing: Pairing) -> None:
    """A "not" or a name that has moved into another sentence does not account for itself."""
    links = sorted(pairing.links, key=lambda link: link.theirs)
    free = {at + step for at in pairing.ours.free() for step in (-2, -1, 0, 1, 2)}
    in_our_order = sorted(range(len(links)), key=links.__getitem__)
    ranks = {at: rank for rank, at in enumerate(in_our_order)} | {-1: -1, len(links): len(links)}
    places = dict(enumerate(in_our_order)) | {-1: -1, len(links): len(links)}
    for _, group in groupby(range(len(links)), key=lambda at: ranks[at] - at):
        run = list(group)
        first, last = ranks[run[0]], ranks[run[-1]]
        if len(run) > _MOST_REPLACED:
            continue
        # On both sides the text reads on around it, and not by way of it.
        before, after = ranks[run[0] - 1], ranks[run[-1] + 1]
        skips = after - before - 1, places[last + 1] - places[first - 1] - 1
        if before < first < after or not all(0 <= skip <= _MOST_REPLACED for skip in skips):
            continue
        around = links[max(0, run[0] - 1) : run[-1] + 2]
        moved = pairing.ours[links[run[0]].ours[0], links[run[-1]].ours[1]]
        has_twin_there = run[0] and moved in pairing.ours[around[0].ours[1], around[-1].ours[0]]
        if has_twin_there or (links[run[0]].ours[0] - 1 in free or links[run[-1]].ours[1] in free):
            continue  # Beside lost words, the links may be at fault.
        if _is_in_running_text(pairing, [links[at] for at in run], around):
            for at in run:
                pairing.unlink(links[at])


def _is_in_running_text(pairing: Pairing, run: Sequence[Link], around: Sequence[Link]) -> bool:
    """Cells, labels and marks stand in any order, and are the matter of other judges."""
    ours = pairing.ours.terms[run[0].ours[0] : run[-1].ours[1]]
    theirs = pairing.theirs.terms[run[0].theirs[0] : run[-1].theirs[1]]
    beside = [pairing.theirs.terms[link.theirs[0]] for link in around if link not in run]
    is_plain = not any(
        word.style not in ("", "code") or word.is_raised for word in [*ours, *theirs]
    )
    is_sure = all(link.how == "same" for link in around) and all(
        w.confidence >= CONFIDENT for w in ours
    )
    is_leftward = any(unicodedata.bidirectional(word.text[0]) in ("R", "AL") for word in ours)
    line = pairing.lines[ours[0].line]
    is_amid = ours[0].line == ours[-1].line and len(line.text) >= len(joined(ours)) + 5
    is_amid &= any(word.line == theirs[0].line for word in beside)
    in_one_cell = all(word.cell == theirs[0].cell for word in beside)
    is_amid &= line.exact or pairing.is_prose(run[0].ours[0])
    return is_plain and is_sure and is_amid and in_one_cell and not is_leftward
