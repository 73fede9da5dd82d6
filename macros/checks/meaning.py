"""Checks that a sentence agrees with its figures: whose they are, and how they compare.

Patterns cannot understand prose, so the rules are few, and silent where a sentence is ambiguous.
"""

from collections.abc import Iterator

from macros.checks.names import Names
from macros.checks.owners import wrong_owners
from macros.checks.page import Doubt, Made, Page
from macros.checks.sentences import read_sentences
from macros.checks.text import pattern
from macros.checks.typed_comparisons import false_comparisons

_UNIT = r"W ?(?:times\b|倍|(?:percentage )?points?\b|个?百分点|个点|%)"


def check_meaning(page: Page, made: Made, names: Names) -> Iterator[Doubt]:
    for sentence in read_sentences(page, made, names):
        problems = [*wrong_owners(sentence, names), *false_comparisons(sentence, names)]
        for call, cause, remedy in problems:
            yield Doubt(page.file, call.line, cause, remedy, str(sentence))
        for at, (call, _) in sentence.shown.items():
            if call.macro in ("ratio", "difference") and pattern(_UNIT).match(sentence.text, at):
                problem = f"{call.macro}() writes its own unit", "Remove the one after it."
                yield Doubt(page.file, call.line, *problem, str(sentence), is_certain=True)
