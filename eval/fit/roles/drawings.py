"""Generated charts, diagrams and photographs, each within a box."""

import math

import cv2
import numpy as np

from eval.fit.roles.canvas import Canvas
from ocr_omission.layout.artwork import window
from ocr_omission.model.boxes import Box, grown


def draw_figure(c: Canvas, box: Box, size: float) -> None:
    draw = c.choices(
        [_columns, _bars, _plot, _pie, _diagram, _map, photograph], [5, 4, 4, 3, 3, 1, 3]
    )[0]
    if draw is photograph:
        photograph(c, box, size)
        return
    if c.odds(0.2):
        c.fill(box, c.choice([245, 235, 215, 60]))
    if c.odds(0.3):
        c.frame(box, c.randint(0, 220))
    x0, y0, x1, y1 = grown(box, -3, -3)
    if c.odds(0.25):
        c.write(c.name(10, (x1 - x0) / size), (x0 + x1) / 2, y0, 1.2 * size, 0.5)
        y0 += 2.2 * size
    legend = c.choice(["", "", "below", "below", "above", "beside", "listed"])
    count = c.randint(2, 5)
    if legend == "beside" and x1 - x0 > 200:
        x1 -= (wide := c.uniform(0.2, 0.4) * (x1 - x0))
        top, step = c.uniform(y0, (y0 + y1) / 2), c.uniform(1.3, 2.5) * size
        for y in np.arange(top, y1 - size, step)[: count + 2]:
            _key(c, x1 + size, y, wide - 2 * size, size)
    elif legend and y1 - y0 > 110:
        rows = c.randint(2, 3) if legend == "listed" else 1
        count = min(count, c.randint(1, 3)) if rows > 1 else count
        tall = 1.4 * size * rows + c.uniform(0.3, 2) * size
        top = y0 if legend == "above" else y1 - 1.4 * size * rows
        wide = (x1 - x0) * c.uniform(0.5, 1) / count
        for n in range(count * rows):
            _key(
                c,
                (x0 + x1 - count * wide) / 2 + n % count * wide,
                top + n // count * 1.4 * size,
                wide,
                size,
            )
        y0, y1 = (y0 + tall, y1) if legend == "above" else (y0, y1 - tall)
    draw(c, Box(x0, y0, x1, y1), size)


def photograph(c: Canvas, box: Box, size: float) -> None:
    patch = c.grey[window(box)]
    tones = c.uniform(60, 190) + c.uniform(20, 70) * c.blotches(box, c.randint(3, 7))
    for _ in range(c.randint(0, 4)):
        tones += c.uniform(-90, 90) * (c.blotches(box, 3) > 0.4)
    if c.odds(0.4):  # wood, water, foliage or a halftone
        rows, columns = (
            max(1, int(side / c.uniform(1, most)))
            for side, most in zip(patch.shape, (4, 16), strict=True)
        )
        grain = np.random.default_rng(c.getrandbits(32)).normal(
            0, c.uniform(10, 50), (rows, columns)
        )
        flat = c.choice([1, 0.1])
        tones = flat * tones + (1 - flat) * tones.mean() + cv2.resize(grain, patch.shape[::-1])
    cut_out = c.blotches(box, 3) > -0.5 if c.odds(0.2) else True
    patch[:] = np.where(cut_out, tones.clip(0, 255), patch)
    for _ in range(c.choice([0, 0, 0, 1, 4])):
        c.write(
            c.name(3, 12),
            c.uniform(box.left + 25, box.right - 25),
            c.uniform(box.top, box.bottom - size),
            size,
            0.5,
        )


def _key(c: Canvas, x: float, y: float, width: float, size: float) -> None:
    c.fill(Box(x, y + 0.2 * size, x + 0.8 * size, y + size), c.randint(30, 210))
    c.write(c.name(4, 2 * width / size - 5), x + 1.3 * size, y, size)


def _axes(c: Canvas, box: Box, size: float, count: int) -> Box:
    """Returns the area within them."""
    x0, y0, x1, y1 = box
    if c.odds(0.35):
        c.write(c.name(5, (y1 - y0) / size), x0, (y0 + y1) / 2, size, 0.5, sideways=True)
        x0 += 2 * size
    if c.odds(0.3):
        c.write(c.name(4, 25), (x0 + x1) / 2, y1 - size, size, 0.5)
        y1 -= 2 * size
    x0, style, shade = x0 + 3 * size, c.randrange(6), c.randint(100, 235)
    step = (x1 - x0) / count
    turned = step < 2.5 * size and y1 - y0 > 100
    rows = c.choice([1, 1, 2, 3]) if y1 - y0 > 100 else 1
    y1 -= (5 if turned else 1.3 * rows) * size
    named = c.odds(0.5)
    for n in range(count):
        x = x0 + (n + 0.5) * step
        if turned:
            c.write(c.name(4, 9), x - size / 2, y1 + 3, size, sideways=True)
        for row in range(0 if turned else c.randint(1, rows) if named else 1):
            label = c.name(3, min(16, 1.7 * step / size)) if named else c.number(5)
            c.write(label, x, y1 + 3 + 1.2 * size * row, size, 0.5)
    gridded, second = c.odds(0.6), c.odds(0.1)
    for y in np.linspace(y0 + size / 2, y1, c.randint(4, 9)) if c.odds(0.85) else ():
        if gridded:
            c.rule(x0, y, x1, y, shade)
        c.write(c.number(style), x0 - 3, y - size / 2, size, 1)
        if second:
            c.write(c.number(0), x1, y - size / 2, size, 1)
    for x in np.linspace(x0, x1, count + 1) if c.odds(0.15) else [x0] * c.odds(0.6):
        c.rule(x, y0, x, y1, shade)
    c.rule(x0, y1, x1, y1, c.randint(0, 200))
    return Box(x0, y0 + size, x1, y1)


def _columns(c: Canvas, box: Box, size: float) -> None:
    count, group, stack = (
        c.choice([2, 3, 4, 5, 6, 8, 12, 20]),
        c.choice([1, 1, 2, 3]),
        c.choice([1, 1, 1, 3]),
    )
    x0, y0, x1, y1 = _axes(c, box, size, count)
    step, share, style = (x1 - x0) / count, c.uniform(0.3, 0.85), c.choice([0, 1, 2, None])
    shades, full, outlined = (
        [c.randint(20, 225) for _ in range(5)],
        stack > 1 and c.odds(0.4),
        c.odds(0.15),
    )
    for n in range(count * group):
        wide = step * share / group
        x = x0 + (n // group + (1 - share) / 2) * step + n % group * wide
        top = y0 if full else c.uniform(y0, y1)
        for level in range(stack):
            c.fill(Box(x, top, x + wide, y1), shades[n % group + level])
            if outlined:
                c.frame(Box(x, top, x + wide, y1), 30)
            if style is not None and wide > size:
                c.write(c.number(style), x + wide / 2, top - 1.2 * size * (stack == 1), size, 0.5)
            top = c.uniform(top, y1 - size)


def _bars(c: Canvas, box: Box, size: float) -> None:
    x0, y0, x1, y1 = box
    base = x0 + c.uniform(0.12, 0.5) * (x1 - x0)
    if c.odds(0.6):
        y1 -= 1.5 * size
        gridded = c.odds(0.5)
        for x in np.linspace(base, x1 - size, c.randint(4, 8)):
            c.write(c.number(0), x, y1 + 3, size, 0.5)
            if gridded:
                c.rule(x, y0, x, y1, 210)
    count = max(2, int((y1 - y0) / size / c.uniform(1.4, 4.5)))
    step, share, stack = (y1 - y0) / count, c.uniform(0.35, 0.85), c.choice([1, 1, 1, 2, 4])
    shades, style = [c.randint(20, 220) for _ in range(4)], c.choice([0, 1, 2, 2, None])
    full, flush = stack > 1 and c.odds(0.6), c.odds(0.75)
    for y in y0 + step * np.arange(count):
        for row in range(1 + (step > 2.6 * size and c.odds(0.4))):
            c.write(
                c.name(4, 2 * (base - x0) / size - 2),
                base - 4 if flush else x0,
                y + 1.15 * size * row,
                size,
                flush,
            )
        end = x1 if full else c.uniform(base, x1 - 3 * size)
        for level in range(stack):
            c.fill(Box(base, y, end, y + share * step), shades[level])
            if style is not None:
                c.write(
                    c.number(style),
                    end + (3 if stack == 1 else -3),
                    y + (share * step - size) / 2,
                    size,
                    stack > 1,
                )
            end = base + (end - base) * c.uniform(0.3, 0.8)


def _plot(c: Canvas, box: Box, size: float) -> None:
    x0, y0, x1, y1 = _axes(c, box, size, c.randint(4, 12))
    count, look = c.choice([5, 8, 14, 40, 90]), c.choice(["line", "line", "marked", "dots", "area"])
    for _ in range(c.randint(1, 4)):
        walk = np.cumsum([c.gauss(0.2, 1) for _ in range(count)])
        low, high = sorted((c.uniform(y0, y1), c.choice([y0, y1, (y0 + y1) / 2])))
        points = np.column_stack(
            [np.linspace(x0, x1, count), np.interp(walk, (walk.min(), walk.max()), (high, low))]
        )
        shade, valued = c.randint(0, 190), count < 15 and c.odds(0.25)
        if look == "area":
            cv2.fillPoly(c.grey, [np.array([(x0, y1), *points, (x1, y1)], np.int32)], (shade,))
        elif look != "dots":
            c.stroke(points, shade, c.choice([1, 1, 2]))
        for x, y in points if look in ("marked", "dots") else ():
            c.disc(x, c.uniform(y0, y1) if look == "dots" else y, 2, shade)
            if valued:
                c.write(c.number(1), x, y - 1.4 * size, size, 0.5)
        if c.odds(0.2):
            c.write(c.name(4, 14), x1, points[-1, 1], size, 1)


def _pie(c: Canvas, box: Box, size: float) -> None:
    x0, y0, x1, y1 = box
    x, y, radius = (
        (x0 + x1) / 2,
        (y0 + y1) / 2,
        max(12, min(x1 - x0, y1 - y0) / 2 - c.uniform(0.5, 2.5) * size),
    )
    cuts = sorted(c.uniform(0, 360) for _ in range(c.randint(2, 8)))
    axes, outside = (int(radius), int(radius * c.choice([1, 1, 1, 0.6]))), c.odds(0.6)
    for start, end in zip(cuts, [*cuts[1:], cuts[0] + 360], strict=True):
        cv2.ellipse(
            c.grey, (int(x), int(y)), axes, 0, start, end, (c.randint(30, 225),), -1, cv2.LINE_AA
        )
        angle, reach = math.radians(start + end) / 2, radius + size if outside else 0.75 * radius
        at = x + reach * math.cos(angle), y + reach * math.sin(angle) - size
        c.write(c.number(2), *at, size, float(at[0] < x) if outside else 0.5)
        if outside:
            c.write(
                c.name(4, 2 * (x1 - x - radius) / size - 3),
                at[0],
                at[1] + 1.2 * size,
                size,
                float(at[0] < x),
            )
    if c.odds(0.4):
        c.disc(x, y, axes[1] * c.uniform(0.4, 0.7), c.paper)


def _diagram(c: Canvas, box: Box, size: float) -> None:
    x0, y0, x1, y1 = box
    columns, rows = (
        max(2, int((x1 - x0) / c.uniform(70, 130))),
        max(2, int((y1 - y0) / c.uniform(40, 80))),
    )
    wide, tall = (x1 - x0) / columns, (y1 - y0) / rows
    nodes = [
        (x0 + (i + c.uniform(0.4, 0.6)) * wide, y0 + (j + 0.5) * tall)
        for i in range(columns)
        for j in range(rows)
        if c.odds(0.7) or i == j
    ]
    for a, b in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
        c.stroke(
            [a, b] if c.odds(0.7) else [a, (a[0], b[1]), b], c.randint(0, 140), c.choice([1, 1, 2])
        )
    look = c.choice(["box", "box", "disc", "icon"])
    for x, y in nodes:
        node, shade = (
            grown(Box(x, y, x, y), 0.36 * wide, 0.3 * tall),
            c.choice([255, c.randint(50, 240)]),
        )
        if look == "box":
            c.fill(node, shade)
            c.frame(node, 60)
        elif look == "disc":
            c.disc(x, y, 0.45 * min(wide, tall), min(shade, 225))
        else:
            photograph(c, grown(Box(x, y - 10, x, y - 10), 0.25 * tall, 0.2 * tall), size)
        for row in range(c.randint(1, 2)):
            c.write(
                c.name(3, 1.3 * wide / size),
                x,
                y + (row - (look != "icon")) * 1.15 * size,
                size,
                0.5,
            )


def _map(c: Canvas, box: Box, size: float) -> None:
    patch = c.grey[window(box)]
    for _ in range(c.randint(1, 4)):
        land = (c.blotches(box, 5) > c.uniform(0, 0.8)).astype(np.uint8)
        if c.odds(0.5):
            patch[land > 0] = c.randint(80, 235)
        patch[cv2.morphologyEx(land, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 0] = (
            c.randint(0, 150)
        )
    for _ in range(c.randint(0, 12)):
        c.write(
            c.name(3, 12),
            c.uniform(box.left + 20, box.right - 20),
            c.uniform(box.top, box.bottom - size),
            size,
            0.5,
        )
