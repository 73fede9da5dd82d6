"""Sites in other languages than Chinese and English."""

import datetime
import logging
import re
from pathlib import Path

import pytest

from eval.results.numbers import Notation, format_value
from macros.publish.card import social_card

HAN = re.compile("[一-鿿]")


@pytest.fixture
def start(author, monkeypatch):
    def start(languages):
        author.run("init", "new", "--table", "--languages", languages)
        monkeypatch.chdir("new")
        author.run("measure")
        return author

    return start


def text_of(page):
    return " ".join(page.text_content().split())


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "−1,234,567.50 ms|4.2%|−$31.50|2026|7 July 2026"),
        ("en-US", "−1,234,567.50 ms|4.2%|−$31.50|2026|July 7, 2026"),
        ("en-IN", "−12,34,567.50 ms|4.2%|−$31.50|2026|7 July 2026"),
        ("zh", "−1,234,567.50 ms|4.2%|−$31.50|2026|2026 年 7 月 7 日"),
        ("de", "−1.234.567,50 ms|4,2 %|−31,50 $|2026|7. Juli 2026"),
        ("fr", "−1 234 567,50 ms|4,2 %|−31,50 $|2026|7 juillet 2026"),
        ("tr", "−1.234.567,50 ms|%4,2|−$31,50|2026|7 Temmuz 2026"),
    ],
)
def test_numbers_and_dates_follow_the_language(lang, expected):
    written = [
        Notation(2, "ms").format(-1234567.5, lang),
        Notation(1, "%").format(0.042, lang),
        Notation(2, "$").format(-31.5, lang),
        Notation(0, grouped=False).format(2026, lang),
        format_value(datetime.date(2026, 7, 7), "date", lang),
    ]
    assert " ".join("|".join(written).split()) == expected


def test_a_german_site_has_no_chinese_and_lacks_no_label(start, caplog):
    caplog.set_level(logging.INFO)
    author = start("en,de")
    assert sorted(file.name for file in Path("docs").iterdir()) == ["index.de.md", "index.en.md"]
    german = text_of(author.built("de/index.html"))
    for words in ("12,4 ms", "7,0-mal so hoch", "Abbildung 1", "Langsamster Lauf", "Datenstand"):
        assert words in german
    assert "7.0 times" in text_of(author.built("index.html"))
    assert not any(HAN.search(file.read_text("utf-8")) for file in Path("site").rglob("*.html"))
    assert "no wording" not in caplog.text


@pytest.mark.parametrize("languages", ["fr,es,ja", "en-us", "DE, no"])
def test_the_first_language_is_the_default(start, languages):
    page = start(languages).built("index.html")
    assert page.get("lang") == languages[:2].lower()


def test_labels_that_nobody_has_translated_are_listed_ready_to_fill_in(start, caplog):
    caplog.set_level(logging.INFO)
    author = start("en,pl")
    assert "7,0× that" in text_of(author.built("pl/index.html"))
    lines = re.findall(r"^\w+\.pl = .*$", caplog.text, re.MULTILINE)
    assert 'chart_ordinal.pl = "Figure {number}"' in lines
    Path("content/labels").mkdir()
    translated = "\n".join(lines).replace("Figure {", "Rysunek {")
    Path("content/labels/translated.toml").write_text(translated, "utf-8")
    caplog.clear()
    assert "Rysunek 1" in text_of(author.built("pl/index.html"))
    assert "Figure 1" in text_of(author.built("index.html"))
    assert "no wording" not in caplog.text


def test_a_title_or_a_comparing_word_that_a_language_lacks_stops_the_build(start, caplog):
    author = start("en,pl")
    studies = Path("content/studies.toml")
    studies.write_text(studies.read_text().replace('pl = "Memory"', 'zh = "内存"'), "utf-8")
    for page in Path("docs").iterdir():
        with page.open("a") as file:
            file.write('\n{{ compare("speed.index.median", "speed.sync.median") }}\n')
    with pytest.raises(SystemExit):
        author.built()
    assert 'studies.toml:15: `speed.columns.memory.title` has no "pl" wording' in caplog.text
    assert '[compare_higher] has no "pl" wording' in caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table", "--languages", "en,xx"], '"xx" is no known language'),
        (["--table", "--languages", "german"], "is no language code"),
        (["--table", "--languages", ""], "is no language code"),
        (["--languages", "en"], "needs"),
    ],
)
def test_init_refuses_a_wrong_language_and_makes_nothing(author, options, cause):
    assert cause in author.run("init", "new", *options, code=2)
    assert not Path("new").exists()


def test_the_card_draws_european_letters_and_leaves_out_a_script_that_it_lacks():
    assert social_card("", "Привет", []) != social_card("", "Победа", [])
    assert social_card("", "안녕하세요", []) == social_card("", "", [])
