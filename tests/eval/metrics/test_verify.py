from random import Random

import pytest

from eval.corpora import Fact, Word
from eval.metrics.helpers import seeded_edits as edits
from eval.metrics.helpers.tagged_numbers import truth_of, values_in
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

TEXTS = ["Loss", "(2,914)", "3.50", "Gain", "18,420", "7.25", "Tax", "(61)", "905"]
WORDS = [
    Word(text, Box(n % 3 * 100, n // 3 * 30, n % 3 * 100 + 60, n // 3 * 30 + 20))
    for n, text in enumerate(TEXTS)
]
FACTS = [Fact(word.text, "number", word.box) for word in WORDS if not word.text.isalpha()]


@pytest.mark.parametrize(
    ("given", "truth"),
    [
        ("(2,914)", "right"),
        ("$(2,914", "right"),
        ("-2914", "right"),
        ("2,914", "wrong"),
        ("2,914)", "wrong"),
        ("(2.914)", "wrong"),
        ("(29,14)", "wrong"),
        ("(2,9140)", "wrong"),
        ("eee", "wrong"),
        ("(2, 914)", "unsure"),
        ("", "missing"),
    ],
)
def test_a_number_is_judged_by_what_stands_at_its_place(given, truth):
    assert truth_of(FACTS[0], WORDS, [OutputBlock(given, WORDS[1].box)]) == truth


def test_one_box_with_one_of_two_equal_values_is_unsure():
    words = [Word("5", Box(0, 0, 10, 10)), Word("5", Box(20, 0, 30, 10))]
    fact = Fact("5", "number", words[0].box)
    verdicts = [
        truth_of(fact, words, [OutputBlock(text, Box(0, 0, 30, 10))]) for text in ("5 5", "5 6")
    ]
    assert verdicts == ["right", "unsure"]


def test_every_edit_changes_a_value_and_no_rewrite_does():
    numbers = edits.number_words(WORDS, FACTS)
    wrong = edits.wrong_numbers(WORDS, numbers, Random(0))
    assert [kind for kind, _ in wrong.values()] == list(edits.EDITS)
    assert all(values_in(text) != values_in(TEXTS[n]) for n, (_, text) in wrong.items())
    lines = edits.lines_of(WORDS, edits.rewritten(WORDS, numbers))
    assert lines == ["Loss -2914 3.50", "Gain 18420 7.25", "Tax -61 905"]
