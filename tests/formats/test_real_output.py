"""Files that the engines themselves wrote."""

import json
import subprocess

import numpy as np
import pypdfium2
import pytest

from ocr_omission import check_pages
from ocr_omission.decode.sources import pages_of
from ocr_omission.files.documents import read_best
from ocr_omission.files.gathering import gather
from ocr_omission.files.outputs import TextLayer
from ocr_omission.files.placement import MisalignedError, place
from ocr_omission.formats.registry import read_output
from ocr_omission.model.boxes import covered_share
from ocr_omission.model.page import Page
from tests.formats.drawn import draw

IMAGE, WORDS = draw()


def assert_covers(blocks, boxes):
    assert min(covered_share(box, (block.box for block in blocks)) for box in boxes) > 0.8


@pytest.fixture(scope="module")
def by_tesseract(tesseract, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tesseract")
    IMAGE.save(folder / "a.png", dpi=(300, 300))
    command = [tesseract, "a.png", "a", "hocr", "alto", "tsv", "pdf", "txt"]
    subprocess.run(command, cwd=folder, env={"OMP_THREAD_LIMIT": "1"}, check=True)
    return folder


@pytest.mark.parametrize("suffix", ["hocr", "xml", "tsv", "pdf"])
def test_tesseract(by_tesseract, suffix):
    [reading] = read_output(by_tesseract / f"a.{suffix}")
    blocks = place(reading, Page(np.asarray(IMAGE)))
    assert [block.text for block in blocks] == (by_tesseract / "a.txt").read_text().split()
    assert_covers(blocks, (word.box for word in WORDS))


def test_one_run_in_five_formats_is_not_ambiguous(by_tesseract):
    [reading] = read_best([path for path in by_tesseract.iterdir() if path.suffix != ".png"])
    assert len(reading.blocks) == len(WORDS)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_text_layer_follows_crop_box_and_rotation(by_tesseract, rotation, tmp_path):
    document = pypdfium2.PdfDocument(by_tesseract / "a.pdf")
    document[0].set_cropbox(9.6, 24, 204, 136.8)
    document[0].set_rotation(rotation)
    document.save(tmp_path / "a.pdf")
    [source] = pages_of(tmp_path / "a.pdf")
    page = source.load()
    ink = page.grey() < 128
    left = ink.copy()
    for block in place(TextLayer().read(source), page):
        x0, y0, x1, y1 = map(round, block.box)
        left[y0:y1, x0:x1] = False
    assert left.sum() < 0.02 * ink.sum()


def test_rapidocr(tmp_path):
    from ocr_omission.engines.rapid import _pipeline

    page = Page(np.asarray(IMAGE)[:180])
    (tmp_path / "a.json").write_text(json.dumps(_pipeline()(page.bgr()).to_json()))
    [reading] = read_output(tmp_path / "a.json")
    assert_covers(place(reading, page), (word.box for word in WORDS if word.box[3] < 180))


def test_every_sample_fits_its_page_but_the_two_that_are_known_not_to(formats_folder):
    misaligned, fitting = [], 0
    for document in gather([formats_folder], formats_folder).documents:
        for source, reading in document.outputs():
            try:
                fitting += bool(place(reading, source.load()))
            except MisalignedError:
                misaligned.append((source.name, source.number))
    assert misaligned == [("docling/nemotron_multipage.pdf", number) for number in (3, 4)]
    assert fitting == 18


@pytest.mark.parametrize(
    "page", ["page/462875_0008.jpg", "google-documentai/invoice.pdf", "tsv/phototest.tif"]
)
def test_a_complete_sample_has_no_losses(formats_folder, page):
    path = formats_folder / page
    [result] = check_pages(path, ocr=path.parent, verify=False, jobs=1).pages
    assert (result.status, len(result.text_findings)) == ("checked", 0)
