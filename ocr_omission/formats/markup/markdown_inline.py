"""Markdown within a paragraph: emphasis, code, links, pictures and notes."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from html.entities import html5

from ocr_omission.formats.markup.html import HtmlScanner, html_tokens
from ocr_omission.formats.markup.latex import COMMANDS, FORMULAS
from ocr_omission.formats.markup.printout import STRENGTH, TICKED, UNTICKED, Syntax
from ocr_omission.model.words import Span

_LABEL = r"(?:\\.|[^\[\]\\]){0,999}+"
_BARE = r"(?:\\\S|[^()\s]|\((?:[^()\s]|\([^()\s]*+\))*+\))"
_TITLE = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\((?:\\.|[^()\\])*+\))"""
_SPACE = r"[ \t]*+(?:\r?\n[ \t>]*+)?"
_TARGET = rf"\({_SPACE}(?:<[^<>\n]*+>|{_BARE}*+)(?:(?=\s){_SPACE}{_TITLE})?{_SPACE}\)"
_DEFINITION = (
    rf"\[(?!\^)({_LABEL})\]:{_SPACE}(<[^<>\n]*+>|{_BARE}++)"
    rf"(?:(?=\s){_SPACE}{_TITLE})?[ \t]*+(?![^\r\n\f])"
)
NOTE = r"\[\^(?P<note>[^\s\[\]]{1,99}+)\]"
_LINE_START = r"(?<![^\r\n\f])(?:[ \t>]|[-+*] |\d{1,9}[.)] )*+"
# Where a line ends, and the next is sure to be of the same paragraph.
_WRAP = r"\r?\n(?![ \t>]*+(?:[\r\n\f|<]|[-+*#]+\s|\d+[.)]\s|```|~~~|---))"
# Without a value for each attribute, "x<b and y>d" is likelier to be text.
_FLAGS = (
    "checked|disabled|selected|readonly|required|nowrap|open|hidden|reversed|border|async|defer"
    "|controls|download|allowfullscreen|markdown"
)


@cache
def _tokens() -> re.Pattern[str]:
    return re.compile(
        r"(?=[<&\n\r\f$\\*=!\[\]~`_:^{}-])(?:"
        r"<(?P<address>[a-zA-Z][a-zA-Z\d+.-]{1,31}+:(?![a-zA-Z]++/?>)[^\s<>]++"
        r"|[\w.!#$%&'*+/=?^`{|}~-]++@[\w.-]++)>"
        rf"|{FORMULAS}|{html_tokens(_FLAGS)}"
        r"|(?P<remark>\*{0,2}(?:==> picture \[[\d x]+\] intentionally omitted <=="
        r"|-{5} (?:Start|End) of picture text -{5})\*{0,2})"
        rf"|(?P<picture>!\[)|{NOTE}|(?P<link>\[)|(?P<link_end>\])"
        r"|(?P<ticks>`++)|(?P<emphasis>\*++|_++|~~++)|:(?P<selection>(?:un)?selected):"
        rf"|{COMMANDS}|\\(?P<escape>[!-/:-@\[-`{{-~]|(?=\r?\n)))",
        re.DOTALL,
    )


class InlineScanner(HtmlScanner):
    def __init__(self, source: str, syntax: Syntax) -> None:
        super().__init__(source, syntax)
        self.openers: dict[str, list[int]] = {}
        """The runs of marks that are text, unless they are closed within the paragraph."""
        self.note_numbers: dict[str, int] = {}

    @cached_property
    def definitions(self) -> dict[int, re.Match[str]]:
        """Of links, by their start. "[1]: Smith" has no address, and needs a link to name it."""
        if "]:" not in self.source:
            return {}
        links = re.findall(rf"(?:(?<=\])\[|\[(?!\d))({_LABEL})\](?!:)", self.source)
        named = {*map(_folded, links)}
        return {
            found.start(1) - 1: found
            for found in re.finditer(_LINE_START + _DEFINITION, self.source)
            if _folded(found[1]) in named or re.search(r"[/#<]|[.:@][^\W\d]", found[2])
        }

    @cached_property
    def labels(self) -> set[str]:
        return {_folded(found[1]) for found in self.definitions.values()} - {""}

    @cached_property
    def notes(self) -> set[str]:
        return {*map(_folded, re.findall(f"{_LINE_START}{NOTE}:", self.source))}

    def tokens(self) -> re.Pattern[str]:
        return super().tokens() if "pre" in self.depths else _tokens()

    def end_cell(self) -> None:
        super().end_cell()
        self.openers.clear()

    def literal(self, start: int, stop: int) -> None:
        self.out.code.append((start, stop))
        self.copy((start, stop), "code")

    on_remark = HtmlScanner.on_nothing

    def on_escape(self, token: re.Match[str]) -> None:
        self.emit(token["escape"], token.span())

    def on_entity(self, token: re.Match[str]) -> int | None:
        """Emit an entity's character. Outside blocks of HTML, it needs its semicolon."""
        is_whole = token[0][-1] == ";" and (token[0][1] == "#" or token[0][1:] in html5)
        if is_whole or self.is_in("html") or "pre" in self.depths:
            return super().on_entity(token)
        self.on_ampersand(re.compile("&").match(self.source, token.start()) or token)
        return token.start() + 1

    def on_selection(self, token: re.Match[str]) -> None:
        tick = TICKED if token["selection"] == "selected" else UNTICKED
        self.emit(tick, token.span(), fixed=True)

    def on_ticks(self, token: re.Match[str]) -> int | None:
        ticks, (start, inside) = token[0], token.span()
        body = re.compile(rf"(?:[^`\r\n\f]++|{_WRAP}|(?!{ticks}(?!`))`++)++(?={ticks})")
        code = body.match(self.source, inside, token.endpos) if len(ticks) < 10 else None
        if not code or _is_amid(self.source, token.span(), str.isdigit):
            self.copy((start, inside))
            return None
        for line in re.compile(r"(?:(?<=\n)[ \t>]*+)?([^\r\n]+)").finditer(
            self.source, *code.span()
        ):
            self.gap("\n" * (line.start() > inside), line.start())
            self.code_line(*line.span(1))
        return code.end() + len(ticks)

    def code_line(self, start: int, stop: int) -> None:
        """Copy a line of inline code, and unescape its pipes if it is in a table."""
        while self.is_in("pipes") and (pipe := self.source.find("\\|", start, stop)) >= 0:
            self.literal(start, pipe)
            self.emit("|", (pipe, pipe + 2), "code")
            start = pipe + 2
        self.literal(start, stop)

    def on_address(self, token: re.Match[str]) -> None:
        """Copy an autolink. Its brackets are optional text, since the page may print them."""
        start, stop = token.span("address")
        self.copy((start - 1, start), "unprinted")
        self.copy((start, stop), fixed=True)
        self.copy((stop, stop + 1), "unprinted")

    def on_note(self, token: re.Match[str]) -> int | None:
        """Emit a footnote's label if it could be a printed mark, and else the note's number."""
        label, span = _folded(token["note"]), token.span("note")
        is_mark = re.fullmatch(r"\d+[a-z]?|[a-z]|[ivx]+|[\W_]+", label)
        if not (is_mark or label in self.notes):
            return self.on_link(token)
        number = self.note_numbers.setdefault(label, len(self.note_numbers) + 1)
        # Two marks in a row must not make one number.
        self.gap(" " * self.source.endswith("]", 0, token.start()), token.start())
        self.emit(token["note"] if is_mark else str(number), span, "raised", fixed=True)
        return None

    def on_picture(self, token: re.Match[str]) -> int:
        """Emit a picture's description as optional text. Its file's name may have spaces."""
        picture = re.compile(
            r"!\[(?P<alt>(?:\\.|[^\[\]]|\[[^\[\]]*+\])*+)\]"
            rf"(?:{_TARGET}|\((?:[^()\n]|\([^()\n]*+\))*+\)|\[[^\[\]\n]*+\])?"
        ).match(self.source, token.start(), token.endpos)
        if picture and (
            picture.end() > picture.end(1) + 1 or _folded(picture["alt"]) in self.labels
        ):
            self.on_description(picture)
            return picture.end()
        self.copy((token.start(), token.start() + 1))
        return token.start() + 1

    def on_link(self, token: re.Match[str]) -> int:
        self.openers.setdefault("[", []).append(len(self.out.runs))
        self.copy((token.start(), token.start() + 1))
        return token.start() + 1

    def on_link_end(self, token: re.Match[str]) -> int | None:
        openers = self.openers.get("[")
        opener = self.out.runs[openers.pop()] if openers else None
        if opener and (end := self.link_end(opener.stop, token)):
            opener.text = ""
            return end
        self.copy(token.span())
        return None

    def link_end(self, text_start: int, bracket: re.Match[str]) -> int | None:
        """Return where a link's target or label ends, or None if the brackets are no link."""
        at, stop = bracket.end(), bracket.endpos
        if self.source.startswith("(", at) and (
            target := re.compile(_TARGET).match(self.source, at, stop)
        ):
            return target.end()
        if not self.labels:
            return None
        reference = re.compile(rf"\[(?!\^)({_LABEL})\]").match(self.source, at, stop)
        label = (reference and reference[1]) or self.source[max(text_start, at - 1000) : at - 1]
        return (reference or bracket).end() if _folded(label) in self.labels else None

    def on_emphasis(self, token: re.Match[str]) -> None:
        """Pair marks of emphasis, more loosely than CommonMark does.

        Parsers write `**Total **` and `**（一）**公司`.
        """
        mark, stop, runs = token[0], token.end(), self.out.runs
        openers, left = self.openers.setdefault(mark[0], []), len(mark)
        opens, closes = self.flanking(token, len(runs[openers[-1]].text) if openers else 0)
        while closes and openers and left:
            opener = runs[openers[-1]]
            paired = min(left, len(opener.text))
            opener.text, opener.stop = opener.text[paired:], opener.stop - paired
            left -= paired
            for run in runs[openers[-1] + 1 :] if mark[0] == "~" else ():
                run.style = max(run.style, "struck", key=STRENGTH)
            if not opener.text or mark[0] == "~":
                openers.pop()
        if left and opens and not (mark[0] == "~" and openers):
            openers.append(len(runs))
        self.copy((stop - left, stop))

    def flanking(self, token: re.Match[str], awaited: int) -> tuple[bool, bool]:
        """Say whether a mark may open emphasis, and whether it may close one `awaited` long."""
        mark, (start, stop) = token[0], token.span()
        before, after = self.source[start - 1 : start] or " ", self.source[stop : stop + 1] or " "
        if mark[0] == "_":
            opens = not after.isspace() and not before.isalnum() and len(mark) < 4
            return opens, not before.isspace() and not after.isalnum() and len(mark) < 4
        # Nobody emphasises the middle of 2*3*4 or a*b*c.
        if _is_amid(self.source, token.span(), _is_latin if mark == "*" else str.isdigit):
            return False, awaited == len(mark)
        opens = not after.isspace() and (after.isalnum() or not _is_latin(before))
        if before + after == "()" and awaited != len(mark):  # a note's mark
            return False, False
        if opens and awaited + len(mark) == 3 and (before in "([“‘（" or after.isalnum()):
            return True, False  # One sort of emphasis opens within the other.
        return opens, not before.isspace() or (len(mark) > 1 and not opens)


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())


def _is_amid(source: str, span: Span, is_of_kind: Callable[[str], bool]) -> bool:
    return is_of_kind(source[span[0] - 1 : span[0]]) and is_of_kind(source[span[1] : span[1] + 1])


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
