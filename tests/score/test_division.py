"""One text without page breaks, for many pages."""

import random

import pytest

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.reading import PageReading
from ocr_omission.score.outcomes import judge
from ocr_omission.score.page_text import divide
from ocr_omission.score.table import Fact
from tests.judges.typeset import laid_out, reading

STATEMENT = ["Deposit 1,250.00", "Fee 75.00", "Balance due 1,250.00"]
FORMS = [f"Harbour Mills invoice {n} for flour\nTotal 1,250.00\nThank you" for n in (71, 72, 73)]


def divided(text, printed):
    pages = [laid_out(PageReading((5000, 1400), reading(page, exact=True))) for page in printed]
    return [part.strip() for part in divide(text, pages)]


@pytest.mark.parametrize("printed", [STATEMENT, FORMS, ["合计一千元", "税额七十元", "余额一千元"]])
@pytest.mark.parametrize("lost", [(), (0,), (1,), (2,), (0, 1), (1, 2), (0, 2), (0, 1, 2)])
def test_a_lost_page_gets_none_of_anothers_words(printed, lost):
    kept = ["" if number in lost else page for number, page in enumerate(printed)]
    assert divided("\n".join(kept), printed) == kept


def test_pages_that_are_all_alike_get_one_copy_each():
    assert divided("\n".join([FORMS[0]] * 3), [FORMS[0]] * 3) == [FORMS[0]] * 3


def test_words_that_we_misread_go_to_both_neighbours():
    assert divided("one two 5 three four", ["one two S", "three four"]) == [
        "one two 5",
        "5 three four",
    ]


def test_a_long_document_whose_pages_are_read_in_another_order():
    draw = random.Random(0)
    pages = [[f"w{draw.randrange(300)}" for _ in range(60)] + [f"p{n}"] for n in range(20)]
    kept = ["" if n % 7 == 3 else " ".join(page) for n, page in enumerate(pages)]
    printed = [" ".join(page[30:] + page[:30]) for page in pages]
    assert divided(" ".join(kept), printed) == kept


def test_a_misread_is_told_from_a_loss_in_a_long_text():
    lines = [f"Line {n} of the ledger has nothing" for n in range(1000)]
    lines[700] = "Harbour Mi1ls paid 48, 200"
    facts = [Fact(value) for value in ("Harbour Mills", "48,200", "Quayside Bakery", "line 999")]
    verdicts = judge(facts, [OutputBlock(line, Box(0, 0, 1, 1)) for line in lines], "signed")
    assert [verdict.outcome for verdict in verdicts] == ["misread", "spacing", "missing", "found"]
