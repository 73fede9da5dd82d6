"""Checks that a page has the same sections, figures and claims in every language."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import permutations

from eval.results import Fault
from macros.checks.page import Page, Part


@dataclass
class _Section:
    name: str
    """A heading's level and id, or a key of the front matter."""
    line: int
    contents: dict[str, list[int]] = field(default_factory=dict)
    """The lines on which each figure, claim or chart stands."""


def check_twins(pages: Mapping[str, Page], languages: Sequence[str]) -> Iterator[Fault]:
    """Compare the translations of one page, which are given by language."""
    present = next(iter(pages.values()))
    for lang in languages:
        if lang not in pages:
            name = present.file.with_suffix("").with_suffix(f".{lang}.md").name
            yield Fault(present.file, 1, f"The page has no translation {name}", "Write it.")
    # A macro that cannot be read is reported already, and would show here as a difference too.
    outlines = [(page, _outline(page)) for page in pages.values() if page.is_whole]
    for (page, ours), (twin, theirs) in permutations(outlines, 2):
        yield from _surplus(page, ours, twin, theirs)


def _surplus(
    page: Page, ours: list[_Section], twin: Page, theirs: list[_Section]
) -> Iterator[Fault]:
    """Report what the page has and its translation lacks."""
    matcher = SequenceMatcher(None, [s.name for s in ours], [s.name for s in theirs], False)
    pairs = {a + i: b + i for a, b, size in matcher.get_matching_blocks() for i in range(size)}
    for index, section in enumerate(ours):
        if index not in pairs:
            message = f"{twin.file.name} has no {section.name} at this place"
            remedy = "Give both languages the same sections, in the same order, with the same ids."
            yield Fault(page.file, section.line, message, remedy)
            continue
        other = theirs[pairs[index]]
        for subject, lines in section.contents.items():
            matched = len(other.contents.get(subject, ()))
            if matched < len(lines):
                where = f"the same section of {twin.file.name} (line {other.line})"
                lack = "stands less often in" if matched else "is missing from"
                remedy = "Add it there, or remove it here."
                yield Fault(page.file, lines[matched], f"{subject} {lack} {where}", remedy)


def _outline(page: Page) -> list[_Section]:
    sections = []
    for keys, part in sorted(page.fields.items(), key=lambda item: str(item[0])):
        # Keywords and the like need not pair up, but a title or a description must.
        if part.calls or keys in (("title",), ("description",)):
            name = f"front matter `{'.'.join(map(str, keys))}`"
            sections += _fill([_Section(name, part.first_line)], part)
    if page.date:
        sections.append(_Section(f"front matter `date: {page.date}`", 1))
    body = [_Section("opening", page.body.first_line)]
    for block in page.body.blocks:
        if block.level:
            anchor = f" {{#{block.anchor}}}" if block.anchor else ""
            name = f"heading `{'#' * block.level}{anchor}`"
            body.append(_Section(name, block.line_at()))
    return sections + _fill(body, page.body)


def _fill(sections: list[_Section], part: Part) -> list[_Section]:
    starts = [section.line for section in sections]
    lines = enumerate(part.source.split("\n"), part.first_line)
    breaks = [number for number, line in lines if not line.strip()]
    # One language may repeat a figure within a paragraph where the other has a pronoun.
    calls = {
        (call.subject, bisect_right(breaks, call.line)): (call.subject, call.line)
        for call in part.calls.values()
        if call.macro != "literal"
    }
    found = list(calls.values())
    for block in part.blocks:
        subjects = ["An image"] * block.images + ["A table row"] * bool(block.head)
        found += [(subject, block.line_at()) for subject in subjects]
    for subject, line in found:
        sections[bisect_right(starts, line) - 1].contents.setdefault(subject, []).append(line)
    return sections
