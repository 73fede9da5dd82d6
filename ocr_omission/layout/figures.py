"""Where a page's charts and pictures are. A figure needs evidence; a region without is body."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import cv2
import numpy as np

from ocr_omission.layout import graphics
from ocr_omission.layout.artwork import Artwork, boxes_in, kernel, window
from ocr_omission.layout.spans import FIGURE_CAPTION, Span, Spans
from ocr_omission.model.boxes import area, enclosing, grown, intersection, scaled, share_inside
from ocr_omission.model.page import Box

_BACKDROP = 0.7
"""Of the page. Anything larger is the page itself: a scan, or a slide's background."""
_MOSTLY_TEXT = 0.2
"""Of a region's area, under spans."""
_MOSTLY_PRINT = 0.7
"""Of its edges."""
# In sizes of the type.
_LABEL_REACH = 1.6
_FURTHEST_LABEL = 7
_CAPTION_REACH = 7
_SMALLEST_DRAWING = 4
_HEADING = 1.6


class Figures:
    """`known` is the text that has been read, and `pictures` are a PDF's images."""

    def __init__(self, art: Artwork, known: Sequence[Span], pictures: Sequence[Box]) -> None:
        self._art, self._known = art, known
        tinted = graphics.tinted(art)
        self._bars = list(graphics.bar_groups(art, tinted))
        self._photographs, self._pies = graphics.solids(art, tinted)
        solids = [*self._photographs, *self._pies]
        self.content: set[Span] = set()
        """Prose, captions and cells, which stay body even inside a figure's box."""
        self.boxes: list[Box] = []
        captioned = any(FIGURE_CAPTION.match(span.text) for span in known)
        if not (self._bars or solids or art.curves or pictures or captioned):
            return
        read = np.array([span.box for span in known])
        unread = [Span(run) for run in art.runs if not _lies_in(run, read)]
        self._spans = [*known, *(span for span in unread if not _is_texture(span, solids))]
        spans = Spans(self._spans)
        parting = [enclosing(bars) for bars, _ in self._bars] + self._pies + art.curves
        self._cells = spans.cells(parting)
        self.content = spans.paragraphs() | self._cells
        drawings = [b for b in self._drawings() if self._may_be_figure(b) and self._is_drawn(b)]
        whole = [box for box in pictures if self._is_figure(box, drawings)]
        self.content -= {s for s in self.content if not s.text and _lies_in(s.box, whole)}
        self.boxes = [
            *whole,
            *filter(self._may_be_figure, self._photographs),
            *(self._with_labels(box) for box in drawings if not _lies_in(box, whole)),
        ]

    def _is_figure(self, picture: Box, drawings: Sequence[Box]) -> bool:
        """Whether a whole image can go unread: it is no scan of text or of a table."""
        patch = self._art.grey[window(picture)]
        if not patch.size or area(picture) > _BACKDROP * self._art.grey.size:
            return False
        runs = [s for s in self._spans if not s.text and share_inside(s.box, picture) > 0.7]
        text = sum(area(run.box) for run in runs)
        content = [run for run in runs if run in self.content]
        if len(content) >= 3 and sum(area(run.box) for run in content) > 0.6 * text:
            return False
        if text > _MOSTLY_TEXT * patch.size:
            return False
        if not graphics.is_mostly_paper(patch):
            return True
        if not self._is_drawn(picture):
            return False
        x0, y0, x1, y1 = picture
        if self._has_caption(picture) or self._has_axis((x0, y0, x0 + (x1 - x0) / 4, y1)):
            return True
        shapes = chain(drawings, self._photographs, self._art.curves)
        drawn = sum(area(intersection(shape, picture)) for shape in shapes)
        return drawn > max(2 * text, 0.15 * patch.size)

    def _is_drawn(self, box: Box) -> bool:
        """Whether its ink is more than a border, some print and the grain of a scan."""
        art = self._art
        inner = grown(box, -art.size / 4, -art.size / 4)
        runs = (intersection(grown(run, 2, 2), inner) for run in art.runs)
        in_print = sum(art.edges_in(run) for run in runs if area(run))
        return in_print < _MOSTLY_PRINT * art.edges_in(inner) and not art.is_grainy(box)

    def _drawings(self) -> Iterator[Box]:
        frames = self._frames()
        yield from filter(self._has_caption, frames)
        plots = [enclosing(bars) for bars, upright in self._bars if upright or self._valued(bars)]
        for plot in (*plots, *self._pies, *filter(self._is_plotted, self._art.curves)):
            around = (f for f in frames if share_inside(plot, f) > 0.9 and area(f) < 5 * area(plot))
            yield min(around, key=area, default=plot)

    def _frames(self) -> list[Box]:
        """Lines and shapes that hang together."""
        art = self._art
        step = max(1, int(art.size / 5))
        ink = cv2.dilate(art.rules, kernel(step, step))[::step, ::step].copy()
        bars = (bar for group, _ in self._bars for bar in group)
        for box in (*art.curves, *self._pies, *bars):
            ink[window(scaled(box, 1 / step))] = 255
        joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, kernel(5, 13))
        frames = [scaled(box, step) for box in boxes_in(joined)]
        return [f for f in frames if min(f[2] - f[0], f[3] - f[1]) > _SMALLEST_DRAWING * art.size]

    def _has_caption(self, box: Box) -> bool:
        near = grown(box, 0, _CAPTION_REACH * self._art.size)
        captions = (span for span in self._known if FIGURE_CAPTION.match(span.text))
        return any(area(intersection(c.box, near)) for c in captions) and self._art.is_clean(box)

    def _is_plotted(self, curve: Box) -> bool:
        x0, y0, x1, y1 = curve
        reach = _CAPTION_REACH * self._art.size
        return x1 - x0 > reach and self._has_axis((x0 - reach, y0 - reach, x0 + 9, y1 + reach))

    def _has_axis(self, strip: Box) -> bool:
        """Four short labels, evenly spaced and one above the other, with no rows to them."""
        ticks = [s for s in self._labels() if share_inside(s.box, strip) > 0.9 and _may_be_value(s)]
        steps = [below - above for above, below in pairwise(sorted(t.box[1] for t in ticks))]
        size = self._art.size
        even = (
            sum(abs(step - other) < size / 5 for other in steps) for step in steps if step > size
        )
        return max(even, default=0) >= 3

    def _valued(self, bars: Sequence[Box]) -> bool:
        """A form's shaded fields lie like bars, but have no numbers about them."""
        near = grown(enclosing(bars), 4 * self._art.size, 3 * self._art.size)
        about = [s for s in self._labels() if share_inside(s.box, near) > 0.9]
        return sum(map(_may_be_value, about)) >= 3

    def _may_be_figure(self, box: Box) -> bool:
        inside = [span for span in self._spans if share_inside(span.box, box) > 0.5]
        return (
            area(box) < _BACKDROP * self._art.grey.size
            and sum(area(span.box) for span in inside) < _MOSTLY_TEXT * area(box)
            and 2 * len(self._cells.intersection(inside)) <= len(inside)
        )

    def _labels(self) -> list[Span]:
        low = _HEADING * self._art.size
        return [s for s in self._spans if s not in self.content and min(s.width, s.height) < low]

    def _with_labels(self, drawing: Box) -> Box:
        size, box = self._art.size, drawing
        limit = grown(drawing, 2 * _FURTHEST_LABEL * size, _FURTHEST_LABEL * size)
        labels = [span.box for span in self._labels() if share_inside(span.box, limit) > 0.9]
        labels += [piece for piece in self._art.pieces if share_inside(piece, limit) > 0.9]
        walls = [span.box for span in self.content if share_inside(span.box, drawing) < 0.5]
        for _ in range(3):
            reach = grown(box, _LABEL_REACH * size, _LABEL_REACH * size)
            for label in labels:
                if share_inside(label, box) < 1 and area(intersection(label, reach)):
                    larger = enclosing([box, label])
                    if not any(share_inside(wall, larger) > 0.2 for wall in walls):
                        box = larger
        return box


def _may_be_value(span: Span) -> bool:
    if not span.text:
        return span.width < 4 * span.height
    return sum(map(str.isdigit, span.text)) > sum(map(str.isalpha, span.text))


def _is_texture(run: Span, solids: Sequence[Box]) -> bool:
    return run.width < 6 * run.height and _lies_in(run.box, solids)


def _lies_in(box: Box, others: Sequence[Box] | np.ndarray) -> bool:
    x0, y0, x1, y1 = np.reshape(others, (-1, 4)).T
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return bool(((x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1)).any())
