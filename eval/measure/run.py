"""`measure`: every declared study whose data and engine are at hand."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from eval.measure import fingerprints
from eval.measure.plan import Plan, plan_study
from eval.metrics import get_metric
from eval.results import Results, Study
from eval.results.writing import pin
from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import BugError, OcrOmissionError, UnavailableError, UnreadablePageError
from ocr_omission.executors import Executor

Status = Literal["pinned", "unchanged", "skipped", "failed"]
ProgressBar = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
_Pin = Callable[[Study, dict[str, bytes]], tuple[bool, str]]


@dataclass(frozen=True)
class Attempt:
    study: str
    status: Status
    notes: list[str] = field(default_factory=list)


def measure_all(
    pinned: Results,
    names: list[str],
    data: Path | None,
    executor: Executor,
    bar: ProgressBar,
    before_change: Callable[[], None],
) -> Iterator[Attempt]:
    """Measure the named studies, or all. Only a named one may download a data set or a model."""
    for name in names or pinned.declarations:
        try:
            declaration = pinned.declarations[name]
            save = partial(
                pin, pinned.content / declaration.results_file, name, before_change=before_change
            )
            if declaration.table:
                from eval.measure.table import measure_table

                study, files, notes = measure_table(name, declaration)
                changed, _ = save(study, files)
                yield Attempt(name, "pinned" if changed else "unchanged", notes)
            else:
                plan = plan_study(name, declaration, data, download=bool(names))
                yield _refresh(plan, pinned, executor, bar, save)
        except (OcrOmissionError, BugError) as error:
            could_not_run = isinstance(error, UnavailableError) and not names
            yield Attempt(name, "skipped" if could_not_run else "failed", str(error).splitlines())


def _refresh(
    plan: Plan, pinned: Results, executor: Executor, bar: ProgressBar, save: _Pin
) -> Attempt:
    cache = Cache()
    old = pinned.studies.get(plan.name)
    sound = old is not None and plan.name not in pinned.unsound
    inputs = _inputs_key(plan)
    if old and sound and inputs and cache.get(inputs) == old.checksum:
        return Attempt(plan.name, "unchanged", _unreadable_notes(old))

    # Imported late: a run with nothing to do never loads numpy or OpenCV.
    from eval.measure.study import measure_study

    with bar(plan.name) as progress:
        study, files = measure_study(plan, executor, cache, progress)
    if old and old.declaration == study.declaration:
        _refuse_newly_unreadable(old, study)
        _refuse_uninstalled(old, plan)
    changed, checksum = save(study, files)
    if inputs and not study.unreadable:
        cache.put(inputs, checksum)
    notes = _unreadable_notes(study)
    if changed and not plan.declaration.metrics:
        notes.append(f"With the metrics that its files allow: {', '.join(study.metrics)}")
    return Attempt(plan.name, "pinned" if changed else "unchanged", notes)


def _inputs_key(plan: Plan) -> str | None:
    """Hash all that decides a study's results. Return None if its files are not known."""
    if (places := plan.corpus.files(plan.data)) is None:
        return None
    declared = (plan.name, plan.declaration.fingerprint(), asdict(plan.identity), plan.versions)
    return cache_key("study", declared, fingerprints.of_files(places), fingerprints.of_all_code())


def _refuse_newly_unreadable(old: Study, new: Study) -> None:
    """Raise if a page that the pinned study read is now unreadable, as in a damaged copy."""
    known = {page.page for page in old.unreadable}
    if any(page.page not in known for page in new.unreadable):
        remedy = (
            "The pinned results had these pages, and were kept. Restore the files, and run again."
        )
        raise UnreadablePageError("\n".join([*_unreadable_notes(new), remedy]))


def _refuse_uninstalled(old: Study, plan: Plan) -> None:
    """Raise if a pinned default metric would be dropped because its extra is not installed."""
    for name in old.metrics.keys() - plan.metrics.keys():
        for probe in get_metric(name).probes:
            probe.versions()


def _unreadable_notes(study: Study) -> list[str]:
    return [f"Unreadable, and counted apart: {page.reason}" for page in study.unreadable]
