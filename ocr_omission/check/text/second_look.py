"""Look again before accusing the output: our first reading may be the one that is wrong."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from ocr_omission.check.text.differences import Addition, Change, Differences
from ocr_omission.check.text.letters import Letters
from ocr_omission.check.text.values import TOKEN, Value
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Point
from ocr_omission.model.reading import Line
from ocr_omission.reader.regions import Look

Read = Callable[[Sequence[Point], Look], Line]

_LOOKS = (Look(beside=0.7, squeeze=1.3), Look(beside=0.5, above=-0.1), Look(beside=1, above=0.1))
_SURE = 0.9
_ALIKE = 50


def look_again(differences: Differences, read: Read) -> list[Finding]:
    verdicts = (
        _judge_change(doubt, read) if isinstance(doubt, Change) else _judge_addition(doubt, read)
        for doubt in differences.doubts
    )
    return [*differences.findings, *filter(None, verdicts)]


def _judge_change(change: Change, read: Read) -> Finding | None:
    """No look may side with the output, and two of our readings must agree."""
    votes = [(change.read, change.finding.score)]
    for look in _LOOKS:
        if seen := _value_in(read(change.corners, look), look, change.read.decimal_mark):
            if seen[0].is_kept_by(change.given):
                return None
            votes.append(seen)
    for value, _ in votes:
        scores = [score for other, score in votes if value.is_kept_by(other)]
        if len(scores) >= 3 and max(scores) >= _SURE:
            return replace(change.finding, text=str(value), score=sum(scores) / len(votes))
    return None


def _value_in(line: Line, look: Look, decimal_mark: str) -> tuple[Value, float] | None:
    """The value that stands clear of the margins, which may show parts of its neighbours."""
    margin = look.beside * line.height / (1 + 2 * look.above) / max(1, line.length)
    tokens = [
        token.span()
        for token in TOKEN.finditer(line.text)
        if any(margin < centre < 1 - margin for centre in line.centres[slice(*token.span())])
    ]
    if not tokens:
        return None
    start, end = tokens[0][0], tokens[-1][1]
    return Value.at(line.text, start, end, decimal_mark), min(line.confidences[start:end])


def _judge_addition(addition: Addition, read: Read) -> Finding | None:
    added = Letters([addition.finding.output or ""]).text
    for look in _LOOKS[:2]:
        seen = Letters([read(addition.corners, look).text]).text
        if 2 * len(seen) >= len(added) and fuzz.partial_ratio(added, seen) > _ALIKE:
            return None
    return addition.finding
