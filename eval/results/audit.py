"""How often the classifier of outcomes agrees with the verdicts in `content/verdicts.toml`."""

import csv
import datetime
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from eval.results.figures import Entry, Figure, make_figure
from eval.results.reading import read_toml, validate
from eval.results.schema import SILENT_OUTCOMES, Outcome, Study
from eval.stored.values import Rate, Table

AUDIT = "audit"
"""Pages name these figures as if they were a study's: `audit.agreement`."""
VERDICTS = "verdicts.toml"


class _Verdict(Table):
    study: str
    page: str
    fact: int
    verdict: Outcome


class Verdicts(Table):
    format: Literal[1]
    date: datetime.date
    verdicts: list[_Verdict]


def read_verdicts(content: Path) -> Verdicts | None:
    file = content / VERDICTS
    return validate(Verdicts, read_toml(file), file) if file.exists() else None


def audit_figures(
    verdicts: Verdicts, studies: Mapping[str, Study], content: Path
) -> dict[str, Figure]:
    """Compute the agreement figures from the verdicts on facts that are still not found."""
    names = sorted({verdict.study for verdict in verdicts.verdicts} & studies.keys())
    outcomes = {name: _outcomes(content, studies[name]) for name in names}
    pairs = [
        (outcome, row.verdict)
        for row in verdicts.verdicts
        if (outcome := outcomes.get(row.study, {}).get((row.page, str(row.fact))))
    ]
    silence = [(ours in SILENT_OUTCOMES, seen in SILENT_OUTCOMES) for ours, seen in pairs]
    skipped = [seen for ours, seen in pairs if ours == "skipped"]
    entries: list[Entry] = [
        ("facts", len(pairs), "count"),
        ("agreement", _share(ours == seen for ours, seen in pairs), "whole_percent"),
        ("silent_agreement", _share(ours == seen for ours, seen in silence), "whole_percent"),
        ("wrong_labels", _share(seen == "label" != ours for ours, seen in pairs), "count"),
        ("overcalled", _share(ours and not seen for ours, seen in silence), "count"),
        ("undercalled", _share(seen and not ours for ours, seen in silence), "count"),
        ("skipped", len(skipped), "count"),
        ("skipped_wrong", _share(seen != "skipped" for seen in skipped), "count"),
    ]
    source = Study(
        origin="measured",
        corpus=", ".join(sorted({studies[name].corpus for name in names})),
        engine=", ".join(sorted({studies[name].engine for name in names})),
        date=verdicts.date,
        credit="the ocr-omission project (model-labelled)",
        command="mkdocs build",
    )
    return {
        key: make_figure(f"{AUDIT}.{key}", stored, style, AUDIT, source)
        for key, stored, style in entries
    }


def _outcomes(content: Path, study: Study) -> dict[tuple[str, str], str]:
    file = content / (study.records or "")
    rows = file.read_text("utf-8-sig", errors="replace").splitlines() if file.is_file() else []
    # Most facts are found, and every build would parse their rows for nothing.
    rows[1:] = [row for row in rows[1:] if ",found," not in row]
    return {
        (row.get("page", ""), row.get("fact", "")): row["outcome"]
        for row in csv.DictReader(rows)
        if row.get("outcome", "found") != "found"
    }


def _share(flags: Iterable[bool]) -> Rate:
    """Return the share of true flags, with Wilson's interval, as facts were sampled singly."""
    answers = list(flags)
    reason = None if answers else "no verdict is on a pinned fact"
    return Rate(count=sum(answers), total=len(answers), method="wilson", reason=reason)
