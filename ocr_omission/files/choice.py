"""Which of a document's files of output is read. Tesseract alone may have written five."""

import logging
from collections.abc import Sequence
from pathlib import Path

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.file_names import OUTPUT_SUFFIXES, other_form, suffix_of
from ocr_omission.formats.page_output import PageOutput, UnknownFormatError, UnreadableOutputError
from ocr_omission.formats.registry import read_output

_PROSE_SUFFIXES = (".md", ".markdown", ".mmd", ".txt")

_log = logging.getLogger(__name__)


def read_best(paths: Sequence[Path], encoding: str | None = None) -> list[PageOutput]:
    """Boxes before Markdown, that before other text, and a PDF only if there is nothing else."""
    paths = [path for path in paths if suffix_of(path) != ".pdf"] or paths
    unknown: dict[Path, UnknownFormatError] = {}
    for form in sorted({other_form(path) for path in paths}):
        read: dict[Path, list[PageOutput]] = {}
        damage = None
        for path in (path for path in paths if other_form(path) == form):
            try:
                read[path] = read_output(path, encoding)
            except UnknownFormatError as error:
                unknown[path] = error
            except OcrOmissionError as error:
                damage = damage or error
        boxed = {path: outputs for path, outputs in read.items() if not is_text(outputs)}
        if damage and not boxed:
            raise damage
        if read:
            prose = {path: read[path] for path in read if suffix_of(path) in _PROSE_SUFFIXES}
            chosen = _agreed(boxed or prose or read)
            for path in unknown:
                if suffix_of(path) in OUTPUT_SUFFIXES:
                    _log.warning("%s is in an unknown format; %s was read.", path.name, chosen.name)
            _log.info("The output is read from %s.", chosen)
            return read[chosen]
    raise next(iter(unknown.values()))


def is_text(outputs: Sequence[PageOutput]) -> bool:
    return any(not output.has_boxes for output in outputs)


def _agreed(rivals: dict[Path, list[PageOutput]]) -> Path:
    if len(rivals) > 1 and len({_characters(outputs) for outputs in rivals.values()}) > 1:
        first, second, *others = rivals
        named = (first, second) if first.name == second.name else (first.name, second.name)
        raise UnreadableOutputError(
            f"{named[0]} and {named[1]}{', among others,' if others else ''} hold different "
            "readings. Keep one in the folder, or name it with --ocr."
        )
    return next(iter(rivals))


def _characters(outputs: Sequence[PageOutput]) -> str:
    texts = (output.text or "".join(b.text for b in output.blocks) for output in outputs)
    return "".join(sorted(filter(str.isalnum, "".join(texts))))
