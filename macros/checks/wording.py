"""Finds typed numbers, broken formulas and incomplete macros in prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from eval.results import Fault, Figure
from macros.checks.formulas import FormulaError, as_mathml
from macros.checks.names import Names
from macros.checks.page import Doubt, Page
from macros.checks.quantities import find_quantities, value_of
from macros.checks.text import BRANCH, CELL, END, GAP, MARKS, either, pattern

_STOP = re.compile(r"[。!?;]|(?<![A-Z][a-z]{2})\.\s(?=[A-Za-z])")
_UNREAD = re.compile(f"{MARKS.pattern}|[{END}{BRANCH}]")
_AROUND = r"(?:[^\W\u2e80-\uffff]+|[\u4e00-\u9fff]{1,2})"
_VERSION = r" [1-9]\d*(?:\.\d+)+(?!\d| ?(?:[%倍秒个]|(?:per|times|points|m?s\b|sec)))"
_ENOUGH = 3
"""As much as three digits, or two and a name, or one and a unit."""
_RATIO = either("times twice doubled? tripled? halved half_as [a-z]*fold 倍 番") + r"|\d[x×]"
_DIFFERENCE = either("(?<!zero_)points? pp 百分点 个点")


def check_page(
    page: Page, macros: Iterable[str], names: Names | None = None, shown: Sequence[Figure] = ()
) -> Iterator[Fault]:
    """Check a page's wording. `names` is None if the results cannot be read."""
    braces = pattern(rf"""[{{}}].*|\b(?:{"|".join(macros)})\(["'“].*""".replace("_", "_?"))
    for block in (block for part in page.parts for block in part.blocks):
        text = _UNREAD.sub(GAP, block.text)
        yield from check_numbers(text, page.file, block.lines, names, shown)
        for stray in braces.finditer(text) if re.search(r"[{}(]", text) else ():
            yield Fault(
                page.file,
                block.line_at(stray.start()),
                f"Broken braces would be published: {stray[0].replace(GAP, '')[:40].strip()}",
                'Write a macro as {{ macro("argument") }}, a comment as <!-- -->, a brace as \\{.',
            )
        for row, tex in block.formulas:
            try:
                as_mathml(MARKS.sub("0", tex).replace(END, ""))
            except FormulaError as error:
                remedy = "Fix its TeX, or write a dollar sign as \\$."
                yield Fault(page.file, block.lines[row], f"A formula is broken: {error}", remedy)


def check_numbers(
    text: str,
    file: Path,
    lines: Sequence[int],
    names: Names | None = None,
    shown: Sequence[Figure] = (),
) -> Iterator[Doubt]:
    """Find typed numbers. `lines` are the text's in the file, and `shown` its page's figures."""
    read = _without_names(text, names) if names and re.search(r"\d", text) else text
    for start, end in find_quantities(read):
        stops = [0, *(stop.end() for stop in _STOP.finditer(text)), len(text)]
        before = text[max(stop for stop in stops if stop <= start) : start]
        after = text[end : min(stop for stop in stops if stop >= end)]
        typed, line = " ".join(text[start:end].split()), lines[text.count("\n", 0, start)]
        phrase = _phrase(before, typed, after)
        if names and (figure := _figure_like(before, typed, after, names, shown)):
            remedy = (
                f'Write {{{{ figure("{figure.name}") }}}}, '
                f'or {{{{ literal("{typed}") }}}} if it is not a result.'
            )
            yield Doubt(file, line, f'"{typed}" is a typed figure', remedy, phrase, is_certain=True)
        else:
            remedy = f"If it is a result, take it from the data: {_macro_for(typed + after[:20])}."
            yield Doubt(file, line, f'"{typed}" is a typed number', remedy, phrase)


def _without_names(text: str, names: Names) -> str:
    """Blank the numbers that belong to a name, such as a row "batch 32" or a version."""
    for name in list(names.find(text)):
        start, end = name.span()
        version = pattern(_VERSION).match(text, end)
        if version and name[0].lower() in names.by_kind["engine"]:
            end = version.end()
        elif not (re.search(r"\d", name[0]) or pattern(r" \d{2,3}(?!\.?\d)").match(text, end)):
            continue
        text = text[:start] + re.sub(".", GAP, text[start:end]) + text[end:]
    return text


def _phrase(before: str, typed: str, after: str) -> str:
    """Quote a number with two words on either side, however its lines are wrapped."""
    earlier = re.findall(_AROUND, before.rpartition(CELL)[2] or before)[-2:]
    later = re.findall(_AROUND, after.partition(CELL)[0])[:2]
    return re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", " ".join([*earlier, typed, *later]))


def _figure_like(
    before: str, typed: str, after: str, names: Names, shown: Sequence[Figure]
) -> Figure | None:
    """Find a figure that prints the same. A short number needs more evidence than a long one."""
    if not (number := value_of(typed + after)):
        return None
    digits, is_percent = number
    decimals = len(digits.partition(".")[2])
    rarity = len(digits.replace(".", "").strip("0")) + (is_percent and digits not in ("0", "100"))
    named = {name[0].lower() for name in names.find(f"{before} {after}")}
    unit = re.sub(r"^[\s个条张份处]*", "", after.lower())
    on_page, studies = {one.name for one in shown}, {one.study_name for one in shown}
    ranked = []
    for figure in names.figures:
        value = figure.value if isinstance(figure.value, int | float) else None
        if value is None or figure.style == "edge" or (figure.unit == "rate") != is_percent:
            continue
        value = abs(value) * (100 if is_percent else 1)
        if abs(value - float(digits)) > 0.5001 / 10**decimals:
            continue
        printed = re.search(r"\d[\d.]*", figure.text("en").replace(",", ""))
        is_exact = bool(printed and float(printed[0]) == float(digits))
        owners = sum(not named.isdisjoint(own) for own in names.of(figure).values())
        words = "|".join(map(re.escape, {figure.unit.lower(), *names.words(figure)}))
        evidence = rarity + (bool(decimals) if is_exact else -1) + bool(owners)
        evidence += 2 * bool(re.match(rf"(?:{words})(?![a-z])", unit))
        evidence += figure.name in on_page and rarity > 1
        # Among many studies, some figure equals nearly any number.
        evidence -= not owners and figure.study_name not in studies and len(names.figures) > 500
        if evidence >= _ENOUGH:
            ranked.append(((owners, figure.name in on_page, evidence), figure))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _macro_for(words: str) -> str:
    opening = " ".join(words.lower().split()[:3])
    for macro, hint in (("difference", _DIFFERENCE), ("ratio", _RATIO)):
        if pattern(hint).search(opening):
            return f'{{{{ {macro}("STUDY.NAME", "OTHER.NAME") }}}}'
    return '{{ figure("STUDY.NAME") }}'
