"""FinCriticalED: pages of SEC filings, whose facts were tagged by experts in an HTML copy."""

import base64
import binascii
import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from lxml import html
from PIL import Image

from eval.corpora.base import Corpus, Fact, LabelledPage, files_by_stem, reading_labels
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import OcrOmissionError, UnavailableError, broken_import
from ocr_omission.limits import refuse_many_pixels
from ocr_omission.model.page import RENDER_DPI
from ocr_omission.score.outcomes import is_measurable

_Images = dict[str, Callable[[], str]]
"""By id, a way to fetch each image. Cells are very large, so one is held at a time."""

_ASSUMED_DPI = 150
_REPOSITORY = "TheFinAI/FinCriticalED"
_REVISION = "2ac95f3dc2f0b55caf35f3d942bb5d32945f7c3e"
_TABLE, _GOLD = "raw_input.csv", "gold_annotation_html"
_KINDS = {
    "number": "number",
    "temporal": "temporal",
    "monetaryunit": "monetary_unit",
    "reportingentity": "reporting_entity",
    "financialconcepts": "financial_concept",
}
_BREAKS = ("br", "p", "div", "td", "th", "tr", "li", "h1", "h2", "h3", "h4", "h5", "h6")
_CONTEXT_CHARACTERS = 40
_REMEDY = (
    f"Accept its terms at https://huggingface.co/datasets/{_REPOSITORY}, run `hf auth login`, "
    "then `ocr-omission measure --study fincritical`; or put its files in DIR/fincritical."
)


class FinCritical(Corpus):
    credit = "FinCriticalED: He et al., arXiv:2511.14998"

    def counts(self, page: LabelledPage) -> bool:
        return any(map(is_measurable, page.facts))

    def pages(
        self, data: Path | None, ids: Sequence[str] | None = None, download: bool = False
    ) -> Iterator[LabelledPage]:
        tables = sorted((data / "fincritical").rglob(_TABLE)) if data else []
        folder = tables[0].parent if tables else _from_hub(download)
        images = partial(_read_images if tables else _load_images, folder / _TABLE)
        return _label(images, files_by_stem(folder / _GOLD, ".txt"), ids)


def _label(
    images: Callable[[], _Images], gold: Mapping[str, Path], ids: Sequence[str] | None
) -> Iterator[LabelledPage]:
    """As in the study: in the order of their ids, passing over the rows that have no labels."""
    cells = images()
    for page in sorted(cells, key=lambda page: (len(page), page)):
        if f"gold_{page}" not in gold or (ids is not None and page not in ids):
            continue
        with reading_labels(gold[f"gold_{page}"], Path(_TABLE)) as path:
            facts = tuple(tagged_facts(path.read_text("utf-8-sig")))
        source = PageSource(f"Image {page} of {_TABLE}", _image_bytes(cells[page]()))
        try:
            yield LabelledPage(page, page, _as_rendered(source), facts)
        except OcrOmissionError as error:
            yield LabelledPage(page, page, source, facts, failure=str(error))


def _as_rendered(source: PageSource) -> PageSource:
    """The study took an image at its stated resolution, and rendered it at RENDER_DPI."""
    page = source.load()
    scale = RENDER_DPI / (page.dpi or _ASSUMED_DPI)
    size = max(1, round(page.width * scale)), max(1, round(page.height * scale))
    refuse_many_pixels(source.name, *size)
    file = io.BytesIO()
    image = Image.fromarray(page.pixels).resize(size, Image.Resampling.BICUBIC)
    image.save(file, "PNG", dpi=(RENDER_DPI, RENDER_DPI), compress_level=1)
    return PageSource(source.name, file.getvalue())


def tagged_facts(markup: str) -> Iterator[Fact]:
    if not markup.strip():
        return
    root = html.document_fromstring(markup.encode(), html.HTMLParser(encoding="utf-8"))
    for element in list(root.iter("style", "script", "title")):
        element.drop_tree()
    for element in root.iter(*_BREAKS):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    for element in root.iter(*_KINDS):
        if next(element.iterancestors(*_KINDS), None) is not None:
            continue  # Of nested tags, only the outer one is a fact.
        before = _squeeze("".join(element.xpath("preceding::text()[position() < 30]")))
        after = _squeeze("".join(element.xpath("following::text()[position() < 30]")))
        context = f"{before[-_CONTEXT_CHARACTERS:]} {after[:_CONTEXT_CHARACTERS]}"
        yield Fact(_squeeze(element.text_content()), _KINDS[element.tag], context=context)


def _squeeze(text: str) -> str:
    return " ".join(text.split())


def _image_bytes(cell: str) -> bytes:
    try:
        return base64.b64decode(re.sub(r"^\s*data:[^,]*,", "", cell))
    except (binascii.Error, ValueError):
        return b""  # Fails as an unreadable page, which is listed and counted apart.


def _read_images(table: Path) -> _Images:
    """A local copy needs no extra."""
    csv.field_size_limit(2**31 - 1)

    def rows(start: int) -> Iterator[tuple[int, list[str]]]:
        with reading_labels(table, table), table.open("rb") as stream:
            stream.seek(start)
            for row in csv.reader(line.decode("utf-8-sig") for line in stream):
                yield start, row
                start = stream.tell()

    def cell(start: int) -> str:
        with reading_labels(table, table):
            return next(rows(start))[1][image]

    with reading_labels(table, table):
        header = dict(islice(rows(0), 1))[0]
        page, image = header.index("id"), header.index("image")
        return {row[page].strip(): partial(cell, start) for start, row in rows(0) if start and row}


def _load_images(table: Path) -> _Images:
    try:
        from datasets import Dataset
    except ImportError as error:
        raise broken_import(error, "FinCriticalED from the hub", "fincritical") from error
    rows = Dataset.from_csv(str(table), chunksize=16)

    def cell(index: int) -> str:
        return str(rows[index]["image"])

    return {str(page).strip(): partial(cell, index) for index, page in enumerate(rows["id"])}


def _from_hub(download: bool) -> Path:
    try:
        from huggingface_hub import snapshot_download
        from huggingface_hub.errors import GatedRepoError
    except ImportError as error:
        raise broken_import(error, "FinCriticalED from the hub", "fincritical") from error
    try:
        folder = snapshot_download(
            _REPOSITORY,
            repo_type="dataset",
            revision=_REVISION,
            allow_patterns=[_TABLE, f"{_GOLD}/*"],
            local_files_only=not download,
        )
        (Path(folder) / _TABLE).stat()
    except GatedRepoError as error:
        raise UnavailableError(f"FinCriticalED is gated. {_REMEDY}") from error
    except Exception as error:  # The hub's client lets its transport's own errors through.
        cause = "could not be fetched from the hub" if download else "has not been downloaded"
        raise UnavailableError(f"FinCriticalED {cause}. {_REMEDY}") from error
    return Path(folder)
