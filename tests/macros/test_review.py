"""Held pages and doubts, as an author meets them on a site about a table."""

from pathlib import Path

import pytest

BOTH = '{{ figure("t.old.size") }} / {{ figure("t.new.size") }}'


def test_a_refresh_holds_the_page_until_it_is_accepted(author):
    author.write(f"Their sizes are {BOTH},\nso the first is the better.\n\nHello.\n\nOld wins.")
    author.write("Nothing here rests on a figure.", "about")
    assert "Nothing to review" in author.run("review")
    assert "ocr-omission review" in author.measure(old=300)
    [fault] = author.site().faults
    assert 'The page "index" is held' in fault.message

    shown = author.run("review", code=1)
    for lang in ("zh", "en"):
        assert f"docs/index.{lang}.md:3: Their sizes are [100 -> 300] / 200," in shown
        assert f"docs/index.{lang}.md:4: so the first is the better." in shown
        assert f"docs/index.{lang}.md:8: Old wins." in shown
    assert "about" not in shown
    assert "Hello" not in shown
    author.run("review", "--accept")
    assert author.site().faults == []
    author.run("review")


@pytest.mark.parametrize(
    ("text", "before", "after", "reason"),
    [
        (BOTH, {}, {"old": 120}, None),
        (BOTH, {}, {"old": 121}, "by over a fifth"),
        (BOTH, {}, {"old": -1}, "across zero"),
        (BOTH, {}, {"old": ""}, "another value"),
        (BOTH, {"old": 190}, {"old": 201}, "past t.new.size"),
        ('{{ figure("t.old.size") }}', {"old": 190}, {"old": 201}, "no longer the lowest"),
        ('{{ figure("t.old.size") }}', {}, {"new": 900}, None),
        ('{{ difference("t.old.size", "t.new.size") }}', {}, {"new": 230}, "by over a fifth"),
        ('{{ table("t") }}', {}, {"new": 900}, "by over a fifth"),
        ('{{ chart("bars", "t", columns=["size"], caption="A") }}', {}, {"new": 900}, "a fifth"),
        ('{{ table("t") }}', {}, {"old_time": 3.4, "new_time": 60}, None),
        ('{{ table("t") }}', {}, {"new_time": 61}, "a factor of over three"),
        ('{{ table("t") }}', {}, {"old_time": 3.3}, "a factor of over three"),
        ('{{ ratio("t.new.time", "t.old.time") }}', {}, {"new_time": 50}, None),
        ('{{ ratio("t.new.time", "t.old.time") }}', {}, {"old_time": 5, "new_time": 40}, "ratio("),
        ('{{ difference("t.new.time", "t.old.time") }}', {}, {"new_time": 59}, None),
        ('{{ table("t") }}', {}, {"old_time": 21}, "past t.new.time"),
    ],
)
def test_what_moves_a_figure_materially(author, text, before, after, reason):
    author.measure(**before)
    author.write(text)
    author.measure(**after)
    faults = author.site().faults
    assert [reason in fault.message for fault in faults] == ([True] if reason else [])


def test_a_figure_that_leaves_its_interval_holds_the_page(author):
    author.write(BOTH)
    author.measure(old=110)
    with Path("content/reviewed.toml").open("a") as file:
        file.write('[pages.index.intervals]\n"t.old.size" = [95, 105]\n')
    assert "out of its interval" in author.run("review", code=1)


def test_small_moves_add_up_even_while_other_things_are_accepted(author):
    author.write(BOTH)
    author.measure(old=112)
    author.run("review", "--accept")
    author.measure(old=125)
    assert "t.old.size: 100 -> 125" in author.run("review", code=1)


@pytest.mark.parametrize("page", ["post", "post.md", "post.en.md", "docs/post.zh.md", "docs/post"])
def test_one_page_is_accepted_alone(author, page):
    author.write(BOTH)
    author.write(BOTH, "post")
    author.measure(old=300)
    author.run("review", "--accept", page)
    assert list(author.site().held) == ["index"]


def test_a_new_page_takes_no_step_but_a_renamed_one_stays_held(author):
    author.write(BOTH)
    author.measure(old=300)
    author.write(BOTH, "post")
    assert list(author.site().held) == ["index"]
    for file in Path("docs").glob("index.*"):
        file.unlink()
    assert list(author.site().held) == ["post"]


def test_a_site_without_the_file_is_never_held(author):
    author.write(BOTH)
    author.measure(old=300)
    Path("content/reviewed.toml").unlink()
    assert author.site().faults == []


@pytest.mark.parametrize(
    ("file", "arguments", "cause"),
    [("<<<<<<< HEAD\n", [], "not valid TOML"), ("format = 1\n", ["indx"], 'Did you mean "index"')],
)
def test_bad_input_is_explained_and_nothing_is_written(author, file, arguments, cause):
    author.write(BOTH)
    Path("content/reviewed.toml").write_text(file)
    assert cause in author.run("review", "--accept", *arguments, code=2)
    assert Path("content/reviewed.toml").read_text() == file


def test_a_doubt_is_accepted_once_and_covers_no_other_phrase(author):
    author.write("There are 3 things to know. They are small.")
    assert '"3" is a typed number' in author.run("review", code=1)
    author.run("review", "--accept")
    author.write("First this.\n\nThere are 3\nthings to know.")
    assert author.site().faults == []
    author.write("There are 3 things to know. It failed 3 runs.")
    assert len(author.site().faults) == 2


def test_a_false_comparison_is_a_doubt_but_a_typed_figure_cannot_be_accepted(author):
    author.write(BOTH.replace("/", "is higher than") + ". It takes 20 ms.")
    assert '"higher" is not true' in author.run("review", code=1)
    author.run("review", "--accept")
    assert "Nothing to review" not in author.run("review", code=1)
    assert ['figure("t.new.time")' in fault.remedy for fault in author.site().faults] == [True] * 2


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ('The time of new is {{ figure("t.new.time") }}.', 0),
        ('The time of old is {{ figure("t.new.time") }}.', 2),
        ('The size of new is {{ figure("t.new.time") }}.', 2),
        ('At this size new takes {{ figure("t.new.time") }}.', 0),
        ('{{ figure("t.old.time") }} is faster than {{ figure("t.new.time") }}.', 0),
        ('{{ figure("t.old.time") }} is slower than {{ figure("t.new.time") }}.', 2),
    ],
)
def test_a_cell_is_held_against_its_row_and_column(author, text, doubts):
    author.write(text)
    assert len(author.site().faults) == doubts


def test_a_figure_prints_its_own_name(author):
    card = "---\ncard:\n  - figure: t.new.time\n---\n"
    author.write('{{ name("t.old.size") }}, {{ name("t.new") }}', front=card)
    page = author.site().pages[Path("docs/index.en.md")]
    assert page.meta["card"] == [{"figure": "t.new.time", "label": "time (new)"}]
    assert "size (old), new" in page.markdown


def test_formulas_are_typeset_and_money_is_not(author):
    money = '{{ literal("$20, $30 or $5-$6") }}, `$a$` and \\$b\\$'
    formulas = '$a_1 < \\text{<b>} {{ figure("t.old.size") }}$\n\n$$\n'
    formulas += "\\begin{aligned} \\frac{x}{y} &\n+ z \\end{aligned}\n$$"
    author.write(f"{money} cost {formulas}")
    page = author.built()
    inline, displayed = page.xpath("//math")
    assert inline.text_content() == "a1<<b>100"
    assert (displayed.get("display"), displayed.text_content()) == ("block", "xy+z")
    assert displayed.xpath(".//mfrac")
    assert "$20, $30 or $5-$6, $a$ and $b$ cost" in page.text_content()


def test_a_sign_after_its_amount_is_money_and_text_keeps_its_per_cent(author):
    money = '{{ literal("5$/kg and 7$/kg, or 5$kg and 7$") }}'
    author.write(money + ' and {{ literal("2$x$") }}, $\\text{a% off, b\\% on}$')
    page = author.built()
    assert "5$/kg and 7$/kg, or 5$kg and 7$ and" in page.text_content()
    formulas = [" ".join(math.text_content().split()) for math in page.xpath("//math")]
    assert formulas == ["x", "a% off, b% on"]
