import json

import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from eval.measure import choice
from eval.results import load
from macros.edition import Edition
from macros.labels import Labels
from ocr_omission.cli.app import app
from tests.faults.stand_ins import InThisProcess

STUDY = """format = 1
[studies.mine]
corpus = "files"
scans = "scans"
facts = "facts.csv"
ocr = "output"
engine = "textract"
"""
FACTS = 'page,value,kind\na.png,"(2,028)",Amount\na,March,date\nb.png,17,amount\nb,Acme,\n'
BOX = (20, 40, 180, 60)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ocr_omission.executors.open_executor", lambda *_, **__: InThisProcess())
    for folder in ("content", "scans", "output"):
        (tmp_path / folder).mkdir()
    page = Image.new("L", (200, 100), 255)
    ImageDraw.Draw(page).text(BOX[:2], "2,028 in March 17 Acme", font_size=15)
    for name, text in {"a": "2,028 in March", "b": "Acme"}.items():
        page.save(f"scans/{name}.png")
        (tmp_path / f"output/{name}.txt").write_text(text)
    (tmp_path / "facts.csv").write_text(FACTS)
    (tmp_path / "content/studies.toml").write_text(STUDY)
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(app, arguments or ["measure"])


def test_plain_text_is_counted_as_score_counts_it(site):
    assert run().exit_code == 0
    results = load(site / "content")
    study = results.study("mine")
    scored = run("score", "scans", "--facts", "facts.csv", "--ocr", "output", "--json")
    outcomes = json.loads(scored.stdout)["summary"]["outcomes"]
    assert (outcomes["found"], outcomes["misread"], outcomes["missing"]) == (2, 1, 1)
    assert study.outcomes.counts == outcomes | {"label": 0}
    assert (results.faults, study.pages, study.parameters["match_rule"]) == ([], 2, "signed")
    assert results.figure("mine.omission_rate.amount").total == 2
    assert not {"quality", "calibration", "fact_ink"} & set(study.metrics)
    assert run(*study.command.split()[1:]).output == "Unchanged: mine\n"


def test_boxes_and_confidences_allow_more_metrics(site, monkeypatch):
    quick = {k: m for k, m in choice.installed_metrics().items() if len(m.probes) < 3}
    monkeypatch.setattr(choice, "installed_metrics", lambda: quick)
    x0, y0, x1, y1 = BOX
    for text in (site / "output").glob("*.txt"):
        block = [[[x0, y0], [x1, y0], [x1, y1], [x0, y1]], [text.read_text(), 0.9]]
        text.rename(text.with_suffix(".json")).write_text(json.dumps([[block]]))
    assert run().exit_code == 0
    metrics = set(load(site / "content").study("mine").metrics)
    assert {"omission", "outcomes", "quality", "calibration", "fact_ink"} <= metrics
    assert not {"detection", "zone_ink", "demo"} & metrics


def test_a_fact_may_name_a_whole_file_or_one_of_its_pages(site):
    pages = [Image.new("L", (50, 50), shade) for shade in (255, 254, 253)]
    pages[0].save("scans/c.tif", save_all=True, append_images=pages[1:])
    (site / "output/c.txt").write_text("one\ftwo\fthree")
    (site / "facts.csv").write_text("page,value\nc.tif,three\nc.tif#1,three\n")
    assert run().exit_code == 0
    study = load(site / "content").study("mine")
    assert (study.pages, study.omission.not_found.count) == (3, 1)


def test_the_study_has_its_authors_name_and_a_new_title_needs_no_measuring(site):
    def called():
        results = load(site / "content")
        assert results.faults == []
        return Edition("zh", "", "", Labels()).corpus(results.study("mine"))

    run()
    assert called() == "mine"
    (site / "content/studies.toml").write_text(
        STUDY + 'title = { zh = "发票", en = "Bills" }', "utf-8"
    )
    assert called() == "发票"


def test_a_change_to_any_file_is_measured(site):
    def state():
        run()
        study = load(site / "content").study("mine")
        return study.omission.not_found.count, (site / "content" / study.records).read_text()

    assert state()[0] == 2
    (site / "output/b.txt").write_text("Acme 17")
    assert state()[0] == 1
    for old in site.glob("*/b.*"):
        old.rename(old.with_stem("c"))
    (site / "facts.csv").write_text(FACTS.replace("\nb", "\nc"))
    assert "c.png" in state()[1]


@pytest.mark.parametrize(
    ("gone", "more", "message"),
    [
        ("facts.csv", "", "facts.csv does not exist. Correct `facts`"),
        ("scans/b.png", "", "'b.png' is not among the pages"),
        ("output/b.txt", "", "No OCR output is paired with b.png"),
        (None, 'metrics = ["calibration"]', "needs output with confidences"),
        (None, 'pages = ["z.png"]', "`pages` lists 'z.png'"),
    ],
)
def test_a_fault_is_one_message_and_pins_nothing(site, gone, more, message):
    if gone:
        (site / gone).unlink()
    (site / "content/studies.toml").write_text(STUDY + more)
    done = run()
    assert (done.exit_code, done.output.count(message)) == (2, 1)
    assert [file.name for file in (site / "content").iterdir()] == ["studies.toml"]
