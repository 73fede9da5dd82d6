"""Turn each type of edit into the stretch of the file to replace, and the text to put there."""

import itertools
import re
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Literal, NamedTuple

from ocr_omission.model.edits import Delete, Edit, Fill, Insert, Rebuild, Reorder, Replace, Rewrite
from ocr_omission.model.signs import EMPTY_BOX, SIGN_OF, TICK
from ocr_omission.model.words import Span
from ocr_omission.repair.markup import Spell, blocks_for, empty_header, gap_between
from ocr_omission.repair.rendering import shown
from ocr_omission.repair.source import Source, Stretch

_CLOSERS = re.compile(r"(?:[*_`]+(?!\w)|\]\([^()\s]*\)|</(?:a|b|i|u|em|strong|su[bp])>)*")
_OPENERS = re.compile(r"(?:(?<!\w)[*_`]+|\[(?=[^\]]*\]\()|<(?:b|i|u|em|strong|su[bp])>)*\Z")
_IRREPLACEABLE = re.compile(r"(?i)<(?:img|a|input)\s|\]\(|\f|<!--|`{3}|<[eflux]cel>|\\begin")
_MARKUP = re.compile(r"[*_`<$|]|^#", re.MULTILINE)
_TASK = re.compile(r"\[[ xX]\]")


class Splice(NamedTuple):
    """A stretch of the file, and a function that writes its replacement."""

    span: Span
    write: Callable[[Spell], str]
    changes: Literal["words", "addition", "removal", "blocks", "table", "cells"]
    """How the rendered text may change."""


@singledispatch
def splice_for(edit: Edit, source: Source) -> Splice | None:
    """Return None if the markup around the edit does not allow it."""
    raise NotImplementedError(type(edit))


@splice_for.register
def _replace(edit: Replace, source: Source) -> Splice | None:
    (start, stop), text = edit.span, source.text
    if _TASK.fullmatch(text, start, stop):
        box = {TICK: "[x]", EMPTY_BOX: "[ ]"}.get(SIGN_OF.get(edit.text, ""))
        return Splice(edit.span, lambda _: box or text[start:stop], "words")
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
    # Markdown may have taken the page's underscores or asterisks for emphasis.
    if start == stop and edit.text in ("_", "*") and edit.text in text[start - 1 : stop + 1]:
        return None
    opens_block = not any(map(str.isalpha, text[text.rfind("\n", 0, start) + 1 : start]))
    return Splice((start, stop), lambda spell: spell(edit.text, opens_block), "words")


@splice_for.register
def _delete(edit: Delete, source: Source) -> Splice | None:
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
    return Splice((start, stop), lambda _: "", "removal")


@splice_for.register
def _insert(edit: Insert, source: Source) -> Splice | None:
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

    return Splice((at, at), write, "addition")


@splice_for.register
def _fill(edit: Fill, source: Source) -> Splice | None:
    end = re.search(r"(?i)\s*(</body>.*)?\Z", source.text, re.DOTALL)
    if not end or source.printed(0, len(source.text)):
        return None
    gap = gap_between(source, False, None) * bool(end.start())
    last = source.newline * (not end[0])
    return Splice(
        (end.start(), end.start()),
        lambda spell: gap + blocks_for(source, edit.passages, None, spell) + last,
        "addition",
    )


@splice_for.register
def _rewrite(edit: Rewrite, source: Source) -> Splice | None:
    if not (blocks := _whole_blocks(source, edit.span)):
        return None
    span = blocks[0].start, blocks[-1].stop
    old = re.sub(r"(?i)</?p>", "", source.text[slice(*span)])
    if _IRREPLACEABLE.search(old) or (source.syntax != "plain" and _MARKUP.search(old)):
        return None
    return Splice(span, lambda spell: blocks_for(source, edit.passages, None, spell), "blocks")


@splice_for.register
def _rebuild(edit: Rebuild, source: Source) -> Splice | None:
    text, (start, stop, rest) = source.text, _tables_and_lines(source, edit.span)
    old = text[start:stop]
    is_html = old.lower().startswith("<table")
    has_caption = is_html and "<caption" in text[start : edit.span[0]].lower()
    outside = ("" if has_caption else source.printed(start, edit.span[0])) + source.printed(
        edit.span[1], stop
    )
    if source.syntax == "plain" or outside or _IRREPLACEABLE.search(old):
        return None
    # Each table would get the old one's caption.
    if "<caption" in old.lower() and not (has_caption and len(edit.passages) == 1):
        return None
    is_alone = source.syntax == "html" or (is_html and len(edit.passages) == 1)
    if source.table_at(edit.span[0]) and (indent := source.indent_at(edit.span[0])):
        return _rebuild_indented(edit, source, (start, stop), indent) if not rest else None
    above, below = text[max(0, start - 4) : start], text[stop : stop + 4]
    gaps = above[len(above.rstrip("\r\n")) :], below[: len(below) - len(below.lstrip("\r\n"))]
    # A table of pipes needs an empty line on either side.
    before, after = (
        source.newline * (2 - gap.count("\n")) * (gap != side and not is_alone)
        for gap, side in zip(gaps, (above, below), strict=True)
    )
    return Splice(
        (start, stop),
        lambda spell: (
            before + blocks_for(source, edit.passages, None, spell, old) + (rest or after)
        ),
        "blocks" if is_alone else "table",
    )


def _tables_and_lines(source: Source, span: Span) -> tuple[int, int, str]:
    """Widen a span to whole tables or lines. Also return a header for any rows that are left.

    In Markdown, a caption or a note that shares a line becomes a paragraph of its own. Rows of
    pipes that are not in the span stay, as a table of their own.
    """
    text, (start, stop) = source.text, span
    first, last = source.table_at(start), source.table_at(stop - 1)
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", stop)
    line_end -= text[line_end - 1 : line_end] == "\r"
    if first and not (text[first[0]] == "|" and source.printed(first[0], line_start)):
        start = first[0]
    elif source.printed(line_start, start):
        start = len(text[:start].rstrip(" "))
    else:
        start = line_start
    has_rest = bool(last and text[last[0]] == "|" and source.printed(line_end, last[1]))
    if last and not has_rest:
        stop = last[1]
    elif source.printed(stop, line_end):
        stop = len(text) - len(text[stop:].lstrip(" "))
    else:
        stop = line_end
    return start, stop, empty_header(source, line_end) if has_rest else ""


def _rebuild_indented(edit: Rebuild, source: Source, span: Span, indent: str) -> Splice:
    """Within a quote or a list item, each line of the table starts as the old ones did."""
    text, newline = source.text, source.newline
    line_start = text.rfind("\n", 0, span[0]) + 1
    start = max(span[0], line_start + len(indent))
    old = re.sub(r"(?m)^[ >]*", "", text[start : span[1]])

    def write(spell: Spell) -> str:
        return blocks_for(source, edit.passages, None, spell, old).replace(
            newline, newline + indent
        )

    return Splice((start, span[1]), write, "cells")


@splice_for.register
def _reorder(edit: Reorder, source: Source) -> Splice | None:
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
    return Splice(span, lambda _: moved, "blocks")


def _whole_blocks(source: Source, span: Span) -> Sequence[Stretch]:
    """Return the blocks that a span's words fill, or none if they share one with other words."""
    first, last = source.block_at(span[0]), source.block_at(span[1] - 1)
    if not (first and last):
        return []
    outside = source.printed(first.start, span[0]) + source.printed(span[1], last.stop)
    return [] if any(map(str.isalpha, outside)) else [first, last]
