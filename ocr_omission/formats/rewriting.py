"""How to write a page's words into a file of text, so that they stay words."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from ocr_omission.formats.markup import printout_of
from ocr_omission.formats.markup.printout import Printout, Syntax
from ocr_omission.formats.plain_text import syntax_of
from ocr_omission.model.signs import EMPTY_BOX, SIGN_OF, TICK
from ocr_omission.model.words import Span, Word
from ocr_omission.text import encoding_of

Rows = Sequence[Sequence[str]]

_IN_MARKDOWN = re.compile(
    r"[\\`*_~\[\]<|$^{}]|&(?=#?\w+;|$)|:(?=(?:un)?selected:)|(?<=--)-|==>"
    r"|^(?:#(?=#* |#*$)|[-+](?= |$)|[>=]|-(?=-))",
    re.MULTILINE,
)
_IRREPLACEABLE = re.compile(r"(?i)<(?:img|a|input)\s|\]\(|\f|<!--|`{3}|<[eflux]cel>|\\begin")
_TASK = re.compile(r"\[[ xX]\]")
_REST_OF_LINE = re.compile(r"[^\r\n\f]*")
_OPENS_PROSE = re.compile(r" ++(?![-+*>#=|]+(?: |$))")
_CONTAINERS = re.compile(r"(?:[ \t>]|(?:[-+*]|\d+[.)]) +(?=\|))*")
_TABLE_START = re.compile(r"(?is)<table\b[^<>]*>(?:\s*<caption\b.*?</caption>)?")


@dataclass(frozen=True)
class Source:
    """A file of Markdown, HTML or text. An `Origin`'s span counts the characters of `text`."""

    text: str
    syntax: Syntax
    encoding: str = "utf-8"
    mark: str = ""
    """Its byte order mark, if it has one."""

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> "Source":
        data = path.read_bytes()
        encoding = encoding_of(data, encoding)
        text = data.decode(encoding).removeprefix("\ufeff")
        # Python's codecs add a mark and choose a byte order of their own.
        for codec in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
            if data.startswith("\ufeff".encode(codec)):
                return cls(text, syntax_of(text, path.name), codec, "\ufeff")
        encoding = "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
        return cls(text, syntax_of(text, path.name), encoding)

    def encoded(self, text: str) -> bytes:
        """As this file would hold it. Raises UnicodeEncodeError for what `written` did not give."""
        return (self.mark + text).encode(self.encoding)

    def table_span(self, words: Sequence[Word]) -> Span | None:
        """What to replace in order to write these words anew as a table."""
        first, last = (word.origin and word.origin.span for word in (words[0], words[-1]))
        return self.widened((first[0], last[1])) if first and last else None

    def widened(self, span: Span) -> Span | None:
        """Out to whole tables or lines. None if a table in their place would lose anything."""
        first, last = self.table_at(span[0]), self.table_at(span[1] - 1)
        line_end = _REST_OF_LINE.match(self.text, span[1])
        start = first[0] if first else max(self.text.rfind(c, 0, span[0]) for c in "\r\n\f") + 1
        stop = last[1] if last else line_end.end() if line_end else span[1]
        kept = _TABLE_START.match(self.text, start, span[0])  # `written` keeps a caption
        before, after = self.text[start : span[0]], self.text[span[1] : stop]
        # In Markdown, a caption or a note that shares a line becomes a paragraph of its own.
        if self._prints((kept.end() if kept else start, span[0])):
            if first or not (before[-1] == " " and self._stands_alone(before)):
                return None
            start += len(before.rstrip())
        if self._prints((span[1], stop)):
            if last or not (_OPENS_PROSE.match(after) and self._stands_alone(after)):
                return None
            stop -= len(after.lstrip())
        text = self.text[start:stop]
        return (start, stop) if _is_balanced(text) and not _IRREPLACEABLE.search(text) else None

    def written(self, content: str | Rows, at: Span, opens_line: bool = False) -> str | None:
        """Words, or the rows of a table, spelt to stand in place of `at`. None if they cannot."""
        text = (
            self._words(content, at, opens_line)
            if isinstance(content, str)
            else self._table(content, at)
        )
        if text is None or text.encode(self.encoding, "ignore").decode(self.encoding) == text:
            return text
        if self._is_code(at):
            return None
        return text.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding)

    def _words(self, text: str, at: Span, opens_line: bool) -> str | None:
        text = re.sub(r"[^\S\n]|[\0-\x08\x0e-\x1f]", " ", text)
        if self._is_code(at):
            ends_it = self.syntax != "plain" and re.search("`|~~~", text)
            return None if ends_it else text.replace("\n", self.newline + self._margin(at[0]))
        if _TASK.fullmatch(self.text, *at):
            return {TICK: "[x]", EMPTY_BOX: "[ ]"}.get(SIGN_OF.get(text, ""))
        table = self.table_at(at[0])
        line = self.text[self.text.rfind("\n", 0, at[0]) + 1 : at[0]].lstrip()
        in_html = not self._is_of_pipes(table) if table else line.startswith("<")
        in_html |= self.text.rfind("<pre", 0, at[0]) > self.text.rfind("</pre", 0, at[0])
        text = re.sub(r"(?m)^ {2,}", " ", text)  # An indent would open code.
        # Amid a line, # and > open nothing.
        lead = "x" * (not opens_line and any(map(str.isalpha, line)))
        spelt = self._spelt(lead + text, in_html)[len(lead) :]
        return spelt.replace("\n", "<br>" if table else self.newline)

    def _spelt(self, text: str, in_html: bool) -> str:
        if self.syntax == "html":
            return re.sub(r"[$\\]", _as_entity, html.escape(text, quote=False))
        # Within Markdown's HTML a backslash escapes nothing. \[ would open a formula.
        return _IN_MARKDOWN.sub(
            lambda sign: _as_entity(sign) if in_html or sign[0] in "[]" else f"\\{sign[0]}", text
        )

    def _table(self, rows: Rows, at: Span) -> str | None:
        columns = zip_longest(*rows, fillvalue="")
        grid = list(zip(*([" ".join(cell.split()) for cell in c] for c in columns), strict=True))
        outer = self.table_at(at[0])
        if self.syntax == "plain" or not grid or self._is_code(at) or (outer and outer[0] < at[0]):
            return None
        start = _TABLE_START.match(self.text, *at)
        if start or self.syntax == "html":
            cells = ("".join(f"<td>{self._spelt(c, True)}</td>" for c in row) for row in grid)
            body = "".join(f"<tr>{row}</tr>" for row in cells)
            return f"{start[0] if start else '<table>'}{body}</table>"
        lines = [f"| {' | '.join(self._spelt(cell, False) for cell in row)} |" for row in grid]
        lines.insert(1, "|" + " --- |" * len(grid[0]))
        if outer and (margin := self._margin(at[0])):
            return (self.newline + margin).join(lines)
        # A table of pipes needs an empty line on either side.
        above, below = self.text[max(0, at[0] - 4) : at[0]], self.text[at[1] : at[1] + 4]
        gaps = above[len(above.rstrip("\r\n")) :], below[: len(below) - len(below.lstrip("\r\n"))]
        before, after = (
            [""] * (2 - gap.count("\n")) * (gap != side)
            for gap, side in zip(gaps, (above, below), strict=True)
        )
        return self.newline.join(before + lines + after)

    def _margin(self, at: int) -> str:
        """What a new line needs in order to stay in the quote, list or code that holds this one."""
        marks = _CONTAINERS.match(self.text, self.text.rfind("\n", 0, at) + 1, at)
        return re.sub(r"[^>\t]", " ", marks[0]) if marks and self.syntax == "markdown" else ""

    @cached_property
    def _printout(self) -> Printout:
        return printout_of(self.text, self.syntax)

    @cached_property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def table_at(self, at: int) -> Span | None:
        return max(
            (span for span in self._printout.tables if span[0] <= at < span[1]), default=None
        )

    def _is_of_pipes(self, table: Span) -> bool:
        return not re.match(
            r"<(?:t[adhr]|[eflux]cel|[cr]hed)|\\begin", self.text[table[0] : table[0] + 6].lower()
        )

    def _stands_alone(self, part: str) -> bool:
        is_closed = not any(part.count(mark) % 2 for mark in ("**", "*", "_", "`", "~~"))
        return self.syntax == "markdown" and is_closed and not re.search(r"<[a-zA-Z/]", part)

    def _prints(self, span: Span) -> bool:
        runs = self._printout.runs
        first = bisect_left(runs, span[0], key=lambda run: run.start)
        for run in runs[max(0, first - 1) : bisect_left(runs, span[1], key=lambda run: run.start)]:
            if run.text[max(0, span[0] - run.start) : span[1] - run.start].strip():
                return True
        return False

    def _is_code(self, at: Span) -> bool:
        return any(start <= at[0] and at[1] <= stop for start, stop in self._printout.code)


def _is_balanced(text: str) -> bool:
    tags = Counter(re.findall(r"<(/?(?:div|span|table|[ou]l|section|body))\b", text.lower()))
    return all(tags[tag.lstrip("/")] == tags["/" + tag.lstrip("/")] for tag in tags)


def _as_entity(sign: re.Match[str]) -> str:
    named = {"<": "&lt;", "&": "&amp;"}
    return named.get(sign[0]) or f"&#{ord(sign[0][0])};{sign[0][1:]}"
