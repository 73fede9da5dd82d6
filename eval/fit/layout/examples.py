"""What the networks are shown of a page, and what they should answer."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from eval.fit.layout.pages import BODY, Region
from eval.fit.layout.variants import Variant
from ocr_omission.layout.artwork import Artwork, Drawing
from ocr_omission.layout.frame import usual_height
from ocr_omission.layout.graph import ABOVE, LEFT, Graph, graph_of
from ocr_omission.layout.network import TYPES, pair_features
from ocr_omission.model.boxes import covered_share, overlap
from ocr_omission.model.words import letters_of

_MOST_LINES = 600
_MOST_BLOCKS = 50


class Example(NamedTuple):
    graph: Graph
    types: np.ndarray
    """For each node, those that it may be. All of them where it is not labelled."""
    answers: np.ndarray
    """For the joins and for `Guesses.text`: 1, 0, or -1 where it is not known."""
    pairs: np.ndarray | None
    """Of the labelled blocks, in reading order."""


def example_of(page: Variant, is_ordered: bool) -> Example | None:
    if not 0 < len(page.lines) <= _MOST_LINES:
        return None
    lines, regions = [line for line, _ in page.lines], [region for _, region in page.lines]
    known = [line.box for line in lines if line.legible and not line.exact]
    height = usual_height(lines, page.size)
    art = Artwork(page.grey, page.scale, height, known, page.pictures, page.paths)
    graph = graph_of(lines, art, page.size)
    answers = np.full((len(graph.boxes), 3), -1, np.int8)
    for n, region in enumerate(regions):
        for column, other in enumerate(graph.neighbours[n, [ABOVE, LEFT]]):
            if other >= 0 and region and (beside := regions[other]):
                if region.is_block and beside.is_block:
                    answers[n, column] = region == beside
                elif not set(region.types) & set(beside.types):
                    answers[n, column] = 0
    for n, drawing in enumerate(art.drawings, len(lines)):
        answers[n, 2] = _holds_text(drawing, page) if drawing.pieces else -1
        holders = (
            r for r in page.regions if r.is_block and covered_share(drawing.box, [r.box]) > 0.6
        )
        regions.append(next(holders, None))
    types = [[not region or each in region.types for each in TYPES] for region in regions]
    pairs = _pairs(page, graph) if is_ordered else None
    return Example(
        graph._replace(features=graph.features.astype(np.float16)), np.array(types), answers, pairs
    )


def _holds_text(drawing: Drawing, page: Variant) -> int:
    """It is asked only of a page with text of its own, before anything else is read."""
    if not all(line.exact for line, _ in page.lines):
        return -1
    inside = [
        region
        for line, region in page.unread
        if line.legible and letters_of(line.text) and overlap(line.box, drawing.box) > 0.5
    ]
    if any(region and set(region.types) <= set(BODY) for region in inside):
        return 1
    return -1 if None in inside else 0


def _pairs(page: Variant, graph: Graph) -> np.ndarray | None:
    members: dict[Region | None, list[int]] = defaultdict(list)
    for n, (_, region) in enumerate(page.lines):
        members[region].append(n)
    blocks = [each for each in page.regions if each in members and each.types != ("margin",)]
    if not 1 < len(blocks) <= _MOST_BLOCKS:
        return None
    parts = [graph.boxes[members[block]] for block in blocks]
    boxes = np.array([np.r_[each[:, :2].min(axis=0), each[:, 2:].max(axis=0)] for each in parts])
    types = np.array([[each == block.types[0] for each in TYPES] for block in blocks])
    firsts = [members[block][0] for block in blocks]
    drawn_at = np.array([n if page.lines[n][0].exact else np.nan for n in firsts])
    return pair_features(boxes, types, drawn_at)
