"""The model itself is an extra, and is not run here."""

import pytest

from ocr_omission.engines.granite import Token, blocks_of, is_looping
from ocr_omission.errors import UnreadablePageError
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock


def test_a_word_takes_the_least_likely_token_since_the_last_word_but_no_place():
    reply = [
        *[("<doctag>", 1), ("<otsl>", 1)],
        *[token for at in (0, 50, 250, 500) for token in (("<loc_", 1), (f"{at}", 0.1), (">", 1))],
        *[("<fcel>", 1), ("Net", 0.95), (" cash", 1), ("<nl>", 0.6), ("<fcel>", 1)],
        *[("1", 0.9), (",", 1), ("250", 0.8), ("</otsl>", 0.2)],
        ("<|end_of_text|>", 1),
    ]
    table = Box(0, 200, 500, 2000)
    assert blocks_of([Token(*token) for token in reply], 1000, 2000) == [
        OutputBlock("Net", table, 0.95),
        OutputBlock("cash", table, 1),
        OutputBlock("1,250", table, 0.6),
    ]


@pytest.mark.parametrize(
    ("ids", "looping"),
    [
        ([*range(300), *[7, 8, 9] * 200], True),
        ([*range(100)] * 6, True),
        ([*range(600), *[7, 8] * 40], False),
        ([7] * 100, False),
        ([*["<ecel>"] * 11, "<nl>"] * 60, False),
        (["<fcel>", "0", "<ecel>", "<nl>"] * 200, True),
    ],
)
def test_a_loop_is_told_from_a_row_of_equal_cells(ids, looping):
    assert is_looping([*map(str, ids)]) == looping


def test_a_reply_that_does_not_end_is_refused_as_cut():
    with pytest.raises(UnreadablePageError, match="cut after 3 tokens"):
        blocks_of([Token("<doctag>", 1), Token("<text>", 1), Token("Net", 1)], 1000, 2000)
