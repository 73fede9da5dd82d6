"""The two sides while they are being paired, and how near a pair would be to its neighbours.

Only *terms* are paired here: the words that have a letter or a digit.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from ocr_omission.model.layout import DocumentLayout
from ocr_omission.model.reading import Line
from ocr_omission.model.words import How, Link, Span, Word, letters_of

# Text runs along rows, so a step sideways is less of a jump than one up or down.
_SIDEWAYS = 0.3
_LONGEST_ROW = 150
"""Terms, with the running head before them."""


class Side:
    def __init__(self, words: Sequence[Word]) -> None:
        letters = [letters_of(word.text) for word in words]
        self.positions = [index for index, each in enumerate(letters) if each]
        """Of each term among the words."""
        self.terms = [words[index] for index in self.positions]
        self.keys = [each for each in letters if each]
        self.text = "".join(self.keys)
        self.starts = [0, *accumulate(map(len, self.keys))]
        self.links: list[Link | None] = [None] * len(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __getitem__(self, span: Span) -> str:
        return self.text[self.starts[span[0]] : self.starts[span[1]]]

    def is_free(self, term: int) -> bool:
        return 0 <= term < len(self.links) and self.links[term] is None

    def free(self) -> list[int]:
        return [term for term, link in enumerate(self.links) if link is None]

    def free_runs(self) -> Iterator[Span]:
        for _, run in groupby(enumerate(self.free()), key=lambda pair: pair[1] - pair[0]):
            terms = [term for _, term in run]
            yield terms[0], terms[-1] + 1

    def free_spans(self, first: int, step: int, most: int) -> Iterator[Span]:
        """The free term alone, and with those beyond it."""
        for last in range(first, first + step * most, step):
            if not self.is_free(last):
                return
            yield min(first, last), max(first, last) + 1

    def lines(self) -> dict[int, Span]:
        spans: dict[int, Span] = {}
        for term, word in enumerate(self.terms):
            spans[word.line] = spans.get(word.line, (term,))[0], term + 1
        return spans

    def among_words(self, span: Span) -> Span:
        return self.positions[span[0]], self.positions[span[1] - 1] + 1


class Pairing:
    """Each term of the output can account for one of the page, and no more."""

    def __init__(self, layout: DocumentLayout, theirs: Sequence[Word]) -> None:
        pages, lines = layout.pages, layout.lines
        self.lines, self.ours, self.theirs = lines, Side(layout.words), Side(theirs)
        self._blocks = layout.blocks
        self._block_numbers, self._repeated = layout.block_numbers, layout.repeated
        self.pages = [word.page or 0 for word in self.ours.terms]
        self.last_page = len(pages) - 1
        self.has_boxes = any(word.box for word in theirs)
        self.links: set[Link] = set()
        self.echoes: set[int] = set()
        """The output's lines that say another once more than the page does."""
        self._tops = [0, *accumulate(page.size[1] for page in pages)]
        self._heights = [max(1, line.height) for line in lines]
        self.note_anchors()

    def link(self, ours: Span, theirs: Span, how: How) -> None:
        self.links.add(link := Link(ours, theirs, how))
        self._mark(link, link)

    def link_if_free(self, ours: Span, theirs: Span, how: How) -> bool:
        taken = any(self.ours.links[slice(*ours)]) or any(self.theirs.links[slice(*theirs)])
        if not taken:
            self.link(ours, theirs, how)
        return not taken

    def unlink(self, link: Link) -> None:
        self.links.discard(link)
        self._mark(link, None)

    def _mark(self, link: Link, mark: Link | None) -> None:
        for side, (start, end) in ((self.ours, link.ours), (self.theirs, link.theirs)):
            side.links[start:end] = [mark] * (end - start)

    def note_anchors(self) -> None:
        """Let the methods below go by the links made so far."""
        self._by_ours = [link for link in self.ours.links if link]
        self._by_theirs = [link for link in self.theirs.links if link]
        self._our_starts = [link.ours[0] for link in self._by_ours]
        self._their_starts = [link.theirs[0] for link in self._by_theirs]

    def expected(self, ours: int) -> list[int]:
        """Where the output would have our term, going by the nearest link on either side."""
        after = bisect_left(self._our_starts, ours)
        links = self._by_ours[max(0, after - 1) : after + 1]
        guesses = [link.theirs[0] + ours - link.ours[0] for link in links]
        return guesses or [ours * len(self.theirs) // max(1, len(self.ours))]

    def around(self, theirs: int) -> tuple[int | None, int | None]:
        """Our terms for the nearest linked ones before and after theirs."""
        after = bisect_left(self._their_starts, theirs)
        return (
            self._by_theirs[after - 1].ours[1] - 1 if after else None,
            self._by_theirs[after].ours[0] if after < len(self._by_theirs) else None,
        )

    def pages_around(self, theirs: int) -> range:
        """The pages that their term may be of, by the order of the document."""
        if not self.last_page:
            return range(1)
        before, after = self.around(theirs)
        pages = [
            0 if before is None else self.pages[before],
            self.last_page if after is None else self.pages[after],
        ]
        if (stated := self.theirs.terms[theirs].page) is not None:
            # The output may give all of a continued table on its first page.
            has_moved = before is not None and self.theirs.terms[theirs].cell
            pages = [stated, max(stated, pages[0]) if has_moved else stated]
        return range(min(pages), max(pages) + 1)

    def same_page(self, ours: int, theirs: int) -> bool:
        around = self.pages_around(theirs)
        if self.pages[ours] in around:
            return True
        # A row that is cut by the end of a page is given in full, before the next page's rows.
        is_cell = self.theirs.terms[theirs].cell is not None
        return is_cell and self.pages[ours] - 1 in around and self._may_end_a_cut_row(ours)

    def _may_end_a_cut_row(self, ours: int) -> bool:
        word = self.ours.terms[ours]
        is_at_the_top = ours - bisect_left(self.pages, self.pages[ours]) < _LONGEST_ROW
        return is_at_the_top and word.role == "body" and not word.text[0].isdigit()

    def same_place(self, ours: int, theirs: int) -> bool:
        """Whether our term lies in the output's box that holds theirs."""
        one, other = self.ours.terms[ours], self.theirs.terms[theirs]
        if not other.box or one.page != other.page:
            return False
        (x0, y0, x1, y1), (left, top, right, bottom) = one.place, other.box
        slack = 0.4 * self._heights[one.line]
        across = left - slack <= (x0 + x1) / 2 <= right + slack
        return across and top - slack <= (y0 + y1) / 2 <= bottom + slack

    def block_of(self, ours: int) -> int:
        return self._block_numbers[self.ours.terms[ours].line]

    def is_prose(self, ours: int) -> bool:
        return self._blocks[self.block_of(ours)].type not in ("table", "field", "figure", "formula")

    def goes_on(self, ours: int) -> bool:
        """Say whether our term reads on from the one before it."""
        before, word = self.ours.terms[ours - 1], self.ours.terms[ours]
        if before.line == word.line or self.block_of(ours - 1) == self.block_of(ours):
            return True
        return before.page == word.page and {before.role, word.role} <= {"body", "formula"}

    def is_aside(self, ours: int) -> bool:
        """Say whether our term is one that a parser may leave out on purpose."""
        word = self.ours.terms[ours]
        return word.role in ("margin", "figure") or word.line in self._repeated

    def jump(self, one: int | None, other: int | None) -> float:
        """How unlikely it is that an output goes from one of our terms to the other."""
        if one is None or other is None:
            return 0
        first, second = self.ours.terms[one], self.ours.terms[other]
        if other == one + 1 and first.line == second.line:
            return 0
        (_, y0, x0, _), (x1, y1, _, _) = first.place, second.place
        down = self._tops[self.pages[other]] + y1 - self._tops[self.pages[one]] - y0
        height = self._heights[first.line]
        far = 0.5 + math.log1p(math.hypot(_SIDEWAYS * (x1 - x0), down) / height)
        if other == one + 1 and self.goes_on(other):
            return 0.1 if abs(down) < height / 2 else 0.4
        return far

    def detour(self, ours: Span, theirs: int) -> float:
        before, after = self.around(theirs)
        return self.jump(before, ours[0]) + self.jump(ours[1] - 1, after)

    def line_of(self, ours: int) -> Line:
        return self.lines[self.ours.terms[ours].line]

    def confidence(self, ours: Span) -> float:
        return min(word.confidence for word in self.ours.terms[slice(*ours)])
