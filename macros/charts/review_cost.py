"""Silent losses caught against the share of pages reviewed, for each way to choose the pages."""

from eval.metrics.signals import Signal, Signals
from macros.charts.base import Chart, Key, Panel, Request, Row, Tone
from macros.charts.drawing.caught import caught_plot

_TONES: dict[Signal, Tone] = {"mean_confidence": "read", "ink": "amber", "check": "lost"}


def build(request: Request) -> Chart:
    edition, studies = request.edition, request.replications("signals")
    panels = []
    rows: list[Row] = []
    for name, study in studies.items():
        caught = request.need(
            request.need(study.table(Signals), "signals").losses_caught, "review curve"
        )
        steps, losses = len(caught["check"]) - 1, caught["check"][-1]
        plot = caught_plot(edition.say("chart_review_cost_pages"))
        said = []
        for signal, tone in _TONES.items():
            curve = [
                (step / steps, count / (losses or 1)) for step, count in enumerate(caught[signal])
            ]
            plot.line(curve, tone, width=2.2)
            midway = edition.part(caught[signal][steps // 2], losses)
            said.append(f"{edition.say(f'signal_{signal}')} {midway}")
            rows += [
                {
                    "study": name,
                    "signal": signal,
                    "share_reviewed": share,
                    "silent_caught": count,
                    "silent": losses,
                }
                for (share, _), count in zip(curve, caught[signal], strict=True)
            ]
        pages = request.results.figure(f"{name}.signals.pages").text(edition.lang)
        alt = edition.say("chart_review_cost_alt", caught="; ".join(said))
        note = edition.say("chart_review_cost_note", losses=losses, pages=pages)
        panels.append(Panel(edition.study(study), plot.svg(), alt, note))
    legend = [Key(tone, edition.say(f"signal_{signal}"), "line") for signal, tone in _TONES.items()]
    legend.append(Key("muted", edition.say("chart_threshold_chance"), "dashes"))
    return Chart(list(studies.values()), rows, panels, legend)
