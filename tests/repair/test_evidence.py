"""An edit needs evidence for its place and for each of its letters."""

from dataclasses import replace

import pytest

from ocr_omission.check.steps import judge
from ocr_omission.model.boxes import Box
from ocr_omission.model.layout import Block
from ocr_omission.model.options import Options
from ocr_omission.model.words import Word
from ocr_omission.repair.editor import edits_for
from ocr_omission.repair.wording import spelt
from tests.judges.typeset import laid_out, outputs_of, reading
from tests.pdfs import PROSE, pdf, prose, text
from tests.repair import test_markup
from tests.repair.test_harm import FIRST, SECOND, THIRD, WHOLE, page, repaired
from tests.repair.test_rebuilding import ROWS, cells, table


@pytest.mark.parametrize("mark", ["8", "12"])
def test_a_footnote_mark_that_is_fused_to_a_number_is_not_dropped(mark):
    line = text("The lamps are shown in Figure 2.16", y=220) + text(mark, 198, 216, size=6)
    data = pdf(prose() + line + text("below, with the buoys.", y=234))
    output = f"{FIRST}\n\nThe lamps are shown in Figure 2.16{mark} below, with the buoys.\n"
    raised = mark.translate(str.maketrans("128", "¹²⁸"))
    assert repaired(output, data) in (output, output.replace(f"16{mark}", f"16{raised}"))


def test_a_mark_that_we_read_as_a_margin_is_not_dropped_either():
    printed = laid_out(
        reading(f"{PROSE[0]}\nwhich is shown in Figure 2.16\n{PROSE[2]}", exact=True)
    )
    [mark] = reading("8", exact=True)
    mark = replace(mark, corners=[(292, 26), (300, 26), (300, 38), (292, 38)])
    paragraph = Block("paragraph", Box(0, 0, 600, 80), range(1, 4), is_running_text=True)
    blocks = [Block("margin", mark.box, range(1)), paragraph]
    layout = replace(printed, lines=[mark, *printed.lines], blocks=blocks)

    def edits(number):
        output = outputs_of(f"{PROSE[0]} which is shown in Figure {number} {PROSE[2]}\n", "a.md")
        [judged] = judge(None, [layout], output, Options(), edits_for)
        return [part.edit for part in judged.parts if part.edit]

    assert edits("2.165")
    assert not edits("2.168")


def test_a_word_that_the_output_has_close_by_is_not_repeated():
    right = SECOND.replace("brighter", "57 brighter")
    output = WHOLE.replace(SECOND, f"{SECOND} 57")
    assert repaired(output, page(right)).count("57") == 1


def test_one_matching_word_is_no_anchor():
    rows = [("Grain", "Tons", "Bags"), ("Wheat and barley", "1,250", "310"), *ROWS[3:]]
    lines = ["Grain Tons Bags", "and", "1,250 310", "Rye 4,105 66 umbrellas", "Total 6,335 651"]
    output = "\n\n".join([FIRST, *lines])
    assert repaired(output, pdf(prose() + cells(rows))) == output


def test_a_short_line_of_its_own_is_not_run_into_a_paragraph():
    lines = reading("\n".join(["Harbour news", *PROSE]), exact=True)
    assert "news The" not in test_markup.repaired(lines, f"{FIRST}\n")


def test_a_header_that_is_printed_again_does_not_become_a_paragraph():
    data = pdf(prose() + cells() + text("Grain", y=470) + text(THIRD, y=500))
    output = f"{FIRST}\n\n{table()}\n{THIRD}\n"
    assert repaired(output, data) == output
    other = pdf(prose() + cells() + text("Prices", y=470) + text(THIRD, y=500))
    assert "\nPrices\n" in repaired(output, other)


def test_markup_that_raises_a_word_is_not_doubled():
    line = text("The pilots asked for brighter lamps", y=220) + text("11", 195, 216, size=6)
    right = f"{FIRST}\n\nThe pilots asked for brighter lamps<sup>11</sup>\n"
    assert repaired(right.replace(">11<", ">17<"), pdf(prose() + line)) == right


def test_a_hyphen_at_a_lines_end_brings_no_space():
    assert spelt([Word("-", ""), Word("%", "\n")]) == "-%"


def scanned(lost, weak="", confidence=0.6):
    """Three paragraphs, read from pixels. The second letter of the word `weak` is unsure."""
    lines = [
        line for line in reading("\n".join([*PROSE, "", "", lost, "", "", THIRD])) if line.text
    ]
    at = lost.index(weak) + 1 if weak else -1
    confidences = [confidence if n == at else 1.0 for n in range(len(lost))]
    return [replace(each, confidences=confidences) if each.text == lost else each for each in lines]


@pytest.mark.parametrize(
    ("word", "confidence", "is_written"),
    [
        ("channel", 0.6, True),
        ("wanls", 0.6, False),
        ("wells", 0.6, False),
        ("wells", 0.9, True),
        ("Kvarnholm", 0.85, False),
        ("Kvarnholm", 0.97, True),
        ("1,16o", 1.0, False),
        ("1,160", 0.6, False),
        ("1,160", 1.0, True),
        ("teacher's", 0.9, True),
    ],
)
def test_a_lost_paragraph_of_a_scan_needs_each_letter(word, confidence, is_written):
    lost = f"The pilots asked for brighter lamps along the outer {word} today."
    output = f"{FIRST}\n\n{THIRD}\n"
    right = f"{FIRST}\n\n{lost}\n\n{THIRD}\n"
    result = test_markup.repaired(scanned(lost, word, confidence), output)
    assert result == (right if is_written else output)


def test_a_misspelling_on_a_scan_is_corrected_by_the_documents_own_words():
    line = "The pejabat asked another pejabat for lamps along the channel."
    right = f"{FIRST}\n\n{line}\n\n{THIRD}\n"
    assert test_markup.repaired(scanned(line), right.replace("pejabat f", "pejahat f")) == right
