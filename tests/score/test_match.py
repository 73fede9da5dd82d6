import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_omission.score.match import find_ignoring_spaces, fold, occurrences, tokens

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
texts = st.text("ab19 .,-%$(/利，１") | st.text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$1,200,000", "1200000"),
        ("ＡＣＭＥ　Inc.", "acme inc"),
        ("−5.2%", "-5.2%"),
        ("-$ 5.2", "-5.2"),
        ("(5.2)", "5.2"),
        ("10-K", "10 k"),
        ("5%-10%", "5% 10%"),
        ("June 21,1993", "june 21 1993"),
        ("No.53 and .5", "no 53 and .5"),
        ("Total.....5", "total 5"),
        ("1,250¹", "1250 1"),
        ("净利润-5.2元", "净 利 润 -5.2 元"),
        ("-₺5 and 1--5", "-5 and 1 5"),
        ("ยอด-5", "ย อ ด -5"),
        ("don’t John´s 1,2", "don t john s 1 2"),
        ("$", ""),
    ],
)
def test_normalisation(text, expected):
    assert tokens(text) == expected.split()


@pytest.mark.parametrize(
    ("value", "page", "found"),
    [
        ("3.5", "rose 3.5 points", True),
        ("3.5", "rose 13.5 points", False),
        ("3.5", "rose 3.55 points", False),
        ("5.2", "-5.2", False),
        ("-5.2", "(5.2)", False),
        ("5", "5%", False),
        ("1200000", "€1,200,000.", True),
        ("agreement", "agree- ment", False),
        ("怀化", "湖南省怀化市", True),
        ("$", "$", False),
        ("दिन", "दान", False),
        ("दिन", "आज का दिन है", True),
        ("दिन", "दिनों", False),
        ("ข้าว", "ข่าว", False),
        ("ข้าว", "ฉันกินข้าวทุกวัน", True),
        ("عَلِمَ", "عُلِمَ", False),
        ("café", "cafe\u0301", True),
        ("İzmir", "izmir", True),
    ],
)
def test_matching_is_on_token_boundaries(value, page, found):
    assert bool(occurrences(tokens(value), tokens(page))) is found


@pytest.mark.parametrize(
    ("value", "page", "found"),
    [
        ("KUALA LUMPUR", "KUALALUMPUR", True),
        ("1,250.00", "1, 250. 00", True),
        ("9.00", "RM9.00", True),
        ("-5", "- 5", True),
        ("3.5", "13.5", False),
        ("3.5", "1 3.55", False),
        ("250", "1,250", False),
        ("5.2", "-5.2", False),
        ("5", "0.5", False),
        ("5", "5%", False),
        ("12/10", "1210", False),
        ("9.00", "9 00", False),
    ],
)
def test_only_spaces_may_differ(value, page, found):
    assert any(find_ignoring_spaces(value, fold(page))) is found


@seeded
@given(texts)
def test_a_text_holds_itself(text):
    assert bool(occurrences(tokens(text), tokens(f"before {text} after"))) is bool(tokens(text))


@seeded
@given(texts, texts)
def test_any_pair_gives_spans_inside_the_text(value, page):
    folded = fold(page)
    assert all(0 <= a < b <= len(folded) for a, b in find_ignoring_spaces(value, folded))


@seeded
@given(st.integers(0, 10**12), st.sampled_from("$€£¥"))
def test_separators_and_currency_never_matter(number, symbol):
    assert tokens(f"{symbol}{number:,}") == [str(number)]
