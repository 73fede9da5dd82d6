from dataclasses import replace

import pytest

from ocr_omission.model.page import OutputBlock
from tests.judges.typeset import compare, findings, reading

RUSSIAN = [
    "Договор аренды складского помещения",
    "Арендатор вносит плату каждый месяц",
    "Споры решаются путём переговоров",
    "Подписано в двух экземплярах",
]


def with_scraps(lines, unread):
    """Of the lines with these numbers, the recogniser reads one letter."""
    page = reading("\n".join(lines))
    for number in unread:
        page[number] = replace(page[number], text="e", centres=[0.5], confidences=[0.9])
    return page


def found(page, output):
    [differences] = compare([page], output, verify=True)
    return differences.unchecked or [
        (f.kind, f.text, f.place[1] // 30) for f in findings(differences)
    ]


def test_lines_in_another_script_are_lost_text_without_words():
    assert found(with_scraps(RUSSIAN, range(4)), "") == [("text", "", row) for row in range(4)]


@pytest.mark.parametrize("kept", [2, 3, 4])
def test_a_page_in_another_script_is_not_checked_against_plain_text(kept):
    assert "script" in found(with_scraps(RUSSIAN, range(4)), "\n".join(RUSSIAN[:kept]))


def test_what_is_left_of_one_foreign_line_does_not_vouch_for_another():
    page = with_scraps(["The lease runs for a year", RUSSIAN[0], "k  1250"], [1])
    page[2] = replace(page[2], confidences=[0.9] * 7)
    assert "script" in found(page, "The lease runs for a year\nИтого к оплате за месяц 1250")


def test_boxes_account_for_lines_in_another_script():
    page = with_scraps(RUSSIAN, range(4))
    blocks = [OutputBlock(text, line.box) for text, line in zip(RUSSIAN, page, strict=True)]
    assert found(page, blocks) == []
    assert found(page, blocks[:3]) == [("text", "", 3)]
    assert found(page, [*blocks[:3], OutputBlock("По", page[3].box)])[0] == ("text", "", 3)


@pytest.mark.parametrize("unread", [RUSSIAN[0], "a line in small and blurred print"])
def test_one_illegible_line_needs_text_that_can_be_it(unread):
    lines = ["The lease runs for a year", unread, "Rent is due every month"]
    page = with_scraps(lines, [1])
    assert found(page, "\n".join(lines)) == []
    for filler in ("", "no", "[this line cannot be read at all]", lines[0]):
        assert ("text", "", 1) in found(page, "\n".join([lines[0], filler, lines[2]]))


def test_a_blurred_line_is_told_from_unrelated_text_by_what_we_read_of_it():
    page = reading("Tne tcnamt keops tlie gordon tidv", confidence=0.75)
    assert found(page, "The tenant keeps the garden tidy") == []
    assert ("text", "", 0) in found(page, "Quarterly figures follow shortly")


def test_a_page_that_is_mostly_illegible_is_not_checked_against_plain_text():
    lines = [f"{word} is a line in blurred print" for word in ("This", "That", "Here", "There")]
    assert "illegible" in found(with_scraps(lines, range(4)), "\n".join(lines))


def test_exact_text_is_compared_word_by_word_in_any_script():
    page = reading("\n".join(RUSSIAN), exact=True)
    assert found(page, " ".join(RUSSIAN).replace(" в ", " ")) == [("text", "в", 3)]


def test_a_foreign_sentence_does_not_stand_for_a_legible_one():
    kinds = [kind for kind, *_ in found(reading("Rent is due every month"), RUSSIAN[0])]
    assert sorted(kinds) == ["invented", "text"]
