"""Tobacco800: typewritten and faxed business pages. It labels signatures and logos, not text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from eval.corpora.base import FolderCorpus, LabelledPage, Zone, files_by_stem, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box

_KINDS = {"DLSignature": "signature", "DLLogo": "logo"}


class Tobacco800(FolderCorpus):
    name = "tobacco800"
    credit = "Tobacco800: Zhu and Doermann, 2007; Lewis et al., 2006"
    address = "https://tc11.cvc.uab.es/datasets/Tobacco800_1"
    image_suffix = ".tif"

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[LabelledPage]:
        ground_truth = files_by_stem(folder, ".xml")
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        for image in images:
            with reading_labels(ground_truth.get(image.stem), image) as path:
                elements = etree.fromstring(path.read_bytes(), parser).iter("{*}DL_ZONE")
                zones = tuple(_zone(zone) for zone in elements if zone.get("gedi_type") in _KINDS)
            source = PageSource(image.name, image)
            yield LabelledPage(image.stem, image.stem[:8], source, zones=zones)


def _zone(element: Any) -> Zone:
    x, y, width, height = (int(element.attrib[key]) for key in ("col", "row", "width", "height"))
    occluded = element.get("Overlapped", "").lower() == "yes"
    return Zone(_KINDS[element.get("gedi_type")], Box(x, y, x + width, y + height), occluded)
