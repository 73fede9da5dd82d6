import hashlib
import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw

from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.errors import OcrOmissionError, UnreadablePageError
from ocr_omission.limits import MAX_PAGE_FILE_BYTES, MAX_PAGES

CLEAN = Image.new("L", (120, 80), 255)
ImageDraw.Draw(CLEAN).rectangle((16, 8, 63, 23), fill=0)
ImageDraw.Draw(CLEAN).rectangle((16, 48, 31, 63), fill=100)
PIXELS = np.asarray(CLEAN)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def load(content):
    return PageSource("page", content).load()


def turned(kind, orientation, quarters):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return saved(Image.fromarray(np.rot90(PIXELS, quarters)), kind, exif=exif)


def ink_on_nothing(mode):
    image = Image.new(mode, CLEAN.size)
    image.putalpha(Image.fromarray(255 - PIXELS))
    return saved(image, "PNG")


def blank_pdf(*sizes):
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for size in sizes:
        document.new_page(*size)
    document.save(file)
    return file.getvalue()


def png_claiming(width, height):
    content = saved(CLEAN, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


VARIANTS = {
    "EXIF 90": lambda: turned("JPEG", 6, 1),
    "EXIF 180": lambda: turned("PNG", 3, 2),
    "TIFF 270": lambda: turned("TIFF", 8, 3),
    "CMYK": lambda: saved(CLEAN.convert("CMYK"), "JPEG"),
    "16 bits": lambda: saved(Image.fromarray(PIXELS.astype("<u2") * 257), "PNG"),
    "16 bits, big-endian": lambda: saved(
        Image.fromarray((PIXELS.astype("u2") * 257).astype(">u2")), "TIFF"
    ),
    "12 bits in 16": lambda: saved(Image.fromarray(PIXELS.astype("<u2") * 16), "TIFF"),
    "floats": lambda: saved(Image.fromarray(PIXELS.astype("f4") / 255), "TIFF"),
    "RGBA": lambda: ink_on_nothing("RGBA"),
    "grey with alpha": lambda: ink_on_nothing("LA"),
    "a clear colour": lambda: saved(
        CLEAN.point(lambda v: 1 if v == 255 else v).convert("P"), "GIF", transparency=1
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_page_as_people_have_it_gives_the_clean_pixels(variant):
    assert np.abs(load(VARIANTS[variant]()).grey().astype(int) - PIXELS).max() <= 2


@pytest.mark.parametrize(("stored", "dpi"), [((120, 40), (204, 102)), ((60, 80), (102, 204))])
def test_a_fax_gets_square_pixels(stored, dpi):
    fax = Image.fromarray(PIXELS > 127).resize(stored)
    page = load(saved(fax, "TIFF", compression="group4", dpi=dpi))
    assert np.array_equal(page.pixels > 127, PIXELS > 127)
    assert (page.stored_size, page.dpi) == (stored, 204)


@pytest.mark.parametrize("name", ["扫描 件.TIF", "扫描 件.PDF"])
def test_each_page_of_a_file_is_a_source_and_the_file_is_hashed_once(name, tmp_path, monkeypatch):
    first, *rest = (Image.new("L", (20, 20), shade) for shade in (0, 100, 200))
    first.save(tmp_path / name, save_all=True, append_images=rest)
    hashed, file_digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *a: hashed.append(a) or file_digest(*a))
    sources = pages_of(tmp_path / name)
    assert [source.load().grey()[9, 9] for source in sources] == [0, 100, 200]
    assert (len({source.digest() for source in sources}), len(hashed)) == (3, 1)

    before = sources[0].digest()
    rest[0].save(tmp_path / name)
    assert sources[0].digest() != before


@pytest.mark.parametrize("name", ["a.avif", "a.heic"])
def test_a_phones_photo(tmp_path, name):
    if name.endswith("heic"):
        pytest.importorskip("pillow_heif").register_heif_opener()
    image, exif = Image.new("L", (64, 32), 255), Image.Exif()
    image.paste(0, (0, 0, 32, 32))
    exif[0x0112] = 6
    image.save(tmp_path / name, exif=exif.tobytes())
    [source] = pages_of(tmp_path / name)
    grey = source.load().grey()
    assert (grey.shape, grey[10, 16] < 20, grey[50, 16] > 235) == ((64, 32), True, True)


def test_heic_without_its_extra_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(UnreadablePageError, match=r"a\.heic is a HEIC photo.*\[heic\]"):
        pages_of(tmp_path / "a.heic")


def test_a_photo_wrapped_at_72_dpi_keeps_its_size():
    page = load(saved(Image.new("1", (4032, 3024), 1), "PDF"))
    assert (page.width, page.height, page.dpi) == (4032, 3024, 72)


def encrypted():
    keys = b"/O<" + b"ab" * 32 + b">/U<" + b"cd" * 32 + b">"
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4" + keys + b">>/Root"
    head, _, tail = blank_pdf((99, 99)).rpartition(b"/Root")
    return head + lock + tail


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (encrypted(), "an encrypted PDF"),
        (saved(CLEAN, "PDF")[:-40], "a truncated PDF"),
        (saved(CLEAN, "PDF") + b"9 0 obj <</Length 99", "a truncated PDF"),
        (b"%PDF-1.7 nothing %%EOF", "a damaged PDF"),
        (saved(CLEAN, "PNG")[:-60], "a damaged image"),
        (saved(CLEAN, "EPS"), "not a readable image or PDF"),
        (b"", "not a readable image or PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_as_what_it_is(content, cause):
    with pytest.raises(UnreadablePageError, match=f"page is {cause}"):
        load(content)


def test_padding_after_a_pdf_is_no_damage():
    assert load(blank_pdf((72, 72)) + bytes(5000)).width == 300


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(["PNG", "JPEG", "TIFF", "GIF", "WEBP"]), st.integers(0, 200), st.binary())
def test_a_damaged_file_gives_a_page_or_our_error(kind, offset, junk):
    content = saved(CLEAN, kind)
    try:
        page = load(content[:offset] + junk + content[offset + len(junk) :])
    except OcrOmissionError as error:
        assert "page" in str(error)
    else:
        assert page.pixels.dtype == np.uint8


CAPPED = """
import resource, sys
from pathlib import Path
from ocr_omission.decode.sources import pages_of
from ocr_omission.errors import LimitError

resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]) * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for name in sys.argv[2:]:
    try:
        print(pages_of(Path(name))[0].load().pixels.shape[:2])
    except LimitError as error:
        print(error)
"""


@pytest.fixture
def load_capped(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("needs Linux's cap on memory")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def run(megabytes, *paths):
        command = [sys.executable, "-W", "error", "-c", CAPPED, str(megabytes), *paths]
        return subprocess.check_output(command, text=True).splitlines()

    return run


def test_input_past_a_limit_is_refused_in_little_memory_and_time(tmp_path, load_capped):
    inner = saved(CLEAN, "PDF").replace(b"/Width 120\n/Height 80", b"/Width 50000/Height 50000")
    files = {
        "just-past.png": (png_claiming(13_300, 13_300), "175 million pixels"),
        "vast.png": (png_claiming(90_000, 90_000), "175 million pixels"),
        "vast.pdf": (blank_pdf((14_400, 14_400)), "175 million pixels"),
        "vast-inside.pdf": (inner, "175 million pixels"),
        "long.pdf": (blank_pdf(*[(9, 9)] * (MAX_PAGES + 1)), "10,000 pages"),
        "heavy.tif": (b"", "2,000 MB"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "heavy.tif").open("wb") as sparse:
        sparse.truncate(MAX_PAGE_FILE_BYTES + 10**6)
    messages = load_capped(250, *(tmp_path / name for name in files))
    for message, (name, (_, limit)) in zip(messages, files.items(), strict=True):
        assert name in message
        assert f"past the limit of {limit}" in message


def test_an_a0_sheet_at_300_dpi_passes(tmp_path, load_capped):
    Image.new("1", (9933, 14043), 1).save(tmp_path / "a0.tif", compression="group4")
    (tmp_path / "a0.pdf").write_bytes(blank_pdf((2384, 3370)))
    shapes = load_capped(1200, tmp_path / "a0.tif", tmp_path / "a0.pdf")
    assert shapes == ["(14043, 9933)", "(14042, 9934)"]
