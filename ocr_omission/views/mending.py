"""Make the findings' edits in a file of text. Every other byte stays as it was."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from ocr_omission.formats.rewriting import Source
from ocr_omission.model.finding import Finding, Kind
from ocr_omission.model.words import Origin, Span

_TAG = re.compile(r"<[^<>]*>")
_ONLY_MARKUP = re.compile(r"(?:[\s|#*_>~`-]|</?(?:t[dhr]|p|li|br|b|i)>)*")
_TABLE_RULE = re.compile(r"[ |:]*-[-|: ]*\r?$", re.MULTILINE)
_BLOCK = "p|h[1-6]|div|[dou]l|blockquote|pre"
_BLOCK_END = re.compile(rf"(?i)[^\w<]*(?:<[^<>]*>[^\w<]*)*?</(?:{_BLOCK})>")
_BLOCK_START = re.compile(rf"(?i)<(?:{_BLOCK})\b[^<>]*>(?:[^\w<]|<[^<>]*>)*\Z")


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
    """Of two edits that overlap the larger is made, so a rebuilt table takes in its cells' faults."""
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
                yield list(_tidied(source.text, splices))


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
            yield in_line[0]._replace(span=(start, end))
        else:
            for splice in in_line:
                first, last = splice.span
                spaced = text[first - 1 : first] == " " and text[last : last + 1] in " \r\n.,;"
                yield splice._replace(span=(first - spaced, last))


def _insertions(source: Source, findings: Sequence[Finding]) -> Iterator[list[_Splice]]:
    """Text that follows a word opens with its gap, and text that goes before one ends with it."""
    at: dict[int, list[tuple[str, Kind]]] = {}
    for finding in findings:
        for (start, stop), content in finding.edits:
            if start == stop and isinstance(content, str):
                at.setdefault(start, []).append((content, finding.kind))
    for offset, parts in at.items():
        text, kind = "".join(content for content, _ in parts), parts[0][1]
        paragraphs, is_before = text.split("\n"), text[-1].isspace()
        inline = paragraphs.pop(-1 if is_before else 0)
        edge = _paragraph_edge(source, offset, is_before) if paragraphs else offset
        if edge is None:
            inline, paragraphs, edge = text.replace("\n", " "), [], offset
        spelt = [source.written(each, (edge, edge)) for each in paragraphs if each]
        words = source.written(inline, (offset, offset))
        if words is None or None in spelt:
            continue
        gap = "\r\n\r\n" if "\r\n" in source.text[:10_000] else "\n\n"
        shape = (
            "<p>{}</p>" if source.syntax == "html" else f"{{}}{gap}" if is_before else f"{gap}{{}}"
        )
        block = "".join(map(shape.format, spelt))
        if block and not is_before and re.match(r"\r?\n[^\r\n]", source.text[edge : edge + 3]):
            block += gap[: len(gap) // 2] * (source.syntax == "markdown")
        splices = [_Splice((offset, offset), words, kind), _Splice((edge, edge), block, kind)]
        yield splices[::-1] if is_before else splices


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
