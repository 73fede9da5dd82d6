"""From the judges' charges to each page's findings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor

from ocr_omission.judges.places import Places
from ocr_omission.layout import Layout
from ocr_omission.model.boxes import Box, Point, enclosing
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import STRUCTURAL, Finding, Role
from ocr_omission.model.reading import BEYOND_DOUBT, PageReading
from ocr_omission.model.values import Value
from ocr_omission.model.words import Word, count_words, joined, letters_of

_MOST_UNSURE = 0.01
"""Of the characters of a clean scan. A fax has two or three times as many."""
_LONGEST_SHOWN = 500
_NEARBY_WORDS = 18


@dataclass(frozen=True)
class Doubt:
    """A finding that rests on our reading of pixels, and needs a second look at these corners."""

    finding: Finding
    corners: Sequence[Point]
    values: tuple[Value, Value] | None = None
    """Ours and the output's."""


@dataclass
class Verdict:
    """On one page. Small and picklable, so it can be settled wherever the page's pixels are."""

    findings: list[Finding] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    words: Counter[Role] = field(default_factory=Counter)
    misspellings: int = 0
    unchecked: str | None = None
    """Why the comparison says nothing about this page."""


def verdicts_of(
    document: Document, layouts: Sequence[Layout], charges: Iterable[Charge]
) -> list[Verdict]:
    pages, standing = [Verdict() for _ in document.pages], list(_each_once(document, charges))
    places = Places(document, [at for each in standing if each.kind == "text" for at in each.ours])
    poor = [_is_a_poor_scan(page) for page in document.pages]
    for charge in standing:
        number = charge.page if charge.page is not None else document.ours[charge.ours[0]].page or 0
        if charge.change == "spelling":
            pages[number].misspellings += 1
            continue
        finding = _finding(document, charge, number, layouts[number], places)
        finding = replace(finding, edits=()) if poor[number] else finding
        if doubt := _doubt(document, charge, number, finding):
            pages[number].doubts.append(doubt)
        else:
            pages[number].findings.append(finding)
    for word in document.ours:
        line = document.lines[word.line]
        if line.legible and word.text:
            pages[word.page or 0].words[document.roles[word.line]] += word.text[0].isalnum()
        elif word.gap == "\n" and line.length > 2 * line.height:
            pages[word.page or 0].words[document.roles[word.line]] += count_words("", line.box)
    for number, (page, layout) in enumerate(zip(document.pages, layouts, strict=True)):
        pages[number].unchecked = document.illegible.unchecked.get(number)
        pages[number].findings += [
            replace(mark, box=_whole(mark.place, page.size), role=layout.role_of(mark.box))
            for mark in page.marks
        ]
    return pages


def _is_a_poor_scan(page: PageReading) -> bool:
    """There even a sure reading is wrong too often to be written into the output."""
    if any(line.exact for line in page.lines):
        return False
    read = (pair for line in page.lines for pair in zip(line.text, line.confidences, strict=True))
    unsure = [confidence < BEYOND_DOUBT for character, confidence in read if character.isalnum()]
    return sum(unsure) > max(2, _MOST_UNSURE * len(unsure))


def _each_once(document: Document, charges: Iterable[Charge]) -> Iterator[Charge]:
    """What differs within a changed value is not lost, invented or changed again."""
    ours, theirs = set[int](), set[int]()
    for charge in charges:
        if charge.kind in STRUCTURAL:
            yield charge
            continue
        if charge.kind == "changed" and not (ours & {*charge.ours} or theirs & {*charge.theirs}):
            if charge.change != "spelling":
                ours.update(charge.ours)
                theirs.update(charge.theirs)
            yield charge
        elif charge.kind != "changed":
            rest = [at for at in charge.ours if at not in ours]
            their_rest = [at for at in charge.theirs if at not in theirs]
            words = [document.ours[at] for at in rest] + [document.theirs[at] for at in their_rest]
            if len(words) == len(charge.ours) + len(charge.theirs):
                yield charge
            elif letters_of(joined(words)):
                yield replace(charge, ours=rest, theirs=their_rest)


def _finding(
    document: Document, charge: Charge, page: int, layout: Layout, places: Places
) -> Finding:
    ours = [word for at in charge.ours if (word := document.ours[at]).page == page]
    theirs = [document.theirs[at] for at in charge.theirs[:_LONGEST_SHOWN]]
    box = charge.box or (enclosing(word.place for word in ours) if ours else None)
    roles = Counter(document.roles[word.line] for word in ours)
    role = layout.role_of(box)
    if roles and (role == "body" or charge.kind in STRUCTURAL):
        role = "body" if "body" in roles else roles.most_common(1)[0][0]
    text = joined(ours) if charge.text is None else charge.text
    output = joined(theirs) if charge.output is None else charge.output
    at, edits = places.of(charge)
    return Finding(
        box and _whole(box, document.pages[page].size),
        charge.kind,
        _shortened(text) if charge.kind in STRUCTURAL else text,
        round(float(charge.score), 3),
        charge.role or role,
        None if charge.kind == "text" else _shortened(output),
        charge.change,
        _count(document, charge, text, box),
        at=None if at is None else document.theirs[at].origin,
        remark=charge.remark,
        nearby="" if at is None else _nearby(document.theirs, at, len(theirs)),
        table=charge.table,
        edits=tuple(edits),
    )


def _count(document: Document, charge: Charge, text: str, box: Box | None) -> int:
    if charge.kind == "text":
        return count_words(text, box)
    side, words = (document.ours, charge.ours) if charge.ours else (document.theirs, charge.theirs)
    return sum(side[at].text[:1].isalnum() for at in words)


def _nearby(theirs: Sequence[Word], at: int, count: int) -> str:
    start, end = max(0, at - _NEARBY_WORDS), at + min(count, _NEARBY_WORDS) + _NEARBY_WORDS
    parts, row = ["…" * (start > 0)], None
    for word in theirs[start:end]:
        same_row = word.cell and row and word.cell[:2] == row[:2]
        parts += [" | " if same_row and word.cell != row else word.gap, word.text]
        row = word.cell
    return re.sub(r"^(…?)\s+", r"\1", "".join(parts)) + "…" * (end < len(theirs))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _whole(box: Box, size: tuple[int, int]) -> Box:
    """In whole pixels that lie on the page."""
    left, top = (min(max(0, floor(edge)), side) for edge, side in zip(box, size, strict=False))
    return Box(
        left,
        top,
        max(left, min(ceil(box.right), size[0])),
        max(top, min(ceil(box.bottom), size[1])),
    )


def _doubt(document: Document, charge: Charge, page: int, finding: Finding) -> Doubt | None:
    if charge.kind == "invented":
        x0, y0, x1, y1 = finding.place
        is_exact = all(line.exact for line in document.pages[page].lines)
        placed = x0 < x1 and y0 < y1 and charge.role != "hidden"
        needs_look = placed and not (is_exact and document.pages[page].lines)
        return Doubt(finding, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]) if needs_look else None
    if charge.kind != "changed" or not charge.ours or document.line_of(charge.ours[0]).exact:
        return None
    words = [document.ours[at] for at in charge.ours]
    terms = [word for word in words if letters_of(word.text)] or words
    line = document.lines[terms[0].line]
    x0, y0, x1, y1 = enclosing(word.place for word in terms if word.line == terms[0].line)
    inside = [
        at
        for at in range(len(line.text))
        if x0 <= (box := line.box_of(at, at + 1)).left
        and box.right <= x1
        and y0 <= box.top
        and box.bottom <= y1
    ]
    corners = line.corners_of(inside[0], inside[-1] + 1) if inside else line.corners
    ours, theirs = (Value.of(text) for text in (finding.text, finding.output or ""))
    is_value = charge.change == "value" and any(map(str.isdigit, finding.text))
    return Doubt(finding, corners, (ours, theirs) if is_value and ours and theirs else None)
