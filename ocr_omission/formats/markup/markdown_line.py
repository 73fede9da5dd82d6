"""A line of Markdown, and its indent within the quotes and lists that hold it."""

import re

_LINE = re.compile(r"(\f*+)([ \t]*+)([^\n\r\f]*+)\f*(?:\r\n?|\n)?")
IN_QUOTE = 0
"""In place of the indent that a list's item or a note asks of its lines."""


class Line:
    """A line, read up to the next character that is no blank."""

    __slots__ = ("at", "column", "following", "margin", "source", "start", "stop", "turns_page")

    def __init__(self, source: str, at: int) -> None:
        parts = _LINE.match(source, at)
        assert parts
        self.source, self.start, self.turns_page = source, parts.end(1), bool(parts[1])
        (self.at, self.stop), self.following = parts.span(3), parts.end()
        self.column = len(parts[2].expandtabs(4))
        self.margin = 0
        """The column at which the innermost container's content starts."""

    @property
    def indent(self) -> int:
        return self.column - self.margin

    @property
    def rest(self) -> str:
        return self.source[self.at : self.stop]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.source, self.at, self.stop)

    def advance(self, to: int) -> None:
        self.at, self.column = to, self.column + to - self.at
        while self.at < self.stop and (blank := self.source[self.at]) in " \t":
            self.column += 1 if blank == " " else 4 - self.column % 4
            self.at += 1

    def enter(self, containers: list[int]) -> int:
        """Pass the marks and indents of these, and say how many of them it continues."""
        for count, width in enumerate(containers):
            if width == IN_QUOTE and self.source.startswith(">", self.at, self.stop):
                self.pass_quote()
            elif width != IN_QUOTE and (self.indent >= width or self.at == self.stop):
                self.margin += width
            else:
                return count
        return len(containers)

    def pass_quote(self) -> None:
        mark = self.column
        self.advance(self.at + 1)
        self.margin = min(mark + 2, self.column)
