from dataclasses import replace

import pytest

from ocr_omission.model.reading import Setting
from tests.judges.typeset import compare, findings, reading, reported


def in_a_sentence(words):
    return f"The label says that {words} was tested last week"


def styled(text):
    """A line in which ^ raises the next character and ~ lowers it."""
    styles, style = [], ""
    for character in text:
        if character not in "^~":
            styles.append(style)
        style = {"^": "raised", "~": "lowered"}.get(character, "")
    [line] = reading(text.replace("^", "").replace("~", ""), exact=True)
    return [replace(line, styles=styles)]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("40 mW", "40 MW"),
        ("40mW", "40MW"),
        ("40 mW", "$40\\,\\mathrm{MW}$"),
        ("3 MPa", "3 mPa"),
        ("8 Mb", "8 MB"),
        ("5 mM", "5 mm"),
        ("power (mW)", "power (MW)"),
        ("pure CO", "pure Co"),
        ("pure Co", "pure CO"),
        ("50 μg", "$50\\,\\mathrm{mg}$"),
        ("50 μg", "$50\\,\\mathrm{g}$"),
        ("H~2O", "H20"),
        ("H₂O", "H20"),
        ("Ca^2^+", "Ca<sup>2-</sup>"),
        ("Ca^2^+", "Ca²"),
        ("Ca²⁺", "Ca²⁻"),
        ("Cl^−", "Cl<sup>+</sup>"),
        ("SO~4^2^−", "SO<sub>4</sub><sup>2+</sup>"),
        ("m s^−^1", "m s<sup>1</sup>"),
        ("grade 2+", "grade 2−"),
        ("https://a.example/sea-wall", "https://a.example/seawall"),
        ("https://a.example/x?day=1&tide=2", "https://a.example/x?day=1tide=2"),
        ("https://a.example/qZx7Lm", "https://a.example/qzx7lm"),
        ("www.sea-wall.example", "www.seawall.example"),
        ("a.marsh@quay.example", "a.marsh quay.example"),
        ("a.marsh@quay.example", "amarsh@quay.example"),
        ("tide_table", "tide table"),
        ("5 cm²", "5 cm³"),
        ("5 cm²", "5 cm<sup>3</sup>"),
        ("2 mCi", "2 MCi"),
        ("30 Nm", "30 nm"),
        ("output in mW", "output in MW"),
        ("sea-wall.example.org/tides", "seawall.example.org/tides"),
        ("/etc/tide-log/main.conf", "/etc/tidelog/main.conf"),
        ("--dry-run", "-dry-run"),
        ("@quay_news", "quay_news"),
        ("group O−", "group O+"),
        ("a BBB- bond", "a BBB bond"),
        ("C#", "C"),
        ("rm -rf old", "`rm rf old`"),
        ("n += a*b", "`n = a*b`"),
        ("۳۵۰", "305"),
    ],
)
def test_one_character_changes_the_meaning(printed, given):
    found = reported(styled(in_a_sentence(printed)), in_a_sentence(given), "a.md")
    assert [kind for kind, *_ in found] == ["changed"]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("5 ml", "5 mL"),
        ("5 kg", "5 Kg"),
        ("Figure 2A", "Figure 2a"),
        ("the Board", "the board"),
        ("nato", "NATO"),
        ("50 μg", "$50\\,\\mu\\mathrm{g}$"),
        ("H~2O", "H₂O"),
        ("Ca^2^+", "Ca2+"),
        ("Ca^2^+-dependent", "Ca<sup>2+</sup> -dependent"),
        ("Ca2+-dependent", "Ca 2+ -dependent"),
        ("m s^−^1", "$m\\,s^{-1}$"),
        ("as shown^3^–^5", "as shown[3-5]"),
        ("https://a.example/sea-wall.", "<https://a.example/sea-wall>."),
        ("tide_table", "`tide_table`"),
        ("40 μL", "$40\\,\\upmu\\mathrm{L}$"),
        ("group O−", "group O-"),
        ("rm -rf old", "`rm -rf old`"),
        ("(sort, head)", "(`sort`, `head`)"),
        ("۳۵۰", "350"),
        ("350", "۳۵۰"),
        ("كيلو", "کیلو"),
        ("50%", "%50"),
        ("戸口", "\u2f3e口"),
        ("a \ufffd b", "a ≤ b"),
        ("5 \ufffd m", "5 μ m"),
    ],
)
def test_another_spelling_passes(printed, given):
    assert reported(styled(in_a_sentence(printed)), in_a_sentence(given), "a.md") == []


def test_a_heading_in_capitals_may_be_given_in_any_case():
    assert reported("A 500 MW PLANT FOR THE US", "# A 500 Mw Plant for the Us", "a.md") == []


def test_an_unknown_glyph_does_not_stand_for_a_sentence():
    output = in_a_sentence("a but never on any public holiday b")
    assert [kind for kind, *_ in reported(in_a_sentence("a \ufffd b"), output)] == ["invented"]


CODE = "if (depth >= limit && !moored) {\ntotal += rates[berth] * 2;\n}"


def typed(text):
    return [replace(line, setting=Setting("Courier")) for line in reading(text, exact=True)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("&&", "&"),
        ("!m", "m"),
        ("+=", "="),
        ("[berth]", "(berth)"),
        ("\n}", ""),
        ("total", "Total"),
    ],
)
def test_code_keeps_every_character(old, new):
    assert reported(typed(CODE), f"```\n{CODE}\n```", "a.md") == []
    assert reported(typed(CODE), f"```\n{CODE.replace(old, new)}\n```", "a.md")


def test_a_listing_in_any_font_keeps_every_character():
    code = "total = rates[berth]\nreturn -total"
    assert reported(code, f"```\n{code}\n```", "a.md") == []
    assert reported(code, f"```\n{code.replace('-', '')}\n```", "a.md")


def test_an_address_may_wrap_before_a_figure():
    page = "See https://a.example/log-\n2031/sea-wall for more"
    assert reported(page, page.replace("\n", "")) == []
    assert reported(page, page.replace("\n", "").replace("sea-", "sea"))


def test_a_typewriters_two_hyphens_may_be_given_as_a_dash():
    letter = "Marsh & Sons will call -- tide permitting -- in May\nand will pay on delivery"
    page = [*typed(letter), *reading("\n\n\n\nPrinted at the quay", exact=True)[4:]]
    assert reported(page, f"{letter.replace('--', '—')}\n\nPrinted at the quay", "a.md") == []


def test_ordinary_text_that_a_parser_indents_is_no_code():
    assert reported("Dues (net) - see below", "    Dues net: see below", "a.md") == []


@pytest.mark.parametrize(
    ("given", "count"),
    [
        ("Die Fähre fährt täglich zur Brücke", 0),
        ("Die Fahre fährt täglich zur Brücke", 0),
        ("Die Fahre fahrt taglich zur Brucke", 1),
        ("Die Fhre fhrt tglich zur Brcke", 1),
        ("Die Fhre fhrt täglich zur Brücke", 1),
        ("Die F\ufffdhre f\ufffdhrt t\ufffdglich zur Br\ufffdcke", 1),
        ("Die Fa\u0308hre fa\u0308hrt ta\u0308glich zur Bru\u0364cke", 0),
        ("Die Faehre faehrt taeglich zur Bruecke", 0),
    ],
)
def test_a_scan_that_lost_most_of_its_accents_has_one_fault(given, count):
    [judged] = compare([reading("Die Fähre fährt täglich zur Brücke", 0.99)], given, True)
    assert len({part.cause for part in judged.parts}) == count


@pytest.mark.parametrize("mark", ["[REDACTED]", "[redacted text]", "XXXXX", "(b)(6)", "[已涂黑]"])
def test_a_placeholder_is_right_only_where_the_page_has_room_for_it(mark):
    output = f"The claim was made by {mark} of the lower quay"
    assert reported("The claim was made by|of the lower quay", output, "a.md") == []
    assert reported("The claim was made by of the lower quay", output, "a.md")
    assert reported("The claim was made by Ann Marsh of the lower quay", output, "a.md")


def test_the_square_that_ends_a_proof_is_an_ornament():
    page = reading("Is it wet? ☑ yes\nSo the sum is even. □", exact=True)
    [judged] = compare([page], "Is it wet? ☑ yes\nSo the sum is even.", True)
    assert [each.severity for each in findings(judged)] == ["warning"]


def test_an_error_bar_may_be_written_from_the_top_or_from_the_bottom():
    page = "The drift is 0.412 +0.031|−0.018 in all"
    assert reported(page, "The drift is $0.412_{-0.018}^{+0.031}$ in all", "a.md") == []
    assert reported(page, "The drift is $0.412_{+0.018}^{-0.031}$ in all", "a.md")


def test_an_items_letter_must_stay_if_the_page_cites_it():
    page, output = "(a) Open it\n(b) Shut it\n", "1. Open it\n2. Shut it\n\n"
    assert reported(f"{page}Then go", f"{output}Then go", "a.md") == []
    assert reported(f"{page}See item (b)", f"{output}See item (b)", "a.md")
