"""The results of `check`, for a terminal."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ocr_omission.cli.terminal import console, counted, plain, table
from ocr_omission.model.result import CheckResult, PageResult, severity
from ocr_omission.views.groups import Group, grouped
from ocr_omission.views.summary import ignored_by_role, unchecked_by_reason

if TYPE_CHECKING:
    from rich.table import Table

_MOST_PAGES = 15
_MOST_ROWS = 45
_MOST_CHARACTERS = 100
_KINDS = {"text": "unread", "mark": "mark", "changed": "changed", "invented": "invented"}


def show(result: CheckResult, report: Path | None, *, thorough: bool, verify: bool) -> None:
    out = console()
    pages_in = Counter(page.source for page in result.pages)

    def name(page: PageResult) -> str:
        return f"{page.source} p.{page.page}" if pages_in[page.source] > 1 else page.source

    found = sorted((page for page in result.pages if page.findings), key=severity)
    if found:
        out.print(_table(found[:_MOST_PAGES], name))
        if more := found[_MOST_PAGES:]:
            out.print(f"... and {counted(len(more), 'more page')}; --json and --report give all.")
        out.print()
    for first, *others in unchecked_by_reason(result.pages).values():
        rest = f" and {counted(len(others), 'more page')}" if others else ""
        out.print(plain(first.status, "yellow"), plain(f"{name(first)}{rest}: {first.reason}"))

    out.print(plain(_summary(result.pages), "bold"))
    if ignored := ignored_by_role(result.pages):
        out.print(f"Ignored: {', '.join(f'{n:,} {role}' for role, n in sorted(ignored.items()))}.")
    if not verify and any(page.status == "checked" for page in result.pages):
        out.print(plain("Changed and invented text is only looked for with --verify.", "dim"))
        if not thorough:
            out.print(plain("If the output boxes each line, --thorough looks inside those.", "dim"))
    if report:
        out.print(plain(f"Report: {report}"))


def _table(pages: Sequence[PageResult], name: Callable[[PageResult], str]) -> "Table":
    rows = table("Page", "Found", "Probably says")
    for page in pages:
        groups = grouped(page.findings)
        # Where not all fit, marks give way.
        shown = sorted(groups, key=lambda group: group.kind == "mark")[: _MOST_ROWS // len(pages)]
        cells = [("note", page.note)] if page.note else []
        cells += [(_kind(group), _says(group)) for group in groups if group in shown]
        if len(groups) > len(shown):
            cells.append(("", f"... and {len(groups) - len(shown):,} more"))
        for index, (kind, says) in enumerate(cells):
            rows.add_row(plain("" if index else name(page)), kind, plain(says))
    return rows


def _kind(group: Group) -> str:
    return _KINDS[group.kind] + ("" if group.role == "body" else f" ({group.role})")


def _says(group: Group) -> str:
    if group.kind == "changed":
        return f"{group.text}, but the output has {group.output}"
    blank = "(a signature, stamp or logo)" if group.kind == "mark" else "(illegible)"
    text = group.output or group.text.replace("\n", " / ") or blank
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}..."


def _summary(pages: Sequence[PageResult]) -> str:
    checked = [page for page in pages if page.status == "checked"]
    opening = f"Checked {len(checked):,} of {counted(len(pages), 'page')}"
    flagged = [page for page in checked if page.faults]
    if not flagged:
        return f"{opening}: no unread text was found." if checked else f"{opening}."
    kinds = Counter(group.kind for page in flagged for group in grouped(page.findings))
    counts = {
        "text": f"{counted(kinds['text'], 'piece')} of unread text",
        "changed": counted(kinds["changed"], "changed value"),
        "invented": f"{counted(kinds['invented'], 'piece')} of invented text",
    }
    found = ", ".join(count for kind, count in counts.items() if kind in kinds)
    return f"{opening}: {found} on {len(flagged):,} of them."
