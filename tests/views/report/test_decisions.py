"""Decisions as they pass between people, runs and outputs."""

import json
import re
import shutil
import time
from pathlib import Path

import pytest

from ocr_omission import OcrOmissionError, check_pages, compare_pages
from tests import pdfs
from tests.views.report.reviewing import having, saved

FAULTY = (
    "\n".join(pdfs.PROSE)
    .replace("38,412", "88,412")
    .replace("northern ", "")
    .replace("revised ", "")
)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for folder in ("pages", "x", "y"):
        (tmp_path / "project" / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    for name in "ab":
        Path(f"pages/{name}.pdf").write_bytes(pdfs.pdf(pdfs.prose()))
        for output in "xy":
            Path(f"{output}/{name}.md").write_text(FAULTY)


def checked(report, pages="pages", ocr="x"):
    check_pages(pages, ocr=ocr, report=report, jobs=0)
    return Path(report).resolve()


def save(tab, name):
    Path(name).write_text(saved(tab, "#save-report"), "utf-8")
    return Path(name).resolve()


def decide(tab, **cards):
    for decision, names in cards.items():
        for name in names:
            tab.click(f"#finding-{name} [value={decision}]")


def decisions(tab):
    return having(tab, "kept"), having(tab, "dismissed")


def test_the_later_decision_holds_for_each_finding(open_report):
    first = open_report(report := checked("r.html"))
    decide(first, kept=["0-1", "0-2", "0-3"])
    second = open_report(save(first, "first.html"))
    decide(first, dismissed=["0-3"])
    second.clock.set_fixed_time("2001-01-01")
    decide(second, dismissed=["0-1"], kept=["0-2"])
    for file in (save(second, "second.html"), report, Path("first.html").resolve()):
        first.goto(file.as_uri())
        assert decisions(first) == ([], ["0-1", "0-3"])


def test_checking_one_file_again_keeps_the_other_files_decisions(open_report):
    tab = open_report(checked("r.html"))
    decide(tab, kept=["0-1"], dismissed=["1-2"])
    save(tab, "r.html")
    tab = open_report(checked("r.html", "pages/a.pdf", "x/a.md"))
    assert decisions(tab) == (["0-1"], [])
    save(tab, "r.html")
    assert decisions(open_report(checked("r.html"))) == (["0-1"], ["1-2"])


def test_compare_does_not_replace_a_report_that_has_decisions(open_report):
    compare_pages("pages", ocr=["x", "y"], report=checked("unreviewed.html"), jobs=0)
    tab = open_report(checked("r.html"))
    decide(tab, kept=["0-1"])
    before = save(tab, "r.html").read_bytes()
    with pytest.raises(OcrOmissionError, match="holds a reviewer's decisions"):
        compare_pages("pages", ocr=["x", "y"], report="r.html", jobs=0)
    assert Path("r.html").read_bytes() == before


def test_another_outputs_report_has_no_decisions_and_erases_none(open_report, monkeypatch):
    tab = open_report(checked("r.html"))
    decide(tab, kept=["0-1", "0-2"], dismissed=["0-3"])
    save(tab, "r.html")
    for report in ("other.html", "r.html"):
        tab.goto(checked(report, ocr="y").as_uri())
        assert decisions(tab) == ([], [])
    monkeypatch.chdir(shutil.copytree(".", "../moved"))
    assert decisions(open_report(checked("r.html"))) == (["0-1", "0-2"], ["0-3"])


def test_decisions_saved_by_69f8be7_are_found_by_page_and_words(open_report):
    def entry(source, text):
        return {"id": "0123456789ab", "source": source, "page": 1, "kind": "text", "text": text}

    old = {"format": 1, "saved": "2026-01-01T00:00:00.000Z", "kept": [entry("b.pdf", "revised")]}
    old["dismissed"] = [entry("a.pdf", "northern")]
    report = checked("r.html")
    html = re.sub(
        r'(?<=id="decisions">).*(?=</script>)', json.dumps(old), report.read_text("utf-8")
    )
    report.write_text(html, "utf-8")
    checked("r.html", "pages/a.pdf", "x/a.md")
    tab = open_report(checked("r.html"))
    assert decisions(tab) == (["1-3"], ["0-2"])
    decide(tab, kept=["0-2"])
    assert not check_pages("pages", ocr="x", baseline=save(tab, "r.html"), jobs=0).accepted


def test_in_firefox_decisions_outlive_a_reload_and_travel_with_a_saved_report(firefox):
    states = "[...document.querySelectorAll('#page-0 .finding')].map(c => c.dataset.decision)"
    firefox.goto(address := checked("r.html").as_uri())
    for key in "nkd":
        firefox.press(key)
    firefox.goto(address)
    assert firefox.evaluate(states) == ["kept", "dismissed", "open"]
    firefox.click("#save-report")
    file, deadline = firefox.downloads / "reviewed-report.html", time.monotonic() + 30
    while not (file.exists() and file.read_bytes().endswith(b"</html>\n")):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    firefox.goto(checked(file).as_uri())
    assert firefox.evaluate(states) == ["kept", "dismissed", "open"]
