"""Make edits in a file. Each is made whole or not at all, and every other byte stays as it was."""

import itertools
import re
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from typing import Literal, NamedTuple

from ocr_omission.model.edits import Delete, Edit, Fill, Insert, Rebuild, Reorder, Replace, Rewrite
from ocr_omission.model.finding import Kind
from ocr_omission.model.signs import EMPTY_BOX, SIGN_OF, TICK
from ocr_omission.model.words import Origin, Span
from ocr_omission.repair.markup import Spell, blocks_for, empty_header, gap_between, table_for
from ocr_omission.repair.rendering import characters, is_only_longer, shown, tags
from ocr_omission.repair.source import Source, Stretch

_CLOSERS = re.compile(r"(?:[*_`]+(?!\w)|\]\([^()\s]*\)|</(?:a|b|i|u|em|strong|su[bp])>)*")
_OPENERS = re.compile(r"(?:(?<!\w)[*_`]+|\[(?=[^\]]*\]\()|<(?:b|i|u|em|strong|su[bp])>)*\Z")
_IRREPLACEABLE = re.compile(r"(?i)<(?:img|a|input)\s|\]\(|\f|<!--|`{3}|<[eflux]cel>|\\begin")
_MARKUP = re.compile(r"[*_`<$|]|^#", re.MULTILINE)
_TASK = re.compile(r"\[[ xX]\]")
_STAND_IN = "ǂ"
"""A letter that no document has, for words whose place in the rendering is to be found."""


@dataclass(frozen=True)
class Repair:
    """One edit: what stood `at` a place, and what stands there now."""

    at: Origin
    kind: Kind
    before: str
    after: str


class _Splice(NamedTuple):
    span: Span
    write: Callable[[Spell], str]
    changes: Literal["words", "addition", "removal", "blocks", "table"]


def edited(
    source: Source, name: str, edits: Iterable[tuple[Edit, Kind]]
) -> tuple[bytes, list[Repair]]:
    """Of two edits that overlap the larger is made: a rebuilt table takes in its cells' faults."""
    made: list[tuple[Span, str, Kind]] = []
    for edit, kind in sorted(
        _joined(edits).items(), key=lambda each: each[0].span[0] - each[0].span[1]
    ):
        if not (splice := _splice(edit, source)):
            continue
        (start, stop), at = splice.span, bisect(made, (splice.span,))
        near = (span for span, *_ in made[max(0, at - 1) : at + 1])
        if all(stop < first or last < start for first, last in near):
            text = _if_borne_out(source, splice)
            if text is not None and text != source.text[start:stop]:
                made.insert(at, (splice.span, text, kind))
    line_starts = [0, *(end.end() for end in re.finditer("\n", source.text))]
    repairs = []
    for (start, stop), text, kind in made:
        line = bisect(line_starts, start)
        origin = Origin(name, line, start - line_starts[line - 1] + 1)
        repairs.append(Repair(origin, kind, source.text[start:stop], text))
    return source.spliced([(span, text) for span, text, _ in made]), repairs


def _joined(edits: Iterable[tuple[Edit, Kind]]) -> dict[Edit, Kind]:
    """Lost pages that go in one place become one edit."""
    joined: dict[object, tuple[Edit, Kind]] = {}
    for edit, kind in dict(edits).items():
        if not isinstance(edit, Insert | Fill):
            joined[edit] = edit, kind
            continue
        first = joined.get(place := replace(edit, passages=()), (place,))[0]
        assert isinstance(first, Insert | Fill)
        joined[place] = replace(edit, passages=first.passages + edit.passages), kind
    return dict(joined.values())


def _if_borne_out(source: Source, splice: _Splice) -> str | None:
    """Return the new text, if it renders as the page's words and leaves the rest as it was."""
    (start, stop), syntax, words = splice.span, source.syntax, list[str]()
    first, last = source.surroundings(splice.span)
    before, old, after = source.text[first:start], source.text[start:stop], source.text[stop:last]
    is_inline = splice.changes == "words" or old.lower().startswith("<table")

    def stand_in(text: str, _: bool) -> str:
        words.append(text)
        return re.sub(r"\S(.*\S)?", _STAND_IN, text)

    new = splice.write(
        lambda text, opens: source.escaped(text, start if is_inline else None, opens)
    )
    outline = shown(before + splice.write(stand_in) + after, syntax)
    was, now = shown(before + old + after, syntax), shown(before + new + after, syntax)
    said = (characters(text) for text in words if text.strip())
    meant = [c for each in outline for c in (next(said, []) if each == _STAND_IN else [each])]
    if splice.changes == "words":
        is_rest_kept = tags(was) == tags(outline)
    elif splice.changes == "table":
        # The old table may have taken in the lines after it, so only their letters must be kept.
        head = _without(shown(before, syntax), "/", -1)
        ending, whole = ("".join(filter(str.isalnum, e)) for e in (shown(after, syntax), now))
        is_rest_kept = was[: len(head)] == now[: len(head)] == head and whole.endswith(ending)
    elif splice.changes == "blocks":
        head, tail = shown(before, syntax), shown(after, syntax)
        head, tail = _without(head, "/", -1), _without(tail, "<", 0)
        is_rest_kept = all(
            e[: len(head)] == head and e[len(e) - len(tail) :] == tail for e in (was, now)
        )
    else:
        is_rest_kept = is_only_longer(*((was, now) if splice.changes == "addition" else (now, was)))
    is_safe = source.can_hold(new) and not (source.is_guessed and not old.isascii())
    return new if is_safe and is_rest_kept and now == meant else None


def _without(text: list[str], sign: str, end: int) -> list[str]:
    """Leave out the tags that a parser adds to complete a part of a text."""
    while text and text[end][1:] and text[end][0] == sign:
        text.pop(end)
    return text


@singledispatch
def _splice(edit: Edit, source: Source) -> _Splice | None:
    raise NotImplementedError(type(edit))


@_splice.register
def _replace(edit: Replace, source: Source) -> _Splice | None:
    (start, stop), text = edit.span, source.text
    if _TASK.fullmatch(text, start, stop):
        box = {TICK: "[x]", EMPTY_BOX: "[ ]"}.get(SIGN_OF.get(edit.text, ""))
        return _Splice(edit.span, lambda _: box or text[start:stop], "words")
    # New words do not take on the emphasis or the link of their neighbour.
    if start == stop and edit.text[:1].isspace() and (closers := _CLOSERS.match(text, start)):
        start = stop = closers.end()
    elif start == stop and edit.text[-1:].isspace():
        openers = _OPENERS.search(text, max(0, start - 20), start)
        start = stop = openers.start() if openers else start
    while edit.joins_left and text[start - 1 : start] == " ":
        start -= 1
    while edit.joins_right and text[stop : stop + 1] == " ":
        stop += 1
    seams = text[start - 1 : start] + edit.text[:1], edit.text[-1:] + text[stop : stop + 1]
    if any(re.fullmatch(r"[0-9]{2}", seam) for seam in seams) or "\f" in text[start:stop]:
        return None
    opens_block = not any(map(str.isalpha, text[text.rfind("\n", 0, start) + 1 : start]))
    return _Splice((start, stop), lambda spell: spell(edit.text, opens_block), "words")


@_splice.register
def _delete(edit: Delete, source: Source) -> _Splice | None:
    (start, stop), text = edit.span, source.text
    if blocks := _whole_blocks(source, edit.span):
        start, stop = blocks[0].start, blocks[-1].stop
        # A block takes the empty lines after it or, at the end, those before it.
        if text[stop:].strip():
            stop += len(text[stop:]) - len(text[stop:].lstrip("\r\n"))
        else:
            start = len(text[:start].rstrip("\r\n"))
    elif text[start - 1 : start] == " ":
        start -= 1
    elif text[stop : stop + 1] == " ":
        stop += 1
    if _IRREPLACEABLE.search(text, start, stop) or not (blocks or "\n" not in text[start:stop]):
        return None
    return _Splice((start, stop), lambda _: "", "removal")


@_splice.register
def _insert(edit: Insert, source: Source) -> _Splice | None:
    if not (block := source.block_at(edit.span[0])):
        return None
    rest = (block.start, edit.span[0]) if edit.is_before else (edit.span[1], block.stop)
    if (
        not source.table_at(edit.span[0])
        and len(re.findall(r"[^\W\d_]", source.printed(*rest))) > 3
    ):
        return None
    nearest = edit.passages[-1 if edit.is_before else 0]
    gap = gap_between(source, bool(nearest.marker), block)
    at = block.start if edit.is_before else block.stop
    # A paragraph needs an empty line on its other side too.
    others = source.text[max(0, at - 4) : at] if edit.is_before else source.text[at : at + 4]
    is_tight = re.search(r"[^\r\n]\r?\n\Z" if edit.is_before else r"\A\r?\n[^\r\n]", others)
    more = source.newline * bool(is_tight and gap.count("\n") > 1 and source.syntax == "markdown")

    def write(spell: Spell) -> str:
        blocks = blocks_for(source, edit.passages, block, spell)
        return more + blocks + gap if edit.is_before else gap + blocks + more

    return _Splice((at, at), write, "addition")


@_splice.register
def _fill(edit: Fill, source: Source) -> _Splice | None:
    end = re.search(r"(?i)\s*(</body>.*)?\Z", source.text, re.DOTALL)
    if not end or source.printed(0, len(source.text)):
        return None
    gap = gap_between(source, False, None) * bool(end.start())
    last = source.newline * (not end[0])
    return _Splice(
        (end.start(), end.start()),
        lambda spell: gap + blocks_for(source, edit.passages, None, spell) + last,
        "addition",
    )


@_splice.register
def _rewrite(edit: Rewrite, source: Source) -> _Splice | None:
    if not (blocks := _whole_blocks(source, edit.span)):
        return None
    span = blocks[0].start, blocks[-1].stop
    old = re.sub(r"(?i)</?p>", "", source.text[slice(*span)])
    if _IRREPLACEABLE.search(old) or (source.syntax != "plain" and _MARKUP.search(old)):
        return None
    return _Splice(span, lambda spell: blocks_for(source, edit.passages, None, spell), "blocks")


@_splice.register
def _rebuild(edit: Rebuild, source: Source) -> _Splice | None:
    text, (start, stop) = source.text, edit.span
    first, last = source.table_at(start), source.table_at(stop - 1)
    # In Markdown, a caption or a note that shares a line becomes a paragraph of its own.
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", stop)
    line_end -= text[line_end - 1 : line_end] == "\r"
    # Rows of pipes that are not this table's stay, as a table of their own.
    if first and text[first[0]] == "|" and source.printed(first[0], line_start):
        first = None
    has_rest = bool(last and text[last[0]] == "|" and source.printed(line_end, last[1]))
    rest = empty_header(source, line_end) if has_rest else ""
    last = None if has_rest else last
    start = (
        first[0]
        if first
        else len(text[:start].rstrip(" "))
        if source.printed(line_start, start)
        else line_start
    )
    stop = (
        last[1]
        if last
        else len(text) - len(text[stop:].lstrip(" "))
        if source.printed(stop, line_end)
        else line_end
    )
    is_captioned = (
        text[start : start + 6].lower() == "<table"
        and "<caption" in text[start : edit.span[0]].lower()
    )
    outside = ("" if is_captioned else source.printed(start, edit.span[0])) + source.printed(
        edit.span[1], stop
    )
    if source.syntax == "plain" or outside or _IRREPLACEABLE.search(text, start, stop):
        return None
    is_html = source.syntax == "html" or text[start : start + 6].lower() == "<table"
    above, below = text[max(0, start - 4) : start], text[stop : stop + 4]
    gaps = above[len(above.rstrip("\r\n")) :], below[: len(below) - len(below.lstrip("\r\n"))]
    # A table of pipes needs an empty line on either side.
    before, after = (
        source.newline * (2 - gap.count("\n")) * (gap != side and not is_html)
        for gap, side in zip(gaps, (above, below), strict=True)
    )
    span = start, stop
    return _Splice(
        span,
        lambda spell: before + table_for(source, edit.rows, span, spell) + (rest or after),
        "blocks" if is_html else "table",
    )


@_splice.register
def _reorder(edit: Reorder, source: Source) -> _Splice | None:
    found = [_whole_blocks(source, span) for span in edit.in_order]
    wanted = [(blocks[0].start, blocks[-1].stop) for blocks in found if blocks]
    if len(wanted) < len(found) or len({blocks[0].is_item for blocks in found}) > 1:
        return None
    places, text = sorted(wanted), source.text
    between = [text[a[1] : b[0]] for a, b in itertools.pairwise(places)]
    moved = "".join(
        text[slice(*span)] + gap for span, gap in zip(wanted, [*between, ""], strict=True)
    )
    span = places[0][0], places[-1][1]
    if sorted(shown(moved, source.syntax)) != sorted(shown(text[slice(*span)], source.syntax)):
        return None
    return _Splice(span, lambda _: moved, "blocks")


def _whole_blocks(source: Source, span: Span) -> Sequence[Stretch]:
    """Return the blocks that a span's words fill, or none if they share one with other words."""
    first, last = source.block_at(span[0]), source.block_at(span[1] - 1)
    if not (first and last):
        return []
    outside = source.printed(first.start, span[0]) + source.printed(span[1], last.stop)
    return [] if any(map(str.isalpha, outside)) else [first, last]
