"""What a reader sees of a Markdown page, block by block, with the line that each stands on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token

from macros.checks.dialect import PARSER
from macros.checks.text import CELL, GAP, MARKS, Form, as_read, mark

_TAG = re.compile(r"<(/?)([\w-]+)")
_CODE_ELEMENTS = {"pre", "code", "kbd", "samp", "script", "style"}
_BLOCK_ELEMENTS = {"div", "details", "figure", "section", "aside", "table", "ul", "ol", "dl"}
_SHOWN_ATTRIBUTE = re.compile(
    r"""(?:alt|title|aria-label|content)=(?:"([^"]*)"|'([^']*)'|([^\s>}]+))"""
)
_ID = re.compile(r"""(?:(?<![^\s{:])#|\bid=["']?)([^\s{}"'>]+)""")
_ATTRIBUTE = r"""(?:[#.][^\s{}]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]+))"""
_ATTRIBUTE_LIST = re.compile(rf"(?<!\{{)\{{:?[ \t]*{_ATTRIBUTE}(?:[ \t]+{_ATTRIBUTE})*[ \t]*\}}")
_MEASURED = re.compile(r"\d+(?:\.\d+)?\\?%|\d+\.\d+")
"""In a formula, whole numbers are algebra. These may be results."""
_LINK_END = "\u200b"


@dataclass
class Block:
    """A paragraph, a heading or a table's row."""

    line: int
    """Counted from 0."""
    text: str = ""
    """Without markup, but with its line breaks and its macros' marks."""
    level: int = 0
    """Of a heading."""
    anchor: str = ""
    images: int = 0
    head: "Block | None" = None
    """The first row of its table."""
    formulas: list[tuple[int, str]] = field(default_factory=list)
    """The TeX of each, after the count of line breaks before it."""
    lines: Sequence[int] = ()
    """In the file, of each line of its text."""

    def line_at(self, offset: int = 0) -> int:
        return self.lines[self.text.count("\n", 0, offset)]


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    forms: dict[str, Form] = field(default_factory=dict)
    """Where each mark stands. One that is not here stands in an address."""
    code_lines: set[int] = field(default_factory=set)
    _open_elements: int = 0

    @classmethod
    def parse(cls, markdown: str) -> "Document":
        document, lines = cls(), markdown.split("\n")
        references: dict[str, object] = {}
        tokens: list[Token] = []
        PARSER.block.parse(markdown, PARSER, references, tokens)
        depth, level, head = 0, 0, None
        for token in tokens:
            first, end = token.map or (0, 0)
            if token.type.startswith(("list_item_", "container_")):
                depth += token.nesting
            elif token.type.startswith("heading_"):
                level = int(token.tag[1]) if token.nesting > 0 else 0
            elif token.type == "table_close":
                head = None
            elif token.type == "tr_open":
                # The whole line, as a bar inside code parts no cells in MkDocs.
                row = Block(first)
                row.head = head = head or row
                document._add(row, lines[first].strip(" \t>").strip("|"), references)
            elif token.type == "fence" or document._is_code(token, lines[first], depth):
                document.code_lines.update(range(first + (token.type == "fence"), end))
                document._place("\n".join(lines[first:end]), "text")
            elif token.type in ("inline", "html_block", "code_block") and not head:
                document._add(Block(first, level=level), token.content, references)
                if token.type == "html_block":
                    document.code_lines.update(range(first + 1, end))
        return document

    def _is_code(self, token: Token, line: str, depth: int) -> bool:
        """Say whether MkDocs takes this for code: four spaces for each list, and outside HTML."""
        is_indented = line.expandtabs(4).replace(">", " ").startswith("    " * (depth + 1))
        return token.type == "code_block" and is_indented and not self._open_elements

    def _add(self, block: Block, markdown: str, references: dict[str, object]) -> None:
        tokens = PARSER.inline.parse(markdown, PARSER, references, [])
        text = self._read(block, tokens, "bare" if block.level else "prose")
        block.text = as_read(_ATTRIBUTE_LIST.sub(lambda one: _attributes(one, block), text))
        self.blocks.append(block)

    def _read(self, block: Block, tokens: Iterable[Token], outer: Form) -> str:
        parts: list[str] = []
        form, in_code, title = outer, 0, ""
        for token in tokens:
            text = token.content
            if token.type == "html_inline":
                in_code = max(0, in_code + self._note_element(block, text))
                text = self._place(_shown(text), "bare") + "\n" * text.count("\n")
            elif token.type in ("softbreak", "hardbreak"):
                text = "\n"
            elif in_code or token.type == "code_inline":
                text = GAP + "\n" * self._place(text, "text").count("\n")
            elif token.type == "formula":
                block.formulas.append(("".join(parts).count("\n"), self._place(text, "text")))
                text = GAP + f" {GAP}".join(_MEASURED.findall(text)).replace("\\", "") + GAP
                text += "\n" * token.content.count("\n")
            elif token.type == "link_open":
                form, title = "bare", _title(token)
            elif token.type == "link_close":
                form, text = outer, title + _LINK_END
            elif token.type == "image":
                block.images += 1
                alt = self._read(block, token.children or (), "bare")
                text = f" {alt}{_title(token)}{GAP}"
            elif token.type == "text_special":
                text = GAP if text in "{}" else text.replace("\n", " ")
            else:
                text = self._place(text.replace("|", CELL) if block.head else text, form)
            parts.append(text)
        return "".join(parts)

    def _note_element(self, block: Block, html: str) -> int:
        """1 where code begins, and -1 where it ends."""
        if not (tag := _TAG.match(html)):
            return 0
        step, name = -1 if tag[1] else 1, tag[2].lower()
        block.images += name == "img"
        if name in _BLOCK_ELEMENTS:
            self._open_elements = max(0, self._open_elements + step)
        if step > 0 and name in ("h1", "h2", "h3", "h4", "h5", "h6"):
            block.level, block.anchor = int(name[1]), "".join(_ID.findall(html)[-1:])
        return step if name in _CODE_ELEMENTS else 0

    def _place(self, text: str, form: Form) -> str:
        self.forms.update(dict.fromkeys(MARKS.findall(text), form))
        return text


def without_comments(markdown: str) -> str:
    """Remove HTML comments, and keep the line numbers."""
    pieces = markdown.split("<!--")
    if len(pieces) == 1:
        return markdown
    marked = pieces[0] + "".join(f"<!--{mark(i)}{piece}" for i, piece in enumerate(pieces[1:]))
    forms = Document.parse(marked).forms
    kept, end = [], 0
    for index, opening in enumerate(re.finditer("<!--", markdown)):
        close = markdown.find("-->", opening.end())
        if opening.start() >= end and close >= 0 and forms.get(mark(index)) != "text":
            kept += [
                markdown[end : opening.end()],
                "\n" * markdown.count("\n", opening.end(), close),
            ]
            end = close
    return "".join(kept) + markdown[end:]


def _title(token: Token) -> str:
    title = str(token.attrs.get("title", "")).replace("\n", " ")
    return f" {title} " if title else ""


def _shown(attributes: str) -> str:
    shown = " ".join("".join(values) for values in _SHOWN_ATTRIBUTE.findall(attributes))
    return f" {shown} ".replace("\n", " ") if shown and not attributes.startswith("<!") else ""


def _attributes(braces: re.Match[str], block: Block) -> str:
    """Remove {#id} where MkDocs reads it: at a block's end, or right after an element."""
    before = braces.string[: braces.start()].rpartition("\n")[2]
    after = braces.string[braces.end() :].partition("\n")[0].strip()
    ends_block = not after and (block.level or block.head or not before.strip())
    if not (ends_block or after.startswith(CELL) or before.endswith((*"*_", _LINK_END, GAP))):
        return braces[0]
    if block.level and not after:
        block.anchor = "".join(_ID.findall(braces[0])[-1:])
    return _shown(braces[0])
