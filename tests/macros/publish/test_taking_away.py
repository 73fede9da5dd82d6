"""What leaves the site: a printed article, a chart's file, a command and a Markdown copy."""

import csv
import json
import re
import shlex
import subprocess
from dataclasses import replace
from urllib.parse import urljoin

import lxml.html
import pypdfium2
import pytest
import typer
from lxml import etree
from playwright.sync_api import expect

from eval.corpora import get_corpus
from eval.results import load
from macros.publish.address import Addresses
from macros.publish.sources import measure_command
from ocr_omission.cli.app import app


def squeezed(text):
    return re.sub(r"[\s\ufffe\x02-]", "", text)


def rows_of(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def test_the_article_prints_with_its_sources_and_without_controls(visit, site, lang, home):
    page = visit(home, color_scheme="dark")
    page.locator(".contrast .number").first.click()
    pdf = pypdfium2.PdfDocument(page.pdf(format="A4", print_background=True))
    sheets = [squeezed(sheet.get_textpage().get_text_range()) for sheet in pdf]
    printed = "".join(sheets)

    first = pdf[0].render().to_pil().convert("L")
    assert first.histogram()[255] > 0.75 * first.width * first.height, "the paper is not white"
    for control in (".language", ".search-button", ".hint", ".source a", ".provenance a"):
        assert squeezed(page.locator(control).first.text_content()) not in printed, control
    for figure in page.locator("figure").all():
        number = squeezed(figure.locator(".ordinal").inner_text())
        headline = squeezed(figure.locator("figcaption strong").first.inner_text())[:5]
        source = squeezed(figure.locator(".source").evaluate("p => p.firstChild.data"))
        assert any(number + headline in sheet and source in sheet for sheet in sheets), number

    sources = printed[printed.rindex({"zh": "数据来源", "en": "Sources"}[lang]) :]
    assert "0.998[1]" in sheets[0]
    for told in (
        "[1]FinCriticalED",
        "https://github.com/qiangweihewu/contract-rag",
        site.address + "downloads/fincritical_results.toml",
        "make measure STUDY=funsd-rapidocr DATA=DIR",
    ):
        assert squeezed(told) in sources
    marks = set(re.findall(r"\[\d+\]", printed))
    assert marks == set(re.findall(r"\[\d+\]", sources))


def test_in_print_each_headline_of_the_replication_stays_with_its_chart(visit, home):
    page = visit(home + "replication/")
    for paper in ("A4", "Letter"):
        pdf = pypdfium2.PdfDocument(page.pdf(format=paper))
        sheets = [squeezed(sheet.get_textpage().get_text_range()) for sheet in pdf]
        for figure in page.locator("figure").all():
            number = squeezed(figure.locator(".ordinal").inner_text())
            heading = number + squeezed(figure.locator("figcaption strong").first.inner_text())[:5]
            [below] = [sheet.partition(heading)[2] for sheet in sheets if heading in sheet]
            # Bold labels have a halo, and so are in the PDF twice.
            plain = figure.locator(".panel").first.locator("text:not([style*=weight])")
            labels = plain.all_text_contents()
            assert all(squeezed(label) in below for label in labels), (paper, number)


def test_each_chart_is_a_file_that_stands_alone(visit, site, home):
    page = visit("404.html")
    paths = [path for path in site.paths if path.startswith("en/") == bool(home)]
    figures = [(path, figure) for path in paths for figure in site.parse(path).iter("figure")]
    assert figures
    for path, figure in figures:
        (link,) = figure.xpath("p[@class='source']/a/@href[contains(., '.svg')]")
        file = site.file(urljoin(site.address + path, link))
        drawing = etree.parse(file)
        words = squeezed("".join(drawing.xpath("//*[local-name() = 'text']/text()")))
        shown = figure.xpath("figcaption/strong | .//li | .//text | .//p[@class='title']")
        for text in (*(one.text_content() for one in shown), figure.find_class("source")[0].text):
            assert squeezed(text) in words, file.name
        title = site.parse(path).xpath("//meta[@property='og:title']/@content")[0]
        for origin in ("ocr-omission", title, site.address + path):
            assert squeezed(origin) in words, file.name
        assert not re.search(r'var\(|href="(?!#|data:)', file.read_text("utf-8"))

        cut_off = page.evaluate(
            """source => {
                const holder = document.querySelector("article");
                holder.innerHTML = source;
                holder.className = "";
                const sheet = holder.querySelector("svg").getBoundingClientRect();
                return [...holder.querySelectorAll("text")].filter(text => {
                    const box = text.getBoundingClientRect();
                    return box.left < sheet.left || box.right > sheet.right
                        || box.bottom > sheet.bottom;
                }).map(text => text.textContent);
            }""",
            file.read_text("utf-8"),
        )
        assert cut_off == []


def test_no_caption_needs_its_page_to_be_understood(site, path):
    refers_back = r"^(?:It|Its|They|Their|This|That|These|Those|它|这|其)(?![a-z])"
    needs_the_page = r"(?i:\b(?:switch|drag|click|tap|hover) (?:the|a|on|over)\b|this project)"
    needs_the_page += "|切换|拖动|点击|本项目|上文|下文"
    for figure in site.parse(path).iter("figure"):
        assert not re.search(refers_back, figure.xpath("string(figcaption/strong)"))
        caption, source = figure.find("figcaption").text_content(), figure.find_class("source")[0]
        assert not re.search(needs_the_page, caption + source.text)


def measure_options(words):
    """As the command line reads them. It refuses an option that it does not have."""
    command = typer.main.get_command(app).commands["measure"]
    return command.make_context("measure", words[words.index("measure") + 1 :]).params


def test_every_pop_ups_command_is_one_that_runs(site, repo, tmp_path, monkeypatch):
    monkeypatch.delenv("OCR_OMISSION_DATA", raising=False)
    results = load(repo / "content")
    told = {
        text
        for path in site.paths
        for rows in json.loads(site.parse(path).get_element_by_id("provenance-data").text).values()
        for _, html in rows
        if "<code" in html
        for text in lxml.html.fromstring(html).xpath("//@data-clipboard-text")
    }
    commands = {name: measure_command(name, results) for name in results.declarations}
    assert "make measure STUDY=tobacco800 DATA=DIR" in told
    assert told <= {*commands.values(), "mkdocs build"}

    made_by_init = replace(results, content=tmp_path / "content")
    for name, declaration in results.declarations.items():
        dry_run = [*shlex.split(commands[name]), "--dry-run", "--no-print-directory"]
        recipe = subprocess.check_output(dry_run, cwd=repo, text=True).splitlines()[-1]
        # FinCriticalED is downloaded when it is not given.
        needs_data = get_corpus(declaration.corpus).needs_data and name != "fincritical"
        for line in (recipe, measure_command(name, made_by_init)):
            options = measure_options(shlex.split(line))
            assert list(options["study"]) == [name]
            assert (options["data"] is not None) == needs_data, line


def test_every_column_of_every_download_is_explained_in_both_languages(site, repo, home):
    page, downloads = site.parse(home + "data/"), site.folder / "downloads"
    in_records, in_charts = (
        set(part.xpath(".//dt//text()")) for part in page.find_class("columns")
    )
    for file in (downloads / "charts").glob("*.csv"):
        assert set(rows_of(file)[0]) <= in_charts, f"Explain {file.name} in labels/columns.toml"
    for name, study in load(repo / "content").studies.items():
        records = [file for file in study.files if file.endswith(".csv")]
        if columns := {column for file in records for column in rows_of(downloads / file)[0]}:
            assert page.xpath("//a[contains(@href, $file)]", file=f"columns/{name}.csv")
            explained = rows_of(downloads / "columns" / f"{name}.csv")
            assert {row["column"] for row in explained if row["zh"] != row["en"]} == columns
            assert columns <= in_records


def test_a_value_in_a_charts_data_is_never_a_count(site):
    rows = [row for file in site.folder.glob("downloads/charts/*.csv") for row in rows_of(file)]
    rates = [row for row in rows if row.get("value") and row.get("count") and row.get("total")]
    assert any(row.get("figure") == "outcome.found" for row in rates)
    for row in rates:
        assert float(row["value"]) == pytest.approx(int(row["count"]) / int(row["total"]), abs=1e-3)


def test_plain_text_is_chinese_on_a_host_that_names_no_charset(visit, site):
    page = visit("404.html")
    for path in ("index.md", "llms.txt"):
        page.route(
            f"**/{path}",
            lambda route: route.fulfill(
                body=site.file(route.request.url).read_bytes(), content_type="text/plain"
            ),
        )
        page.goto(site.address + path)
        expect(page.locator("body")).to_contain_text("置信度")


def test_each_language_is_cited_under_its_own_key(site):
    citations = [site.parse(home + "data/").find_class("citation")[0] for home in ("", "en/")]
    keys = {re.search(r"@misc\{([\w-]+),", one.text_content())[1] for one in citations}
    assert len(keys) == 2


def test_the_projects_address_is_wherever_a_page_asks_for_it(visit, site, home):
    page = visit(home)
    for place in ("article", "footer"):
        expect(page.locator(f"{place} a[href='{site.repository}']").first).to_be_visible()
    assert f"]({site.repository})" in (site.folder / home / "index.md").read_text("utf-8")


def test_an_address_that_is_not_set_is_not_shown():
    addresses = Addresses("https://ocr-omission.example/")
    assert addresses.public_site == ""
    assert addresses.link_project('In <a href="repo:">a <b>clone</b></a>') == "In a <b>clone</b>"
    assert addresses.link_project_in_markdown("In [a clone](repo:)") == "In a clone"
