"""Gather a page's lines into blocks, by what the network says of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ocr_omission.layout.cues import MONOSPACED
from ocr_omission.layout.graph import ABOVE, LEFT, RIGHT, Graph
from ocr_omission.layout.network import TYPES, Guesses
from ocr_omission.layout.order import Draft
from ocr_omission.layout.tables import tables_of
from ocr_omission.layout.tables.grid import Table
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.layout import BlockType, role_of
from ocr_omission.model.reading import Line
from ocr_omission.model.rows import rows_of
from ocr_omission.model.signs import EMPTY_BOX, TICK
from ocr_omission.model.words import count_words

IS_BODY = np.array([role_of(each) == "body" for each in TYPES])
_TABLE = TYPES.index("table")
_NOT_BODY = 0.5
_MAY_BE_TABLE, _LIKELY_TABLE = 0.02, 0.15
_DROP_CAP = 1.9
"""In heights of the line beside it."""
_GUTTER = 2
"""In heights of the usual line."""
_FEWEST_DRAWN_WORDS = 5
_AMOUNT_OR_FIELD = re.compile(r"\d[.,]\d\d|\w[:：] ?\w")
_FORMULA_NUMBER = re.compile(r"\([A-Z]?[\d.]{1,5}[a-z]?\)")
_AMID_A_SENTENCE = re.compile(r"[a-z]\S*( \S+){3}")


class Grouping:
    """`is_typeset` says that the PDF's own text is sound, and is most of what the page says."""

    def __init__(
        self, lines: Sequence[Line], graph: Graph, guesses: Guesses, is_typeset: bool
    ) -> None:
        self.lines, self.graph, self.guesses, self.is_typeset = lines, graph, guesses, is_typeset
        self.boxes = [Box(*row) for row in graph.boxes[: len(lines)].tolist()]
        self.lengths = np.array([3 + len(line.text) for line in lines])
        typed = {n for n, line in enumerate(lines) if MONOSPACED.search(line.setting.font)}
        # A page that is all in such a font came from a typewriter.
        self.code_lines = typed if len(typed) < len(lines) else set()
        self.drop_caps = dict(self._drop_caps())

    def drafts(self, rules: Sequence[Box]) -> Iterator[Draft]:
        """Find the tables first, as their rows and columns tell their edges best."""
        joins, taken = self._joins(), set[int]()
        groups = self._groups(range(len(self.lines)), joins)
        for members, table in self._tables(groups, rules):
            taken.update(members)
            yield self._draft("table", members, table)
        rest = (n for n in range(len(self.lines)) if n not in taken)
        for members in self._groups(rest, self._within_blocks(joins)):
            type = self._type_of(members)
            yield self._draft(type, self._in_order(type, members))

    def _joins(self) -> list[tuple[int, int]]:
        """Pair each line with those above and to its left that the network puts in its block."""
        body = self.guesses.types @ IS_BODY
        others = self.graph.neighbours[:, [ABOVE, LEFT]]
        # A heading must not become a margin by joining one.
        joins = (self.guesses.joins > 0.5) & (abs(body[others] - body[:, None]) < 0.5)
        pairs = ((n, int(others[n, way])) for n, way in np.argwhere(joins).tolist())
        return [pair for pair in pairs if 0 <= min(pair) <= max(pair) < len(self.lines)]

    def _within_blocks(self, joins: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """Overrule the network at a tick box, and between columns that are drawn row by row."""
        lines, boxes = self.lines, self.boxes
        across = {(n, m) for n, m in joins if boxes[n].left - boxes[m].right > _GUTTER}
        edges = Counter(
            round(boxes[n].left)
            for n, m in across
            if _AMID_A_SENTENCE.match(lines[n].text) and _AMID_A_SENTENCE.match(lines[m].text)
        )
        return [
            (n, m)
            for n, m in joins
            if not ((n, m) in across and edges[round(boxes[n].left)] > 1)
            and not (lines[n].text.startswith((TICK, EMPTY_BOX)) and boxes[m].middle < boxes[n].top)
        ]

    def _groups(self, chosen: Iterable[int], joins: Sequence[tuple[int, int]]) -> list[list[int]]:
        """Gather these lines into the sets that the joins connect."""
        roots = {n: n for n in chosen}

        def root(n: int) -> int:
            while roots[n] != n:
                roots[n] = n = roots[roots[n]]
            return n

        for one, other in [*joins, *self.drop_caps.items()]:
            if one in roots and other in roots:
                roots[root(one)] = root(other)
        groups = defaultdict(list)
        for n in roots:
            groups[root(n)].append(n)
        return list(groups.values())

    def _drop_caps(self) -> Iterator[tuple[int, int]]:
        """Yield each large initial, with the line beside it."""
        for n, line in enumerate(self.lines):
            if len(line.text) == 1 and line.text.isupper():
                beside, box = int(self.graph.neighbours[n, RIGHT]), self.boxes[n]
                other = self.boxes[beside]
                if box.height > _DROP_CAP * other.height and -1 < other.left - box.right < 1.5:
                    yield n, beside

    def _tables(
        self, groups: Sequence[list[int]], rules: Sequence[Box]
    ) -> Iterator[tuple[list[int], Table]]:
        chances = self.guesses.types[:, _TABLE]
        likely = np.count_nonzero(chances[: len(self.lines)] > _LIKELY_TABLE) > 2
        candidates = {
            n for each in groups if likely and chances[each].max() > _MAY_BE_TABLE for n in each
        }
        # A net of rules is a table whatever its cells hold.
        if len(upright := [rule for rule in rules if rule.height > rule.width]) > 1:
            ruled = enclosing(upright)
            candidates |= {
                n for n, line in enumerate(self.lines) if ruled.top < line.box.middle < ruled.bottom
            }
        chosen = self._in_order("table", sorted(candidates))
        for members, table in tables_of(self.lines, chosen, rules):
            is_likely = table.framed or chances[members].mean() > _LIKELY_TABLE
            if is_likely and self._chances(members) @ IS_BODY > 1 - _NOT_BODY:
                yield members, table

    def _chances(self, members: Sequence[int]) -> np.ndarray:
        weights = self.lengths[members]
        return np.asarray(weights @ self.guesses.types[members] / weights.sum())

    def _type_of(self, members: Sequence[int]) -> BlockType:
        if len(members) == 1 and self._numbers_a_formula(members[0]):
            return "formula"
        chances = self._chances(members)
        is_body = chances @ IS_BODY > 1 - _NOT_BODY and not self._is_artwork(members)
        if is_body and len(members) > 1 and self.code_lines.issuperset(members):
            return "code"
        return TYPES[int((chances * (is_body == IS_BODY)).argmax())]

    def _numbers_a_formula(self, n: int) -> bool:
        beside = self.graph.neighbours[n, LEFT]
        is_number = beside >= 0 and _FORMULA_NUMBER.fullmatch(self.lines[n].text)
        return bool(is_number) and TYPES[self.guesses.types[beside].argmax()] == "formula"

    def _is_artwork(self, members: Sequence[int]) -> bool:
        """Amid a PDF's own text, a few words that are drawn are a logo, a label or an icon."""
        if not self.is_typeset or any(self.lines[n].exact for n in members):
            return False
        text = " ".join(self.lines[n].text for n in members)
        return count_words(text) < _FEWEST_DRAWN_WORDS and not _AMOUNT_OR_FIELD.search(text)

    def _in_order(self, type: BlockType, members: list[int]) -> list[int]:
        """A PDF draws a wrapped cell or a formula in one go, which rows would cut apart."""
        is_drawn = all(self.lines[n].exact for n in members)
        if len(members) == 1 or (is_drawn and type in ("table", "formula", "figure")):
            return members

        # A drop cap is read with the line at its top.
        def top_of(n: int) -> Box:
            box = self.boxes[n]
            return (
                box._replace(bottom=box.top + 2)
                if len(self.lines[n].text) == 1 and box.height > 2
                else box
            )

        return [n for row in rows_of(members, top_of) for n in row]

    def _draft(self, type: BlockType, members: list[int], table: Table | None = None) -> Draft:
        lines, first = [self.lines[n] for n in members], members[0]
        chances = dict(zip(TYPES, self._chances(members).tolist(), strict=True))
        drawn_at = first if self.lines[first].exact else np.nan
        boxes, has_drop_cap = [self.boxes[n] for n in members], first in self.drop_caps
        return Draft(type, lines, boxes, chances, drawn_at, table, has_drop_cap)
