"""olmOCR-bench: one-page PDFs from the web, with tests of what their text must and must not say."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from eval.corpora.base import LabelledPage, reading_labels
from eval.corpora.saved_output import DoclingCorpus, is_in_last_third
from ocr_omission.decode.sources import PageSource

_TEXT_KEYS = ("text", "before", "after", "cell")


class Test(NamedTuple):
    kind: str
    """`present`, `absent`, `order` or `table`."""
    texts: tuple[str, ...]
    line: str = ""
    """As the benchmark stores it, for its own scorer."""


@dataclass(frozen=True)
class TestedPage(LabelledPage):
    tests: tuple[Test, ...] = ()
    category: str = ""
    """The name of its folder, such as `tables`."""

    @property
    def held_out(self) -> bool:
        return is_in_last_third(self.document)


class Olmocr(DoclingCorpus):
    name = "olmocr"
    credit = "olmOCR-bench: Poznanski et al., Allen Institute for AI, 2025"
    address = "https://huggingface.co/datasets/allenai/olmOCR-bench"

    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[TestedPage]:
        tests = defaultdict(list)
        for file in sorted(folder.rglob("*.jsonl")):
            with reading_labels(file, folder):
                for test in map(json.loads, file.read_bytes().splitlines()):
                    tests[Path(test["pdf"]).stem].append(_test(test))
        for pdf in images:
            yield TestedPage(
                pdf.stem,
                re.split("_page|_pg", pdf.stem)[0],
                PageSource(pdf.name, pdf),
                output=self.output_for(folder, pdf),
                tests=tuple(tests[pdf.stem]),
                category=pdf.parent.name,
            )


def _test(stored: dict[str, Any]) -> Test:
    texts = tuple(stored[key] for key in _TEXT_KEYS if stored.get(key))
    return Test(stored["type"], texts, json.dumps(stored))
