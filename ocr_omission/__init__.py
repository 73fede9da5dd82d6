"""Check the output of a PDF parser or OCR engine against the original pages.

>>> result = ocr_omission.check_pages("scans", ocr="output")
>>> [finding.text for page in result.pages for finding in page.text_findings]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.finding import Finding
from ocr_omission.model.result import CheckResult, PageResult

__all__ = [
    "CheckResult",
    "CompareResult",
    "Finding",
    "OcrOmissionError",
    "PageResult",
    "RepairResult",
    "ScoreResult",
    "check_page",
    "check_pages",
    "compare_pages",
    "repair_pages",
    "score_pages",
]

if TYPE_CHECKING:
    from ocr_omission.check.compare import compare_pages
    from ocr_omission.check.run import check_page, check_pages
    from ocr_omission.repair.run import RepairResult, repair_pages
    from ocr_omission.score.result import ScoreResult
    from ocr_omission.score.scoring import score_pages
    from ocr_omission.views.comparison import CompareResult
else:
    # Loaded on first use, so that --help and a site build need no image library.
    _HOMES = {
        "CompareResult": "views.comparison",
        "RepairResult": "repair.run",
        "compare_pages": "check.compare",
        "repair_pages": "repair.run",
        "ScoreResult": "score.result",
        "check_page": "check.run",
        "check_pages": "check.run",
        "score_pages": "score.scoring",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
