"""A file of output as text to be edited: its bytes, its blocks, and how to spell words in it."""

import html
import re
from bisect import bisect, bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from ocr_omission.formats.markup import printout_of
from ocr_omission.formats.markup.printout import Printout, Syntax
from ocr_omission.formats.plain_text import syntax_of
from ocr_omission.model.words import Span
from ocr_omission.repair.rendering import markdown
from ocr_omission.text import encoding_of

_IN_MARKDOWN = re.compile(
    r"[\\`*_~\[\]|^{}]|<(?! )|\$(?! ?\d)|&(?=#?\w+;|$)|:(?=(?:un)?selected:)|(?<=--)-|==>"
)
_OPENS_A_BLOCK = re.compile(r"^(?:[#>=+-]|\d+(?=[.)](?: |$)))")
_HTML_BLOCK = re.compile(r"(?is)<(p|h[1-6]|li|table|pre)\b[^<>]*>.*?</\1>")
_CONTAINERS = re.compile(r"(?:[ \t>]|(?:[-+*]|\d+[.)]) )*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_BYTE_ORDERS = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Stretch(NamedTuple):
    """A block of the file, without the end of its last line."""

    start: int
    stop: int
    is_item: bool = False


@dataclass(frozen=True)
class Source:
    """A file of Markdown, HTML or text. An edit's span counts the characters of `text`."""

    data: bytes
    text: str
    syntax: Syntax
    encoding: str = "utf-8"
    is_guessed: bool = False
    """Whether the encoding is. Then only ASCII is touched, which is the same in all of them."""

    @classmethod
    def of(cls, data: bytes, name: str, named: str | None = None) -> Self:
        # Python's codecs add a byte order mark and choose a byte order of their own.
        marked = (codec for codec in _BYTE_ORDERS if data.startswith("\ufeff".encode(codec)))
        encoding = next(marked, None) or encoding_of(data, named)
        encoding = "utf-8" if encoding == "ascii" else encoding
        text = data.decode(encoding).removeprefix("\ufeff")
        is_guessed = not (named or encoding.lower().startswith("utf"))
        return cls(data, text, syntax_of(text, name), encoding, is_guessed)

    def spliced(self, changes: list[tuple[Span, str]]) -> bytes:
        """Return the file's bytes with these stretches replaced, and all others as they were."""
        edges = [0, *(edge for span, _ in changes for edge in span), len(self.text)]
        lengths = [len(self.text[a:b].encode(self.encoding)) for a, b in pairwise(edges)]
        places = list(accumulate(lengths, initial=len(self.data) - sum(lengths)))
        kept = [self.data[a:b] for a, b in zip([0, *places[2::2]], places[1::2], strict=False)]
        new = [text.encode(self.encoding) for _, text in changes]
        return b"".join(part for pair in zip(kept, [*new, b""], strict=True) for part in pair)

    def can_hold(self, text: str) -> bool:
        encoding = "ascii" if self.is_guessed else self.encoding
        return text.encode(encoding, "ignore").decode(encoding) == text

    def escaped(self, text: str, at: int | None = None, opens_block: bool = False) -> str:
        """Spell words so that they stay words, at that place or else in a new block."""
        text = re.sub(r"[\s\0-\x1f]", " ", text)
        if self.syntax == "plain" or (at is not None and self.is_code(at)):
            return text
        if self.syntax == "html" or (at is not None and self._is_raw_html(at)):
            text = re.sub(r"\$(?! ?\d)|\\", _as_entity, html.escape(text, quote=False))
        else:
            # Not every parser lets a backslash escape <, and \[ would open a formula.
            text = _IN_MARKDOWN.sub(
                lambda s: _as_entity(s) if s[0] in "[]<~$^&" else f"\\{s[0]}", text
            )
            if opens_block:
                text = _OPENS_A_BLOCK.sub(
                    lambda s: f"{s[0]}\\" if s[0].isdigit() else f"\\{s[0]}", text
                )
        return "".join(c if self.can_hold(c) else f"&#{ord(c)};" for c in text)

    @cached_property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    @cached_property
    def blocks(self) -> list[Stretch]:
        """The outermost ones. A list counts as its items."""
        if self.syntax == "html":
            found = _HTML_BLOCK.finditer(self.text)
            return [Stretch(*each.span(), each[1].lower() == "li") for each in found]
        starts = [line.start() for line in _LINE.finditer(self.text)] + [len(self.text)] * 2
        return [
            Stretch(starts[first], starts[first] + len(text), is_item)
            for first, end, is_item in self._lines_of_blocks(len(starts) - 2)
            if (text := self.text[starts[first] : starts[end]].rstrip())
        ]

    def _lines_of_blocks(self, lines: int) -> Iterator[tuple[int, int, bool]]:
        if self.syntax == "plain":
            yield from ((line, line + 1, False) for line in range(lines))
            return
        for token in markdown().parse(self.text):
            is_item = token.type == "list_item_open" and token.level == 1
            if token.map and (is_item or not (token.level or token.type.endswith("list_open"))):
                yield token.map[0], token.map[1], is_item

    def block_at(self, at: int) -> Stretch | None:
        number = bisect(self.blocks, (at + 1,)) - 1
        return self.blocks[number] if number >= 0 and at <= self.blocks[number].stop else None

    def surroundings(self, span: Span) -> Span:
        """Return the blocks that a span touches, with one more on each side."""
        first, last = bisect(self.blocks, (span[0] + 1,)) - 2, bisect(self.blocks, (span[1] + 1,))
        if self.syntax == "html":
            return 0, len(self.text)
        start = self.blocks[first].start if first >= 0 else 0
        return start, self.blocks[last].stop if last < len(self.blocks) else len(self.text)

    def indent_at(self, at: int) -> str:
        """Return what starts the further lines of a quote or list item, if a place is in one."""
        block = self.block_at(at)
        if self.syntax != "markdown" or not block:
            return ""
        start = _CONTAINERS.match(self.text, self.text.rfind("\n", 0, at) + 1)
        is_within = block.is_item or self.text[block.start : at + 4].lstrip(" ").startswith(">")
        return re.sub(r"[^>\t]", " ", start[0]) if start and is_within else ""

    def table_at(self, at: int) -> Span | None:
        return max(
            (span for span in self._printout.tables if span[0] <= at < span[1]), default=None
        )

    def is_code(self, at: int) -> bool:
        return any(start <= at <= stop for start, stop in self._printout.code)

    def printed(self, start: int, stop: int) -> str:
        """Return what a stretch prints, without its markup."""
        runs = self._printout.runs
        first, end = (bisect_left(runs, at, key=lambda run: run.start) for at in (start, stop))
        parts = (
            run.text[max(0, start - run.start) : stop - run.start]
            for run in runs[max(0, first - 1) : end]
            if run.stop > start
        )
        return "".join(parts).strip()

    @cached_property
    def _printout(self) -> Printout:
        return printout_of(self.text, self.syntax)

    def _is_raw_html(self, at: int) -> bool:
        """Within Markdown's HTML a backslash escapes nothing."""
        block = self.block_at(at)
        tokens = markdown().parse(self.text[block.start : block.stop]) if block else []
        return bool(tokens) and tokens[0].type == "html_block"


def _as_entity(sign: re.Match[str]) -> str:
    return {"<": "&lt;", "&": "&amp;"}.get(sign[0]) or f"&#{ord(sign[0])};"
