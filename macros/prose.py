"""Splits a page's text into its macros' tags and the Markdown around them.

Each tag is swapped for a mark before the Markdown is parsed. Where the mark comes out says whether
the tag stands in prose, a heading or code.
"""

import re
from dataclasses import dataclass

from macros.calls import read_call
from macros.checks.markup import Block, Document, without_comments
from macros.checks.page import Call
from macros.checks.text import BRANCH, END, GAP, MARKS, Form, as_read, mark
from macros.context import MacroError

_TAG = re.compile(
    r"\{%-?\s*raw\s*-?%\}(?P<raw>.*?)\{%-?\s*endraw\s*-?%\}"
    r"|\{\{(?P<expression>(?:[^{}\n]++|(?!\{\{|\n\s*\n).)*?\}?)\}\}"
    r"|\{%-?\s*(?P<keyword>\w*)(?P<negation>\s+not\b)?(?P<rest>(?:(?!\{%|\n\s*\n).)*?)-?%\}",
    re.DOTALL,
)
_LOOKS_LIKE_CALL = re.compile(r"\s*\w+\(")
_BRANCHES = ("if", "elif", "else", "endif")


@dataclass
class Tag:
    line: int
    mark: str
    statement: str
    """Such as `if not` or `endcall`. Empty for {{ }}."""
    call: Call | None = None
    error: MacroError | None = None
    form: Form = "prose"


class Prose:
    def __init__(self, text: str, first_line: int, plain: bool) -> None:
        self.source = without_comments(text)
        self._lines = [first_line]
        """The line in the file of each line of the Markdown."""
        self._markdown: list[str] = []
        self._alone: dict[str, int] = {}
        tags = self._swap_tags()
        markdown = "".join(self._markdown)
        document = Document([Block(0, as_read(markdown))]) if plain else Document.parse(markdown)
        self.blocks = document.blocks
        for block in self.blocks:
            self._locate(block)

        self.pieces: list[str | Tag] = []
        end = 0
        for found, tag in tags:
            self.pieces.append(self.source[end : found.start()])
            end = found.end()
            if not tag:
                self.pieces.append(found["raw"])
                continue
            in_code = document.forms.get(tag.mark) == "text"
            in_code |= self._alone.get(tag.mark) in document.code_lines
            tag.form = "text" if plain or in_code else document.forms.get(tag.mark, "bare")
            is_ours = not in_code or _is_ours_in_code(found)
            self.pieces.append(tag if is_ours else found[0])
            end += is_ours and tag.mark in self._alone
        self.pieces.append(self.source[end:])

    def _locate(self, block: Block) -> None:
        rows = dict(enumerate(block.text.split("\n"), block.line))
        block.lines = [self._lines[min(row, len(self._lines) - 1)] for row in rows]
        branches = self._alone.values()
        block.text = "\n".join(BRANCH * (row in branches) + text for row, text in rows.items())

    def _swap_tags(self) -> list[tuple[re.Match[str], Tag | None]]:
        tags: list[tuple[re.Match[str], Tag | None]] = []
        line, end = self._lines[0], 0
        for found in _TAG.finditer(self.source):
            line = self._write(MARKS.sub(GAP, self.source[end : found.start()]), line)
            end = found.end()
            if found["raw"] is not None:
                tags.append((found, None))
                self._write(re.sub("[{}]", " ", found["raw"]), line)
            else:
                tag = _read_tag(found, line, mark(len(tags)))
                tags.append((found, tag))
                # A statement alone on its line takes the line with it, so splits no list or table.
                around = self.source[found.start() - 1 : found.start()] + self.source[end : end + 1]
                if tag.statement and around == ("\n\n" if found.start() else "\n"):
                    self._alone[tag.mark] = len(self._lines) - 1
                    line, end = line + 1, end + 1
                    self._lines[-1] = line + found[0].count("\n")
                elif tag.error:
                    # It may be two pieces of code that only look like one tag.
                    self._markdown.append(tag.mark + _if_code(found[0]))
                else:
                    words = tag.call.words if tag.call else ""
                    self._markdown.append(tag.mark + (words and words + END))
            line += found[0].count("\n")
        self._write(MARKS.sub(GAP, self.source[end:]), line)
        return tags

    def _write(self, text: str, line: int) -> int:
        breaks = text.count("\n")
        self._markdown.append(text)
        self._lines += range(line + 1, line + 1 + breaks)
        return line + breaks


def _read_tag(found: re.Match[str], line: int, its_mark: str) -> Tag:
    keyword, expression = found["keyword"], found["expression"] or found["rest"] or ""
    tag = Tag(line, its_mark, (keyword or "") + (" not" if found["negation"] else ""))
    if keyword not in ("else", "endif", "endcall") or expression.strip():
        try:
            tag.call = read_call(keyword, expression, line)
        except MacroError as error:
            tag.error = error
    return tag


def _if_code(tag: str) -> str:
    return re.sub("[{}\n]", " ", tag) if "`" in tag else ""


def _is_ours_in_code(found: re.Match[str]) -> bool:
    """Tell our macros from other programs' braces in code, such as ${{ github.ref }}."""
    if found["expression"] is not None:
        return bool(_LOOKS_LIKE_CALL.match(found["expression"]))
    return found["keyword"] in _BRANCHES
