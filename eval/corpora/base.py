"""What a data set says about its pages."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from eval.stored.declaration import Declaration
from eval.stored.parameters import Parameter
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.errors import OcrOmissionError, UnavailableError
from ocr_omission.executors import Executor
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.constants import Rule
from ocr_omission.score.table import Fact as Fact

if TYPE_CHECKING:
    from ocr_omission.files.outputs import EngineRun

Offer = Literal["facts", "words", "zones", "boxes", "confidence", "generated"]
"""What a metric may need: three kinds of label, two parts of an output, and pages of our own."""

HOW_TO_GIVE_DATA = (
    "Unpack each data set in a folder of its name, as in DIR/funsd, "
    "and pass --data DIR (to make, DATA=DIR)."
)


class LabelError(OcrOmissionError):
    """A data set's label file is missing or malformed."""


@dataclass(frozen=True)
class Word:
    """The smallest unit that the labels box: a word, a line or a field. Its text may be blank."""

    text: str
    box: Box


@dataclass(frozen=True)
class Zone:
    """A signature, stamp or logo. It is `occluded` where it lies over printed text."""

    kind: str
    box: Box
    occluded: bool = False


@dataclass(frozen=True)
class Output:
    """OCR output that comes with a page. Without `boxed`, its blocks' boxes mean nothing."""

    blocks: tuple[OutputBlock, ...]
    text: str | None = None
    """As it was written, where it is text or Markdown."""
    boxed: bool = True

    @staticmethod
    def of_text(text: str) -> "Output":
        return Output(
            tuple(OutputBlock(line, Box(0, 0, 0, 0)) for line in text.splitlines()), text, False
        )


@dataclass(frozen=True)
class LabelledPage:
    """A corpus with other labels adds fields in a subclass. The cache knows them by `repr`."""

    id: str
    document: str
    source: PageSource
    facts: tuple[Fact, ...] = ()
    words: tuple[Word, ...] = ()
    zones: tuple[Zone, ...] = ()
    output: Output | None = None
    failure: str | None = None
    """Why the corpus could not make the page, which is then named and counted apart."""

    @staticmethod
    def failed(id: str, reason: str) -> "LabelledPage":
        return LabelledPage(id, id, PageSource(id, b""), failure=reason)

    @property
    def held_out(self) -> bool:
        """Half of the documents are never used to tune `check`, and give its published figures."""
        return hashlib.sha256(self.document.encode()).digest()[-1] % 2 == 1


class Corpus(ABC):
    credit: str
    generated: bool = False
    needs_data: ClassVar[bool] = True
    """Whether its files are in a folder of its name, inside the one given as --data."""
    defaults: ClassVar[Settings] = {}
    """The `options` that a study may set."""
    rule: ClassVar[Rule] = "article"
    """How its facts are matched."""
    size: ClassVar[int | None] = None
    dpi: ClassVar[int | None] = None
    """The scans' resolution, where their files do not state it."""

    def __init__(self, declaration: Declaration) -> None:
        if unknown := sorted(set(declaration.options) - set(self.defaults)):
            raise OcrOmissionError(
                f"The corpus {declaration.corpus} has no option '{unknown[0]}'. "
                f"It has: {', '.join(self.defaults) or 'none'}."
            )
        self.declaration = declaration
        self.options = {**self.defaults, **declaration.options}

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What it adds to its metrics' parameters, or sets otherwise."""
        return {} if self.rule == "article" else {"match_rule": self.rule}

    def supplier(self, data: Path | None) -> Identity | None:
        """Who made the `output` that the pages carry. None if one of our engines reads them."""
        return None

    def versions(self) -> dict[str, str]:
        """Of the programs that make its pages. Raises UnavailableError if one is missing."""
        return {}

    def open(
        self, run: "EngineRun | None", executor: Executor, progress: Callable[[int, int], None]
    ) -> frozenset[Offer] | None:
        """Do the slow work that must precede its pages, and say what they offer, if that varies."""
        return None

    def count_pages(self, ids: Sequence[str]) -> int:
        return len(ids)

    def is_held_out(self, page: LabelledPage) -> bool:
        """Pages that we draw from nothing are never tuned on."""
        return page.held_out or (self.generated and not self.needs_data)

    def counts(self, page: LabelledPage) -> bool:
        """Whether a page that the study chose is measured."""
        return True

    def files(self, data: Path | None) -> list[Path] | None:
        """The files and folders that its pages come from, or None if they are not ours to see."""
        if not self.needs_data:
            return []
        folder = data and data / self.declaration.corpus
        return [folder] if folder and folder.is_dir() else None

    @abstractmethod
    def pages(
        self, data: Path | None, ids: Sequence[str] | None = None, download: bool = False
    ) -> Iterator[LabelledPage]:
        """Stream the pages with these ids, or all of them. `data` holds a folder per data set.

        Raises UnavailableError, with the remedy, if the set or one of the pages is not at hand.
        """


class FolderCorpus(Corpus):
    """A data set that users download themselves: an image and some labels for each page."""

    name: ClassVar[str]
    address: ClassVar[str]
    image_suffix: ClassVar[str]

    @abstractmethod
    def label(self, folder: Path, images: Sequence[Path]) -> Iterator[LabelledPage]: ...

    def all_ids(self, folder: Path, stems: list[str]) -> list[str]:
        """Which of the images are pages, for a study that lists none."""
        return stems

    def pages(
        self, data: Path | None, ids: Sequence[str] | None = None, download: bool = False
    ) -> Iterator[LabelledPage]:
        remedy = f"Get it from {self.address}\n{HOW_TO_GIVE_DATA}"
        if data is None:
            raise UnavailableError(f"The {self.name} data set was not given. {remedy}")
        folder = data / self.name
        images = files_by_stem(folder, self.image_suffix)
        if not images:
            raise UnavailableError(f"{folder} holds no {self.image_suffix} page. {remedy}")
        wanted = self.all_ids(folder, sorted(images)) if ids is None else ids
        if absent := [page for page in wanted if page not in images]:
            raise UnavailableError(
                f"{folder} lacks {len(absent)} of the {len(wanted)} listed pages, "
                f"such as {absent[0]}{self.image_suffix}. {remedy}"
            )
        return self.label(folder, [images[page] for page in wanted])


def files_by_stem(folder: Path, suffix: str) -> dict[str, Path]:
    """Files at any depth, since archives unpack under varying top folders."""
    return {
        path.stem: path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() == suffix and not path.name.startswith(".")
    }


@contextmanager
def reading_labels(path: Path | None, image: Path) -> Iterator[Path]:
    """Turn a missing or malformed label file into a message that names it."""
    if path is None:
        raise LabelError(f"{image} has no label file. Unpack the data set again.")
    try:
        yield path
    except (OSError, ValueError, LookupError, TypeError, AttributeError, SyntaxError) as error:
        raise LabelError(
            f"{path} is not a valid label file ({error}). Unpack the data set again."
        ) from error
