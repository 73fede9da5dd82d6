"""What tables are made of: phrases and rules, on a page that has been turned upright.

Distances are in heights of a line.
"""

import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from statistics import median

import numpy as np

from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.reading import Line
from ocr_omission.model.words import Word

_GUTTER, _GUTTER_BETWEEN_VALUES = 0.7, 0.35
SMALL = 0.8
"""The most that the type of a footnote's mark is of the type before it."""

TICKS = {*"✓✔✗✘√×●○■□☑☒☐"}
_VALUE = re.compile(rf"[\W\d]*\d[\W\d]*|[xX{''.join(TICKS)}]")
YEAR = re.compile(r"\W*((19|20)\d\d([^\d.,%].*)?|000\W*)")
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3} \d{3}(?!\d)")
_OPEN_END = re.compile(r"^\d+:$|[a-z] -$")
_LEADERS = {*".·…_-"}


@dataclass(eq=False)
class Phrase:
    """Words of one line with no gutter between them. `words` count within its table."""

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
        return bool(_VALUE.fullmatch(self.text)) and not YEAR.fullmatch(self.text)

    @property
    def middle(self) -> float:
        return self.box.middle

    @property
    def centre(self) -> float:
        return self.box.centre

    def is_tight_over(self, below: "Phrase") -> bool:
        """As the lines of one cell are."""
        return below.box.top - self.box.bottom < below.height / 2

    @property
    def column(self) -> int | None:
        """None if it reaches over several."""
        return self.columns.start if len(self.columns) == 1 else None

    def take(self, other: "Phrase", gap: str = " ") -> None:
        if gap and gap_between(self, other) > _GUTTER_BETWEEN_VALUES:
            self.parts = [*(self.parts or [replace(self)]), other]
        elif self.parts:
            last = replace(self.parts[-1])
            last.take(other, gap)
            self.parts = [*self.parts[:-1], last]
        self.words, self.text = self.words + other.words, self.text + gap + other.text
        self.box = enclosing((self.box, other.box))
        self.__dict__.pop("is_value", None)


Row = list[Phrase]


_Rule = tuple[float, float, float]


class Rules:
    """Drawn lines, each as where it lies, and from where to where it runs."""

    def __init__(self, boxes: Sequence[Box], slack: float) -> None:
        level = [((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0]
        upright = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0]
        self.level, self.upright = _whole(level, slack), _whole(upright, slack)
        self._slack = slack

    def beside(self, left: Phrase, right: Phrase) -> bool:
        reach = left.height / 4
        between = within(self.upright, left.box.right - reach, right.box.left + reach)
        return any(start < left.middle < end for _, start, end in between)

    def passes(self, x: float, phrase: Phrase) -> bool:
        near = within(self.upright, x - phrase.height, x + phrase.height)
        return any(start < phrase.middle < end for _, start, end in near)

    def under(self, above: Phrase, below: Phrase) -> bool:
        """An underline of one of them is no rule."""
        x0, x1 = min(above.box.left, below.box.left), max(above.box.right, below.box.right)
        return any(
            start < x0 + above.height and x1 - above.height < end and end - start > x1 - x0
            for _, start, end in within(self.level, above.middle, below.middle)
        )

    def underline(self, phrase: Phrase) -> tuple[float, float] | None:
        """From where to where a rule runs close under it."""
        x = phrase.centre
        below = within(self.level, phrase.middle, phrase.box.bottom + phrase.height)
        return next(((start, end) for _, start, end in below if start < x < end), None)

    def ceiling(self, phrase: Phrase) -> float:
        """Where the nearest rule over it lies."""
        x = phrase.centre
        above = reversed(within(self.level, -math.inf, phrase.middle))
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
            box = Box(x0[level].min(), y0[upright].min(), x1[level].max(), y1[upright].max())
            inner = (box[0] + 2 * slack < x[upright]) & (x[upright] < box[2] - 2 * slack)
            if level.sum() >= 3 and inner.any():
                yield box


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


def within(rules: Sequence[_Rule], low: float, high: float) -> Sequence[_Rule]:
    return rules[bisect(rules, (low,)) : bisect(rules, (high,))]


def phrases_of(
    words: Sequence[Word], lines: Sequence[Line], rules: Sequence[Box]
) -> Iterator[tuple[list[Phrase], Rules]]:
    """For each way in which text runs on the page, turned upright."""
    by_turn = defaultdict(list)
    for number, run in groupby(range(len(words)), key=lambda n: words[n].line):
        (x0, y0), *_, (x1, y1) = lines[number].corners
        turn = round(math.atan2(x0 - x1, y1 - y0) / (math.pi / 2)) % 4
        by_turn[turn].append((lines[number], [n for n in run if words[n].text]))
    for turn, each in by_turn.items():
        angle = turn * math.pi / 2 + _skew([line for line, _ in each])
        height = median(line.height for line, _ in each)
        drawn = Rules([_turned(rule, angle) for rule in rules], height / 3)
        phrases = [p for line, run in each for p in _cut(words, run, line, angle, drawn)]
        yield _with_notes_joined(phrases), drawn


def _skew(lines: Sequence[Line]) -> float:
    longest = sorted(lines, key=lambda line: -line.length)[: len(lines) // 4 + 1]
    tops = (line.corners[:2] for line in longest)
    angles = (math.atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in tops)
    return median((angle + math.pi / 4) % (math.pi / 2) - math.pi / 4 for angle in angles)


def _turned(box: Box, angle: float) -> Box:
    cos, sin = math.cos(angle), math.sin(angle)
    x, y, across, down = (
        box.centre,
        box.middle,
        box.width,
        box.height,
    )
    x, y = x * cos + y * sin, y * cos - x * sin
    if abs(sin) > abs(cos):
        across, down = down, across
    return Box(x - across / 2, y - down / 2, x + across / 2, y + down / 2)


def _cut(
    words: Sequence[Word], run: Sequence[int], line: Line, angle: float, rules: Rules
) -> Iterator[Phrase]:
    """A line, cut at wide gaps, rules and rows of dots."""
    pieces: list[Phrase] = []
    height = line.height
    for text, group in groupby(run, key=lambda n: words[n].text):
        same = list(group)
        for n in () if text in _LEADERS and _is_leader(words, same, height) else same:
            piece = Phrase([n], text, _turned(words[n].box or line.box, angle), height)
            goes_on = pieces and not words[n].gap and gap_between(pieces[-1], piece) < _GUTTER
            # Only in Chinese does a cell begin without a space.
            if goes_on and (text.isascii() or not rules.beside(pieces[-1], piece)):
                pieces[-1].take(piece, "")
            else:
                pieces.append(piece)
    phrase = None
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if phrase and before:
            numeric = before.is_value and (piece.is_value or is_currency(piece.text))
            numeric &= not _THOUSANDS.search(f"{before.text} {piece.text}")
            # A PDF's own lines already end at gutters.
            gutter = _GUTTER_BETWEEN_VALUES if numeric else _GUTTER * (1 + line.exact)
            if gap_between(before, piece) < gutter and not rules.beside(before, piece):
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


def gap_between(one: Phrase, other: Phrase) -> float:
    return max(other.box.left - one.box.right, one.box.left - other.box.right) / max(one.height, 1)


def _with_notes_joined(phrases: list[Phrase]) -> list[Phrase]:
    """A footnote's mark may be read as a line of its own, in small type just after a phrase."""
    by_end = sorted(phrases, key=lambda phrase: phrase.box.right)
    ends, taken = [phrase.box.right for phrase in by_end], set()
    usual = median([phrase.height for phrase in phrases] or [0])
    for mark in (each for each in phrases if len(each.text) < 8 and each.height < SMALL * usual):
        x = mark.box.left
        for phrase in by_end[bisect(ends, x - usual) : bisect(ends, x + usual / 4)]:
            is_level = phrase.box.top - usual / 4 < mark.middle < phrase.box.bottom
            if is_level and mark.height < SMALL * phrase.height:
                top, bottom = phrase.box[1::2]
                phrase.take(replace(mark, box=Box(x, top, mark.box.right, bottom)))
                taken.add(mark)
                break
    return [phrase for phrase in phrases if phrase not in taken]


def with_signs_joined(row: Row, rules: Rules) -> Row:
    """A currency sign, a bullet or the number of a list's item makes no column of its own."""
    joined_up = row[:1]
    for phrase in row[1:]:
        last = joined_up[-1]
        marks = (
            (LIST_MARKER.fullmatch(last.text) or not (last.text[1:] or last.text.isalnum()))
            and gap_between(last, phrase) < 2
            and phrase.text[0].isalpha()
        )
        touches = gap_between(last, phrase) < 0.1 or (
            phrase.text in ("%", ")", ")%") and last.is_value
        )
        is_sum = is_currency(last.text) and (phrase.is_value or phrase.text in "-–—")
        # As in 1: 3, or 1-80 kWh - $50.
        goes_on = _OPEN_END.search(last.text) and phrase.is_value and gap_between(last, phrase) < 2
        if is_sum or ((marks or touches or goes_on) and not rules.beside(last, phrase)):
            last.take(phrase)
        else:
            joined_up.append(phrase)
    return joined_up
