"""Tables that are rebuilt within other blocks, or together with the text around them."""

import pytest

from tests.pdfs import drawn, pdf, prose, text
from tests.repair.test_harm import FIRST, repaired

ROWS = [("Grain", "Tons", "Bags"), ("Oats", "1,250", "310"), ("Barley", "980", "275")]
ROWS += [("Rye", "4,105", "66"), ("Total", "6,335", "651")]
CAPTION = "Table 2. Grain that was landed in the winter"
NOTE = "Note: a bag of any grain weighs about four tons."


def cells(rows=ROWS):
    return "".join(
        text(cell, 40 + 120 * column, 300 + 16 * n)
        for n, row in enumerate(rows)
        for column, cell in enumerate(row)
    )


def table(rows=ROWS):
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    lines.insert(1, "| --- | --- | --- |\n")
    return "".join(lines)


def swapped(output):
    return output.replace("980 | 275", "275 | 980")


PLAIN = pdf(prose() + cells())
CAPTIONED = pdf(prose() + text(CAPTION, y=275) + cells() + text(NOTE, y=395, size=8))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("opening", "indent"),
    [("> ", "> "), ("> > ", "> > "), ("- ", "  "), ("1. ", "   "), ("> - ", ">   ")],
)
@pytest.mark.parametrize("has_text", [False, True])
def test_a_table_stays_in_its_quote_or_list_item(opening, indent, has_text, newline):
    within = f"{FIRST}\n\n{table()}" if has_text else table()
    before = "" if has_text else f"{FIRST}\n\n"
    right = before + opening + within.strip().replace("\n", f"\n{indent}") + "\n"
    right = right.replace("\n", newline)
    assert repaired(swapped(right), PLAIN) == right


def test_a_caption_and_a_note_are_taken_out_of_the_cells():
    mixed = [(f"{CAPTION} Grain", "Tons", "Bags"), *ROWS[1:-1], (f"Total {NOTE}", "6,335", "651")]
    right = f"{FIRST}\n\n{CAPTION}\n\n{table()}\n{NOTE}\n"
    assert repaired(f"{FIRST}\n\n{swapped(table(mixed))}", CAPTIONED) == right


def test_a_caption_that_is_in_its_place_keeps_its_markup():
    right = f"{FIRST}\n\n**{CAPTION}**\n\n{table()}\n*{NOTE}*\n"
    assert repaired(swapped(right), CAPTIONED) == right


def test_a_caption_within_the_frame_is_no_part_of_the_table():
    levels = [270, *range(288, 369, 16)]
    rules = "".join(drawn((35, y), (395, y)) for y in levels)
    rules += "".join(
        drawn((x, 270 if x in (35, 395) else 288), (x, 368)) for x in range(35, 396, 120)
    )
    data = pdf(prose() + text(CAPTION, y=283) + cells() + rules)
    right = f"{FIRST}\n\n{CAPTION}\n\n{table()}"
    assert repaired(swapped(right), data) == right


def test_garbled_cells_are_rebuilt_but_other_words_stay():
    right = f"{FIRST}\n\n{table()}"
    garbled = right.replace("| Rye | 4,105 | 66 |", "| Rye | | |").replace("| Oats", "| 0atz")
    assert repaired(garbled, PLAIN) == right
    assert "umbrellas" in repaired(garbled.replace("Barley", "Barley umbrellas"), PLAIN)


def test_a_table_of_html_stays_one_when_its_header_was_outside_it():
    def html(rows):
        body = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in body) + "</table>"

    output = (
        f"{FIRST}\n\nGrain Tons Bags\n\n{html([ROWS[1], ('Barley', '275', '980'), *ROWS[3:]])}\n"
    )
    assert repaired(output, PLAIN) == f"{FIRST}\n\n{html(ROWS)}\n"
