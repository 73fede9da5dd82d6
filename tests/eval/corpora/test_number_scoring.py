import pytest

from eval.corpora.number_scoring import judge


def row(*cells):
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"


def outcomes(printed, reviewed, output):
    return [each and each.outcome for each in judge(printed.split("\f"), reviewed, output)]


@pytest.mark.parametrize(
    ("true", "written", "outcome"),
    [
        ("1,250.40", "1,250.40", "kept"),
        ("1,250.40", "1250.40", "kept"),
        ("1,250.40", "1,250.4", "kept"),
        ("1,250", "1,250.00", "kept"),
        ("1,250.40", "**１,２５０．４０**", "kept"),
        ("1,250.40", r"$1{,}250.40\%$", "kept"),
        ("-1,250.40", "(1,250.40)", "kept"),
        ("-1,250.40", "− 1,250.40", "kept"),
        ("1,250.40", "- 1,250.40", "kept"),
        ("1,250.40", "1, 250. 40", "spaced"),
        ("1,250.40", "1,25<br>0.40", "spaced"),
        ("1,250.40", r"1,250\n.40", "spaced"),
        ("3.18%", "3.19%", "changed"),
        ("1,250", "1.250", "changed"),
        ("1,250.40", "125,040", "changed"),
        ("-1,250.40", "1,250.40", "sign"),
        ("(1,250)", "1,250", "sign"),
        ("1,250.40", "-1,250.40", "sign"),
        ("1,250.40", "1,250.409,871.25", "merged"),
        ("1,250.40", "1,2</td><td>50.40", "merged"),
        ("1,250.40", "", "missing"),
        ("1,250.40", "![](images/1,250.40.png)", "missing"),
        ("1,250.40", "<img width='1250.40'>", "missing"),
    ],
)
def test_what_became_of_a_number(true, written, outcome):
    found = outcomes(f"Oats 7.5 {true} 8.5", row("Oats", 7.5, true, 8.5), row(7.5, written, 8.5))
    assert found == ["kept", outcome, "kept"]


def test_years_page_numbers_and_repeated_headings_are_not_counted():
    printed = "Report 2031\n1\nAt 31 December\n4,100\fReport 2031\n2\nAt 31 December\n5,200"
    reviewed = row("At 31 December") + row("4,100") + row("5,200")
    assert outcomes(printed, reviewed, "4,100\n\n5,200") == ["kept", "kept"]


def test_a_year_does_not_stand_in_for_a_lost_amount():
    assert outcomes("2,031 7.5 8.5", "2,031 7.5 8.5", "7.5 8.5 in 2031")[0] == "missing"


def test_a_number_that_wraps_in_the_pdf_counts_and_one_cut_by_a_page_does_not():
    printed = "41,2\r\n07,3\r\n15.6\r\n0 92,118\f2\r\n,400.75"
    assert outcomes(printed, row("41,207,315.60", "92,118,400.75"), "") == ["missing", None]


def test_neighbours_are_not_joined_into_a_number_that_is_there_anyway():
    text = "3 100.00 and 3,100.00"
    assert outcomes(text, text, text) == ["kept", "kept"]


def test_the_pdf_overrules_a_wrong_digit_in_the_review():
    assert outcomes("rose 3.18%", "rose 3.19%", "rose 3.19%") == ["changed"]
    assert outcomes("rose 3.18%", "rose 3.19%", "rose 3.18%") == ["kept"]


def test_numbers_that_changed_places_are_kept():
    true = "1.5 | -2,400 | 2,400 | 3.5"
    assert set(outcomes(true, true, "3.5 | 2,400 | -2,400 | 1.5")) == {"kept"}


def test_of_two_equal_numbers_the_lost_one_is_placed_on_its_page_and_line():
    pages = ["1.5 9,000 2.5", "3.5 9,000 4.5"]
    judged = judge(pages, " ".join(pages), "1.5 9,000 2.5\n\n3.5 4.5")
    lost = [(one.value, one.page, one.line) for one in judged if one.outcome != "kept"]
    assert lost == [("9000", 1, 3)]
