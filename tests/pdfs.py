"""Small PDFs, written by hand. Places are in points from the top left of a 420 by 595 page."""

import zlib

import numpy as np
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 420, 595
PROSE = [
    "The harbour board met in March to review the ferry service,",
    "which carried 38,412 passengers over the previous winter.",
    "Repairs to the northern jetty came in under their budget,",
    "though dredging was put off until the spring tides had passed.",
    "Members agreed to publish a revised timetable by Easter,",
    "and to consult island residents about weekend crossings.",
]


def text(words, x=40, y=300, size=10, font="F1", state=""):
    escaped = words.replace("(", r"\(").replace(")", r"\)")
    return f"q {state} BT /{font} {size} Tf {x} {HEIGHT - y} Td ({escaped}) Tj ET Q\n"


def prose(lines=PROSE, y=110, font="F1"):
    return "".join(text(line, y=y + 14 * n, font=font) for n, line in enumerate(lines))


def bar(x, y, width, height, grey=0.4):
    return f"q {grey} g {x} {HEIGHT - y - height} {width} {height} re f Q\n"


def drawn(*points):
    """A thin line through the points."""
    steps = (f"{x} {HEIGHT - y} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
    return f"q 0.6 w {' '.join(steps)} S Q\n"


def picture(x=40, y=260, width=340, height=170):
    return f"q {width} 0 0 {height} {x} {HEIGHT - y - height} cm /Im Do Q\n"


def scan(rows, size=(680, 340), noise=0):
    """Each row is a line, or the cells of a ruled table."""
    image = Image.new("L", size, 240)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(22)
    for n, row in enumerate(rows):
        cells = [row] if isinstance(row, str) else row
        for column, cell in enumerate(cells):
            draw.text((20 + 220 * column, 20 + 44 * n), cell, 20, font)
            if len(cells) > 1:
                draw.rectangle(
                    (10 + 220 * column, 10 + 44 * n, 230 + 220 * column, 54 + 44 * n), outline=20
                )
    grain = np.random.default_rng(0).normal(0, noise, size[::-1])
    return (np.asarray(image) + grain).clip(0, 255).astype(np.uint8)


def photograph():
    blotches = np.random.default_rng(0).integers(0, 255, (12, 24), np.uint8)
    return np.asarray(Image.fromarray(blotches).resize((680, 340), Image.Resampling.BICUBIC))


def pdf(content, image=None, misnamed=None, page="", catalog="", font="Symbol"):
    """Font F2 is F1 with a character map that gives the `misnamed` characters other names.

    F3 is the `font` of that name, which is not embedded.
    """
    pixels = np.zeros((1, 1), np.uint8) if image is None else image
    names = {chr(code): chr(code) for code in range(32, 127)} | (misnamed or {})
    pairs = " ".join(f"<{ord(code):02x}> <{_utf16(name)}>" for code, name in names.items())
    cmap = (
        "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
        f"{len(names)} beginbfchar {pairs} endbfchar endcmap"
    )
    other = f"<< /Type /Font /Subtype /Type1 /BaseFont /{font} >>"
    font = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>".encode(),
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"""<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Contents 4 0 R {page}
        /Resources << /Font << /F1 5 0 R /F2 6 0 R /F3 {other} >> /XObject << /Im 8 0 R >>
        /ExtGState << /Clear << /ca 0 >> /Marker << /ca 0.93 >> >> >> >>""".encode(),
        _stream("", content.encode("cp1252")),
        f"<< {font} >>".encode(),
        f"<< {font} /ToUnicode 7 0 R >>".encode(),
        _stream("", cmap.encode()),
        _stream(
            f"/Subtype /Image /Width {pixels.shape[1]} /Height {pixels.shape[0]} "
            "/ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode",
            zlib.compress(pixels.tobytes()),
        ),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer << /Root 1 0 R >>\n%%EOF\n"


def _utf16(name):
    return name.encode("utf-16-be").hex()


def _stream(keys, data):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (keys.encode(), len(data), data)
