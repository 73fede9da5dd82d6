from typing import NamedTuple

import pytest

from eval.metrics.helpers.unread_words import MarkCounts, TextCounts, score_marks, score_text
from ocr_omission.model.boxes import Box
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock


class Word(NamedTuple):
    text: str
    box: tuple


PLACE = Box(0, 0, 100, 10)


def text(box, says="1,250"):
    return Finding(box, "text", says, 0.9)


def covering(percent, says="x"):
    return [OutputBlock(says, Box(0, 0, percent, 10))]


@pytest.mark.parametrize(
    ("label", "blocks", "finding", "expected"),
    [
        ("1,250", [], text(PLACE), TextCounts(unread=1, found=1, true=1, text_matches=1)),
        ("1,250", [], text(PLACE, "1250"), TextCounts(1, 1, 1, text_matches=1)),
        ("1,250", [], text(PLACE, "1,258"), TextCounts(1, 1, 1, text_matches=0)),
        ("1,250", covering(9), text(PLACE), TextCounts(1, 1, 1, text_matches=1)),
        ("1,250", covering(100, " "), text(PLACE), TextCounts(1, 1, 1, text_matches=1)),
        ("1,250", covering(10), text(PLACE), TextCounts()),
        ("1,250", covering(70), text(PLACE), TextCounts()),
        ("1,250", covering(71), text(PLACE), TextCounts(false=1)),
        ("1,250", [], text(Box(70, 0, 170, 10)), TextCounts(1, 1, 1, text_matches=1)),
        ("1,250", [], text(Box(71, 0, 171, 10)), TextCounts(unread=1, false=1)),
        ("1,250", [], text(Box(0, 0, 100, 60)), TextCounts(1, 1, 1, text_matches=1)),
        ("1,250", [], text(Box(0, 0, 100, 61)), TextCounts(unread=1, false=1)),
        ("1,250", [], Finding(PLACE, "mark", "", 0.9), TextCounts(unread=1)),
        ("", [], text(PLACE), TextCounts()),
        ("--", [], text(PLACE), TextCounts(false=1)),
    ],
)
def test_one_finding_against_one_word(label, blocks, finding, expected):
    assert score_text([finding], [Word(label, PLACE)], blocks).counts == expected


def test_one_finding_finds_every_word_of_its_line():
    far = Word("far", Box(0, 50, 30, 60))
    words = [Word("DUE", Box(60, 0, 100, 10)), Word("NET", Box(0, 0, 50, 10)), far]
    score = score_text([text(PLACE, "Net due")], words, [])
    assert score.counts == TextCounts(unread=3, found=2, true=1, text_matches=1)
    assert score.missed == (far,)


def test_a_finding_that_also_touches_a_read_word_is_not_excused_by_a_partly_covered_one():
    words = [Word("read", Box(0, 0, 40, 10)), Word("half", Box(50, 0, 100, 10))]
    assert score_text([text(PLACE)], words, covering(75)).counts == TextCounts(false=1)


def test_marks_count_once_each_and_a_page_sized_one_hits_nothing():
    boxes = [Box(0, 0, 50, 10), Box(50, 0, 100, 10), Box(0, 0, 900, 900)]
    findings = [Finding(box, "mark", "", 0.5) for box in boxes] + [text(Box(0, 50, 100, 60))]
    counts = score_marks(findings, [PLACE, Box(0, 50, 100, 60)])
    assert counts == MarkCounts(zones=2, zones_hit=1, marks=3, marks_on_zone=2)


def test_counts_add_up():
    assert TextCounts(5, 4, 3, 2, 1) + TextCounts(1, 1, 1, 1, 1) == TextCounts(6, 5, 4, 3, 2)
    assert MarkCounts(4, 3, 2, 1) + MarkCounts(1, 1, 1, 1) == MarkCounts(5, 4, 3, 2)
