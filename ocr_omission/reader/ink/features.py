"""Measurements of a candidate, by name. What each says about it is fitted: see `verdict`."""

import math

import cv2
import numpy as np

from ocr_omission.model.reading import Line
from ocr_omission.reader.ink.candidates import Candidate
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import above, grown, within

Features = dict[str, float]

# The recogniser reads these in scratches, check boxes, ticks and the markers of a plot.
_BARS = set("1il一丨二")
_RINGS_AND_CROSSES = set("o0x十口")
_ARCS_AND_CORNERS = set("cltvyajud")


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.replace("×", "x"))).casefold()


def looks(candidate: Candidate, leftover: Leftover) -> Features:
    return {**_shape(candidate, leftover), **_surroundings(candidate, leftover)}


def sense(line: Line, *, ascii_page: bool) -> Features:
    """`ascii_page` says that the output has next to no letters but a to z."""
    letters = letters_of(line.text)
    confidence = line.confidence()
    return {
        "confidence": confidence,
        "sureness": -math.log10(max(0.001, 1 - confidence)),
        "letters": math.log1p(min(12, len(letters))),
        "distinct_letters": math.log1p(min(8, len(set(letters)))),
        "word": line.legible and len(set(letters)) > 2,
        "no_letter": not letters,
        "spelt_share": line.spelt_share,
        "digits": letters.isdigit(),
        "foreign": ascii_page and not letters.isascii(),
        "bars": set(letters) <= _BARS,
        "rings_and_crosses": set(letters) <= _RINGS_AND_CROSSES,
        "arcs_and_corners": set(letters) <= _ARCS_AND_CORNERS,
    }


def _shape(candidate: Candidate, leftover: Leftover) -> Features:
    x0, y0, x1, y1 = candidate.rect
    xs, ys = candidate.points.T
    own = np.zeros((y1 - y0 + 2, x1 - x0 + 2), np.uint8)
    own[ys - y0 + 1, xs - x0 + 1] = 1
    peak = max(1.0, float(np.sort(leftover.contrast[ys, xs])[9 * len(xs) // 10]))
    labels, areas = np.unique(leftover.parts.labels[ys, xs], return_counts=True)
    across = min(candidate.height, max(candidate.length, candidate.height / 2))
    square = cv2.resize(own[1:-1, 1:-1] * np.float32(1), (8, 8), interpolation=cv2.INTER_AREA)
    edges = cv2.morphologyEx(leftover.grey[y0:y1, x0:x1], cv2.MORPH_GRADIENT, np.ones((3, 3)))
    widths = own[1:-1].sum(axis=1)
    return {
        "presence": candidate.presence,
        "detected": candidate.presence > 0,
        "plainly_present": max(0, candidate.presence - 0.75),
        "height": math.log(across / leftover.size),
        "pixels": math.log(min(across, 12)),
        "aspect": math.log(min(12, max(1 / 12, candidate.length / candidate.height))),
        "slant": abs(candidate.corners[1, 1] - candidate.corners[0, 1]) / candidate.length,
        "strength": min(1.3, peak / leftover.strength),
        "crispness": min(1.5, float(edges[ys - y0, xs - x0].mean()) / peak),
        "fill": min(1, len(xs) / (candidate.length * candidate.height)),
        "stroke": min(1, 2 * float(cv2.distanceTransform(own, cv2.DIST_L2, 3).max()) / across),
        "crossings": math.log(np.count_nonzero(own[1:] > own[:-1]) / (x1 - x0) + 0.2),
        "stems": math.log(np.count_nonzero(own[:, 1:] > own[:, :-1]) / (y1 - y0) + 0.2),
        "largest_part": areas.max() / len(xs),
        "whole_parts": len(xs) / max(len(xs), leftover.parts.area[labels].sum()),
        "unevenness": min(2, float(widths.std() / widths.mean())),
        "quarter_turn": float(np.abs(square - np.rot90(square)).sum() / (square.sum() + 0.1)),
        "mirror": float(np.abs(square - square[:, ::-1]).sum() / (square.sum() + 0.1)),
    }


def _surroundings(candidate: Candidate, leftover: Leftover) -> Features:
    rect = x0, y0, x1, y1 = candidate.rect
    size, parts, pieces = leftover.size, leftover.parts, leftover.pieces
    xs, ys = candidate.points.T
    height, area = y1 - y0, len(xs)
    peak = max(1, int(leftover.contrast[ys, xs].max()))
    close, wide = within(rect, 0.5 * size), within(rect, 2 * size)
    touched = np.zeros_like(leftover.ink[close])
    touched[ys - close[0].start, xs - close[1].start] = 255
    touched = grown(touched, 3, 3)
    near = np.hypot(parts.x - (x0 + x1) / 2, parts.y - y0) < 8 * size + (x1 - x0) / 2
    specks = near & (parts.height < 0.6 * size)
    # Pieces of its height that stand on its baseline, or end at its right edge. Scans are askew.
    slack = max(1, 0.1 * height)
    across, down = np.abs(pieces.x - x0), np.abs(pieces.y + pieces.height - y1)
    alike = (np.abs(pieces.height - height) <= slack) & (pieces.width > 0.3 * height)
    alike &= (np.maximum(across, down) < 25 * height) & (np.maximum(across, down) > slack)
    in_row = alike & (down <= slack + 0.005 * across)
    in_column = alike & (np.abs(pieces.x + pieces.width - x1) <= slack + 0.005 * down)
    scattered = alike & ~leftover.read & (np.abs(pieces.width - (x1 - x0)) <= slack)
    ends = (x0, y0 - round(0.4 * size), x1, y0 - 1), (x0, y1 + 1, x1, y1 + round(0.4 * size))
    rows, columns = leftover.ink.shape
    return {
        "clutter": min(2, np.count_nonzero(leftover.ink[close]) / area - 1),
        "busy": cv2.mean(above(leftover.contrast[wide], peak / 4) & ~leftover.cover[wide])[0] / 255,
        "specks": math.log1p(specks.sum()),
        "cut": min(1, np.count_nonzero(touched & leftover.read_ink[close]) / size),
        "near_cover": cv2.mean(leftover.cover[close])[0] / 255,
        "on_rule": min(1, np.count_nonzero(touched & leftover.rules[close]) / size),
        "runs_on": sum(leftover.contrast[within(end)].max(initial=0) > peak / 3 for end in ends),
        "uneven_ground": min(1, int(np.ptp(leftover.ground[close])) / peak),
        "screened": float(leftover.screened[ys, xs].mean() / 255),
        "light": float(np.mean(leftover.grey[ys, xs] > leftover.ground[ys, xs])),
        "from_edge": math.log1p(min(3, min(x0, y0, columns - x1, rows - y1) / size)),
        "read_in_row": math.log1p(min(8, (in_row & leftover.read).sum())),
        "in_row": math.log1p(min(8, in_row.sum())),
        "in_column": math.log1p(min(8, in_column.sum())),
        "scattered": math.log1p(min(20, (scattered & ~in_row & ~in_column).sum())),
    }
