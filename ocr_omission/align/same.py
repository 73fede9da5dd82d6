"""Link what both sides spell alike: shared stretches, longest first and in any order."""

import re
from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ocr_omission.align.pairing import Pairing, Side
from ocr_omission.model.dates import DATE, days_meant
from ocr_omission.model.words import Link, Span, Transcript, Word

# Of a phrase that a long document repeats, only the occurrences nearest to the expected one count.
_NEAREST = 12
_TELLING = 32
_WHOLE_TERM = 0
_MOST_PARTS = 3
_ROUNDS = 3
_ASIDE = 3
"""The cost of a link into a margin or figure. A title must not lose to the head that repeats it."""
_DATE = re.compile(DATE, re.IGNORECASE)

Allowed = Callable[[int, int], bool]


class _Pass(NamedTuple):
    shortest: int
    """Letters."""
    allowed: Allowed
    unique: bool = False


def link_stretches(pairing: Pairing) -> None:
    """What a document says once fixes its order, and that tells the page of all the rest."""
    passes = [_Pass(_TELLING, lambda *_: True, unique=True)]
    if pairing.has_boxes:
        in_place = [_Pass(shortest, pairing.same_place) for shortest in (12, 4, _WHOLE_TERM)]
        passes = in_place + passes
    passes += [_Pass(shortest, pairing.same_page) for shortest in (_TELLING, 12, 5, _WHOLE_TERM, 2)]
    for each in passes:
        _run(pairing, each)


def link_strays(pairing: Pairing) -> None:
    """A note may have moved to another page, and a running head be taken for the next page's."""
    if not pairing.last_page:
        return
    ours = pairing.ours
    lines = ours.lines()
    copies = Counter(ours[span] for span in lines.values())

    def is_repeated_line(here: int, there: int) -> bool:
        line, theirs = lines[ours.terms[here].line], pairing.theirs
        is_whole = here == line[0] and theirs.text.startswith(ours[line], theirs.starts[there])
        return is_whole and copies[ours[line]] > 1

    _run(pairing, _Pass(_TELLING // 2, lambda *_: True))
    _run(pairing, _Pass(4, is_repeated_line))


def _run(pairing: Pairing, rule: _Pass) -> None:
    contested = True
    while contested and not (all(pairing.ours.links) or all(pairing.theirs.links)):
        pairing.note_anchors()
        contested = False
        for *_, steps in sorted(_stretches(pairing, rule)):
            (first, start), (last, end) = steps[0], steps[-1]
            if any(
                pairing.ours.links[first[0] : last[1]] + pairing.theirs.links[start[0] : end[1]]
            ):
                contested = True
            else:
                for ours, theirs in steps:
                    pairing.link(ours, theirs, "same")


def _stretches(
    pairing: Pairing, rule: _Pass
) -> Iterator[tuple[int, int, float, list[tuple[Span, Span]]]]:
    """Of two equally long, the one cut into the same words goes first: 13 is not 1 and 3."""
    index = defaultdict(list)
    for there, seed in _seeds(pairing.theirs, rule.shortest):
        index[seed].append(there)
    seeds = list(_seeds(pairing.ours, rule.shortest))
    copies = Counter(seed for _, seed in seeds)
    followed: set[tuple[int, int]] = set()
    for here, seed in seeds:
        starts = index.get(seed, [])
        if rule.unique and (len(starts) > 1 or copies[seed] > 1):
            continue
        for there in _nearest(pairing, here, starts):
            if (here, there) not in followed and rule.allowed(here, there):
                steps = list(_shared(pairing, here, there, rule))
                followed.update((ours[0], theirs[0]) for ours, theirs in steps)
                span = here, steps[-1][0][1] if steps else here
                if steps and (letters := len(pairing.ours[span])) >= rule.shortest:
                    recut = span[1] - here + steps[-1][1][1] - there - 2 * len(steps)
                    yield (
                        -letters,
                        recut,
                        pairing.detour(span, there) + _ASIDE * pairing.is_aside(here),
                        steps,
                    )


def _seeds(side: Side, shortest: int) -> Iterator[tuple[int, str]]:
    for first, end in side.free_runs():
        for term in range(first, end):
            if (start := side.starts[term]) + shortest <= side.starts[end]:
                yield term, side.text[start : start + shortest] or side.keys[term]


def _nearest(pairing: Pairing, here: int, starts: list[int]) -> list[int]:
    if len(starts) <= 2 * _NEAREST:
        return starts
    middles = (bisect(starts, guess) for guess in pairing.expected(here))
    return sorted({s for m in middles for s in starts[max(0, m - _NEAREST) : m + _NEAREST]})


def _shared(pairing: Pairing, here: int, there: int, rule: _Pass) -> Iterator[tuple[Span, Span]]:
    """Step by step, where a step ends when a word does on both sides."""
    ours, theirs, first = pairing.ours, pairing.theirs, here
    in_place = rule.allowed == pairing.same_place
    while ours.is_free(here) and theirs.is_free(there):
        if in_place and not pairing.same_place(here, there):
            return
        if here > first and not pairing.goes_on(here):
            return
        end, their_end = here + 1, there + 1
        one, other = ours.keys[here], theirs.keys[there]
        while one != other:
            if other.startswith(one) and ours.is_free(end):
                one, end = one + ours.keys[end], end + 1
            elif one.startswith(other) and theirs.is_free(their_end):
                other, their_end = other + theirs.keys[their_end], their_end + 1
            else:
                return
        yield (here, end), (there, their_end)
        here, there = end, their_end


def link_rewritten_dates(pairing: Pairing, ours: Sequence[Word], theirs: Sequence[Word]) -> None:
    """12 March 2024 and 2024-03-12 share too few letters to be linked by them."""
    our_dates, their_dates = list(_dates(pairing.ours, ours)), list(_dates(pairing.theirs, theirs))
    printed = {pairing.ours[span] for span, _ in our_dates}
    given = {pairing.theirs[span] for span, _ in their_dates}
    rewritten = defaultdict(list)
    for span, date in their_dates:
        for day in () if pairing.theirs[span] in printed else days_meant(date):
            rewritten[day].append(span)
    for span, date in our_dates if rewritten else ():
        for day in () if pairing.ours[span] in given else sorted(days_meant(date)):
            if rewritten[day]:
                pairing.link_if_free(span, rewritten[day].pop(0), "instead")


def _dates(side: Side, words: Sequence[Word]) -> Iterator[tuple[Span, str]]:
    transcript = Transcript(words)
    for date in _DATE.finditer(transcript.text):
        first, end = transcript.words_in(date.span())
        yield (bisect_left(side.positions, first), bisect_left(side.positions, end)), date[0]


def link_parts(pairing: Pairing) -> None:
    """In columns and cells, other text comes between the halves of a broken word."""
    pairing.note_anchors()
    for wholes, pieces in ((pairing.theirs, pairing.ours), (pairing.ours, pairing.theirs)):
        spare = defaultdict(list)
        for piece in pieces.free():
            spare[pieces.keys[piece]].append(piece)
        for whole in wholes.free():
            # Two numbers that are run together make another number.
            if sum(map(str.isalpha, wholes.terms[whole].text)) < 2:
                continue

            def pair(piece: int, whole: int = whole, of: Side = wholes) -> tuple[int, int]:
                return (whole, piece) if of is pairing.ours else (piece, whole)

            def usable(piece: int, pieces: Side = pieces) -> bool:
                return pieces.is_free(piece) and pairing.same_page(*pair(piece))

            for piece in _pieces_of(wholes.keys[whole], spare, usable, ()):
                here, there = pair(piece)
                pairing.link((here, here + 1), (there, there + 1), "part")


def _pieces_of(
    key: str, spare: dict[str, list[int]], usable: Callable[[int], bool], taken: tuple[int, ...]
) -> tuple[int, ...]:
    if not key:
        return taken if len(taken) > 1 else ()
    for cut in range(min(len(key), 40), 0, -1) if len(taken) < _MOST_PARTS else ():
        pieces = spare.get(key[:cut], [])
        after = bisect(pieces, taken[-1]) if taken else 0
        nearby = [*pieces[after : after + 4 * _NEAREST], *pieces[max(0, after - _NEAREST) : after]]
        piece = next((each for each in nearby if each not in taken and usable(each)), None)
        if piece is not None and (found := _pieces_of(key[cut:], spare, usable, (*taken, piece))):
            return found
    return ()


def settle_twins(pairing: Pairing) -> None:
    """A word stands twice on the page: link each so that the output jumps least about the page."""
    twins = defaultdict(list)
    for term, key in enumerate(pairing.ours.keys):
        twins[key].append(term)
    for _ in range(_ROUNDS):
        loose = [link for link in pairing.theirs.links if link and _is_loose(pairing, link)]
        moved = [_settle(pairing, link, twins[pairing.ours[link.ours]]) for link in loose]
        if not any(moved):
            return


def _is_loose(pairing: Pairing, link: Link) -> bool:
    """No twin has a better claim than a word between its own neighbours, or in its box."""
    (here, end), (there, their_end), how = link
    if how != "same" or end - here > 1 or their_end - there > 1 or pairing.same_place(here, there):
        return False
    return _neighbours(pairing, there) != (here - 1, here + 1)


def _neighbours(pairing: Pairing, there: int) -> tuple[int | None, int | None]:
    links = pairing.theirs.links
    before = next(filter(None, reversed(links[max(0, there - 3) : there])), None)
    after = next(filter(None, links[there + 1 : there + 4]), None)
    return before.ours[1] - 1 if before else None, after.ours[0] if after else None


def _settle(pairing: Pairing, link: Link, twins: list[int]) -> bool:
    if link not in pairing.links or len(twins) < 2:
        return False
    ours, here, there = pairing.ours, link.ours[0], link.theirs[0]

    def cost(term: int, theirs: int) -> float:
        before, after = _neighbours(pairing, theirs)
        return (
            pairing.jump(before, term) + pairing.jump(term, after) + _ASIDE * pairing.is_aside(term)
        )

    def company(term: int) -> float:
        """Words are lost in rows more often than alone."""
        free = (other for other in (term - 1, term + 1) if ours.is_free(other))
        return sum(closeness(term, at) for at in free)

    def closeness(term: int, other: int) -> float:
        one, two = ours.terms[term].place, ours.terms[other].place
        if one.top < two.middle < one.bottom:
            return 1
        return (
            1
            if pairing.block_of(term) == pairing.block_of(other) and pairing.is_prose(term)
            else 0.3
        )

    middle, now = bisect(twins, here), cost(here, there)
    offers = []
    for twin in twins[max(0, middle - _NEAREST) : middle + _NEAREST]:
        if (rival := ours.links[twin]) is None:
            offers.append((now - cost(twin, there) + company(here) - company(twin), twin))
        elif abs(rival.theirs[0] - there) > 1 and _is_loose(pairing, rival):
            other = rival.theirs[0]
            offers.append((now + cost(twin, other) - cost(twin, there) - cost(here, other), twin))
    gain, twin = max(offers, default=(0, here))
    if gain <= 0.01:
        return False
    pairing.unlink(link)
    if rival := ours.links[twin]:
        pairing.unlink(rival)
        pairing.link(link.ours, rival.theirs, "same")
    pairing.link((twin, twin + 1), link.theirs, "same")
    return True
