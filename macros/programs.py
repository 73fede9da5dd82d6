"""The programs behind a study, under the names that their makers give them."""

from eval.results import Study
from eval.stored.declaration import TRUE_TEXT

_PARSERS = {
    "docling": "Docling",
    "liteparse": "LiteParse",
    "marker": "Marker",
    "markitdown": "MarkItDown",
    "mineru": "MinerU",
    "mineru-pipeline": "MinerU pipeline",
    "mineru-vlm": "MinerU VLM",
    "opendataloader": "OpenDataLoader",
    "paddleocr-vl": "PaddleOCR-VL",
    "pdf-inspector": "pdf-inspector",
    "pymupdf4llm": "PyMuPDF4LLM",
    "unstructured-hires": "Unstructured hi_res",
}
NAMES = _PARSERS | {
    "granite-docling": "granite-docling",
    "ocr-verify": "ocr-verify",
    "olmocr": "olmOCR",
    "paddleocr": "PaddleOCR",
    "pdfmux": "pdfmux",
    "rapidocr": "rapidocr",
    "tesseract": "Tesseract",
}


def program_name(program: str) -> str:
    """An author's own engine keeps the name that they declared."""
    return NAMES.get(program, program)


def readers_of(study: Study) -> list[str]:
    """The programs whose output the study measures: its engine, or several parsers."""
    if study.engine in ("", TRUE_TEXT):
        return []
    parsers = [program for program in study.versions if program in _PARSERS]
    if study.engine == "parsers" and parsers:
        return parsers
    if study.engine in _PARSERS:
        return list(dict.fromkeys([study.engine, *parsers]))
    return study.engine.split(", ")


def with_version(program: str, study: Study) -> str:
    return f"{program_name(program)} {study.versions.get(program, '')}".strip()
