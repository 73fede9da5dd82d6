import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from ocr_omission import score_pages
from ocr_omission.cache import Cache
from ocr_omission.cli.app import app
from ocr_omission.decode.sources import pages_of
from ocr_omission.engines import get_engine
from ocr_omission.score.cells import FactTableError
from tests.formats import writers
from tests.formats.drawn import LINES, OTHER_LINES, draw, without

IMAGE, WORDS = draw()
READ = [replace(w, text=w.text.replace("48,200", "48,700")) for w in without(WORDS)]
FACTS = 'a.png,Harbour Mills,name\nA,"48,200",sum\na.png,"1,250",Sum\na.png,$,\n'


@pytest.fixture
def folder(tmp_path):
    IMAGE.save(tmp_path / "a.png")
    IMAGE.save(tmp_path / "unread.png")
    IMAGE.save(tmp_path / "scan.pdf")
    IMAGE.save(tmp_path / "two.tif", save_all=True, append_images=[IMAGE.copy()])
    writers.save(tmp_path / "a.json", writers.azure(READ))
    writers.save(tmp_path / "two.tsv", writers.tsv(WORDS, draw(OTHER_LINES)[1]))
    return tmp_path


def outcomes(folder, rows, header="page,value,kind", **source):
    facts = writers.save(folder / "facts.csv", f"{header}\n{rows}")
    score = score_pages([folder], facts, jobs=1, **(source or {"ocr": folder}))
    return [fact.outcome for fact in score.facts]


def run(folder, *options):
    facts = writers.save(folder / "facts.csv", f"page,value,kind\n{FACTS}")
    arguments = ["score", str(folder), "--facts", str(facts), "--ocr", str(folder), *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_json(folder):
    printed = json.loads(run(folder, "--json"))
    assert [(fact["page"], fact["value"], fact["outcome"]) for fact in printed["facts"]] == [
        ("a.png", "Harbour Mills", "found"),
        ("A", "48,200", "misread"),
        ("a.png", "1,250", "missing"),
    ]
    summary = printed["summary"]
    assert summary["omission"]["rate"] == pytest.approx(2 / 3)
    assert summary["silent_loss"]["rate"] == pytest.approx(1 / 3)
    assert summary["kinds"]["sum"]["omission"]["count"] == 2
    assert summary["not_counted"] == ["$"]


def test_a_kind_is_one_however_it_is_typed(folder):
    rows = "".join(f"a.png,Harbour,{kind}\n" for kind in ("name", "NAME", "ｎａｍｅ"))
    facts = writers.save(folder / "facts.csv", f"page,value,kind\n{rows}")
    score = score_pages([folder], facts, jobs=1, ocr=folder)
    assert [*score.by_kind()] == [*{fact.kind for fact in score.facts}] == ["name"]


def test_each_lost_fact_stands_beside_the_nearest_text(folder):
    printed = run(folder)
    assert ["A", "48,200", "misread", "48,700"] in [line.split() for line in printed.splitlines()]
    assert "Omission rate: 66.7% (2 of 3; 95% interval 20.8% to 93.9%)" in printed
    assert "Not counted: 1 value with no letter or digit, as in facts.csv, row 5" in printed


def test_a_box_is_held_against_the_output_in_the_pages_pixels(folder):
    lost, covered = (",".join(map(str, word.box)) for word in (WORDS[-1], WORDS[0]))
    rows = f'a.png,"1,250",{lost}\na.png,Zebu,{covered}'
    assert outcomes(folder, rows, "page,value,x0,y0,x1,y1") == ["unboxed", "skipped"]


def test_one_page_of_a_file_or_all_of_it(folder):
    rows = (
        "two.tif#1,leeks\ntwo.tif#2,leeks\ntwo p.2,leeks\ntwo.tif,leeks\nC:\\scans\\two.tif,Wages"
    )
    assert outcomes(folder, rows) == ["missing", "found", "found", "found", "found"]


def test_output_without_boxes(folder):
    writers.save(folder / "unread.md", f"| **{LINES[0]}** |")
    assert outcomes(folder, "unread,Harbour Mills\nunread,Balance") == ["found", "missing"]


def test_an_engines_reading_comes_from_the_cache(folder):
    IMAGE.save(folder / "cached.gif")
    [source] = pages_of(folder / "cached.gif")
    Cache().put_blocks(source.digest(), get_engine("rapidocr").identity(), READ)
    assert outcomes(folder, 'cached.gif,"48,700"', engine="rapidocr") == ["found"]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("a.pgn", "'a.pgn' is not among the pages. Did you mean 'a.png'"),
        ("\x1b[2J", "'\ufffd.2J' is not among"),
        ("two.tif#3", "two.tif has no page 3"),
        ("unread.png", "No OCR output is paired with unread.png"),
        ("scan.pdf", "scan.pdf has no OCR output"),
    ],
)
def test_a_fact_that_cannot_be_judged_is_an_error_and_no_loss(folder, page, message):
    with pytest.raises(FactTableError, match=f"^facts.csv, row 3: {message}"):
        outcomes(folder, f"a.png,Wages\n{page},Wages")


def test_a_fact_is_not_found_on_another_page_of_a_text_without_breaks(tmp_path):
    first, last = (draw([line])[0] for line in ("Deposit paid 1,250", "Balance due 1,250"))
    first.save(tmp_path / "doc.tif", save_all=True, append_images=[last])
    writers.save(tmp_path / "doc.md", "Deposit paid 1,250")
    rows = "doc.tif#1,1250,\ndoc.tif#2,1250,\ndoc.tif,1250,\n"
    assert outcomes(tmp_path, rows) == ["found", "missing", "found"]
