"""SROIE: receipts. The facts are each receipt's company, date, address and total."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz import fuzz

from eval.corpora.base import Fact, FolderCorpus, LabelledPage, Word, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.match import find_ignoring_spaces, fold

Span = tuple[int, int]

_COPY = re.compile(r"\(\d+\)$")


class Sroie(FolderCorpus):
    name = "sroie"
    credit = "SROIE: Huang et al., ICDAR 2019"
    address = "https://rrc.cvc.uab.es/?ch=13"
    image_suffix = ".jpg"

    def all_ids(self, folder: Path, stems: list[str]) -> list[str]:
        """The official folders also hold copies, as in X(1).jpg, and receipts with no labels."""
        boxes, entities = _label_files(folder)
        both = [stem for stem in stems if stem in boxes and stem in entities]
        return [stem for stem in both if not _COPY.search(stem)] or stems

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[LabelledPage]:
        boxes, entities = _label_files(folder)
        for image in images:
            with reading_labels(boxes.get(image.stem), image) as path:
                lines = tuple(_line(row) for row in _text(path).splitlines() if row.strip())
            with reading_labels(entities.get(image.stem), image) as path:
                values = json.loads(_text(path))
                facts = tuple(_place(value, kind, lines) for kind, value in values.items() if value)
            yield LabelledPage(image.stem, image.stem, PageSource(image.name, image), facts, lines)


def _label_files(folder: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """A receipt's two files share one name, in folders whose names vary. The facts' is JSON."""
    boxes: dict[str, Path] = {}
    entities: dict[str, Path] = {}
    for path in sorted(folder.rglob("*.[tT][xX][tT]")):
        with reading_labels(path, path):
            (entities if _text(path).lstrip().startswith("{") else boxes)[path.stem] = path
    return boxes, entities


def _text(path: Path) -> str:
    # One label file of the full set is not UTF-8.
    return path.read_text("utf-8-sig", errors="replace")


def _line(row: str) -> Word:
    *corners, text = row.split(",", 8)
    xs, ys = map(float, corners[0::2]), map(float, corners[1::2])
    return Word(text, OutputBlock.from_polygon(text, zip(xs, ys, strict=True)).box)


def _place(value: str, kind: str, lines: Sequence[Word]) -> Fact:
    """Find the value in the receipt's own line labels. If it is not there, they contradict it."""
    transcription = " ".join(fold(line.text) for line in lines)
    boxes = [_box_of(span, lines) for span in find_ignoring_spaces(value, transcription)]
    if boxes:
        beside_total = [box for box in boxes if kind == "total" and _beside_total(box, lines)]
        return Fact(value, kind, beside_total[-1] if beside_total else boxes[0])
    nearest = fuzz.partial_ratio_alignment(fold(value), transcription, score_cutoff=50)
    box = _box_of((nearest.dest_start, nearest.dest_end), lines) if nearest else None
    return Fact(value, kind, box, contradicted=True)


def _box_of(span: Span, lines: Sequence[Word]) -> Box:
    """Receipts are printed at a fixed pitch, so a character's index gives its position."""
    parts, offset = [], 0
    for line in lines:
        length = len(fold(line.text))
        start, end = max(span[0] - offset, 0), min(span[1] - offset, length)
        if start < end:
            x0, y0, x1, y1 = line.box
            pitch = (x1 - x0) / length
            parts.append(Box(x0 + start * pitch, y0, x0 + end * pitch, y1))
        offset += length + 1
    return enclosing(parts)


def _beside_total(box: Box, lines: Sequence[Word]) -> bool:
    middle = box.middle
    return any(
        line.box.top <= middle <= line.box.bottom and re.search("TOTAL", line.text, re.IGNORECASE)
        for line in lines
    )
