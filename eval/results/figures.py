"""The figures that pages may name, as `STUDY.FIGURE`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from eval.results.numbers import Style, Value, format_range, format_value
from eval.results.schema import Study
from eval.stored.values import Entry as Entry
from eval.stored.values import Estimate, Method, Rate, Stored


@dataclass(frozen=True)
class Figure:
    """A number with all that a reader may ask about it."""

    name: str
    value: Value
    """None if it cannot be computed; `reason` then says why."""
    style: Style
    study_name: str
    study: Study
    count: int | None = None
    total: int | None = None
    interval: tuple[float, float] | None = None
    method: Method | None = None
    reconstructed: bool = False
    reason: str | None = None
    undecided: int | None = None
    """Cases that could not be judged, and are in neither `count` nor `total`."""

    def text(self, language: str) -> str:
        return format_value(self.value, self.style, language)

    def interval_text(self, language: str) -> str | None:
        return self.interval and format_range(self.interval, self.style, language)


def figures_of(name: str, study_name: str, study: Study) -> dict[str, Figure]:
    """Every figure of a study, which pages call by `name`."""
    entries = [
        *_provenance(study),
        *(e for table in study.metrics.values() for e in table.figures()),
    ]
    entries += [
        (f"{key}.undecided", stored.undecided, "count")
        for key, stored, _ in entries
        if isinstance(stored, Rate)
    ]
    return {
        key: make_figure(f"{name}.{key}", stored, style, study_name, study)
        for key, stored, style in entries
        if stored is not None
    }


def make_figure(name: str, stored: Stored, style: Style, study_name: str, study: Study) -> Figure:
    if not isinstance(stored, Estimate):
        return Figure(name, stored, style, study_name, study)
    figure = Figure(name, stored.number, style, study_name, study)
    if isinstance(stored, Rate):
        figure = replace(
            figure,
            count=stored.count,
            total=stored.total,
            undecided=stored.undecided,
            reconstructed=stored.reconstructed,
        )
    if style == "count":
        return replace(figure, value=figure.count)
    interval = stored.bounds_at(study.parameter("interval_level"))
    return replace(figure, interval=interval, method=stored.method, reason=stored.reason)


def _provenance(study: Study) -> Iterator[Entry]:
    yield "pages", study.pages, "count"
    yield "unreadable_pages", len(study.unreadable), "count"
    yield "date", study.date, "date"
    yield "engine", study.engine, "name"
    yield "model", study.model, "name"
    yield "engine_version", study.versions.get(study.engine), "name"
