"""The gutters between a table's columns, and the columns in which each phrase stands."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from ocr_omission.layout.tables.phrases import Phrase, Row, Rules, gap_between, is_currency


def in_columns(row: Row, gutters: Sequence[float], framed: bool) -> Row:
    """With the words of a justified line as one phrase again."""
    placed: Row = []
    for phrase in chain(*(_parted(each, gutters) for each in row)) if len(row) > 1 else row:
        x0, _, x1, _ = phrase.box
        slack = min(phrase.height / 4, (x1 - x0) / 2)
        phrase.columns = range(bisect(gutters, x0 + slack), bisect(gutters, x1 - slack) + 1)
        # A wide heading may reach into the column of the one before it.
        if placed and not framed and _reaches_back(phrase, placed[-1], gutters):
            phrase.columns = phrase.columns[1:]
        left = placed[-1] if placed and placed[-1].columns == phrase.columns else None
        if (
            left
            and not (left.is_value and phrase.is_value)
            and (framed or gap_between(left, phrase) < 2)
        ):
            left.take(phrase)
        else:
            placed.append(phrase)
    return placed


def _reaches_back(phrase: Phrase, before: Phrase, gutters: Sequence[float]) -> bool:
    if len(phrase.columns) != 2 or before.column != phrase.columns.start:
        return False
    return gutters[phrase.columns.start] < phrase.box.left + phrase.box.width / 3


def _parted(phrase: Phrase, gutters: Sequence[float]) -> Sequence[Phrase]:
    """Headings may be set so close that only the columns under them tell them apart."""
    columns = {bisect(gutters, part.centre) for part in phrase.parts}
    is_parted = len(columns) == len(phrase.parts) > 1 and not is_currency(phrase.parts[0].text)
    return phrase.parts if is_parted else [phrase]


def gutters_of(rows: Sequence[Row], rules: Rules, framed: bool) -> list[float]:
    """The fewest upright lines that part the phrases of every row, and cut through the fewest."""
    starts = np.array([phrase.box.left for row in rows for phrase in row])
    rows = [row for row in rows if len(row) > 1]
    boxes = np.array([phrase.box for row in rows for phrase in row])
    # Within a frame, a gap in text without a rule is that of a justified line.
    pairs = [pair for row in rows for pair in pairwise(row)]
    parted = [
        (a, b)
        for a, b in pairs
        if not framed or b.is_value or rules.beside(a, b) or gap_between(a, b) > 4
    ]
    gaps = np.array(
        [(a.box.right - a.height / 8, b.box.left + b.height / 8) for a, b in parted]
    ).reshape(-1, 2)
    levels = [row[0].middle for row in rows]
    passing = Counter[float]()
    for x, start, end in rules.upright:
        passing[x] += bisect(levels, end) - bisect(levels, start)
    drawn = [x for x, count in passing.items() if count >= len(rows) / 2]
    edges = np.unique(boxes[:, ::2])
    places = np.concatenate([(edges[1:] + edges[:-1]) / 2, drawn])
    # Of places that do equally well, a rule is best, and then the middle of the widest space.
    merit = np.concatenate([np.diff(edges) / (2 * np.ptp(edges)), [0.5] * len(drawn)])

    def holding(spans: np.ndarray) -> np.ndarray:
        lefts, rights = np.sort(spans, axis=0).T
        return np.searchsorted(lefts, places) - np.searchsorted(rights, places)

    cut = holding(boxes[:, ::2])
    gutters: list[float] = []
    for x in drawn if framed else ():
        starts = starts[starts > max(gutters, default=-math.inf)]
        if (starts < x).any() and (starts > x).any():
            gutters.append(x)
            gaps = gaps[(x <= gaps[:, 0]) | (gaps[:, 1] < x)]
    while len(gaps) and (gain := holding(gaps) - cut + merit).max() >= 1:
        gutters.append(x := float(places[gain.argmax()]))
        gaps = gaps[(x <= gaps[:, 0]) | (gaps[:, 1] < x)]
    return sorted(gutters)
