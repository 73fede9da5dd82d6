import pytest

SHOPS = "Shop,Orders,Returns\nNorth,12,1\nSouth,4,0\n"
PRINTED = ["Shop|Orders|Returns", "North|12|1", "South|4|0"]


@pytest.mark.parametrize(
    "table",
    [
        "# made by bench.py, version 2, on Linux\n" + SHOPS,
        "# host: a, cpus: 4, runs: 3, seed: 1\n# x; y\n" + SHOPS + "# the end, at last\n",
        "// shops, all\n" + SHOPS.replace("South", "# left out, for now\nSouth"),
        "# " + SHOPS,
        "Author:,Ann\nChecked by:,Bo\n\n" + SHOPS,
        "Orders, 2026\n" + SHOPS,
        SHOPS + "\nSource: Ann, Bo\n",
        SHOPS + "Source: us,,\n",
        SHOPS + ",,\nProvisional,,\n",
        SHOPS + "Provisional\n",
    ],
)
def test_titles_comments_and_notes_are_no_part_of_the_table(study, table):
    assert study.printed(table) == PRINTED


def test_measure_says_which_rows_it_passed_over(study):
    assert "as titles or notes: rows 1, 5." in study.measure(f"Shops\n{SHOPS}Note: ours\n").output


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        ("m,v\n2026-01,1\n2026-02,\n2026-03,3", ["m|v", "2026-01|1", "2026-02|n/a", "2026-03|3"]),
        ("m,v\n1,1\n2\n3\nProvisional,", ["m|v", "1|1", "2|n/a", "3|n/a"]),
        ("n,v,w\na,,\nb,1,2\nc,,", ["n|v|w", "a|n/a|n/a", "b|1|2", "c|n/a|n/a"]),
        ("n,v\n\na,1\n\nb,\n", ["n|v", "a|1", "b|n/a"]),
        ("n,v\na,1\nUnited States of America,", ["n|v", "a|1", "United States of America|n/a"]),
        ("n,v\n# of users,1\n# old,2\n", ["n|v", "# of users|1"]),
        ("# x, y, z\nn,EU,NA\na,1,2\n", ["n|EU|NA", "a|1|2"]),
        ("Orders, 2026\n\nn,v\na,1\n", ["n|v", "a|1"]),
        (",Orders\nn,v\na,1\n", ["n|v", "a|1"]),
        ("#,v\n1,5\n", ["#|v", "1|5"]),
        ("colour,v\n#f00,5\n#0f0,6\n", ["colour|v", "#f00|5", "#0f0|6"]),
        (",v\na,1\nb,2\n", ["|v", "a|1", "b|2"]),
        ("# a, b, c\nLand,2025,2026\nPeru,1,2\n", ["Land|2025|2026", "Peru|1|2"]),
        ("Exported,2026-01-31\n\nn,v\na,1\n", ["n|v", "a|1"]),
        ("n,code,v\nNA,NA,NA\nKenya,KE,5\n", ["n|code|v", "NA|NA|n/a", "Kenya|KE|5"]),
        ("n,d\na,25/03/75\nb,14/07/05\n", ["n|d", "a|25 March 1975", "b|14 July 2005"]),
        ('n,s,layers\na,1.234,"1,2"\n', ["n|s|layers", "a|1.234|1,2"]),
        ('n,s\na,"1,25"\n', ["n|s", "a|1.25"]),
        ("n;v;w\na;1.240;1.240\nb;2,5;2.5\n", ["n|v|w", "a|1,240|1.240", "b|2.5|2.5"]),
        ("n;v;w;x\na;CHF 1'200.50;R$ 3,5;4°C\n", ["n|v|w|x", "a|1,200.50 CHF|3.5 R$|4 °C"]),
        ("n,v,w,x\na,PHP 8,<5,#12\n", ["n|v|w|x", "a|PHP 8|<5|#12"]),
    ],
)
def test_a_table_is_published_with_its_true_values(study, table, printed):
    assert study.printed(table) == printed


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Model,Score\nA,pending,rerun\nB,88,ok\n", "cell C2 is in a column with no name"),
        ("Model,F1\nA,pending,failed\nB,88,3\n", "cell C2 is in a column with no name"),
        ("n,v\na,1\n\nshop,orders\nb,2\n", "both row 1 and row 4 look like a header"),
        ("Our sales, final\n\nn,v\na,1\n", "both row 1 and row 3 look like a header"),
        ("1,12\n2,13\n", "Add a header row"),
        ("n;v;app\na;1.240;3.11\n", "cell B2 (column 'v'), row 2: 1.240 may have a decimal"),
        ('n,v,w\na,1.240,"4,5 %"\n', "cell B2"),
        ("# unit: s,by Ann\na,1\nb,2\n", "may be a comment or the header"),
        ("n;v;w\na;1.240;4,5\n", "cell B2"),
        ("n,d,e\na,01/02/2026,31/01/2026\n", "cell B2"),
        ("n,born\na,25/03/61\n", "25/03/61 may be in either of two centuries"),
        ("n,t\nOslo,4 °C\nRome,18 °C\n".encode("cp1252"), 'options = { encoding = "cp1252" }'),
        ("n,t\nx,12 µs\ny,13 µs\n".encode("cp1252"), "line 2 is not UTF-8"),
    ],
)
def test_what_is_ambiguous_is_named_and_not_guessed(study, table, message):
    assert message in study.refusal(table)


def test_a_named_encoding_settles_it(study):
    table = "n,t\nOslo,4 °C\n".encode("cp1252")
    assert study.printed(table, options={"encoding": "cp1252"}) == ["n|t", "Oslo|4 °C"]
