"""Bytes to text, and users' text made fit for a terminal."""

import unicodedata

from ocr_omission.errors import OcrOmissionError

_SURE = 0.2
"""chardet's own threshold."""
_USUAL = ("cp1252", "gb18030")
"""What Excel saves in on a Western or a Chinese Windows."""


class UnsureEncodingError(OcrOmissionError):
    """The bytes could be text in several encodings. The message gives the first such line."""


def encoding_of(data: bytes, named: str | None = None, may_guess: bool = True) -> str:
    """An older encoding is `named` for the files that need it: one run may have both sorts."""
    import chardet  # slow to import, and --help does not need it

    # These two are made of ASCII, and would turn "+AOk-" in an address into é.
    guess = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=["utf-7", "hz"])
    found = guess["encoding"] or named or "utf-8"
    is_unicode = found.lower().startswith("utf")
    if named and (not is_unicode or named.lower().startswith("utf")):
        return named
    if not (may_guess or is_unicode or guess["confidence"] >= _SURE or _is_usual(data, found)):
        lines = enumerate(data.splitlines(), 1)
        number = next((number for number, line in lines if not line.isascii()), 1)
        raise UnsureEncodingError(f"line {number} is not UTF-8, and its encoding is unclear.")
    return found


def _is_usual(data: bytes, guess: str) -> bool:
    """Most tables have too few letters to reach `_SURE`, so the likeliest guesses need not."""
    return any(data.decode(guess) == data.decode(usual, "replace") for usual in _USUAL)


def decode_text(data: bytes, encoding: str | None = None, may_guess: bool = True) -> str:
    """Raises UnicodeDecodeError if the bytes are not text."""
    return data.decode(encoding_of(data, encoding, may_guess)).removeprefix("\ufeff")


def refuse_unknown_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise OcrOmissionError(
            f"Unknown encoding '{encoding}'. Give one such as cp1251, big5 or shift_jis."
        ) from error


def printable(text: str) -> str:
    """On one line, and without control codes."""
    spaced = " ".join(text.split())
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in spaced)
