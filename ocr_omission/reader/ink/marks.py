"""Find signatures, logos and black stamps: ink far taller than the type, and not type."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ocr_omission.model.boxes import covered_share
from ocr_omission.model.finding import Finding
from ocr_omission.reader.ink.candidates import Candidate, upright
from ocr_omission.reader.ink.features import Features, looks
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import groups, opened, scaled, within
from ocr_omission.reader.ink.verdict import chance

_TALL = 2.0
_TALLEST, _WIDEST = 18, 45


def with_marks(leftover: Leftover, texts: Sequence[Finding]) -> list[Finding]:
    """`texts` and the marks. Ink that cannot be read is whichever of the two it is more like."""
    findings = list(texts)
    for candidate, features in drawings(leftover):
        box = scaled(candidate.rect, leftover.step)
        score = chance("mark", features)
        surer = [text for text in texts if text.text or text.score > score]
        if score > 0.5 and covered_share(box, [text.place for text in surer]) < 0.6:
            weaker = [t for t in texts if t not in surer and covered_share(t.place, [box]) > 0.7]
            findings = [found for found in findings if found not in weaker]
            findings.append(Finding(box, "mark", "", score))
    return findings


def drawings(leftover: Leftover) -> Iterator[tuple[Candidate, Features]]:
    """Groups of tall pieces, read or not: engines make up words for a signature."""
    size, pieces = leftover.size, leftover.pieces
    rows, columns = leftover.ink.shape
    tall = (pieces.height >= _TALL * size) & (pieces.width >= size)
    # Borders and the shadows of a binding reach the edge of the page.
    tall &= (np.minimum(pieces.x, pieces.y) > size) & (pieces.x + pieces.width < columns - size)
    tall &= pieces.y + pieces.height < rows - size
    if not tall.any():
        return
    ink = pieces.mask(tall)
    for rect, own in groups(ink, 4 * size, size):
        drawn = ink[within(rect)] * own
        candidate = upright(np.argwhere(drawn)[:, ::-1] + rect[:2])
        if 2.5 * size <= candidate.length <= _WIDEST * size and candidate.height <= _TALLEST * size:
            yield candidate, looks(candidate, leftover) | _strokes(candidate, drawn, leftover)


def _strokes(candidate: Candidate, drawn: np.ndarray, leftover: Leftover) -> Features:
    xs, ys = candidate.points.T
    height, length, size = candidate.height, candidate.length, leftover.size
    outlines = cv2.findContours(drawn, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    travelled = sum(cv2.arcLength(outline, True) for outline in outlines) / 2 + 1
    middle = (np.abs(xs - xs.mean()) < length / 4) & (np.abs(ys - ys.mean()) < height / 4)
    straight = opened(drawn, 1, 0.55 * height) | opened(drawn, 0.55 * length, 1)
    paper = np.median(leftover.ground[::9, ::9])
    return {
        "ink": float(np.log(len(xs) / size**2)),
        # A pen that writes doubles back; a tick, a bracket, a frame or a hole's rim does not.
        "doubling_back": float(np.log(travelled / (height + length))),
        "convexity": len(xs) / (cv2.contourArea(cv2.convexHull(candidate.points)) + len(xs)),
        "middle": float(middle.mean()),
        "straight": np.count_nonzero(straight) / len(xs),
        "covered": float(leftover.cover[ys, xs].mean() / 255),
        "shaded": float(np.mean(leftover.ground[within(candidate.rect, 2 * size)] < 0.75 * paper)),
    }
