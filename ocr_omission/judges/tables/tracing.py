"""Where the output has each phrase of a table, as far as that is beyond doubt.

The links only say where the table is. They may pair a repeated value with its twin.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from statistics import fmean

from ocr_omission.layout.tables.grid import Table
from ocr_omission.layout.tables.phrases import TICKS, Phrase, is_currency
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Cell, Word, joined

_SURE = 0.8
_LONGEST_DETOUR = 60
"""Words of other text that may stand within a table in the output."""

Key = tuple[str, ...]


def key_of(word: Word) -> str:
    """Empty for punctuation, which parsers respell and set in cells of its own."""
    return _key(word.text)


@lru_cache(maxsize=1 << 14)
def _key(text: str) -> str:
    if text in TICKS or any(map(str.isalnum, text)):
        return unicodedata.normalize("NFKC", text).casefold()
    return ""


class Tracing:
    def __init__(self, block: Block, alignment: Alignment) -> None:
        self.table: Table = block.table
        self.alignment, self._first = alignment, alignment.layout.starts[block.lines.start]
        self.places: dict[Phrase, int] = {}
        """The position of each phrase's first word in the output."""
        self.stretch = self._stretch()
        self._trace_unique()
        self._trace_repeated()

    def words(self, phrase: Phrase) -> list[int]:
        """Return their positions in the document."""
        return [self._first + n for n in phrase.words]

    def linked(self, phrase: Phrase) -> list[int]:
        links = (self.alignment.link_of_ours.get(n) for n in self.keyed(phrase))
        return [link.theirs[0] for link in links if link and link.theirs[0] < link.theirs[1]]

    def keyed(self, phrase: Phrase) -> list[int]:
        return [n for n in self.words(phrase) if key_of(self.alignment.ours[n])]

    @cached_property
    def cells(self) -> dict[Phrase, Cell]:
        """Of the phrases within the stretch, from the top of the table down."""
        theirs = self.alignment.theirs
        placed = (
            phrase for phrase in self.table.phrases if self.places.get(phrase, -1) in self.stretch
        )
        return {phrase: cell for phrase in placed if (cell := theirs[self.places[phrase]].cell)}

    @property
    def is_legible(self) -> bool:
        """Whether we read most of its words as the output does, as we do not in handwriting."""
        words = [n for phrase in self.table.phrases for n in self.keyed(phrase)]
        links = filter(None, map(self.alignment.link_of_ours.get, words))
        return fmean([link.how in ("same", "part") for link in links] or [0]) >= _SURE

    def columns_of(self, phrase: Phrase) -> list[int]:
        """In the output, where a column of currency signs is one with the column after it."""
        table, _, first, _, count = self.cells[phrase]
        return [n + ((table, n) in self._currencies) for n in range(first, first + min(count, 99))]

    def texts(self, table: int) -> dict[tuple[int, int], str]:
        """Of the cells of one of the output's tables, by row and column."""
        return {(c.row, c.column): text for c, text in self._texts.items() if c.table == table}

    @cached_property
    def _texts(self) -> dict[Cell, str]:
        words = (self.alignment.theirs[n] for n in self.stretch)
        return {cell: joined([*run]) for cell, run in groupby(words, lambda w: w.cell) if cell}

    @cached_property
    def _currencies(self) -> set[tuple[int, int]]:
        return {(c.table, c.column) for c, text in self._texts.items() if is_currency(text)}

    def _stretch(self) -> range:
        """The part of the output that has most of the table, in whole rows."""
        places = sorted(n for phrase in self.table.phrases for n in self.linked(phrase))
        if not places:
            return range(0)
        reach = max(_LONGEST_DETOUR, len(places) // 2)
        cuts = [n + 1 for n, (a, b) in enumerate(pairwise(places)) if b - a > reach]
        first, end = max(pairwise([0, *cuts, len(places)]), key=lambda run: run[1] - run[0])
        theirs, start, last = self.alignment.theirs, places[first], places[end - 1]
        top, bottom = _row(theirs[start]), _row(theirs[last])
        while top and start and _row(theirs[start - 1]) == top:
            start -= 1
        while bottom and last + 1 < len(theirs) and _row(theirs[last + 1]) == bottom:
            last += 1
        return range(start, last + 1)

    def _trace_unique(self) -> None:
        theirs = self.alignment.theirs
        for phrases, count, places in self._occurrences(self.table.phrases, self.stretch):
            phrase = phrases[0]
            if count == len(places) == 1:
                self.places[phrase] = places[0]
            elif count == 1 and not places and len(phrase.text) > 5:
                # A name may be spelt or spaced otherwise, and a value be far from the rest.
                linked = self.linked(phrase)
                is_whole = len(linked) == len(self.keyed(phrase))
                is_one = is_whole and len({theirs[n].line for n in linked}) == 1
                if is_one and (linked[0] in self.stretch) != phrase.is_value:
                    self.places[phrase] = linked[0]

    def _trace_repeated(self) -> None:
        """Within a row that is known, like values are taken from left to right."""
        theirs = self.alignment.theirs
        rows = defaultdict(list)
        for n in self.stretch:
            rows[_row(theirs[n])].append(n)
        for row in self.table.full_rows:
            known = {_row(theirs[self.places[phrase]]) for phrase in row if phrase in self.places}
            if len(known) != 1 or None in known:
                continue
            found = {
                phrase: place
                for phrases, count, places in self._occurrences(row, rows[known.pop()])
                if count == len(phrases) == len(places)
                for phrase, place in zip(phrases, places, strict=True)
            }
            if len(found) > sum(bool(self.keyed(phrase)) for phrase in row) / 2:
                self.places |= found

    def _occurrences(
        self, phrases: Sequence[Phrase], stretch: Sequence[int]
    ) -> Iterator[tuple[list[Phrase], int, list[int]]]:
        """Phrases that read alike, how often the phrases say that, and where the output does."""
        ours, theirs = self.alignment.ours, self.alignment.theirs
        here = _Index(ours, map(self.words, phrases))
        there = _Index(theirs, (run for _, run in groupby(stretch, key=lambda n: theirs[n].cell)))
        alike = defaultdict(list)
        for phrase in phrases:
            words = [ours[n] for n in self.keyed(phrase)]
            if words and min(word.confidence for word in words) >= _SURE:
                alike[tuple(map(key_of, words))].append(phrase)
        for key, each in alike.items():
            yield each, len(here.places_of(key)), there.places_of(key)


def _row(word: Word) -> tuple[int, int] | None:
    return word.cell and (word.cell.table, word.cell.row)


class _Index:
    """Runs of words, in which to look for a phrase."""

    def __init__(self, words: Sequence[Word], runs: Iterable[Iterable[int]]) -> None:
        self._keys: list[str] = []
        self._starts = defaultdict(list)
        for run in runs:
            for n in run:
                if key := key_of(words[n]):
                    self._starts[key].append((len(self._keys), n))
                    self._keys.append(key)
            self._keys.append("")

    def places_of(self, key: Key) -> list[int]:
        starts = self._starts.get(key[0], ())
        return [n for start, n in starts if tuple(self._keys[start : start + len(key)]) == key]
