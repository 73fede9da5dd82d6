import datetime
import os
import re
import subprocess
import sys

import lxml.html
import openpyxl
import pytest
from typer.testing import CliRunner

from eval.results import load
from eval.results.claims import Claim
from macros.charts import CHARTS
from macros.charts.base import Request
from macros.context import MacroError
from macros.edition import Edition
from macros.labels import Labels
from ocr_omission.cli.app import app

CLEAN = "task,median,share,day\nFull scan,1250.5,12.5%,2026-01-31\nsearch,-3,7%,2026-02-03\n"
SHOWN = ["1,250.5", "−3", "12.5%", "7%", "31 January 2026", "3 February 2026"]


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("OCR_OMISSION_CACHE", str(tmp_path / "cache"))
    (tmp_path / "site/content").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "site")
    return tmp_path / "site"


def run(*arguments):
    return CliRunner().invoke(app, arguments)


def measure(site, table=CLEAN, more="", name="t.csv"):
    if table:
        (site / name).write_text(table, "utf-8")
    declared = f'format = 1\n[studies.t]\ntable = "{name}"\n{more}'
    (site / "content/studies.toml").write_text(declared, "utf-8")
    return run("measure")


def shown(site, lang="en"):
    figures = load(site / "content").figures("t").values()
    return [figure.text(lang) for figure in figures if figure.row]


def pinned(site):
    return {path.name: path.read_bytes() for path in (site / "content").rglob("[!.s]*.*")}


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        "Timings, of 2026\n\n" + CLEAN + "\nSource: us\n",
        "Author,Ann\nRun,7\n" + CLEAN,
        "Timings,,,\n,,,\n" + CLEAN.replace("task", ""),
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        "sep=;\ntask;median;share;day\n"
        "Full scan;1.250,5;12,5 %;31.01.2026\nsearch;-3;7 %;03.02.2026",
        'task,median,share,day\nFull scan,"1,250.5",12.5%,1/31/26\nsearch,(3),7％,2/3/26',
        "task\tmedian\tshare\tday\n"
        "Full scan\t1 250.5\t12.5%\t2026年1月31日\nsearch\t−3\t7%\tFeb 3, 2026",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(site, table):
    assert measure(site, table).exit_code == 0
    assert shown(site) == SHOWN


def test_a_workbook_gives_its_values_and_not_their_looks(site):
    book = openpyxl.Workbook()
    book.active.append(["task", "median", "share", "day"])
    book.active.append(["Full scan", 1250.5, 0.125, datetime.date(2026, 1, 31)])
    book.active.append(["search", -3, 0.07, datetime.date(2026, 2, 3)])
    for row in book.active.iter_rows(min_row=2):
        for cell, looks in zip(row[1:], ("#,##0.#;(#,##0)", "0.#%", "mm-dd-yy"), strict=True):
            cell.number_format = looks
    book.copy_worksheet(book.active).title = "Old"
    book.save(site / "t.xlsx")
    assert 'sheet = "NAME"' in measure(site, None, name="t.xlsx").output
    assert measure(site, None, 'sheet = "old"', name="t.xlsx").exit_code == 0
    assert shown(site) == SHOWN


@pytest.mark.parametrize(
    ("cell", "column", "text"),
    [
        ("12.50", "", "12.50"),
        ("0.30000000000000004", "", "0.3000"),
        ("1.5e-3", "", "0.0015"),
        ("2.345", "decimals = 2", "2.35"),
        ("12", 'unit = { zh = "毫秒", en = "ms" }', "12 毫秒"),
        ("12ms", 'unit = { zh = "毫秒", en = "ms" }', "12 毫秒"),
        ("2 s", 'unit = "ms"', "2 s"),
        ("12.5", 'unit = "%"', "12.5%"),
        ("-$1200", "", "−$1,200"),
        ("007", "", "007"),
        ("1080p", "", "1080p"),
        ("1.2.3", "", "1.2.3"),
        ("2026-01-31", "", "2026 年 1 月 31 日"),
    ],
)
def test_a_cell_is_shown_as_its_author_meant_it(site, cell, column, text):
    measure(site, f"name,v\na,{cell}\n", f"[studies.t.columns.V]\n{column}")
    assert shown(site, "zh") == [text]


@pytest.mark.parametrize(
    ("table", "more", "message"),
    [
        (CLEAN + "Search,1,2%,\n", "", "rows 3 and 4 are both named 'Search'"),
        (CLEAN, "[studies.t.columns.mean]", "no column 'mean'"),
        (CLEAN + "x,1,250,2%,2026-01-01\n", "", "row 4 has more cells"),
        ("a,b,B\nx,1,2\n", "", "two columns named 'b'"),
        ("a;b\nx;1,250\n", "", "row 2: 1,250 may have a decimal mark"),
        ("a,b\nx,01/02/2026\n", "", "its day or its month first"),
        ("a,b\n", "", "has no table"),
        (
            "a,b\nx,1\n",
            'run = "echo broken >&2; exit 3"',
            "exit 3, so nothing was pinned.\n    broken",
        ),
        (CLEAN, 'inputs = ["gone.py"]', "gone.py does not exist"),
    ],
)
def test_a_fault_is_one_message_and_pins_nothing(site, table, more, message):
    measure(site)
    before, done = pinned(site), measure(site, table, more)
    assert (done.exit_code, pinned(site)) == (2, before)
    assert message in done.output


def test_an_option_settles_what_the_table_does_not(site):
    measure(site, "a;b;c\nx;1,250;01/02/2026\n", 'options = { decimal = ",", dates = "mdy" }')
    assert shown(site) == ["1.250", "2 January 2026"]


def test_a_command_writes_the_table_and_changed_inputs_make_it_stale(site):
    def faults():
        return [fault.message for fault in load(site / "content").faults]

    (source := site / "raw/one.csv").parent.mkdir()
    source.write_text(CLEAN)
    assert measure(site, None, 'run = "cp raw/one.csv t.csv"\ninputs = ["raw"]').exit_code == 0
    before = pinned(site)
    source.write_bytes(CLEAN.replace("\n", "\r\n").encode())
    (site / "raw/.DS_Store").write_text("?")
    assert (faults(), run("measure").exit_code, pinned(site)) == ([], 0, before)

    times = source.stat()
    source.write_bytes(source.read_bytes().replace(b"-3", b"-4"))
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert faults() == ["study 't' is stale: raw changed after it was measured"]
    assert "t.search.median: −3 -> −4" in run("measure").output
    source.unlink()
    (site / "t.csv").unlink()
    assert faults() == []


@pytest.mark.parametrize(
    ("holds", "evidence"),
    [
        ("t.full_scan.median > 1250 and t.search.share == 7%", None),
        ("figure('t.Full scan.share') < 150% and t.2025.median < 5", None),
        ("t.search.median > 0", "t.search.median = −3"),
        ("t.search.share < 20", "write 20%"),
        ("t.slow.median < t.2025.median", "in s with t.2025.median in ms"),
    ],
)
def test_cells_serve_claims(site, holds, evidence):
    measure(site, CLEAN + "2025,4 ms,,\nslow,2 s,,\n")
    broken = Claim("c", "it", (holds,), site).broken_by(load(site / "content"))
    assert evidence in broken.evidence if evidence else broken is None


def test_only_our_own_files_are_ever_removed(site):
    measure(site)
    records = site / "content/records"
    (ours,) = records.iterdir()
    theirs = ["export-1735478400.csv", "t-1735478400.csv", f"copy-{ours.name}", "t.csv.partial"]
    for name in theirs:
        (records / name).write_bytes(ours.read_bytes())
    measure(site, CLEAN.replace("-3", "-4"))
    assert not ours.exists()
    assert len(list(records.iterdir())) == len(theirs) + 1
    assert run("remove", "t").exit_code == 0
    assert sorted(path.name for path in records.iterdir()) == sorted(theirs)


def test_removing_a_study_leaves_the_others_and_their_comments(site):
    other = '\n# Mine.\n[studies.u]\ntable = "t.csv"  # the same\n'
    measure(site, more=f'[studies.t.columns.median]\nunit = "ms"\n{other}')
    results = site / "content/own_results.toml"
    results.write_text(results.read_text().replace("[studies.u]", "# Checked.\n[studies.u]"))
    (site / "content/claims.toml").write_text('[c]\nmeans = "x"\nholds = "t.search.median < 1"\n')
    assert run("remove", "t", "typo").exit_code == 2
    done = run("remove", "t")
    assert 'unit = "ms"' in done.output
    assert "content/claims.toml:3" in done.output
    assert (site / "content/studies.toml").read_text() == "format = 1\n" + other.lstrip()
    assert "# Checked." in results.read_text()
    left = load(site / "content")
    assert (list(left.studies), left.faults) == (["u"], [])


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_removing_a_study_keeps_unrelated_comments_and_line_ends(site, mark, end):
    before = 'format = 1\n\n[studies.a]\ntable = "t.csv"\n# sheet = "Old"\n'
    own = '# About t.\n[studies.t]\ntable = "t.csv"\n# run = "make"\n\n'
    after = '# --- Drafts ---\n\n# [studies.old]\n# table = "o.csv"\n[studies.u]\ntable = "t.csv"\n'
    last = "# To do: add March.\n"
    (site / "t.csv").write_text(CLEAN)
    declared, results = site / "content/studies.toml", site / "content/own_results.toml"
    declared.write_text(mark + before + own + after + last, "utf-8", newline=end)
    run("measure")
    text = results.read_text().replace("[studies.u]", "# Checked in May.\n\n[studies.u]")
    results.write_text(text, newline=end)
    assert run("remove", "t").exit_code == 0
    assert declared.read_bytes().decode() == (mark + before + after + last).replace("\n", end)
    assert f"# Checked in May.{end}".encode() in results.read_bytes()
    assert run("remove", "u").exit_code == 0
    assert declared.read_text("utf-8").endswith('# table = "o.csv"\n' + last)


def test_a_site_of_tables_needs_no_ocr_library_and_draws_its_ticks_once(tmp_path):
    def loaded(code):
        script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {code}"
        done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True)
        assert done.returncode == 0, done.stderr
        return set(done.stdout.decode().split())

    folder, ocr = tmp_path / "post", {"cv2", "onnxruntime", "rapidocr", "pypdfium2"}
    assert run("init", str(folder), "--table").exit_code == 0
    measuring = "from ocr_omission.cli.app import app; app(['measure'])"
    building = "from mkdocs.__main__ import cli; cli(['build'])"
    assert not loaded(measuring) & {*ocr, "numpy", "duckdb"}
    assert loaded(building) & {*ocr, "matplotlib"} == {"matplotlib"}
    with (folder / "content/studies.toml").open("a") as declared:
        declared.write('[studies.q]\ntable = "speed.csv"\nquery = "from data"\n')
    assert loaded(measuring) & {*ocr, "duckdb"} == {"duckdb"}
    assert not loaded(building) & {*ocr, "matplotlib", "eval.corpora", "duckdb"}
    page = (folder / "site/en/index.html").read_text("utf-8")
    assert all(text in page for text in ("12.4 ms", "chart-bars", "chart-lines", "chart-points"))


def drawn(site, name, **chosen):
    edition = Edition("en", "", "", Labels())
    return CHARTS[name].build(Request(load(site / "content"), edition, "t", "", **chosen))


def paths(panel, style):
    marks = lxml.html.fromstring(str(panel.svg)).xpath(f'//path[contains(@style, "{style}")]/@d')
    return [[float(number) for number in re.findall(r"-?[\d.]+", mark)] for mark in marks]


def test_bars_run_both_ways_from_zero(site):
    measure(site, "name,v\n<b>,30\nb,-10\n")
    (panel,) = drawn(site, "bars").panels
    ([zero, _, right, *_],), ([start, _, left, *_],) = (
        paths(panel, "--read"),
        paths(panel, "--lost"),
    )
    assert (start, right - zero) == (zero, pytest.approx(3 * (zero - left), abs=0.3))
    assert "&lt;b&gt;" in panel.svg


def test_a_line_is_spaced_by_its_dates_and_broken_by_an_empty_cell(site):
    measure(site, "day,v,w\n2026-01-05,3,\n2026-01-01,1,1\n2026-01-02,2,2\n2026-01-09,,4\n")
    (panel,) = drawn(site, "lines").panels
    ((first, _, second, _, third, _),) = paths(panel, "--read);stroke-width:2")
    assert third - first == pytest.approx(4 * (second - first), abs=0.5)
    assert [len(line) for line in paths(panel, "--lost);stroke-width:2")] == [4]


@pytest.mark.parametrize(
    ("name", "chosen", "message"),
    [
        ("bars", {"columns": ["medain"]}, 'Did you mean "median"'),
        ("lines", {"columns": ["day"]}, 'row "Full scan" of column "day", is not a number'),
        ("points", {"log": "x"}, "cannot show -3"),
        ("bars", {"rows": []}, "list of rows is empty"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_why(site, name, chosen, message):
    measure(site)
    with pytest.raises(MacroError, match=message):
        drawn(site, name, **chosen)


@pytest.mark.parametrize(
    ("names", "places"),
    [
        (["1", "10", "2.5"], ["1", "10", "2.5"]),
        (["2026-01", "Mar 2026"], ["2026-01-01", "2026-03-01"]),
        (["3.9", "3.10"], []),
        (["1", "all"], []),
    ],
)
def test_rows_have_places_on_an_axis_only_if_their_names_are_amounts_or_dates(site, names, places):
    measure(site, "name,v\n" + "".join(f"{name},1\n" for name in names))
    assert load(site / "content").study("t").cells.places == places


def test_a_row_of_words_after_a_gap_is_no_header(site):
    measure(site, "region,sales\n\nnorth,pending\nsouth,5\n")
    assert shown(site) == ["pending", "5"]
