"""A mistyped macro is a fault on its line, and never stray text or a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{ figure("a.b") }}', "Broken braces"),
        ('{{ figure("a.b") }', "Broken braces"),
        ('{ figure("a.b") }', "Broken braces"),
        ('{ { figure("a.b") } }', "Broken braces"),
        ('{{ figure("a.b") }}}', "cannot be read"),
        ('{{{ figure("a.b") }}}', "not a call"),
        ('｛｛ figure("a.b") ｝｝', "Broken braces"),
        ('It lost figure("a.b").', "Broken braces"),
        ("{ name }}", "Broken braces"),
        ("{# a comment #}", "Broken braces"),
        ("{#id", "Broken braces"),
        ("A paragraph {#id} with an id.", "Broken braces"),
        ('{% if measured("a") }', "Broken braces"),
        ('{{ claim("a", "at {{ figure(\'a.b\') }}") }}', "Broken braces"),
        ("{{ }}", "cannot be read"),
        ("{{ figure(“a.b”) }}", "cannot be read"),
        ('{{ figure（"a.b"） }}', "cannot be read"),
        ("{{ figure }}", "not a call"),
        ("{{ downloads }}", "not a call"),
        ("{{ results.fincritical }}", "not a call"),
        ("{{ none }}", "not a call"),
        ("{{ 7.7 }}", "not a call"),
        ('{{ "7.7%" }}', "not a call"),
        ("{{ 38 / 491 }}", "not a call"),
        ('{{ figure("a.b") | replace("7", "9") }}', "not a call"),
        ('{{ figure("a.b") * 2 }}', "not a call"),
        ("{{ figure(a.b) }}", "not in quotes"),
        ('{{ figur("a.b") }}', 'Did you mean "figure"?'),
        ('`{{ figur("a.b") }}`', 'Did you mean "figure"?'),
        ("{{ figure() }}", "called wrongly"),
        ('{{ claim("flat_curve") }}', "called wrongly"),
        ("{{ literal(3.50) }}", "cannot take 3.5"),
        ('{{ measured("a") }}', "out of place"),
        ('{% if figure("a.b") %}Yes{% endif %}', "out of place"),
        ("{% if measured %}Yes{% endif %}", "not a call"),
        ("{% set rate = 7.7 %}", "not allowed in a page"),
        ('{% include "other.md" %}', "not allowed in a page"),
        ('{% call figure("a.b") %}A caption{% endcall %}', "takes no body"),
        ('{% if measured("a") %}Yes', "do not pair up"),
        ("Yes{% endif %}", "do not pair up"),
    ],
)
def test_a_macro_cannot_go_wrong_silently(wording_faults, line, cause):
    faults = wording_faults(f"Before.\n\n{line}\n\nAfter.\n")
    assert any(fault.line == 3 and cause in str(fault) for fault in faults), faults


PIECES = ["{{", "}}", "{%", "%}", "{#", "`", "```", "\n", "\n\n", "---\n", " ", '"', "(", ")", ": "]
PIECES += ['figure("a.b")', 'if measured("a")', "endif", "else", "raw", "endraw", "<!--", "-->"]
PIECES += ["7", "五", "- ", "# ", "[", "]", "&a ", "*a", "title", "\x01", "\x0c", "\u2028"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_page_gives_faults_on_its_own_lines_and_no_traceback(wording_faults, text):
    assert all(1 <= fault.line <= text.count("\n") + 1 for fault in wording_faults(text))
