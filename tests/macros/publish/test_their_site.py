"""Another author's site says nothing of ours."""

import json
import shutil

import pytest
from PIL import Image

from macros.edition import Edition
from macros.labels import Label, Labels
from macros.publish.card import social_card
from macros.publish.imprint import Imprint

SETTINGS = """
site_name: 田野笔记
site_url: !ENV SITE_URL
site_author: 李梅
copyright: "&copy; Li & Sons"
theme: {name: material, font: false, logo: logo.png, favicon: icon.png}
markdown_extensions: [attr_list, md_in_html]
plugins:
  - i18n:
      languages:
        - {locale: zh, name: 中文, default: true}
        - {locale: en, name: English, site_name: Field notes, site_author: Mei Li}
  - ocr-omission
  - ocr-omission-publish
"""


def project(folder, pages):
    for part in ("docs", "content"):
        (folder / part).mkdir(exist_ok=True)
    if not (studies := folder / "content/studies.toml").exists():
        studies.write_text("format = 1\n[studies]\n")
    (folder / "mkdocs.yml").write_text(SETTINGS, "utf-8")
    for picture in ("logo.png", "icon.png"):
        Image.new("RGB", (8, 8)).save(folder / "docs" / picture)
    for name, text in pages.items():
        for lang in ("zh", "en"):
            opening = "---\ntitle: Birds\ndescription: Of birds.\n---\n\n# Birds {#top}\n\n"
            (folder / f"docs/{name}.{lang}.md").write_text(opening + text, "utf-8")
    return folder


def test_a_site_with_no_study_bears_its_authors_names_and_pictures(serve, visit, tmp_path):
    site = serve(project(tmp_path, {"index": "They fly.\n{.lead}\n\n{{ citation() }}\n"}))
    for home, name, author in (("", "田野笔记", "李梅"), ("en/", "Field notes", "Mei Li")):
        page = visit(home, site=site)
        assert page.inner_text(".brand") == name
        assert page.inner_text(".byline") == author
        assert author in page.inner_text(".citation blockquote")
        assert author in page.inner_text(".citation code")
        described = json.loads(page.text_content("script[type='application/ld+json']"))
        assert described["author"]["name"] == author
        assert "© Li & Sons" in page.inner_text("footer")
        assert page.eval_on_selector(".brand img", "i => i.src") == site.address + "logo.png"
        assert page.eval_on_selector("[rel=icon]", "i => i.href") == site.address + "icon.png"
    assert (site.folder / "assets/card.en.png").read_bytes() == social_card(
        "Field notes", "Birds", []
    )
    for path in ("", "en/", "404.html"):
        text = site.parse(path).text_content().replace("/team/ocr", "").lower()
        assert [word for word in ("ocr", "omission", "遗漏", "mit licence") if word in text] == []


def test_a_chart_saves_with_the_caption_that_it_has_in_each_place(serve, repo, tmp_path):
    shutil.copytree(repo / "content", tmp_path / "content")
    (tmp_path / "content/labels/site.toml").unlink()
    chart = '{%% call chart("facts", "sample") %%}**%s.**{%% endcall %%}\n\n'
    pages = {"index": chart % "Crows" + chart % "Rooks", "more": chart % "Jays"}
    site = serve(project(tmp_path, pages))
    figures = [figure for path in ("en/", "en/more/") for figure in site.parse(path).iter("figure")]
    assert figures[0].get("id") != figures[1].get("id")
    for figure, bird in zip(figures, ("Crows", "Rooks", "Jays"), strict=True):
        file = figure.xpath("p/a/@href")[-1].replace("../", "")
        saved = (site.folder / file).read_text("utf-8")
        assert f"<title>{bird}.</title>" in saved
        assert "Measured by Field notes" in saved
        assert "Mei Li (20" in saved


@pytest.mark.parametrize(
    ("label", "setting", "author"),
    [("Your name", "Mei Li", "Mei Li"), ("Mei Li", "Your name", "Mei Li"), (None, "", "")],
)
def test_the_author_is_whichever_name_was_changed_since_init(label, setting, author, tmp_path):
    labels = Labels({"site_author": Label(tmp_path, {"en": label})} if label else {})
    assert Imprint.of(Edition("en", "", "", labels), "Notes", setting, "").author == author


def test_only_a_page_with_a_formula_loads_the_maths_font(serve, visit, tmp_path):
    site = serve(project(tmp_path, {"index": "None.", "more": "$$\\sqrt{\\frac{a}{b}}$$"}))
    visit("en/", site=site).evaluate("document.fonts.ready")
    assert not [file for file in site.served if file.name.startswith("math.")]
    page = visit("en/more/", site=site)
    loaded = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
    assert page.evaluate(loaded) == ["loaded"]
