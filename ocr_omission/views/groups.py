"""Findings as a person meets them: in order, a lost row, paragraph, chart or stamp as one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import TypeVar

from ocr_omission.model.boxes import Box, enclosing, grown, overlap, share_inside
from ocr_omission.model.finding import Finding, Kind, Role
from ocr_omission.model.words import UNSPACED

_Item = TypeVar("_Item")
_Phrase = list[Finding]
"""Neighbouring words of one row."""

# In heights of a line
_WORD_GAP = 1.5
_GUTTER = 0.6
_LINE_GAP = 1.0
_PROSE_WIDTH = 10
_SCATTERED_GAPS: dict[Role, float] = {"figure": 15, "formula": 2}

_IN_CHINESE = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


@dataclass(frozen=True)
class Group:
    rows: Sequence[Sequence[Finding]]

    @property
    def findings(self) -> list[Finding]:
        return [finding for row in self.rows for finding in row]

    @property
    def first(self) -> Finding:
        """The one that speaks for all. A stamp with unread words in it counts as text."""
        return min(self.findings, key=lambda finding: finding.kind == "mark")

    @property
    def kind(self) -> Kind:
        return self.first.kind

    @property
    def role(self) -> Role:
        return self.first.role

    @property
    def box(self) -> Box | None:
        boxes = [finding.box for finding in self.findings if finding.box]
        return enclosing(boxes) if boxes else None

    @property
    def text(self) -> str:
        lines = (" ".join(finding.text for finding in row if finding.text) for row in self.rows)
        return _IN_CHINESE.sub("", "\n".join(filter(None, lines)))

    @property
    def output(self) -> str | None:
        return self.first.output

    @property
    def score(self) -> float:
        return max(finding.score for finding in self.findings if finding.kind == self.kind)


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for group in grouped(findings) for finding in group.findings]


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """Row by row, and a paragraph before the one beside it. What has no place comes last."""
    findings = list(findings)
    parts = [[each] for each in findings if each.box and each.kind != "text"]
    stamps = [part for part in parts if part[0].kind == "mark"]
    by_role: dict[Role, list[Finding]] = defaultdict(list)
    for text in (each for each in findings if each.box and each.kind == "text"):
        stamp = next((part for part in stamps if _is_inside(text.place, part[0].place)), None)
        (stamp or by_role[text.role]).append(text)
    for role, gap in _SCATTERED_GAPS.items():
        parts += _clusters(by_role.pop(role, []), gap)
    parts += [passage for texts in by_role.values() for passage in _passages(texts)]
    groups = [Group(_rows(part, lambda finding: finding.place)) for part in parts]
    placed = [group for row in _rows(groups, lambda g: g.rows[0][0].place) for group in row]
    return placed + [Group([[finding]]) for finding in findings if not finding.box]


def _clusters(texts: Sequence[Finding], gap: float) -> list[list[Finding]]:
    """A chart's labels and a formula's signs keep to no rows, but each has another within reach."""
    reach = gap * median([_height(text.place) for text in texts] or [0])
    clusters: list[tuple[Box, list[Finding]]] = []
    for text in sorted(texts, key=lambda text: text.place.top):
        around, joined, apart = grown(text.place, reach, reach), [text], []
        for box, others in clusters:
            if overlap(around, box):
                joined += others
            else:
                apart.append((box, others))
        clusters = [*apart, (_box(joined), joined)]
    return [cluster for _, cluster in clusters]


def _passages(texts: Sequence[Finding]) -> Iterable[list[Finding]]:
    """A line of prose goes on below itself. Anything shorter belongs to its row."""
    rows = [list(_phrases(row)) for row in _rows(texts, lambda finding: finding.place)]
    passage_of = {id(phrase): [phrase] for row in rows for phrase in row}

    def join(first: _Phrase, second: _Phrase) -> None:
        kept, moved = sorted((passage_of[id(first)], passage_of[id(second)]), key=len)[::-1]
        if kept is not moved:
            kept += moved
            passage_of.update(dict.fromkeys(map(id, moved), kept))

    prose = {id(phrase) for row in rows for phrase in row if _is_long(_box(phrase))}
    for index, row in enumerate(rows):
        # Two rows back, as the lines of the next column may fall between this one's.
        above = [phrase for earlier in rows[max(0, index - 2) : index] for phrase in earlier]
        for upper in (phrase for phrase in above if _is_long(_box(phrase))):
            for lower in (phrase for phrase in row if _follows(_box(upper), _box(phrase))):
                join(upper, lower)
                prose.add(id(lower))
        for left, right in pairwise(row):
            if not (id(left) in prose and id(right) in prose):
                join(left, right)
    passages = {id(passage): passage for passage in passage_of.values()}
    return ([each for phrase in passage for each in phrase] for passage in passages.values())


def _rows(items: Sequence[_Item], box_of: Callable[[_Item], Box]) -> list[list[_Item]]:
    rows: list[list[_Item]] = []
    for item in sorted(
        items, key=lambda item: (box_of(item).top + box_of(item).bottom, box_of(item))
    ):
        if rows and _share_a_row(box_of(rows[-1][-1]), box_of(item)):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [sorted(row, key=box_of) for row in rows]


def _phrases(row: Sequence[Finding]) -> Iterator[_Phrase]:
    phrase = [row[0]]
    for left, right in pairwise(row):
        # A whole line ends at a narrower gap, as columns may stand close.
        widest = _GUTTER if _is_long(left.place) else _WORD_GAP
        if right.place.left - left.place.right > widest * _height(left.place):
            yield phrase
            phrase = []
        phrase.append(right)
    yield phrase


def _share_a_row(a: Box, b: Box) -> bool:
    return abs(a.top + a.bottom - b.top - b.bottom) < min(_height(a), _height(b))


def _follows(upper: Box, lower: Box) -> bool:
    near = lower.top - upper.bottom < _LINE_GAP * min(_height(upper), _height(lower))
    return near and lower.left < upper.right and upper.left < lower.right


def _is_long(box: Box) -> bool:
    return box.width >= _PROSE_WIDTH * _height(box)


def _is_inside(box: Box, other: Box) -> bool:
    return share_inside(box, other) > 0.5


def _box(phrase: _Phrase) -> Box:
    return enclosing(finding.place for finding in phrase)


def _height(box: Box) -> float:
    return box.height
