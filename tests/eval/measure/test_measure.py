import json
import re
from itertools import product

import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from eval.metrics.quality import Quality
from eval.results import load
from ocr_omission.cache import Cache
from ocr_omission.cli.app import app
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines import get_engine
from ocr_omission.executors import Executor, Failure
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

STUDIES = """format = 1
[studies.forms]
corpus = "funsd"
engine = "rapidocr"
metrics = ["omission", "outcomes", "quality", "calibration", "fact_ink"]
[studies.receipts]
corpus = "sroie"
engine = "rapidocr"
metrics = ["omission"]
"""
REPORTED = """format = 1
[studies.forms-reported]
origin = "reported"
corpus = "funsd"
engine = "paddleocr"
date = 2026-01-02
credit = "elsewhere"
omission.not_found = { count = 1, total = 2 }
"""
WORDS = {"Secret": Box(10, 10, 50, 20), "1,250": Box(10, 60, 50, 70)}


class Project:
    """Six forms of two facts each. Their readings are in the cache, so no engine runs."""

    def __init__(self, folder):
        self.content, self.forms = folder / "content", folder / "data" / "funsd"
        self.content.mkdir()
        self.forms.mkdir(parents=True)
        (self.content / "studies.toml").write_text(STUDIES)
        self.file = self.content / "replication_results.toml"
        self.file.write_text(REPORTED)
        for number in range(6):
            self.add_form(number, read=["Secret"] if number < 2 else WORDS)

    def add_form(self, number, read, confidence=0.9):
        image, path = Image.new("L", (100 + number, 100), 255), self.forms / f"f{number}.png"
        for box in WORDS.values():
            ImageDraw.Draw(image).rectangle(box, 0)
        image.save(path)
        fields = [{"label": "answer", "words": [{"text": t, "box": b}]} for t, b in WORDS.items()]
        path.with_suffix(".json").write_text(json.dumps({"form": fields}))
        blocks = [OutputBlock(text, WORDS[text], confidence) for text in read]
        Cache().put_blocks(PageSource("", path).digest(), get_engine("rapidocr").identity(), blocks)

    def measure(self, *options):
        return CliRunner().invoke(app, ["measure", "--data", "data", "--jobs", "1", *options])

    def pinned(self):
        files = [path for path in self.content.rglob("*.*") if path.name != ".lock"]
        return {path.name: path.read_bytes() for path in files}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OCR_OMISSION_CACHE", str(tmp_path / "cache"))
    return Project(tmp_path)


def test_a_study_is_pinned_beside_the_reported_one(project, tmp_path):
    (tmp_path / "README.md").write_text("Lost: <!--figure forms.omission_rate-->?<!--/-->.")
    reported = load(project.content).study("forms")
    run = project.measure()
    results = load(project.content)
    assert (run.exit_code, results.faults) == (0, [])
    assert results.study("forms-reported") == reported
    rate = results.figure("forms.omission_rate")
    assert (rate.count, rate.total, rate.study.origin) == (2, 12, "measured")
    assert results.figure("forms.outcome.unboxed").value == 2
    assert results.figure("forms.fact_ink.with_loss").value == 0.5
    assert results.figure("forms.fact_ink.correlation").value == 1
    assert "forms.omission_rate: 50.0% -> 16.7%" in run.output
    assert "Skipped: receipts" in run.output
    assert "https://rrc.cvc.uab.es" in run.output
    assert "-->16.7%<!--" in (tmp_path / "README.md").read_text()
    assert not any(b"Secret" in data for data in project.pinned().values())


def test_only_a_real_change_changes_a_byte(project, tmp_path, monkeypatch):
    project.measure()
    first = project.pinned()
    assert "Measuring" not in project.measure().output
    for confidence, same in ((0.9001, True), (0.99, False)):
        monkeypatch.setenv("OCR_OMISSION_CACHE", str(tmp_path / str(confidence)))
        for number in range(6):
            project.add_form(number, ["Secret"] if number < 2 else WORDS, confidence)
        assert project.measure().exit_code == 0
        assert (project.pinned() == first) is same
    assert len(project.pinned()) == len(first), "the replaced records are gone"


def test_edits_and_staleness_are_faults_that_measuring_mends(project, monkeypatch):
    def faults():
        return " ".join(fault.message for fault in load(project.content).faults)

    project.measure()
    records = project.content / load(project.content).study("forms").records
    records.write_bytes(records.read_bytes().replace(b"\n", b"\r\n"))
    project.file.write_bytes(b"\xef\xbb\xbf" + project.file.read_bytes().replace(b"\n", b"\r\n"))
    assert not faults()
    records.write_text(records.read_text().replace("unboxed", "found"))
    (project.content / "studies.toml").write_text(STUDIES.replace(', "fact_ink"', ""))
    monkeypatch.setattr(Quality, "current_version", 0)
    for fault in ("was edited", "declaration in studies.toml has changed", "`quality` metric"):
        assert fault in faults()
    project.measure()
    assert not faults()


def test_an_unreadable_page_is_counted_apart_and_never_replaces_a_whole_study(project):
    (project.forms / "f0.png").write_bytes(b"damaged")
    assert "counted apart: f0.png" in project.measure().output
    study, before = load(project.content).study("forms"), project.pinned()
    assert (study.pages, [page.page for page in study.unreadable]) == (5, ["f0"])
    assert (study.omission.not_found.count, study.omission.not_found.total) == (1, 10)

    (project.forms / "f1.png").write_bytes(b"damaged")
    run = project.measure()
    assert (run.exit_code, project.pinned()) == (2, before)
    assert "f1.png" in run.output


@pytest.mark.parametrize("cause", ["bug", "machine"])
def test_a_study_that_lost_a_page_to_a_bug_or_the_machine_is_not_pinned(
    project, monkeypatch, cause
):
    def run(executor, work, tasks):
        for number, (tag, source, job) in enumerate(tasks):
            yield tag, Failure("f3.png: it went wrong", cause) if number == 3 else work(source, job)

    monkeypatch.setattr(Executor, "run", run)
    before, done = project.pinned(), project.measure()
    assert (done.exit_code, project.pinned()) == (2, before)
    assert "f3.png: it went wrong" in done.output


def test_a_study_of_an_older_version_stays_valid(project, monkeypatch):
    project.measure()
    monkeypatch.setattr(Quality, "current_version", Quality.current_version + 1)
    assert load(project.content).faults == []


def test_each_missing_thing_is_said_once(project):
    study = '[studies.{0}-{1}]\ncorpus = "{0}"\nengine = "{1}"\nmetrics = ["omission"]\n'
    pairs = product(("sroie", "xfund"), ("rapidocr", "unknown"))
    studies = "format = 1\n" + "".join(study.format(*pair) for pair in pairs)
    (project.content / "studies.toml").write_text(studies)
    title, *lines = project.measure().output.splitlines()
    assert title == "Skipped: sroie-rapidocr, sroie-unknown, xfund-rapidocr, xfund-unknown"
    assert len(lines) == len(set(lines)) == 4


def test_a_named_study_that_cannot_run_is_an_error(project):
    before = project.pinned()
    assert project.measure("--study", "receipts").exit_code == 2
    assert "Choose from: forms, receipts" in project.measure("--study", "froms").output
    assert project.pinned() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count = 1", "count = ", r"replication_results.toml:8: not valid TOML"),
        ("count = 1", 'count = "1"', r":8: `studies.forms-reported.omission.not_found.count`"),
        ("count = 1", "count = 3", "at least as large"),
        ("date = 2026-01-02\n", "", r"`studies.forms-reported.date` is missing"),
        ("format = 1", "format = 2", "format 2 is not one that this release reads"),
    ],
)
def test_a_malformed_file_is_named_and_left_alone(project, old, new, message):
    project.file.write_text(REPORTED.replace(old, new))
    before = project.pinned()
    done = project.measure()
    assert done.exit_code == 2
    assert re.search(message, done.output)
    assert project.pinned() == before
