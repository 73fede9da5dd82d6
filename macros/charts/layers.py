"""A generated page under layers to switch: boxes, uncovered ink, lost facts and findings."""

from collections.abc import Sequence

from eval.metrics.demo import Demo, Picture
from macros.charts.base import Chart, Key, Panel, Request, Tone
from macros.theme import render_part

_TONES: dict[str, Tone] = {"blocks": "read", "ink": "violet", "lost": "amber", "findings": "lost"}


def build(request: Request) -> Chart:
    say, demo = request.edition.say, request.need(request.study.demo, "demo page")
    regions = {"block": demo.blocks, "lost_fact": demo.silently_lost, "finding": demo.findings}
    rows = [
        {"page": demo.page, "layer": layer, "kind": region.kind, "text": region.text}
        | dict(zip(("x0", "y0", "x1", "y1"), region.box, strict=True))
        for layer, found in regions.items()
        for region in found
    ]
    sheet = render_part("layers.svg", study=request.study_name, demo=demo, files=request.downloads)
    page = Panel("", sheet, say("chart_layers_alt"))
    close_ups = [_close_up(request, demo, index) for index in range(len(demo.enlarged))]
    legend = {layer: Key(tone, say(f"chart_layers_{layer}")) for layer, tone in _TONES.items()}
    viewer = render_part("layers.html", say=say, legend=legend, page=page, close_ups=close_ups)
    still = Chart([request.study], rows, [page, *close_ups], list(legend.values()))
    return Chart([request.study], rows, interactive=viewer, still=still)


def _close_up(request: Request, demo: Demo, index: int) -> Panel:
    say, fact = request.edition.say, demo.enlarged[index]
    whole_page = Picture(box=[0, 0, demo.width, demo.height], image=demo.image)
    picture = demo.close_ups[index] if demo.close_ups else whole_page
    svg = render_part(
        "close-up.svg",
        fact=fact,
        picture=picture,
        window=demo.window(fact),
        files=request.downloads,
    )
    read = " ".join(f.text for f in demo.findings if f.text and _touch(f.box, fact.box))
    note = say("chart_layers_check_read", text=read) if read else say("chart_layers_check_missed")
    return Panel(say("chart_layers_fact", number=index + 1), svg, fact.text, note)


def _touch(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))
