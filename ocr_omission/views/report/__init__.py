"""The HTML report, in which a person reviews the findings."""

import re
from pathlib import Path

# How every release's report begins. A page's text, which may quote it, cannot come this early.
_OPENING = re.compile(
    rb'\s*<!doctype html>\s*<html lang="[\w-]+">\s*<head>\s*<meta charset="utf-8">\s*'
    rb'<meta name="generator" content="ocr-omission">'
)


def is_report(path: Path) -> bool:
    """Whether `check` wrote this file. No other is replaced, and this one is never OCR output."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return bool(_OPENING.match(stream.read(512)))
    except OSError:
        return False
