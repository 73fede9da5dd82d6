"""What crawlers, language models and people who want the data get."""

import csv
import json
import re
from urllib.parse import urljoin

from lxml import etree
from PIL import Image

from eval.results import load
from macros.publish.downloads import as_csv


def structured_data(page):
    things = map(json.loads, page.xpath("//script[@type='application/ld+json']/text()"))
    return {thing["@type"]: thing for thing in things}


def test_a_page_names_itself_and_its_twin_absolutely(site, path):
    page, chinese = site.parse(path), path.removeprefix("en/")
    assert page.xpath("//link[@rel='canonical']/@href") == [site.address + path]
    assert {link.get("hreflang"): link.get("href") for link in page.xpath("//link[@hreflang]")} == {
        "zh": site.address + chinese,
        "en": site.address + "en/" + chinese,
        "x-default": site.address + chinese,
    }
    article = structured_data(page)["TechArticle"]
    assert [article["description"]] == page.xpath("//meta[@name='description']/@content")
    assert article["inLanguage"] == page.get("lang") == ("zh" if path == chinese else "en")


def test_the_faq_is_the_questions_and_answers_as_shown(site, home):
    page = site.parse(home)
    questions = structured_data(page)["FAQPage"]["mainEntity"]
    assert len(questions) >= 3
    for question in questions:
        (heading,) = page.xpath("//article/*[. = $name]", name=question["name"])
        assert question["acceptedAnswer"]["text"].startswith(heading.getnext().text_content())


def test_each_language_has_its_own_social_card(site):
    cards = [
        site.file(site.parse(home).xpath("//meta[@property='og:image']/@content")[0])
        for home in ("", "en/")
    ]
    assert cards[0].read_bytes() != cards[1].read_bytes()
    for card in cards:
        with Image.open(card) as image:
            assert image.size == (1200, 630)


def test_the_sitemap_lists_every_page_and_robots_names_it(site):
    listed = etree.parse(site.folder / "sitemap.xml").iter("{*}loc")
    assert sorted(entry.text for entry in listed) == sorted(site.address + p for p in site.paths)
    assert f"Sitemap: {site.address}sitemap.xml" in (site.folder / "robots.txt").read_text()


def test_a_pages_markdown_copy_has_its_figures_and_no_markup_of_ours(site, path):
    page = site.parse(path)
    address = urljoin(site.address + path, page.xpath("//link[@type='text/markdown']/@href")[0])
    assert f"]({address})" in (site.folder / "llms.txt").read_text("utf-8")
    copy = site.file(address).read_text("utf-8")
    assert [number.text for number in page.find_class("number") if number.text not in copy] == []
    assert not re.search(r"<span|<figure|<div|\{[#.]\w|\{\{ |\{% ", copy)
    for link in re.findall(r"\]\((?!https?://)([^)]+)\)", copy):
        target, _, anchor = urljoin(address, link).partition("#")
        assert site.file(target).is_file(), link
        if anchor:
            assert anchor in site.parse(target.removeprefix(site.address)).xpath("//@id"), link


def test_the_audits_figures_are_said_to_be_model_labelled(site):
    provenance = json.loads(site.parse("en/replication/").get_element_by_id("provenance-data").text)
    assert dict(provenance["audit.facts"])["Origin"] == "Model-labelled"


def test_every_chart_has_a_caption_a_source_and_its_data(site, home):
    for path, least in ((home, 6), (home + "replication/", 3)):
        figures = site.parse(path).findall(".//figure")
        assert len(figures) >= least
        for figure in figures:
            assert figure.xpath("figcaption/strong")
            (link,) = figure.xpath("p[@class='source']/a[1]/@href")
            data = site.file(urljoin(site.address + path, link)).read_text("utf-8")
            assert list(csv.DictReader(data.splitlines()))


def test_the_data_page_offers_every_results_file_and_record_unchanged(site, repo, home):
    results = load(repo / "content")
    pinned = {"verdicts.toml", *(file.name for file in results.files.values())}
    pinned |= {name for s in results.studies.values() for name in s.files if name.endswith(".csv")}
    links = site.parse(home + "data/").xpath("//a[@download]/@href")
    assert {link.partition("downloads/")[2] for link in links} == pinned
    for name in pinned:
        published = site.folder / "downloads" / name
        assert published.read_bytes() == (repo / "content" / name).read_bytes()


def test_text_in_a_download_is_no_formula_and_numbers_stay_numbers():
    assert as_csv([{"text": "=A1", "value": -0.5}]) == b"text,value\r\n'=A1,-0.5\r\n"


def test_a_build_elsewhere_on_another_day_gives_the_same_bytes(site, repo, tmp_path):
    def contents(folder):
        return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}

    again = type(site)(tmp_path / "site", site.address)
    again.build(repo, SOURCE_DATE_EPOCH="1000000000", OCR_OMISSION_CACHE=str(tmp_path / "cache"))
    first, second = contents(site.folder), contents(again.folder)
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_charts_and_pop_ups_give_the_engines_version(site, repo):
    version = "rapidocr " + load(repo / "content").study("funsd-rapidocr").versions["rapidocr"]
    page = site.parse("en/")
    assert version in page.get_element_by_id("figure-threshold").find_class("source")[0].text
    provenance = json.loads(page.get_element_by_id("provenance-data").text)
    assert version in dict(provenance["funsd-rapidocr.caught.skipped"])["Version"]


def test_no_two_studies_on_the_data_page_read_alike(site, home):
    rows = site.parse(home + "data/").xpath("//tr[.//a[@download]]/td[1]")
    names = [cell.text_content() for cell in rows]
    assert len(set(names)) == len(names)
