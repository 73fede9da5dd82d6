"""HTML, as a browser shows it. It may be a whole page, a fragment, or part of Markdown."""

import re
from functools import cache, cached_property
from html import unescape
from html.entities import html5

from ocr_omission.formats.markup import elements
from ocr_omission.formats.markup.elements import VALUE, Attributes, count_in
from ocr_omission.formats.markup.latex import FORMULAS, TexScanner
from ocr_omission.formats.markup.printout import TICKED, UNTICKED, Element, Syntax
from ocr_omission.formats.markup.tables import OTSL_TAGS
from ocr_omission.model.words import Span

_MOST_ROWS, _MOST_COLUMNS = 65534, 1000
"""That a cell may span, by the standard."""
_RAW_TEXT = ("script", "style", "iframe", "noembed", "noframes", "noscript")
_FILE_NAME = r"(?i)\S+\.(?:png|jpe?g|gif|webp|svg)|image|"
# Azure's Markdown keeps a page's running text, and at times a figure's, in comments.
_RUNNING_TEXT = re.compile(
    r'(?s)\s*(?:Page(?:Header|Footer|Number)|FigureContent) ?[=:]\s*("?)(.*)\1(?<!\s)'
)
# MinerU follows a picture with its kind and what a model saw in it.
_DESCRIBED = r"\s*<summary>[a-z_ ]{1,40}</summary>"


def html_tokens(flags: str = r"[\w:.@-]++") -> str:
    """Return the pattern of HTML's tokens. `flags` are the attributes that need no value."""
    # None of these may hold its own start, so that an unclosed one costs no search to the end.
    return (
        r"(?P<comment><!--)|(?P<nothing><!(?i:doctype|\[(?:end)?if)[^<>]*+>|<\?(?:xml[^<>]*+|[^<>]*\?)>"
        r"|<!\[CDATA\[[^<>]*\]\]>|<[|｜][^<>\n]{1,40}[|｜]>|<loc_\d+>)"
        r"|<img>(?P<description>[^<]*+)</img>"
        r"|(?P<tag></?(?P<name>[a-zA-Z][\w-]*+(?::[\w-]++)?)"
        rf"(?P<attributes>(?:\s*+[\w:.@-]++\s*+=\s*+{VALUE}|\s++(?:{flags})(?![^\s/>]))*+)\s*+/?>)"
        r"|(?P<written_break>\\n(?![a-z]))"
        r"|(?P<entity>&#?\w{1,32};?)|(?P<newline>\f*+(?:\r\n?|\n)|\f++)"
    )


@cache
def _tokens(in_code: bool) -> re.Pattern[str]:
    tokens = html_tokens() if in_code else f"{FORMULAS}|{html_tokens()}"
    return re.compile(rf"(?=[<&\n\r\f$\\])(?:{tokens})", re.DOTALL)


class HtmlScanner(TexScanner):
    def __init__(self, source: str, syntax: Syntax) -> None:
        super().__init__(source, syntax)
        self.after_picture = 0
        self.hiding: set[str] = set()
        self.found: dict[str, re.Match[str] | None] = {}

    @cached_property
    def closed(self) -> set[str]:
        """The names that have an end tag somewhere."""
        return {name.lower() for name in re.findall(r"</([\w:-]+)", self.source)}

    def read(self) -> None:
        self.scan(0, len(self.source))

    def tokens(self) -> re.Pattern[str]:
        return _tokens("pre" in self.depths or "code" in self.depths)

    def scan(self, at: int, stop: int) -> None:
        while token := self.tokens().search(self.source, at, stop):
            self.copy((at, token.start()))
            at = getattr(self, f"on_{token.lastgroup}")(token) or token.end()
        self.copy((at, stop))

    def find(self, pattern: str, at: int, stop: int) -> re.Match[str] | None:
        """Return the next match, and cache it so that no stretch is searched twice."""
        found = self.found.get(pattern)
        if pattern not in self.found or (found and found.start() < at):
            found = self.found[pattern] = re.compile(pattern).search(self.source, at)
        return found if found and found.end() <= stop else None

    def opens_block(self, at: int) -> bool:
        """Say whether what opens here runs to the end of the source if it is never closed."""
        return True

    def on_tag(self, token: re.Match[str]) -> int | None:
        name, is_end = token["name"].lower(), token[0][1] == "/"
        is_empty = name in elements.VOID or token[0][-2] == "/"
        if not (is_end or is_empty) and (end := self.raw_text(name, token)):
            return end
        if not (self.is_known(name) or "=" in token["attributes"] or is_empty):
            self.copy(token.span())  # It may well be printed that way, as in "<Name>".
            return None
        if is_end:
            self.end_tag(name, token.end())
            return None
        for names, within in elements.IMPLIED_ENDS.get(name, ()):
            self.close(*names, within=within)
        attributes = elements.attributes_in(token["attributes"])
        element = elements.element_of(name, attributes, self.elements[-1], self.hiding)
        element.removed |= name in ("desc", "metadata") and "svg" in self.depths
        is_shown = not (element.removed or self.elements[-1].removed)
        if is_shown:
            self.gap(elements.gap_at(name), token.start())
        if is_shown or name == "table":
            self.table_tag(name, attributes, token.span())
        if is_shown and element.visible is not False:
            self.added_by(name, attributes, token.span())
        if is_empty or not self.is_opened(element):
            return None
        summary = self.picture_summary(token) if name == "details" else None
        if summary and name in self.closed:
            element.style = "unprinted"
        self.open(element)
        return summary.end() if summary else None

    def is_known(self, name: str) -> bool:
        is_rare = self.syntax == "html" and name in elements.RARE
        return name in elements.USUAL or is_rare or name in self.closed or name.startswith("ix:")

    def is_opened(self, element: Element) -> bool:
        """Say whether a tag applies to the text after it. Most that are never closed do not."""
        name = element.name
        if name in self.closed or element.removed or element.visible is False:
            return True
        return self.syntax == "html" if name == "pre" else name in elements.IMPLIED_ENDS

    def picture_summary(self, token: re.Match[str]) -> re.Match[str] | None:
        before = re.compile(r"\s*+").fullmatch(self.source, self.after_picture, token.start())
        follows_picture = self.after_picture and before
        return re.compile(_DESCRIBED).match(self.source, token.end()) if follows_picture else None

    def raw_text(self, name: str, token: re.Match[str]) -> int | None:
        """Return where the element ends, if it is one that holds no tags and is not shown."""
        # Language models use <title> for a page's heading.
        is_title = name == "title" and (
            self.syntax == "html" or "head" in self.depths or "svg" in self.depths
        )
        if not (is_title or name in _RAW_TEXT):
            return None
        end = self.find(rf"(?i)</{name}(?:\s[^<>]*)?>", token.end(), token.endpos)
        if not (end or self.opens_block(token.start())):
            return None
        if end and name == "style":
            self.hiding |= elements.hidden_by(self.source[token.end() : end.start()])
        return end.end() if end else len(self.source)

    def end_tag(self, name: str, at: int) -> None:
        was_removed = name in self.depths and self.elements[self.depths[name][-1]].removed
        self.close(name)
        if self.is_in("html" if name == "table" else name):
            self.close_table(at)
        elif self.is_in("html") and not was_removed:
            if name in elements.ROW_GROUPS:
                self.end_row_group()
            elif name in ("td", "th", "tr"):
                self.end_cell()
                self.tables[-1].is_in_row &= name != "tr"
        if not was_removed:
            self.gap(elements.gap_at(name), at)

    def table_tag(self, name: str, attributes: Attributes, span: Span) -> None:
        if name in ("td", "th", "tr") and not self.is_in("html"):
            self.open_table("html", span[0])
        if name in ("td", "th"):
            rows = count_in(attributes.get("rowspan"), 1) or _MOST_ROWS
            columns = count_in(attributes.get("colspan"), 1) or 1
            self.next_cell(span[0], rows, min(columns, _MOST_COLUMNS))
        elif name == "tr":
            self.next_row()
        elif name == "table":
            if self.is_in("html") and self.cell is None:  # It was never closed.
                self.close_table(span[0])
            self.open_table("html", span[0])
        elif name in elements.ROW_GROUPS and self.is_in("html"):
            self.end_row_group()
        elif name == "nl" or name in OTSL_TAGS:
            self.otsl_tag(name, span)

    def added_by(self, name: str, attributes: Attributes, span: Span) -> None:
        """Emit what a browser draws for the tag itself, such as a list's number or a tick box."""
        parent, at = self.elements[-1], (span[0], span[0])
        parent.children += 1
        if name == "li":
            self.list_marker(parent, attributes, at)
        elif name == "input":
            kind = attributes.get("type", "").lower()
            if kind in ("checkbox", "radio"):
                self.emit(f"{TICKED if 'checked' in attributes else UNTICKED} ", at, fixed=True)
            elif kind not in ("hidden", "password"):
                self.emit(unescape(attributes.get("value", "")) + " ", at, fixed=True)
        elif name == "img":
            self.after_picture = span[1]
            if not re.fullmatch(_FILE_NAME, alt := attributes.get("alt", "")):
                self.emit(unescape(alt) + " ", at, "unprinted")
        elif name == "msqrt" or (parent.name, parent.children) == ("mfrac", 2):
            self.emit("√" if name == "msqrt" else "/", at)

    def list_marker(self, parent: Element, attributes: Attributes, at: Span) -> None:
        count = parent.numbering[0] if parent.numbering else parent.children
        self.out.items[len(self.out.runs)] = count
        if marker := re.search(r"-type:\s*'(.*)", attributes.get("style", "")):
            self.emit(unescape(marker[1].rstrip("';")) + " ", at, "unprinted")
        elif parent.numbering:
            count, kind = count_in(attributes.get("value"), count), parent.numbering[1]
            parent.numbering = count + 1, kind
            self.emit(f"{elements.numeral(count, kind)}. ", at, "unprinted")

    def on_comment(self, token: re.Match[str]) -> int | None:
        start, inside = token.span()
        end = self.find("--!?>", start + 2, token.endpos)
        if not self.opens_block(start):
            other = self.find("<!--", inside, token.endpos)
            if not end or (other and other.start() < end.start()):
                self.copy(token.span())
                return None
        stop = end.start() if end else len(self.source)
        if text := _RUNNING_TEXT.match(self.source, inside, stop):
            self.gap(" ", start)
            self.copy(text.span(2), fixed=True)
            self.gap(" ", stop)
        return end.end() if end else stop

    def on_nothing(self, token: re.Match[str]) -> None:
        self.gap(" ", token.start())

    def on_entity(self, token: re.Match[str]) -> int | None:
        """Emit an entity's character. Some need no semicolon, even where letters follow."""
        written, (start, stop) = token[0], token.span()
        shown = unescape(written)
        if written[1:] not in html5 and not re.fullmatch(r"&#(?:\d+|[xX][\da-fA-F]+);?", written):
            if shown == written:
                self.copy((start, start + 1))
                return start + 1
            shown, stop = shown[:1], stop - len(shown[1:])
        self.emit(shown, (start, stop))
        return stop

    def on_newline(self, token: re.Match[str]) -> int | None:
        self.emit("\n" if "pre" in self.depths else " ", token.span())
        return None

    def on_written_break(self, token: re.Match[str]) -> None:
        """PaddleOCR-VL writes a backslash and an n for a line break in a cell."""
        is_break = self.cell is not None and self.elements[-1].style != "code"
        self.emit(" " if is_break else token[0], token.span())

    def on_description(self, token: re.Match[str]) -> None:
        span = token.span(token.lastgroup or 0)
        self.gap(" ", token.start())
        if not re.compile(_FILE_NAME).fullmatch(self.source, *span):
            self.copy(span, "unprinted")
            self.gap(" ", token.end())
        self.after_picture = token.end()
