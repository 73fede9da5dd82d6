import pytest

from eval.corpora.base import Fact, Word
from eval.metrics.helpers.fact_fates import fates
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

ROWS = [["Cash", "$1,250", "(909)"], ["Loans", "50%", "1,250"], ["Total", "7", "7"]]


def box(row, first, last=None):
    return Box(100 * first, 30 * row, 100 * (last or first) + 60, 30 * row + 20)


WORDS = [Word(text, box(r, c)) for r, row in enumerate(ROWS) for c, text in enumerate(row)]
FACTS = [Fact(w.text.strip("$%"), "number", w.box) for w in WORDS if w.box[0]]


def errors(blocks, coarse=False):
    judged = enumerate(fates(FACTS, WORDS, blocks, coarse))
    return {index: fate for index, (fate, _) in judged if fate != "right"}


@pytest.mark.parametrize(
    ("cell", "read", "expected"),
    [
        ((0, 1), "$1,250", {}),
        ((0, 1), "S 1, 250", {}),
        ((0, 1), "1250", {}),
        ((0, 1), "1.250", {0: "wrong"}),
        ((0, 1), "51,250", {0: "wrong"}),
        ((0, 1), "(1,250)", {0: "wrong"}),
        ((0, 1), "", {0: "lost"}),
        ((0, 2), "(606)", {1: "wrong"}),
        ((0, 2), "909", {1: "wrong"}),
        ((0, 2), "(909", {}),
        ((0, 2), "-909", {}),
        ((0, 2), "ee", {1: "garbled"}),
        ((1, 1), "50 %", {}),
        ((2, 2), "—", {5: "lost"}),
    ],
)
def test_a_fact_is_held_against_the_block_at_its_place(cell, read, expected):
    blocks = [
        OutputBlock(read if word.box == box(*cell) else word.text, word.box) for word in WORDS
    ]
    assert errors(blocks) == expected


@pytest.mark.parametrize(
    ("line", "expected"), [("Total 7 7", []), ("Total 77", []), ("Total 7", ["lost"])]
)
def test_one_number_in_a_line_vouches_for_one_fact(line, expected):
    blocks = [OutputBlock(word.text, word.box) for word in WORDS[:6]] + [
        OutputBlock(line, box(2, 0, 2))
    ]
    assert list(errors(blocks).values()) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cash $ 1,250 (909) Loans 50 % 1,250 Total 7 7", {}),
        ("Total 7 7 Cash 1,250 (909) Loans 50% 1,250", {}),
        ("Cash 1,250 (909) Total 7 7", {2: "lost", 3: "lost"}),
        ("Cash 1,260 (909) Loans 50% 1,250 Total 7 7", {0: "wrong"}),
        ("", dict.fromkeys(range(6), "lost")),
    ],
)
def test_without_fine_boxes_a_place_is_a_position_in_the_text(text, expected):
    assert (
        errors([OutputBlock(word, Box(0, 0, 300, 90)) for word in text.split()], coarse=True)
        == expected
    )


def test_a_dropped_row_takes_the_confidence_of_the_word_that_follows():
    words = {"Cash": 1, "1,250": 1, "(909)": 0.9, "Total": 0.4, "7 7": 1}
    blocks = [
        OutputBlock(text, Box(0, 0, 300, 90), confidence) for text, confidence in words.items()
    ]
    assert list(fates(FACTS, WORDS, blocks, coarse=True))[1:3] == [("right", 0.9), ("lost", 0.4)]


def test_a_fact_without_a_box_has_no_confidence():
    blocks = [OutputBlock(word.text, word.box, 0.8) for word in WORDS[:-1]]
    assert list(fates(FACTS, WORDS, blocks, coarse=False))[-2:] == [("right", 0.8), ("lost", None)]
