"""`score`, from files to a result."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ocr_omission.errors import CallError
from ocr_omission.executors import open_executor
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.score.cells import FactTableError
from ocr_omission.score.fact_pages import FactPages, read_fact_pages
from ocr_omission.score.match import fold
from ocr_omission.score.outcomes import is_measurable, judge
from ocr_omission.score.result import ScoredFact, ScoreResult
from ocr_omission.score.table import read_facts
from ocr_omission.text import refuse_unknown_encoding


def score_pages(
    pages: AnyPath | Iterable[AnyPath],
    facts: AnyPath,
    *,
    ocr: AnyPath | None = None,
    engine: str | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    encoding: str | None = None,
    timeout: float = PAGE_SECONDS,
    progress: Callable[[int, int], object] | None = None,
) -> ScoreResult:
    """Measure how many of the `facts`, a CSV or XLSX file, the OCR lost on `pages`.

    The other arguments are those of `check_pages`. A fact whose page is unknown or has no output
    raises OcrOmissionError, and never counts as lost.
    """
    if not isinstance(facts, str | os.PathLike):
        raise CallError("`facts` must be the path of a CSV or XLSX file.")
    refuse_unknown_encoding(encoding)
    paths, table = as_paths(pages), read_facts(Path(facts), encoding)
    if absent := [path for path in paths if not os.access(path, os.F_OK)]:
        raise FactTableError(f"{absent[0]} does not exist.")
    if not any(is_measurable(row.fact) for row in table):
        raise FactTableError(f"No value in {Path(facts).name} has a letter or a digit.")
    documents = gather(paths, ocr, engine, lang, encoding).documents
    with open_executor(jobs, timeout=timeout) as executor:
        scored = _scored(read_fact_pages(documents, table, executor, progress=progress))
    return ScoreResult(
        [scored[id(row)] for row in table if id(row) in scored],
        [row for row in table if id(row) not in scored],
    )


def _scored(groups: Sequence[FactPages]) -> dict[int, ScoredFact]:
    """Score each row, keyed by its id. A text that several pages share is searched once."""
    sharing = defaultdict(list)
    for group in groups:
        sharing[group.text].append(group)
    scored = {}
    kinds: dict[str, str] = {}
    for text, same in sharing.items():
        verdicts = judge([fact for group in same for fact in group.facts], text.blocks, "signed")
        rows = ((row, group.pages[0]) for group in same for row in group.rows)
        for (row, first_page), verdict in zip(rows, verdicts, strict=True):
            kind = kinds.setdefault(fold(row.fact.kind), row.fact.kind)
            stated = row.page, row.fact.value, kind or None
            scored[id(row)] = ScoredFact(*stated, verdict.outcome, verdict.nearest, first_page)
    return scored
