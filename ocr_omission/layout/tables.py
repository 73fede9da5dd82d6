"""The tables of a page, from geometry alone: phrases that stand level, between shared gutters.

A table's rows here are lines of print, so a wrapped cell takes several. Distances are in heights
of a line, and places are those on the page once it is turned upright.
"""

import math
import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations, groupby, pairwise
from statistics import median

import numpy as np

from ocr_omission.model.boxes import enclosing, overlap
from ocr_omission.model.page import Box
from ocr_omission.model.reading import Line
from ocr_omission.model.words import Word

_GUTTER, _GUTTER_BETWEEN_VALUES = 0.7, 0.35
_LEVEL = 0.45
_LEADING = 0.7
_ROW_REACH = 3
_PROSE_LENGTH = 12
SMALL = 0.8
"""The most that the type of a footnote's mark is of the type before it."""

TICKS = {*"✓✔✗✘√×●○■□☑☒☐"}
_VALUE = re.compile(rf"[\W\d]*\d[\W\d]*|[xX{''.join(TICKS)}]")
_YEAR = re.compile(r"\W*((19|20)\d\d([^\d.,%].*)?|000\W*)")
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3} \d{3}(?!\d)")
_MARKER = re.compile(r"[^\w\s]|[(（]?(\d{1,2}|[a-z]|[ivx]+)[.)）、]")
_CAPTION = re.compile(
    r"(?i)(table|tab\.|exhibit|fig(ure|\.)|表|图)\s*[A-Z]?[-.]?\d|(source|note)s?:"
)
_PAGE = re.compile(r"(?i)pages?( no\.?)?|页[码次]?")
_LEADERS = {*".·…_-"}


@dataclass(eq=False)
class Phrase:
    """Words of one line with no gutter between them. `words` are positions in the document."""

    words: list[int]
    text: str
    box: Box
    height: float
    row: int = 0
    columns: range = range(1)
    parts: Sequence["Phrase"] = ()
    """What it was made of, where more than a space stands between them."""

    @cached_property
    def is_value(self) -> bool:
        """A number or a tick. A year is more often a heading."""
        return bool(_VALUE.fullmatch(self.text)) and not _YEAR.fullmatch(self.text)

    @property
    def middle(self) -> float:
        return (self.box[1] + self.box[3]) / 2

    @property
    def centre(self) -> float:
        return (self.box[0] + self.box[2]) / 2

    def is_tight_over(self, below: "Phrase") -> bool:
        """As the lines of one cell are."""
        return below.box[1] - self.box[3] < below.height / 2

    @property
    def column(self) -> int | None:
        """None if it reaches over several."""
        return self.columns.start if len(self.columns) == 1 else None

    def take(self, other: "Phrase", gap: str = " ") -> None:
        if gap and _gap(self, other) > _GUTTER_BETWEEN_VALUES:
            self.parts = [*(self.parts or [replace(self)]), other]
        elif self.parts:
            last = replace(self.parts[-1])
            last.take(other, gap)
            self.parts = [*self.parts[:-1], last]
        self.words, self.text = self.words + other.words, self.text + gap + other.text
        self.box = enclosing((self.box, other.box))
        self.__dict__.pop("is_value", None)


Row = list[Phrase]


class Rules:
    """Drawn lines, each as where it lies, and from where to where it runs."""

    def __init__(self, boxes: Sequence[Box], slack: float) -> None:
        level = [((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0]
        upright = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0]
        self.level, self.upright = _whole(level, slack), _whole(upright, slack)
        self._slack = slack

    def beside(self, left: Phrase, right: Phrase) -> bool:
        reach = left.height / 4
        between = _within(self.upright, left.box[2] - reach, right.box[0] + reach)
        return any(start < left.middle < end for _, start, end in between)

    def passes(self, x: float, phrase: Phrase) -> bool:
        near = _within(self.upright, x - phrase.height, x + phrase.height)
        return any(start < phrase.middle < end for _, start, end in near)

    def under(self, above: Phrase, below: Phrase) -> bool:
        """An underline of one of them is no rule."""
        x0, x1 = min(above.box[0], below.box[0]), max(above.box[2], below.box[2])
        return any(
            start < x0 + above.height and x1 - above.height < end and end - start > x1 - x0
            for _, start, end in _within(self.level, above.middle, below.middle)
        )

    def underline(self, phrase: Phrase) -> tuple[float, float] | None:
        """From where to where a rule runs close under it."""
        x = phrase.centre
        below = _within(self.level, phrase.middle, phrase.box[3] + phrase.height)
        return next(((start, end) for _, start, end in below if start < x < end), None)

    def ceiling(self, phrase: Phrase) -> float:
        """Where the nearest rule over it lies."""
        x = phrase.centre
        above = reversed(_within(self.level, -math.inf, phrase.middle))
        return next((y for y, start, end in above if start < x < end), -math.inf)

    def frames(self) -> Iterator[Box]:
        """Of each net of lines that has a line inside it both ways."""
        if len(self.level) < 3 or not self.upright:
            return
        (y, x0, x1), (x, y0, y1) = np.array(self.level).T[:, :, None], np.array(self.upright).T
        slack = self._slack
        meets = (x0 - slack < x) & (x < x1 + slack) & (y0 - slack < y) & (y < y1 + slack)
        waiting = meets.any(axis=1)
        while waiting.any():
            level = np.arange(len(waiting)) == waiting.argmax()
            while (more := meets[:, meets[level].any(axis=0)].any(axis=1)).sum() > level.sum():
                level = more
            waiting &= ~level
            upright = meets[level].any(axis=0)
            box = x0[level].min(), y0[upright].min(), x1[level].max(), y1[upright].max()
            inner = (box[0] + 2 * slack < x[upright]) & (x[upright] < box[2] - 2 * slack)
            if level.sum() >= 3 and inner.any():
                yield box


_Rule = tuple[float, float, float]


def _whole(pieces: list[_Rule], slack: float) -> list[_Rule]:
    """A table's lines are often drawn cell by cell."""
    tracks: list[list[_Rule]] = []
    for piece in sorted(pieces):
        if not tracks or piece[0] - tracks[-1][0][0] > slack:
            tracks.append([])
        tracks[-1].append(piece)
    rules: list[_Rule] = []
    for track in tracks:
        first = len(rules)
        for at, start, end in sorted(track, key=lambda piece: piece[1]):
            if len(rules) > first and start < rules[-1][2] + slack:
                rules[-1] = (*rules[-1][:2], max(end, rules[-1][2]))
            else:
                rules.append((at, start, end))
    return sorted(rules)


def _within(rules: Sequence[_Rule], low: float, high: float) -> Sequence[_Rule]:
    return rules[bisect(rules, (low,)) : bisect(rules, (high,))]


@dataclass(eq=False)
class Table:
    rows: list[Row]
    rules: Rules
    framed: bool = False
    width: int = field(init=False)

    def __post_init__(self) -> None:
        gutters = _gutters(self.rows, self.rules, self.framed)
        self.width = len(gutters) + 1
        self.rows = [_in_columns(row, gutters, self.framed) for row in self.rows]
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
                if [p for p in row if start < p.centre < end] == [phrase] and start > self.box[
                    0
                ] + phrase.height:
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
            phrase.box[0] - below.box[0],
            phrase.box[2] - below.box[2],
            phrase.centre - below.centre,
        )
        is_aligned = min(map(abs, offsets)) < phrase.height / 2 and below.column is not None
        return (
            is_aligned
            and (self.framed or phrase.is_tight_over(below))
            and not self.rules.under(phrase, below)
        )

    def _centred_over(
        self, phrase: Phrase, extents: dict[int, tuple[float, ...]], gutters: Sequence[float]
    ) -> Sequence[int]:
        row = self.rows[phrase.row]
        walls = [x for x in gutters if self.rules.passes(x, phrase)]
        middles = {n: (x0 + x1) / 2 for n, (x0, x1) in sorted(extents.items())}
        room = bisect(walls, phrase.centre)
        within = [n for n, x in middles.items() if bisect(walls, x) == room]
        if (
            walls
            and [p for p in row if bisect(walls, p.centre) == room] == [phrase]
            and len(row) > 1
        ):
            return within
        near = [n for n in within if min(row, key=lambda p: abs(p.centre - middles[n])) is phrase]
        centred = [
            (first, last)
            for first, last in combinations(near, 2)
            if abs((extents[first][0] + extents[last][1]) / 2 - phrase.centre) < 1.5 * phrase.height
        ]
        return max(centred, key=lambda span: span[1] - span[0], default=())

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
        while first > start and self._is_name_only(first - 1):
            if ruled and not self.is_ruled_above(first - 1) and first - 1 < ruled[0]:
                break
            first -= 1
        if first >= start:
            return first
        # Headings may be numbers too.
        top = self.full_rows[0]
        is_ruled_off = start + 1 < len(self.rows) and self.is_ruled_above(
            start
        ) > self.is_ruled_above(start + 1)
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
        rules = _within(self.rules.level, above.middle, below.middle)
        x0, _, x1, _ = self.box
        return sum(max(0, min(end, x1) - max(start, x0)) for _, start, end in rules) > 0.9 * (
            x1 - x0
        )

    @cached_property
    def records(self) -> list[Row]:
        """The rows that say something of what they name."""
        rows = [row for row in self.full_rows if row[0].row >= self.body]
        return [row for row in rows if self.values_in(row) or not self.value_columns]

    @property
    def is_table(self) -> bool:
        """And no form, table of contents or chart, which keep to no columns or only count."""
        if self.width < 2 or len(self.full_rows) < 3 - (self.framed and self.width > 2):
            return False
        body = [row for row in self.full_rows if row[0].row >= self.body]
        kept = sum(len({phrase.column for phrase in row} - {None}) for row in body)
        is_named = sum(not row[0].is_value for row in self.full_rows) > 1 or len(self.headings) > 1
        filled = (0.4 if is_named and self.is_evident else 0.8) * len(body) * self.width
        if kept < max(0.8 * sum(map(len, body)), filled, 3) or len(self.records) < len(body) / 3:
            return False
        return self._has_measures or self._is_headed or not (self.value_columns or self.framed)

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


def _in_columns(row: Row, gutters: Sequence[float], framed: bool) -> Row:
    """With the words of a justified line as one phrase again."""
    placed: Row = []
    for phrase in chain(*(_parted(each, gutters) for each in row)) if len(row) > 1 else row:
        x0, _, x1, _ = phrase.box
        slack = min(phrase.height / 4, (x1 - x0) / 2)
        phrase.columns = range(bisect(gutters, x0 + slack), bisect(gutters, x1 - slack) + 1)
        left = placed[-1] if placed and placed[-1].columns == phrase.columns else None
        if left and not (left.is_value and phrase.is_value) and (framed or _gap(left, phrase) < 2):
            left.take(phrase)
        else:
            placed.append(phrase)
    return placed


def _parted(phrase: Phrase, gutters: Sequence[float]) -> Sequence[Phrase]:
    """Headings may be set so close that only the columns under them tell them apart."""
    columns = {bisect(gutters, part.centre) for part in phrase.parts}
    is_parted = len(columns) == len(phrase.parts) > 1 and not is_currency(phrase.parts[0].text)
    return phrase.parts if is_parted else [phrase]


def _counts(texts: Sequence[str]) -> bool:
    """Whether they are page or line numbers, which rise, or the steps of a chart's axis."""
    whole = [int(text[:9]) for text in texts if text.isdecimal()]
    falls = sum(after < before for before, after in pairwise(whole))
    return (len(whole) >= 0.8 * len(texts) and falls <= (len(whole) - 1) / 10) or _is_even(texts)


def _is_even(texts: Sequence[str]) -> bool:
    numbers = [int(re.sub(r"\D", "", text)[:18] or 0) for text in texts]
    steps = {abs(after - before) for before, after in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and steps != {0}


def tables_of(
    words: Sequence[Word], chosen: Iterable[int], lines: Sequence[Line], rules: Sequence[Box]
) -> Iterator[Table]:
    """Those that are made of the `chosen` words, which are all on the page that has these rules."""
    by_turn = defaultdict(list)
    for number, run in groupby(chosen, key=lambda n: words[n].line):
        (x0, y0), *_, (x1, y1) = lines[number].corners
        turn = round(math.atan2(x0 - x1, y1 - y0) / (math.pi / 2)) % 4
        by_turn[turn].append((lines[number], [n for n in run if words[n].text]))
    for turn, each in by_turn.items():
        angle = turn * math.pi / 2 + _skew([line for line, _ in each])
        height = median(line.height for line, _ in each)
        drawn = Rules([_turned(rule, angle) for rule in rules], height / 3)
        phrases = [p for line, run in each for p in _phrases(words, run, line, angle, drawn)]
        yield from (table for table in _tables(_with_notes_joined(phrases), drawn) if table.is_table)


def _skew(lines: Sequence[Line]) -> float:
    longest = sorted(lines, key=lambda line: -line.length)[: len(lines) // 4 + 1]
    tops = (line.corners[:2] for line in longest)
    angles = (math.atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in tops)
    return median((angle + math.pi / 4) % (math.pi / 2) - math.pi / 4 for angle in angles)


def _turned(box: Box, angle: float) -> Box:
    cos, sin = math.cos(angle), math.sin(angle)
    x, y, across, down = (
        (box[0] + box[2]) / 2,
        (box[1] + box[3]) / 2,
        box[2] - box[0],
        box[3] - box[1],
    )
    x, y = x * cos + y * sin, y * cos - x * sin
    if abs(sin) > abs(cos):
        across, down = down, across
    return x - across / 2, y - down / 2, x + across / 2, y + down / 2


def _phrases(
    words: Sequence[Word], run: Sequence[int], line: Line, angle: float, rules: Rules
) -> Iterator[Phrase]:
    """A line, cut at wide gaps, rules and rows of dots."""
    pieces: list[Phrase] = []
    height = line.height
    for text, group in groupby(run, key=lambda n: words[n].text):
        same = list(group)
        for n in () if text in _LEADERS and _is_leader(words, same, height) else same:
            piece = Phrase([n], text, _turned(words[n].box or line.box, angle), height)
            if pieces and not words[n].gap and _gap(pieces[-1], piece) < _GUTTER:
                if text.isascii() or not rules.beside(pieces[-1], piece):
                    pieces[-1].take(piece, "")
                    continue
            pieces.append(piece)
    phrase = None
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if phrase and before:
            numeric = before.is_value and (piece.is_value or is_currency(piece.text))
            numeric &= not _THOUSANDS.search(f"{before.text} {piece.text}")
            # A PDF's own lines already end at gutters.
            gutter = _GUTTER_BETWEEN_VALUES if numeric else _GUTTER * (1 + line.exact)
            if _gap(before, piece) < gutter and not rules.beside(before, piece):
                phrase.take(piece)
                continue
            yield phrase
        phrase = Phrase(piece.words, piece.text, piece.box, height)
    if phrase:
        yield phrase


def _is_leader(words: Sequence[Word], same: Sequence[int], height: float) -> bool:
    """Dashes that stand for empty cells are further apart."""
    first, last = words[same[0]].box, words[same[-1]].box
    return len(same) > 3 and math.dist(first or (), last or ()) < 1.5 * height * len(same)


def is_currency(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _gap(one: Phrase, other: Phrase) -> float:
    return max(other.box[0] - one.box[2], one.box[0] - other.box[2]) / max(one.height, 1)


def _with_notes_joined(phrases: list[Phrase]) -> list[Phrase]:
    """A footnote's mark may be read as a line of its own, in small type just after a phrase."""
    by_end = sorted(phrases, key=lambda phrase: phrase.box[2])
    ends, taken = [phrase.box[2] for phrase in by_end], set()
    usual = median([phrase.height for phrase in phrases] or [0])
    for mark in (each for each in phrases if len(each.text) < 8 and each.height < SMALL * usual):
        x = mark.box[0]
        for phrase in by_end[bisect(ends, x - usual) : bisect(ends, x + usual / 4)]:
            is_level = phrase.box[1] - usual / 4 < mark.middle < phrase.box[3]
            if is_level and mark.height < SMALL * phrase.height:
                top, bottom = phrase.box[1::2]
                phrase.take(replace(mark, box=(x, top, mark.box[2], bottom)))
                taken.add(mark)
                break
    return [phrase for phrase in phrases if phrase not in taken]


def _rows(phrases: Iterable[Phrase]) -> list[Row]:
    rows: list[Row] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        first = rows[-1][0] if rows else None
        if not first or phrase.middle - first.middle > _LEVEL * max(first.height, phrase.height):
            rows.append([])
        rows[-1].append(phrase)
    return [sorted(row, key=lambda phrase: phrase.box[0]) for row in rows]


def _with_signs_joined(row: Row, rules: Rules) -> Row:
    """A currency sign, a bullet or the number of a list's item makes no column of its own."""
    joined_up = row[:1]
    for phrase in row[1:]:
        last = joined_up[-1]
        marks = _MARKER.fullmatch(last.text) and _gap(last, phrase) < 2 and phrase.text[0].isalpha()
        touches = _gap(last, phrase) < 0.1 or (phrase.text in ("%", ")", ")%") and last.is_value)
        if is_currency(last.text) or ((marks or touches) and not rules.beside(last, phrase)):
            last.take(phrase)
        else:
            joined_up.append(phrase)
    return joined_up


def _tables(phrases: list[Phrase], rules: Rules) -> Iterator[Table]:
    for frame in rules.frames():
        inside = {
            p for p in phrases if frame[1] < p.middle < frame[3] and overlap(p.box, frame) > 0.5
        }
        rows = [
            _with_signs_joined(row, rules)
            for row in _rows(replace(p) for p in phrases if p in inside)
        ]
        if sum(len(row) > 1 for row in rows) > 1 and (table := Table(rows, rules, True)).is_table:
            phrases = [phrase for phrase in phrases if phrase not in inside]
            yield table
    prose = _prose(phrases)
    in_prose = {phrase for paragraph in prose for phrase in paragraph}
    walls = [enclosing(phrase.box for phrase in paragraph) for paragraph in prose]
    rows = [
        _with_signs_joined(part, rules)
        for row in _rows(phrase for phrase in phrases if phrase not in in_prose)
        for part in _between(row, walls)
    ]
    for stack in _stacks(rows, walls):
        if sum(len(row) > 1 for row in stack) > 2:
            yield _without_neighbours(Table(_trimmed(stack), rules))


def _without_neighbours(table: Table) -> Table:
    """A few words of the text beside a table make no column of it."""
    edges = {0, table.width - 1} - {*table.headings, *table.value_columns}
    filled = Counter(phrase.columns.start for phrase in table.phrases)
    sparse = {n for n in edges if filled[n] < len(table.full_rows) / 8}
    rows = [[p for p in row if p.columns.start not in sparse] for row in table.rows]
    if not sparse or sum(len(row) > 1 for row in rows) < 3:
        return table
    return Table(_trimmed([*filter(None, rows)]), table.rules)


def _prose(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Long lines, set close under each other. Those that end level with values name rows."""
    paragraphs: list[list[Phrase]] = []
    growing: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        x0, y0, x1, _ = phrase.box
        growing = [each for each in growing if y0 - each[-1].box[3] < _LEADING * phrase.height]
        above = (each for each in growing if abs(each[-1].box[0] - x0) < 3 * phrase.height)
        paragraph = next(above, [])
        is_long = x1 - x0 > _PROSE_LENGTH * phrase.height
        if paragraph and not is_long:
            growing.remove(paragraph)
        elif is_long and not paragraph:
            paragraphs.append(paragraph)
            growing.append(paragraph)
        paragraph.append(phrase)
    values = sorted((phrase.middle, phrase.box[0]) for phrase in phrases if phrase.is_value)

    def names_a_row(line: Phrase) -> bool:
        low, high = (bisect(values, (line.middle + way * line.height / 5,)) for way in (-1, 1))
        return any(x > line.box[2] for _, x in values[low:high])

    return [p for p in paragraphs if len(p) > 2 and sum(map(names_a_row, p)) < len(p) / 3]


def _between(row: Row, walls: Sequence[Box]) -> Iterator[Row]:
    """What stands beside a paragraph is not in a row with what stands on its other side."""
    reach = row[0].height * _ROW_REACH / 2
    near = [wall for wall in walls if wall[1] - reach < row[0].middle < wall[3] + reach]
    level = [wall for wall in near if wall[1] < row[0].middle < wall[3]]

    def side(phrase: Phrase) -> int:
        return sum(wall[0] < phrase.box[0] for wall in level)

    return (list(part) for _, part in groupby(row, key=side))


def _stacks(rows: Sequence[Row], walls: Sequence[Box]) -> list[list[Row]]:
    """Rows that follow each other closely, with no prose or caption between them."""
    stacks: list[list[Row]] = []
    growing: list[list[Row]] = []
    for row in rows:
        x0, y0, x1, _ = enclosing(phrase.box for phrase in row)
        height = max(phrase.height for phrase in row)
        growing = [each for each in growing if y0 - each[-1][0].box[3] < _ROW_REACH * height]
        over = [each for each in growing if any(_reaches(above, x0, x1) for above in each[-4:])]
        stack = over[0] if over else []
        for other in over[1:]:
            # Headings that are set at different heights begin apart.
            if sum(len(each) > 1 for each in other) < 3 or len(stack) < 3:
                stack[:] = sorted(stack + other, key=lambda each: each[0].middle)
                other.clear()
        growing = [each for each in growing if each not in over]
        if _CAPTION.match(row[0].text):
            continue
        between = (x0, stack[-1][0].middle, x1, y0) if stack else None
        if not between or any(overlap(between, wall) for wall in walls) or not _goes_on(stack, row):
            # A heading may stand alone above the first full row.
            stack = [*reversed([*_lone(reversed(stack))])]
            stacks.append(stack)
        stack.append(row)
        growing.append(stack)
    return stacks


def _reaches(row: Row, x0: float, x1: float) -> bool:
    return row[0].box[0] < x1 and x0 < row[-1].box[2]


def _lone(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if len(row) > 1:
            return
        yield row


def _goes_on(stack: Sequence[Row], row: Row) -> bool:
    """After a break, a row must fit the columns. Under values, a new header is a new table."""
    full = [each for each in stack[-30:] if len(each) > 1]
    if len(row) == 1 or not full:
        return True
    widest, lone = max(reversed(full), key=len), [*_lone(reversed(stack))]


    def under(phrase: Phrase) -> list[Phrase]:
        return [other for other in widest if _gap(phrase, other) < 0]

    if any(len(under(phrase)) == len(widest) for (phrase,) in lone):
        return False
    pitches = [b[0].middle - a[0].middle for a, b in pairwise(stack[-8:])]
    pitch, height = row[0].middle - stack[-1][0].middle, row[0].height
    is_apart = pitch > median(pitches or [height]) + height
    is_bridged = any(len(under(phrase)) > 1 for (phrase,) in lone)
    is_break = is_apart or is_bridged
    if any(p.is_value for p in full[-1][1:]) and not any(p.is_value for p in row):
        is_dated = any(_YEAR.fullmatch(p.text) for p in row[1:]) and lone and len(full) > 2
        return not (is_break or is_dated)
    if not is_break:
        return True
    if len(full) > 2 and is_bridged and row[0].text == full[0][0].text:
        return False
    partners = [under(phrase) for phrase in row]
    if len(full) < 3 and not is_bridged:
        return sum(map(bool, partners)) > 1
    return len({each[0] for each in partners if len(each) == 1}) >= 0.8 * len(row)


def _trimmed(stack: Sequence[Row]) -> list[Row]:
    """Without the lone lines at its ends, but for headings, and the ends of wrapped cells."""
    full = [n for n, row in enumerate(stack) if len(row) > 1]
    first, last = full[0], full[-1]
    widest = max(stack, key=len)

    def is_close(above: int, reach: float) -> bool:
        lower = stack[above + 1][0]
        return lower.box[1] - stack[above][0].box[3] < reach * lower.height

    while first and stack[first - 1][0].box[0] > widest[0].box[2] and is_close(first - 1, 1):
        first -= 1
    while last + 1 < len(stack) and is_close(last, _LEADING / 2):
        (phrase,) = stack[last + 1]
        if not phrase.text[0].islower() or sum(_gap(phrase, p) < 0 for p in widest) != 1:
            break
        last += 1
    return list(stack[first : last + 1])


def _gutters(rows: Sequence[Row], rules: Rules, framed: bool) -> list[float]:
    """The fewest upright lines that part the phrases of every row, and cut through the fewest."""
    starts = np.array([phrase.box[0] for row in rows for phrase in row])
    rows = [row for row in rows if len(row) > 1]
    boxes = np.array([phrase.box for row in rows for phrase in row])
    # Within a frame, a gap in text without a rule is that of a justified line.
    pairs = [pair for row in rows for pair in pairwise(row)]
    parted = [
        (a, b) for a, b in pairs if not framed or b.is_value or rules.beside(a, b) or _gap(a, b) > 4
    ]
    gaps = np.array(
        [(a.box[2] - a.height / 8, b.box[0] + b.height / 8) for a, b in parted]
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

    cut, gutters = holding(boxes[:, ::2]), []
    for x in drawn if framed else ():
        starts = starts[starts > max(gutters, default=-math.inf)]
        if (starts < x).any() and (starts > x).any():
            gutters.append(x)
            gaps = gaps[(x <= gaps[:, 0]) | (gaps[:, 1] < x)]
    while len(gaps) and (gain := holding(gaps) - cut + merit).max() >= 1:
        gutters.append(x := float(places[gain.argmax()]))
        gaps = gaps[(x <= gaps[:, 0]) | (gaps[:, 1] < x)]
    return sorted(gutters)
