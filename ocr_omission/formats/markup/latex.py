"""TeX amid Markdown or HTML: formulas, `tabular`, and commands in running text.

A kind of token is handled by the method `on_KIND`, which may return where to go on.
"""

import re
from functools import cached_property
from html import unescape

from ocr_omission.formats import tex
from ocr_omission.formats.markup.printout import Syntax
from ocr_omission.formats.markup.tables import TablePrinter

_LONGEST = 3000
_ROUND = rf"\\\((?P<round>(?:\\[^()]|[^\\]){{1,{_LONGEST}}}+)\\\)"
_SQUARE = rf"\\\[(?P<square>(?:\\[^\[\]]|[^\\]){{1,{_LONGEST}}}+)\\\]"
_IN_DOLLARS = re.compile(rf"\$((?:\\.|[^$\\\n]){{1,{_LONGEST}}}+)\$")
_COMMAND = re.compile(r"\\[a-zA-Z%$]|[\^_] ?\{|\^|\{,\}")
_PLAIN_FORMULA = re.compile(r"(?!.*[^\W\d]{2})[-\w(.][-+=/<>\w(),.' ]*(?<=[\w)'])")
_PROSE = re.compile(r"</?\w+[ >]| \| |^[\d.,]+\W? [^\W\d]{2}")

FORMULAS = (
    rf"<math\b[^<>]*>(?P<element>(?:[^<]|<(?![a-z/])){{1,{_LONGEST}}}+)</math>"
    rf"|\$\$(?P<display>(?:\\.|[^$\\]){{1,{_LONGEST}}}+)\$\$|{_ROUND}|{_SQUARE}|(?P<dollar>\$)"
)
COMMANDS = (
    r"(?P<script>\^\{[^{}\n]{1,200}\})"
    rf"|(?P<setting>{tex.SETTINGS}|\\(?:hline|(?:top|mid|bottom)rule))|(?P<ampersand>&|\\\\)"
    r"|(?P<command>\\[a-zA-Z]++\*?\{|\{)|(?P<brace>\})"
)


class TexScanner(TablePrinter):
    def __init__(self, source: str, syntax: Syntax) -> None:
        super().__init__(source, syntax)
        self.braces: list[bool] = []
        self.is_quoted = False
        """Whether lines open with the marks of Markdown's quotes."""

    @cached_property
    def has_bracketed_formulas(self) -> bool:
        r"""\(5\) is also how Markdown escapes parentheses, so the rest of the text decides."""
        found = re.finditer(f"{_ROUND}|{_SQUARE}", self.source, re.DOTALL)
        return any(_COMMAND.search(match[match.lastindex or 0]) for match in found)

    def formula(self, start: int, stop: int) -> None:
        body = self.source[start:stop]
        if self.is_quoted:
            body = re.sub(r"(?m)(?<=\n)[ \t>]+", lambda marks: " " * len(marks[0]), body)
        for text, at, style in tex.symbols_of(unescape(body) if ";" in body else body):
            # Only a digit is the same in TeX as in words, and so can be rewritten.
            is_digit = (
                text.isdigit() and self.source.startswith(text, start + at) and ";" not in body
            )
            self.emit(text, (start + at, start + at + is_digit * len(text)), style, not is_digit)

    def on_element(self, token: re.Match[str]) -> None:
        self.formula(*token.span(token.lastgroup or 0))

    def on_display(self, token: re.Match[str]) -> None:
        self.gap(" ", token.start())
        self.on_element(token)
        self.gap(" ", token.end())

    def on_round(self, token: re.Match[str]) -> int | None:
        start = token.start()
        if not self.has_bracketed_formulas:
            self.emit(token[0][:2] if self.syntax == "html" else token[0][1], (start, start + 2))
            return start + 2
        (self.on_element if token.lastgroup == "round" else self.on_display)(token)
        return None

    on_square = on_round

    def on_dollar(self, token: re.Match[str]) -> int | None:
        """Read the formula that a dollar sign opens, or else copy the sign as money."""
        if pair := _IN_DOLLARS.match(self.source, token.start(), token.endpos):
            body, is_price = pair[1], self.source[pair.end() : pair.end() + 1].isdigit()
            is_formula = _COMMAND.search(body) or (_PLAIN_FORMULA.fullmatch(body) and not is_price)
            if is_formula and not _PROSE.search(body):
                self.formula(*pair.span(1))
                self.gap(" " * is_price, pair.end())
                return pair.end()
        self.copy(token.span())
        return None

    def on_script(self, token: re.Match[str]) -> None:
        self.formula(*token.span())

    def on_setting(self, token: re.Match[str]) -> None:
        if re.match(r"\\begin\s*\{tabular", token[0]):
            self.open_table("tex", token.start())
            self.next_cell(token.end())
        elif self.is_in("tex") and token[0] == r"\end{tabular}":
            self.close_table(token.end())
        elif self.is_in("tex") and (span := re.match(r"\\multi(\w+)\{(\d{1,3})\}", token[0])):
            cell, count = self.out.cells[-1], max(1, int(span[2]))
            wider = span[1] == "column"
            self.out.cells[-1] = (
                cell._replace(columns=count) if wider else cell._replace(rows=count)
            )
            self.tables[-1].column += (count - 1) * wider
        self.gap(" ", token.start())

    def on_ampersand(self, token: re.Match[str]) -> None:
        if not self.is_in("tex"):
            self.emit(token[0][0], token.span())
            return
        if token[0] != "&":
            self.next_row()
            self.gap("\n", token.start())
        self.next_cell(token.end())

    def on_command(self, token: re.Match[str]) -> None:
        self.braces.append(is_markup := token[0] != "{" or self.is_in("tex"))
        if not is_markup:
            self.copy(token.span())

    def on_brace(self, token: re.Match[str]) -> None:
        if not (self.braces and self.braces.pop()):
            self.copy(token.span())
