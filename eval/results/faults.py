"""Faults in the files under content/, each with its place and remedy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ocr_omission.errors import OcrOmissionError


@dataclass(frozen=True)
class Fault:
    file: Path
    line: int
    message: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}. {self.remedy}"


class ResultsError(OcrOmissionError):
    """Files under content/ are missing, malformed or incomplete."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = list(faults)


def line_of(file: Path, keys: Sequence[str | int]) -> int:
    """Find the line of a TOML key, or of the nearest table around it."""
    wanted = [key for key in keys if isinstance(key, str)]
    table: list[str] = []
    best, depth = 1, 0
    for number, line in enumerate(file.read_text("utf-8-sig").splitlines(), 1):
        if header := re.match(r"\s*\[+([\w.\"-]+)\]", line):
            path = table = header[1].replace('"', "").split(".")
        elif entry := re.match(r'\s*([\w.-]+|"[^"]+")\s*=', line):
            path = table + entry[1].strip('"').split(".")
        else:
            continue
        shared = min(len(path), len(wanted))
        if shared > depth and path[:shared] == wanted[:shared]:
            best, depth = number, shared
    return best
