"""The signs of symbol fonts, which call them by letters or by private code points."""

import re
from functools import lru_cache

UNMAPPED = "\ufffd"
NOT = "\u0338"
EMPTY_BOX, TICKED_BOX = "☐", "☑"
EMPTY_BOXES, TICKS = "☐□❏❐❑❒◻", "✓✔√✕✖✗✘×Xx"

_PRIVATE = 0xF000
_SYMBOL = {
    0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪€⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
_WINGDINGS = {0x6C: "●", 0x6E: "■☐☐☐☐", 0x78: "☒", 0xA7: "▪☐", 0xFB: "✗✓☒☑"}
_DINGBATS: tuple[tuple[str, dict[int, str]], ...] = (
    (r"wingdings\W?2", {0x2A: "☐", 0x4F: "✗✓☒☑☒☒", 0xA3: "☐"}),
    (r"wingdings\W?3", {}),
    (r"wingdings", _WINGDINGS),
    (r"webdings", {0x61: "✓", 0x63: "☐", 0x72: "✗"}),
    (r"dingbats|sorts|^zadb", {0x33: "✓✔✕✖✗✘", 0x6C: "●❍■☐☐☐☐"}),
)
_MATHS_FONT = re.compile(
    r"(?i:math)|CM(MI|B?SY|EX)|MS[AB]M|MT(MI|SY|EX|-?Extra)|[TtPp]x(mi|sy|ex)|EU[FS]M"
    r"|XY(ATIP|BTIP|DASH|LINE|CIRC|CMAT|CMBT)|LCIRCLE|LINEW?10|(?i:stmary|wasy|lasy|esint)"
)
_NO_LETTERS = {0x30: UNMAPPED * 0x4B, 0xA1: UNMAPPED * 0x5F}
_TEX: tuple[tuple[str, dict[int, str]], ...] = (
    (
        r"CMB?SY|LMMathSymbols|[TtPp]xsy(?![a-c])",
        {
            0x00: f"−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽{NOT}↦∀∃¬∅ℜℑ⊤⊥ℵ",
            0x5B: "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠",
        },
    ),
    (
        r"CMEX|LMMathExtension|[TtPp]xex(?!a)",
        _NO_LETTERS | {0x46: "⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐", 0x70: "√√√√√"},
    ),
    (
        r"CMMI|LMMathItalic|[TtPp]xmi(?!a)",
        {0x0B: "αβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ", 0x3A: ".,</>⋆∂", 0x5B: "♭♮♯⌣⌢ℓ", 0x7D: "℘"}
        | {0x1EB: "ϵ"},  # PDFium's name for the glyph epsilon1
    ),
    (r"MSAM|[TtPp]xsya", _NO_LETTERS | {0x03: "□■", 0x36: "⩽", 0x3E: "⩾", 0x58: "✓"}),
)


def is_for_maths(font_name: str) -> bool:
    return bool(_MATHS_FONT.search(font_name))


@lru_cache(maxsize=4096)
def maths_sign(code: int, font_name: str, is_unmapped: bool) -> str | None:
    """Return the character for a code in a font for mathematics, or None if the code is right."""
    runs = next((runs for name, runs in _TEX if re.search(name, font_name)), {})
    sign = _by_code(runs).get(code)
    if is_unmapped:
        return sign or UNMAPPED
    # Some programs write each code into the character map. These fonts have no such letters.
    return sign if sign and chr(code).isalnum() else None


def sign_for(character: str, font_name: str) -> str | None:
    """Return the sign that a symbol font draws for a character, or None in a font of text.

    A dingbat that is no tick, box or bullet is UNMAPPED.
    """
    code = ord(character) - _PRIVATE * (ord(character) >> 8 == _PRIVATE >> 8)
    is_private = code != ord(character)
    if (runs := _signs_of(font_name)) is not None and runs is not _SYMBOL:
        is_named = code > 0xFF and not character.isalnum()
        return character if is_named else _by_code(runs).get(code, UNMAPPED)
    if runs:
        if code >> 8 == 0xF8:  # a piece of a tall bracket
            return UNMAPPED
        # What the font really has is taken to be named rightly.
        is_named = any(character in run for run in (*_SYMBOL.values(), "µ·-*"))
        return None if is_named else _by_code(_SYMBOL).get(code)
    # A font may have lost its name. These codes are common in one font, and rare in the others.
    return _by_code({0xB7: "•", 0xFB: _WINGDINGS[0xFB]}).get(code) if is_private else None


@lru_cache(maxsize=256)
def _signs_of(font_name: str) -> dict[int, str] | None:
    if re.match(r"(\w{6}\+)?Symbol(MT|PS)?\b", font_name):
        return _SYMBOL
    return next((runs for name, runs in _DINGBATS if re.search(name, font_name, re.I)), None)


def _by_code(runs: dict[int, str]) -> dict[int, str]:
    return {code: sign for first, run in runs.items() for code, sign in enumerate(run, first)}
