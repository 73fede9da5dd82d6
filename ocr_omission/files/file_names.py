"""What the name of a file says: whether it is a page or output, and of which document."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath

PAGE_SUFFIXES = {
    *(".pdf", ".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".jp2", ".bmp", ".gif"),
    *(".webp", ".avif", ".heic", ".heif", ".pbm", ".pgm", ".ppm", ".pnm"),
}
UNREAD_SUFFIXES = {
    *(".djvu", ".djv", ".jxl", ".jxr", ".jb2", ".jbig2", ".psd", ".tga", ".pcx", ".dcx", ".dcm"),
    *(".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2", ".svg", ".emf", ".wmf"),
    *(".eps", ".ps", ".xps", ".oxps", ".ofd", ".caj", ".epub"),
    *(".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".odp"),
}
"""These hold pages too, in a form that we cannot draw."""
OUTPUT_SUFFIXES = {
    *(".json", ".jsonl", ".xml", ".alto", ".hocr", ".tsv", ".html", ".htm", ".xhtml"),
    *(".txt", ".md", ".markdown", ".mmd", ".doctags", ".dt"),
}
_OTHER_TEXT_SUFFIXES = {".csv", ".xlsx", ".log", ".toml", ".yaml", ".yml", ".tex", ".py", ".sh"}
_SYSTEM_FILE = re.compile(r"\._.*|\.ds_store|thumbs\.db|desktop\.ini|~\$.*")

# The same reading in another form, the best first: MinerU's, DeepSeek-OCR's and dots.ocr's.
_OTHER_FORMS = (
    *("content_list", "content_list_v2", "structured_content", "middle", "middle_json"),
    *("det", "ori", "nohf"),
)
# PaddleOCR appends _res to the result itself.
_OUTPUT_MARK = re.compile(rf"_(?:res|{'|'.join(_OTHER_FORMS)})$")
# Overlays, copies and notes of MinerU, Marker, DeepSeek-OCR and PaddleOCR.
_BY_PRODUCT_MARK = re.compile(
    r"_(?:origin|layouts?|spans?|line_sort|model(?:_output)?|meta|blocks|table_\d+|with_boxes"
    r"|(?:ocr_res|preprocessed|table_cell)_img|(?:layout|region)_(?:det|order)_res"
    r"|(?:overall_ocr|text_paragraphs_ocr|formula|seal)_res(?:_region\d+)?)$"
)
# doc-1, doc_0, doc.page3, doc_p004, and Cloud Vision's doc-output-1-to-20.
_PART = re.compile(r"(.+?)[-_. ]*(?:[-_. ](?:p|page|part)?[-_ ]?|output-)(\d+)(?:-to-\d+)?")
_NAMELESS = re.compile(
    r"results?|output|full|doc|document|ocr|text|response|markdown|content_list|middle(?:_json)?"
    r"|structured_content"
    r"|(?:p|page)?[-_ ]?(\d{1,5})"
)
# How every release's report begins. A page's text, which may quote it, cannot come this early.
_REPORT_OPENING = re.compile(
    rb'\s*<!doctype html>\s*<html lang="[\w-]+">\s*<head>\s*<meta charset="utf-8">\s*'
    rb'<meta name="generator" content="ocr-omission">'
)


def key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def suffix_of(path: PurePath) -> str:
    return path.suffix.lower()


def is_surely_no_page(path: PurePath) -> bool:
    is_text = suffix_of(path) in OUTPUT_SUFFIXES or suffix_of(path) in _OTHER_TEXT_SUFFIXES
    return is_text or bool(_SYSTEM_FILE.fullmatch(path.name.lower()))


def stems(name: str) -> Iterator[tuple[str, int | None]]:
    """What an output's name may be made from, with any number that it adds.

    The longest comes first: a.pdf.ocr.json gives a.pdf.ocr, a.pdf and a.
    """
    pieces = name.split(".")
    for count in range(max(1, len(pieces) - 1), 0, -1):
        stem = ".".join(pieces[:count])
        yield stem, None
        yield (stem := _OUTPUT_MARK.sub("", stem)), None
        if part := _PART.fullmatch(stem):
            yield part[1], int(part[2])


def nameless(path: PurePath) -> re.Match[str] | None:
    """For result.mmd or page_3.md, which leave the name to their folder. Group 1 is the page."""
    return _NAMELESS.fullmatch(_OUTPUT_MARK.sub("", path.stem.lower()))


def original_of(path: PurePath) -> str | None:
    """For a by-product such as a_layout.pdf, the name that output would have: a.pdf."""
    stem, marks = _BY_PRODUCT_MARK.subn("", path.stem)
    return stem + path.suffix if marks else None


def other_form(path: PurePath) -> int:
    """0 for a program's main result; else the rank of this form among the others."""
    ranks = (n for n, form in enumerate(_OTHER_FORMS, 1) if f"_{path.stem}".endswith(f"_{form}"))
    return next(ranks, 0)


def is_report(path: Path) -> bool:
    """Whether `check` wrote this file. No other is replaced, and this one is never OCR output."""
    return bool(_REPORT_OPENING.match(_head(path)))


def is_list_of_outputs(path: Path) -> bool:
    """dots.ocr's a.jsonl only names the files that it wrote for each page."""
    return suffix_of(path) == ".jsonl" and b'"input_height"' in _head(path)


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(512)
    return b""
