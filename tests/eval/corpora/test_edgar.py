import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from eval.corpora import get_corpus
from eval.corpora.edgar import browser
from eval.corpora.edgar.filings import FILINGS, chosen, printed_pages
from eval.stored.declaration import Declaration
from ocr_omission.errors import UnavailableError

FILING = "aapl-10-k-2024-11-01"
PAGE = f"{FILING}-p002"


def number(digits):
    return f'<ix:nonFraction name="x:Amount">{digits}</ix:nonFraction>'


DOCUMENT = f"""<html><body><ix:header>{number(999)}</ix:header>Cover
<hr style="page-break-after:always"/>
<div><ix:nonNumeric name="dei:EntityRegistrantName">Acme Corp.</ix:nonNumeric><span/></div>
<div><ix:nonNumeric name="dei:DocumentPeriodEndDate"><ix:nonNumeric name="dei:YearEndDate">June
30</ix:nonNumeric>, 2031</ix:nonNumeric></div>
<table style="border-spacing:0"><tr><td style="padding:0 20px">$</td>
<td style="padding:0">({number(number("1,250"))}</td><td style="padding:0">)</td>
<td style="padding:0 20px">{number("—")}</td></tr></table>
<div>Up {number(50)}%<sup>1</sup>, from 2-{number(3)} to -{number(4)}
<span style="color:#fff">{number(777)}</span></div>
<script>document.body.append("ran")</script>
<hr style="page-break-after:always"/>
<table><tr><td>•</td><td>A bullet, laid out as a table</td></tr></table>
<table style="page-break-before:always"><tr><td/><td colspan="5">Year</td></tr>
<tr><td/><td colspan="2">2031</td><td/><td colspan="2">2030</td></tr>
<tr><td>Sales</td><td>$</td><td>{number(70)}</td><td/><td>{number(5)}</td><td>%</td></tr>
<tr><td rowspan="2">Costs</td><td colspan="2">{number(40)}</td><td/><td colspan="2"/></tr>
<tr><td colspan="2"/><td/><td>({number(6)}</td><td>)</td></tr></table></body></html>"""


@pytest.fixture(scope="module")
def data(tmp_path_factory, chromium_path):
    folder = tmp_path_factory.mktemp("data")
    (folder / "edgar").mkdir()
    (folder / "edgar" / f"{FILINGS[FILING]}.htm").write_text(DOCUMENT, "utf-8")
    return folder


@pytest.fixture(scope="module")
def page(data):
    # In a thread, as Playwright refuses to start in one where other tests have it running.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(next, get_corpus("edgar").pages(data, [PAGE])).result()


def ink_outside_words(page, slack=1):
    dark = np.asarray(Image.open(io.BytesIO(page.source.file)).convert("L")) < 128
    total = dark.sum()
    for x0, y0, x1, y1 in (word.box for word in page.words):
        dark[y0 - slack : y1 + slack, x0 - slack : x1 + slack] = False
    return dark.sum() / total


def test_facts_are_the_visible_tags_with_their_signs(page):
    assert [(fact.kind, fact.value) for fact in page.facts] == [
        ("name", "Acme Corp."),
        ("date", "June 30, 2031"),
        *[("number", value) for value in ("(1,250)", "50", "3", "-4")],
    ]


def test_words_are_the_true_text_and_hold_all_the_ink(page):
    text = "Acme Corp. June 30, 2031 $ (1,250) — Up 50% 1 , from 2-3 to -4"
    assert [word.text for word in page.words] == text.split()
    assert ink_outside_words(page) < 0.01


def test_the_fax_is_generated_from_the_cache_and_its_boxes_follow_the_skew(data, page, monkeypatch):
    monkeypatch.delattr(browser, "open_browser")
    study = Declaration(corpus="edgar", engine="", metrics=["values"], options={"fax": True})
    corpus = get_corpus("edgar", study)
    [fax] = corpus.pages(data, [PAGE])
    assert corpus.generated
    assert fax.source.digest() != page.source.digest()
    assert ink_outside_words(fax) < ink_outside_words(replace(fax, words=page.words))


def test_a_page_that_cannot_be_rendered_is_named(data):
    [failed] = get_corpus("edgar").pages(data, [f"{FILING}-p033"])
    assert f"{FILING} cannot be rendered" in failed.failure


def test_a_missing_filing_is_named_as_edgar_names_it(data):
    with pytest.raises(UnavailableError, match=r"lacks abbv-20241231\.htm"):
        get_corpus("edgar").pages(data)


def test_the_listed_pages_are_the_seeds_choice(data_folder, repo):
    files = {filing: data_folder / "edgar" / f"{filing}.html" for filing in FILINGS}
    drawn = [p for n, f in files.items() for p in chosen(printed_pages(n, f.read_text("utf-8")))]
    assert drawn == (repo / "content/pages/edgar.txt").read_text().split()


@pytest.fixture(scope="module")
def printed(data):
    pages = get_corpus("edgar-pdf").pages(data, [PAGE, f"{FILING}-p003"])
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(list, pages).result()


def test_a_printed_page_has_the_drawn_one_s_labels_where_the_pdf_has_their_ink(page, printed):
    assert [fact.value for fact in printed[0].facts] == [fact.value for fact in page.facts]
    assert printed[0].held_out == page.held_out
    for each in printed:
        [sheet] = pypdfium2.PdfDocument(each.source.file)
        sheet.render(300 / 72).to_pil().save(file := io.BytesIO(), "PNG")
        picture = replace(each.source, file=file.getvalue())
        assert ink_outside_words(replace(each, source=picture), slack=2) < 0.01


def test_a_table_has_the_cells_that_a_reader_sees(printed):
    [table] = printed[1].tables
    assert [(c.text.replace(" ", ""), *c[1:5]) for c in table.cells] == [
        ("Year", 0, 1, 1, 2),
        ("2031", 1, 1, 1, 1),
        ("2030", 1, 2, 1, 1),
        ("Sales", 2, 0, 1, 1),
        ("$70", 2, 1, 1, 1),
        ("5%", 2, 2, 1, 1),
        ("Costs", 3, 0, 2, 1),
        ("40", 3, 1, 1, 1),
        ("(6)", 4, 2, 1, 1),
    ]
