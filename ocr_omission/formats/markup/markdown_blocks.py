"""Markdown's blocks: quotes, lists, headings, code, tables of pipes and front matter."""

import re
from functools import cached_property

from ocr_omission.formats.markup.markdown_inline import NOTE, InlineScanner
from ocr_omission.formats.markup.markdown_line import IN_QUOTE, Line
from ocr_omission.formats.markup.printout import TICKED, UNTICKED, Element, Syntax

_ITEM = re.compile(r"(?:[-+*](?=[ \t]+\S)|(?P<number>\d{1,9})[.)](?=[ \t]))")
_QUOTE = re.compile(r">(?![\d=.,$€£±−-])|>(?=--)")
_HEADING = re.compile(r"#{1,6}(?!\S)")
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+(?!.*~))[ \t]*+([\w+#-]*+)")
# LlamaParse marks a blank page, and GitHub has kinds of quote.
_SILENT = re.compile(r"[-=:|+_* \t]{3,}+$|NO_CONTENT_HERE\s*$|\[![A-Z]{3,9}\]\s*$")
_DELIMITER_ROW = re.compile(r"(?=.*\|)[ \t>]*+\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*")
_GRID_RULE = re.compile(r"\+(?:[-=:]++\+)++[ \t]*+$")
_HEADLESS_ROW = re.compile(r"(?=.*[^-:| ])\|[^|]*+\|.*\|")
_CELL = re.compile(r"((?:\\.|[^\\|]|\\$)*+)(?:\||$)")
_KEY = r"""(?:[^\W\d][\w .$/-]*+|"[^"\n]*+"|'[^'\n]*+'):(?!\S).*\n"""
_FRONT_MATTER = (
    rf"---[ \t]*\r?\n(?:#.*\n|[ \t\r]*\n)*+{_KEY}(?:{_KEY}|(?:[ \t#\]}}]|- ).*\n|\r?\n)*+"
    r"(?:---|\.\.\.)(?!\S)|\+\+\+\r?\n(?=[\w-]+ *=)(?:(?!\+\+\+).*\n)++\+\+\+(?!\S)"
)
# olmOCR opens each page with some. Other lines between two rules are a page's text.
_PAGE_MATTER = r"---\r?\n(?:[a-z_]+: .*\n)++---(?!\S)"
# Marker writes a paragraph on what a model saw in a picture.
_DESCRIPTION = re.compile(r"Image /page/\d+/\w+/\d+ description:")

_CODE_INDENT = 4
_DEEPEST = 50


class MarkdownScanner(InlineScanner):
    def __init__(self, source: str, syntax: Syntax) -> None:
        super().__init__(source, syntax)
        self.containers: list[int] = []
        self.counts: dict[int, int] = {}
        """How far each open list has got, by its indent."""
        self.in_paragraph = self.in_code = self.after_blank = False
        self.wrapped = self.had_stray_fence = False
        self.text_start = self.after_wrapper = self.reply_start = 0

    @cached_property
    def last_table_end(self) -> int:
        return max(map(self.source.rfind, ("</table", "</TABLE", r"\end{tabular")))

    def read(self) -> None:
        self.scan(self.blocks(0), len(self.source))

    def opens_block(self, at: int) -> bool:
        return at == self.text_start

    def on_newline(self, token: re.Match[str]) -> int:
        self.emit("\n", token.span())
        return self.blocks(token.end() - (token[0][-1] == "\f"))

    def blocks(self, at: int) -> int:
        """Read blocks from the start of a line, and return where the next running text starts."""
        while at < len(self.source):
            line = Line(self.source, at)
            if line.turns_page and line.start == line.stop:
                at = line.following
                continue
            continued = line.enter(self.containers)
            if "pre" in self.depths:
                return line.at
            following = self.block(line, continued)
            self.in_paragraph, self.after_blank = following is None, line.at == line.stop
            if following is None:
                self.text_start = line.at
                return line.at
            self.gap("\n", line.stop)
            at = following
        return at

    def block(self, line: Line, continued: int) -> int | None:
        """Read a line, and say where to go on. None leaves the rest of it, as running text."""
        if self.is_in("pipes"):
            if line.match(_GRID_RULE):  # as Pandoc draws between rows
                self.extend_table(line.stop)
                return line.following
            # A row may open with what looks like a list's marker, or lack its item's indent.
            left = self.containers[continued:]
            has_left = left and (IN_QUOTE in left or line.match(_ITEM))
            if "|" in line.rest and not (has_left or line.rest.startswith("> |")):
                return self.pipe_row(line)
            self.close_table(line.start)
        is_blank = not line.rest.strip()
        outer, self.containers = self.containers, self.containers[:continued]
        if not (is_blank or self.tables):
            self.open_containers(line)
        following = self.blank(line) if is_blank else self.leaf(line)
        if following is None and self.in_paragraph:  # It needs no marks to go on.
            self.containers = outer
        self.is_quoted = IN_QUOTE in self.containers
        return following

    def open_containers(self, line: Line) -> None:
        while len(self.containers) < _DEEPEST and not line.match(_SILENT):
            item = line.match(_ITEM)
            # Parsers indent a list by any amount.
            if self.is_code(line) and (self.in_code or not item):
                return
            if item:
                self.list_item(line, item)
            elif line.match(_QUOTE):
                self.containers.append(IN_QUOTE)
                self.sign(line.at)
                line.pass_quote()
            elif line.rest.startswith("[^") and (note := line.match(re.compile(f"{NOTE}:"))):
                self.on_note(note)
                self.gap(" ", note.end())
                self.containers.append(_CODE_INDENT)
                line.advance(note.end())
                line.margin = line.column
            else:
                if self.after_blank and line.at == line.start:
                    self.counts = {}
                return
            self.in_paragraph = False
            self.openers.clear()

    def list_item(self, line: Line, item: re.Match[str]) -> None:
        self.counts = {indent: n for indent, n in self.counts.items() if indent <= line.column}
        count = self.counts.get(line.column, int(item["number"] or 1) - 1) + 1
        self.out.items.setdefault(len(self.out.runs), count)
        self.counts[line.column] = count
        marker_end = line.column + len(item[0])
        line.advance(item.end())
        if item["number"]:
            self.copy((item.start(), line.at))
        elif item[0] != "*":
            self.sign(item.start())
        # Parsers keep the wide space after a marker, which by the specification opens code.
        margin = line.column if line.column - marker_end <= _CODE_INDENT else marker_end + 1
        self.containers.append(margin - line.margin)
        line.margin = line.column
        if line.rest.startswith(("[ ]", "[x]", "[X]")) and line.rest[3:4].isspace():
            self.emit(UNTICKED if line.rest[1] == " " else TICKED, (line.at, line.at + 3))
            self.gap(" ", line.at + 3)
            line.advance(line.at + 3)
            line.margin = line.column

    def sign(self, at: int) -> None:
        """Keep a list's or quote's marker as optional text before a number, as it may be a sign."""
        if self.source[at + 1 : at + 2].isspace() and self.source[at + 2 : at + 3].isdigit():
            self.copy((at, at + 1), "unprinted")
            self.gap(" ", at + 1)

    def is_code(self, line: Line) -> bool:
        if line.indent < _CODE_INDENT or self.in_paragraph or self.tables:
            return False
        return not (self.elements[-1].name in self.closed and line.rest.startswith("<"))

    def blank(self, line: Line) -> int:
        self.openers.clear()
        self.close("description")
        self.close_unclosed()
        if self.tables and self.is_broken_off(line.following):
            self.close_table(line.start)
            self.close("table")
        return line.following

    def close_unclosed(self) -> None:
        """Close any <span> or <p> that is still open at a paragraph's end, and has no end tag."""
        while (name := self.elements[-1].name) in ("p", "span") and name not in self.closed:
            self.close(name)

    def is_broken_off(self, at: int) -> bool:
        """Say whether the table ends before this paragraph, as in a reply that was cut short."""
        is_in_cell = self.cell is not None and at < self.last_table_end
        return not is_in_cell and bool(re.compile(r"[ \t]*+[^<\s\\]").match(self.source, at))

    def leaf(self, line: Line) -> int | None:
        self.is_quoted = IN_QUOTE in self.containers
        was_in_code, self.in_code = self.in_code, False
        is_code = self.is_code(line)
        if not (self.tables or (is_code and was_in_code)) and self.opens_table(line):
            return self.pipe_row(line)
        if is_code:
            self.in_code = True
            self.literal(line.at, line.stop)
            return line.following
        if line.rest.startswith(("---", "+++")) and (matter := self.front_matter(line)):
            return matter.end()
        if fence := line.match(_FENCE):
            return self.fence(line, fence[1], fence[2].lower())
        if label := line.match(_DESCRIPTION):
            self.open(Element("description", "unprinted"))
            line.advance(label.end())
        if self.tables:
            return None
        if line.match(_SILENT):
            return line.following
        if self.in_paragraph and line.rest.rstrip() in ("=", "==", "--"):
            self.copy((line.at, line.stop), "unprinted")  # a heading's underline, or a sign
            return line.following
        if definition := self.definitions.get(line.at):
            is_text = self.in_paragraph and "data:image/" not in definition[2][:20]
            return None if is_text else Line(self.source, definition.end()).following
        if heading := line.match(_HEADING):
            # Marks that close it, or Pandoc's name for it.
            ending = re.compile(r"(?<=[ \t])(?:#++|\{#[\w:.-]++\})[ \t]*+$")
            end = ending.search(self.source, heading.end(), line.stop)
            line.advance(heading.end())
            if line.rest.startswith("- "):  # MinerU's sign for any bullet
                self.copy((line.at, line.at + 1), "unprinted")
                line.advance(line.at + 1)
                self.gap(" ", line.at)
            self.openers.clear()
            self.scan(line.at, end.start() if end else line.stop)
            self.openers.clear()
            return line.following
        return None

    def front_matter(self, line: Line) -> re.Match[str] | None:
        if re.compile(r"\s*+").fullmatch(self.source, self.reply_start, line.at):
            return re.compile(_FRONT_MATTER).match(self.source, line.at)
        turns_page = "\f" in self.source[max(0, line.at - 5) : line.at]
        return re.compile(_PAGE_MATTER).match(self.source, line.at) if turns_page else None

    def fence(self, opening: Line, mark: str, language: str) -> int:
        """Read a fence as literal code, unless a language model put it around its whole reply."""
        start = opening.following
        if self.wrapped and not language:
            self.wrapped, self.after_wrapper = False, start
            return start
        opens_reply = re.compile(r"\s*+").fullmatch(self.source, self.after_wrapper, opening.start)
        if language in ("markdown", "md") or (language == "html" and opens_reply):
            self.wrapped, self.reply_start = True, start
            return start
        lines, following = self.fenced(opening, mark)
        if following is None and not (language or self.had_stray_fence):
            self.had_stray_fence = True  # Models also close a fence that they never opened.
            return start
        stop = lines[-1].following if lines else start
        if language == "math":
            self.formula(lines[0].at if lines else start, stop)
        else:
            self.out.code.append((start, stop))
            for line in lines:
                self.copy((line.at, line.stop), "code")
                self.emit("\n", (line.stop, line.following), "code")
        return following or len(self.source)

    def fenced(self, opening: Line, mark: str) -> tuple[list[Line], int | None]:
        """Return a fence's lines and where to go on, which is None if nothing ends it."""
        lines: list[Line] = []
        at = opening.following
        while at < len(self.source):
            line = Line(self.source, at)
            if line.start < line.stop or not line.turns_page:
                if line.enter(self.containers) < len(self.containers):
                    return lines, at
                is_closing = line.rest.startswith(mark) and not line.rest.rstrip().strip(mark)
                if is_closing and line.indent < max(_CODE_INDENT, opening.indent + 1):
                    return lines, line.following
            lines.append(line)
            at = line.following
        return lines, None

    def opens_table(self, line: Line) -> bool:
        if "|" not in line.rest:
            return False
        is_header = _DELIMITER_ROW.fullmatch(Line(self.source, line.following).rest)
        return bool(is_header or _HEADLESS_ROW.fullmatch(line.rest.strip()))

    def pipe_row(self, line: Line) -> int:
        text, table = line.rest.rstrip(), self.tables[-1] if self.tables else None
        if table:
            # Further down, "| - | - |" is a row of nils.
            is_first = table.row == 0 and table.delimiter_row is None
            if ("---" in text or is_first) and _DELIMITER_ROW.fullmatch(text):
                table.delimiter_row = table.row
                self.extend_table(line.stop)
                return line.following
            below = Line(self.source, line.following).rest
            is_header = "---" in below and _DELIMITER_ROW.fullmatch(below)
            if is_header and table.delimiter_row not in (None, table.row):
                self.close_table(line.start)
        if not self.tables:
            self.open_table("pipes", line.at)
        self.extend_table(line.stop)
        self.next_row()
        depth = len(self.elements)
        for cell in _CELL.finditer(self.source, line.at + (text[0] == "|"), line.at + len(text)):
            self.next_cell(cell.start())
            self.scan(*cell.span(1))
            while len(self.tables) > 1:
                self.close_table(cell.end(1))
            while len(self.elements) > depth:
                self.close(self.elements[-1].name)
        self.end_cell()
        return line.following
