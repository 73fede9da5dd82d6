import datetime

import openpyxl
import pytest

from eval.corpora.base import Fact
from ocr_omission.model.boxes import Box
from ocr_omission.score.cells import FactTableError
from ocr_omission.score.table import read_facts

EXPECTED = [("a.png", "007"), ("a.png", "1.50"), ("b c.png", "1,250")]
TABLES = {
    "clean": 'page,value\na.png,007\na.png,1.50\nb c.png,"1,250"\n',
    "semicolons": "Page;VALUE\r\na.png;007\r\na.png;1.50\r\nb c.png;1,250",
    "tabs, other order": "value\tnote\tpage\n007\t\ta.png\n1.50\tx\ta.png\n1,250\t\tb c.png\n",
    "title": 'Facts; March, 2026\n\n page , value \na.png, 007\n,\n\na.png,1.50,\nb c.png, "1,250"',
    "colours": "page;value\na.png;\x1b[32m007\x1b[0m\na.png;1.50\u200b\nb c.png;1,250\n",
    "Excel's hint": "sep=;\npage;value\na.png;007\npage;value\na.png;1.50\nb c.png;1,250\n",
}


def facts_in(path):
    return [(row.page, row.fact.value) for row in read_facts(path)]


@pytest.fixture
def csv(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "facts.csv").write_bytes(text.encode(encoding))
        return tmp_path / "facts.csv"

    return save


@pytest.fixture
def xlsx(tmp_path):
    def save(value, number_format="General"):
        book = openpyxl.Workbook()
        for row in (["Title"], [], ["Page", "Value"], ["a.png", value, datetime.time(9)]):
            book.active.append(row)
        book.active["B4"].number_format = number_format
        book.create_sheet("Notes").append(["nothing here"])
        book.save(tmp_path / "facts.xlsx")
        return tmp_path / "facts.xlsx"

    return save


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_tables_as_people_save_them(csv, text):
    assert facts_in(csv(text)) == EXPECTED


@pytest.mark.parametrize(
    ("value", "encoding"),
    [("合计", "utf-8-sig"), ("合计", "utf-16"), ("合计", "gbk"), ("Müller £5", "cp1252")],
)
def test_encodings(csv, value, encoding):
    assert facts_in(csv(f"page,value\na.png,{value}\n", encoding)) == [("a.png", value)]


def test_kind_and_box_are_optional_in_each_row(csv):
    rows = read_facts(csv("page;value;kind;X0;Y0;X1;Y1\na;1;total;1,5;2;30.5;40\na;2\n"))
    assert [row.fact for row in rows] == [Fact("1", "total", Box(1.5, 2, 30.5, 40)), Fact("2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,text\na,1", "no header row with the columns 'page' and 'value'"),
        ("page,value\n", "no facts"),
        ("page,value,Value\na,1,2", "two columns named 'value'"),
        ("page,value\n\na.png,1,250", "row 3 has more cells than the header"),
        ("page,value\na.png,", "row 2 has no value"),
        ('page,value\na.png,"1\nb.png,2', "row 2.*quotation marks"),
        ("page,value,x0,y0,x1,y1\na,1,1,2,,", "row 2: give all of"),
        ("page,value,x0,y0,x1,y1\na,1,9,9,1,1", "row 2: x1 and y1 must be greater"),
        ("page,value,x0,y0,x1,y1\na,1,0.1,0.1,0.2,0.2", "row 2: give the box in pixels"),
        ("page;value;x0;y0;x1;y1\na;1;1;2;1,250;9", "row 2.*thousands or decimals"),
    ],
)
def test_a_fault_names_its_row(csv, text, message):
    with pytest.raises(FactTableError, match=message):
        read_facts(csv(text))


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        ("007", "@", "007"),
        (7, "000", "007"),
        (1.5, "0.00", "1.50"),
        (2.675, "0.00", "2.68"),
        (1200, "General", "1200"),
        (0.1 + 0.2, "General", "0.3"),
        (1250, "#,##0", "1,250"),
        (0.077, "0.0%", "7.7%"),
        (-1250, '"$"#,##0.00', "-$1,250.00"),
        (-5.2, "#,##0.0_);[Red]\\(#,##0.0\\)", "(5.2)"),
        (-310, "#,##0;[Red]#,##0", "-310"),
        (12.5, '0.0"%"', "12.5%"),
        (12.5, "#,##0.00\\ [$€-407]", "12.50 €"),
        (3, 'General" kg"', "3 kg"),
        (0, '0.0;(0.0);"-"', "0.0"),
        (datetime.date(2026, 3, 1), "mmm yyyy", "Mar 2026"),
        (datetime.date(2026, 3, 1), "yyyy-mm-dd", "2026-03-01"),
        (datetime.date(2026, 3, 1), 'yyyy"年"m"月"d"日"', "2026年3月1日"),
    ],
)
def test_a_cell_is_the_text_that_it_shows(xlsx, value, number_format, shown):
    assert facts_in(xlsx(value, number_format)) == [("a.png", shown)]


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (datetime.date(2026, 3, 1), "mm-dd-yy"),
        (1234567890123456789, "0"),
        (0.5, "# ?/?"),
        (1250000, '0.0,,"M"'),
    ],
)
def test_a_cell_whose_text_is_unknown_is_not_guessed(xlsx, value, number_format):
    with pytest.raises(FactTableError, match=r"row 4: .*Format the column as text"):
        read_facts(xlsx(value, number_format))


def test_a_formula_that_was_never_calculated_is_named(xlsx):
    with pytest.raises(FactTableError, match="cell B4, its formula has no saved value"):
        read_facts(xlsx("=1+1"))


def test_an_unclear_encoding_is_asked_for(csv):
    path = csv("page,value\na.png,4 °C\nb.png,18 °C\n", "cp1252")
    with pytest.raises(FactTableError, match=r"line 2 is not UTF-8.*--encoding"):
        read_facts(path)
    assert read_facts(path, "cp1252")[0].fact.value == "4 °C"


def test_a_damaged_workbook_is_named(xlsx):
    path = xlsx("1")
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(FactTableError, match="not a readable XLSX"):
        read_facts(path)
