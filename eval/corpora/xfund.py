"""XFUND: Chinese forms. A fact is a field that the labels call an answer."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from eval.corpora.base import Fact, FolderCorpus, LabelledPage, Word, files_by_stem, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.match import kind_of


class Xfund(FolderCorpus):
    name = "xfund"
    dpi = 300
    credit = "XFUND: Xu et al., 2022"
    address = "https://github.com/doc-analysis/XFUND"
    image_suffix = ".jpg"

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[LabelledPage]:
        listings, read = files_by_stem(folder, ".json"), cache(_read_listing)
        for image in images:
            split = "train" if "train" in image.stem else "val"
            official = f"{image.stem.partition('_')[0]}.{split}"
            with reading_labels(listings.get(official) or listings.get(split), image) as path:
                fields = read(path)[image.name]
                words = tuple(word for word, _ in fields)
                facts = tuple(
                    Fact(word.text, kind_of(word.text), word.box)
                    for word, label in fields
                    if label.lower() == "answer"
                )
            yield LabelledPage(image.stem, image.stem, PageSource(image.name, image), facts, words)


def _read_listing(path: Path) -> dict[str, list[tuple[Word, str]]]:
    """Each image's fields with their labels, from the release or from PaddleOCR's conversion."""
    text = path.read_text("utf-8-sig")
    if text.lstrip().startswith("{"):
        return {
            form["img"]["fname"]: [
                (_word(field["text"], [field["box"][:2], field["box"][2:]]), field["label"])
                for field in form["document"]
            ]
            for form in json.loads(text)["documents"]
        }
    # Despite its suffix the conversion is not JSON: each line is a name, a tab, then JSON.
    rows = (row.partition("\t") for row in text.split("\n") if row.strip())
    return {
        name: [(_word(f["transcription"], f["points"]), f["label"]) for f in json.loads(body)]
        for name, _, body in rows
    }


def _word(text: str, corners: Sequence[Sequence[float]]) -> Word:
    return Word(text, OutputBlock.from_polygon(text, corners).box)
