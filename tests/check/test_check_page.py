"""`check_page` takes a page and its output however a program holds them."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ocr_omission import OcrOmissionError, check_page, check_pages
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.in_memory import as_file
from tests import pdfs
from tests.formats import writers
from tests.formats.drawn import LOST, draw, without

IMAGE, WORDS = draw()
REPLY = writers.textract(without(WORDS))


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_every_kind_of_page_and_output(tmp_path):
    IMAGE.save(tmp_path / "a.png")
    results = [
        check_page(str(tmp_path / "a.png"), writers.save(tmp_path / "a.json", REPLY)),
        check_page(saved(IMAGE), json.dumps(REPLY).encode()),
        check_page(IMAGE, REPLY),
        check_page(np.asarray(IMAGE.convert("RGB")), json.dumps(REPLY)),
    ]
    assert [[finding.text for finding in result.findings] for result in results] == [[LOST]] * 4


def turned_by_its_tag():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(IMAGE.rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "file",
    [
        turned_by_its_tag,
        lambda: saved(IMAGE.convert("P"), transparency=0),
        lambda: saved(IMAGE.convert("1"), "TIFF", compression="group4", dpi=(204, 98)),
        lambda: saved(Image.fromarray(np.asarray(IMAGE.convert("L")).astype(np.uint16) * 257)),
    ],
)
def test_an_open_image_is_the_same_page_as_its_file(file):
    opened = PageSource("", as_file(Image.open(io.BytesIO(file()))))
    assert np.array_equal(opened.load().grey(), PageSource("", file()).load().grey())


@pytest.mark.parametrize(
    ("page", "output", "reason"),
    [
        (b"no image", REPLY, "not a readable image"),
        ("absent.png", REPLY, "No such file"),
        (IMAGE, {"what": 1}, "unknown format"),
        (Image.new("L", (0, 0)), REPLY, "empty"),
    ],
)
def test_a_bad_file_gives_a_failed_page(page, output, reason):
    result = check_page(page, output)
    assert (result.status, reason in result.reason) == ("failed", True)


@pytest.mark.parametrize(
    ("page", "output", "message"),
    [
        (5, REPLY, "not int"),
        (np.zeros((3, 90, 90)), REPLY, "must be uint8"),
        (IMAGE, 5, "not int"),
        (IMAGE, "README.md", r"give Path\('README.md'\)"),
        (saved(IMAGE, "TIFF", save_all=True, append_images=[IMAGE.copy()]), REPLY, "has 2 pages"),
    ],
    ids=range(5),
)
def test_a_wrong_call_says_what_is_taken(page, output, message, repo, monkeypatch):
    monkeypatch.chdir(repo)
    with pytest.raises(OcrOmissionError, match=message):
        check_page(page, output)


@pytest.mark.parametrize(
    ("pages", "ocr", "remedy"), [(IMAGE, None, "call check_page"), ("a.png", REPLY, "as output=")]
)
def test_check_pages_says_how_to_give_what_is_in_memory(pages, ocr, remedy):
    with pytest.raises(OcrOmissionError, match=remedy):
        check_pages(pages, ocr=ocr)


def test_print_that_shows_through_from_the_other_side_is_no_lost_text():
    page = Image.new("L", (900, 200), 255)
    for row, line in enumerate(pdfs.PROSE[:3]):
        ImageDraw.Draw(page).text((30, 30 + 50 * row), line, 200, ImageFont.load_default(28))
    assert check_page(page, "").faults
    assert check_page(ImageOps.mirror(page), "").faults == ()


def test_none_is_an_empty_output_and_no_argument_is_the_text_layer():
    data = pdfs.pdf(pdfs.prose())
    assert check_page(data, None).lost_share == check_page(IMAGE, None).lost_share == 1
    assert [check_pages(data, jobs=0, **given).exit_code for given in ({"output": None}, {})] == [
        1,
        0,
    ]
    assert "No OCR output" in check_page(IMAGE).reason
