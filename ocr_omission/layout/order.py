"""The order in which a page's blocks are read, and where that order is beyond doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from ocr_omission.layout.network import TYPES, pair_features, precedence
from ocr_omission.layout.tables.grid import Table
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.layout import BlockType
from ocr_omission.model.markers import CAPTION, SENTENCE_END
from ocr_omission.model.reading import Line
from ocr_omission.model.words import count_words, is_unspaced

_MOST_BLOCKS = 300
"""More than these are a map's labels or the like, and are read from the top down."""
_SURE_OF_ORDER = 0.9
_SURE_OF_TYPE = 0.5
_FEWEST_WORDS = 5
_LONG_COLUMN = 10
"""Lines."""


@dataclass(eq=False)
class Draft:
    """A block that has no place in the order yet."""

    type: BlockType
    lines: list[Line]
    boxes: list[Box]
    """Of its lines, on the upright page and in heights of the usual line."""
    chances: dict[BlockType, float]
    drawn_at: float = np.nan
    """The position of its first line in a PDF's own text."""
    table: Table | None = None
    has_drop_cap: bool = False
    follows: "Draft | None" = None

    @cached_property
    def box(self) -> Box:
        return enclosing(self.boxes)

    @cached_property
    def size(self) -> float:
        return median(line.height for line in self.lines)

    @cached_property
    def is_running_text(self) -> bool:
        if self.type not in ("paragraph", "item") or CAPTION.match(self.lines[0].text):
            return False
        if self.chances["paragraph"] + self.chances["item"] < _SURE_OF_TYPE:
            return False
        words = sum(
            count_words(each.text) / (1 + is_unspaced(each.text)) for each in self.lines[:3]
        )
        is_sentence = len(self.lines) > 1 or bool(SENTENCE_END.search(self.lines[0].text))
        return words >= 2 if self.type == "item" else words >= _FEWEST_WORDS and is_sentence


def in_reading_order(drafts: Sequence[Draft], page_height: float) -> list[Draft]:
    """Sort the blocks, with the margins first and last, and say what each `follows`."""
    from_the_top = sorted(drafts, key=lambda draft: (draft.box.top, draft.box.left))
    content = [draft for draft in from_the_top if draft.type != "margin"]
    if 1 < len(content) <= _MOST_BLOCKS:
        boxes = np.array([draft.box for draft in content])
        types = np.array([draft.type for draft in content])[:, None] == np.array(TYPES)
        drawn_at = np.array([draft.drawn_at for draft in content])
        before = precedence(pair_features(boxes, types, drawn_at))
        order = _sorted(boxes, drawn_at, before.sum(axis=1))
        content = [content[n] for n in order]
        _link(content, before[order][:, order] > _SURE_OF_ORDER)
    margins = [draft for draft in from_the_top if draft.type == "margin"]
    heads = [draft for draft in margins if draft.box.middle < page_height / 2]
    return (
        [*heads, *content, *margins[len(heads) :]]
        if heads == margins[: len(heads)]
        else [*content, *margins]
    )


def _sorted(boxes: np.ndarray, drawn_at: np.ndarray, earliness: np.ndarray) -> list[int]:
    """Take the earliest block each time, of those that have none left above them."""
    left, top, right, bottom = boxes.T
    higher = (bottom[:, None] < top + 0.5) & (top[:, None] < top)
    in_one_column = (left[:, None] < right) & (left < right[:, None])
    # A centred heading, with nothing beside it, is not the top of a second column.
    is_alone = (~higher & ~higher.T).sum(axis=1) == 1
    over = higher & (in_one_column | (is_alone[:, None] & (drawn_at[:, None] < drawn_at)))
    waiting, order = over.sum(axis=0), []
    for _ in boxes:
        order.append(first := int(np.where(waiting == 0, earliness, -1).argmax()))
        waiting -= over[first]
        waiting[first] = -1
    return order


def _link(drafts: Sequence[Draft], is_before: np.ndarray) -> None:
    """A sidebar or a second story may be read at any point, so not all that is sorted is linked."""
    running = [n for n, draft in enumerate(drafts) if draft.is_running_text]
    depths: dict[Draft | None, int] = {None: 0}
    for count, n in enumerate(running):
        draft = drafts[n]
        earlier = [drafts[m] for m in running[:count][::-1] if is_before[m, n]]
        earlier = [other for other in earlier if 0.88 < other.size / draft.size < 1.14]
        draft.follows = next((other for other in earlier if _is_above(other, draft)), None)
        depths[draft] = depths[draft.follows] + len(draft.lines)
        if earlier and _is_next_column(earlier[0], draft, depths[earlier[0]]):
            draft.follows = earlier[0]


def _is_above(upper: Draft, lower: Draft) -> bool:
    """Say whether they are in one column. A sidebar is set to other edges than the text."""
    narrower, wider = sorted((upper, lower), key=lambda draft: draft.box.width)
    as_wide = len(narrower.lines) < 3 or narrower.box.width > 0.7 * wider.box.width
    a, b = upper.box, lower.box
    return a.bottom < b.top + 0.5 and abs(a.left - b.left) < 4 and as_wide and a.right > b.left


def _is_next_column(last: Draft, first: Draft, lines_so_far: int) -> bool:
    """Two columns of one text are alike, side by side, and long or joined by a sentence."""
    a, b = last.box, first.box
    is_beside = b.top < a.bottom and 0 < b.left - a.right < 0.5 * a.width
    is_alike = abs(a.width - b.width) < 0.2 * a.width or len(first.lines) == 1
    goes_on = not SENTENCE_END.search(last.lines[-1].text) and first.lines[0].text[:1].islower()
    return is_beside and is_alike and (goes_on or (lines_so_far >= _LONG_COLUMN and b.top < a.top))
