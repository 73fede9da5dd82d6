"""`check` on one page, as a user calls it."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ocr_omission
from eval.metrics.base.view import View
from ocr_omission.errors import BugError
from ocr_omission.model.boxes import Box
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock

CHECK = ("ocr_omission", "eval/metrics/helpers/checked.py")
"""The code of a probe that measures `check`."""


def checked(
    view: View, output: str | Sequence[OutputBlock], **options: Any
) -> ocr_omission.PageResult:
    """Run `check` on a page. Text is given as a plain file, and blocks as RapidOCR saves them."""
    if isinstance(output, str):
        with TemporaryDirectory() as folder:
            (file := Path(folder, "page.txt")).write_text(output, "utf-8")
            return ocr_omission.check_page(view.source.file, file, **options)
    return ocr_omission.check_page(view.source.file, as_rapidocr(output), **options)


def as_rapidocr(blocks: Sequence[OutputBlock]) -> list[dict[str, Any]]:
    return [
        {"box": block.polygon or _corners(*block.box), "txt": block.text, "score": block.confidence}
        for block in blocks
    ]


def is_flagged(page: ocr_omission.PageResult) -> bool:
    return bool(page.errors) or page.status != "checked"


def refuse_bugs(pages: Sequence[ocr_omission.PageResult]) -> None:
    """Raise if `check` crashed on a page, which would otherwise count as flagged."""
    if any(page.bug for page in pages):
        raise BugError("`check` met a bug, whose traceback is above.")


def parts_of(findings: Sequence[Finding]) -> list[Finding]:
    """Return each finding's parts, whose boxes are tighter than the finding's own."""
    return [part for finding in findings for part in finding.parts or [finding]]


def error_boxes(page: ocr_omission.PageResult) -> list[Box]:
    return [part.place for part in parts_of(page.errors)]


def _corners(x0: float, y0: float, x1: float, y1: float) -> list[list[float]]:
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
