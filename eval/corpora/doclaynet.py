"""DocLayNet: one-page PDFs whose headings, paragraphs, pictures and margins people have boxed."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eval.corpora.base import LabelledPage, files_by_stem, reading_labels
from eval.corpora.dpbench import Element
from eval.corpora.saved_output import DoclingCorpus, is_in_last_third
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box, scaled, share_inside

_FRAME = 1025
"""Labels are in a square of this side, whatever the page's shape."""
_AS_IN_DPBENCH = {
    "Page-header": "Header",
    "Page-footer": "Footer",
    "Picture": "Figure",
    "Formula": "Equation",
    "List-item": "List",
    "Section-header": "Heading1",
    "Title": "Heading1",
    "Text": "Paragraph",
}


@dataclass(frozen=True)
class BoxedPage(LabelledPage):
    elements: tuple[Element, ...] = ()
    """From the top down. The set has no reading order."""

    @property
    def held_out(self) -> bool:
        return is_in_last_third(self.document)


class DocLayNet(DoclingCorpus):
    name = "doclaynet"
    credit = "DocLayNet: Pfitzmann et al., IBM, 2022"
    address = "https://github.com/DS4SD/DocLayNet"

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[BoxedPage]:
        documents: dict[str, str] = {}
        regions = defaultdict(list)
        for file in sorted(folder.rglob("COCO/*.json")):
            with reading_labels(file, folder):
                coco = json.loads(file.read_bytes())
                names = {each["id"]: each["name"] for each in coco["categories"]}
                stems = {each["id"]: Path(each["file_name"]).stem for each in coco["images"]}
                documents |= {stems[each["id"]]: each["doc_name"] for each in coco["images"]}
                for each in coco["annotations"]:
                    name = names[each["category_id"]]
                    regions[stems[each["image_id"]]].append((_AS_IN_DPBENCH.get(name, name), each))
        texts = files_by_stem(folder / "JSON", ".json")
        for pdf in images:
            with reading_labels(texts.get(pdf.stem), pdf) as path:
                cells, document = json.loads(path.read_bytes())["cells"], documents[pdf.stem]
                elements = [_element(*region, cells) for region in regions[pdf.stem]]
            yield BoxedPage(
                pdf.stem,
                document,
                PageSource(pdf.name, pdf),
                output=self.output_for(folder, pdf),
                elements=tuple(sorted(elements, key=lambda element: element.box.top)),
            )


def _element(category: str, region: dict[str, Any], cells: Sequence[dict[str, Any]]) -> Element:
    box = _box(region)
    inside = (cell["text"] for cell in cells if share_inside(_box(cell), box) > 0.5)
    return Element(category, " ".join(inside), box)


def _box(label: dict[str, Any]) -> Box:
    left, top, width, height = label["bbox"]
    return scaled(Box(left, top, left + width, top + height), 1 / _FRAME)
