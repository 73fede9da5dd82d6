"""For the report of `compare`: the disputed parts of a page, and what each output has there."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.boxes import Box, enclosing, overlap, share_inside
from ocr_omission.model.excerpts import TableShown, cells_around, excerpt_of
from ocr_omission.model.finding import Finding, Severity
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import Word, joined

PageWords = Sequence[Word]
"""An output's words for one page. Each has the box of the printed word that it stands for."""


class Version(NamedTuple):
    findings: Sequence[Finding]
    shown: TableShown
    """Empty if the output has nothing there."""


class Dispute(NamedTuple):
    finding: Finding
    """The gravest in that place."""
    output: int
    """Whose finding that is."""
    versions: Sequence[Version]


def words_by_page(alignment: Alignment) -> list[PageWords]:
    """Divide the output by page. A word that no page has goes with the word before it."""
    pages: list[list[Word]] = [[] for _ in alignment.pages]
    page = 0
    for at, word in enumerate(alignment.theirs):
        link = alignment.link_of_theirs.get(at)
        printed = alignment.ours[slice(*link.ours)] if link else ()
        if (known := printed[0].page if printed else word.page) is not None:
            page = known
        box = enclosing(each.place for each in printed) if printed else None
        pages[page].append(replace(word, box=box))
    return [*pages]


def disputes_on(
    pages: Sequence[PageResult], written: Sequence[PageWords], fail_on: Severity
) -> Iterator[Dispute]:
    """Group the outputs' findings by place, gravest first. Leave out those that all share."""
    found = [(n, each) for n, page in enumerate(pages) for each in page.findings]
    found = sorted((each for each in found if each[1].fails(fail_on)), key=lambda e: -e[1].weight)
    times = Counter(finding.id for _, finding in found)
    left = [each for each in found if times[each[1].id] < len(pages)]
    while left:
        output, gravest = left[0]
        here = [each for each in found if _share_a_place(gravest, each[1])]
        # A disordered passage may fill the page, and would hide every other finding there.
        is_wide = gravest.kind == "disordered"
        here = [each for each in here if not is_wide or each[1].kind == "disordered"]
        left = [each for each in left if each not in here]
        boxes = _boxes(gravest) or _beside(gravest, written[output])
        versions = [
            _version([each for n, each in here if n == number], boxes, words)
            for number, words in enumerate(written)
        ]
        yield Dispute(gravest, output, versions)


def _share_a_place(one: Finding, other: Finding) -> bool:
    pairs = ((a.place, b.place) for a in one.parts or [one] for b in other.parts or [other])
    return one.id == other.id or any(overlap(a, b) > 0.5 for a, b in pairs)


def _boxes(finding: Finding) -> Sequence[Box]:
    if finding.table and finding.table.boxes:
        return finding.table.boxes if finding.table.excerpt else finding.table.boxes[:2]
    return [part.box for part in finding.parts or [finding] if part.box]


def _beside(finding: Finding, words: PageWords) -> list[Box]:
    """Return the boxes of the printed words before and after invented text."""
    at = next((n for n, word in enumerate(words) if word.origin == finding.at), 0)
    sides = (reversed(words[:at]), iter(words[at:]))
    return [box for side in sides if (box := next((w.box for w in side if w.box), None))]


def _version(findings: Sequence[Finding], boxes: Sequence[Box], words: PageWords) -> Version:
    inside = [
        at
        for box in boxes
        for at, word in enumerate(words)
        if word.box and share_inside(word.box, box) > 0.5
    ]
    invented = [each for each in findings if each.kind == "invented"]
    if findings and findings[0].table and _boxes(findings[0]) == boxes:
        return Version(findings, findings[0].table)
    if not inside or (invented and not invented[0].box):
        nearby = next((each.nearby for each in (*invented, *findings) if each.nearby), "")
        excerpt = [(" ".join(nearby.split()), False)] if nearby else []
        return Version(findings, TableShown(excerpt=excerpt))
    cells = [cell for at in inside if (cell := words[at].cell)]
    is_narrow = len({cell.table for cell in cells}) == 1 and len({c.column for c in cells}) <= 2
    if len(cells) < len(inside) or not is_narrow:
        return Version(findings, TableShown(excerpt=excerpt_of(words, set(inside))))
    texts = {
        (cell.row, cell.column): joined([*run])
        for cell, run in groupby(words, key=lambda word: word.cell)
        if cell and cell.table == cells[0].table
    }
    return Version(findings, cells_around(texts, [(cell.row, cell.column) for cell in cells]))
