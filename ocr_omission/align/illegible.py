"""Account for the lines that we see but cannot read: blurred, or in a script that we lack."""

from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from ocr_omission.align.pairing import Pairing
from ocr_omission.align.similar import EXCUSE_OPENINGS
from ocr_omission.model.alignment import Illegible
from ocr_omission.model.boxes import area, intersection
from ocr_omission.model.reading import BEYOND_DOUBT, CONFIDENT, Line
from ocr_omission.model.words import Span, Word, is_foreign, is_unspaced

_FOREIGN_PAGE = (
    "The page is in a script that ocr-omission cannot read, so text without boxes cannot be "
    "compared with it. Use an output format with bounding boxes, such as hOCR."
)
_BLURRED_PAGE = (
    "Too much of the page is illegible to compare text without boxes with it."
    " Use a sharper scan, or an output format with bounding boxes, such as hOCR."
)
_SHORTEST_LINE = 4
"""In heights. What is shorter and illegible is mostly a speck, a tick or initials."""
_PRESENT = 0.5
_LINKED_SHARE = 0.3
_MANY_LINES = 3
_FOREIGN_LETTERS = 8
_LETTERS_A_HEIGHT = 2.0
_ENOUGH = 0.3
_PARTLY_READ = 0.7
_ALIKE = 50
_NEARBY_RUNS = 20


class Accounting:
    """A line is trusted if the output has text that may be it: in its place, and about as long."""

    def __init__(self, pairing: Pairing, pages: Sequence[int], theirs: Sequence[Word]) -> None:
        self.pairing, self.pages, self.their_words = pairing, pages, theirs
        self.spans = pairing.ours.lines()
        self.numbers = [word.line for word in pairing.ours.terms]
        self.their_lines = pairing.theirs.lines()
        self.blocks = defaultdict(list)
        for span in self.their_lines.values():
            if (word := pairing.theirs.terms[span[0]]).box:
                self.blocks[word.page].append(span)
        self.spare = list(pairing.theirs.free_runs())
        self.result = Illegible()
        pairing.note_anchors()

    def run(self) -> Illegible:
        lines, result, foreign = self.pairing.lines, self.result, self._foreign_pages()
        wanting = [n for n, page in enumerate(self.pages) if self._is_wanting(n, page in foreign)]
        for number in wanting:
            boxed = self.pages[number] in self.blocks
            if self._is_in_a_box(number) if boxed else self._take_stand_in(number):
                result.trusted.add(number)
            elif _is_illegible(lines[number]) and self._is_unlinked(number):
                result.lost.add(number)
        trusted, length, taken = Counter[int](), Counter[int](), Counter[int]()
        for number, page in enumerate(self.pages):
            length[page] += round(lines[number].length)
            taken[page] += round(lines[number].length) * (number in result.trusted)
            trusted[page] += number in result.trusted
        for page, count in Counter(self.pages[number] for number in wanting).items():
            if page in foreign and count > 1 and page not in self.blocks:
                result.unchecked[page] = _FOREIGN_PAGE
            elif trusted[page] >= _MANY_LINES and 4 * taken[page] > length[page]:
                result.unchecked |= {} if page in self.blocks else {page: _BLURRED_PAGE}
        return result

    def _foreign_pages(self) -> set[int]:
        """Those for which the output has words in a script that we lack, and the PDF does not."""
        pairing, letters = self.pairing, Counter[range]()
        for term, key in enumerate([] if pairing.theirs.text.isascii() else pairing.theirs.keys):
            link = pairing.theirs.links[term]
            if not (link and pairing.line_of(link.ours[0]).exact) and is_foreign(key):
                letters[pairing.pages_around(term)] += len(key)
        return {page for pages in letters if letters[pages] >= _FOREIGN_LETTERS for page in pages}

    def _letters(self, number: int) -> tuple[int, int]:
        """All of a line's, and those that are linked."""
        ours, span = self.pairing.ours, self.spans.get(number, (0, 0))
        return len(ours[span]), sum(len(ours.keys[at]) for at in range(*span) if ours.links[at])

    def _is_wanting(self, number: int, foreign: bool) -> bool:
        """Some words of a foreign script read as confident nonsense, so there any line may be."""
        line = self.pairing.lines[number]
        if line.source != "pixels":
            return False
        letters, linked = self._letters(number)
        if (
            foreign
            and not _is_sure(line, BEYOND_DOUBT)
            and (linked < letters or not _is_sure(line))
        ):
            return True
        return _is_illegible(line) and self._is_unlinked(number)

    def _is_unlinked(self, number: int) -> bool:
        letters, linked = self._letters(number)
        # A few sure words, with a rule or dots between them, are judged as words.
        has_words = self.pairing.lines[number].confidence() >= CONFIDENT and letters > 2
        return not has_words and linked < max(3, _LINKED_SHARE * letters)

    def _is_in_a_box(self, number: int) -> bool:
        line, theirs, filled, terms = self.pairing.lines[number], self.pairing.theirs, 0.0, []
        for span in self.blocks[self.pages[number]]:
            box = theirs.terms[span[0]].place
            if (shared := area(intersection(box, line.box))) and self._may_be(line, span):
                filled += len(theirs[span]) * shared / area(box) / _room(line, theirs[span])
                terms += theirs.positions[slice(*span)]
        if filled >= _ENOUGH:
            self.result.stand_ins.update(terms)
        return filled >= _ENOUGH

    def _take_stand_in(self, number: int) -> bool:
        """Use up spare letters that are about as many as the line has room for."""
        spare, expected = self.spare, self.pairing.expected(bisect_left(self.numbers, number))
        middle = bisect(spare, (expected[0], 0))
        nearby = range(max(0, middle - _NEARBY_RUNS), min(len(spare), middle + _NEARBY_RUNS))
        for index in sorted(nearby, key=lambda n: min(abs(spare[n][0] - at) for at in expected)):
            start, end = spare[index]
            if start < end and (taken := self._part_for(number, start, end)):
                spare[index : index + 1] = [(start, taken[0]), (taken[1], end)]
                self.result.stand_ins.update(self.pairing.theirs.positions[slice(*taken)])
                return True
        return False

    def _part_for(self, number: int, start: int, end: int) -> Span | None:
        line, theirs = self.pairing.lines[number], self.pairing.theirs
        if self.pages[number] not in self.pairing.pages_around(start):
            return None
        offset, sample = theirs.starts[start], theirs[start, min(end, start + 100)]
        room = _room(line, sample)
        if line.confidence() >= _PARTLY_READ and line.spelt_share >= 0.6 and not is_foreign(sample):
            read = self.pairing.ours[self.spans.get(number, (0, 0))]
            if not (match := fuzz.partial_ratio_alignment(read, sample, score_cutoff=_ALIKE)):
                return None
            first, last = offset + match.dest_start, offset + match.dest_end
        else:
            line_end = theirs.starts[self.their_lines[theirs.terms[start].line][1]]
            keeps_lines = 0.5 * room <= line_end - offset <= 1.8 * room
            first, last = offset, line_end if keeps_lines else offset + round(room)
        span = bisect(theirs.starts, first) - 1, min(end, bisect_left(theirs.starts, last))
        return span if len(theirs[span]) >= _ENOUGH * room and self._may_be(line, span) else None

    def _may_be(self, line: Line, span: Span) -> bool:
        theirs = self.pairing.theirs
        if is_foreign(theirs[span]):
            return True
        # A model puts its excuses in brackets: [illegible].
        before = self.their_words[max(0, theirs.positions[span[0]] - 1)].text
        excuse = before in EXCUSE_OPENINGS and len(theirs[span]) > 2
        return not (excuse or theirs.terms[span[0]].line in self.pairing.echoes or _is_sure(line))


def _is_sure(line: Line, confidence: float = CONFIDENT) -> bool:
    return line.legible and line.confidence() >= confidence


def _is_illegible(line: Line) -> bool:
    is_a_line = line.length >= _SHORTEST_LINE * line.height and line.presence >= _PRESENT
    return is_a_line and not _is_sure(line)


def _room(line: Line, sample: str) -> float:
    """For how many letters like these."""
    return (
        max(1, line.length)
        / max(1, line.height)
        * (1 if is_unspaced(sample) else _LETTERS_A_HEIGHT)
    )
