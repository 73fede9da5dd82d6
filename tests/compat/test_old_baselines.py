"""`baselines/` has what 69f8be7 wrote for these pages and outputs, as JSON and as saved reports."""

import shutil
from pathlib import Path

import pytest

from ocr_omission import check_pages
from ocr_omission.views.report.decisions import decisions_in
from tests.check.test_gate import ROWS, cells, document, pipes
from tests.judges.test_order import STEPS
from tests.pdfs import PROSE, pdf, prose

PDF = pdf(prose() + cells(ROWS, 230) + prose(STEPS, 360))
KEPT = " ".join(PROSE[:4]).replace("38,412", "88,412")
TABLE = pipes(ROWS).replace("980 | 275", "275 | 980")
OUTPUT = "\n\n".join([KEPT, TABLE, " ".join(STEPS), "All dogs now travel free of charge."])
BASELINES = Path(__file__).parent / "baselines"

# Two tables on one page, of which one was broken, and a sentence invented between two pages.
PORTS = [("Port", "Ships", "Crew"), ("Leith", "41", "612"), ("Hull", "73", "905")]
PORTS += [("Cork", "28", "377"), ("Brest", "56", "748")]
TWO_PAGES = document(cells(ROWS, 60) + prose(y=200) + cells(PORTS, 400), prose(STEPS))
ADDED = "All dogs now travel free of charge."
TWO_TABLES = "\n\n".join([TABLE, " ".join(PROSE), pipes(PORTS), ADDED, " ".join(STEPS)])


@pytest.mark.parametrize("name", ["69f8be7.json", "69f8be7.html"])
def test_it_passes_its_findings_and_no_others(tmp_path, name):
    def checked(output):
        (tmp_path / "a.md").write_text(output)
        baseline = BASELINES / name
        return check_pages(tmp_path, ocr=tmp_path / "a.md", baseline=baseline, jobs=0)

    (tmp_path / "a.pdf").write_bytes(PDF)
    result = checked(OUTPUT)
    assert (result.exit_code, result.gone) == (0, 0)
    kinds = sorted(each.kind for each in result.pages[0].accepted)
    assert kinds == ["changed", "invented", "misplaced", "text"]
    for old, new in [("88,412", "98,412"), ("northern ", ""), ("dogs", "cats and geese")]:
        assert checked(OUTPUT.replace(old, new)).exit_code == 1


def check_two_pages(folder, output, **options):
    (folder / "a.pdf").write_bytes(TWO_PAGES)
    (folder / "a.md").write_text(output)
    return check_pages(folder / "a.pdf", ocr=folder / "a.md", jobs=0, **options)


@pytest.mark.parametrize("name", ["69f8be7-two-pages.json", "69f8be7-two-pages.html"])
def test_a_finding_passes_by_its_place_though_it_is_now_on_the_next_page(tmp_path, name):
    result = check_two_pages(tmp_path, TWO_TABLES, baseline=BASELINES / name)
    assert (result.exit_code, result.gone) == (0, 0)
    kinds = [[each.kind for each in page.accepted] for page in result.pages]
    assert kinds == [["misplaced"], ["invented"]]
    for output, kind in [
        (TWO_TABLES.replace("73 | 905", "905 | 73"), "misplaced"),
        (TWO_TABLES.replace("Barley | 275 | 980", "980 | 275 | Barley"), "misplaced"),
        (TWO_TABLES.replace("dogs", "cats"), "invented"),
        (f"{TWO_TABLES}\n\n{ADDED}", "invented"),
    ]:
        result = check_two_pages(tmp_path, output, baseline=BASELINES / name)
        assert [each.kind for page in result.pages for each in page.findings] == [kind]


def test_a_report_that_is_written_again_dismisses_the_same_findings_and_no_others(tmp_path):
    report = shutil.copyfile(BASELINES / "69f8be7-two-pages.html", tmp_path / "report.html")
    result = check_two_pages(tmp_path, TWO_TABLES.replace("73 | 905", "905 | 73"), report=report)
    dismissed = {entry["id"] for entry in decisions_in(report.read_text("utf-8"))["dismissed"]}
    [known, new], [invented] = (page.findings for page in result.pages)
    assert "Hull" in new.text
    assert dismissed == {known.id, invented.id}
