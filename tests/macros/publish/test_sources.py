"""What source lines and pop-ups say of the studies behind a chart or a number."""

import json
import re

import pytest

from eval.results import load
from eval.stored.declaration import TRUE_TEXT
from macros.edition import Edition
from macros.labels import Labels
from macros.programs import NAMES, readers_of
from macros.publish.downloads import Downloads
from macros.publish.sources import Source

# A program's key where its name is written otherwise, or an engine that is no program.
KEYS = [key for key, name in NAMES.items() if name != key] + [TRUE_TEXT, r"(?<!\d )parsers"]
INTERNAL_NAME = re.compile(rf"(?<![\w/-])(?:{'|'.join(KEYS)})(?![\w-])")


@pytest.fixture(scope="module")
def results(repo):
    return load(repo / "content")


def test_every_program_that_we_measure_has_a_name(results):
    assert {one for study in results.studies.values() for one in readers_of(study)} <= set(NAMES)


def test_no_source_line_or_pop_up_has_an_internal_name(site, path):
    page = site.parse(path)
    pop_ups = json.loads(page.get_element_by_id("provenance-data").text).values()
    texts = {html for rows in pop_ups for _, html in rows if "<" not in html}
    texts |= {line.text for line in page.find_class("source")}
    assert [text for text in texts if INTERNAL_NAME.search(text)] == []


@pytest.mark.parametrize(
    ("figure", "ending"),
    [
        ("funsd-tesseract.omission_rate", "FUNSD + Tesseract, 149 pages"),
        ("funsd-tesseract.pages", "FUNSD + Tesseract, 149 pages"),
        ("funsd-tesseract.signals.pages", "FUNSD + Tesseract, 85 held-out pages (of 149)"),
        ("dpbench-check.gate.pages", "+ 8 parsers, 82 held-out pages (of 149)"),
        ("verify-fax-rapidocr.verify.wrong", "+ rapidocr, 18 pages"),
        ("icdar2013-liteparse.pages", "ICDAR 2013 + LiteParse, 45 documents"),
        ("icdar2013-check.tables.right_stopped", "+ 5 parsers, 19 held-out documents (of 45)"),
        ("edgar-control.facts", "SEC filings, with the true text as output, 96 pages"),
    ],
)
def test_a_pop_up_gives_the_size_of_what_the_figure_was_measured_on(results, figure, ending):
    edition = Edition("en", "", "", Labels.load(results.content))
    source = Source.behind(results.figure(figure), edition, Downloads(results, {}, True))
    assert source.scope.endswith(ending)


def test_a_page_shows_the_held_out_size_beside_a_held_out_figure(site, results):
    page = site.parse("en/accuracy/")
    pop_ups = json.loads(page.get_element_by_id("provenance-data").text)
    partly_held_out = [
        dict(rows)["Study"]
        for name, rows in pop_ups.items()
        if name.startswith(("dpbench-peers.", "olmocr-")) and results.figure(name).held_out
    ]
    assert partly_held_out
    assert all("held-out pages" in study for study in partly_held_out)
