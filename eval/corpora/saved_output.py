"""What the sets share whose pages come with Docling's output, in output/docling."""

import hashlib
from pathlib import Path

from eval.corpora.base import FolderCorpus, Output
from ocr_omission.engines.base import Identity


class DoclingCorpus(FolderCorpus):
    image_suffix = ".pdf"

    def supplier(self, data: Path | None) -> Identity:
        return Identity("docling", "", {}, {})

    def output_for(self, folder: Path, pdf: Path) -> Output | None:
        file = folder / "output/docling" / f"{pdf.stem}.md"
        return Output.of_text(file.read_text("utf-8")) if file.exists() else None


def is_in_last_third(document: str) -> bool:
    """Say whether a document is held out. The layout is fitted on the other two thirds."""
    return int(hashlib.sha256(document.encode()).hexdigest(), 16) % 3 == 0
