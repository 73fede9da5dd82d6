"""The role of each part of a page: margin, figure, formula or, when in doubt, body."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from statistics import median
from typing import TYPE_CHECKING

import cv2
import numpy as np

from ocr_omission.layout import formulas
from ocr_omission.layout.artwork import Artwork
from ocr_omission.layout.figures import Figures
from ocr_omission.layout.layout import Layout
from ocr_omission.layout.margins import find_margins
from ocr_omission.layout.spans import Span, Spans
from ocr_omission.model.boxes import grown, overlap, scaled, share_inside
from ocr_omission.model.finding import Role
from ocr_omission.model.page import Box
from ocr_omission.model.reading import Line, PageReading

if TYPE_CHECKING:
    from ocr_omission.reader.own_text import OwnText

__all__ = ["Layout", "Span", "roles_of", "survey_own", "survey_scan", "with_text_roles"]

_LONGEST_SIDE = 1800

Zones = list[tuple[Role, Box]]


def survey_scan(grey: np.ndarray, lines: Sequence[Line]) -> Zones:
    """The zones of a page that has only pixels. `lines` are the text that has been read."""
    return _zones(scan_layout(grey, _spans(lines)))


def survey_own(own: OwnText) -> tuple[Zones, Zones]:
    """The zones of a page with text of its own, and the parts where more text may be."""
    layout, parts = own_layout(own)
    inline = formulas.inline(own.lines, own.maths)
    return _zones(replace(layout, formulas=(*layout.formulas, *inline))), parts


def roles_of(pages: Sequence[PageReading]) -> list[Layout]:
    """The layout of each page of one document."""
    layouts = []
    for page in pages:
        figures, drawn, content = (
            tuple(box for role, box in page.zones if role == wanted)
            for wanted in ("figure", "formula", "body")
        )
        layout = Layout((), figures, drawn, content)
        layouts.append(with_text_roles(layout, _spans(page.lines), page.size, None))
    return layouts


def _spans(lines: Sequence[Line]) -> list[Span]:
    return [Span(line.box, line.text if line.legible else "") for line in lines]


def _zones(layout: Layout) -> Zones:
    boxes: dict[Role, tuple[Box, ...]] = {
        "figure": layout.figures,
        "formula": layout.formulas,
        "body": layout.content,
    }
    return [(role, box) for role in boxes for box in boxes[role]]


def scan_layout(grey: np.ndarray, spans: Sequence[Span]) -> Layout:
    """The figures of a page that has only pixels. `spans` are the text that has been read."""
    step = ceil(max(grey.shape) / _LONGEST_SIDE)
    size = [max(1, side // step) for side in grey.shape[::-1]]
    small = cv2.resize(grey[: size[1] * step, : size[0] * step], size, interpolation=cv2.INTER_AREA)
    return _layout(Figures(Artwork(small, None), _scaled(spans, 1 / step), ()), step)


def own_layout(own: OwnText) -> tuple[Layout, list[tuple[Role, Box]]]:
    """The same for a page with text of its own, and the parts where more text may be."""
    scale = own.scale
    heights = [line.height for line in own.lines for _ in range(len(line.text) // 10)]
    art = Artwork(own.rest, max(8, 0.9 * scale * median(heights)) if heights else None)
    known = _scaled([Span(line.box, line.text) for line in own.lines], scale)
    figures = Figures(art, known, [scaled(box, scale) for box in own.pictures])
    # A scan with a stamped number is no typeset page.
    drawn = formulas.drawn(art) if len(art.runs) < 2 * len(known) else []
    layout = replace(
        _layout(figures, 1 / scale),
        formulas=tuple(scaled(grown(box, 4, 4), 1 / scale) for box in drawn),
    )
    # What is not content within a figure or a formula is one part, however many pieces it has.
    zones: list[tuple[Role, Box]] = [("figure", box) for box in layout.figures]
    zones += [("formula", box) for box in layout.formulas]
    body = []
    parts: dict[tuple[Role, Box], None] = {}
    for piece in (*art.pieces, *art.grain):
        box = scaled(piece, 1 / scale)
        zone = next((zone for zone in zones if _belongs(box, zone[1], art.size / scale)), None)
        if zone and not any(share_inside(box, text) > 0.5 for text in layout.content):
            parts[zone] = None
        else:
            body.append(piece)
    for cluster in art.clustered(body, 1, 0.6):
        # The straight strokes of large letters are not among the pieces.
        beside = min(max(art.size, cluster[3] - cluster[1]), 3 * art.size)
        parts["body", scaled(grown(cluster, beside, art.size / 2), 1 / scale)] = None
    return layout, list(parts)


def _belongs(piece: Box, zone: Box, size: float) -> bool:
    """A picture's frame and shadow reach a little past it, and are too long for letters."""
    reach = size if max(piece[2] - piece[0], piece[3] - piece[1]) > 5 * size else 0
    return share_inside(piece, grown(zone, reach, reach)) > 0.7


def with_text_roles(
    layout: Layout, spans: Sequence[Span], size: tuple[int, int], own: OwnText | None
) -> Layout:
    """Add the margins and formulas, which take the text to tell."""
    outside = [span for span in spans if layout.role_of(span.box) == "body"]
    found = formulas.displayed(outside)
    if own:
        found += formulas.inline(own.lines, own.maths)
    if found:
        cells = [cell.box for cell in Spans(outside).cells()]
        found = [box for box in found if not any(share_inside(box, cell) > 0.5 for cell in cells)]
    margins = find_margins(outside, *size)
    return replace(layout, margins=tuple(margins), formulas=(*layout.formulas, *found))


def _layout(figures: Figures, growth: float) -> Layout:
    content = (s.box for s in figures.content if any(overlap(s.box, box) for box in figures.boxes))
    return Layout(
        figures=tuple(scaled(grown(box, 3, 3), growth) for box in figures.boxes),
        content=tuple(sorted(scaled(box, growth) for box in content)),
    )


def _scaled(spans: Sequence[Span], scale: float) -> list[Span]:
    return [Span(scaled(span.box, scale), span.text) for span in spans]
