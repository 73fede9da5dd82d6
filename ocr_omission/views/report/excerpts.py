"""What the output says around a finding, so that a reviewer can tell a loss from a false alarm."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block, Box
from ocr_omission.model.reading import Line, Reading
from ocr_omission.views.groups import Group, grouped

_LONGEST = 240
_ANCHOR = 60
_SHORTEST_ANCHOR = 6
_ALIKE = 70


def excerpts_for(
    findings: Sequence[Finding], output: Sequence[Block] | str, reading: Reading = ()
) -> tuple[str, ...]:
    """One for each group of findings. Text without boxes is placed by our `reading` of the page."""
    groups = grouped(findings)
    if not isinstance(output, str):
        return tuple(_of_blocks(group.box, output) if group.box else "" for group in groups)
    text = _part_for_page(re.sub(r"\s*\n\s*", "\n", output), reading) if groups else ""
    return tuple(_of_text(group, text, reading) for group in groups)


def _of_blocks(box: Box, blocks: Sequence[Block]) -> str:
    """The nearest words of the finding's own rows or, where those have none, of the next ones."""
    blocks = [block for block in blocks if block.has_text]
    beside = [block for block in blocks if _in_rows_of(box, block.box)]
    reach = 2 * (box[3] - box[1])
    near = beside or [block for block in blocks if _gap(box, block.box) <= reach]
    chosen, length = [], 0
    for block in sorted(near, key=lambda block: _gap(box, block.box)):
        if length < _LONGEST // 2:
            chosen.append(Finding(block.box, "text", block.text, 0))
            length += len(block.text)
    return "\n".join(group.text for group in grouped(chosen))[:_LONGEST]


def _of_text(group: Group, text: str, reading: Reading) -> str:
    """From the place of the line before the finding to that of the line after it."""
    if (box := group.box) is None:
        return ""
    rows = [index for index, line in enumerate(reading) if _in_rows_of(box, line.box)]
    if not rows:
        return ""
    own = " ".join(reading[index].text for index in rows)
    for finding in group.findings:
        own = own.replace(finding.text, finding.output or "", 1) if finding.text else own
    if span := _find(own, text):
        return _around(text, *span)
    before = _first_found(reading[: rows[0]][::-1], text, from_end=True)
    after = _first_found(reading[rows[-1] + 1 :], text[before[1] if before else 0 :])
    if before and after and after[0] < _LONGEST:
        return _around(text, before[0], before[1] + after[1])
    if before:
        return _around(text, before[0], before[1] + _ANCHOR)
    return _around(text, *after) if after else ""


def _part_for_page(text: str, reading: Reading) -> str:
    """A long document is searched once for the page, and not once for each finding."""
    reach = 3 * sum(len(line.text) + 1 for line in reading)
    if len(text) <= 4 * reach:
        return text
    span = _first_found(sorted(reading, key=lambda line: -len(line.text)), text)
    return text[max(0, span[0] - reach) : span[1] + reach] if span else ""


def _first_found(
    lines: Sequence[Line], text: str, from_end: bool = False
) -> tuple[int, int] | None:
    anchors = (line.text[-_ANCHOR:] if from_end else line.text for line in lines[:4])
    return next(filter(None, (_find(anchor, text) for anchor in anchors)), None)


def _find(words: str, text: str) -> tuple[int, int] | None:
    anchor = " ".join(words.split())[:_ANCHOR]
    if len(anchor) < _SHORTEST_ANCHOR:
        return None
    match = fuzz.partial_ratio_alignment(anchor, text, score_cutoff=_ALIKE)
    return (match.dest_start, match.dest_start + len(words.strip())) if match else None


def _around(text: str, start: int, stop: int) -> str:
    """Widened to whole lines, where they are short."""
    stop = min(stop, start + _LONGEST)
    first, last = (
        text.rfind("\n", 0, start + 1) + 1,
        (text + "\n").find("\n", min(stop - 1, len(text))),
    )
    opening = (
        text[first:start] if start - first <= _ANCHOR else f"…{text[start - _ANCHOR // 2 : start]}"
    )
    closing = (
        text[start:last] if last - stop <= _ANCHOR else f"{text[start : stop + _ANCHOR // 2]}…"
    )
    return re.sub(r" {2,}", " ", opening + closing).strip()


def _in_rows_of(box: Box, other: Box) -> bool:
    shared = min(box[3], other[3]) - max(box[1], other[1])
    return 2 * shared > min(box[3] - box[1], other[3] - other[1])


def _gap(box: Box, other: Box) -> float:
    return max(0, other[0] - box[2], box[0] - other[2], other[1] - box[3], box[1] - other[3])
