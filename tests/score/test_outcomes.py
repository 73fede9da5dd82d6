import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval.corpora import Fact
from eval.results.schema import OUTCOMES
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.outcomes import is_measurable, judge

HERE, ROW, FAR = Box(100, 0, 160, 10), Box(0, 0, 300, 10), Box(0, 50, 300, 60)


@pytest.mark.parametrize(
    ("fact", "blocks", "outcome"),
    [
        (Fact("1,250", box=HERE), [("Total $1250", FAR)], "found"),
        (Fact("Acme Mills"), [("Acme", HERE), ("Mills", FAR)], "found"),
        (Fact("Acme", contradicted=True), [("Acme", ROW)], "found"),
        (Fact("Acne", contradicted=True), [("Acme", ROW)], "label"),
        (Fact("Acme Mills", box=HERE), [("AcmeMills", HERE)], "spacing"),
        (Fact("Acme Mills", box=HERE), [("AcmeMills", FAR)], "unboxed"),
        (Fact("Acme Mills"), [("AcmeMills", FAR)], "spacing"),
        (Fact("a b", box=ROW), [("b", Box(200, 0, 300, 10)), ("a", Box(0, 0, 90, 10))], "spacing"),
        (Fact("1,250", box=HERE), [("1,260", HERE)], "misread"),
        (Fact("1,250", box=HERE), [("1,260", FAR)], "unboxed"),
        (Fact("3.5", box=HERE), [("13.5", HERE)], "misread"),
        (Fact("5", box=HERE), [("6", HERE)], "misread"),
        (Fact("9", box=HERE), [("Sales rose 9% in May", ROW)], "misread"),
        (Fact("989", box=HERE), [("626", HERE)], "misread"),
        (Fact("989", box=HERE), [("626", ROW)], "skipped"),
        (Fact("105"), [("lO5", FAR)], "misread"),
        (Fact("27,500", box=HERE), [("120,00027,500", ROW)], "misread"),
        (Fact("1,250", box=HERE), [("Total due", ROW)], "skipped"),
        (Fact("5", box=HERE), [("Rent 2015", ROW)], "skipped"),
        (Fact("1,250", box=HERE), [(" ", ROW)], "unboxed"),
        (Fact("1,250", box=HERE), [], "unboxed"),
        (Fact("1,250"), [("Total due", ROW)], "missing"),
        (Fact("Inc"), [("Income", ROW)], "missing"),
        (Fact("1,250"), [], "missing"),
    ],
)
def test_outcome(fact, blocks, outcome):
    assert judge([fact], [OutputBlock(*block) for block in blocks])[0].outcome == outcome


def test_another_fact_is_no_misreading_of_a_lost_one():
    verdicts = judge([Fact("1,250"), Fact("1,350")], [OutputBlock("Sales 1,350", ROW)])
    assert [verdict.outcome for verdict in verdicts] == ["missing", "found"]


def test_a_bare_symbol_is_not_counted():
    assert [is_measurable(Fact(value)) for value in ("$", "0")] == [False, True]


@pytest.mark.parametrize(
    ("fact", "confidence"),
    [
        (Fact("sales"), 0.9),
        (Fact("rose Costs"), 0.7),
        (Fact("77", context="Costs fell by in the year"), 0.5),
        (Fact("77", context="nothing alike"), None),
        (Fact("77", box=Box(0, 65, 20, 75)), 0.5),
    ],
)
def test_a_fact_takes_the_confidence_of_its_block_or_its_surroundings(fact, confidence):
    blocks = [
        OutputBlock("Net sales rose", ROW, 0.9),
        OutputBlock("Costs fell by in the year", FAR, 0.5),
    ]
    assert judge([fact], blocks)[0].confidence == pytest.approx(confidence)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(min_size=1), st.lists(st.text(), max_size=3), st.sampled_from([None, HERE]))
def test_any_text_has_an_outcome(value, read, box):
    facts = [fact for fact in [Fact(value, box=box, context=value)] if is_measurable(fact)]
    verdicts = judge(facts, [OutputBlock(text, ROW, 0.5) for text in read])
    assert [verdict.outcome in OUTCOMES for verdict in verdicts] == [True] * len(facts)


@pytest.mark.parametrize("box", [None, HERE])
@pytest.mark.parametrize(
    ("value", "read", "outcome"),
    [
        ("(2,028)", "Loss 2,028", "misread"),
        ("(2,028)", "(1,000) 2,028 (3)", "misread"),
        ("(2,028)", "(2,028", "found"),
        ("(2,028)", "2, 028", "misread"),
        ("(2,028)", "-2,028", "found"),
        ("(2,028)", "(2, 028)", "spacing"),
        ("(2,028)", "2,028 and $ ( 2,028 )", "found"),
        ("($2,028)", "$（2028）", "found"),
        ("Net loss (2,028)", "Net loss 2,028", "misread"),
        ("(2.5%)", "2.5%", "misread"),
        ("(2.5)%", "(2.5)%", "found"),
        ("(US$3 million)", "US$3 million", "misread"),
        ("-5", "5", "misread"),
        ("5", "-5", "misread"),
        ("- 2,028", "2,028", "misread"),
        ("2,028-", "2,028 -15", "misread"),
        ("2,028-", "2,028- 15", "found"),
        ("△2,028", "2,028", "misread"),
        ("+3", "+3", "found"),
        ("$5", "€5", "misread"),
        ("2023", "Smith (2023)", "found"),
    ],
)
def test_a_lost_sign_is_a_misread(value, read, outcome, box):
    assert judge([Fact(value, box=box)], [OutputBlock(read, ROW)], "signed")[0].outcome == outcome


@pytest.mark.parametrize(
    ("value", "read", "same"),
    [
        *(
            (day, "Paid 2024-03-12.", True)
            for day in ("12 March 2024", "3/12/2024", "2024年3月12日")
        ),
        ("12 March 2024", "2024-12-03", False),
        ("due 12 March 2024 in full", "It is due March 12, 2024, in full", True),
        ("due 12 March 2024", "paid 2024-03-12", False),
        ("-2,914", "Loss (2,914) in all", True),
        ("Loss (2,914) on 1,000", "Loss −2914 on 1,000.00", True),
        ("Loss (2,914) on 1,000", "Loss −2914 on 1,001", False),
        ("2,914", "-2,914", False),
        ("1234.5", "1,234.50", True),
        ("1,250", "1.250", False),
        ("125", "1,250", False),
        ("417", "00417", False),
        ("A0123", "AO123", False),
    ],
)
def test_a_value_is_found_in_any_spelling_but_not_by_the_articles_rule(value, read, same):
    verdicts = (
        judge([Fact(value)], [OutputBlock(read, ROW)], rule) for rule in ("signed", "article")
    )
    assert [verdict.outcome == "found" for [verdict] in verdicts] == [same, False]


def test_brackets_may_lie_in_blocks_of_their_own():
    blocks = [OutputBlock(text, ROW) for text in ("(2,028", ")")]
    assert judge([Fact("(2,028)")], blocks, "signed")[0].outcome == "found"


def test_the_articles_rule_does_not_see_brackets():
    assert judge([Fact("(2,028)")], [OutputBlock("2,028", ROW)], "article")[0].outcome == "found"


@pytest.mark.parametrize(("value", "read"), [("दिन", "दान"), ("ข้าว", "ข่าว"), ("ขาว", "ข่าว")])
def test_another_vowel_sign_or_tone_mark_is_a_misread(value, read):
    assert judge([Fact(value, box=HERE)], [OutputBlock(read, HERE)])[0].outcome == "misread"


@given(st.text("(2,0)-$ △a"))
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
def test_a_value_is_found_in_itself_with_its_signs(value):
    facts = [fact for fact in [Fact(value)] if is_measurable(fact)]
    assert all(v.outcome == "found" for v in judge(facts, [OutputBlock(value, ROW)], "signed"))
