"""Read each candidate from the page's own pixels, and keep those that are text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, area, intersection
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.reading import Line
from ocr_omission.reader.ink.candidates import Candidate, find_groups, find_lines
from ocr_omission.reader.ink.features import Features, letters_of, looks, sense
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import scaled, within
from ocr_omission.reader.regions import Look, certainty, corners_of, read_region, turns, widened
from ocr_omission.reader.verdict import chance

_MARGIN = 0.22
_LOOK = Look(stretch=True, by_shape=True)
_THROUGH_A_SCREEN = replace(_LOOK, blur=0.05)
_PLAINLY_A_LINE = 0.85
_FRINGE = 2.5
"""In heights: what is no longer, and stands beside a block, may be the end of its text."""


@dataclass(frozen=True)
class Trial:
    candidate: Candidate
    line: Line
    features: Features


def find_text(leftover: Leftover, blocks: Sequence[OutputBlock]) -> list[Line]:
    """What we cannot read must look like type, and is given without its scraps."""
    trials = read_candidates(leftover, blocks, lambda _, seen: chance("worth_reading", seen) > 0.5)
    weighed = [(chance("text", trial.features), trial) for trial in trials]
    lines = []
    reported = np.zeros_like(leftover.ink)
    # Where two candidates share ink, the one that reads better has it.
    for score, trial in sorted(weighed, key=lambda pair: -pair[0] * _merit(pair[1])):
        candidate, line = trial.candidate, trial.line
        xs, ys = candidate.points.T
        shared = max(reported[ys, xs].mean(), reported[within(candidate.rect)].mean()) / 255
        if score <= 0.5 or shared > 0.4 or not (line.legible or line.presence > 0.5):
            continue
        candidate.paint(reported)
        if not is_fringe(candidate, leftover, blocks):
            shown = line if line.legible else Line("", line.corners, (), ())
            lines.append(replace(shown, source="ink", presence=round(score, 3)))
    return lines


def read_candidates(
    leftover: Leftover,
    blocks: Sequence[OutputBlock],
    worth_reading: Callable[[Candidate, Features], bool],
) -> Iterator[Trial]:
    letters = letters_of("".join(block.text for block in blocks))
    ascii_page = sum(not letter.isascii() for letter in letters) < 0.1 * len(letters)
    explained = np.zeros_like(leftover.ink)
    tried = set()
    # The groups come lazily, so they are made of what the lines left unexplained.
    for candidates in (find_lines(leftover), find_groups(leftover, explained)):
        for candidate in candidates:
            if candidate.rect in tried:
                continue
            if not worth_reading(candidate, seen := looks(candidate, leftover)):
                continue
            tried.add(candidate.rect)
            line = _read(candidate, leftover, textured=seen["screened"] > 0.3)
            yield Trial(candidate, line, seen | sense(line, ascii_page=ascii_page))
            long = candidate.length > _FRINGE * candidate.height
            if line.legible or (long and candidate.presence > _PLAINLY_A_LINE and line.text):
                candidate.paint(explained)


def _merit(trial: Trial) -> float:
    line, candidate = trial.line, trial.candidate
    return len(candidate.points) ** 0.25 * (1 + line.legible) * (1 + candidate.presence)


def _read(candidate: Candidate, leftover: Leftover, *, textured: bool) -> Line:
    upright, downward, inverted, upward = turns(candidate.corners * leftover.step)
    height, length = candidate.height, candidate.length
    views = [(upright, _LOOK)] if height < max(3 * length, 2.5 * leftover.size) else []
    if height > 1.3 * max(length, leftover.size) and length > 0.4 * leftover.size:
        views += [(upward, _LOOK), (downward, _LOOK)]
    elif textured:
        views.append((upright, _THROUGH_A_SCREEN))
    elif length > _FRINGE * height and abs(upright[1, 1] - upright[0, 1]) > length / 2:
        views.append((inverted, _LOOK))
    lines: list[Line] = []
    for corners, look in views or [(upright, _LOOK)]:
        lines.append(read_region(leftover.page, widened(corners, _MARGIN, _MARGIN), look))
        if lines[-1].legible and len(lines[-1].text) > 1:
            break
    return max(lines, key=certainty)


def is_fringe(candidate: Candidate, leftover: Leftover, blocks: Sequence[OutputBlock]) -> bool:
    """Whether it is a letter, or half a character, that was read though its box stops short.

    It is read again with its neighbours, and its characters are sought in their blocks' text.
    """
    x0, y0, x1, y1 = rect = candidate.rect
    height = max(y1 - y0, leftover.size)
    beside = within(rect, 0.6 * height, 0)
    if (
        max(x1 - x0, height) > _FRINGE * min(height, 2 * leftover.size)
        or not leftover.read_ink[beside].any()
    ):
        return False
    _, top, _, tall = cv2.boundingRect(leftover.read_ink[within(rect, 1.5 * height, 0.3 * height)])
    top += max(0, y0 - round(0.3 * height))
    around = Box(x0 - 1.5 * height, min(y0, top), x1 + 1.5 * height, max(y1, top + tall))
    around = scaled(around, leftover.step)
    line = read_region(leftover.page, corners_of(around), Look(above=0.15))
    places = (around.left + np.array(line.centres) * around.width) / leftover.step
    on_it = np.abs(places - (x0 + x1) / 2) < (x1 - x0) / 2 + 0.3 * height
    ours = letters_of("".join(c for c, on in zip(line.text, on_it, strict=True) if on))
    theirs = letters_of("".join(_text_within(block, around) for block in blocks))
    everything = letters_of(line.text)
    return bool(ours) and all(theirs.count(c) >= everything.count(c) for c in ours)


def _text_within(block: OutputBlock, box: Box) -> str:
    """The part of its text that stands about here, if its characters are evenly spaced."""
    left, top, right, bottom = shared = intersection(block.box, box)
    if not area(shared) or bottom - top < 0.5 * min(box.height, block.box.height):
        return ""
    pitch = block.box.width / len(block.text)
    first, last = (left - block.box.left) / pitch, (right - block.box.left) / pitch
    return block.text[max(0, int(first) - 1) : int(last) + 2]
