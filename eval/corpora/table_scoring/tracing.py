"""Finds a labelled table in the output, and the output's cell for each labelled cell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable
from eval.corpora.table_scoring.output import ParsedOutput, Place

Found = Sequence[tuple[str, Place | None]]
"""Words of the output, each with its cell, or with None outside a table."""
Places = dict[LabelledCell, set[Place]]
"""The output's cells for each labelled cell."""

_STRAY_WORD_COST = 0.2


def find_table(table: LabelledTable, output: ParsedOutput) -> Found:
    """Return the stretch of the output that has most of the table's words, and few others."""
    wanted = Counter(word for cell in table.cells for word in cell.words)
    return [(output.words[n], output.places[n]) for n in _stretch(wanted, output.words)]


def trace_body(table: LabelledTable, found: Found) -> dict[LabelledCell, set[Place | None]]:
    """Trace each cell by a word, or two in a row, that the table and the stretch each have once."""
    ours, theirs = defaultdict(list), defaultdict(list)
    for cell in table.cells:
        for key in (*cell.words, *pairwise(cell.words)):
            ours[key].append(cell)
    for place, run in groupby(found, key=lambda word: word[1]):
        words = [word for word, _ in run]
        for key in (*words, *pairwise(words)):
            theirs[key].append(place)
    body, places = set(table.body), defaultdict(set)
    for key, cells in ours.items():
        if len(cells) == len(theirs[key]) == 1 and cells[0] in body:
            places[cells[0]].add(theirs[key][0])
    return places


def in_tables(traced: dict[LabelledCell, set[Place | None]]) -> Places:
    return {cell: places for cell, each in traced.items() if (places := {*filter(None, each)})}


def _weight(word: str) -> int:
    """Neighbouring tables often share their words, and differ in their numbers."""
    return 4 if word[0].isdigit() else 1


def _stretch(wanted: Counter[str], words: Sequence[str]) -> range:
    size, lacking = wanted.total(), wanted.copy()
    held, best, end = 0, 0, 0
    for n, word in enumerate(words):
        held += _weight(word) * (lacking[word] > 0)
        lacking[word] -= 1
        if n >= size:
            lacking[words[n - size]] += 1
            held -= _weight(words[n - size]) * (lacking[words[n - size]] > 0)
        if held > best:
            best, end = held, n + 1

    def reach(kept: Sequence[str], further: Sequence[str]) -> int:
        lacking, gains = wanted - Counter(kept), [0.0]
        for word in further:
            gains.append(gains[-1] + (1 if lacking[word] > 0 else -_STRAY_WORD_COST))
            lacking[word] -= 1
        return gains.index(max(gains))

    start = max(0, end - size)
    middle = (start + end) // 2
    end = middle + reach(words[start:middle], words[middle : middle + 2 * size])
    start = middle - reach(words[middle:end], words[max(0, middle - 2 * size) : middle][::-1])
    return range(start, end)
