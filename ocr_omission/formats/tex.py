r"""TeX as the symbols that it prints: `$1 2 . 5 \%$` is 12.5%."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ocr_omission.model.words import Style

_GROUP = r"\s*\{[^{}]*\}"
# Commands whose arguments are settings. Those of any other command are printed.
SETTINGS = (
    rf"\\begin\s*\{{(?:array|tabular|subarray|alignat\*?)\}}(?:\[\w\])?\s*\{{(?:[^{{}}]|{_GROUP})*+\}}"
    rf"|\\multi(?:column|row){_GROUP}{_GROUP}"
    r"|\\(?:begin|end|label|cline|(?:text)?color|[hv]space\*?|[hv]?phantom|href|raisebox)" + _GROUP
)
_TOKEN = re.compile(
    rf"(?P<break>\\\\(?:\[[\d.]+\w\w\])?|&(?!\w+;)|\\(?:begin|end)\s*\{{(?!array|tabular)\w+\*?\}})"
    rf"|(?P<setting>{SETTINGS}|\\(?:left|right)\s*\.)"
    r"|(?P<degree>\^\s*(?:\\circ\b|\{\s*\\circ\s*\}))"
    r"|(?P<accent>\\['`^\"~]\s*(?:[a-zA-Z]|\{[a-zA-Z]\})|\\not\s*(?:=|\\in\b))"
    r"|(?P<command>\\(?:[a-zA-Z]+\*?|.))|(?P<space>\s+)|.",
    re.DOTALL,
)
_IN_WORDS = re.compile(r"\\(?:text(?!style)\w*|[mhf]box|emph)")
_FRACTION = re.compile(r"\\(?:[dtcs]|nice)?frac")
_SCRIPTS: dict[str, Style] = {
    **{"^": "raised", r"\textsuperscript": "raised", "_": "lowered", r"\textsubscript": "lowered"},
    **{r"\sout": "struck", r"\cancel": "struck"},
}
_SYMBOLS = {
    **{rf"\{sign}": sign for sign in "%$#&_{}"},
    **{rf"\{gap}": " " for gap in (",", ";", ":", " ", "\n", "quad", "qquad")},
    **{r"\!": "", r"\sqrt": "√", r"\over": "/", r"\lt": "<", r"\gt": ">", r"\|": "‖", "~": " "},
    **{r"\le": "≤", r"\ge": "≥", r"\ne": "≠", r"\checkmark": "✓", r"\boxtimes": "☒", "$": ""},
    **{r"\Box": "☐", r"\square": "☐", r"\pounds": "£", r"\degree": "°", r"\prime": "′"},
}


class Symbol(NamedTuple):
    text: str
    at: int
    style: Style


class _Group(NamedTuple):
    """An argument, and what is printed after it."""

    style: Style
    in_words: bool = False
    after: str = ""


def printed_formula(formula: str) -> str:
    return " ".join("".join(symbol.text for symbol in symbols_of(formula)).split())


def symbols_of(formula: str) -> Iterator[Symbol]:
    """Yield what a formula prints, even if it is broken. Spaces count only in its words."""
    groups = [_Group("formula")]
    awaited: _Group | None = None
    for token in _TOKEN.finditer(formula):
        text, at, group = token[0], token.start(), awaited or groups[-1]
        inner = group._replace(after="")
        if token.lastgroup == "space":
            if group.in_words and not awaited:
                yield Symbol(" ", at, group.style)
        elif text == "{":
            groups.append(awaited or inner)
            awaited = None
        elif text == "}":
            if len(groups) > 1 and (closed := groups.pop()).after:
                yield Symbol(closed.after, at, closed.style)
            awaited = None
        elif text in _SCRIPTS:
            awaited = _Group(_SCRIPTS[text])
        elif _FRACTION.fullmatch(text):
            # In 1\frac{1}{2}, the figures must not run together.
            yield Symbol(
                " " * formula[max(0, at - 3) : at].rstrip()[-1:].isdigit(), at, group.style
            )
            awaited = inner._replace(after="/")
        elif text.rstrip("*") == r"\tag":
            yield Symbol(" (", at, group.style)
            awaited = inner._replace(in_words=True, after=")")
        elif shown := _shown(text, token.lastgroup):
            yield Symbol(shown + (awaited.after if awaited else ""), at, group.style)
            awaited = None
        elif _IN_WORDS.fullmatch(text):
            awaited = group._replace(in_words=True) if awaited else inner._replace(in_words=True)


@lru_cache(maxsize=4096)
def _shown(token: str, kind: str | None) -> str:
    if token in _SYMBOLS or kind is None:
        return _SYMBOLS.get(token, token)
    if kind == "accent":
        marks = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
        base = token.strip("}")[-1].replace("n", "∈" if token.startswith(r"\not") else "n")
        return unicodedata.normalize("NFC", base + marks.get(token[1], "\u0338"))
    if kind != "command":
        return {"break": " ", "degree": "°"}.get(kind, "")
    return _commands().get(token[1:]) or _commands().get(token.removeprefix(r"\up"), "")


@lru_cache(maxsize=1)
def _commands() -> dict[str, str]:
    """Return what each command prints, if it is a symbol or a name such as log."""
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = reversed(list(get_default_latex_context_db().iter_macro_specs()))
    shown = {spec.macroname: spec.simplify_repl for spec in specs}
    names = "det dim gcd ker lg ln log exp lim max min sup inf arg deg Pr mod sec csc cot"
    return {name: name for name in names.split()} | {
        name: text
        for name, text in shown.items()
        if isinstance(text, str) and "%" not in text and name not in ("today", "maketitle")
    }
