"""The decisions in a report that a reviewer has saved from the browser."""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import Any

from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.finding import Finding
from ocr_omission.model.options import Request
from ocr_omission.model.result import PageResult
from ocr_omission.views.baseline import Baseline, Known

# A page's own text cannot pose as this, since the report escapes it.
_DECISIONS = re.compile(r'<script type="application/json" id="decisions">(.*?)</script>', re.DOTALL)
_CARD = re.compile(r"""<li class="finding" [^>]*data-row=(?:'([^']*)'|"([^"]*)")""")
_EDGES = ("x0", "y0", "x1", "y1")
_LISTS = ("kept", "dismissed", "open")
"""`open` has those that a reviewer took back."""

Entry = dict[str, Any]


def decisions_in(html: str) -> dict[str, Any] | None:
    """Return its lists of decisions, and when it was `saved`. Return None for any other text."""
    if not (stored := _DECISIONS.search(html)):
        return None
    try:
        decisions = dict(json.loads(stored[1]))
        legacy = [e for name in _LISTS for e in decisions.get(name, ()) if "severity" not in e]
        places = dict(_legacy_places(html)) if legacy else {}
        for entry in legacy:
            entry |= places.get(entry["id"], {})
    except (ValueError, TypeError, KeyError) as error:
        raise OcrOmissionError("The report's decisions are damaged. Save it again.") from error
    return decisions


def _legacy_places(html: str) -> Iterator[tuple[str, Entry]]:
    """Give the place and output of each finding, which 69f8be7 left out of its decisions."""
    for card in _CARD.finditer(html):
        row = json.loads(unescape(card[1] or card[2]))
        box = [row[edge] for edge in _EDGES] if "x0" in row else None
        for name, _, _ in row.get("findings", ()):
            yield name, {"box": box, "output": row["output"], "at": {"line": row["line"]}}


def is_reviewed(decisions: Mapping[str, Any]) -> bool:
    """Say whether a reviewer made any of them. Those from a baseline have no time."""
    return any(entry["time"] for _, entry in _listed(decisions))


class Naming:
    """Names a run's findings. Two parsers may have the same one, so a name has the output too."""

    def __init__(self, request: Request) -> None:
        self._request, self._folders = request, [path for path in request.pages if path.is_dir()]
        self._files = {
            name: path for path in request.pages for name in (path.name, path.as_posix())
        }

    def entry(self, finding: Finding, page: PageResult) -> Entry:
        """For a saved file. The output's path starts at the page's folder, so both may be moved."""
        output = self._output_of(finding)
        if isinstance(output, Path):
            output = Path(os.path.relpath(output, self._file_of(page).parent)).as_posix()
        return {
            "id": finding.id,
            "source": page.source,
            "page": page.page,
            "kind": finding.kind,
            "text": finding.text,
            "severity": finding.severity,
            "output_file": output,
        }

    def storage_key(self, finding: Finding) -> str:
        """For the browser, whose storage is shared by all reports on the machine."""
        output = os.fsencode(self._output_of(finding))
        return f"{hashlib.sha256(output).hexdigest()[:12]}:{finding.id}"

    def _output_of(self, finding: Finding) -> Path | str:
        if not self._request.ocr:
            return self._request.engine or ""
        return Path((finding.at and finding.at.file) or self._request.ocr).resolve()

    def _file_of(self, page: PageResult) -> Path:
        inside = (file for folder in self._folders if (file := folder / page.source).exists())
        return (self._files.get(page.source) or next(inside, Path(page.source))).resolve()


def carried_over(
    decisions: Mapping[str, Any], pages: Sequence[PageResult], naming: Naming
) -> dict[str, Any]:
    """Return all the decisions for a new report, in which some are about its own findings.

    What a baseline passed is dismissed, or a baseline saved from this report would lack it.
    """
    by_page: dict[tuple[str, int], list[tuple[str, Entry]]] = defaultdict(list)
    for decision, entry in _listed(decisions):
        by_page[entry.get("source", ""), entry.get("page", 1)].append((decision, entry))
    lists: dict[str, list[Entry]] = {name: [] for name in _LISTS}
    for page in pages:
        for decision, entry in _on_page(by_page.pop((page.source, page.page), []), page, naming):
            if _may_be_on(page.page + 1, entry):
                by_page[page.source, page.page + 1].append((decision, entry))
            else:
                lists[decision].append(entry)
    for decision, entry in (each for others in by_page.values() for each in others):
        # A report must not quote another batch's pages. Only 69f8be7's findings need their text.
        lists[decision].append(entry | {"text": ""} if entry.get("severity") else entry)
    return {"format": 1, "saved": decisions.get("saved", ""), **lists}


def _may_be_on(page: int, entry: Entry) -> bool:
    known = Known(**{key: entry[key] for key in ("kind", "page", "severity") if key in entry})
    return page in known.pages


def _on_page(
    saved: Sequence[tuple[str, Entry]], page: PageResult, naming: Naming
) -> Iterator[tuple[str, Entry]]:
    """Name each decision after the finding that it is about now, if there is one."""
    used: list[Entry] = []
    for finding in page.findings:
        own = naming.entry(finding, page)
        ours = [each for each in saved if each[1].get("output_file") in (None, own["output_file"])]
        if found := _about(finding, ours):
            decision, entries = found
            used += entries
            yield decision, own | {"time": max(entry["time"] for entry in entries)}
    rest = [(decision, entry) for decision, entry in saved if entry not in used]
    yield from rest
    dismissed = {entry["id"] for decision, entry in rest if decision == "dismissed"}
    for finding in page.accepted:
        if finding.id not in dismissed:
            yield "dismissed", naming.entry(finding, page) | {"time": ""}


def _about(finding: Finding, saved: Sequence[tuple[str, Entry]]) -> tuple[str, list[Entry]] | None:
    """Return the latest decision under its id, or else one whose entries cover all of it."""
    if same := [each for each in saved if each[1]["id"] == finding.id]:
        return max(same, key=lambda each: each[1]["time"])[0], [entry for _, entry in same]
    ids = {part.id for part in finding.parts}
    for name in _LISTS:
        entries = [entry for decision, entry in saved if decision == name]
        if entries and (baseline := Baseline.of(entries)).knows(finding):
            pairs = zip(entries, baseline.findings or (), strict=True)
            return name, [e for e, known in pairs if known.id in ids or known.is_at(finding)]
    return None


def _listed(decisions: Mapping[str, Any]) -> Iterator[tuple[str, Entry]]:
    """69f8be7 gave its decisions no time of their own."""
    for name in _LISTS:
        for entry in decisions.get(name, ()):
            yield name, {"time": decisions.get("saved", "")} | entry
