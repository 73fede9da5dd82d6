"""A page of an image file, made upright and 8-bit, with square pixels on white paper."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ocr_omission.errors import LimitError, UnreadablePageError, missing_extra
from ocr_omission.limits import MAX_PAGES, refuse_many_pixels, too_many_pixels
from ocr_omission.model.page import Page

# Pillow knows more, but would run Ghostscript for some of them.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP", "JPEG2000", "AVIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
# A fine fax (204 x 196 dpi) reads well as it is; a standard one (204 x 98) does not.
_TOLERATED_ASPECT = 1.2
_IMPLAUSIBLE_ASPECT = 5
_EXIF_ROTATION = {3: 180, 6: 90, 8: 270}
_WHITE_IS_ZERO = 0


def count_pages(stream: BinaryIO, name: str) -> int:
    """Counts no further than one past the limit. The frames of an animation are no pages."""
    with _opened(stream, name) as image:
        count = 1
        with suppress(EOFError):
            while image.format in ("TIFF", "HEIF") and count <= MAX_PAGES:
                image.seek(count)
                count += 1
        return count


def decode(stream: BinaryIO, name: str, number: int) -> Page:
    with _opened(stream, name) as image:
        image.seek(number - 1)
        refuse_many_pixels(name, *image.size)
        rotation = _EXIF_ROTATION.get(image.getexif().get(ExifTags.Base.Orientation, 1), 0)
        x_dpi, y_dpi = (float(dpi) for dpi in image.info.get("dpi", (0, 0)))
        if rotation in (90, 270):
            x_dpi, y_dpi = y_dpi, x_dpi
        ImageOps.exif_transpose(image, in_place=True)
        image = _on_white_in_8_bits(image)
        dpi, stored_size = x_dpi if x_dpi > 1 else None, None
        finer, coarser = max(x_dpi, y_dpi), min(x_dpi, y_dpi)
        if coarser > 1 and _TOLERATED_ASPECT < finer / coarser < _IMPLAUSIBLE_ASPECT:
            dpi, stored_size = finer, image.size
            size = round(image.width * dpi / x_dpi), round(image.height * dpi / y_dpi)
            refuse_many_pixels(name, *size)
            image = image.resize(size)
        return Page(np.asarray(image), name, number, dpi, stored_size, rotation)


@contextmanager
def _opened(stream: BinaryIO, name: str) -> Iterator[Image.Image]:
    formats = _formats_for(stream, name)
    try:
        # Pillow warns of odd metadata, and of sizes that are within our own limit.
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(stream, formats=formats)
    except (LimitError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels(name) from error
    except UnidentifiedImageError as error:
        raise UnreadablePageError(f"{name} is not a readable image or PDF.") from error
    except Exception as error:  # Pillow's decoders raise errors of a dozen classes
        raise UnreadablePageError(f"{name} is a damaged image: {error}") from error


def _formats_for(stream: BinaryIO, name: str) -> tuple[str, ...]:
    head = stream.read(32)
    stream.seek(0)
    if head[8:12] not in _HEIF_BRANDS or b"avif" in head:
        return _FORMATS
    try:
        import pillow_heif  # an extra, as its wheels are under the GPL
    except ImportError as error:
        advice = missing_extra(f"{name} is a HEIC photo, which", "heic")
        raise UnreadablePageError(str(advice)) from error
    pillow_heif.register_heif_opener()
    return ("HEIF",)


def _on_white_in_8_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _narrowed(image)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return paper
    mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _narrowed(image: Image.Image) -> Image.Image:
    """Pillow would clip deep grey at 255. Scanners also store 10 or 12 bits in 16."""
    values = np.asarray(image)
    if image.mode == "F":
        values = np.rint(values * (255 if values.max() <= 1 else 1)).astype(np.int32)
    spare_bits = max(0, int(values.max()).bit_length() - 8)
    grey = (values.clip(0) >> spare_bits).astype(np.uint8)
    inverted = image.getexif().get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO
    return Image.fromarray(~grey if inverted else grey)
