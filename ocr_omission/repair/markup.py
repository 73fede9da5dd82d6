"""Write blocks and tables in the syntax of a file, keeping what markup the old ones had."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile, zip_longest

from ocr_omission.model.edits import Passage, Rows
from ocr_omission.repair.rendering import shown
from ocr_omission.repair.source import Source, Stretch

Spell = Callable[[str, bool], str]
"""Spells words, which may open a block."""

_TABLE_START = re.compile(r"(?is)<table\b[^<>]*>(?:\s*<caption\b.*?</caption>)?")
_HTML_CELL = re.compile(r"(?is)<t[dh]\b[^<>]*>(.*?)</t[dh]>")
_PIPE = re.compile(r"(?<!\\)\|")
_DELIMITERS = re.compile(r"[ |:]*-[-|: ]*")
_ITEM = re.compile(r"[ \t]*(?:([-+*])|\d+[.)]) +")


def blocks_for(
    source: Source, passages: Sequence[Passage], beside: Stretch | None, spell: Spell, old: str = ""
) -> str:
    """Write blocks with no line break at either end.

    Items go on the list of the item `beside` them. Tables keep the markup of the `old` text.
    """
    parts = []
    for (content, marker), before in zip(passages, [None, *passages], strict=False):
        parts.append(
            gap_between(source, bool(before and before.marker and marker), beside) if before else ""
        )
        if not isinstance(content, str):
            parts.append(_table_for(source, content, old, spell))
        elif source.syntax == "html":
            tag = "li" if beside and beside.is_item and marker else "p"
            words = content if marker in ("", "-") else f"{marker} {content}"
            parts.append(f"<{tag}>{spell(words, True)}</{tag}>")
        else:
            parts.append(_with_marker(source, content, marker, beside, spell))
    return "".join(parts)


def gap_between(source: Source, are_items: bool, beside: Stretch | None) -> str:
    is_list = are_items and (beside is None or beside.is_item)
    return "" if source.syntax == "html" else source.newline * (1 if is_list else 2)


def _with_marker(
    source: Source, text: str, marker: str, beside: Stretch | None, spell: Spell
) -> str:
    """A number starts an item only within a list, as a renderer counts items for itself."""
    own = _ITEM.match(source.text, beside.start) if beside and beside.is_item else None
    if marker == "-":
        return (own[0] if own and own[1] else "- ") + spell(text, True)
    if marker and own and not own[1]:
        return f"{marker} {spell(text, True)}"
    return spell(f"{marker} {text}".strip(), True)


def _table_for(source: Source, rows: Rows, text: str, spell: Spell) -> str:
    """Write a table. A cell that is unchanged from the old `text` keeps its markup."""
    start = _TABLE_START.search(text)
    lines = text.splitlines()
    is_of_pipes = len(lines) > 1 and bool(_DELIMITERS.fullmatch(lines[1]))
    cells = _HTML_CELL.findall(text) if start else _PIPE.split(text) if is_of_pipes else []
    syntax = "html" if start else source.syntax
    written = {
        "".join(each for each in shown(f"x {cell}", syntax) if not each[1:])[1:]: cell.strip()
        for cell in reversed(cells)
        if re.search(r"[*_`<\[$]", cell) and "<br" not in cell and "\n" not in cell.strip()
    }

    def cell_for(words: str) -> str:
        return written.get("".join(words.split())) or spell(words, False)

    grid = [list(map(cell_for, row)) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]
    if syntax == "html":
        tags = ["th" if "<th" in text.lower() else "td", *["td"] * len(grid)]
        body = (
            "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
            for row, tag in zip(grid, tags, strict=False)
        )
        opening = start[0] if start else "<table>"
        return opening + "".join(f"<tr>{row}</tr>" for row in body) + "</table>"
    # A row that says what it did keeps its bytes.
    kept = {tuple(_cells_of(line)): line for line in lines} if is_of_pipes else {}
    new = [kept.get(tuple(row)) or f"| {' | '.join(row)} |" for row in grid]
    fits = is_of_pipes and len(_cells_of(lines[1])) == len(grid[0])
    new.insert(1, lines[1] if fits else "|" + " --- |" * len(grid[0]))
    return source.newline.join(new)


def empty_header(source: Source, line_end: int) -> str:
    """Write what the rows of pipes after a line need to be a table of their own."""
    lines = takewhile(lambda line: "|" in line, source.text[line_end:].splitlines()[1:])
    rows = list(lines) or [""]
    has_delimiters = _DELIMITERS.fullmatch(rows[0])
    width = max(len(_cells_of(row)) for row in (rows[:1] if has_delimiters else rows))
    header = ["|" + "  |" * width] + ["|" + " --- |" * width] * (not has_delimiters)
    return source.newline.join(["", "", *header])


def _cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in _PIPE.split(line.strip().removeprefix("|").removesuffix("|"))]
