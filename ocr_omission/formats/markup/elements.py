"""What the HTML standard says of each element, and what its attributes and CSS do to its text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ocr_omission.formats.markup.printout import Element
from ocr_omission.formats.markup.tables import OTSL_TAGS
from ocr_omission.model.words import Style

Attributes = Mapping[str, str]

VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_INLINE = _names(
    "a abbr b code del em font i ins mark s small span strike strong sub sup u wbr semantics "
    "mi mn mo ms mrow mtext mstyle msub msup msubsup mfrac msqrt mroot mover munder munderover"
)
_BLOCKS = _names(
    "article aside blockquote dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 "
    "header hr li main nav ol p pre section summary table ul"
)
ROW_GROUPS = ("thead", "tbody", "tfoot")
VOID = _names("br hr img input meta link col wbr nl") | {*OTSL_TAGS}
# In Markdown, one of these that is never closed is likelier to be a blank, as in "Dear <address>".
_RARE_INLINE = _names("acronym bdi bdo big cite data dfn kbd nobr q rb rp ruby samp time tt var")
_RARE_BLOCKS = _names("address dialog fieldset form hgroup legend menu search")
_RARE_OTHERS = _names("area base button embed label optgroup option rt source template track")
_GAPS = {
    **dict.fromkeys(_INLINE | _RARE_INLINE, ""),
    **dict.fromkeys(_BLOCKS | _RARE_BLOCKS | _names("br caption tr nl otsl"), "\n"),
}
RARE = _RARE_INLINE | _RARE_BLOCKS | _RARE_OTHERS
USUAL = {*_GAPS, *VOID, *ROW_GROUPS, *_names("body center colgroup head html td th")} - RARE

_CELLS, _TABLE = ("td", "th", "caption", "colgroup"), ("table",)
_PARAGRAPH = ("p",), ("td", "th", "button")
IMPLIED_ENDS: dict[str, list[tuple[tuple[str, ...], tuple[str, ...]]]] = {
    **{name: [_PARAGRAPH] for name in _BLOCKS | _RARE_BLOCKS},
    **{name: [(_CELLS, _TABLE)] for name in ("td", "th")},
    "tr": [(_CELLS, _TABLE), (("tr",), _TABLE)],
    **{name: [(_CELLS, _TABLE), (("tr",), _TABLE), (ROW_GROUPS, _TABLE)] for name in ROW_GROUPS},
    "li": [(("li",), ("ol", "ul", "menu", "table")), _PARAGRAPH],
    **{name: [(("dd", "dt"), ("dl", "table")), _PARAGRAPH] for name in ("dd", "dt")},
    **{name: [(("rp", "rt"), ("ruby",))] for name in ("rp", "rt")},
    "option": [(("option",), ())],
    "body": [(("head",), ())],
}
"""For a start tag: the elements that it ends, and those beyond which it ends none."""

_NEVER_SHOWN = _names("annotation annotation-xml audio canvas datalist rp template video")
_STYLES: dict[str, Style] = {
    **{"sup": "raised", "sub": "lowered", "math": "formula", "pre": "code", "code": "code"},
    **{"s": "struck", "del": "struck", "strike": "struck"},
}
_CSS: dict[str, Style] = {"line-through": "struck", "align:super": "raised", "align:sub": "lowered"}
_MATHML: dict[tuple[str, int], Style] = {
    **{("msup", 2): "raised", ("msubsup", 3): "raised"},
    **{("msub", 2): "lowered", ("msubsup", 2): "lowered"},
}


def gap_at(name: str) -> str:
    """Return the whitespace that a tag puts between words. Filings wrap figures in `ix:` tags."""
    return _GAPS.get(name, "" if name.startswith("ix:") else " ")


@lru_cache(maxsize=256)
def attributes_in(written: str) -> Attributes:
    """Parse a tag's attributes. Of two with one name, the first counts."""
    pairs = re.findall(rf"([\w:.@-]++)(?:\s*=\s*({VALUE}))?", written) if written else []
    return {key.lower(): value.strip("\"'") for key, value in reversed(pairs)}


def element_of(name: str, attributes: Attributes, parent: Element, hiding: set[str]) -> Element:
    """Return a start tag's element. `hiding` has the selectors that a style sheet hides."""
    style = _STYLES.get(name) or _MATHML.get((parent.name, parent.children + 1), "")
    element = Element(name, style, removed=name in _NEVER_SHOWN)
    element.removed |= name == "dialog" and "open" not in attributes
    if name == "ol":
        element.numbering = count_in(attributes.get("start"), 1), attributes.get("type", "1")
    if not (attributes or hiding):
        return element
    css = "".join(attributes.get("style", "").lower().split())
    element.style = style or next((_CSS[key] for key in _CSS if key in css), "")
    if attributes.get("role") == "img":
        element.style = "unprinted"
    if display := _property("display", css):
        element.removed |= display == "none"
    elif hiding or "hidden" in attributes:
        own = [f"#{attributes.get('id')}", *(f".{c}" for c in attributes.get("class", "").split())]
        element.removed |= "hidden" in attributes or bool(
            hiding & {name, *own, *(name + s for s in own)}
        )
    element.removed |= _is_zero("opacity", css) or (name in _INLINE and _is_zero("font-size", css))
    visibility = _property("visibility", css)
    element.visible = {"visible": True, "hidden": False, "collapse": False}.get(visibility)
    return element


def _property(name: str, css: str) -> str:
    values = re.findall(rf"(?:^|;){name}:([\w.-]+)", css) if name in css else ()
    return values[-1] if values else ""


def _is_zero(name: str, css: str) -> bool:
    return bool(re.fullmatch(r"[0.]+[a-z]*", _property(name, css)))


def hidden_by(sheet: str) -> set[str]:
    """Return the selectors that a style sheet hides, and that no other rule may show again."""
    hiding, showing, depth = set[str](), set[str](), 0
    parts = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet))
    for at in range(1, len(parts), 2):
        depth += 1 if parts[at] == "{" else -1
        css = "".join(parts[at + 1].lower().split()) if parts[at] == "{" else ""
        display, visibility = _property("display", css), _property("visibility", css)
        if display == "none" or visibility == "hidden":
            # Deeper rules hold only in print, or on some screens.
            hiding.update(map(str.strip, parts[at - 1].split(",")) if depth == 1 else ())
        elif display or visibility:
            showing.update(re.findall(r"[.#]?[\w-]+", parts[at - 1]))
    return hiding - showing


def count_in(text: str | None, default: int) -> int:
    digits = text and re.match(r"\s*\+?([0-9]{1,6})", text)
    return int(digits[1]) if digits else default


def numeral(count: int, kind: str) -> str:
    if kind in ("a", "A") and 0 < count <= 26:
        return chr(ord(kind) + count - 1)
    if kind in ("i", "I") and 0 < count < 40:
        roman = "x" * (count // 10) + "v" * (count % 10 // 5) + "i" * (count % 5)
        roman = roman.replace("viiii", "ix").replace("iiii", "iv")
        return roman.upper() if kind == "I" else roman
    return str(count)
