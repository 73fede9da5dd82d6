import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from ocr_omission.decode.sources import pages_of
from ocr_omission.engines import get_engine
from ocr_omission.errors import UnavailableError
from ocr_omission.model.boxes import Box, covered_share
from ocr_omission.score.match import tokens
from ocr_omission.score.token_run import text_of

TEXT = "Total due 1,250"


@pytest.fixture
def engine(request, monkeypatch):
    if request.param == "tesseract":
        request.getfixturevalue("tesseract")
    if request.param == "paddleocr":
        models = request.getfixturevalue("paddle_models")
        monkeypatch.setenv("OCR_OMISSION_PADDLE_MODELS", str(models))
    return get_engine(request.param)


@pytest.mark.parametrize("engine", ["rapidocr", "tesseract", "paddleocr"], indirect=True)
@pytest.mark.parametrize("name", ["page.png", "page.pdf"])
def test_each_engine_reads_a_page_and_says_where(engine, name, tmp_path):
    image, font = Image.new("L", (600, 400), 255), ImageFont.load_default(40)
    ImageDraw.Draw(image).text((80, 250), TEXT, 0, font)
    image.save(tmp_path / name, resolution=300)
    blocks = engine.read(pages_of(tmp_path / name)[0].load())
    assert tokens(text_of(blocks)) == ["total", "due", "1250"]
    place = Box(*ImageDraw.Draw(image).textbbox((80, 250), TEXT, font))
    assert covered_share(place, [block.box for block in blocks]) > 0.6
    assert all(0.5 < block.confidence <= 1 for block in blocks)
    assert not engine.needs_download()


def test_paddle_models_in_a_folder_are_named_without_their_path(paddle_models):
    settings = {role: str(paddle_models / role) for role in ("det", "rec")}
    identity = get_engine("paddleocr", settings).identity()
    assert identity.settings == {"det": "PP-OCRv6_small_det", "rec": "PP-OCRv6_small_rec"}
    assert identity.model.startswith("PP-OCRv6_small_det@")


def test_paddle_models_by_name_need_a_download(tmp_path, monkeypatch):
    monkeypatch.setenv("PADDLE_PDX_CACHE_HOME", str(tmp_path))
    assert get_engine("paddleocr").needs_download()


@pytest.mark.parametrize(
    ("name", "settings", "remedy"),
    [
        ("easyocr", {}, "Choose from: granite-docling, paddleocr, rapidocr, tesseract"),
        ("rapidocr", {"speed": 1}, "has no setting 'speed'"),
        ("paddleocr", {"det": "no/such/folder"}, "holds no PaddleOCR model"),
        ("tesseract", {}, "apt install tesseract-ocr"),
    ],
)
def test_what_is_missing_is_named_with_its_remedy(name, settings, remedy, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnavailableError, match=remedy):
        get_engine(name, settings).identity()


def test_tesseract_with_a_folder_of_trained_data_alone(tesseract, tmp_path, monkeypatch):
    listing = subprocess.run([tesseract, "--list-langs"], capture_output=True, text=True).stdout
    trained = Path(shutil.copy(Path(listing.split('"')[1], "eng.traineddata"), tmp_path))
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    image = Image.new("L", (600, 100), 255)
    ImageDraw.Draw(image).text((80, 30), TEXT, 0, ImageFont.load_default(40))
    image.save(tmp_path / "page.png")
    engine = get_engine("tesseract")
    assert text_of(engine.read(pages_of(tmp_path / "page.png")[0].load())) == TEXT

    before = engine.identity()
    trained.write_bytes(trained.read_bytes() + b"retrained")
    assert engine.identity() != before
