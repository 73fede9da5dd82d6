"""How to write a page's words into a file of text, so that they stay words."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from ocr_omission.formats.markup import Printout, Syntax, printout_of
from ocr_omission.formats.plain_text import syntax_of
from ocr_omission.model.words import Span, Word
from ocr_omission.text import encoding_of

Rows = Sequence[Sequence[str]]

_IN_MARKDOWN = re.compile(
    r"[\\`*_~\[\]<|$^{}]|&(?=#?\w+;|$)|:(?=(?:un)?selected:)|(?<=--)-|==>"
    r"|^(?:#(?=#* |#*$)|[-+](?= |$)|[>=]|-(?=-))",
    re.MULTILINE,
)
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
        """The whole table that holds these words, if it can be replaced without other loss."""
        starts = [word.origin.span[0] for word in words if word.origin and word.origin.span]
        if not starts or not (table := self._table_at(min(starts))) or max(starts) >= table[1]:
            return None
        text = self.text[slice(*table)]
        is_html = text[:6].lower() == "<table" and text[-8:].lower() == "</table>"
        holds_more = re.search(r"(?i).<table\b|<img\b|!\[|<a\s|\]\(|\f|<!--", text)
        return table if (is_html or self._is_of_pipes(table)) and not holds_more else None

    def written(self, content: str | Rows, at: Span) -> str | None:
        """Words, or the rows of a table, spelt to stand in place of `at`. None if they cannot."""
        text = self._words(content, at) if isinstance(content, str) else self._table(content, at)
        if text is None or text.encode(self.encoding, "ignore").decode(self.encoding) == text:
            return text
        if self._is_code(at):
            return None
        return text.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding)

    def _words(self, text: str, at: Span) -> str | None:
        text = re.sub(r"[^\S\n]|[\0-\x08\x0e-\x1f]", " ", text)
        if self._is_code(at):
            ends_it = self.syntax != "plain" and re.search("`|~~~", text)
            return None if ends_it else text.replace("\n", self._newline)
        table = self._table_at(at[0])
        line = self.text[self.text.rfind("\n", 0, at[0]) + 1 : at[0]].lstrip()
        in_html = not self._is_of_pipes(table) if table else line.startswith("<")
        return self._spelt(text, in_html).replace("\n", "<br>" if table else self._newline)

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
        outer = self._table_at(at[0])
        if self.syntax == "plain" or not grid or self._is_code(at) or outer not in (None, at):
            return None
        start = _TABLE_START.match(self.text, *at)
        if start or self.syntax == "html":
            cells = ("".join(f"<td>{self._spelt(c, True)}</td>" for c in row) for row in grid)
            body = "".join(f"<tr>{row}</tr>" for row in cells)
            return f"{start[0] if start else '<table>'}{body}</table>"
        lines = [f"| {' | '.join(self._spelt(cell, False) for cell in row)} |" for row in grid]
        lines.insert(1, "|" + " --- |" * len(grid[0]))
        before, after = self.text[max(0, at[0] - 4) : at[0]], self.text[at[1] : at[1] + 4]
        # A table of pipes needs an empty line on either side.
        above = 2 - before[len(before.rstrip("\r\n")) :].count("\n") if before and not outer else 0
        below = 2 - after[: -len(after.lstrip("\r\n")) or None].count("\n") if not outer else 0
        return self._newline.join([""] * above + lines + [""] * below)

    @cached_property
    def _printout(self) -> Printout:
        return printout_of(self.text, self.syntax)

    @cached_property
    def _newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def _table_at(self, at: int) -> Span | None:
        return max(
            (span for span in self._printout.tables if span[0] <= at < span[1]), default=None
        )

    def _is_of_pipes(self, table: Span) -> bool:
        return not re.match(
            r"<(?:t[adhr]|[eflux]cel|[cr]hed)|\\begin", self.text[table[0] : table[0] + 6].lower()
        )

    def _is_code(self, at: Span) -> bool:
        return any(start <= at[0] and at[1] <= stop for start, stop in self._printout.code)


def _as_entity(sign: re.Match[str]) -> str:
    named = {"<": "&lt;", "&": "&amp;"}
    return named.get(sign[0]) or f"&#{ord(sign[0][0])};{sign[0][1:]}"
