"""Generated pages with the variety that the labelled ones lack. Their words mean nothing."""

import cv2
import numpy as np

from eval.fit.roles.canvas import Canvas
from eval.fit.roles.drawings import draw_figure
from eval.fit.roles.labelled import RolesPage
from ocr_omission.layout.artwork import window
from ocr_omission.model.boxes import Box


def generated_page(seed: int, *, with_figures: bool = True) -> RolesPage:
    page = _Page(seed, with_figures)
    grey = page.grey
    if page.is_scan:
        noise = np.random.default_rng(seed).standard_normal(grey.shape, np.float32)
        grey = cv2.GaussianBlur(grey, (3, 3), page.uniform(0.3, 0.8)) * 0.92 + noise * page.uniform(
            0, 5
        )
        grey = grey.clip(0, 255).astype(np.uint8)
    return RolesPage("generated", grey, 1, page.phrases, page.figures, page.margins)


class _Page(Canvas):
    def __init__(self, seed: int, with_figures: bool) -> None:
        super().__init__(seed)
        self.figures: list[Box] = []
        self.margins: list[Box] = []
        self.with_figures = with_figures
        self.drawn = 2.5 * (with_figures and not self.is_by_hand)
        self.size = self.uniform(8, 12.5) * (1.3 if self.width > self.height else 1)
        self.size *= self.uniform(1.2, 3.5) if self.is_by_hand and with_figures else 1
        self.leading = self.size * self.choice([1.15, 1.2, 1.3, 1.4, 1.6, 2])
        self.left = self.width * self.uniform(0.05, 0.17)
        self.right = self.width - self.left * self.uniform(0.8, 1.2)
        if with_figures and self.odds(0.7 if self.is_by_hand else 0.06):  # uneven light
            whole = Box(0, 0, self.width, self.height)
            self.grey[:] = (self.paper - self.uniform(20, 90) + 20 * self.blotches(whole, 2)).clip(
                0, 255
            )
        # A cutting starts at its very edge, and has no margins.
        is_cut = self.odds(0.08)
        top, foot = (
            self.height * self.uniform(*(0.005, 0.05) if is_cut else (0.055, 0.13))
            for _ in range(2)
        )
        if not is_cut:
            top = max(top, self._margin(at_foot=False)) if self.odds(0.55) else top
            foot = max(foot, self._margin(at_foot=True)) if self.odds(0.7) else foot
            if self.odds(0.08):
                x = self.choice([0.3 * self.left, self.width - 0.6 * self.left])
                text = self.choice([self.name(8, 60), self._imprint()])
                self.margins.append(
                    self.write(
                        text,
                        x,
                        self.height * self.uniform(0.25, 0.75),
                        self.size * self.uniform(0.7, 1.5),
                        0.5,
                        sideways=True,
                    )
                )
        bottom = self._notes(self.height - foot)
        if self.odds(0.25):
            bottom *= self.uniform(0.3, 0.9)
        if not self.margins and self.odds(0.2):  # a title, where a running head might be
            size, y = self.size * self.uniform(1.45, 2.6), self.height * self.uniform(0.03, 0.09)
            x, anchor = self.choice([(self.left, 0), (self.width / 2, 0.5)])
            top = self.write(self.name(6, 28), x, y, size, anchor).bottom + self.uniform(5, 70)
        elif self.odds(0.35):
            top = self._heading(self.left, self.right, top)
        if self.odds(0.06):
            units = self.choice(["(in thousands)", "单位：元", f"{self.name(6, 12)} in millions"])
            x, anchor = self.choice([(self.left, 0), (self.width / 2, 0.5), (self.right, 1)])
            top = self.write(units, x, top, self.size * 0.9, anchor).bottom + self.uniform(2, 25)
        while bottom - top > self.size:
            columns = self.choice([1, 1, 1, 2, 2, 3 if self.width > 500 else 1])
            end = min(bottom, top + self.uniform(200, 900))
            wide = (self.width + 18) / columns
            for x in self.left + wide * np.arange(columns):
                self._column(x, x + wide - 18, top, end)
            top = end + self.size
        # A printed web page ends where its text does.
        last = max((phrase.box.bottom for phrase in self.phrases), default=self.height)
        if last < 0.8 * self.height and self.odds(0.5):
            y = last + self.size * self.uniform(1, 5)
            self.margins.append(self.write(self._page_number(), self.width / 2, y, self.size, 0.5))

    def _margin(self, *, at_foot: bool) -> float:
        """Returns how far from the edge the body may start."""
        size = self.size * self.choice([0.65, 0.75, 0.8, 0.8, 0.9, 0.9, 1, 1, 1.1, 1.25])
        depth = self.height * (
            self.uniform(0.02, 0.075) if self.odds(0.85) else self.uniform(0.07, 0.11)
        )
        places = [(self.left, 0.0), (self.width / 2, 0.5), (self.right, 1.0)]
        rows = self.choices([1, 2, 3], [14, 4, 1])[0] if depth < 0.06 * self.height else 1
        numbered = self.randrange(rows) if self.odds(0.75 if at_foot else 0.5) else -1
        for row in range(rows):
            if not row or self.odds(0.3):
                self.shuffle(places)
            texts = [self._running_text() for _ in range(self.choice([1, 1, 1, 2]))]
            if row == numbered:
                number = self._page_number()
                joint = self.choice([" | ", " ", " ", " • ", " – "])
                texts = self.choice(
                    [
                        [number],
                        [number],
                        [number, *texts],
                        [texts[0], number],
                        [number + joint + texts[0]],
                        [texts[0] + joint + number],
                    ]
                )
            y = self.height - depth - size if at_foot else depth
            for text, (x, anchor) in zip(texts, places, strict=False):
                if text.isdigit() and anchor != 0.5 and self.odds(0.25):
                    x += (anchor - 0.5) * self.left
                fitted = text if len(texts) == 1 else text[-int(self.width / size / 2) :]
                self.margins.append(self.write(fitted, x, y, size, anchor))
            if not row and len(texts) < 3 and self.odds(0.15):
                self._logo(*places[-1], y, size)
            depth += size * self.uniform(1.15, 1.7)
        if self.odds(0.3):
            y = self.height - depth - 2 if at_foot else depth + 2
            self.rule(self.left, y, self.right, y, self.randint(0, 200))
        return depth + self.size * self.uniform(0.7, 4)

    def _logo(self, x: float, anchor: float, y: float, size: float) -> None:
        large = size * self.uniform(1, 2.4)
        text = self.choice([self.name(3, 12), self.name(3, 12), self.words(6), ""])
        box = self.write(text or "logo", x, y + (size - large) / 2, large, anchor)
        self.phrases[-1] = self.phrases[-1]._replace(text=text)
        self.margins.append(box)
        self.disc(box.left - large, y + size / 2, 0.7 * large, self.randint(0, 180))

    def _page_number(self) -> str:
        n = int(2 ** self.uniform(0, 9))
        return self.choice(
            [str(n)] * 9
            + [f"Page {n}", f"Page {n} of {n + 7}", f"- {n} -", f"{n} / 512", "xiv", f"A-{n}"]
        )

    def _running_text(self) -> str:
        dated = f"{self.name(4, 30)} {self.randint(1990, 2030)}"
        chapter = f"{self.choice(['Chapter ', '', ''])}{self.randint(1, 12)}{self.choice('.: ')}"
        chapter += f" {self.name(8, 30)}"
        return self.choice(
            [self.name(6, 30), self.name(8, 40), self.name(20, 80), dated, chapter, self._imprint()]
        )

    def _imprint(self) -> str:
        name = self.name(8, 40)
        return self.choice(
            [
                f"© 2021 {name}. All rights reserved.",
                f"© {name}",
                "www.example.org",
                f"{name} | {self.name(5, 20)}",
                f"{name}, Vol. 12 (2019) 33–41",
                "https://doi.org/10.1000/182",
                f"{name} et al.",
            ]
        )

    def _notes(self, bottom: float) -> float:
        """Footnotes, or a last line that matters. Returns where the text above must end."""
        size = self.size * self.uniform(0.7, 0.95)
        full = (self.width) / size * 2
        if self.odds(0.08):
            name = self.name(5, 20)
            text = self.choice(
                [
                    f"Total {self.number(4)}",
                    f"{name}: {self.number(3)}",
                    f"* {name}",
                    f"Source: {name}",
                    f"{self.words(50).capitalize()}.",
                    f"{name} {self.number(4)}",
                ]
            )
            self.write(
                text,
                self.left,
                bottom - size + self.uniform(0, 0.5) * (self.height - bottom) * (not self.margins),
                size,
            )
            return bottom - self.size * self.uniform(2, 8)
        if self.odds(0.08):  # a table that runs to the foot
            end = self.height * self.uniform(0.92, 0.99) if not self.margins else bottom
            start = end - self.uniform(70, 120)
            self._table(self.left, self.right, start, end)
            return start - self.size
        if self.odds(0.7):
            return bottom
        mark = self.choice(["{} ", "{} ", "{}. ", "[{}] ", "¹", "* ", ""])
        for _ in range(self.choice([1, 1, 2, 4])):
            rows = self.choice([1, 1, 2, 3])
            for row in range(rows):
                bottom -= 1.2 * size
                text = self.words(full - 4 if row else self.uniform(15, full - 20))
                text += (
                    ""
                    if row
                    else self.choice(
                        [".", ".", ".", ", 2019.", ", p. 12.", "", " https://example.org/a"]
                    )
                )
                if row == rows - 1:
                    text = mark.format(self.randint(1, 60)) + text.capitalize()
                    if not mark:
                        self.write(
                            str(self.randint(1, 60)),
                            self.left - self.uniform(1.5, 2.5) * size,
                            bottom,
                            size * self.choice([0.65, 1]),
                        )
                self.write(text, self.left, bottom, size)
        return bottom - self.size * self.uniform(0.8, 3)

    def _column(self, x0: float, x1: float, y: float, bottom: float) -> None:
        while bottom - y > self.size:
            room = min(bottom, y + self.uniform(90, 320))
            kind = self.choices(
                ["text", "heading", "table", "figure", "panel"],
                [6, 2, 2.5, self.drawn, 1],
            )[0]
            # Text and tables come as pictures too, and must then be read.
            read = 0.3 if self.is_by_hand else 0.65 if kind == "figure" else 0.8
            self.is_read = not self.with_figures or self.odds(read)
            if kind == "figure" and room - y > 90:
                y = self._figure(x0, x1, y, room)
            elif kind == "table" and room - y > 50:
                y = self._table(x0, x1, y, room)
            elif kind == "panel" and room - y > 50:
                y = self._panel(x0, x1, y, room)
            elif kind == "heading":
                y = self._heading(x0, x1, y)
            else:
                y = self._text(x0, x1, y, min(bottom, y + self.leading * self.randint(1, 10)))
            self.is_read = True
            y += self.size * self.uniform(0, 1.5)

    def _heading(self, x0: float, x1: float, y: float) -> float:
        size, anchor = (
            self.size * self.choice([1, 1.1, 1.2, 1.4, 1.7, 2.4]),
            self.choice([0, 0, 0.5]),
        )
        if self.odds(0.15):
            self.fill(Box(x0 - 4, y - 3, x1 + 4, y + 1.3 * size + 3), self.randint(30, 230))
        start = self.choice(["", "", "", "2.1 ", "3. ", "4 ", "Table 2 "])
        for text in [
            start + self.name(6, min(60, 1.8 * (x1 - x0) / size)),
            self.choice([self.name(6, 25), f"({self.words(25)})"]),
        ][: self.choice([1, 1, 1, 2])]:
            self.write(text, x0 + anchor * (x1 - x0), y, size, anchor)
            y += 1.25 * size
        return y + self.size * self.uniform(0.2, 1.6)

    def _text(self, x0: float, x1: float, y: float, bottom: float) -> float:
        """A paragraph, a list or a table of contents."""
        full, look = (
            2.05 * (x1 - x0) / self.size,
            self.choice(["prose"] * 6 + ["list", "list", "contents"]),
        )
        rows = max(1, int((bottom - y) / self.leading))
        for row in range(rows):
            if look == "prose":
                text = (
                    self.words(full * self.uniform(0.92, 1))
                    if row < rows - 1
                    else self.words(self.uniform(5, full)) + self.choice("...: ")
                )
                self.write(text if row or self.odds(0.3) else text.capitalize(), x0, y, self.size)
            else:
                self.write(
                    self.choice(["", "• ", "1. "]) + self.name(8, full - 12),
                    x0 + self.size,
                    y,
                    self.size,
                )
                if look == "contents":
                    self.write(self.number(0), x1, y, self.size, 1)
            y += self.leading
        return y

    def _panel(self, x0: float, x1: float, y: float, bottom: float) -> float:
        """Text in a box, beside an icon, or on a form's lines."""
        look = self.choice(["shaded", "shaded", "framed", "icons", "form", "form"])
        if look == "shaded":
            self.fill(Box(x0, y, x1, bottom), self.choice([240, 225, 200, 120, 50]))
        if look == "framed":
            self.frame(Box(x0, y, x1, bottom), self.randint(0, 180))
        if look in ("shaded", "framed"):
            self._text(x0 + 10, x1 - 10, self._heading(x0 + 10, x1 - 10, y + 8), bottom - 8)
            return bottom + self.size
        shade, step = self.choice([None, None, 235, 210]), self.size * self.uniform(2, 4)
        for top in np.arange(y, bottom - step, step):
            if look == "icons":
                self.disc(x0 + 12, top + 10, 10, self.randint(30, 200), self.choice([-1, 2]))
                self._text(x0 + 32, x1, top, top + step - self.size)
                continue
            start = (
                self.write(
                    self.name(5, (x1 - x0) / self.size * 0.7) + ":", x0, top, self.size
                ).right
                + 8
            )
            end = self.choice([x1, self.uniform(start, x1)])
            self.fill(
                Box(start, top - 2 if shade else top + self.size, end, top + self.size + 1.5),
                shade or 40,
            )
            if self.odds(0.5):
                self.write(self.number(self.randrange(6)), start + 5, top - 1, self.size)
        return bottom

    def _caption(self, word: str, x0: float, x1: float, y: float) -> float:
        size, anchor = self.size * self.uniform(0.8, 1.05), self.choice([0, 0, 0.5])
        full = 2 * (x1 - x0) / size
        rows = self.choice([1, 1, 2, 3])
        for row in range(rows):
            text = self.words(full - 10 if row < rows - 1 else self.uniform(10, full - 10))
            self.write(
                text if row else f"{word} {text.capitalize()}",
                x0 + anchor * (x1 - x0),
                y,
                size,
                anchor,
            )
            y += 1.2 * size
        return y + self.uniform(2, 10)

    def _figure(self, x0: float, x1: float, y: float, bottom: float) -> float:
        is_read, self.is_read = self.is_read, True
        caption, word = (
            self.choice(["above", "below", ""]),
            self.choice(["Figure 3."] * 4 + ["Exhibit 3", ""]),
        )
        if caption == "above" and bottom - y > 130:
            y = self._caption(word, x0, x1, y)
        below = bottom - y > 130 and (caption == "below" or self.odds(0.5))
        inset = max(0, x1 - x0 - 150) * self.choice([0, 0, self.uniform(0, 0.45)])
        box = Box(x0 + inset, y, x1 - inset, bottom - 30 * below)
        self.is_read = is_read
        draw_figure(self, box, self.size * self.uniform(0.55, 1))
        self.figures.append(box)
        self.is_read = True
        if below:
            return self._caption(
                word if caption == "below" else "Source:", x0, x1, box[3] + self.uniform(2, 12)
            )
        return bottom + self.size / 2

    def _table(self, x0: float, x1: float, y: float, bottom: float) -> float:
        if self.odds(0.5):
            y = self._caption(self.choice(["Table 2.", "Table 2.", "Figure 2.", ""]), x0, x1, y)
        size = self.size * self.uniform(0.7, 1)
        step, count = (
            size * self.choice([1.25, 1.5, 1.8, 2.4, 3.5]),
            self.randint(2, max(2, int((x1 - x0) / 50))),
        )
        edges = np.linspace(x0 + (x1 - x0) * self.uniform(1 / (count + 1), 0.5), x1, count)
        tops = np.arange(y, max(y + 1, bottom - step), step).tolist()
        end, shade = tops[-1] + step, self.randint(0, 210)
        look, blank = (
            self.choice(["", "", "", "banded", "shaded", "cells", "grain"]),
            self.choice([0, 0, 0.2, 0.7]),
        )
        level, styles = self.odds(0.6), [self.randrange(8) for _ in edges]
        if look == "grain":  # a poor scan
            patch = self.grey[window(Box(x0, y, x1, end))]
            patch[:] = (
                np.random.default_rng(0).normal(225, self.uniform(2, 12), patch.shape).clip(0, 255)
            )
        for n, top in enumerate(tops):
            if look == "shaded" or (look == "banded" and n % 2):
                self.fill(Box(x0, top, x1, top + step), 170 + shade // 3)
            if not n and self.odds(0.4):
                self.fill(Box(x0, top, x1, top + step), self.randint(30, 220))
            middle = top + (step - 1.1 * size) / 2
            self.write(self.name(3, 2 * (edges[0] - x0) / size - 3), x0 + 3, middle, size)
            for left, right, style in zip(edges, edges[1:], styles, strict=False):
                if look == "cells" and self.odds(0.4):
                    self.fill(Box(left, top, right, top + step), self.randint(120, 240))
                if n and self.odds(blank):
                    continue
                if style > 5 or not n:
                    self.write(self.name(2, 2 * (right - left) / size - 4), left + 3, middle, size)
                else:
                    self.write(self.number(style), right - 5, middle, size, 1)
            if level or n < 2:
                self.rule(x0, top, x1, top, shade)
        self.rule(x0, end, x1, end, shade)
        for x in (x0, *edges) if self.odds(0.7 if level else 0.1) else ():
            self.rule(x, y, x, end, shade)
        return float(end + self.size / 2)
