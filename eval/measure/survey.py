"""Runs a study's probes on its pages, in the workers or from the cache."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from eval.corpora import LabelledPage
from eval.measure import fingerprints
from eval.measure.plan import Plan
from eval.metrics.base import PageRecord, Probe, Row, View
from eval.results.schema import Unreadable
from ocr_omission.cache import Cache, cache_key
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import BugError, OcrOmissionError
from ocr_omission.executors import Executor, Failure
from ocr_omission.model.page import OutputBlock

_Job = tuple[View, list[Probe[Any]]]


@dataclass
class _Entry:
    """A page's ids, cache keys and rows. Its pixels and labels are not held in memory."""

    id: str
    document: str
    held_out: bool
    failure: str | None
    digest: str = ""
    keys: dict[Probe[Any], str] = field(default_factory=dict)
    rows: dict[Probe[Any], Row] = field(default_factory=dict)

    @property
    def missing(self) -> list[Probe[Any]]:
        return [probe for probe in self.keys if probe not in self.rows]


def survey(
    plan: Plan, executor: Executor, cache: Cache, advance: Callable[[], None]
) -> tuple[list[PageRecord], list[Unreadable]]:
    entries: list[_Entry] = []

    def tasks() -> Iterator[tuple[_Entry, PageSource, _Job]]:
        for page in plan.pages():
            if not plan.corpus.counts(page):
                advance()
                continue
            entries.append(entry := _entry_from_cache(page, plan, cache))
            if entry.missing:
                view = view_of(page, plan, cache)
                # The executor sends the page's bytes itself.
                view.labels = replace(page, source=PageSource(page.source.name, b""))
                yield entry, page.source, (view, entry.missing)
            else:
                advance()

    for entry, result in executor.run(_observe, tasks()):
        if isinstance(result, Failure):
            _refuse_unless_the_page_is_at_fault(result, plan)
            entry.failure = result.reason
        else:
            newly_read, rows = result
            if newly_read is not None:
                cache.put_blocks(entry.digest, plan.identity, newly_read)
            for probe, row in zip(entry.missing, rows, strict=True):
                cache.put(entry.keys[probe], row.model_dump(mode="json"))
                entry.rows[probe] = row
        advance()

    pages = [
        PageRecord(e.id, e.document, e.held_out, {probe: e.rows[probe] for probe in e.keys})
        for e in entries
        if e.failure is None
    ]
    return pages, [Unreadable(page=e.id, reason=e.failure) for e in entries if e.failure]


def _refuse_unless_the_page_is_at_fault(failure: Failure, plan: Plan) -> None:
    """Raise on a bug, crash or timeout, as leaving that page out would change the figures."""
    if failure.cause == "bug":
        raise BugError(f"{failure.reason}\nNothing was pinned for {plan.name}.")
    if failure.cause == "machine":
        remedy = "Run again, with fewer --jobs or a longer --timeout: the pages read are cached."
        raise OcrOmissionError(f"{failure.reason}\nNothing was pinned. {remedy}")


def view_of(page: LabelledPage, plan: Plan, cache: Cache) -> View:
    if page.output or not plan.engine:
        return View(page, type(plan.corpus))
    blocks = cache.get_blocks(page.source.digest(), plan.identity)
    return View(page, type(plan.corpus), plan.engine, blocks)


def _observe(source: PageSource, job: _Job) -> tuple[list[OutputBlock] | None, list[Row]]:
    """Run the probes in a worker. Also return the blocks, if the engine had to read the page."""
    sent, probes = job
    view = replace(sent, labels=replace(sent.labels, source=source))
    rows = [probe.observe(view) for probe in probes]
    return vars(view).get("blocks") if view.engine and view.cached_blocks is None else None, rows


def _entry_from_cache(page: LabelledPage, plan: Plan, cache: Cache) -> _Entry:
    entry = _Entry(page.id, page.document, plan.corpus.is_held_out(page), page.failure)
    if entry.failure:
        return entry
    try:
        entry.digest = page.source.digest()
    except OcrOmissionError as error:
        return replace(entry, failure=str(error))
    of_corpus = plan.corpus.dpi, plan.corpus.rule
    subject = cache_key(entry.digest, asdict(plan.identity), repr(page), of_corpus)
    for probe, versions in plan.probes.items():
        if entry.held_out or not probe.held_out_only:
            key = cache_key(probe.name, fingerprints.of_probe(probe), versions, subject)
            entry.keys[probe] = key
            if (found := cache.get(key)) is not None:
                entry.rows[probe] = probe.row.model_validate(found)
    return entry
