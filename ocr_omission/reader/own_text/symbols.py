"""The signs of symbol fonts, which call them by letters or by private code points."""

import re
from functools import lru_cache

UNMAPPED = "\ufffd"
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


@lru_cache(maxsize=4096)
def sign_for(character: str, font_name: str) -> str | None:
    """None in a font of text. A dingbat that is no tick, box or bullet has no character."""
    code = ord(character) - _PRIVATE * (ord(character) >> 8 == _PRIVATE >> 8)
    is_private = code != ord(character)
    for pattern, runs in _DINGBATS:
        if re.search(pattern, font_name, re.IGNORECASE):
            is_named = code > 0xFF and not character.isalnum()
            return character if is_named else _by_code(runs).get(code, UNMAPPED)
    if re.match(r"(\w{6}\+)?Symbol(MT|PS)?\b", font_name):
        # What the font really has is taken to be named rightly.
        is_named = any(character in run for run in (*_SYMBOL.values(), "µ·-*"))
        return None if is_named else _by_code(_SYMBOL).get(code)
    # A font may have lost its name. These codes are common in one font, and rare in the others.
    return _by_code({0xB7: "•", 0xFB: _WINGDINGS[0xFB]}).get(code) if is_private else None


def _by_code(runs: dict[int, str]) -> dict[int, str]:
    return {code: sign for first, run in runs.items() for code, sign in enumerate(run, first)}
