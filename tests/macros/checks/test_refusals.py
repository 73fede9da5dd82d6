"""Each fault is made in a copy of the real site, and the real build refuses it."""

import pytest

from macros.registry import MACROS

RESULTS = "content/fincritical_results.toml"
ZH, EN = "docs/index.zh.md", "docs/index.en.md"


def line_at(refusal, place):
    [line] = [line for line in refusal.splitlines() if line.startswith(place)]
    return line


def test_typed_figures_are_all_reported_in_one_run(project):
    typed = {
        project.append(ZH, "遗漏率是７．７％。"): "7.7%",
        project.append(ZH, "密度是五倍。"): "五倍",
        project.append(EN, "It lost nine percent."): "nine percent",
        project.append("docs/method.en.md", "It lost 38 facts."): "38",
    }
    project.replace(EN, "description: '", "description: 'At 0.998: ")
    typed[f"{EN}:3:"] = "0.998"
    refusal = project.refusal()
    assert refusal.startswith("5 faults")
    assert 'figure("fincritical.quality")' in line_at(refusal, f"{EN}:3:")
    for place, figure in typed.items():
        assert f'"{figure}" is a typed' in line_at(refusal, place)


def test_a_figure_typed_in_a_label_or_a_setting(project):
    project.replace("content/labels/tables.toml", "Omission rate {rate}", "Near 8%: {rate}")
    place = project.append("mkdocs.yml", "site_description: OCR loses 7.7% of facts")
    refusal = project.refusal()
    assert '"8%" is a typed number' in line_at(refusal, "content/labels/tables.toml:")
    assert "7.7%" in line_at(refusal, place)


NO_FACTS = 'count = 0, total = 0, reason = "no facts"'
BREAKS = {
    "near_perfect_quality": ([("0.998", "0.91")], "fincritical.quality = 0.910"),
    "top_two_bins": (
        [(NO_FACTS, "count = 2, total = 2"), ("380, total = 411", "378, total = 409")],
        "fincritical.bin.0.facts = 2",
    ),
    "flat_curve": (
        [("count = 73", "count = 65"), ("count = 380", "count = 388")],
        "fincritical.bin.4.survival = 0.812",
    ),
    "no_threshold": (
        [('reason = "no confidence gives the target survival"', "value = 0.995")],
        "fincritical.threshold = 0.995",
    ),
    "denser_in_zones": ([("0.087", "0.012")], "tobacco800.zone_ink.inside = 0.012"),
    "weak_correlation": ([("0.18", "0.62")], "fincritical.fact_ink.correlation = 0.62"),
}


@pytest.mark.parametrize("claim", BREAKS)
def test_a_claim_that_stops_being_true(project, claim):
    edits, value = BREAKS[claim]
    for old, new in edits:
        project.replace(RESULTS, old, new)
    [line] = [line for line in project.refusal().splitlines() if f'claim "{claim}"' in line]
    assert value in line
    assert "index.zh.md:" in line
    assert "index.en.md:" in line


def test_a_claims_words_copied_without_the_claim(project):
    place = project.append("docs/data.en.md", "Recall that the reliability\ncurve is flat.")
    assert 'claim("flat_curve"' in line_at(project.refusal(), place)


def test_a_page_without_its_twin_or_its_language(project):
    (project.docs / "method.en.md").unlink()
    project.append("docs/notes.md", "# Notes")
    refusal = project.refusal()
    assert "no translation method.en.md" in line_at(refusal, "docs/method.zh.md:1:")
    assert "notes.zh.md and notes.en.md" in line_at(refusal, "docs/notes.md:1:")


def test_one_language_updated_alone(project):
    additions = {
        '{{ figure("fincritical.facts") }}': 'figure("fincritical.facts") is missing',
        '{{ claim("flat_curve", "Flat") }}': 'claim("flat_curve") is missing',
        '{% call chart("zones") %}Ink.{% endcall %}': 'chart("zones") is missing',
        "![Ink](ink.png)": "An image is missing",
        "## More {#more}": "no heading `## {#more}`",
    }
    places = {project.append(EN, text): cause for text, cause in additions.items()}
    project.replace(ZH, "figure: fincritical.quality", "figure: tobacco800.quality")
    project.replace(ZH, '{{ figure("fincritical.fact_ink.ratio") }}', "更高")
    refusal = project.refusal()
    for place, cause in places.items():
        assert cause in line_at(refusal, place)
    assert 'figure("tobacco800.quality") is missing' in refusal
    assert 'figure("fincritical.fact_ink.ratio") is missing' in refusal


def test_a_paragraph_commented_out_in_one_language(project):
    project.append(ZH, '<!-- {{ figure("fincritical.facts") }} -->')
    place = project.append(EN, '{{ figure("fincritical.facts") }}')
    assert "is missing" in line_at(project.refusal(), place)


def test_macros_gone_wrong_are_all_reported_in_one_run(project, monkeypatch):
    monkeypatch.setitem(MACROS, "forgetful", lambda: None)
    wrong = {
        '{{ figure("fincritical.omision_rate") }}': "Did you mean omission_rate",
        '{{ figure("fincriticle.facts") }}': "Did you mean fincritical",
        '{{ claim("flat", "Flat") }}': 'no claim "flat"',
        '{{ constant("dpi") }}': 'no constant "dpi"',
        '{{ interval("fincritical.quality") }}': "has no interval",
        '{{ chart("pie", caption="Pie") }}': 'no chart "pie"',
        '{{ chart("zones", "tobaco800", caption="Ink") }}': "no study 'tobaco800'",
        "{{ forgetful() }}": "gave None",
        "{{ omission_rate }}": "not a call",
        "{{ downloads }}": "not a call",
        '{ figure("fincritical.facts") }}': "Broken braces",
        '{{ figure("fincritical.facts") }': "Broken braces",
        "{# not a comment #}": "Broken braces",
    }
    places = {project.append_to_both(text): cause for text, cause in wrong.items()}
    refusal = project.refusal()
    for place, cause in places.items():
        assert cause in line_at(refusal, place)


def test_front_matter_that_shadows_the_data_or_is_not_yaml(project):
    project.replace(EN, "---\n", "---\nfincritical: other\nfigure: other\n")
    project.replace("docs/data.en.md", "---\n", '---\nabout: {{ date("fincritical") }}\n')
    refusal = project.refusal()
    assert "shadows" in line_at(refusal, f"{EN}:2:")
    assert "shadows" in line_at(refusal, f"{EN}:3:")
    assert "single quotes" in line_at(refusal, "docs/data.en.md:2:")


def test_a_page_that_is_not_utf8(project):
    page = project.docs / "method.zh.md"
    page.write_bytes(page.read_text("utf-8").encode("gb18030"))
    assert "Save it as UTF-8" in line_at(project.refusal(), "docs/method.zh.md:1:")


def edit_result(project, monkeypatch):
    project.replace("content/sample_results.toml", 'credit = "', 'credit = "Not ')


def edit_records(project, monkeypatch):
    project.append(f"content/{project.site().results.study('sample').records}", "a,b")


def edit_declaration(project, monkeypatch):
    project.replace("content/studies.toml", "[studies.sample]\n", "[studies.sample]\nfirst = 2\n")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (edit_result, "was edited"),
        (edit_records, "was edited"),
        (edit_declaration, "is stale"),
    ],
)
def test_a_measured_result_that_cannot_be_trusted(project, monkeypatch, edit, cause):
    edit(project, monkeypatch)
    line = line_at(project.refusal(), "content/sample_results.toml:")
    assert cause in line
    assert "make measure STUDY=sample" in line


def test_reported_bins_that_do_not_sum_to_the_total(project):
    project.replace(RESULTS, "total = 411", "total = 412")
    assert "sum to 492, not 491" in line_at(project.refusal(), RESULTS)


def test_pages_are_still_checked_when_the_results_cannot_be_read(project):
    project.replace(RESULTS, "pages = 85", "pages = ")
    place = project.append(EN, "It lost 38.")
    refusal = project.refusal()
    assert "not valid TOML" in line_at(refusal, RESULTS)
    assert "is a typed" in line_at(refusal, place)
