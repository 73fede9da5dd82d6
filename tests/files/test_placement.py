from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from ocr_omission.files.placement import MisalignedError, place
from ocr_omission.formats.page_output import PageOutput, outlined
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.page import OutputBlock, Page
from tests.formats.drawn import LINES, OTHER_LINES, SIZE, draw

IMAGE, WORDS = draw()
PIXELS = np.asarray(IMAGE)
WIDTH, HEIGHT = SIZE


def moved(move, blocks=WORDS):
    return tuple(outlined(b.text, [move(*b.box[:2]), move(*b.box[2:])]) for b in blocks)


def lines_of(words):
    rows = [list(row) for _, row in groupby(words, key=lambda word: (word.box[1] - 70) // 64)]
    return [
        OutputBlock(" ".join(w.text for w in row), enclosing(w.box for w in row)) for row in rows
    ]


def padded(block, by):
    return replace(block, box=Box(*np.add(block.box, (-by, -by, by, by))))


WELL_PLACED = {
    "nonsense": [replace(word, text="x" * len(word.text)) for word in WORDS],
    "lines": lines_of(WORDS),
    "loose lines": [padded(line, 14) for line in lines_of(WORDS)],
    "paragraph": [OutputBlock(" ".join(LINES), enclosing(word.box for word in WORDS))],
    "whole page": [OutputBlock(" ".join(LINES), Box(0, 0, WIDTH, HEIGHT))],
    "one word": WORDS[:1],
    "a little off": moved(lambda x, y: (x + 4, y + 4)),
}


@pytest.mark.parametrize("blocks", WELL_PLACED.values(), ids=WELL_PLACED)
def test_a_poor_or_coarse_reading_that_is_well_placed_fits(blocks):
    assert place(PageOutput(tuple(blocks)), Page(PIXELS)) == list(blocks)


@pytest.mark.parametrize("pixels", [255 - PIXELS, 225 + PIXELS // 9], ids=["light", "pale"])
def test_ink_of_any_tone_fits(pixels):
    assert place(PageOutput(tuple(WELL_PLACED["nonsense"])), Page(pixels))


MISPLACED = {
    "half": (moved(lambda x, y: (x / 2, y / 2)), r"at 0\.50 times"),
    "triple": (moved(lambda x, y: (3 * x, 3 * y)), r"at (2\.9|3\.0)\d times"),
    "quarter turn": (moved(lambda x, y: (y, WIDTH - x)), "rotated by 90 degrees"),
    "half turn": (moved(lambda x, y: (WIDTH - x, HEIGHT - y)), "rotated by 180 degrees"),
    "cropped": (moved(lambda x, y: (x - 45, y - 30)), r"shifted by \(-4\d, -(2|3)\d\)"),
    "other words": (draw(OTHER_LINES)[1], "another page"),
    "other lines on the same grid": (lines_of(draw(OTHER_LINES)[1]), "another page"),
}


@pytest.mark.parametrize(("blocks", "cause"), MISPLACED.values(), ids=MISPLACED)
def test_the_cause_of_a_misfit_is_named(blocks, cause):
    with pytest.raises(MisalignedError, match=cause):
        place(PageOutput(tuple(blocks)), Page(PIXELS))


def test_words_at_the_far_end_of_a_very_long_image_fit():
    pixels = np.pad(PIXELS, ((40_000, 0), (0, 0)), constant_values=255)
    assert place(PageOutput(moved(lambda x, y: (x, y + 40_000))), Page(pixels))


def test_boxes_on_a_blank_page_do_not_fit():
    with pytest.raises(MisalignedError):
        place(PageOutput(tuple(WORDS)), Page(np.full_like(PIXELS, 255)))


def test_a_stated_size_shows_a_rotated_copy():
    with pytest.raises(MisalignedError, match=r"600 x 900.*rotated copy"):
        place(PageOutput(MISPLACED["quarter turn"][0], (HEIGHT, WIDTH)), Page(PIXELS))


FRAMES = {
    "EXIF obeyed": (WORDS, {"rotation": 90}),
    "EXIF ignored": (MISPLACED["quarter turn"][0], {"rotation": 90}),
    "fax": (moved(lambda x, y: (x, y / 2)), {"stored_size": (WIDTH, HEIGHT // 2)}),
    "PDF at 150 dpi": (MISPLACED["half"][0], {"from_pdf": True, "dpi": 300}),
    "PDF at 123 dpi": (moved(lambda x, y: (x * 0.41, y * 0.41)), {"from_pdf": True, "dpi": 300}),
}


@pytest.mark.parametrize(("blocks", "page"), FRAMES.values(), ids=FRAMES)
def test_a_frame_that_the_file_allows_is_found(blocks, page):
    placed = place(PageOutput(tuple(blocks)), Page(PIXELS, **page))
    assert np.allclose([block.box for block in placed], [word.box for word in WORDS], atol=4)


@pytest.mark.parametrize(
    "box", [Box(5, 5, 5, 5), Box(9, 9, 1, 1), Box(-1e7, -1e7, 1e7, 1e7), Box(0, 0, 1e7, 1)]
)
def test_absurd_boxes_are_a_misfit_and_no_crash(box):
    with pytest.raises(MisalignedError):
        place(
            PageOutput((OutputBlock("several words of text", box),) * 3),
            Page(np.full_like(PIXELS, 255)),
        )
