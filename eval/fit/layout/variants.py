"""Real pages, changed at random into what the labelled sets have too little of."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz import fuzz

from eval.fit.layout.pages import Region, Sample
from ocr_omission.model.boxes import Box, area, enclosing, grown, scaled, share_inside
from ocr_omission.model.reading import Line, Setting
from ocr_omission.model.words import letters_of

_MARGIN = Region(Box(0, 0, 0, 0), ("margin",), False)
_WORDED = ("paragraph", "item", "note", "caption")
_EDGE = 0.25
"""Of the page. A test's text that stands further in is not the header that the test means."""

Labelled = tuple[Line, Region | None]


@dataclass
class Variant:
    """Places are in the pixels of a page of `size`, those of the regions too."""

    size: tuple[int, int]
    lines: list[Labelled]
    unread: list[Labelled]
    """Print that is in `grey`, and that the layout is not told of."""
    regions: list[Region]
    grey: np.ndarray
    pictures: list[Box]
    paths: np.ndarray

    @property
    def scale(self) -> float:
        return self.grey.shape[1] / self.size[0]

    def window(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, int(edge)) for edge in scaled(box, self.scale))
        return slice(top, bottom + 1), slice(left, right + 1)


def as_it_is(sample: Sample) -> Variant:
    width, height = sample.size
    regions = [
        each._replace(box=Box(*np.multiply(each.box, (width, height, width, height)).tolist()))
        for each in sample.labels.regions
    ]
    margins = [letters for text in sample.labels.margin_texts if (letters := letters_of(text))]

    def labelled(line: Line) -> Labelled:
        holders = [each for each in regions if share_inside(line.box, each.box) > 0.5]
        region = min(holders, key=lambda each: area(each.box), default=None)
        is_outer = not _EDGE < line.box.middle / height < 1 - _EDGE
        is_named = is_outer and any(_says(letters_of(line.text), text) for text in margins)
        return line, _MARGIN if is_named and not (region and "margin" in region.types) else region

    lines, unread = ([*map(labelled, each)] for each in (sample.lines, sample.pictured))
    grey = sample.rest.copy()
    return Variant(sample.size, lines, unread, regions, grey, [*sample.pictures], sample.paths)


def varied(sample: Sample, chance: random.Random) -> Variant:
    page = as_it_is(sample)
    if chance.random() < 0.3:
        _keep_a_part(page, chance)
    elif chance.random() < 0.3:
        _remove(page, [each for each in page.regions if each.types == ("margin",)])
        _move_down(page, chance.uniform(-0.7, 0.7))
        if chance.random() < 0.5:
            _set_the_end_apart(page, chance)
    elif chance.random() < 0.5:
        _move_down(page, chance.uniform(-0.5, 0.5))
    elif sample.rest is not sample.whole:
        _turn_text_into_pictures(page, sample.whole, chance)
    if chance.random() < 0.35:
        page.lines, page.unread = page.lines + page.unread, []
    if chance.random() < 0.25:
        _scan(page, chance)
    elif chance.random() < 0.5:
        plain = chance.choice([None, "plain"])
        page.lines = [
            (
                replace(
                    line, setting=line.setting._replace(tag="", font=plain or line.setting.font)
                ),
                region,
            )
            if line.exact
            else (line, region)
            for line, region in page.lines
        ]
    return page


def _says(letters: str, text: str) -> bool:
    """Say whether a line is a test's text, a part of it, or little more than it."""
    if min(len(letters), len(text)) < 6:
        return letters == text
    return len(letters) < 3 * len(text) and fuzz.partial_ratio(letters, text) > 90


def _remove(page: Variant, regions: Sequence[Region]) -> None:
    gone = [each for each in page.lines + page.unread if each[1] in (*regions, _MARGIN)]
    page.lines = [each for each in page.lines if each[1] not in (*regions, _MARGIN)]
    page.unread = [each for each in page.unread if each[1] not in (*regions, _MARGIN)]
    boxes = [
        grown(box, 12, 12) for box in [r.box for r in regions] + [line.box for line, _ in gone]
    ]
    paper = np.median(page.grey)
    for box in boxes:
        page.grey[page.window(box)] = paper
    page.pictures = [p for p in page.pictures if all(share_inside(p, box) < 0.5 for box in boxes)]
    page.regions = [each for each in page.regions if each not in regions]


def _keep_a_part(page: Variant, chance: random.Random) -> None:
    """Leave a few blocks on an empty page, as a letter or a chapter's last page has."""
    blocks = [each for each in page.regions if each.is_block and each.types != ("margin",)]
    if len(blocks) < 2:
        return
    start = chance.randrange(len(blocks)) * chance.choice([0, 1])
    kept = blocks[start : start + chance.randint(1, 5)]
    keeps_margins = chance.random() < 0.5
    kept += [each for each in page.regions if each.types == ("margin",) and keeps_margins]
    page.lines = [each for each in page.lines if each[1] in kept]
    page.unread = [each for each in page.unread if each[1] in kept]
    blank = np.full_like(page.grey, np.median(page.grey))
    for each in kept:
        window = page.window(grown(each.box, 15, 15))
        blank[window] = page.grey[window]
    page.pictures = [p for p in page.pictures if any(share_inside(p, r.box) > 0.5 for r in kept)]
    page.grey, page.regions, page.paths = blank, kept, page.paths[:0]
    if not keeps_margins:
        _move_down(page, -(chance.random() ** 0.3) * 0.9)


def _set_the_end_apart(page: Variant, chance: random.Random) -> None:
    """Move the last block, or a note, down to where a footer would be. Its wording must tell."""
    texts = [each for each in page.regions if each.is_block and each.types[0] in _WORDED]
    notes = [each for each in texts if each.types == ("note",)]
    if not texts or not page.lines:
        return
    last = max(notes or texts, key=lambda each: each.box.bottom)
    _remove(
        page, [each for each in page.regions if each.box.top > last.box.middle and each.is_block]
    )
    down = max(0, chance.uniform(0.9, 0.96) * page.size[1] - last.box.bottom)
    page.lines = [
        (replace(line, corners=[(x, y + down * (region == last)) for x, y in line.corners]), region)
        for line, region in page.lines
    ]


def _move_down(page: Variant, share: float) -> None:
    """Move everything by this share of the blank paper below it, or above it if negative."""
    if not page.lines:
        return
    used = enclosing([line.box for line, _ in page.lines + page.unread] + page.pictures)
    room = used.top if share < 0 else page.size[1] - used.bottom
    rows = round(share * max(0, room - 0.03 * page.size[1]) * page.scale)
    down = rows / page.scale

    def moved(box: Box) -> Box:
        return box._replace(top=box.top + down, bottom=box.bottom + down)

    def with_line(each: Labelled) -> Labelled:
        line, region = each
        corners = [(x, y + down) for x, y in line.corners]
        return replace(line, corners=corners), region and region._replace(box=moved(region.box))

    page.grey = page.grey[(np.arange(len(page.grey)) - rows).clip(0, len(page.grey) - 1)]
    page.lines, page.unread = [*map(with_line, page.lines)], [*map(with_line, page.unread)]
    page.regions = [each._replace(box=moved(each.box)) for each in page.regions]
    page.pictures, page.paths = [*map(moved, page.pictures)], page.paths + np.array([0, down] * 2)


def _turn_text_into_pictures(page: Variant, whole: np.ndarray, chance: random.Random) -> None:
    """A picture of a table or a paragraph must be read, and a picture of a chart need not be."""
    blocks = [each for each in page.regions if each.is_block]
    wanted = [each for each in blocks if each.types in (("table",), ("figure",), ("formula",))]
    start = chance.randrange(len(blocks) + 1)
    chosen = [each for each in wanted if chance.random() < 0.7] + blocks[start:][
        : chance.randint(1, 6)
    ]
    chosen = blocks[1:] if chance.random() < 0.1 else chosen
    boxes = [grown(each.box, 10, 10) for each in chosen]
    boxes += [line.box for line, _ in page.lines if chance.random() < 0.02]
    noise = np.random.default_rng(start).normal(0, chance.choice([0, 0, 3, 8]), whole.shape)
    printed = (whole * chance.choice([1, 1, 0.92, 0.8]) + noise).clip(0, 255)
    for box in boxes:
        page.grey[page.window(box)] = printed[page.window(box)]
    are_inside = [any(share_inside(line.box, box) > 0.5 for box in boxes) for line, _ in page.lines]
    page.unread += [each for each, is_in in zip(page.lines, are_inside, strict=True) if is_in]
    page.lines = [each for each, is_in in zip(page.lines, are_inside, strict=True) if not is_in]
    page.unread = [
        (replace(line, source="pixels", setting=Setting()), r) for line, r in page.unread
    ]
    if chance.random() < 0.7:
        page.pictures += boxes[: len(chosen)]


def _scan(page: Variant, chance: random.Random) -> None:
    """Give the lines as the networks would: with looser boxes, and nothing known of their type."""
    padding = chance.uniform(0, 0.2)

    def as_read(line: Line) -> Line:
        corners = np.array(line.corners)
        down = corners[3] - corners[0]
        above, below = (padding + chance.gauss(0, 0.06) for _ in range(2))
        corners += np.outer([-above, -above, below, below], down)
        return Line(line.text, corners.tolist(), line.centres, line.confidences)

    page.lines = [(as_read(line), region) for line, region in page.lines + page.unread]
    page.unread, page.pictures, page.paths = [], [], page.paths[:0]
