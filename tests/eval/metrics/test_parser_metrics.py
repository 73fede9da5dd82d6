from types import SimpleNamespace

import pytest

import ocr_omission
from eval.corpora import Output
from eval.corpora.dpbench import DpBench, Element, ParsedPage
from eval.corpora.icdar2013 import Icdar2013, TabledDocument
from eval.corpora.table_scoring import LabelledCell, LabelledTable
from eval.metrics.base import PageRecord, Records, Rows, View
from eval.metrics.helpers.parsed import OutputRow, verdicts_of
from eval.metrics.mending import MENDING, Mending, MendingItem, MendingRow
from eval.metrics.parts import Parts
from eval.metrics.table_check import TABLES, TableCheck
from eval.metrics.table_fates import TableFates
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import BugError
from tests.pdfs import pdf, prose

SOURCE, BOX = PageSource("a.pdf", b""), (0, 0, 1, 1)
GRID = [["Crop", "North", "South"], ["Oats", "11", ""], ["Rye", "23", "34"], ["Hay", "45", "56"]]
RIGHT = "|Crop|North|South|\n|-|-|-|\n|Oats|11||\n|Rye|23|34|\n|Hay|45|56|"


def printed(*lines):
    return PageSource("a.pdf", pdf(prose(lines)))


def figures(metric, corpus, pages):
    [probe] = metric.probes
    rows = [PageRecord("a", "a", True, {probe: probe.observe(View(p, corpus))}) for p in pages]
    measured = metric.measure(Records(Rows(rows, ["a"] * len(rows)), None, None))
    return {name: value for name, value, _ in measured.figures()}


def test_every_table_has_one_fate_and_a_wrecked_one_may_keep_all_its_numbers():
    cells = [
        LabelledCell(text, row, column, 1, 1, 0, BOX)
        for row, texts in enumerate(GRID)
        for column, text in enumerate(texts)
    ]
    tables = (LabelledTable(tuple(cells)),)
    headless = RIGHT.replace("|Crop|North|South|", "Crop North South\n\n||||")
    outputs = [RIGHT, RIGHT.replace("11|", "|11"), RIGHT.replace("|", " "), "Crop", headless]
    pages = [TabledDocument("a", "a", SOURCE, tables=tables, outputs={"p": o}) for o in outputs]
    found = figures(TableFates, Icdar2013, pages)
    fates = ("right", "misplaced", "flattened", "unsure", "broken_header")
    assert [found[f"fates.{fate}"].number for fate in fates] == [1 / 5] * 5
    assert [found[f"fates.{part}_right"].number for part in ("body", "header")] == [2 / 5, 2 / 5]
    assert found["fates.wrecked_whole"].number == 2 / 2
    assert found["fates.numbers_present"].number == 20 / 25


def test_tables_that_the_last_release_scored_keep_their_figures():
    rate = {"count": 1, "total": 4}
    shares = dict.fromkeys(("heading_unsure", "wrecked", "wrecked_whole", "numbers_present"), rate)
    fates = TableFates.model_validate({"version": 1, "fates": {"unsure": rate}, **shares})
    stops = {"right": {"stopped": rate, "named": rate}}
    repairs = dict.fromkeys(("restored", "worsened", "unsure_worsened"), rate)
    check = TableCheck.model_validate(
        {"version": 1, "by_fate": stops, "by_rough_fate": stops, "strays": 0, **repairs}
    )
    found = {name: value for name, value, _ in (*fates.figures(), *check.figures())}
    assert (
        found["fates.heading_unsure"].number == found["rough_tables.right_stopped"].number == 1 / 4
    )


def test_a_footnote_is_gone_though_its_words_stand_in_the_text():
    body = "Sales of oats rose in the north"
    notes = ["The north sales, in oats", "Figures are not audited", "Ibid."]
    elements = (Element("Paragraph", body, BOX), *(Element("Footnote", n, BOX) for n in notes))
    page = ParsedPage(
        "a",
        "a",
        printed(body, *notes),
        elements=elements,
        output=Output.of_text(f"Sales of oats rose in the far north\n{notes[1]}"),
    )
    found = figures(Parts, DpBench, [page])
    gone = found["footnotes_gone"]
    assert (gone.count, gone.total, gone.undecided, found["footnotes"]) == (1, 2, 1, 3)
    assert found["words_lost.footnote"].count == 1


def test_a_parser_is_not_blamed_for_words_that_the_pdf_has_only_as_a_picture():
    texts = {"Paragraph": "Sales of oats rose", "Table": "Barley Wheat", "Chart": "Rainfall"}
    elements = tuple(Element(category, text, BOX) for category, text in texts.items())
    source, output = printed("Sales of oats rose", "Barley"), Output.of_text("Sales of oats")
    page = ParsedPage("a", "a", source, elements=elements, output=output)
    found = figures(Parts, DpBench, [page])
    rates = (found[f"words_lost.{part}"] for part in ("body", "table", "figure"))
    assert [(rate.count, rate.total) for rate in rates] == [(1, 4), (1, 1), (0, 0)]
    assert found["words_uncounted"] == 1


def test_a_gate_has_rates_for_each_parser_beside_the_pooled_ones():
    cases = [("old-one", 1, True)] * 3 + [("new", 1, True), ("new", 1, False), ("new", 0, True)]
    rows = [OutputRow(parser=name, clean=not lost, lossy_elements=lost) for name, lost, _ in cases]
    flagged = {id(row): case[2] for row, case in zip(rows, cases, strict=True)}
    verdicts = verdicts_of(Rows(rows, ["a"] * len(rows)), lambda row: flagged[id(row)], [1])
    found = {name: value for name, value, _ in verdicts.figures("g")}
    keys = ["missed_share", "old_one.missed_share", "new.missed_share", "missed_share.highest"]
    assert [found[f"g.{key}"].number for key in keys] == [1 / 5, 0, 1 / 2, 1 / 2]
    assert found["g.clean_flagged_share.lowest"].number == 1


def test_repair_has_rates_for_each_parser_beside_the_pooled_ones():
    rest = {"whole_before": 5, "whole_worsened": 0, "unsure_before": 0}
    items = [
        MendingItem(parser="old", lossy_before=8, lossy_restored=8, **rest),
        MendingItem(parser="new", lossy_before=2, lossy_restored=1, **rest),
    ]
    page = PageRecord("a", "a", True, {MENDING: MendingRow(items=items)})
    measured = Mending.measure(Records(Rows([page], ["a"]), None, None))
    found = {name: value for name, value, _ in measured.figures()}
    keys = ["restored", "old.restored", "new.restored"]
    assert [found[f"mending.{key}"].number for key in keys] == [9 / 10, 1, 1 / 2]


def test_a_crash_of_check_is_not_counted_as_a_stop(monkeypatch):
    crashed = SimpleNamespace(pages=[SimpleNamespace(bug=True)])
    monkeypatch.setattr(ocr_omission, "check_pages", lambda *_, **__: crashed)
    with pytest.raises(BugError):
        TABLES.observe(View(TabledDocument("a", "a", SOURCE, outputs={"p": RIGHT}), Icdar2013))
