"""What each macro puts on a page, from the article's reported figures."""

import re
from dataclasses import replace
from pathlib import Path

import lxml.html
import markdown
import pytest

from eval.results import load
from macros.context import Context
from macros.labels import Labels
from macros.template import Template


@pytest.fixture
def context(repo):
    results = load(repo / "content")
    results.studies = {k: v for k, v in results.studies.items() if k.endswith("-reported")}
    return Context(results, Labels.load(repo / "content"), "en")


def render(context, text):
    template = Template(Path("page.md"), text)
    rendered = template.render(context)
    assert template.faults + rendered.faults == []
    return rendered.text


def rows(context, text):
    table = lxml.html.fromstring(markdown.markdown(render(context, text), extensions=["tables"]))
    return [[cell.text_content() for cell in row] for row in table.iter("tr")]


@pytest.mark.parametrize(
    ("call", "english", "chinese"),
    [
        ('figure("fincritical.omission_one_in")', "1 in 13", "每 13 个就有 1 个"),
        ('interval("fincritical.omission_rate")', "5.7% to 10.4%", "5.7%～10.4%"),
        ('date("fincritical")', "7 July 2026", "2026 年 7 月 7 日"),
        ('constant("review_below")', "0.75", "0.75"),
        ('constant("target_survival")', "95%", "95%"),
        ('constant("resamples")', "2,000", "2,000"),
        (
            'constant("bin_edges")',
            "0, 0.5, 0.8, 0.9, 0.95, 0.99, 1",
            "0、0.5、0.8、0.9、0.95、0.99、1",
        ),
        ('literal("3.50")', "3.50", "3.50"),
        ('claim("flat_curve", "*flat*")', "*flat*", "*flat*"),
    ],
)
def test_a_macro_writes_in_the_pages_language(context, call, english, chinese):
    for lang, expected in (("en", english), ("zh", chinese)):
        assert (
            re.sub("<.*?>", "", render(replace(context, lang=lang), f"{{{{ {call} }}}}"))
            == expected
        )


@pytest.mark.parametrize(
    ("place", "marked"),
    [
        ("It lost X.", True),
        ("| lost | X |", True),
        ("## It lost X {#lost}", False),
        ("[X lost](a.md)", False),
        ("![X lost](a.png)", False),
        ('[lost](a.md "X")', False),
        ('<abbr title="X">many</abbr>', False),
        ("`--limit X`", False),
        ("```\n--limit X\n```", False),
    ],
)
def test_a_figure_is_marked_only_where_a_reader_can_select_it(context, place, marked):
    shown = '<span class="number" data-figure="fincritical.not_found">38</span>' if marked else "38"
    source = place.replace("X", '{{ figure("fincritical.not_found") }}')
    assert render(context, source) == place.replace("X", shown)


def test_conditions_choose_wording_and_leave_no_gap(context):
    source = """- a
{% if measured("fincritical") %}
- measured
{% elif not holds("flat_curve") %}
- tilted
{% else %}
- flat
{% endif %}
- b{% if holds("flat_curve") %}!{% endif %}

{% raw %}`{{ figure("a.b") }}`{% endraw %}"""
    assert render(context, source) == '- a\n- flat\n- b!\n\n`{{ figure("a.b") }}`'


def test_the_reliability_table(context):
    assert rows(context, '{{ reliability_table("fincritical") }}') == [
        ["Confidence", "Facts", "Found", "Survival", "Interval"],
        ["[0, 0.95)", "0", "–", "–", "–"],
        ["[0.95, 0.99)", "80", "73", "0.912", "0.830 to 0.957"],
        ["[0.99, 1]", "411", "380", "0.925", "0.895 to 0.946"],
    ]


def test_the_contradiction_table(context):
    table = rows(context, '{{ contradiction_table("fincritical") }}')
    assert table[1] == ["Mean quality score 0.998", "Omission rate 7.7%"]
    assert table[2][1] == "38 of 491 facts not found"


def test_a_table_of_studies_either_way_round(context):
    call = 'table({"quality": "Q", "facts": "F"}, studies=["fincritical", "tobacco800"]'
    expected = [
        ["Q", "F"],
        ["0.998", "491"],
        ["0.987", "–"],
    ]
    assert [row[1:] for row in rows(context, f"{{{{ {call}) }}}}")] == expected
    turned = rows(context, f"{{{{ {call}, transpose=true) }}}}")
    assert turned[1:] == [list(column) for column in zip(*expected, strict=True)]
    assert "Tobacco800 + PaddleOCR" in turned[0][2]


def test_text_from_the_results_stays_text(context):
    engine = "</script> a|b *c* & [d](e) `f` _g_"
    study = context.results.studies["fincritical-reported"]
    context.results.studies["fincritical-reported"] = study.model_copy(update={"engine": engine})
    table = rows(context, '{{ table({"engine": "Engine"}, studies=["fincritical"]) }}')
    assert table[1][1] == engine
    assert engine in table[1][0]
