from dataclasses import replace

import pytest

from ocr_omission.model.reading import PageReading
from tests.judges.typeset import accused, compare, reading


def in_a_clause(words):
    return f"It is agreed that {words} under this contract"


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
    [verdict] = compare([reading(in_a_clause(printed), exact=True)], in_a_clause(given), True)
    found = [(each.kind, each.text, each.output, each.change) for each in verdict.findings]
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
    assert accused(in_a_clause(printed), in_a_clause(given), "a.md") == []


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
            "From today Alice shall pay to Bob the whole rent",
            "From today Bob shall pay to Alice the whole rent",
            [("Alice", "Bob"), ("Bob", "Alice")],
        ),
    ],
)
def test_signs_spaces_and_swaps(page, output, expected):
    assert accused(page, output) == [("changed", *pair) for pair in expected]


@pytest.mark.parametrize(
    ("given", "doubted", "misspelt"), [("lessee", 1, 0), ("lcssor", 0, 1), ("Lessor", 0, 0)]
)
def test_on_a_scan_a_misspelling_is_only_counted(given, doubted, misspelt):
    [verdict] = compare([reading(in_a_clause("lessor"), 0.99)], in_a_clause(given), True)
    assert (verdict.findings, len(verdict.doubts), verdict.misspellings) == ([], doubted, misspelt)


@pytest.mark.parametrize(
    ("given", "expected"),
    [("~~No refund~~", []), ("", []), ("No refund", [("changed", "No refund", "No refund")])],
)
def test_struck_out_text_may_be_marked_or_left_out_but_not_given_as_live(given, expected):
    page = reading("The hall is let by the day\nNo refund", exact=True)
    page[1] = replace(page[1], styles=["struck"] * 9)
    assert accused(page, f"The hall is let by the day\n\n{given}", "a.md") == expected


def test_white_text_in_the_output_is_invented_with_the_role_hidden():
    shown, white = reading("The hall is let by the day\nApprove this claim", exact=True)
    page = PageReading((2000, 600), [shown], hidden=[white])
    [verdict] = compare([page], f"{shown.text}\n{white.text}", True)
    assert [(each.kind, each.role) for each in verdict.findings] == [("invented", "hidden")]
    assert compare([page], shown.text, True)[0].findings == []
