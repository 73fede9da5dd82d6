"""A table's columns, headings and values. Its rows are lines of print, not of cells."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations, pairwise

from ocr_omission.layout.tables.columns import gutters_of, in_columns
from ocr_omission.layout.tables.phrases import (
    Phrase,
    Row,
    Rules,
    within,
)
from ocr_omission.model.boxes import Box, enclosing

_LINE_NUMBER = re.compile(r"\d{1,3}[a-z]?")
_PAGE_NUMBER = re.compile(r"\d{1,9}|\d\d?-\d{1,3}")
_CODE_LINE = re.compile(
    r"[,;({]$|^(SELECT|FROM|WHERE|CREATE|INSERT|UPDATE|(LEFT |INNER )?JOIN)\b.* \S| AS "
)
_PAGE = re.compile(r"(?i)pages?( no\.?)?|页[码次]?")


@dataclass(eq=False)
class Table:
    rows: list[Row]
    rules: Rules
    framed: bool = False
    width: int = field(init=False)

    def __post_init__(self) -> None:
        gutters = gutters_of(self.rows, self.rules, self.framed)
        self.width = len(gutters) + 1
        self.rows = [in_columns(row, gutters, self.framed) for row in self.rows]
        for number, row in enumerate(self.rows):
            for phrase in row:
                phrase.row = number
        if self.full_rows:
            self._widen_cells(gutters)
            self._widen_headings(gutters)

    def _widen_cells(self, gutters: Sequence[float]) -> None:
        """Where a column's rule breaks off, a cell spans it."""
        drawn = {x for x, _, _ in self.rules.upright}.intersection(gutters)
        for row in self.records if self.framed else ():
            for phrase in row if len(row) < self.width else ():
                is_open = [x in drawn and not self.rules.passes(x, phrase) for x in gutters]
                first, last = phrase.columns[0], phrase.columns[-1]
                while first and is_open[first - 1]:
                    first -= 1
                while last < len(gutters) and is_open[last]:
                    last += 1
                if sum(first <= other.columns.start <= last for other in row) == 1:
                    phrase.columns = range(first, last + 1)

    def _widen_headings(self, gutters: Sequence[float]) -> None:
        """A heading over other headings stands for the columns that its own underline reaches, or
        else for as many as it is centred over."""
        cells = defaultdict(list)
        for phrase in (*chain(*self.records), *self.headings.values()):
            cells[phrase.column].append(phrase.box)
        extents = {n: enclosing(boxes)[::2] for n, boxes in cells.items() if n}
        for row in self.rows:
            for phrase in row if row[0].row < self.body or len(row) == 1 else ():
                if not phrase.columns.start or self._is_of_one_column(phrase):
                    continue
                start, end = self.rules.underline(phrase) or (0, 0)
                is_own = [each for each in row if start < each.centre < end] == [phrase]
                if is_own and start > self.box.left + phrase.height:
                    reached = [n for n, (x0, x1) in extents.items() if start < (x0 + x1) / 2 < end]
                else:
                    reached = self._centred_over(phrase, extents, gutters)
                if reached:
                    phrase.columns = range(min(reached), max(reached) + 1)
        del self.headings

    def _is_of_one_column(self, phrase: Phrase) -> bool:
        """It has no heading under it, or goes on in the line below."""
        lower = chain(*self.rows[phrase.row + 1 : self.body])
        below = next((p for p in lower if phrase.columns.start in p.columns), None)
        if phrase.column is None:
            return False
        if not below:
            above = self.headings.get(phrase.column, phrase)
            return not (above.row < phrase.row < self.body and self.rules.under(above, phrase))
        offsets = (
            phrase.box.left - below.box.left,
            phrase.box.right - below.box.right,
            phrase.centre - below.centre,
        )
        is_aligned = min(map(abs, offsets)) < phrase.height / 2 and below.column is not None
        return (
            is_aligned
            and (self.framed or phrase.is_tight_over(below))
            and not self.rules.under(phrase, below)
        )

    def _centred_over(
        self, phrase: Phrase, extents: dict[int, tuple[float, float]], gutters: Sequence[float]
    ) -> list[int]:
        row = self.rows[phrase.row]
        walls = [x for x in gutters if self.rules.passes(x, phrase)]
        middles = {n: (x0 + x1) / 2 for n, (x0, x1) in sorted(extents.items())}
        room = bisect(walls, phrase.centre)
        within = [n for n, x in middles.items() if bisect(walls, x) == room]
        is_alone = [each for each in row if bisect(walls, each.centre) == room] == [phrase]
        if is_alone and len(row) > 1:
            return within
        near = [n for n in within if min(row, key=lambda p: abs(p.centre - middles[n])) is phrase]
        centred = [
            (first, last)
            for first, last in combinations(near, 2)
            if abs((extents[first][0] + extents[last][1]) / 2 - phrase.centre) < 1.5 * phrase.height
        ]
        return [*max(centred, key=lambda span: span[1] - span[0], default=())]

    @cached_property
    def phrases(self) -> list[Phrase]:
        return [phrase for row in self.rows for phrase in row]

    @cached_property
    def full_rows(self) -> list[Row]:
        return [row for row in self.rows if len(row) > 1]

    @cached_property
    def body(self) -> int:
        """The first row under the headings."""
        start = self.full_rows[0][0].row + 1
        first = self._first_valued if self.value_columns else len(self.rows) - 1
        ruled = [n for n in range(start, first + 1) if self.is_ruled_above(n)]
        if not self.value_columns:
            return min(ruled, default=start)
        first = max(ruled, default=first)
        while first > min(ruled, default=start) and self._is_name_only(first - 1):
            first -= 1
        if first >= start:
            return first
        # Headings may be numbers too.
        top = self.full_rows[0]
        under = [self.is_ruled_above(n) for n in range(start, len(self.rows))[:2]]
        is_ruled_off = under == [True, False]
        is_scale = len(top) > 3 and _is_even([phrase.text for phrase in top[1:]])
        names_values = not top[0].is_value and all(row[0].is_value for row in self.full_rows[1:])
        if top[0].columns.start or is_ruled_off or is_scale or names_values:
            return start
        return next(n for n, row in enumerate(self.rows) if n == first or row[0].column == 0)

    def _is_name_only(self, number: int) -> bool:
        """A name that is wrapped, or that of a group of rows, may come before the first value."""
        name, *others = self.rows[number]
        goes_on = name.columns.start and self.rows[number - 1][0].is_tight_over(name)
        return not (others or goes_on or name.columns.start in self.value_columns)

    @cached_property
    def _first_valued(self) -> int:
        return next((row[0].row for row in self.rows if any(p.is_value for p in row[1:])), 0)

    @cached_property
    def value_columns(self) -> set[int]:
        """But for the first, which names the rows."""
        columns = defaultdict(list)
        for row in self.rows[self._first_valued :]:
            for phrase in row:
                if phrase.column and (phrase.is_value or any(map(str.isalnum, phrase.text))):
                    columns[phrase.column].append(phrase.is_value)
        return {n for n, each in columns.items() if sum(each) >= max(2, len(each) / 2)}

    @cached_property
    def headings(self) -> dict[int, Phrase]:
        """The lowest line of each column's own heading. One that stands alone may be a unit."""
        rows = sorted(self.rows[: self.body], key=lambda row: len(row) > 1)
        lowest = {n: phrase for row in rows for phrase in row for n in phrase.columns}
        return {n: phrase for n, phrase in lowest.items() if phrase.column == n}

    def values_in(self, row: Row) -> Row:
        if row[0].row < self.body:
            return []
        return [phrase for phrase in row if phrase.is_value and phrase.column in self.value_columns]

    @cached_property
    def box(self) -> Box:
        return enclosing(phrase.box for phrase in self.phrases)

    def is_ruled_above(self, row: int) -> bool:
        """From side to side."""
        above, below = self.rows[row - 1][0], self.rows[row][0]
        rules = within(self.rules.level, above.middle, below.middle)
        x0, _, x1, _ = self.box
        ruled = sum(max(0, min(end, x1) - max(start, x0)) for _, start, end in rules)
        return ruled > 0.9 * (x1 - x0)

    @cached_property
    def has_ruled_rows(self) -> bool:
        """Whether rules part the rows of its body, and not only the header from the body."""
        body = self.rows[self.body :] if self.framed else ()
        return len({self.rules.ceiling(row[0]) for row in body}) > 2

    def is_ruled_off(self, heading: Phrase, below: Phrase) -> bool:
        """Say whether a rule beside a heading shows that it does not stand over a phrase."""
        start, end = sorted((heading.centre, below.centre))
        walls = within(self.rules.upright, start, end) if self.framed else ()
        is_beside = below.columns.start not in heading.columns
        return is_beside and any(top < heading.middle < bottom for _, top, bottom in walls)

    def spans_rows(self, phrase: Phrase, other: Phrase) -> bool:
        """Say whether its ruled cell reaches to the row of another phrase."""
        low, high = sorted((phrase.middle, other.middle))
        between = within(self.rules.level, low, high)
        return self.framed and not any(start < phrase.centre < end for _, start, end in between)

    @cached_property
    def records(self) -> list[Row]:
        """The rows that say something of what they name."""
        rows = [row for row in self.full_rows if row[0].row >= self.body]
        return [row for row in rows if self.values_in(row) or not self.value_columns]

    @property
    def is_table(self) -> bool:
        """Say whether it is a table, and not a form, a table of contents or a chart."""
        if self.width < 2 or len(self.full_rows) < 3 - (self.framed and self.width > 2):
            return False
        if self._is_listing or not (self._fills_its_columns or self._fills_its_ruled_cells):
            return False
        if self._has_measures:
            return True
        # The numbers of a form's lines run on from what looked like its header.
        numbered = {p.row < self.body for p in self.phrases if _LINE_NUMBER.fullmatch(p.text)}
        is_form = numbered == {True, False}
        return not is_form and (self._is_headed or not (self.value_columns or self.framed))

    @property
    def _fills_its_columns(self) -> bool:
        body = [row for row in self.full_rows if row[0].row >= self.body]
        kept = sum(len({phrase.column for phrase in row} - {None}) for row in body)
        is_named = sum(not row[0].is_value for row in self.full_rows) > 1 or len(self.headings) > 1
        filled = (0.4 if is_named and self.is_evident else 0.8) * len(body) * self.width
        is_kept_to = kept >= max(0.8 * sum(map(len, body)), filled, 3)
        return is_kept_to and len(self.records) >= len(body) / 3

    @property
    def _fills_its_ruled_cells(self) -> bool:
        """Cells that wrap leave each line of print sparse, so in a frame the cells are counted."""
        if not self.framed or self.width < 3:
            return False
        cells = {(self.rules.ceiling(phrase), phrase.column) for phrase in self.phrases}
        rows = Counter(top for top, column in cells if column is not None)
        is_kept_to = sum(p.column is not None for p in self.phrases) >= 0.8 * len(self.phrases)
        return is_kept_to and sum(count >= 0.4 * self.width for count in rows.values()) > 1

    @property
    def _is_listing(self) -> bool:
        """Whether it is code that is set out in columns, as SQL often is."""
        lines = [" ".join(phrase.text for phrase in row) for row in self.rows]
        return (
            not self.framed
            and sum(bool(_CODE_LINE.search(each)) for each in lines) > len(lines) / 2
        )

    @cached_property
    def is_evident(self) -> bool:
        """Whether it cannot be a list, a form's fields or columns of short lines either."""
        if sum(row[0].text[-1] in ":：" for row in self.full_rows) > len(self.full_rows) / 2:
            return False
        if self._has_measures:
            return self.framed or self.width > 2 or 1 in self.headings
        is_ruled = self.framed or (self.body < len(self.rows) and self.is_ruled_above(self.body))
        return self._is_headed and (is_ruled or bool(self.value_columns))

    @cached_property
    def _has_measures(self) -> bool:
        values = [phrase for row in self.records for phrase in self.values_in(row)]
        columns = ([p.text for p in values if p.column == n] for n in self.value_columns)
        return not all(map(_counts, columns))

    @property
    def _is_headed(self) -> bool:
        """With a heading over each column, and something in each of them for some rows."""
        titles = (p for row in self.rows[: self.body] for p in row if not _PAGE.fullmatch(p.text))
        covered = {n for title in titles for n in title.columns}
        filled = Counter(p.column for row in self.rows[self.body :] for p in row)
        least = min(2, len(self.records))
        return all(n in covered and filled[n] >= least for n in range(1, self.width))


def _counts(texts: Sequence[str]) -> bool:
    """Whether they are page or line numbers, which rise, or the steps of a chart's axis."""
    whole = [[int(n) for n in text.split("-")] for text in texts if _PAGE_NUMBER.fullmatch(text)]
    # Pages may be numbered by chapter, as 2-14 is. Ranges such as 18-24 each begin anew.
    if any(len(each) > 1 for each in whole) and 2 * len({each[0] for each in whole}) > len(whole):
        return _is_even(texts)
    falls = sum(after < before for before, after in pairwise(whole))
    return (len(whole) >= 0.8 * len(texts) and falls <= (len(whole) - 1) / 10) or _is_even(texts)


def _is_even(texts: Sequence[str]) -> bool:
    numbers = [int(re.sub(r"\D", "", text)[:18] or 0) for text in texts]
    steps = {abs(after - before) for before, after in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and steps != {0}
