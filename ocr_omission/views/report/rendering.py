"""The HTML of check's report and of compare's, as a stream."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from importlib.metadata import version
from importlib.resources import files
from typing import TYPE_CHECKING, Any, get_args

import tomli
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.environment import TemplateStream

from ocr_omission.model.finding import Finding, Kind
from ocr_omission.model.options import Request
from ocr_omission.model.result import CheckResult, PageResult, errors_first, worst_first
from ocr_omission.views.report.decisions import still_standing
from ocr_omission.views.report.picture import Picture
from ocr_omission.views.summary import ignored_by_role, unchecked_by_reason

if TYPE_CHECKING:
    from ocr_omission.views.comparison import CompareResult

_MOST_PAGES_COMPARED = 200
_MOST_FINDINGS_COMPARED = 12
# They run as one module, and each uses what those before it define.
_SCRIPTS = ("language", "review", "saving", "filter", "navigation")


def render(
    result: CheckResult,
    request: Request,
    picture_of: Callable[[int], Picture | None],
    decisions: Mapping[str, Any],
) -> TemplateStream:
    pages = result.pages
    shown = [
        (at, page, errors_first(page.findings))
        for at, page in enumerate(pages)
        if page.status != "failed"
    ]
    # Findings come first. Pages that were not checked have a list of their own at the top.
    shown.sort(key=lambda entry: (not entry[1].faults, worst_first(entry[1])))
    kinds = Counter(finding.kind for _, _, findings in shown for finding in findings)
    return _stream(
        "report.html",
        _SCRIPTS,
        request=request,
        result=result,
        now=datetime.now().astimezone(),
        version=version("ocr-omission"),
        pages=pages,
        pages_in=Counter(page.source for page in pages),
        shown=shown,
        checked=sum(page.status == "checked" for page in pages),
        unchecked=unchecked_by_reason(pages),
        unpaired=[each.file for each in result.passed_over if each.reason == "unpaired"],
        flagged=sum(bool(page.faults) for page in pages),
        faults=kinds.total() - kinds["mark"],
        ignored=ignored_by_role(pages),
        found_kinds=[kind for kind in get_args(Kind) if kinds[kind]],
        picture_of=picture_of,
        decisions=still_standing(decisions, pages),
        row=_row,
    )


def render_comparison(comparison: "CompareResult") -> TemplateStream:
    rows = list(zip(*(each.result.pages for each in comparison.outputs), strict=True))
    return _stream(
        "comparison.html",
        _SCRIPTS[:1],
        comparison=comparison,
        outputs=comparison.outputs,
        differing=sorted(filter(_differ, rows), key=_spread, reverse=True),
        pages_in=Counter(row[0].source for row in rows),
        errors_first=errors_first,
        most_pages=_MOST_PAGES_COMPARED,
        most_findings=_MOST_FINDINGS_COMPARED,
    )


def _differ(pages: Sequence[PageResult]) -> bool:
    return len({(page.status, *(each.id for each in page.faults)) for page in pages}) > 1


def _spread(pages: Sequence[PageResult]) -> int:
    """A page that was not checked counts whole, as in the ranking."""
    whole = max(page.words or 0 for page in pages)
    harmed = [page.words_harmed() if page.status == "checked" else whole for page in pages]
    return max(harmed) - min(harmed)


def _stream(template: str, scripts: Sequence[str], **values: object) -> TemplateStream:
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
        words=words,
        english=english,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _row(page: PageResult, number: int, finding: Finding) -> dict[str, object]:
    """What a reviewer saves: a line of the CSV file, and the findings that a decision is about."""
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
        "findings": [(finding.id, finding.kind, finding.text, finding.severity)],
    }
