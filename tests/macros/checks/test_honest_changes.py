"""What the checks must let through, and what then changes on the pages."""

import copy
import datetime
import re

import lxml.html

from eval.results import load
from eval.results.method import known_constants
from macros.comparisons import figures_behind
from macros.context import Context
from macros.source import Source

RESULTS = "content/fincritical_results.toml"
NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*%?", re.ASCII)


def test_a_new_page_as_an_author_would_write_it(project):
    project.append(
        "docs/faq.zh.md",
        """# 常见问题

## 1. 该用哪个引擎？

两个都可以，PP-OCRv6 是其中之一。这一点十分重要：{{ figure("fincritical.facts") }} 个事实里丢了 {{ figure("fincritical.not_found") }} 个，{{ figure("fincritical.not_found") }} 个都没有报错。

1. 装好 Python 3.11。
2. 运行 `check --jobs 2`。
""",  # noqa: E501
    )
    project.append(
        "docs/faq.en.md",
        """# Questions

## 1. Which engine?

Either of the two will do, and PP-OCRv6 is one of them. It lost
{{ figure("fincritical.not_found") }} of {{ figure("fincritical.facts") }} facts, none with an
error.

1. Install Python 3.11.
2. Run `check --jobs 2`.
""",
    )
    assert project.site().faults == []


def test_files_saved_on_windows_give_the_same_pages(project):
    clean = project.site()
    for file in [*project.docs.glob("*.md"), *project.content.rglob("*.toml")]:
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    saved = project.site()
    assert saved.faults == []
    assert saved.pages == clean.pages


def test_a_harmless_change_shows_everywhere(project):
    project.replace(RESULTS, "0.998", "0.996")
    site = project.site()
    assert site.faults == []
    for lang in ("zh", "en"):
        page = site.pages[project.docs / f"index.{lang}.md"]
        assert "0.996" in page.meta["description"]
        shown = re.findall(r'"fincritical.quality">(.*?)<', page.markdown)
        assert set(shown) == {"0.996"}


def test_the_wording_follows_when_the_articles_studies_are_measured(project):
    declarations = load(project.content).declarations

    def measure(file, studies):
        for name in ("fincritical", "tobacco800") if file.startswith("fincritical") else ():
            study = studies[name] = copy.deepcopy(studies[f"{name}-reported"])
            study |= {"origin": "measured", "date": datetime.date(2027, 1, 2)}
            study["declaration"] = declarations[name].fingerprint()
            study["quality"]["mean"]["value"] = 0.991

    def article(lang):
        site = project.site()
        assert site.faults == []
        return re.sub("<.*?>", "", site.pages[project.docs / f"index.{lang}.md"].markdown)

    reported = ("not measured by this project", "The counts are reconstructed")
    assert all(words in article("en") for words in reported)
    project.repin(measure)
    english = article("en")
    assert not any(words in english for words in reported)
    assert "measured with PaddleOCR on 2 January 2027" in english
    assert "| Quality score | 0.998 | 0.991 |" in english
    assert "由本项目代码于 2027 年 1 月 2 日用 PaddleOCR 实测" in article("zh")


def test_no_page_changes_when_a_study_is_added(project):
    before = project.site()
    results = before.results
    results.studies["new"] = results.study("funsd-tesseract").model_copy(update={"engine": "new"})
    results.files["new"] = results.files["funsd-tesseract"]
    for file, page in before.pages.items():
        lang = file.suffixes[0][1:]
        context = Context(results, before.labels, lang, claims=before.claims.by_name)
        filled = Source(file, lang).fill(context)
        assert filled.markdown == page.markdown
        assert "new" not in {figure.study_name for figure in filled.shown}


OTHER_REPORTED_RESULTS = {
    "pages = 85": "pages = 93",
    "count = 38, total = 491": "count = 59, total = 617",
    "number = { value = 0.083": "number = { value = 0.114",
    "entity = { value = 0.083": "entity = { value = 0.126",
    "0.998": "0.993",
    "count = 73, total = 80": "count = 110, total = 123",
    "count = 380, total = 411": "count = 448, total = 494",
    "0.041": "0.066",
    "0.022": "0.029",
    "value = 1.8": "value = 2.3",
    "0.18": "0.24",
    "0.987": "0.982",
    "0.893": "0.871",
    "0.963": "0.954",
    "0.087": "0.119",
    "0.016": "0.019",
    "count = 57, total = 73": "count = 61, total = 71",
    "0.495": "0.612",
    "0.044": "0.047",
    "0.136": "0.109",
}
COUNTS = {"count", "total", "pages", "unpaired", "reviewed", "not_found", "silent"}


def tripled(value, key=""):
    """A study with three times the pages and facts, which supports the same conclusions."""
    if isinstance(value, dict):
        return {k: tripled(v, "count" if key == "counts" else k) for k, v in value.items()}
    if isinstance(value, list):
        return [tripled(item, key) for item in value]
    return value * 3 if key in COUNTS and isinstance(value, int) else value


def numbers_of(results):
    texts = [f"{value:g}" for value in known_constants().values() if isinstance(value, float)]
    for study in [*results.studies, "audit"]:
        for figure in results.figures(study).values():
            texts += [figure.text("en"), figure.interval_text("en") or ""]
            texts += [f"{figure.count or 0:,}", f"{figure.total or 0:,}"]
    return set(NUMBER.findall(" ".join(texts)))


def readable_text(file):
    if file.suffix != ".html":
        return file.read_text("utf-8")
    page = lxml.html.parse(file)
    text = "//text()[not(parent::style or parent::script[@type='application/json'])]"
    attributes = "//meta[@name!='generator' or @property]/@content | //@alt | //@aria-label"
    return " ".join(page.xpath(f"{text} | {attributes}"))


def test_other_results_leave_no_old_figure_on_any_page(project):
    pages = " ".join(page.markdown for page in project.site().pages.values())
    shown = set(NUMBER.findall(" ".join(re.findall('data-figure="[^"]*">([^<]*)', pages))))
    for before, after in OTHER_REPORTED_RESULTS.items():
        project.replace(RESULTS, before, after)

    def change(file, studies):
        for name, study in studies.items():
            studies[name] = tripled(study) if study["origin"] == "measured" else study
            studies[name]["date"] = datetime.date(2031, 3, 4)

    project.repin(change)
    project.replace("content/verdicts.toml", "date = 2026-12-26", "date = 2031-03-04")
    new = load(project.content)
    site = project.build()

    # A short number, or one that the new results also have, could stand on a page by right.
    gone = {number for number in shown - numbers_of(new) if len(number) > 3}
    assert len(gone) > 10
    files = [file for file in site.rglob("*") if file.suffix in (".html", ".md", ".txt")]
    for file in files:
        text = readable_text(file)
        assert [number for number in NUMBER.findall(text) if number in gone] == [], file
        assert not re.search("July 2026|2026 年 (7|12) 月|2026-07", text), file
    for lang, home in (("zh", site), ("en", site / "en")):
        assert {"0.993", "9.6%", "617"} <= set(NUMBER.findall(readable_text(home / "index.html")))
        for file in [home / "index.html", *home.glob("[!e]*/index.html")]:
            for span in lxml.html.parse(file).xpath("//*[@data-figure]"):
                [figure, *compared] = figures_behind(new, span.get("data-figure"))
                texts = (figure.text(lang), figure.interval_text(lang))
                assert compared or span.text_content() in texts
