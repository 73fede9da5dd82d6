"""The role of each part of a page: margin, figure, formula or, when in doubt, body."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median
from typing import TYPE_CHECKING

import numpy as np

from ocr_omission.layout import formulas
from ocr_omission.layout.artwork import Artwork
from ocr_omission.layout.figures import figure_zones
from ocr_omission.layout.margins import find_margins
from ocr_omission.layout.phrases import phrases_of
from ocr_omission.model.boxes import Box, covered_share, grown, overlap, scaled, share_inside
from ocr_omission.model.finding import Role
from ocr_omission.model.reading import Line, PageReading

if TYPE_CHECKING:
    from ocr_omission.reader.own_text import OwnText

Zones = list[tuple[Role, Box]]
_WITHIN = 0.6


@dataclass(frozen=True)
class Layout:
    """The parts of one page that are not body. A `body` zone is text within a figure's box."""

    zones: Sequence[tuple[Role, Box]] = ()

    def role_of(self, box: Box | None) -> Role:
        touched = [zone for zone in self.zones if box and overlap(box, zone[1])]
        if not box or not touched:
            return "body"
        is_text = any(role == "body" and overlap(box, zone) > 0.5 for role, zone in touched)
        roles: tuple[Role, ...] = (
            ("margin", "formula") if is_text else ("margin", "figure", "formula")
        )
        for wanted in roles:
            if covered_share(box, (zone for role, zone in touched if role == wanted)) > _WITHIN:
                return wanted
        return "body"


def roles_of(pages: Sequence[PageReading]) -> list[Layout]:
    """The layout of each page of one document."""
    phrases = [phrases_of(page.lines) for page in pages]
    margins = find_margins([(each, page.size) for each, page in zip(phrases, pages, strict=True)])
    layouts = []
    for page, on_page, at_edges in zip(pages, phrases, margins, strict=True):
        zones: Zones = [("margin", box) for box in at_edges]
        zones += [("formula", box) for box in formulas.written(page.lines, on_page)]
        zones += [("figure", box) for box in _ornaments(page.lines)]
        layouts.append(Layout([*zones, *page.zones]))
    return layouts


def survey_scan(grey: np.ndarray, lines: Sequence[Line]) -> Zones:
    """The zones of a page that has only pixels. `lines` are the text that has been read."""
    return figure_zones(grey, 1, phrases_of(lines))


def survey_own(own: OwnText) -> tuple[Zones, Zones]:
    """The zones of a page with text of its own, and the parts where more text may be."""
    scale = own.scale
    heights = [line.height for line in own.lines for _ in range(len(line.text) // 10)]
    art = Artwork(own.rest, max(8, 0.9 * scale * median(heights)) if heights else None)
    zones: Zones = []
    if art.edges.any():
        zones += figure_zones(own.rest, scale, phrases_of(own.lines), own.pictures)
    # A scan with a stamped number is no typeset page.
    if len(art.runs) < 2 * len(own.lines):
        zones += [("formula", scaled(grown(box, 4, 4), 1 / scale)) for box in formulas.drawn(art)]
    # A figure or a formula is one part, however many pieces it has.
    whole = [zone for zone in zones if zone[0] != "body"]
    body = []
    parts: dict[tuple[Role, Box], None] = {}
    for piece in (*art.pieces, *art.grain):
        box = scaled(piece, 1 / scale)
        if zone := next((zone for zone in whole if _belongs(box, zone[1], art.size / scale)), None):
            parts[zone] = None
        else:
            body.append(piece)
    for cluster in art.clustered(body, 1, 0.6):
        if cluster.width < art.size / 4:  # the stub of a rule
            continue
        # The straight strokes of large letters are not among the pieces.
        beside = min(max(art.size, cluster.height), 3 * art.size)
        parts["body", scaled(grown(cluster, beside, art.size / 2), 1 / scale)] = None
    return zones, list(parts)


def _belongs(piece: Box, zone: Box, size: float) -> bool:
    """A picture's frame and shadow reach a little past it, and are too long for letters."""
    reach = size if max(piece.width, piece.height) > 5 * size else 0
    return share_inside(piece, grown(zone, reach, reach)) > 0.7


def _ornaments(lines: Sequence[Line]) -> list[Box]:
    """Amid a PDF's own text, an icon or a large quotation mark reads as a character or two."""
    usual = median([line.height for line in lines if line.exact] or [inf])
    read = (line for line in lines if not line.exact and line.height > 2 * usual)
    return [line.box for line in read if len(line.text) < 3 and line.length < 2 * line.height]
