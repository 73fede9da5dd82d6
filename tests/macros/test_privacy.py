"""Of an author's own data, a site holds only what its pages show."""

from pathlib import Path

import pytest

STAFF = "name,time,Salary\nAnn,11,91234\nBob,22,45678\nZyx,37,77001\n"


def published():
    files = (file for file in Path("site").rglob("*") if file.is_file())
    own = (file for file in files if "assets" not in file.parts)
    return "\n".join(f"{file}\n{file.read_bytes().decode(errors='replace')}" for file in own)


@pytest.fixture
def staff(author):
    Path("unused.csv").write_text("client,debt\nQuux,80808\n")
    with Path("content/studies.toml").open("a") as file:
        file.write('[studies.unused]\ntable = "unused.csv"\n')
    author.pin(STAFF)
    return author


@pytest.mark.parametrize(
    "text",
    [
        '{{ figure("t.Ann.time") }}',
        '{{ table("t", columns=["time"], rows=["Ann", "Bob"]) }}',
        '{{ chart("lines", "t", columns=["time"], rows=["Ann", "Bob"], caption="A") }}',
        '{{ figure("t.Ann.time") }} {% raw %}`{{ downloads() }}`{% endraw %}',
        '{{ figure("t.Ann.time") }}{% if not measured("t") %}{{ downloads() }}{% endif %}',
    ],
)
def test_other_rows_columns_and_studies_stay_private_and_no_link_breaks(staff, text):
    staff.write(text)
    page = staff.built("index.html")
    for secret in ("Salary", "91234", "91,234", "Zyx", "Quux", "80808", "unused"):
        assert secret not in published()
    links = page.xpath('//a/@href[contains(., "downloads/")]')
    assert links
    assert all(Path("site", link).is_file() for link in links)
    assert "t.Ann.time,11 ms" in Path("site/downloads/shown/t.csv").read_text()


def test_a_comparison_shows_its_working_only_if_both_figures_are_shown(staff):
    names = '("t.Ann.Salary", "t.Bob.Salary")'
    staff.write(f"{{{{ ratio{names} }}}}, {{{{ compare{names} }}}}")
    assert "2.00 times" in staff.built().text_content()
    assert 't.Bob.Salary)",2.00\n' in Path("site/downloads/shown/t.csv").read_text()
    assert not any(secret in published() for secret in ("91,234", "91234", "45,678", "45678"))
    staff.write('{{ table("t") }}', "all")
    assert "91,234 \\u00f7 45,678" in staff.built().get_element_by_id("provenance-data").text


def test_a_chart_of_unnamed_points_names_no_row_and_gives_no_undrawn_value(author):
    rows = "".join(f"person{n},{n},{n * n}\n" for n in range(40))
    author.pin(f"name,time,size\n{rows}other,,91234\n")
    author.write('{{ chart("points", "t", caption="A") }}')
    author.built()
    assert "39,1521" in published()
    assert not any(secret in published() for secret in ("person", "91234", "91,234"))


def test_downloads_publishes_every_study_in_full(staff):
    staff.write("{{ downloads() }}")
    staff.built()
    assert all(text in published() for text in ("91234", "Quux", "columns/unused.csv"))


def test_a_private_study_is_cut_from_a_results_file_that_it_shares(staff):
    with Path("content/own_results.toml").open("a") as file:
        file.write('[studies.x-reported]\norigin = "reported"\ncorpus = "funsd"\nengine = "e"\n')
        file.write('pages = 7\ndate = 2026-01-01\ncredit = "others"\n')
    staff.write('{{ figure("x.pages") }}')
    staff.built()
    assert "pages = 7" in Path("site/downloads/own_results.toml").read_text()
    assert "91234" not in published()


def test_a_table_that_lies_in_docs_is_copied_only_if_a_page_links_to_it(author):
    Path("content/studies.toml").write_text('format = 1\n[studies.t]\ntable = "docs/t.csv"\n')
    Path("docs/t.csv").write_text(STAFF)
    author.run("measure")
    author.write("From t.csv.")
    author.built()
    assert "91234" not in published()
    author.write("From [the table](t.csv).")
    author.built()
    assert Path("site/t.csv").read_text() == STAFF
