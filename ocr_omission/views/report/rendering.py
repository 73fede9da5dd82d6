"""The HTML of check's report and of compare's, as a stream."""

import base64
import hashlib
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import tomli
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.environment import TemplateStream

from ocr_omission.model.finding import Finding, Kind, Severity
from ocr_omission.model.options import Request
from ocr_omission.model.result import CheckResult, PageResult, errors_first, worst_first
from ocr_omission.views.report.columns import fitted, width_of
from ocr_omission.views.report.decisions import Naming, carried_over
from ocr_omission.views.report.picture import Crop, Picture
from ocr_omission.views.report.versions import PageWords, disputes_on
from ocr_omission.views.summary import ignored_by_role, unchecked_by_reason

if TYPE_CHECKING:
    from ocr_omission.views.comparison import CompareResult

_MOST_PAGES_COMPARED = 200
_MOST_DISPUTES = 8
# They run as one module, and each uses what those before it define.
_SCRIPTS = ("language", "review", "saving", "filter", "navigation")

Stored = Callable[[int, int], tuple[Picture | None, PageWords]]
"""Gives what was kept of a page, by the position of its output and its own."""


def render(
    result: CheckResult, request: Request, stored: Stored, decisions: Mapping[str, Any]
) -> TemplateStream:
    pages, fail_on, naming = result.pages, result.fail_on, Naming(request)
    shown = [
        (at, page, errors_first(page.findings))
        for at, page in enumerate(pages)
        if page.status != "failed"
    ]
    # Findings come first. Pages that were not checked have a list of their own at the top.
    shown.sort(key=lambda entry: (not _failing(entry[1], fail_on), worst_first(entry[1])))
    kinds = Counter(finding.kind for _, _, findings in shown for finding in findings)
    failing = [len(_failing(page, fail_on)) for page in pages]
    return _stream(
        "report.html",
        _SCRIPTS,
        request,
        result=result,
        pages=pages,
        pages_in=Counter(page.source for page in pages),
        shown=shown,
        checked=sum(page.status == "checked" for page in pages),
        unchecked=unchecked_by_reason(pages),
        unpaired=[each.file for each in result.passed_over if each.reason == "unpaired"],
        flagged=sum(map(bool, failing)),
        faults=sum(failing),
        warnings=kinds.total() - sum(failing),
        ignored=ignored_by_role(pages),
        found_kinds=[kind for kind in get_args(Kind) if kinds[kind]],
        stored=stored,
        decisions=carried_over(decisions, pages, naming),
        row=partial(_row, naming),
    )


def render_comparison(
    comparison: "CompareResult", request: Request, stored: Stored
) -> TemplateStream:
    outputs, fail_on = comparison.outputs, request.options.fail_on
    rows = list(enumerate(zip(*(each.result.pages for each in outputs), strict=True)))
    differing = [(at, pages) for at, pages in rows if _differ(pages, fail_on)]
    differing.sort(key=lambda row: _spread(row[1], fail_on), reverse=True)

    def disputed(at: int, pages: Sequence[PageResult]) -> tuple[object, ...]:
        pictures, written = zip(*(stored(each.position, at) for each in outputs), strict=True)
        return pictures, [*disputes_on(pages, written, fail_on)]

    return _stream(
        "comparison.html",
        _SCRIPTS[:1],
        request,
        comparison=comparison,
        outputs=outputs,
        short_names=_short_names([each.name for each in outputs]),
        differing=differing,
        disputed=disputed,
        pages_in=Counter(pages[0].source for _, pages in rows),
        most_pages=_MOST_PAGES_COMPARED,
        most_disputes=_MOST_DISPUTES,
    )


def _short_names(paths: Sequence[str]) -> list[str]:
    """Leave out the folders that all the paths begin with."""
    whole = [Path(path).absolute() for path in paths]
    shared = os.path.commonpath([path.parent for path in whole])
    return [str(path.relative_to(shared)) for path in whole]


def _failing(page: PageResult, fail_on: Severity) -> list[Finding]:
    return [finding for finding in page.findings if finding.fails(fail_on)]


def _differ(pages: Sequence[PageResult], fail_on: Severity) -> bool:
    return (
        len({(page.status, *(each.id for each in _failing(page, fail_on))) for page in pages}) > 1
    )


def _spread(pages: Sequence[PageResult], fail_on: Severity) -> int:
    """On a page that was not checked, every word counts as affected, as in the ranking."""
    whole = max(page.words or 0 for page in pages)
    harmed = [page.words_harmed(fail_on) if page.status == "checked" else whole for page in pages]
    return max(harmed) - min(harmed)


def _crop_of(finding: Finding, page: PageResult, picture: Picture | None) -> Crop | None:
    crops = zip(errors_first(page.findings), picture.crops if picture else (), strict=False)
    return next((crop for each, crop in crops if each is finding), None)


def _stream(
    template: str, scripts: Sequence[str], request: Request, **values: object
) -> TemplateStream:
    folder = files(__package__)
    words = tomli.loads((folder / "words.toml").read_text("utf-8"))
    script = "\n".join((folder / f"script/{name}.js").read_text("utf-8") for name in scripts)

    def english(key: str, fields: Mapping[str, object]) -> str:
        pattern = words[key].get("one") if fields.get("count") == 1 else None
        return str(pattern or words[key]["en"]).format(**fields)

    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).stream(
        values,
        request=request,
        now=datetime.now().astimezone(),
        version=version("ocr-omission"),
        failing=partial(_failing, fail_on=request.options.fail_on),
        crop_of=_crop_of,
        fitted=fitted,
        width_of=width_of,
        words=words,
        english=english,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _row(naming: Naming, page: PageResult, number: int, finding: Finding) -> dict[str, object]:
    """What a reviewer saves: a line of the CSV file, and what a decision is stored under."""
    at, remark = finding.at, finding.remark
    return {
        "file": page.source,
        "page": page.page,
        "finding": number,
        "kind": finding.kind,
        "severity": finding.severity,
        "role": finding.role,
        "text": finding.text,
        "output": finding.output,
        **dict(zip(("x0", "y0", "x1", "y1"), map(round, finding.box or ()), strict=False)),
        "output_file": at and at.file,
        "line": (at and at.line) or None,
        "column": (at and at.column) or None,
        "pointer": at and at.pointer,
        "remark": remark and remark._asdict(),
        "id": finding.id,
        "entry": naming.entry(finding, page),
        "key": naming.storage_key(finding),
    }
