"""Make the findings' edits in a file of text. Every other byte stays as it was."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from ocr_omission.formats.rewriting import Source
from ocr_omission.model.finding import BLANK_FILE, Finding, Kind
from ocr_omission.model.words import BULLETS, Origin, Span

_TAG = re.compile(r"<[^<>]*>")
_ONLY_MARKUP = re.compile(r"(?:[\s|#*_>~`-]|</?(?:t[dhr]|p|li|br|b|i)>)*")
_TABLE_RULE = re.compile(r"[ |:]*-[-|: ]*\r?$", re.MULTILINE)
_BLOCK = "p|h[1-6]|div|[dou]l|blockquote|pre"
_BLOCK_END = re.compile(rf"(?i)[^\w<]*(?:<[^<>]*>[^\w<]*)*?</(?:{_BLOCK})>")
_BLOCK_START = re.compile(rf"(?i)<(?:{_BLOCK})\b[^<>]*>(?:[^\w<]|<[^<>]*>)*\Z")
_WRAPPER = re.compile(
    r"(\*{1,3}|_{1,3}|~~|`)\0\1|(?<!!)\[\0\]\([^()\s]*\)"
    r"|<(a|b|i|u|em|strong|su[bp]|span|li|p|h[1-6])(?: [^<>]*)?>\0</\2>"
)
"""Markup around nothing but what is removed, for which a NUL stands."""
_CLOSERS = re.compile(r"(?:[*_`]+(?!\w)|\]\([^()\s]*\)|</(?:a|b|i|u|em|strong|su[bp])>)*")
_BULLET = re.compile(rf"[{BULLETS}] *|[-–*] +")
_LIST_LINE = re.compile(r"([ \t]*)([-+*] +|\d+[.)] +)")
_ITEM_END = re.compile(r"(?i)[^\w<]*</li>")
_ITEM_START = re.compile(r"(?i)<li\b[^<>]*>[^\w<]*\Z")


@dataclass(frozen=True)
class Repair:
    """One edit: what stood `at` a place, and what stands there now."""

    at: Origin
    kind: Kind
    before: str
    after: str


class _Splice(NamedTuple):
    span: Span
    text: str
    kind: Kind


def mended(source: Source, name: str, findings: Sequence[Finding]) -> tuple[Source, list[Repair]]:
    """Of two edits that overlap the larger is made: a rebuilt table takes in its cells' faults."""
    text = source.text
    starts: list[int] = []
    made: list[_Splice] = []
    groups = [*_rewritings(source, findings), *_insertions(source, findings)]
    for group in sorted(groups, key=lambda group: group[0].span[0] - group[-1].span[1]):
        near = (
            (splice.span, other.span)
            for splice in group
            for other in made[max(0, bisect(starts, splice.span[0]) - 1) :][:2]
        )
        if not any(one[0] < other[1] and other[0] < one[1] for one, other in near):
            for splice in group:
                at = bisect(starts, splice.span[0]) - (
                    splice.span[0] == splice.span[1] and _opens(made, starts, splice)
                )
                starts.insert(at, splice.span[0])
                made.insert(at, splice)
    line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
    parts, repairs, reached = [], [], 0
    for (start, stop), new, kind in made:
        if text[start:stop] != new:
            line = bisect(line_starts, start)
            origin = Origin(name, line, start - line_starts[line - 1] + 1)
            repairs.append(Repair(origin, kind, text[start:stop], new))
            parts += [text[reached:start], new]
            reached = stop
    return replace(source, text="".join(parts) + text[reached:]), repairs


def _opens(made: Sequence[_Splice], starts: Sequence[int], insertion: _Splice) -> bool:
    """Whether a replacement starts where this insertion is, and so must come after it."""
    at = bisect(starts, insertion.span[0]) - 1
    return at >= 0 and starts[at] == insertion.span[0] < made[at].span[1]


def _rewritings(source: Source, findings: Sequence[Finding]) -> Iterator[list[_Splice]]:
    """A finding's edits are made together, or not at all."""
    for finding in findings:
        splices: list[_Splice] = []
        for span, content in finding.edits:
            place = span if isinstance(content, str) else source.widened(span)
            text = source.written(content, place) if place else None
            if span[0] == span[1] or place is None or text is None:
                break
            if splices and not text and not source.text[splices[-1].span[1] : place[0]].strip(" "):
                splices[-1] = splices[-1]._replace(span=(splices[-1].span[0], place[1]))
            else:
                splices.append(_Splice(place, text, finding.kind))
        else:
            if splices:
                yield list(_tidied(source.text, [_unwrapped(source, each) for each in splices]))


def _unwrapped(source: Source, splice: _Splice) -> _Splice:
    """What is removed takes along the emphasis, link or element that held nothing else."""
    while not splice.text and source.syntax != "plain":
        start, stop = splice.span
        before = source.text[max(0, start - 200) : start]
        wrapper = _WRAPPER.search(f"{before}\0{source.text[stop : stop + 500]}")
        if not wrapper or not wrapper.start() < len(before) < wrapper.end():
            break
        shift = start - len(before)
        splice = splice._replace(
            span=(shift + wrapper.start(), stop + wrapper.end() - len(before) - 1)
        )
    return splice


def _tidied(text: str, splices: Sequence[_Splice]) -> Iterator[_Splice]:
    """What is removed takes its space with it, or its line if only markup would be left."""
    for start, run in groupby(splices, key=lambda each: text.rfind("\n", 0, each.span[0]) + 1):
        in_line = list(run)
        end = text.find("\n", in_line[-1].span[1]) + 1 or len(text)
        edges = [start, *(edge for splice in in_line for edge in splice.span), end]
        left = "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        whole = left.count("</") * 2 == left.count("<") - left.count("<br>")
        is_header = "|" in left and _TABLE_RULE.match(text, end)
        is_cell = "<td>" in left and "<tr>" not in left
        if any(splice.text for splice in in_line):
            yield from in_line
        elif _ONLY_MARKUP.fullmatch(left) and whole and not (is_header or is_cell):
            # A paragraph takes one of the empty lines around it.
            above = re.search(r"(?:\A|(?<=\n))(\r?\n)?\Z", text[max(0, start - 3) : start])
            if (
                above
                and (above[1] or not start)
                and (below := re.match(r"\r?\n", text[end : end + 2]))
            ):
                end += below.end()
            elif above and above[1] and end == len(text):
                start -= len(above[1])
            yield in_line[0]._replace(span=(start, end))
        else:
            for splice in in_line:
                first, last = splice.span
                spaced = text[first - 1 : first] == " " and text[last : last + 1] in " \r\n.,;"
                opens = text[last : last + 1] == " " and text[first - 1 : first] in "\n([$"
                yield splice._replace(span=(first - spaced, last + opens))


def _insertions(source: Source, findings: Sequence[Finding]) -> Iterator[list[_Splice]]:
    """Text that follows a word opens with its gap, and text that goes before one ends with it."""
    at: dict[int, list[tuple[str, Kind]]] = {}
    for finding in findings:
        for (start, stop), content in finding.edits:
            if start == stop and isinstance(content, str):
                at.setdefault(start, []).append((content, finding.kind))
    for offset, parts in at.items():
        text, kind = "".join(content for content, _ in parts), parts[0][1]
        if (offset, offset) == BLANK_FILE:
            if not source.text.strip() and (whole := source.written(text.strip(), (0, 0))):
                yield [_Splice((0, 0), whole + source.newline, kind)]
            continue
        paragraphs, is_before = text.split("\n"), text[-1].isspace()
        inline = paragraphs.pop(-1 if is_before else 0)
        if text[0].isspace() and not is_before and (closers := _CLOSERS.match(source.text, offset)):
            offset = closers.end()
        if not inline and (items := _as_items(source, paragraphs, offset, is_before, kind)):
            yield [items]
            continue
        edge = _paragraph_edge(source, offset, is_before) if paragraphs else offset
        if edge is None:
            inline, paragraphs, edge = text.replace("\n", " "), [], offset
        spelt = [source.written(each, (edge, edge), opens_line=True) for each in paragraphs if each]
        words = source.written(inline, (offset, offset))
        seams = (
            source.text[offset - 1 : offset] + inline[:1],
            inline[-1:] + source.text[offset : offset + 1],
        )
        makes_a_number = any(re.fullmatch(r"\d\d", seam) for seam in seams)
        if words is None or None in spelt or makes_a_number:
            continue
        gap = 2 * source.newline
        shape = (
            "<p>{}</p>" if source.syntax == "html" else f"{{}}{gap}" if is_before else f"{gap}{{}}"
        )
        block = "".join(map(shape.format, spelt))
        if block and not is_before and re.match(r"\r?\n[^\r\n]", source.text[edge : edge + 3]):
            block += source.newline * (source.syntax == "markdown")
        splices = [_Splice((offset, offset), words, kind), _Splice((edge, edge), block, kind)]
        yield splices[::-1] if is_before else splices


def _as_items(
    source: Source, lines: Sequence[str], offset: int, is_before: bool, kind: Kind
) -> _Splice | None:
    """Lost items of a list are written as the item beside them is."""
    text, edge = source.text, _paragraph_edge(source, offset, is_before)
    if not all(_BULLET.match(line) or _LIST_LINE.match(line) for line in lines):
        return None
    start = text.rfind("\n", 0, offset) + 1
    if is_before and (tag := _ITEM_START.search(text, max(0, offset - 200), offset)):
        edge, shape = tag.start(), "<li>{1}</li>"
    elif not is_before and (tag := _ITEM_END.match(text, offset, offset + 200)):
        edge, shape = tag.end(), "<li>{1}</li>"
    elif tag := _LIST_LINE.match(text, start):
        line = tag[1] + (tag[2] if _BULLET.match(lines[0]) else "{0}") + "{1}"
        shape = line + source.newline if is_before else source.newline + line
    if not tag or edge is None:
        return None
    items = []
    for line in lines:
        mark = _BULLET.match(line) or _LIST_LINE.match(line)
        words = mark and source.written(line[mark.end() :], (edge, edge), opens_line=True)
        if not (mark and words):
            return None
        items.append(shape.format(mark[0], words))
    return _Splice((edge, edge), "".join(items), kind)


def _paragraph_edge(source: Source, offset: int, is_before: bool) -> int | None:
    """Where a paragraph can go beside the word at `offset`: None if that is amid other words."""
    text = source.text
    if table := source.table_at(offset - (not is_before)):
        return table[not is_before]
    if source.syntax == "html":
        if is_before:
            tag = _BLOCK_START.search(text, max(0, offset - 500), offset)
            return tag.start() if tag else None
        return tag.end() if (tag := _BLOCK_END.match(text, offset, offset + 500)) else None
    line_end = re.compile(r"\r|\n|\Z").search(text, offset)
    edge = text.rfind("\n", 0, offset) + 1 if is_before or not line_end else line_end.start()
    between = _TAG.sub("", text[min(edge, offset) : max(edge, offset)])
    return None if any(map(str.isalpha, between)) else edge
