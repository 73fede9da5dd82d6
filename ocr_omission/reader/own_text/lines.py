"""Glyphs, gathered into words and lines by where they stand, in the order of reading."""

from collections.abc import Sequence
from itertools import pairwise
from unicodedata import east_asian_width

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ocr_omission.model.reading import Line, Setting
from ocr_omission.model.words import Span, Style
from ocr_omission.reader.own_text.glyphs import GUESSED, JOINED, NEW_LINE, SPACE, Glyphs, turned
from ocr_omission.reader.own_text.right_to_left import (
    cells_from_the_right,
    from_the_left,
    in_reading_order,
    runs_left,
)

# In sizes of the type.
_COLUMN_GAP, _NARROW_COLUMN_GAP = 1.5, 0.75
_LEAST_SPACE = np.array([0.2, 0.11, 0.05])
"""Where nothing speaks for a space, where PDFium guesses at one, and where the file writes one."""
_WIDEST_TRACKING = 0.4
_CLEAR_SPACE = 0.45
_NEXT_LINE = 0.7
_RAISED, _LOWERED = 0.18, 0.08
_DROP_CAP = 2.2
_ASCENT, _DESCENT = 0.85, 0.25

_LONGEST_STRAY = 4
_STYLES: Sequence[Style] = ("", "formula", "lowered", "raised", "struck")


def arranged(glyphs: Glyphs, rules: np.ndarray) -> Glyphs:
    """Put the glyphs in reading order, with the `gap` that the page shows before each."""
    if not len(glyphs):
        return glyphs
    if has_leftward := (leftward := glyphs.where(runs_left)).any():
        glyphs = from_the_left(glyphs, _with_any(_on_another_row(glyphs), leftward))
    glyphs = _with_strays_in_place(glyphs, _breaks(glyphs))
    breaks, room = _breaks(glyphs), _room(glyphs)
    spaces = _spaces(glyphs, np.where(breaks, np.inf, room))
    breaks |= _columns(glyphs, room, spaces & ~breaks, breaks)
    breaks |= _ruled_off(glyphs, spaces & ~breaks, rules)
    glyphs.gap = np.select([breaks, spaces], [NEW_LINE, SPACE], JOINED)
    if has_leftward:
        leftward = glyphs.where(runs_left)
        rows = _with_any(_on_another_row(glyphs), leftward)
        return cells_from_the_right(in_reading_order(glyphs, _with_any(breaks, leftward)), rows)
    return glyphs


def lines_of(glyphs: Glyphs) -> list[Line]:
    """Return the lines of glyphs that are `arranged`."""
    if not len(glyphs):
        return []
    opens = np.r_[True, glyphs.gap[1:] == NEW_LINE]
    firsts, line = np.flatnonzero(opens), opens.cumsum() - 1
    lasts = np.r_[firsts[1:], len(glyphs)] - 1
    # The line's own type is nearly its largest, and of that nearly the lowest.
    by_size = np.lexsort((glyphs.baseline, glyphs.size.round(1), line))
    main = by_size[firsts + np.ceil(0.8 * (lasts - firsts)).astype(int)]
    size, baseline = glyphs.size[main], glyphs.baseline[main]

    ink = glyphs.ink()
    start = np.minimum.reduceat(ink[:, 0], firsts) - size / 10
    end = np.maximum.reduceat(ink[:, 2], firsts) + size / 10 + 1e-6
    top = np.minimum(np.minimum.reduceat(ink[:, 1], firsts), baseline - _ASCENT * size)
    bottom = np.maximum(np.maximum.reduceat(ink[:, 3], firsts), baseline + _DESCENT * size)
    leftwards = ink[lasts, 0] < ink[firsts, 0] - size / 2  # as Arabic and Hebrew run
    start, end = np.where(leftwards, end, start), np.where(leftwards, start, end)
    points = np.array([start + 1j * top, end + 1j * top, end + 1j * bottom, start + 1j * bottom])
    outlines = (points * glyphs.direction[firsts]).T.tolist()

    # From here on there is a row for each character, spaces too.
    spaced = (glyphs.gap == SPACE) & ~opens
    letters = np.fromiter(map(len, glyphs.text.tolist()), int, len(glyphs))
    text = "".join(np.where(spaced, " " + glyphs.text, glyphs.text).tolist())
    glyph = np.repeat(np.arange(len(glyphs)), letters + spaced)
    ends = (letters + spaced).cumsum()
    nth = np.arange(len(text)) - (ends - letters)[glyph]
    steps = (ink[:, 2] - ink[:, 0]) / letters / abs(end - start)[line]
    middles = ((ink[:, 0] + ink[:, 2]) / 2 - start[line]) / (end - start)[line]
    centres = middles[glyph] + steps[glyph] * (nth - (letters[glyph] - 1) / 2)
    blanks = np.flatnonzero(nth < 0)
    centres[blanks] = (centres[blanks - 1] + centres[blanks + 1]) / 2
    styles = _styles(glyphs, size[line], baseline[line])[glyph]
    styles[blanks] *= styles[blanks - 1] == styles[blanks + 1]
    places, widths, kinds = centres.tolist(), steps[glyph].tolist(), styles.tolist()
    middle = glyphs[(firsts + lasts) // 2]
    settings = map(Setting, middle.font_name, middle.grey.tolist(), middle.tag)
    return [
        Line(
            text[a:b],
            [(point.real, point.imag) for point in outline],
            places[a:b],
            [1.0] * (b - a),
            source="own",
            styles=[_STYLES[kind] for kind in kinds[a:b]] if any(kinds[a:b]) else (),
            widths=widths[a:b],
            setting=next(settings),
        )
        for outline, (a, b) in zip(outlines, pairwise([0, *ends[lasts].tolist()]), strict=True)
    ]


def _styles(glyphs: Glyphs, size: np.ndarray, baseline: np.ndarray) -> np.ndarray:
    rise, smaller = (baseline - glyphs.baseline) / np.maximum(size, 1e-9), glyphs.size < 0.9 * size
    # Type of full size may stand high because it is in the next cell.
    attached = (glyphs.gap == JOINED) & glyphs.where(str.isdigit)
    raised = (rise > _RAISED) & (smaller | attached)
    lowered = (rise < -_LOWERED) & smaller
    return np.select([glyphs.struck, raised, lowered, glyphs.maths], [4, 3, 2, 1], 0)


def _room(glyphs: Glyphs) -> np.ndarray:
    """Return the distance from each glyph to the one before, in sizes of the larger."""
    start, end, size = glyphs.start, glyphs.end, glyphs.size
    room = np.maximum(start[1:] - end[:-1], start[:-1] - end[1:])
    return np.r_[np.inf, room / np.maximum(size[1:], size[:-1]).clip(1e-9)]


def _on_another_row(glyphs: Glyphs) -> np.ndarray:
    size = np.maximum(glyphs.size[1:], glyphs.size[:-1])
    level = abs(np.diff(glyphs.baseline)) < _NEXT_LINE * size
    return np.r_[True, ~level | (abs(np.diff(glyphs.direction)) > 0.04)]


def _breaks(glyphs: Glyphs) -> np.ndarray:
    growth = abs(np.diff(np.log(glyphs.size.clip(1e-9)), prepend=0))
    return _on_another_row(glyphs) | (_room(glyphs) > _COLUMN_GAP) | (growth > np.log(_DROP_CAP))


def _with_strays_in_place(glyphs: Glyphs, breaks: np.ndarray) -> Glyphs:
    """Move into their lines the raised figures and points that a file draws long after them."""
    firsts = np.flatnonzero(breaks)
    counts = np.diff(firsts, append=len(glyphs))
    size = np.maximum.reduceat(glyphs.size, firsts)
    start = np.minimum.reduceat(glyphs.start, firsts)
    end = np.maximum.reduceat(glyphs.end, firsts)
    baseline, direction = glyphs.baseline[firsts], glyphs.direction[firsts]
    order, weight = np.arange(len(glyphs), dtype=float), counts * size**4
    for run in np.flatnonzero(counts <= _LONGEST_STRAY).tolist():
        near = np.maximum(start - end[run], start[run] - end) < 0.15 * size
        hosts = np.flatnonzero(near & (abs(baseline - baseline[run]) < 0.55 * size))
        for host in hosts[hosts != run].tolist():
            fits = size[run] / 1.2 < size[host] < _DROP_CAP * size[run]
            if fits and weight[host] > weight[run] and direction[host] == direction[run]:
                rows = slice(firsts[host], firsts[host] + counts[host])
                middles = (glyphs.start[rows] + glyphs.end[rows]) / 2
                before, slack = middles < (start[run] + end[run]) / 2, size[run] / 8
                if not ((start[run] - slack < middles) & (middles < end[run] + slack)).any():
                    order[firsts[run] :][: counts[run]] = firsts[host] + before.sum() - 0.5
                    break
    return glyphs if (np.diff(order) > 0).all() else glyphs[order.argsort(kind="stable")]


def _spaces(glyphs: Glyphs, room: np.ndarray) -> np.ndarray:
    # Letters that are all set wide apart are still one word.
    runs = sliding_window_view(np.r_[[np.inf] * 4, room, [np.inf] * 4], len(room) + 4)
    # Cells of one character each are lines of their own, and say nothing of the next line.
    wide = np.where(np.isinf(runs).sum(axis=0) > 2, 0, runs.min(axis=0))
    tracking = sliding_window_view(wide, len(room)).max(axis=0)
    letter = glyphs.where(str.isalpha)
    tracked = (glyphs.gap == JOINED) | ((glyphs.gap == GUESSED) & letter & np.roll(letter, 1))
    tracking = np.where(tracked & (tracking < _WIDEST_TRACKING), tracking.clip(0), 0)
    shown = room - tracking > _LEAST_SPACE[glyphs.gap]
    # The room of an italic f reaches over the space after it, and that of slanted type is a guess.
    overhangs = np.roll(glyphs.ink()[:, 2] > glyphs.end - glyphs.size / 100, 1)
    if (leftward := glyphs.where(runs_left)).any():
        overhangs &= ~(leftward | np.roll(leftward, 1))
    hinted = (glyphs.gap == SPACE) | ((glyphs.gap == GUESSED) & (room > 0.05))
    slanted = abs(glyphs.direction.real * glyphs.direction.imag) > 0.02
    shown = np.where(slanted, glyphs.gap != JOINED, shown | overhangs & hinted & (tracking < 0.05))
    # Chinese is stretched to fill its line, and parted from digits by a little room.
    unspaced = glyphs.where(lambda text: east_asian_width(text[0]) in "WF")
    beside = (unspaced | np.roll(unspaced, 1)) & (glyphs.gap != SPACE)
    return np.where(beside, room > _CLEAR_SPACE, shown)


def _columns(
    glyphs: Glyphs, room: np.ndarray, spaces: np.ndarray, breaks: np.ndarray
) -> np.ndarray:
    """Return which spaces are narrow gutters, and not the even spaces of justified prose."""
    parts = np.zeros(len(glyphs), bool)
    gaps = np.flatnonzero(spaces | breaks)
    widths = np.r_[np.where(breaks, 0, room)[gaps], 0]
    for n in np.flatnonzero(widths > _NARROW_COLUMN_GAP).tolist():
        at, width = gaps[n], widths[n]
        before, after = glyphs.text[at - 1], glyphs.text[at]
        numbers = before in "0123456789%)" and after in "0123456789$€£(-−"
        like = before in ".,:;?!”" or any(abs(widths[m] / width - 1) < 0.1 for m in (n - 1, n + 1))
        is_label = breaks[gaps[n - 1]] and at - gaps[n - 1] <= _LONGEST_STRAY  # as of a list
        parts[at] = numbers or not (like or is_label)
    return parts


def _ruled_off(glyphs: Glyphs, spaces: np.ndarray, rules: np.ndarray) -> np.ndarray:
    """Return which spaces have a rule in them that is as tall as the line."""
    parts, ink = np.zeros(len(glyphs), bool), glyphs.ink()
    for direction in set(glyphs.direction[spaces].tolist()) & {1, -1, 1j, -1j}:
        at = np.flatnonzero(spaces & (glyphs.direction == direction))
        edges = turned(rules, direction)
        after, before = ink[at - 1, 2], ink[at, 0]
        high, low = glyphs.baseline[at] - 0.7 * glyphs.size[at], glyphs.baseline[at]
        for start, top, end, bottom in edges[edges @ (1, -1, -1, 1) > 0].tolist():
            parts[at] |= (after < end) & (start < before) & (top < high) & (low < bottom)
    return parts


def _with_any(breaks: np.ndarray, marked: np.ndarray) -> list[Span]:
    """Return the spans between breaks that have a marked glyph."""
    spans = pairwise([*np.flatnonzero(breaks).tolist(), len(breaks)])
    return [(a, b) for a, b in spans if marked[a:b].any()]
