"""What Markdown and HTML print, and where each character of that is written.

Markup must never pass for a page's words. No parser of either gives places within a line, and they
swallow what is printed: the numbers of a list, a table's surplus cells, "Dear <Name>".
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from typing import Literal

from ocr_omission.formats import tex
from ocr_omission.model.words import Cell, Span, Style

Syntax = Literal["plain", "markdown", "html", "tex"]

# A form feed, and what DeepSeek-OCR, Azure, Docling, PyMuPDF4LLM and Marker write between pages.
PAGE_MARK = re.compile(
    r"\f|<--- Page Split --->|<!-- ?(?i:page[ _-]?break) ?-->|--- end of page[\w.]*=\d+ ---"
    r"|\{(?<![^\n]\{)\d+\}-{20,}"
)
TICKED, UNTICKED = "☑", "☐"
BOXES = re.compile("[☐-☒□■✓✔]")

_LINE = re.compile(r"([^\n\r\f]*)\f*(?:\r\n?|\n)?")
_FRONT_MATTER = re.compile(r"---\r?\n(?:[a-z_]+: .*\n)+---(?!\S)")
_FENCE = re.compile(r"[ \t]*(`{3,}+|~{3,}+)[ \t]*+([\w+#-]*+)[^`~]*")
_RULE = re.compile(r"[ \t]*+[-=:|+_* \t]{3,}")
_DELIMITER_ROW = re.compile(r"(?=.*\|)[ \t]*+\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*")
_HEADLESS_ROW = re.compile(r"(?=.*[^-:| ])\|[^|]*+\|.*\|")
_CELL = re.compile(r"((?:\\.|[^\\|]|\\$)*+)(?:\||$)")
_BLOCK_MARK = re.compile(
    r"[ \t]*+(?:#{1,6}(?!\S)|>+(?![^\s>])|[-+*](?:[ \t]+\[(?P<task>[ xX])\])?(?=[ \t]+\S))"
)
_ITEM = re.compile(r"([ \t]*+)(?:[-+*]|(\d{1,9})[.)])[ \t]")
_DEFINITION = re.compile(r'\[([^\]^]+)\]: \S+(?: +"[^"]*")?\s*')
_FILE_NAME = re.compile(r"\S+\.(?:png|jpe?g|gif|webp|svg)|image|", re.IGNORECASE)

_LONGEST = 3000
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
_ATTRIBUTE = re.compile(rf"([\w:.-]++)(?:\s*=\s*({_VALUE}))?")
_FLAGS = "checked|disabled|selected|readonly|required|nowrap|open|hidden|reversed|border"
_ROUND = rf"\\\((?P<round>(?:\\[^()]|[^\\]){{1,{_LONGEST}}}+)\\\)"
_SQUARE = rf"\\\[(?P<square>(?:\\[^\[\]]|[^\\]){{1,{_LONGEST}}}+)\\\]"
_IN_BRACKETS = re.compile(f"{_ROUND}|{_SQUARE}", re.DOTALL)
_IN_DOLLARS = re.compile(rf"\$((?:\\.|[^$\\\n]){{1,{_LONGEST}}}+)\$")
_COMMAND = re.compile(r"\\[a-zA-Z%$]|[\^_] ?\{|\^|\{,\}")
_PLAIN_FORMULA = re.compile(r"(?!.*[^\W\d]{2})[-\w(.][-+=/<>\w(),.' ]*(?<=[\w)'])")
_PROSE = re.compile(r"</?\w+[ >]| \| |^[\d.,]+\W? [^\W\d]{2}")
# Azure's Markdown keeps a page's running text in comments.
_FURNITURE = re.compile(r'Page(?:Header|Footer|Number)="(.*)"')

# None of these may hold its own start, so that an unclosed one costs no search to the end.
_HTML_TOKENS = (
    r"(?P<comment><!--(?:(?!<!--|-->).)*+-->)"
    r"|(?P<nothing>(?i:<(?P<mute>style|script|head|template|annotation(?:-xml)?)(?=[\s>])"
    r"(?:(?!</?(?P=mute)[\s>]).)*+</(?P=mute)>|<!doctype[^<>]*>)"
    r"|<\?xml[^<>]*>|<[|｜][^<>\n]{1,40}[|｜]>|<loc_\d+>)"
    r"|<img>(?P<description>[^<]*+)</img>"
    rf"|<math\b[^<>]*>(?P<element>(?:[^<]|<(?![a-z/])){{1,{_LONGEST}}}+)</math>"
    rf"|(?P<tag></?(?P<name>[a-zA-Z][\w:-]*+)(?P<attributes>(?:\s*+[\w:.-]++\s*+=\s*+{_VALUE}"
    r"|\s++(?:FLAG)(?![^\s/>]))*+)\s*+/?>)"
    r"|(?P<entity>&#?\w{1,32};)|(?P<newline>\f*+(?:\r\n?|\n)|\f++)"
    rf"|\$\$(?P<display>(?:\\.|[^$\\]){{1,{_LONGEST}}}+)\$\$|{_ROUND}|{_SQUARE}|(?P<dollar>\$)"
)
_MARKDOWN_TOKENS = (
    r"|(?P<remark>\*{0,2}(?:==> picture \[[\d x]+\] intentionally omitted <=="
    r"|-{5} (?:Start|End) of picture text -{5})\*{0,2})"
    r"|!\[(?P<alt>(?:[^\[\]]|\[[^\[\]]*+\])*+)\](?:\((?:[^()\n]|\([^()\n]*+\))*+\)|\[[^\[\]\n]*+\])"
    r"|\[\^(?P<note>[\w*†‡-]{1,20})\](?:(?<=\]):(?= ))?"
    r"|(?P<reference>\]\[[^\[\]\n^]{1,99}\])|(?P<link>\[)|(?P<target>\]\((?:[^()\s]|\([^()\s]*+\))*+(?:\s+\"[^\"\n]*\")?\))"
    r"|<(?P<address>[a-z]{2,8}:[^\s<>]++|[\w.+-]++@[\w.-]++)>"
    # Nobody emphasises the middle of 2*3*4 or a*b*c.
    r"|(?P<operator>(?<=\d)[*~`]++(?=\d)|(?<=[A-Za-z\d])\*(?=[A-Za-z\d]))"
    r"|(?P<ticks>`++)(?:(?P<code>[^`\n]++)(?P=ticks)(?!`))?|(?P<emphasis>\*++|_++|~~++)"
    r"|:(?P<selection>(?:un)?selected):|(?P<script>\^\{[^{}\n]{1,200}\})"
    rf"|(?P<setting>{tex.SETTINGS}|\\(?:hline|(?:top|mid|bottom)rule))|(?P<ampersand>&|\\\\)"
    r"|(?P<command>\\[a-zA-Z]++\*?\{|\{)|(?P<brace>\})|\\(?P<escape>[!-/:-@\[-`{-~]|(?=\r?\n))"
)
_TOKENS = {
    "html": r"(?=[<&\n\r\f$\\])(?:" + _HTML_TOKENS.replace("FLAG", r"[\w:.-]++") + ")",
    # Without a value for each attribute, "x<b and y>d" is likelier to be text.
    "markdown": r"(?=[<&\n\r\f$\\*=!\[\]~`_:^{}-])(?:"
    + _HTML_TOKENS.replace("FLAG", _FLAGS)
    + _MARKDOWN_TOKENS
    + ")",
}

_WITHIN_A_WORD = re.compile(
    r"[abisu]|abbr|code|del|em|font|ins|mark|small|span|strike|strong|su[bp]|wbr|ix:\w+"
    r"|m(?:[inos]|row|text|style|su[bp]|subsup|frac|sqrt|root|over|under|underover)|semantics"
)
_BETWEEN_LINES = re.compile(
    r"br|caption|div|figure|figcaption|h[1-6r]|li|[dou]l|d[dt]|p|pre|table|tr|nl|otsl|"
    r"article|aside|blockquote|details|summary|footer|header|main|nav|section"
)
# Of OTSL, in which some models write tables: cells, and those that continue the one to the left,
# the one above, or both.
_OTSL_CELLS, _OTSL_SPANS = ("fcel", "ecel", "ched", "rhed", "srow"), ("lcel", "ucel", "xcel")
OTSL_TAGS = (*_OTSL_CELLS, *_OTSL_SPANS)
_EMPTY = {"br", "hr", "img", "input", "meta", "link", "col", "wbr", "nl", *OTSL_TAGS}
_BETWEEN_WORDS = {"body", "center", "colgroup", "html", "td", "th", "tbody", "thead", "tfoot"}
_STYLES: dict[str, Style] = {
    **{"sup": "raised", "sub": "lowered", "math": "formula", "pre": "code", "code": "code"},
    **{"s": "struck", "del": "struck", "strike": "struck"},
}
_CSS: dict[str, Style] = {"line-through": "struck", "align:super": "raised", "align:sub": "lowered"}
_MATHML: dict[tuple[str, int], Style] = {
    **{("msup", 2): "raised", ("msubsup", 3): "raised"},
    **{("msub", 2): "lowered", ("msubsup", 2): "lowered"},
}
_STRENGTH = ("", "code", "formula", "lowered", "raised", "struck", "unprinted").index
# MinerU follows a picture with its kind and what a model saw in it. Marker writes a paragraph.
_DESCRIBED = re.compile(r"\s*<summary>[a-z_ ]{1,40}</summary>")
_DESCRIPTION = re.compile(r"Image /page/\d+/\w+/\d+ description:")


@dataclass(slots=True)
class Run:
    """Printed text, and the stretch of the source that gives it."""

    text: str
    start: int
    stop: int
    style: Style = ""
    cell: int | None = None
    """Its position in `Printout.cells`."""
    fixed: bool = False
    """Other words cannot be written in its place."""


@dataclass
class Printout:
    runs: list[Run] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    tables: list[Span] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    """Where nothing is markup, and so nothing can be escaped."""
    items: dict[int, int] = field(default_factory=dict)
    """For the run at which an item of a list starts, the item's place in that list."""

    @property
    def text(self) -> str:
        """With a row of a table on one line, and without what a parser added."""
        parts, style = [], ""
        for run in self.runs:
            if run.style != style and {run.style, style} & {"raised", "lowered", "unprinted"}:
                parts.append(" ")
            style = run.style
            parts.append("" if style == "unprinted" else run.text)
        return "".join(parts)


def printout_of(source: str, syntax: Syntax) -> Printout:
    # Blanks of the same length keep every place.
    source = PAGE_MARK.sub(lambda mark: "\f" * len(mark[0]), source).replace("\0", " ")
    if syntax == "plain":
        return Printout([Run(_with_newlines(source), 0, len(source))], code=[(0, len(source))])
    scanner = _Scanner(source, syntax)
    if syntax == "tex":
        scanner.formula(0, len(source))
    else:
        scanner.scan(0, len(source), by_lines=syntax == "markdown")
    while scanner.tables:
        scanner.close_table(len(source))
    return scanner.out


@dataclass
class _Table:
    number: int
    kind: Literal["html", "pipes", "otsl", "tex"]
    row: int = -1
    column: int = 0
    cell: int | None = None
    above: dict[int, int] = field(default_factory=dict)
    """The last cell that began in each column."""
    delimiter_row: int | None = None
    """The last row under which one stood."""


@dataclass(slots=True)
class _Element:
    name: str
    style: Style = ""
    children: int = 0
    numbering: tuple[int, str] | None = None
    """Of a list: the next number, and its type."""


class _Scanner:
    """One pass over the source. A kind of token is handled by the method `on_KIND`."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        self.source, self.syntax, self.out = source, syntax, Printout()
        self.tables: list[_Table] = []
        self.elements = [_Element("")]
        self.open_names: Counter[str] = Counter()
        self.openers: dict[str, list[int]] = {}
        """The runs of marks that are text, unless they are closed within the paragraph."""
        self.braces: list[bool] = []
        self.counts: dict[int, int] = {}
        """How far each open list of Markdown has got, by its indent."""
        self.labels = {*re.findall(r"\]\[([^\[\]\n]+)\]", source)}
        self.labels &= {*re.findall(r"(?m)^\[([^\[\]\n]+)\]: \S+(?: +\".*)?\s*?$", source)}
        self.unclosed_fences: set[str] = set()
        self.last_table_end = max(map(source.rfind, ("</table", "</TABLE", r"\end{tabular")))
        self.wrapped = False
        self.after_wrapper = self.after_picture = 0
        self.closed = {name.lower() for name in re.findall(r"</([\w:-]+)", source)}
        # \(5\) is also how Markdown escapes a negative's parentheses. The rest of the text decides.
        bodies = (match[match.lastindex or 0] for match in _IN_BRACKETS.finditer(source))
        self.has_bracketed_formulas = any(map(_COMMAND.search, bodies))

    def emit(self, text: str, span: Span, style: Style = "", fixed: bool = False) -> None:
        if outer := self.elements[-1].style:
            style, fixed = max(style, outer, key=_STRENGTH), fixed or "math" in self.open_names
        cell = self.tables[-1].cell if self.tables else None
        self.out.runs.append(Run(text, *span, style, cell, fixed or style == "unprinted"))

    def copy(self, span: Span, style: Style = "", fixed: bool = False) -> None:
        if span[0] < span[1]:
            self.emit(self.source[span[0] : span[1]], span, style, fixed)

    def gap(self, text: str, at: int) -> None:
        self.emit(text, (at, at))

    def literal(self, start: int, stop: int) -> None:
        self.out.code.append((start, stop))
        self.emit(_with_newlines(self.source[start:stop]), (start, stop), "code")

    def formula(self, start: int, stop: int) -> None:
        body = self.source[start:stop]
        for text, at, style in tex.symbols_of(unescape(body) if ";" in body else body):
            # Only a digit is the same in TeX as in words, and so can be rewritten.
            is_digit = (
                text.isdigit() and self.source.startswith(text, start + at) and ";" not in body
            )
            self.emit(text, (start + at, start + at + is_digit * len(text)), style, not is_digit)

    def scan(self, at: int, stop: int, by_lines: bool = False) -> None:
        search = re.compile(_TOKENS[self.syntax], re.DOTALL).search
        at = self.blocks(at) if by_lines else at
        while token := search(self.source, at, stop):
            self.copy((at, token.start()))
            at = getattr(self, f"on_{token.lastgroup}")(token) or token.end()
            if by_lines and token.lastgroup == "newline":
                at = self.blocks(at)
        self.copy((at, stop))

    # Markdown's blocks

    def blocks(self, at: int) -> int:
        """From the start of a line, to where the next running text starts."""
        while at < len(self.source):
            start, stop, following = self.line(at)
            text = self.source[start:stop]
            if not text and start > at:  # a page's mark on a line of its own
                at = following
                continue
            if "|" in text and self.pipe_row(start, stop, following):
                at = following
                continue
            if self.tables and self.tables[-1].kind == "pipes":
                self.tables.pop()
            if not text.strip():
                self.openers.clear()
                self.close("description")
                if self.tables and self.is_broken_off(following):
                    self.close_table(start)
            elif (
                matter := _FRONT_MATTER.match(self.source, start) if start > at or not at else None
            ):
                following = matter.end()
            elif fence := _FENCE.fullmatch(text):
                following = self.fence(fence[1], fence[2].lower(), start, following)
            elif label := _DESCRIPTION.match(text):
                self.open(_Element("description", "unprinted"))
                return start + label.end()
            elif self.tables or not (_RULE.fullmatch(text) or self.is_definition(text)):
                return self.block_marks(start, stop)
            self.gap("\n", stop)
            at = following
        return at

    def is_definition(self, line: str) -> bool:
        """Of a link or a picture. A list of references may be printed in the same way."""
        match = _DEFINITION.fullmatch(line)
        return match is not None and (match[1] in self.labels or "data:image/" in line[:200])

    def is_broken_off(self, at: int) -> bool:
        """Whether the table ends before this paragraph, as in a reply that ran out of tokens."""
        is_in_cell = self.tables[-1].cell is not None and at < self.last_table_end
        return not is_in_cell and bool(re.compile(r"[ \t]*+[^<\s\\]").match(self.source, at))

    def line(self, at: int) -> tuple[int, int, int]:
        """Its start, its end, and the start of the next."""
        while self.source.startswith("\f", at):
            at += 1
        line = _LINE.match(self.source, at)
        assert line
        return at, line.end(1), line.end()

    def block_marks(self, at: int, stop: int) -> int:
        if item := _ITEM.match(self.source, at, stop):
            indent = len(item[1])
            self.counts = {depth: n for depth, n in self.counts.items() if depth <= indent}
            count = self.counts[indent] + 1 if indent in self.counts else int(item[2] or 1)
            self.out.items[len(self.out.runs)] = self.counts[indent] = count
        elif self.source.endswith(("\n\n", "\n\r\n"), 0, at) and not self.source[at].isspace():
            self.counts = {}
        while not self.tables and (mark := _BLOCK_MARK.match(self.source, at, stop)):
            at = mark.end()
            self.openers.clear()
            if mark["task"]:
                self.emit(UNTICKED if mark["task"] == " " else TICKED, (at - 3, at))
            elif mark[0][-1] in "-+>" and self.source[at + 1 : at + 2].isdigit():
                self.copy((at - 1, at), "unprinted")  # It may be the number's sign.
        return at

    def fence(self, mark: str, language: str, start: int, following: int) -> int:
        """Code is literal. But language models put a fence around their whole reply."""
        if self.wrapped and not language:
            self.wrapped, self.after_wrapper = False, following
            return following
        opens_reply = language == "html" and re.compile(r"\s*").fullmatch(
            self.source, self.after_wrapper, start
        )
        if opens_reply or language in ("markdown", "md"):
            self.wrapped = True
            return following
        closing = re.compile(rf"(?<![^\n\f])[ \t]*+{mark[0]}{{{len(mark)},}}+[ \t]*+(?![^\r\n\f])")
        if mark in self.unclosed_fences or not (end := closing.search(self.source, following)):
            self.unclosed_fences.add(mark)
            return following
        (self.formula if language == "math" else self.literal)(following, end.start())
        return end.end()

    def pipe_row(self, start: int, stop: int, following: int) -> bool:
        text = self.source[start:stop].strip()
        if self.tables and self.tables[-1].kind != "pipes":
            return False
        table = self.tables[-1] if self.tables else None
        # Further down, "| - | - |" is a row of nils.
        if table and _DELIMITER_ROW.fullmatch(text) and ("---" in text or self.is_first(table)):
            table.delimiter_row = table.row
            self.out.tables[table.number] = self.out.tables[table.number][0], stop
            return True
        below = self.source[slice(*self.line(following)[:2])]
        is_header = bool(_DELIMITER_ROW.fullmatch(below))
        if table and is_header and "---" in below and table.delimiter_row not in (None, table.row):
            self.tables.pop()
        elif not (table or is_header or _HEADLESS_ROW.fullmatch(text)):
            return False
        start = self.source.index(text[0], start)
        table = self.tables[-1] if self.tables else self.open_table("pipes", start)
        self.out.tables[table.number] = self.out.tables[table.number][0], stop
        self.next_row()
        depth = len(self.tables)
        for cell in _CELL.finditer(self.source, start + (text[0] == "|"), start + len(text)):
            self.next_cell(cell.start())
            self.scan(*cell.span(1))
            while len(self.tables) > depth:
                self.close_table(cell.end(1))
        self.end_cell()
        self.gap("\n", stop)
        return True

    @staticmethod
    def is_first(table: _Table) -> bool:
        return table.row == 0 and table.delimiter_row is None

    # Tables

    def open_table(self, kind: Literal["html", "pipes", "otsl", "tex"], at: int) -> _Table:
        self.tables.append(_Table(len(self.out.tables), kind))
        self.out.tables.append((at, at))
        return self.tables[-1]

    def close_table(self, at: int) -> None:
        table = self.tables.pop()
        if table.kind != "pipes":
            self.out.tables[table.number] = self.out.tables[table.number][0], at

    def is_in(self, kind: str) -> bool:
        return bool(self.tables) and self.tables[-1].kind == kind

    def next_row(self) -> None:
        self.end_cell()
        self.tables[-1].row, self.tables[-1].column = self.tables[-1].row + 1, 0

    def next_cell(self, at: int, rows: int = 1, columns: int = 1) -> None:
        self.end_cell()
        self.gap(" ", at)
        table, cells = self.tables[-1], self.out.cells
        table.row = max(table.row, 0)
        while table.kind == "html" and table.column in table.above:
            if (above := cells[table.above[table.column]]).row + above.rows <= table.row:
                break
            table.column += above.columns
        table.cell = table.above[table.column] = len(cells)
        cells.append(Cell(table.number, table.row, table.column, rows, columns))
        table.column += columns

    def end_cell(self) -> None:
        self.tables[-1].cell = None
        self.openers.clear()
        if self.is_in("pipes"):
            while len(self.elements) > 1 and self.elements[-1].name in _STYLES:
                self.close(self.elements[-1].name)

    def table_tag(self, name: str, attributes: dict[str, str], span: Span) -> None:
        if name in ("td", "th", "tr") and not self.is_in("html"):
            self.open_table("html", span[0])
        if name == "table":
            if self.is_in("html") and self.tables[-1].cell is None:  # It was never closed.
                self.close_table(span[0])
            self.open_table("html", span[0])
        elif name == "tr":
            self.next_row()
        elif name in ("td", "th"):
            rows, columns = (_count(attributes.get(key), 1) for key in ("rowspan", "colspan"))
            self.next_cell(span[0], max(rows, 1), max(columns, 1))
        elif name == "nl" and self.is_in("otsl"):
            self.next_row()
            if not re.compile(r"\s*<(?:[eflux]cel|[cr]hed|srow)>").match(self.source, span[1]):
                self.close_table(span[1])
        elif name in OTSL_TAGS:
            table = self.tables[-1] if self.is_in("otsl") else self.open_table("otsl", span[0])
            continued = table.above.get(table.column - (name == "lcel"))
            if name in _OTSL_CELLS or continued is None:
                self.next_cell(span[0])
                return
            cell = self.out.cells[continued]
            rows, columns = table.row - cell.row + 1, table.column - cell.column + 1
            self.out.cells[continued] = cell._replace(rows=rows, columns=max(columns, cell.columns))
            table.above[table.column] = continued
            table.column += 1

    # HTML

    def open(self, element: _Element) -> None:
        element.style = max(element.style, self.elements[-1].style, key=_STRENGTH)
        self.elements.append(element)
        self.open_names[element.name] += 1

    def close(self, name: str) -> None:
        """With whatever was left open inside it."""
        while name in self.open_names:
            closed = self.elements.pop().name
            self.open_names[closed] -= 1
            if not self.open_names[closed]:
                del self.open_names[closed]
            if closed == name:
                return

    def on_tag(self, token: re.Match[str]) -> int | None:
        name, written = token["name"].lower(), token["attributes"]
        gap = (
            ""
            if _WITHIN_A_WORD.fullmatch(name)
            else "\n"
            if _BETWEEN_LINES.fullmatch(name)
            else " "
        )
        is_known = gap != " " or name in _BETWEEN_WORDS or name in _EMPTY or name in self.closed
        if not (is_known or "=" in written or token[0][-2] == "/"):
            self.copy(token.span())  # It may well be printed that way, as in "<Name>".
            return None
        if token[0][1] == "/":
            self.close(name)
            if self.is_in("html") and name in ("td", "th", "tr"):
                self.end_cell()
            elif self.is_in("html" if name == "table" else name):
                self.close_table(token.end())
            self.gap(gap, token.end()) if gap else None
            return None
        attributes = {key.lower(): value.strip("\"'") for key, value in _ATTRIBUTE.findall(written)}
        self.gap(gap, token.start()) if gap else None
        self.table_tag(name, attributes, token.span())
        self.added_by(name, attributes, token.span())
        if name in _EMPTY or token[0][-2] == "/" or (name not in self.closed and gap != "\n"):
            return None
        parent = self.elements[-1]
        css = attributes.get("style", "").replace(" ", "")
        style = _STYLES.get(name) or _MATHML.get((parent.name, parent.children), "")
        element = _Element(name, style or next((_CSS[key] for key in _CSS if key in css), ""))
        if name == "ol":
            element.numbering = _count(attributes.get("start"), 1), attributes.get("type", "1")
        if attributes.get("role") == "img":
            element.style = "unprinted"
        summary = _DESCRIBED.match(self.source, token.end()) if name == "details" else None
        if (
            summary
            and self.after_picture
            and not self.source[self.after_picture : token.start()].strip()
        ):
            element.style = "unprinted" if name in self.closed else ""
            self.open(element)
            return summary.end()
        self.open(element)
        return None

    def added_by(self, name: str, attributes: dict[str, str], span: Span) -> None:
        """What a browser draws for the tag itself."""
        if name == "li" and self.elements[-1].name == "li":
            self.close("li")
        parent, at = self.elements[-1], (span[0], span[0])
        parent.children += 1
        if name == "li":
            count = parent.numbering[0] if parent.numbering else parent.children
            self.out.items[len(self.out.runs)] = count
        kind = attributes.get("type", "").lower()
        if name == "li" and (marker := re.search(r"-type:\s*'(.*)", attributes.get("style", ""))):
            self.emit(unescape(marker[1].rstrip("';")) + " ", at, "unprinted")
        elif name == "li" and parent.numbering:
            count, kind = _count(attributes.get("value"), parent.numbering[0]), parent.numbering[1]
            parent.numbering = count + 1, kind
            self.emit(f"{_numeral(count, kind)}. ", at, "unprinted")
        elif name == "input" and kind in ("checkbox", "radio"):
            self.emit(f"{TICKED if 'checked' in attributes else UNTICKED} ", at, fixed=True)
        elif name == "input" and kind not in ("hidden", "password"):
            self.emit(unescape(attributes.get("value", "")) + " ", at, fixed=True)
        elif name == "img":
            self.after_picture = span[1]
            if not _FILE_NAME.fullmatch(alt := attributes.get("alt", "")):
                self.emit(unescape(alt) + " ", at, "unprinted")
        elif name == "msqrt" or (parent.name, parent.children) == ("mfrac", 2):
            self.emit("√" if name == "msqrt" else "/", at)

    def on_comment(self, token: re.Match[str]) -> None:
        self.gap(" ", token.start())
        if furniture := _FURNITURE.search(self.source, *token.span()):
            self.copy(furniture.span(1), fixed=True)
            self.gap(" ", token.end())

    def on_nothing(self, token: re.Match[str]) -> None:
        self.gap(" ", token.start())

    on_remark = on_nothing

    def on_entity(self, token: re.Match[str]) -> None:
        self.emit(unescape(token[0]), token.span())

    def on_newline(self, token: re.Match[str]) -> None:
        flows = self.syntax == "html" and "pre" not in self.open_names
        self.emit(" " if flows else "\n", token.span())

    def on_description(self, token: re.Match[str]) -> None:
        span = token.span(token.lastgroup or 0)
        self.gap(" ", token.start())
        if not _FILE_NAME.fullmatch(self.source, *span):
            self.copy(span, "unprinted")
            self.gap(" ", token.end())
        self.after_picture = token.end()

    on_alt = on_description

    # TeX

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
        """One that opens no formula is money, and the next may still open one."""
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

    # Markdown within a line

    def on_escape(self, token: re.Match[str]) -> None:
        self.emit(token["escape"], token.span())

    def on_operator(self, token: re.Match[str]) -> None:
        self.copy(token.span())

    on_ticks = on_operator

    def on_code(self, token: re.Match[str]) -> None:
        self.literal(*token.span("code"))

    def on_address(self, token: re.Match[str]) -> None:
        self.copy(token.span("address"), fixed=True)

    def on_note(self, token: re.Match[str]) -> None:
        self.copy(token.span("note"), "raised", fixed=True)

    def on_selection(self, token: re.Match[str]) -> None:
        self.emit(
            TICKED if token["selection"] == "selected" else UNTICKED, token.span(), fixed=True
        )

    def on_link(self, token: re.Match[str]) -> None:
        self.openers.setdefault("[", []).append(len(self.out.runs))
        self.copy(token.span())

    def on_target(self, token: re.Match[str]) -> int | None:
        if self.openers.get("["):
            self.out.runs[self.openers["["].pop()].text = ""
            return None
        self.copy((token.start(), token.start() + 1))
        return token.start() + 1

    def on_reference(self, token: re.Match[str]) -> int | None:
        if token[0][2:-1] not in self.labels:
            self.openers.pop("[", None)
        return self.on_target(token)

    def on_emphasis(self, token: re.Match[str]) -> None:
        """Looser than CommonMark, as parsers write `**Total **` and `**（一）**公司`."""
        mark, (start, stop), runs = token[0], token.span(), self.out.runs
        before, after = self.source[start - 1 : start] or " ", self.source[stop : stop + 1] or " "
        if mark[0] == "_":
            opens = not after.isspace() and not before.isalnum() and len(mark) < 4
            closes = not before.isspace() and not after.isalnum() and len(mark) < 4
        else:
            opens = not after.isspace() and (after.isalnum() or not _is_latin(before))
            closes = not before.isspace() or (len(mark) > 1 and not opens)
        openers, left = self.openers.setdefault(mark[0], []), len(mark)
        while closes and openers and left:
            opener = runs[openers[-1]]
            paired = min(left, len(opener.text))
            opener.text, opener.stop, left = (
                opener.text[paired:],
                opener.stop - paired,
                left - paired,
            )
            for run in runs[openers[-1] + 1 :] if mark[0] == "~" else ():
                run.style = max(run.style, "struck", key=_STRENGTH)
            if not opener.text or mark[0] == "~":
                openers.pop()
        if left and opens and not (mark[0] == "~" and openers):
            openers.append(len(runs))
        self.copy((stop - left, stop))


def _with_newlines(text: str) -> str:
    return re.sub(r"\f|\r(?!\n)", "\n", text)


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _count(text: str | None, default: int) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", text or "")
    return int(digits[1]) if digits else default


def _numeral(count: int, kind: str) -> str:
    if kind in ("a", "A") and 0 < count <= 26:
        return chr(ord(kind) + count - 1)
    if kind in ("i", "I") and 0 < count < 40:
        roman = "x" * (count // 10) + "v" * (count % 10 // 5) + "i" * (count % 5)
        roman = roman.replace("viiii", "ix").replace("iiii", "iv")
        return roman.upper() if kind == "I" else roman
    return str(count)
