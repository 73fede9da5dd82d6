"""Make edits in a file. Each is made whole or not at all, and every other byte stays as it was."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ocr_omission.model.edits import Edit, Fill, Insert
from ocr_omission.model.finding import Kind
from ocr_omission.model.words import Origin, Span
from ocr_omission.repair.placement import Splice, splice_for
from ocr_omission.repair.rendering import characters, is_only_longer, outside_tables, shown, tags
from ocr_omission.repair.source import Source

_STAND_IN = "ǂ"
"""A letter that no document has, for words whose place in the rendering is to be found."""


@dataclass(frozen=True)
class Repair:
    """One edit: what stood `at` a place, and what stands there now."""

    at: Origin
    kind: Kind
    before: str
    after: str


def edited(
    source: Source, name: str, edits: Iterable[tuple[Edit, Kind]]
) -> tuple[bytes, list[Repair]]:
    """Of two edits that overlap the larger is made: a rebuilt table takes in its cells' faults."""
    made: list[tuple[Span, str, Kind]] = []
    for edit, kind in sorted(
        _joined(edits).items(), key=lambda each: each[0].span[0] - each[0].span[1]
    ):
        if not (splice := splice_for(edit, source)):
            continue
        (start, stop), at = splice.span, bisect(made, (splice.span,))
        near = (span for span, *_ in made[max(0, at - 1) : at + 1])
        if all(stop < first or last < start for first, last in near):
            text = _verified_text(source, splice)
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


def _verified_text(source: Source, splice: Splice) -> str | None:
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
    elif splice.changes == "cells":
        is_rest_kept = outside_tables(was) == outside_tables(now)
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
