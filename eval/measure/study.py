"""Measuring one study: pages to records to a table for each metric."""

import datetime
from collections.abc import Callable
from itertools import count
from pathlib import Path

from eval.measure.plan import Plan
from eval.measure.records import as_csv, item_rows, page_rows
from eval.measure.survey import survey, view_of
from eval.metrics.base import Records, Rows
from eval.results.inputs import fingerprints
from eval.results.schema import Study
from eval.results.writing import file_name
from ocr_omission.cache import Cache
from ocr_omission.errors import UnreadablePageError
from ocr_omission.executors import Executor


def measure_study(
    plan: Plan, executor: Executor, cache: Cache, progress: Callable[[int, int], None]
) -> tuple[Study, dict[str, bytes]]:
    """Return the measured study, and the bytes of each file that it names."""
    declaration = plan.declaration
    # Taken first: a file that changes during the run must leave the study stale.
    inputs = fingerprints(declaration.paths, Path())
    plan = plan.opened(executor, progress)
    done, expected = count(1), plan.expected_pages()
    pages, unreadable = survey(
        plan, executor, cache, lambda: progress(n := next(done), max(n, expected))
    )
    if not pages:
        reasons = "".join(f"\n{page.reason}" for page in unreadable[:3])
        raise UnreadablePageError(f"No page of {declaration.corpus} could be measured.{reasons}")

    files: dict[str, bytes] = {}

    def attach(part: str, data: bytes, suffix: str) -> str:
        name = file_name(f"{plan.name}-{part}" if part else plan.name, data, suffix)
        files[name] = data
        return name

    records = Records(
        Rows(pages, [page.document for page in pages]),
        lambda page: view_of(next(plan.corpus.pages(plan.data, [page])), plan, cache),
        attach,
    )
    tables = {
        name: metric.measure(records).model_copy(update={"version": metric.current_version})
        for name, metric in plan.metrics.items()
    }
    items, by_page = list(item_rows(pages)), as_csv(list(page_rows(pages)))
    study = Study(
        origin="measured",
        corpus=declaration.corpus,
        options=declaration.options,
        engine=plan.identity.engine,
        pages=plan.corpus.count_pages([page.id for page in pages]),
        generated=plan.corpus.generated,
        date=datetime.datetime.now(datetime.UTC).date(),
        credit=plan.corpus.credit,
        model=plan.identity.model or None,
        versions=plan.versions,
        settings=plan.identity.settings,
        command=plan.command,
        records=attach("", as_csv(items) if items else by_page, ".csv"),
        page_records=attach("pages", by_page, ".csv") if items else None,
        declaration=declaration.fingerprint(),
        inputs=inputs,
        unreadable=unreadable,
        parameters=plan.parameters,
    )
    return study.model_copy(update=tables), files
