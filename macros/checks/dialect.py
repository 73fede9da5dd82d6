"""markdown-it, taught where the Markdown of MkDocs differs from CommonMark.

MkDocs' own parser keeps no line numbers, and a fault must name its line.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline, backtick

from macros.checks.formulas import FORMULA

# An admonition, a tab, a definition or a footnote, with the words on its first line.
_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===)(?= *[\w\"])|:(?= )|\[\^[^\]]+\]:")
_VERBATIM = re.compile(r"<(?:!--|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6})(.*?)#*\s*$")
_WORDS = re.compile(r"[^\n\\`<&!$\[\]]+")
_INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Skip normalising links, which is slow and which no check needs."""
        return url


def _container(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read an admonition or the like, whose indented lines are text and not code."""
    opening = None if state.is_code_block(first) else _CONTAINER.match(_line(state, first))
    if opening and not silent:
        state.push("container_open", "", 1)
        _push_inline(state, first, _line(state, first)[opening.end() :])
        outer, state.blkIndent = state.blkIndent, state.sCount[first] + 4
        state.line = first + 1
        state.md.block.tokenize(state, first + 1, end)
        state.blkIndent = outer
        state.push("container_close", "", -1)
    return bool(opening)


def _heading(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a heading, which in MkDocs needs no space after its marks."""
    heading = None if state.is_code_block(first) else _HEADING.match(_line(state, first))
    if heading and not silent:
        state.push("heading_open", f"h{len(heading[1])}", 1)
        _push_inline(state, first, heading[2].strip())
        state.push("heading_close", "", -1)
        state.line = first + 1
    return bool(heading)


def _verbatim_html(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read an HTML element that holds no Markdown. Others are read as paragraphs."""
    return bool(_VERBATIM.match(_line(state, first))) and html_block(state, first, end, silent)


def _text(state: StateInline, silent: bool) -> bool:
    """Read plain text, several times faster than the usual rule, which serves plugins too."""
    if found := _WORDS.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _code_with_its_lines(state: StateInline, silent: bool) -> bool:
    start, known = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > known and state.tokens[-1].type == "code_inline":
        state.tokens[-1].content = state.src[start : state.pos]
    return found


def _formula(state: StateInline, silent: bool) -> bool:
    if found := FORMULA.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("formula", "", 0).content = found["display"] or found["inline"]
        state.pos = found.end()
    return bool(found)


def _displayed_formula(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a displayed formula, so that a line that begins with + or = starts no block."""
    found = FORMULA.match(state.src, state.bMarks[first] + state.tShift[first])
    if not (found and found["display"]) or state.is_code_block(first):
        return False
    if not silent:
        state.line = min(end, first + found[0].count("\n") + 1)
        _push_inline(state, first, state.getLines(first, state.line, state.blkIndent, False))
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _push_inline(state: StateBlock, line: int, text: str) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map = text, [line, line + 1]


# Emphasis changes no word, and its marks are simply dropped.
PARSER = _Parser("commonmark").enable("table").disable("emphasis")
PARSER.block.ruler.before("table", "container", _container, _INTERRUPTS)
PARSER.block.ruler.at("heading", _heading, _INTERRUPTS)
PARSER.block.ruler.at("html_block", _verbatim_html, _INTERRUPTS)
PARSER.block.ruler.before("table", "formula", _displayed_formula, _INTERRUPTS)
PARSER.inline.ruler.at("text", _text)
PARSER.inline.ruler.push("formula", _formula)
PARSER.inline.ruler.at("backticks", _code_with_its_lines)
