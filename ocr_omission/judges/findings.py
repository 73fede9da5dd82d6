"""From the differences that the judges see to each page's findings."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor
from typing import NamedTuple

from ocr_omission.judges.causes import causes_of
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.boxes import Box, Point, area, enclosing, share_inside
from ocr_omission.model.edits import Edit
from ocr_omission.model.finding import STRUCTURAL, Finding, Kind, Remark, Role, Severity
from ocr_omission.model.layout import PageLayout
from ocr_omission.model.values import Value
from ocr_omission.model.words import Word, count_words, joined, letters_of

_LONGEST_SHOWN = 500
_NEARBY_WORDS = 18
_NOT_READ = Remark(
    "The text in this picture was not checked. Use --fail-on warning to check it",
    "图中的文字未检查；如需检查，请加 --fail-on warning",
)

Edits = Sequence[tuple[Difference, Edit | None]]
Editor = Callable[[Alignment, Sequence[Difference]], Edits]
"""Gives each difference the edit that would fix it, where that is certain. May add misspellings."""


class Doubt(NamedTuple):
    """Where to look again, for a finding that rests on our reading of pixels."""

    corners: Sequence[Point] = ()
    values: tuple[Value, Value] | None = None
    """Ours and the output's."""
    unread: Sequence[Box] = ()
    """Pictures from which the output may have its spare words."""


class Part(NamedTuple):
    """One difference, as a finding. The parts that have one `cause` are reported as one."""

    finding: Finding
    cause: Hashable = None
    words: range = range(0)
    """Of the page's words, from its first to its last."""
    doubt: Doubt | None = None
    edit: Edit | None = None


@dataclass
class Judged:
    """One page. It is small and can be pickled, so it can be confirmed where the pixels are."""

    parts: list[Part] = field(default_factory=list)
    """In reading order."""
    words: Counter[Role] = field(default_factory=Counter)
    unread: Counter[Role] = field(default_factory=Counter)
    """Pictures that were not read, and that have no finding."""
    misspellings: int = 0
    corrections: list[Edit] = field(default_factory=list)
    """Of misspellings, which are no findings."""
    unchecked: str | None = None
    """Why the comparison says nothing about this page."""
    breaks: Counter[Kind] = field(default_factory=Counter)
    written: Sequence[Word] = ()
    """The output's words, where a report is to show them beside another output's."""


def by_page(
    alignment: Alignment, differences: Iterable[Difference], editor: Editor | None = None
) -> list[Judged]:
    pages, ours = [Judged() for _ in alignment.pages], alignment.ours
    found = [
        replace(each, role=each.role or _role(alignment, each))
        for each in _each_once(alignment, differences)
    ]
    found.sort(key=lambda each: each.ours[0] if each.ours else len(ours))
    for each in found:
        pages[alignment.page_of(each)].misspellings += each.change == "spelling"
    kept = []
    for each, edit in editor(alignment, found) if editor else ((each, None) for each in found):
        if each.change != "spelling":
            kept.append((each, edit))
        elif edit:
            pages[alignment.page_of(each)].corrections.append(edit)
    for (each, edit), cause in zip(
        kept, causes_of(alignment, [each for each, _ in kept]), strict=True
    ):
        finding = _finding(alignment, each)
        words = range(each.ours[0], each.ours[-1] + 1) if each.ours else range(0)
        part = Part(finding, cause, words, _doubt(alignment, each, finding), edit)
        pages[alignment.page_of(each)].parts.append(part)
    for number, line in enumerate(alignment.lines):
        own_words = ours[alignment.layout.starts[number] : alignment.layout.starts[number + 1]]
        counts = pages[own_words[0].page or 0].words
        if line.legible and own_words[0].text:
            counts.update(word.role for word in own_words if word.text[0].isalnum())
        elif line.length > 2 * line.height:
            counts[own_words[0].role] += count_words("", line.box)
    for number, (page, judged) in enumerate(zip(alignment.pages, pages, strict=True)):
        judged.unchecked = alignment.illegible.unchecked.get(number)
        for mark in page.marks:
            box, role = _whole(mark.place, page.size), alignment.layout.role_at(number, mark.place)
            judged.parts.append(Part(replace(mark, box=box, role=role, severity="warning")))
        for role, box, has_print in page.unread:
            if has_print:
                unread = Finding(_whole(box, page.size), "text", "", 0.1, role, remark=_NOT_READ)
                judged.parts.append(Part(replace(unread, severity="warning")))
            else:
                judged.unread[role] += 1
    return pages


def _each_once(alignment: Alignment, differences: Iterable[Difference]) -> Iterator[Difference]:
    """What differs within a changed value is not lost, invented or changed again."""
    ours, theirs = set[int](), set[int]()
    for each in differences:
        if each.kind in STRUCTURAL:
            yield each
        elif each.kind != "changed":
            rest = [at for at in each.ours if at not in ours]
            their_rest = [at for at in each.theirs if at not in theirs]
            words = [alignment.ours[at] for at in rest] + [alignment.theirs[n] for n in their_rest]
            if len(words) == len(each.ours) + len(each.theirs):
                yield each
            elif letters_of(joined(words)):
                yield replace(each, ours=rest, theirs=their_rest)
        elif ours.isdisjoint(each.ours) and theirs.isdisjoint(each.theirs):
            if each.change != "spelling":
                ours.update(each.ours)
                theirs.update(each.theirs)
            yield each


def _role(alignment: Alignment, difference: Difference) -> Role:
    if difference.ours:
        words = [alignment.ours[at] for at in difference.ours]
        roles = Counter(word.role for word in words if letters_of(word.text))
        return (
            "body" if "body" in roles else max(roles, key=roles.__getitem__, default=words[0].role)
        )
    return alignment.layout.role_at(alignment.page_of(difference), difference.box)


def _severity(alignment: Alignment, difference: Difference, text: str) -> Severity:
    if difference.is_ornament:
        return "warning"
    if difference.role in ("body", "hidden"):
        return "error"
    # An OCR engine means to keep all text, though it cannot write a formula.
    is_rewritten = difference.kind == "changed" and difference.role != "formula"
    is_lost = difference.kind == "text" and bool(text)
    return "error" if alignment.keeps_all_text and (is_lost or is_rewritten) else "warning"


def _finding(alignment: Alignment, difference: Difference) -> Finding:
    page = alignment.page_of(difference)
    ours = [word for at in difference.ours if (word := alignment.ours[at]).page == page]
    theirs = [alignment.theirs[at] for at in difference.theirs]
    box = difference.box or (enclosing(word.place for word in ours) if ours else None)
    text = joined(ours) if difference.text is None else difference.text
    output = joined(theirs) if difference.output is None else difference.output
    at = difference.theirs[0] if theirs else _place(alignment, difference)
    return Finding(
        box and _whole(box, alignment.pages[page].size),
        difference.kind,
        _shortened(text) if difference.kind in STRUCTURAL else text,
        round(float(difference.score), 3),
        difference.role or "body",
        None if difference.kind == "text" else _shortened(output),
        difference.change,
        _count(alignment, difference, text, box),
        severity=_severity(alignment, difference, text),
        at=None if at is None else alignment.theirs[at].origin,
        remark=difference.remark,
        nearby="" if at is None else _nearby(alignment.theirs, at, len(theirs)),
        table=difference.table,
        detail=difference.detail or output * (len(output) > _LONGEST_SHOWN),
    )


def _place(alignment: Alignment, difference: Difference) -> int | None:
    """Return the output's word beside which the page's words belong."""
    links = alignment.links_in_page_order
    if not (difference.ours and links):
        return None
    word = alignment.ours[difference.ours[0]]
    after = bisect(links, ((difference.ours[0], 0),))
    around = [(link, link.theirs[1] - 1) for link in links[max(0, after - 1) : after]]
    around += [(link, link.theirs[0]) for link in links[after : after + 1]]

    def nearness(at: int) -> tuple[bool, bool, bool]:
        other, layout = alignment.ours[at], alignment.layout
        in_block = layout.block_of(at) is layout.block_of(difference.ours[0])
        return other.line == word.line, in_block, other.page == word.page

    return max(around, key=lambda each: nearness(each[0].ours[0]))[1]


def _count(alignment: Alignment, difference: Difference, text: str, box: Box | None) -> int:
    if difference.kind == "text":
        return count_words(text, box)
    side = alignment.ours if difference.ours else alignment.theirs
    return sum(side[at].text[:1].isalnum() for at in difference.ours or difference.theirs)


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
    """Return the box in whole pixels that lie on the page."""
    left, top = (min(max(0, floor(edge)), side) for edge, side in zip(box, size, strict=False))
    right, bottom = min(ceil(box.right), size[0]), min(ceil(box.bottom), size[1])
    return Box(left, top, max(left, right), max(top, bottom))


def _doubt_of_spare_words(page: PageLayout, difference: Difference, box: Box) -> Doubt | None:
    """Return where the page may show them after all."""
    unread = [each.box for each in page.unread]
    if not area(box):
        return Doubt(unread=unread) if unread and not difference.remark else None
    read = [line.box for line in page.lines if not line.exact]
    # Text that does not paint the page may still be there, as part of a stamp or a logo.
    may_be_read = bool(read or not page.lines) and difference.role != "hidden"
    if may_be_read or any(share_inside(box, each) > 0.5 for each in [*unread, *read]):
        left, top, right, bottom = box
        return Doubt([(left, top), (right, top), (right, bottom), (left, bottom)])
    return None


def _doubt(alignment: Alignment, difference: Difference, finding: Finding) -> Doubt | None:
    if difference.kind == "invented":
        page = alignment.pages[alignment.page_of(difference)]
        return _doubt_of_spare_words(page, difference, finding.place)
    if difference.kind != "changed" or not difference.ours:
        return None
    words = [alignment.ours[at] for at in difference.ours]
    terms = [word for word in words if letters_of(word.text)] or words
    if (line := alignment.lines[terms[0].line]).exact:
        return None
    box = enclosing(word.place for word in terms if word.line == terms[0].line)
    inside = [
        at for at in range(len(line.text)) if share_inside(line.box_of(at, at + 1), box) > 0.999
    ]
    corners = line.corners_of(inside[0], inside[-1] + 1) if inside else line.corners
    ours, theirs = (Value.of(text) for text in (finding.text, finding.output or ""))
    is_value = difference.change == "value" and any(map(str.isdigit, finding.text))
    return Doubt(corners, (ours, theirs) if is_value and ours and theirs else None)
