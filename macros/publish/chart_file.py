"""A chart as an SVG file that stands alone, with its caption, legend, source and pictures."""

import base64
import hashlib
import io
import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path

from markupsafe import Markup

from macros import theme
from macros.charts.base import Key, Panel, Tone
from macros.charts.drawing.plot import TEXT_SIZE, WIDTH, Plot, text_width
from macros.publish.article import PlacedChart
from macros.publish.wrapping import wrap
from ocr_omission.cache import Cache, cache_key

_MARGIN, _GAP = 20, 28
_FULL_WIDTH = 2 * WIDTH + _GAP
_LEADING = 1.5
_DRAWING = re.compile(r'<svg[^>]*viewBox="(\S+ \S+ (\S+) (\S+))"[^>]*>(.*)</svg>', re.DOTALL)
_PICTURE = re.compile(r'<image [^>]*href="[^"]*?downloads/([^"]+)"[^>]*/>')


def as_svg(placed: PlacedChart, citation: str, lang: str, content: Path) -> bytes:
    """Draw the file. `citation` names the publisher, and the page that the chart is from."""
    headline, rest = placed.caption
    chart = placed.chart.still or placed.chart
    sheet = _Sheet()
    sheet.write(headline, size=17, bold=True)
    sheet.write(rest, "muted", size=14)
    sheet.add_legend(chart.legend)
    sheet.add_panels(chart.panels)
    sheet.write(placed.source, "muted", size=12)
    sheet.write(citation, size=12)
    marks, pictures = _embed(Markup().join(sheet.marks), content)
    document = theme.render_part(
        "chart.svg",
        lang=lang,
        title=headline or rest,
        description=" ".join(panel.alt for panel in chart.panels),
        width=_FULL_WIDTH + 2 * _MARGIN,
        height=round(sheet.bottom + 2 * _MARGIN),
        margin=_MARGIN,
        pictures=pictures,
        marks=marks,
    )
    # Programs that edit SVG know no CSS variables.
    colours = theme.light_colours()
    return re.sub(r":var\(--(\w+)\)", lambda m: ":" + colours.get(m[1], m[0]), document).encode()


class _Sheet(Plot):
    """A plot in pixels, which is filled from the top down."""

    def __init__(self) -> None:
        super().__init__(1, (0, WIDTH), (1, 0))
        self.bottom = 0.0

    def write(
        self,
        text: str,
        tone: Tone = "ink",
        size: float = TEXT_SIZE,
        bold: bool = False,
        column: tuple[float, float] = (0, _FULL_WIDTH),
    ) -> None:
        left, width = column
        for line in wrap(text, lambda line: text_width(line, size) <= width):
            self.text(left, self.bottom + size, line, tone, size=size, bold=bold)
            self.bottom += size * _LEADING

    def add_legend(self, legend: Sequence[Key]) -> None:
        left = _FULL_WIDTH + 0.0
        for key in legend:
            width = 40 + text_width(key.text)
            if left + width > _FULL_WIDTH:
                left, self.bottom = 0, self.bottom + 22
            middle = self.bottom - 8
            if key.shape == "line" or key.shape == "dashes":
                ends = [(left, middle), (left + 15, middle)]
                self.line(ends, key.tone, width=2, dashed=key.shape == "dashes")
            else:
                self.dot(left + 7, middle, key.tone, key.shape, size=10)
            self.text(left + 21, middle + 4.5, key.text)
            left += width

    def add_panels(self, panels: Sequence[Panel]) -> None:
        """Add the panels two to a row. A lone or wide panel has a row to itself."""
        rows: list[list[Panel]] = []
        for panel in panels:
            if rows and len(rows[-1]) == 1 and not (_is_wide(panel) or _is_wide(rows[-1][0])):
                rows[-1].append(panel)
            else:
                rows.append([panel])
        for row in rows:
            self._add_row(row, _FULL_WIDTH if len(panels) == 1 or _is_wide(row[0]) else WIDTH)
        self.bottom += 14

    def _add_row(self, row: Sequence[Panel], width: float) -> None:
        top, ends = self.bottom + 14, []
        for index, panel in enumerate(row):
            self.bottom, column = top, (index * (WIDTH + _GAP), width)
            self.write(panel.title, size=13.5, bold=True, column=column)
            self.write(panel.note, "muted", size=12, column=column)
            ends.append(self.bottom + 6)
        self.bottom = top = max(ends)
        for index, panel in enumerate(row):
            view, across, down, marks = _parts(panel)
            height = round(width * float(down) / float(across), 1)
            overflow = "hidden" if "<image" in marks else "visible"
            place = f'x="{index * (WIDTH + _GAP)}" y="{top:g}" width="{width}" height="{height}"'
            self.marks.append(
                Markup(f'<svg {place} viewBox="{view}" overflow="{overflow}">{marks}</svg>')
            )
            self.bottom = max(self.bottom, top + height)


def _parts(panel: Panel) -> tuple[str, ...]:
    """Its view box, width, height and marks."""
    drawing = _DRAWING.search(str(panel.svg))
    assert drawing, "a panel's SVG has a viewBox"
    return drawing.groups()


def _is_wide(panel: Panel) -> bool:
    return float(_parts(panel)[1]) > _FULL_WIDTH


def _embed(marks: str, content: Path) -> tuple[Markup, list[Markup]]:
    """Embed each linked picture once, and refer to it wherever it is used."""
    pictures: dict[str, Markup] = {}

    def use(image: re.Match[str]) -> str:
        if image[0] not in pictures:
            file = content / unescape(image[1])
            data = f'id="picture-{len(pictures)}" xlink:href="{_data(file)}"'
            pictures[image[0]] = Markup(re.sub(r'href="[^"]*"', lambda _: data, image[0]))
        return f'<use xlink:href="#picture-{list(pictures).index(image[0])}"/>'

    return Markup(_PICTURE.sub(use, str(marks))), list(pictures.values())


def _data(file: Path) -> str:
    """Encode a picture as a data address, in PNG or JPEG, which every SVG viewer reads."""
    if file.suffix == ".png":
        return "data:image/png;base64," + base64.b64encode(file.read_bytes()).decode()
    key = cache_key("jpeg", hashlib.sha256(file.read_bytes()).hexdigest())
    if (encoded := Cache().get(key)) is None:
        from PIL import Image

        jpeg = io.BytesIO()
        with Image.open(file) as picture:
            picture.convert("RGB").save(jpeg, "JPEG", quality=90)
        Cache().put(key, encoded := base64.b64encode(jpeg.getvalue()).decode())
    return f"data:image/jpeg;base64,{encoded}"
