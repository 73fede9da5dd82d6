"""How often `check` and two other checkers miss a loss, and flag output that has every word."""

from eval.results import Figure
from macros.charts.base import Chart, Panel, Request, Row, Tone, row_of
from macros.charts.drawing.plot import Plot

_CHECKERS: dict[str, tuple[str, Tone]] = {
    "check": ("ocr-omission check", "sky"),
    "ocr_verify": ("ocr-verify", "plain"),
    "pdfmux": ("pdfmux verify", "plain"),
}
_MISTAKES = ("missed", "clean_flagged")
_HEADING, _ROW = 40, 44
_COLUMN = 1.3
"""A column's width, where a bar of 100% is 1 long. The rest is room for its figure."""


def build(request: Request) -> Chart:
    """One panel with a column of bars for each mistake, as two panels would not fit a phone."""
    request.need(request.study.metrics.get("gate"), "gate")
    edition, height = request.edition, _HEADING + _ROW * len(_CHECKERS)
    plot = Plot(height, (0, _COLUMN * len(_MISTAKES)), (height, 0))
    rows: list[Row] = []
    described = []
    for column, mistake in enumerate(_MISTAKES):
        left, heading = column * _COLUMN, edition.say(f"chart_checkers_{mistake}")
        shares = [request.figure(f"{checker}.{mistake}_share") for checker in _CHECKERS]
        outputs = edition.number(shares[0].total, "count")
        of_what = edition.say(f"chart_checkers_{mistake}_of", outputs=outputs)
        plot.text(left, 13, heading, bold=True)
        plot.text(left, 30, of_what, "muted")
        for row, (share, (name, tone)) in enumerate(zip(shares, _CHECKERS.values(), strict=True)):
            middle = _HEADING + row * _ROW + 30
            plot.text(left, middle - 15, name)
            _draw_bar(plot, share, (left, middle), tone, edition.lang)
            described.append(f"{name}, {heading}: {share.text(edition.lang)}")
        rows += map(row_of, shares)
    return Chart([request.study], rows, [Panel("", plot.svg(), "; ".join(described))])


def _draw_bar(plot: Plot, share: Figure, start: tuple[float, float], tone: Tone, lang: str) -> None:
    left, middle = start
    length = share.value if isinstance(share.value, float) else 0
    low, high = share.interval or (length, length)
    plot.box((left, left + length), (middle - 9, middle + 9), tone)
    plot.error_bar((left + low, left + high), middle)
    plot.text(left + high, middle + 5, share.text(lang), dx=6, bold=True, size=14)
