"""Errors that a user can act on. Each message names the cause and any remedy."""

from typing import Literal

Cause = Literal[
    "page", "output", "unpaired", "limit", "unavailable", "machine", "interrupted", "bug"
]


class OcrOmissionError(Exception):
    """Base of every error that is the input's or the machine's fault, and not a bug."""

    cause: Cause = "output"


class CallError(OcrOmissionError):
    """A function was given something that it does not take."""


class UnreadablePageError(OcrOmissionError):
    """A file is no image or PDF, or is damaged or encrypted."""

    cause = "page"


class LimitError(OcrOmissionError):
    """An input is past a stated limit."""

    cause = "limit"


class UnavailableError(OcrOmissionError):
    """An engine, model, extra or data set is not at hand."""

    cause = "unavailable"


class BugError(Exception):
    """A page met a fault of ours, whose traceback was logged, and the work cannot go on."""


def missing_extra(purpose: str, extra: str) -> UnavailableError:
    return UnavailableError(
        f"{purpose} needs the '{extra}' extra. "
        f'In a clone of ocr-omission, run: pip install ".[{extra}]"\n'
        f"Without a clone, install your wheel or git URL again with [{extra}]."
    )


def broken_import(error: ImportError, purpose: str, extra: str) -> UnavailableError:
    """Explain why an optional library did not load."""
    if "libGL" in str(error) or "libgthread" in str(error):
        return UnavailableError(
            "The installed OpenCV needs libGL, which this machine lacks. "
            "Run: pip install --force-reinstall --no-deps opencv-python-headless"
        )
    return missing_extra(purpose, extra)
