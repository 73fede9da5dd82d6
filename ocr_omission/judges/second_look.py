"""Look again before reporting a fault: our first reading may be the one that is wrong."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Protocol

from rapidfuzz import fuzz

from ocr_omission.judges.findings import Doubt, Part
from ocr_omission.model.boxes import Box, Point
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Page
from ocr_omission.model.reading import Line
from ocr_omission.model.values import TOKEN, Value
from ocr_omission.model.words import letters_of, split_words
from ocr_omission.reader.regions import Look, read_region

Read = Callable[[Sequence[Point], Look], Line]

_LOOKS = (Look(beside=0.7, squeeze=1.3), Look(beside=0.5, above=-0.1), Look(beside=1, above=0.1))
_SURE = 0.9
_SURE_TO_FIX = 0.98
_ALIKE = 50
_AMOUNT = re.compile(r"\$?[\d,]+\.\d+")
_LOOKS_LIKE = {"S": "$5", "O": "0", "C": "0", "Q": "0", "I": "1", "l": "1", "G": "6", "B": "8"}
_SPACED_SIGN = 0.8
"""How much further to look for a sign that is a space apart, in heights of the line."""


class Reader(Protocol):
    @property
    def page(self) -> Page: ...

    def read_parts(self, parts: Sequence[Box]) -> list[Line]: ...


def confirmed(parts: Sequence[Part], reader: Reader) -> list[Part]:
    """Return the parts that are in no doubt, or that a second look bears out."""
    read_unread = cache(lambda box: reader.read_parts([box]))
    grey = cache(lambda: reader.page.grey())
    kept = []
    for part in parts:
        if not part.doubt:
            kept.append(part)
        elif part.doubt.unread:
            kept += [part] * _is_unexplained(part.finding, map(read_unread, part.doubt.unread))
        elif seen := look_again(part, part.doubt, partial(read_region, grey())):
            kept.append(seen)
    return kept


def _is_unexplained(finding: Finding, pictures: Iterable[Sequence[Line]]) -> bool:
    """Spare words are explained by pictures that show them, or show what we cannot read."""
    output = finding.output or ""
    wanting = [key for _, span in split_words(output) if (key := letters_of(output[slice(*span)]))]
    letters, room = sum(map(len, wanting)), 0.0
    for lines in pictures:
        seen = letters_of(" ".join(line.text for line in lines))
        wanting = [key for key in wanting if fuzz.partial_ratio(key, seen) < 80]
        room += sum(
            2 * each.length / each.height
            for each in lines
            if not each.legible and each.presence > 0.5
        )
        if sum(map(len, wanting)) - room < letters / 3:
            return False
    return True


def look_again(part: Part, doubt: Doubt, read: Read) -> Part | None:
    """Return the part if it is borne out. It keeps its edit only if every look is sure."""
    finding = part.finding
    if finding.kind == "invented":
        return part._replace(edit=None) if _is_absent(finding, doubt, read) else None
    if _is_our_misreading(finding):
        return None
    scores, dissent = [finding.score], 0
    for look in _LOOKS:
        if doubt.values and " " in doubt.values[0].before:
            look = replace(look, beside=look.beside + _SPACED_SIGN)
        line = read(doubt.corners, look)
        is_ours, is_theirs, score = _seen(finding, doubt, line, _middle(line, look))
        dissent += not is_ours
        if is_theirs or dissent > (finding.change != "word"):
            return None
        scores += [score] * is_ours
    if max(scores) < _SURE:
        return None
    certain = not dissent and min(scores) >= _SURE_TO_FIX
    seen = replace(finding, score=round(sum(scores) / 4, 3))
    return part._replace(finding=seen, edit=part.edit if certain else None)


def _is_our_misreading(finding: Finding) -> bool:
    """Say whether we read a letter within an amount, where the output has what it looks like."""
    output = finding.output or ""
    if not (_AMOUNT.fullmatch(output) and len(output) == len(finding.text)):
        return False
    pairs = [pair for pair in zip(finding.text, output, strict=True) if pair[0] != pair[1]]
    return bool(pairs) and all(theirs in _LOOKS_LIKE.get(ours, "") for ours, theirs in pairs)


def _middle(line: Line, look: Look) -> tuple[int, int] | None:
    """The words that stand clear of the margins, which may show parts of their neighbours."""
    margin = look.beside * line.height / (1 + 2 * look.above) / max(1, line.length)
    inside = [at for at, centre in enumerate(line.centres) if margin < centre < 1 - margin]
    tokens = [
        token.span()
        for token in TOKEN.finditer(line.text)
        if inside and token.start() <= inside[-1] and inside[0] < token.end()
    ]
    return (tokens[0][0], tokens[-1][1]) if tokens else None


def _seen(
    finding: Finding, doubt: Doubt, line: Line, middle: tuple[int, int] | None
) -> tuple[bool, bool, float]:
    """Whether this look agrees with our first, whether with the output, and how sure it is."""
    text, output = finding.text, finding.output or ""
    if doubt.values and middle:
        ours, theirs = doubt.values
        seen = Value.at(line.text, *middle, ours.decimal_mark)
        agrees = seen.is_kept_by(ours) and ours.is_kept_by(seen)
        return agrees, seen.is_kept_by(theirs), min(line.confidences[slice(*middle)])
    if finding.change == "sign":
        return text in line.text, False, line.confidence()
    letters, one, other = letters_of(line.text), letters_of(text), letters_of(output)
    if one == other:  # Only their accents differ.
        return text in line.text, False, line.confidence()
    agrees = one in letters and not (one in other and other in letters)
    return agrees, bool(other) and other in letters and not agrees, line.confidence()


def _is_absent(finding: Finding, doubt: Doubt, read: Read) -> bool:
    added = letters_of(finding.output or "")
    for look in _LOOKS[:2]:
        seen = letters_of(read(doubt.corners, look).text)
        if 2 * len(seen) >= len(added) and fuzz.partial_ratio(added, seen) > _ALIKE:
            return False
    return True
