"""Bytes to text, and users' text made fit for a terminal."""

import unicodedata

from ocr_omission.errors import OcrOmissionError


def encoding_of(data: bytes, named: str | None = None) -> str:
    """An older encoding is `named` for the files that need it: one run may have both sorts."""
    import chardet  # slow to import, and --help does not need it

    # These two are made of ASCII, and would turn "+AOk-" in an address into é.
    guess = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=["utf-7", "hz"])
    found = guess["encoding"] or named or "utf-8"
    is_spared = found.lower().startswith("utf") and not (named or "").lower().startswith("utf")
    return found if is_spared else named or found


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """Raises UnicodeDecodeError if the bytes are not text."""
    return data.decode(encoding_of(data, encoding)).removeprefix("\ufeff")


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
