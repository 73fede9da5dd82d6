"""Look again before accusing the output: our first reading may be the one that is wrong."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from ocr_omission.judges.findings import Doubt
from ocr_omission.model.boxes import Point
from ocr_omission.model.finding import Finding
from ocr_omission.model.reading import Line
from ocr_omission.model.values import TOKEN, Value
from ocr_omission.model.words import letters_of
from ocr_omission.reader.regions import Look

Read = Callable[[Sequence[Point], Look], Line]

_LOOKS = (Look(beside=0.7, squeeze=1.3), Look(beside=0.5, above=-0.1), Look(beside=1, above=0.1))
_SURE = 0.9
_SURE_TO_MEND = 0.98
_ALIKE = 50


def look_again(doubt: Doubt, read: Read) -> Finding | None:
    """The finding, if it is borne out. It keeps its edits only if every look is sure of it."""
    finding = doubt.finding
    if finding.kind == "invented":
        return _if_absent(doubt, read)
    scores, dissent = [finding.score], 0
    for look in _LOOKS:
        line = read(doubt.corners, look)
        is_ours, is_theirs, score = _seen(doubt, line, _middle(line, look))
        dissent += not is_ours
        if is_theirs or dissent > (finding.change != "word"):
            return None
        scores += [score] * is_ours
    if max(scores) < _SURE:
        return None
    certain = not dissent and min(scores) >= _SURE_TO_MEND
    return replace(finding, score=round(sum(scores) / 4, 3), edits=finding.edits if certain else ())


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


def _seen(doubt: Doubt, line: Line, middle: tuple[int, int] | None) -> tuple[bool, bool, float]:
    """Whether this look agrees with our first, whether with the output, and how sure it is."""
    text, output = doubt.finding.text, doubt.finding.output or ""
    if doubt.values and middle:
        ours, theirs = doubt.values
        seen = Value.at(line.text, *middle, ours.decimal_mark)
        agrees = seen.is_kept_by(ours) and ours.is_kept_by(seen)
        return agrees, seen.is_kept_by(theirs), min(line.confidences[slice(*middle)])
    if doubt.finding.change == "sign":
        return text in line.text, False, line.confidence()
    letters, one, other = letters_of(line.text), letters_of(text), letters_of(output)
    agrees = one in letters and not (one in other and other in letters)
    return agrees, bool(other) and other in letters and not agrees, line.confidence()


def _if_absent(doubt: Doubt, read: Read) -> Finding | None:
    added = letters_of(doubt.finding.output or "")
    for look in _LOOKS[:2]:
        seen = letters_of(read(doubt.corners, look).text)
        if 2 * len(seen) >= len(added) and fuzz.partial_ratio(added, seen) > _ALIKE:
            return None
    return replace(doubt.finding, edits=())
