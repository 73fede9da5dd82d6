"""The results of `check`, `repair` and `compare`, for a terminal."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from ocr_omission.cli.terminal import console, counted, plain, table
from ocr_omission.model.result import CheckResult, PageResult, severity
from ocr_omission.views.groups import Group, grouped
from ocr_omission.views.summary import ignored_by_role, unchecked_by_reason

if TYPE_CHECKING:
    from rich.table import Table

    from ocr_omission.views.comparison import CompareResult
    from ocr_omission.views.mending import Repair

_MOST_PAGES = 15
_MOST_ROWS = 45
_MOST_CHARACTERS = 100
_COUNTED = {
    "text": ("piece", " of unread text"),
    "value": ("changed value", ""),
    "sign": ("changed sign", ""),
    "word": ("changed word", ""),
    "invented": ("piece", " of invented text"),
    "misplaced": ("misplaced table", ""),
    "flattened": ("flattened table", ""),
    "disordered": ("disordered passage", ""),
}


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

    out.print(plain(_summary(result.pages, verify), "bold"))
    if ignored := ignored_by_role(result.pages):
        out.print(f"Ignored: {', '.join(f'{n:,} {role}' for role, n in sorted(ignored.items()))}.")
    if misspellings := sum(page.misspellings for page in result.pages):
        out.print(f"Not listed: {counted(misspellings, 'plain misspelling')}.")
    if result.gone is not None:
        out.print(
            f"Baseline: {counted(result.accepted, 'known finding')} passed, {result.gone:,} gone."
        )
    if not verify and any(page.status == "checked" for page in result.pages):
        unsought = "changed values, words and signs, invented text, wrecked tables, reading order"
        inside = "" if thorough else ", and text lost inside a box for one line (see --thorough)"
        out.print(plain(f"Not looked for, with --no-verify: {unsought}{inside}.", "yellow"))
    if result.max_loss:
        failing = sum(not result.passes(page) for page in result.pages)
        out.print(
            f"With --max-loss {result.max_loss * 100:g}%, pages that do not pass: {failing:,}."
        )
    if report:
        out.print(plain(f"Report: {report}"))


def _table(pages: Sequence[PageResult], name: Callable[[PageResult], str]) -> Table:
    rows = table("Page", "Output", "Found", "Probably says")
    for page in pages:
        groups = grouped(page.findings)
        # Where not all fit, marks give way.
        shown = sorted(groups, key=lambda group: group.kind == "mark")[: _MOST_ROWS // len(pages)]
        cells = [("", "note", page.note)] if page.note else []
        cells += [(_at(group), _kind(group), _says(group)) for group in groups if group in shown]
        if len(groups) > len(shown):
            cells.append(("", "", f"... and {len(groups) - len(shown):,} more"))
        for index, (at, kind, says) in enumerate(cells):
            rows.add_row(plain("" if index else name(page)), plain(at), kind, plain(says))
    return rows


def _at(group: Group) -> str:
    return str(group.first.at) if group.first.at and group.kind != "mark" else ""


def _kind(group: Group) -> str:
    kind = "unread" if group.kind == "text" else group.kind
    return kind + ("" if group.role == "body" else f" ({group.role})")


def _says(group: Group) -> str:
    remark = group.first.remark
    if remark and group.kind in ("misplaced", "flattened", "disordered"):
        return remark.en
    if group.kind == "changed":
        says = (
            f"{_cut(group.text) or 'nothing'}, but the output has {_cut(group.output or 'nothing')}"
        )
    else:
        blank = "(a signature, stamp or logo)" if group.kind == "mark" else "(illegible)"
        says = _cut(group.output or group.text.replace("\n", " / ") or blank)
    return f"{says} ({remark.en[0].lower()}{remark.en[1:]})" if remark else says


def _cut(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}..."


def _summary(pages: Sequence[PageResult], verify: bool) -> str:
    checked = [page for page in pages if page.status == "checked"]
    opening = f"Checked {len(checked):,} of {counted(len(pages), 'page')}"
    flagged = [page for page in checked if page.faults]
    if not flagged:
        nothing = "no fault was found" if verify else "no unread text was found"
        return f"{opening}: {nothing}." if checked else f"{opening}."
    kinds = Counter[str](
        group.first.change or group.kind for page in flagged for group in grouped(page.findings)
    )
    found = (
        counted(kinds[kind], noun) + rest for kind, (noun, rest) in _COUNTED.items() if kinds[kind]
    )
    return f"{opening}: {', '.join(found)} on {len(flagged):,} of them."


def show_edits(edits: Sequence[Repair], folder: Path) -> None:
    out, rows = console(), table("Output", "Mended", "Was", "Is now")
    for edit in edits:
        kind = "unread" if edit.kind == "text" else edit.kind
        rows.add_row(plain(str(edit.at)), kind, plain(_cut(edit.before)), plain(_cut(edit.after)))
    if edits:
        out.print(rows, "")
    files = counted(len({edit.at.file for edit in edits}), "file")
    out.print(
        plain(f"Made {counted(len(edits), 'edit')} in {files}. The copies are in {folder}.", "bold")
    )


def show_diff(diff: str) -> None:
    """Into a pipe it goes as it is, so that it can be applied."""
    if sys.stdout.isatty():
        diff = re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", diff.replace("\r\n", "\n"))
    sys.stdout.buffer.write(diff.encode(errors="replace"))


def show_comparison(result: CompareResult, report: Path | None) -> None:
    out, outputs = console(), result.outputs
    rows = table("", *(str(rank) for rank in range(1, len(outputs) + 1)))
    rows.add_row("Output", *(plain(each.name, "bold") for each in outputs))
    shares = (
        f"{each.harmed_share:.1%} ({each.interval[0]:.1%}–{each.interval[1]:.1%})"
        for each in outputs
    )
    rows.add_row("Words harmed", *shares)
    for name in outputs[0].tallies:
        tallies = (each.tallies[name] for each in outputs)
        cells = (f"{t.count:,} ({t.interval[0]:,.0f}–{t.interval[1]:,.0f})" for t in tallies)
        rows.add_row(name.replace("_", " ").capitalize(), *cells)
    out.print(rows, "")
    size = f"{counted(result.pages, 'page')} with {counted(result.words, 'word')}"
    out.print(f"Compared on {size}, best first, with 95% intervals over {result.resampled}.")
    for better, worse in pairwise(outputs):
        if worse.name in better.tied_with:
            out.print(plain(f"These pages cannot tell {better.name} from {worse.name}.", "bold"))
    if result.unchecked:
        out.print(
            plain(
                f"Left out: {counted(result.unchecked, 'page')} that could not be checked.",
                "yellow",
            )
        )
    if report:
        out.print(plain(f"Report: {report}"))
