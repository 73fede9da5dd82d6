"""Lines and labelled points between two axes."""

from collections.abc import Sequence
from itertools import groupby

from macros.charts.base import Shape, Tone
from macros.charts.drawing.axes import Axis
from macros.charts.drawing.plot import TEXT_SIZE, WIDTH, Plot, shortened, text_width

_Box = tuple[float, float, float, float]
_MOST_DOTS_ON_A_LINE = 24
_HEIGHT = 200


def frame(across: Axis, up: Axis, title: str) -> Plot:
    left = max(text_width(label) for _, label in up.ticks) + 9
    second_line = 15 * any("\n" in label for _, label in across.ticks)
    bottom = 24 + second_line + 20 * bool(title)
    right = max(8, text_width(across.ticks[-1][1].partition("\n")[0]) / 2)
    plot = Plot(
        _HEIGHT + bottom, across.ends, up.ends, left=left, bottom=bottom, right=right, top=12
    )
    plot.y_axis(up.ticks, grid=True)
    taken = -WIDTH * 1.0
    for place, label in across.ticks:
        x, y = plot.at(place, up.ends[0])
        plot.path(f"M{x:g} {y:g}v4", stroke="muted", width=1)
        first, _, second = label.partition("\n")
        if x - text_width(first) / 2 >= taken or second:
            taken = x + text_width(first) / 2 + 4
            plot.text(place, up.ends[0], first, "muted", align="middle", dy=18)
            plot.text(place, up.ends[0], second, "muted", align="middle", dy=33)
    middle, words = sum(across.ends) / 2, shortened(title, WIDTH - left)
    plot.text(middle, up.ends[0], words, "muted", align="middle", dy=38 + second_line)
    return plot


def draw_line(
    plot: Plot, points: Sequence[tuple[float, float | None]], up: Axis, tone: Tone, shape: Shape
) -> None:
    """Draw a line through the points, with a gap at each empty cell."""
    for _, stretch in groupby(points, key=lambda point: point[1] is None):
        run = [(x, up.place(y)) for x, y in stretch if y is not None]
        if len(run) > 1:
            plot.line(run, tone, width=2)
        for x, y in run if len(run) == 1 or len(points) <= _MOST_DOTS_ON_A_LINE else run[-1:]:
            plot.dot(x, y, tone, shape, size=9 if shape == "diamond" else 7)


def label_points(plot: Plot, named: Sequence[tuple[float, float, str]]) -> None:
    """Label each point on a side where the label covers nothing, if it has such a side."""
    dots = [plot.at(x, y) for x, y, _ in named]
    taken: list[_Box] = [(x - 4, y - 4, x + 4, y + 4) for x, y in dots]
    edge, floor = plot.at(plot.x[0], plot.y[0])
    for (x, y, name), (across, down) in zip(named, dots, strict=True):
        words = shortened(name, WIDTH / 2.5)
        width = text_width(words)
        sides = [(7, 4), (-7 - width, 4), (-width / 2, -8), (-width / 2, 17)]
        for dx, dy in [*sides, (3, -8), (-3 - width, -8), (3, 17), (-3 - width, 17)]:
            box = (across + dx, down + dy - TEXT_SIZE + 2, across + dx + width, down + dy + 2)
            is_inside = box[0] >= edge and box[2] <= WIDTH and box[1] >= 0 and box[3] <= floor + 7
            if is_inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                if dx + width < 0:
                    plot.text(x, y, words, align="end", dx=dx + width, dy=dy)
                else:
                    plot.text(
                        x, y, words, align="middle" if dx < 0 else "start", dx=max(0, dx), dy=dy
                    )
                break


def _overlap(one: _Box, other: _Box) -> bool:
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))
