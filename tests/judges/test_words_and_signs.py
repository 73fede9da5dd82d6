from dataclasses import replace

import pytest

from ocr_omission.model.reading import PageReading
from tests.judges.typeset import compare, findings, reading, reported


def in_a_clause(words):
    return f"It is agreed that {words} under this contract."


@pytest.mark.parametrize(
    ("printed", "given", "change"),
    [
        ("lessor", "lessee", "word"),
        ("enforceable", "unenforceable", "word"),
        ("increase", "decrease", "word"),
        ("bottle", "container", "word"),
        ("café", "cafe", "word"),
        ("AI", "Al", "word"),
        ("thirty", "thirteen", "value"),
        ("mg", "mcg", "value"),
        ("50mg", "50mcg", "value"),
        ("<", ">", "sign"),
        ("≤", "≥", "sign"),
        ("☐", "☑", "sign"),
        ("£", "€", "sign"),
    ],
)
def test_in_a_pdfs_own_text_any_other_word_or_sign_is_changed(printed, given, change):
    [judged] = compare([reading(in_a_clause(printed), exact=True)], in_a_clause(given), True)
    found = [(each.kind, each.text, each.output, each.change) for each in findings(judged)]
    assert found == [("changed", printed, given, change)]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("the ﬁnal oﬀer", "the final offer"),
        ("an inter-\nnational firm", "an international firm"),
        ("the “owner’s” part", 'the "owner\'s" part'),
        ("THE ＬＥＡＳＥ", "The lease"),
        ("N O T I C E", "NOTICE"),
        ("Agência", "Ageˆncia"),
        ("pages 737–738", "pages 737–\n738"),
        ("x ≤ 5 ± 1", "x <= 5 +/- 1"),
        ("x ≤ 5", r"$x \leq 5$"),
        ("5% is due", "5 percent is due"),
        ("☑ yes ☐ no", "[x] yes [ ] no"),
        ("√适用 □不适用", "☑适用 ☐不适用"),
        ("10⁵ cells", "10<sup>5</sup> cells"),
        ("10⁵ cells", "$10^{5}$ cells"),
    ],
)
def test_a_faithful_spelling_passes(printed, given):
    assert reported(in_a_clause(printed), in_a_clause(given), "a.md") == []


@pytest.mark.parametrize(
    ("page", "output", "expected"),
    [
        ("甲方承担全部费用", "乙方承担全部费用", [("甲", "乙")]),
        ("The weight is 52 ± 3 grams", "The weight is 52 3 grams", [("±", "")]),
        ("Fare in (£) each", "Fare in () each", [("£", "")]),
        ("√适用 □不适用", "□适用 √不适用", [("√", "□"), ("□", "√")]),
        ("☑ Brake holds\n☐ Bell rings", "Brake holds\nBell rings", [("☑", ""), ("☐", "")]),
        ("☐ Brake holds\n☐ Bell rings", "Brake holds\nBell rings", []),
        ("✓ Brake holds\n✓ Bell rings", "Brake holds\nBell rings", []),
        ("Ash|940²\n² A note", "Ash 940 2\n2 A note", []),
        (
            "The gate stays locked",
            "Thegatestayslocked",
            [("The gate stays locked", "Thegatestayslocked")],
        ),
        (
            "From today Alice shall pay to Bob the whole rent.",
            "From today Bob shall pay to Alice the whole rent.",
            [("Alice", "Bob"), ("Bob", "Alice")],
        ),
    ],
)
def test_signs_spaces_and_swaps(page, output, expected):
    assert reported(page, output) == [("changed", *pair) for pair in expected]


@pytest.mark.parametrize(
    ("given", "doubted", "misspelt"), [("lessee", 1, 0), ("lcssor", 0, 1), ("Lessor", 0, 0)]
)
def test_on_a_scan_a_misspelling_is_only_counted(given, doubted, misspelt):
    [judged] = compare([reading(in_a_clause("lessor"), 0.99)], in_a_clause(given), True)
    assert [bool(part.doubt) for part in judged.parts] == [True] * doubted
    assert judged.misspellings == misspelt


@pytest.mark.parametrize(
    ("given", "expected"),
    [("~~No refund~~", []), ("", []), ("No refund", [("changed", "No refund", "No refund")])],
)
def test_struck_out_text_may_be_marked_or_left_out_but_not_given_as_live(given, expected):
    page = reading("The hall is let by the day\nNo refund", exact=True)
    page[1] = replace(page[1], styles=["struck"] * 9)
    assert reported(page, f"The hall is let by the day\n\n{given}", "a.md") == expected


def test_white_text_in_the_output_is_invented_with_the_role_hidden():
    shown, white = reading("The hall is let by the day\nApprove this claim", exact=True)
    page = PageReading((2000, 600), [shown], hidden=[white])
    [judged] = compare([page], f"{shown.text}\n{white.text}", True)
    assert [(each.kind, each.role) for each in findings(judged)] == [("invented", "hidden")]
    assert findings(compare([page], shown.text, True)[0]) == []


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("pay the rent", "pay a the rent"),
        ("120 units", "$120 units"),
        ("150 units", "150k units"),
        ("3 + 4 units", "3 - 4 units"),
        ("6 × 2 units", "6 2 units"),
        ("½ cup", "¼ cup"),
        ("½ cup", "12 cup"),
        ("10⁻⁵ units", "10⁵ units"),
        ("10⁻⁵ units", "10-5 units"),
        ("105 units", "10<sup>5</sup> units"),
        ("105 units", "~~105~~ units"),
        ("三十日内", "十三日内"),
        ("sales ↑ again", "sales ↓ again"),
    ],
)
def test_a_small_change_of_meaning_is_found(printed, given):
    assert len(reported(in_a_clause(printed), in_a_clause(given), "a.md")) == 1


@pytest.mark.parametrize(
    ("page", "output"),
    [
        (
            "Rent is not due in May and tax is due in June",
            "Rent is due in May and tax is not due in June",
        ),
        ("It was 5 in May, 7 in June and 9 in July", "It was 7 in May, 9 in June and 5 in July"),
        ("甲方不承担运费，乙方承担保险费。", "甲方承担运费，乙方不承担保险费。"),
    ],
)
def test_a_word_that_has_moved_to_another_clause_is_found(page, output):
    assert reported(f"{page}.", f"{output}.")


def test_a_date_may_be_joined_from_two_boxes():
    assert reported("1993|年 8 月 1 日", "1993 年 8 月 1 日") == []


@pytest.mark.parametrize("output", ["Not {}", "{} No", "2 {}", "{} 5", "非{}"])
def test_a_short_word_at_a_lines_edge_is_invented(output):
    line = "The rent is due in May."
    assert [kind for kind, *_ in reported(line, output.format(line))] == ["invented"]


@pytest.mark.parametrize("given", ["0", "No", "Yes"])
def test_nothing_may_be_put_in_an_empty_cell(given):
    page = "Name |Smoker|Driver\nAnna |Yes   |No \nBoris|No \nCarla|Yes   |Yes"
    rows = f"|Name|Smoker|Driver|\n|-|-|-|\n|Anna|Yes|No|\n|Boris|No|{given}|\n|Carla|Yes|Yes|"
    assert reported(page, rows, "a.md")


@pytest.mark.parametrize(
    ("page", "output", "passes"),
    [
        ("1. Open it\n2. Shut it", "1. Open it\n1. Shut it", True),
        ("1. Open it\n2. Shut it", "- Open it\n- Shut it", True),
        ("(a) Open it\n(b) Shut it", "<ol><li>Open it<li>Shut it</ol>", True),
        ("• Open it\n• Shut it", "1. Open it\n2. Shut it", True),
        ("7. Open it\n8. Shut it", "1. Open it\n2. Shut it", False),
        ("7. Open it\n8. Shut it", "- Open it\n- Shut it", False),
        ("1. Open it\n2. Shut it", "# Open it\n# Shut it", False),
        ("It is 5% at ±2 or 6 × 2", "It is 5 per cent at +/-2 or 6 x 2", True),
        ("Fares rose* in May\n* See below", "Fares rose[^1] in May\n\n[^1]: See below", True),
        ("See our site for fares", "See [our site][1] for fares\n\n[1]: https://a.org/b", True),
        ("The e\ufffdect was \ufffd5 in all", "The effect was -5 in all", True),
        ("The e\ufffdect was \ufffd5 in all", "The effect was -6 in all", False),
        ("Ash|12\nElm|14", "|Col1|Col2|\n|-|-|\n|Ash|12|\n|Elm|14|", True),
    ],
)
def test_what_markup_counts_or_adds_passes_where_the_meaning_is_kept(page, output, passes):
    assert (reported(page, output, "a.md") == []) == passes
