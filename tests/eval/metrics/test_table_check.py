import os
from dataclasses import replace
from pathlib import Path

import pytest

from eval.corpora import get_corpus
from eval.metrics.base import PageRecord, Records, Rows, View
from eval.metrics.table_check import TABLES, TableCheck


@pytest.mark.skipif("OCR_OMISSION_DATA" not in os.environ, reason="OCR_OMISSION_DATA is unset")
def test_a_wrecked_table_is_stopped_and_restored_and_the_right_ones_pass():
    corpus = get_corpus("icdar2013")
    data = Path(os.environ["OCR_OMISSION_DATA"])
    saved = sorted(data.glob("icdar2013/output/*/eu-010.md"))
    if len(saved) != 5:
        pytest.skip("icdar2013/output lacks the five parsers' Markdown")
    (document,) = corpus.pages(data, ["eu-010"])
    document = replace(document, outputs={f.parent.name: f.read_text("utf-8") for f in saved})
    row = TABLES.observe(View(document, type(corpus)))
    pages = Rows([PageRecord(document.id, document.id, True, {TABLES: row})], [document.id])
    measured = TableCheck.measure(Records(pages, None, None))
    figures = {name: value for name, value, _ in measured.figures()}
    assert (measured.restored.count, measured.restored.total) == (1, 1)
    assert (figures["tables.right_named"].count, figures["tables.right"]) == (0, 4)
    assert measured.worsened.count == 0
    assert len(measured.by_parser) == 5
    assert sum(own.restored.count for own in measured.by_parser.values()) == 1
