"""The results of `check` and `repair`, for a terminal."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ocr_omission.cli.terminal import console, counted, plain, table
from ocr_omission.model.finding import STRUCTURAL, Finding
from ocr_omission.model.result import CheckResult, PageResult, errors_first, worst_first
from ocr_omission.views.summary import ignored_by_role, unchecked_by_reason

if TYPE_CHECKING:
    from rich.table import Table

    from ocr_omission.repair.splicing import Repair

_MOST_PAGES = 15
_MOST_ROWS = 45
_MOST_CHARACTERS = 100
_COUNTED = {
    "text": ("piece", " of missing text"),
    "value": ("changed value", ""),
    "sign": ("changed sign", ""),
    "word": ("changed word", ""),
    "invented": ("piece", " of invented text"),
    "misplaced": ("table", " with misplaced values"),
    "flattened": ("flattened table", ""),
    "disordered": ("passage", " out of order"),
}


def show(result: CheckResult, report: Path | None, options: Mapping[str, Any]) -> None:
    out, thorough, verify = console(), options["thorough"], options["verify"]
    pages_in = Counter(page.source for page in result.pages)

    def name(page: PageResult) -> str:
        return f"{page.source} p.{page.page}" if pages_in[page.source] > 1 else page.source

    def listed(page: PageResult) -> list[Finding]:
        return [each for each in errors_first(page.findings) if each.fails(result.fail_on)]

    found = sorted(filter(listed, result.pages), key=worst_first)
    if found:
        out.print(_table({name(page): (page.note, listed(page)) for page in found[:_MOST_PAGES]}))
        if more := found[_MOST_PAGES:]:
            out.print(f"... and {counted(len(more), 'more page')}; --json and --report list all.")
        out.print()
    for first, *others in unchecked_by_reason(result.pages).values():
        rest = f" and {counted(len(others), 'more page')}" if others else ""
        out.print(plain(first.status, "yellow"), plain(f"{name(first)}{rest}: {first.reason}"))

    out.print(plain(_summary(result, verify), "bold"))
    if warnings := _warnings(result):
        out.print(warnings)
    if ignored := ignored_by_role(result.pages):
        out.print(f"Ignored: {', '.join(f'{n:,} {role}' for role, n in sorted(ignored.items()))}.")
    if misspellings := sum(page.misspellings for page in result.pages):
        out.print(f"Not listed: {counted(misspellings, 'simple OCR misspelling')}.")
    if result.gone is not None:
        out.print(
            f"Baseline: {counted(result.accepted, 'known finding')} passed, "
            f"{result.gone:,} no longer found."
        )
    if not verify and any(page.status == "checked" for page in result.pages):
        unsought = "changed values, words and signs, invented text, broken tables, reading order"
        inside = "" if thorough else ", and text missing inside a line's box (see --thorough)"
        out.print(plain(f"Not looked for, with --no-verify: {unsought}{inside}.", "yellow"))
    if result.max_loss:
        failing = sum(not result.passes(page) for page in result.pages)
        out.print(
            f"With --max-loss {result.max_loss * 100:g}%, pages that do not pass: {failing:,}."
        )
    if report:
        out.print(plain(f"Report: {report}"))


def _table(pages: Mapping[str, tuple[str | None, Sequence[Finding]]]) -> Table:
    """Each page is given by its name, with its note and its findings."""
    rows = table("Page", "Output", "Finding", "Details")
    for name, (note, findings) in pages.items():
        shown = findings[: _MOST_ROWS // len(pages)]
        cells = [("", "note", note)] if note else []
        cells += [(str(each.at or ""), _kind(each), _says(each)) for each in shown]
        if len(findings) > len(shown):
            cells.append(("", "", f"... and {len(findings) - len(shown):,} more"))
        for index, (at, kind, says) in enumerate(cells):
            rows.add_row(plain("" if index else name), plain(at), kind, plain(says))
    return rows


def _kind(finding: Finding) -> str:
    kind = "missing" if finding.kind == "text" else finding.kind
    return kind + ("" if finding.role == "body" else f" ({finding.role})")


def _says(finding: Finding) -> str:
    remark = finding.remark
    if remark and finding.kind in STRUCTURAL:
        return remark.en
    if finding.kind == "changed":
        text, output = (_cut(each or "nothing") for each in (finding.text, finding.output))
        says = f"the page has {text}, but the output has {output}"
    else:
        says = _cut(finding.output or finding.text or "(illegible)")
    return f"{says} ({remark.en[0].lower()}{remark.en[1:]})" if remark else says


def _cut(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}..."


def _summary(result: CheckResult, verify: bool) -> str:
    checked = [page for page in result.pages if page.status == "checked"]
    opening = f"Checked {len(checked):,} of {counted(len(result.pages), 'page')}"
    failing = [[each for each in page.findings if each.fails(result.fail_on)] for page in checked]
    if not any(failing):
        nothing = "no error was found" if verify else "no missing text was found"
        return f"{opening}: {nothing}." if checked else f"{opening}."
    kinds = Counter[str](each.change or each.kind for page in failing for each in page)
    found = (
        counted(kinds[kind], noun) + rest for kind, (noun, rest) in _COUNTED.items() if kinds[kind]
    )
    return f"{opening} and flagged {sum(map(bool, failing)):,}: {', '.join(found)}."


def _warnings(result: CheckResult) -> str | None:
    """Count what does not fail a page, and so is not listed."""
    findings = (each for page in result.pages for each in page.findings)
    passing = [each for each in findings if not each.fails(result.fail_on)]
    if not passing:
        return None
    sorts = Counter("mark" if each.kind == "mark" else each.role for each in passing)
    sorts["decorative symbol"] = sorts.pop("body", 0)
    listed = ", ".join(f"{count:,} {sort}" for sort, count in sorted(sorts.items()) if count)
    return (
        f"{counted(len(passing), 'warning').capitalize()}: {listed}. --report and --json list them."
    )


def show_edits(edits: Sequence[Repair], folder: Path) -> None:
    out, rows = console(), table("Output", "Fixed", "Before", "After")
    for edit in edits:
        kind = "missing" if edit.kind == "text" else edit.kind
        rows.add_row(plain(str(edit.at)), kind, plain(_cut(edit.before)), plain(_cut(edit.after)))
    if edits:
        out.print(rows, "")
    files = counted(len({edit.at.file for edit in edits}), "file")
    out.print(
        plain(f"Made {counted(len(edits), 'edit')} in {files}. The copies are in {folder}.", "bold")
    )


def show_diff(diff: str) -> None:
    """Print it with each control code replaced, as a pipe may end in a terminal too."""
    shown = re.sub(r"[\0-\x08\x0b\x0e-\x1f\x7f-\x9f]|\r(?!\n)", "\ufffd", diff)
    sys.stdout.buffer.write(shown.encode(errors="replace"))
