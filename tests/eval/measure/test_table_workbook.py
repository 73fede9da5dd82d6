import datetime
import io
import shutil
import subprocess
import tracemalloc
import zipfile

import openpyxl
import pytest

DAY = datetime.date(2026, 1, 31)
# What is stored, its format, what a page prints, and what a claim compares.
FORMATS = [
    (-310, "#,##0;[Red]#,##0", "−310", -310),
    (-310, '0;0" CR"', "−310", -310),
    (12.5, '0.0"%"', "12.5%", 0.125),
    (12.5, "0.0\\%", "12.5%", 0.125),
    (0.12345, "0.0%", "12.3%", 0.12345),
    (1250.5, "#,##0", "1,251", 1250.5),
    (12.5, "#,##0.00\\ [$€-407]", "€12.50", 12.5),
    (-12.345, "[$$-409]#,##0.00;[Red]\\-[$$-409]#,##0.00", "−$12.35", -12.345),
    (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$0.00", 0),
    (7, '"￥"#,##0', "¥7", 7),
    (7, "[$CHF-807]\\ 0.00", "7.00 CHF", 7),
    (1.24, '0.000" km/h"', "1.240 km/h", 1.24),
    (1250000, '"$"0.0,,"M"', "$1,250,000", 1250000),
    (1500, '[>=1000]0.0,"K";0', "1,500", 1500),
    (0.0015, "0.00E+00", "0.0015", 0.0015),
    (0.5, "# ?/?", "0.5", 0.5),
    (7, "000", "007", "007"),
    (DAY, 'yyyy"年"m"月"d"日"', "31 January 2026", DAY),
    (DAY, "mmm-yy", "Jan 2026", "Jan 2026"),
    (DAY, "mm/yyyy", "2026-01", "2026-01"),
    (DAY, '[$-804]yyyy"年"m"月"', "2026年1月", "2026年1月"),
    (datetime.timedelta(hours=26), "[h]:mm", "26:00:00", "26:00:00"),
    ("4,5", "General", "4,5", "4,5"),
]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def edited(book, folder, part, old, new):
    """Saved with a change that openpyxl cannot write."""
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(folder / "e.xlsx", "w") as target:
        assert old in source.read(part)
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old, new) if name == part else data)
    return folder / "e.xlsx"


def every_format():
    book = workbook(["n", *(f"c{i}" for i in range(len(FORMATS)))], ["a", *(f[0] for f in FORMATS)])
    for cell, (_, code, *_) in zip(book.active[2][1:], FORMATS, strict=True):
        cell.number_format = code
    return book


def cells_of(study, row="a"):
    return [(one.text("en"), one.value) for one in study.figures.values() if one.row == row]


def test_a_format_gives_a_unit_and_digits_and_never_another_value(study):
    assert study.measure(every_format()).exit_code == 0
    assert cells_of(study) == [case[2:] for case in FORMATS]


def test_a_workbook_that_libreoffice_saved_reads_the_same(study, tmp_path):
    office = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    book = every_format()
    book.active.append(["sum", "=B2+1", '=IF(1,"","x")', "=NA()"])
    book.active.append(["secret", 1])
    book.active.row_dimensions[4].hidden = True
    book.save(tmp_path / "ours.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        office,
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "out",
        "ours.xlsx",
    ]
    subprocess.run(command, check=True, capture_output=True)
    assert "as hidden: row 4" in study.measure(tmp_path / "out/ours.xlsx").output
    assert cells_of(study) == [case[2:] for case in FORMATS]
    assert [value for _, value in cells_of(study, "sum")[:3]] == [-309, None, None]


@pytest.mark.parametrize(("number", "printed"), [(31, "15 March 2024"), (57, "2024年3月")])
def test_a_chinese_format_that_has_only_a_number_is_a_date(study, tmp_path, number, printed):
    book = workbook(["n", "day"], ["a", 45366])
    book.active["B2"].number_format = "0.00"
    new = f'numFmtId="{number}"'.encode()
    path = edited(book, tmp_path, "xl/styles.xml", b'numFmtId="2"', new)
    assert study.printed(path) == ["n|day", f"a|{printed}"]


def test_numbers_typed_as_text_are_read_as_in_a_csv_file(study):
    assert "cell C2" in study.refusal(workbook(["n", "v", "w"], ["a", "12,5", "1.240"]))
    assert study.printed(workbook(["n", "v", "w"], ["a", "12,5", 1240]))[1] == "a|12.5|1,240"


def test_months_name_rows_and_have_places_on_an_axis(study):
    book = workbook(["month", "v"], [DAY, 1], [datetime.date(2026, 2, 1), None])
    for cell in book.active["A"]:
        cell.number_format = "mmm yyyy"
    assert study.printed(book) == ["month|v", "Jan 2026|1", "Feb 2026|n/a"]
    assert study.cells.places == ["2026-01-01", "2026-02-01"]


def test_a_formula_with_no_saved_value_is_named(study, tmp_path):
    book = workbook(["n", "v", "twice"], ["a", 1, "=2*B2"])
    assert "cell C2: its formula has no saved value. Open the file" in study.refusal(book)
    with_zeros = edited(book, tmp_path, "xl/worksheets/sheet1.xml", b"<v></v>", b"<v>0</v>")
    assert "cell C2: its formula has no saved value" in study.refusal(with_zeros)


@pytest.mark.parametrize("query", [{}, {"query": "from data"}])
def test_what_is_hidden_is_never_pinned(study, tmp_path, query):
    book = workbook(
        ["Shop", "Salary", "Bonus", "Orders"],
        ["North", 91000, "=1/0", 12],
        ["Secret", 91000, 1, 1],
        ["South", 91000, 1, 91000],
    )
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.active.row_dimensions[3].hidden = True
    book.active["D4"].number_format = ";;;"
    book.copy_worksheet(book.active).title = "Pay"
    book["Pay"].sheet_state = "veryHidden"
    assert "sheet 'Pay' is hidden" in study.refusal(book, sheet="pay", **query)
    said = study.measure(book, **query).output
    assert "as hidden: row 3; columns B-C; cell D4; sheet 'Pay'." in said
    assert study.printed(book, **query) == ["Shop|Orders", "North|12", "South|n/a"]
    files = [path for path in (tmp_path / "content").rglob("*") if path.is_file()]
    pinned = "".join(path.read_text() for path in files)
    assert not any(secret in pinned for secret in ("Salary", "Secret", "91000"))


def test_a_sheet_that_is_not_there_is_refused(study):
    assert "has no sheet 'Results'" in study.refusal(
        workbook(["n", "v"], ["a", 1]), sheet="Results"
    )


def test_formatted_empty_cells_take_no_memory(study, tmp_path):
    book = workbook(["n", "v"], ["a", 1])
    study.measure(book)  # so that imports are not counted
    for row in (*range(1, 500), 1_048_576):
        book.active.cell(row, 16_384).number_format = "0.00"
    book.save(tmp_path / "wide.xlsx")
    tracemalloc.start()
    printed = study.printed(tmp_path / "wide.xlsx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert printed == ["n|v", "a|1"]
    assert peak < 10_000_000
