"""Link signs and ticks, by the linked words that they stand beside."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ocr_omission.model.signs import ANY_SIGN, IN_WORDS, signs_in
from ocr_omission.model.words import How, Link, Span, Word

_Slot = tuple[str, int]
_FARTHEST = 40


def link_signs(ours: Sequence[Word], theirs: Sequence[Word], links: Sequence[Link]) -> list[Link]:
    """`links` are in the output's order."""
    signs = dict(signs_in(ours))
    if not signs:
        return []
    given = dict(signs_in(theirs))
    our_slots = _Slots(ours, [link.ours for link in links])
    their_slots = _Slots(theirs, [link.theirs for link in links])
    signs = {span: sign for span, sign in signs.items() if not our_slots.covers(span)}
    by_slot, by_page = defaultdict(list), defaultdict(list)
    for span in given:
        if not their_slots.covers(span):
            slots = list(their_slots.of(span))
            for slot in slots:
                by_slot[slot].append(span)
            for page in {ours[links[number].ours[0]].page for _, number in slots} or {0}:
                by_page[page, given[span]].append(span)
    found = []

    def take(span: Span, others: Sequence[Span], how: How) -> None:
        for other in others if span in signs else ():
            if other in given and (how == "instead" or given[other] in (signs[span], ANY_SIGN)):
                found.append(Link(span, other, how))
                del signs[span], given[other]
                return

    for span in [*signs]:
        take(span, [other for slot in our_slots.of(span) for other in by_slot[slot]], "same")
    for span in [*signs]:
        # Only beside the word that it belongs to: the next item's box is not this one's.
        slots = list(our_slots.of(span, in_its_line=True))
        take(span, [other for slot in slots for other in by_slot[slot]], "instead")
    for span in [*signs]:
        take(span, by_page[ours[span[0]].page, signs[span]], "same")
    taken: set[Span | int] = {link.theirs[0] for link in found}
    for span, sign in signs.items():
        for side, number in our_slots.of(span):
            start, end = links[number].theirs
            places = [(end, end + 1), (end, end + 2)] if side == "after" else [(start - 1, start)]
            for other in places:
                text = "".join(word.text for word in theirs[slice(*other)]).lower()
                is_spelt = text in IN_WORDS.get(sign, ())
                is_free = not (their_slots.covers(other) or {span, other[0]} & taken)
                if is_free and (is_spelt or (sign in "±+×÷" and text in {*"+-−"})):
                    found.append(Link(span, other, "same" if is_spelt else "instead"))
                    taken |= {span, other[0]}
    return found


class _Slots:
    """A slot is the place before or after a link, which both sides share."""

    def __init__(self, words: Sequence[Word], spans: Sequence[Span]) -> None:
        self.words = words
        self.spans = sorted((*span, number) for number, span in enumerate(spans))

    def covers(self, span: Span) -> bool:
        before = bisect(self.spans, (span[1], 0, 0)) - 1
        return before >= 0 and self.spans[before][1] > span[0]

    def of(self, span: Span, in_its_line: bool = False) -> Iterator[_Slot]:
        after, line = bisect(self.spans, (span[0], 0, 0)), self.words[span[0]].line
        for side, index in (("before", after), ("after", after - 1)):
            if 0 <= index < len(self.spans):
                start, _, number = self.spans[index]
                beside = self.words[start].line == line or not in_its_line
                if beside and (abs(start - span[0]) < _FARTHEST or not in_its_line):
                    yield side, number
