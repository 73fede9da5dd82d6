"""FUNSD: noisy forms. A fact is one line of a field that the labels call an answer."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from eval.corpora.base import Fact, FolderCorpus, LabelledPage, Word, files_by_stem, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box, enclosing, overlap
from ocr_omission.score.match import kind_of


class Funsd(FolderCorpus):
    name = "funsd"
    dpi = 90
    credit = "FUNSD: Jaume, Ekenel and Thiran, 2019"
    address = "https://guillaumejaume.github.io/FUNSD/"
    image_suffix = ".png"

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[LabelledPage]:
        annotations = files_by_stem(folder, ".json")
        for image in images:
            with reading_labels(annotations.get(image.stem), image) as path:
                fields = json.loads(path.read_bytes())["form"]
                words = tuple(word for field in fields for word in _words(field))
                facts = tuple(
                    _fact(line)
                    for field in fields
                    if field["label"] == "answer"
                    for line in _lines(_words(field))
                )
            document = image.stem.split("_")[0]
            yield LabelledPage(image.stem, document, PageSource(image.name, image), facts, words)


def _words(field: dict[str, Any]) -> list[Word]:
    return [Word(word["text"].strip(), Box(*word["box"])) for word in field["words"]]


def _lines(words: Sequence[Word]) -> list[list[Word]]:
    """Runs of neighbouring words, by position: a field's own order is sometimes jumbled.

    A blank label is a signature or an emblem, and is no part of a fact.
    """
    lines: list[list[Word]] = []
    for word in sorted((word for word in words if word.text), key=lambda word: word.box):
        line = max(lines, key=lambda line: _affinity(line[-1], word), default=None)
        if line is None or _affinity(line[-1], word) < 0.5:
            lines.append([word])
        elif word.text != line[-1].text or overlap(word.box, line[-1].box) < 0.5:
            line.append(word)
    return sorted(lines, key=lambda line: line[0].box.top)


def _affinity(left: Word, right: Word) -> float:
    """The share of their height that two words have in common, or 0 across a column gap."""
    heights = (left.box.height, right.box.height)
    shared = min(left.box.bottom, right.box.bottom) - max(left.box.top, right.box.top)
    return (
        shared / max(1, min(heights)) if right.box.left - left.box.right < 2 * max(heights) else 0
    )


def _fact(line: Sequence[Word]) -> Fact:
    value = line[0].text + "".join(
        ("" if _was_split(left, right) else " ") + right.text for left, right in pairwise(line)
    )
    return Fact(value, kind_of(value), enclosing(word.box for word in line))


def _was_split(left: Word, right: Word) -> bool:
    """The labels cut values at their punctuation: 12 /10 /98, 1, 250, 917 -663, 5 %."""
    gap, height = right.box.left - left.box.right, left.box.height
    if gap > height / 2:
        return False
    before, after = left.text, right.text
    if after[0] in "/-.,%" and before[-1].isalnum():
        return before[-1].isdigit() or after[0] in "/-"
    if before[-1] == "," and before[-2:-1].isdigit():
        # 1, 250 is one number; June 21, 1993 is not.
        return after[:3].isdigit() and len(after) >= 3 and not after[3:4].isdigit()
    if before[-1] == "." and not before[-2:-1].isalpha():
        return after[0].isdigit()
    return before[-1] in "/-" and after[0].isdigit() and len(before) > 1
