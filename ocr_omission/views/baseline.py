"""The findings that are known, and so pass."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.model.boxes import Box, overlap
from ocr_omission.model.finding import STRUCTURAL, Finding
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import letters_of, split_words
from ocr_omission.text import decode_text

_OF_TABLES = {"misplaced", "flattened"}


@dataclass(frozen=True)
class _At:
    line: int | None = None


@dataclass(frozen=True)
class Known:
    """A finding as it was saved. A file of dismissals has no `box`, `output` or `at`."""

    id: str | None = None
    kind: str = ""
    source: str = ""
    page: int = 1
    text: str = ""
    output: str | None = None
    box: tuple[float, float, float, float] | None = None
    at: _At | None = None
    severity: str | None = None

    @property
    def is_legacy(self) -> bool:
        """Whether 69f8be7 saved it, whose findings had other ids and other extents."""
        return self.severity is None

    @property
    def pages(self) -> tuple[int, ...]:
        """Where it may be found. 69f8be7 gave text invented between two pages to the first."""
        may_move = self.is_legacy and self.kind == "invented"
        return (self.page, self.page + 1) if may_move else (self.page,)

    def is_at(self, finding: Finding) -> bool:
        """Say whether it is about the same part of the page as this finding."""
        kinds = {self.kind, finding.kind}
        # A table that is partly flattened and partly misplaced may have changed its kind.
        if len(kinds) > 1 and not (self.is_legacy and kinds == _OF_TABLES):
            return False
        if self.box and finding.box:
            return overlap(Box(*self.box), finding.box) > 0
        if not self.is_legacy:
            return False
        if self.kind == "invented":
            saved, found = _terms(self.output or ""), _terms(finding.output or "")
            return bool(saved and found) and (saved <= found or found <= saved)
        if self.kind in _OF_TABLES:
            return _terms(self.text) <= _terms(
                finding.table.text if finding.table else finding.text
            )
        return self.kind == "disordered" or bool(_terms(self.text) & _terms(finding.text))

    def quotes_otherwise(self, finding: Finding) -> bool:
        """Say whether both quote one row of a table, which the output now has in other cells."""
        is_same_row = self.kind == finding.kind == "misplaced" and self.text == finding.text
        return is_same_row and self.output not in (None, finding.output)


@dataclass(frozen=True)
class _Page:
    source: str
    page: int
    findings: list[Known]
    accepted: Sequence[Known] = ()


@dataclass(frozen=True)
class _File:
    format: Literal[1]
    pages: Sequence[_Page] = ()
    dismissed: Sequence[Known] = ()


@dataclass(frozen=True)
class Baseline:
    findings: tuple[Known, ...] | None = None

    @classmethod
    def read(cls, path: Path | None) -> Self:
        """Read an earlier run's JSON, a report's saved dismissals, or a report that holds some."""
        if path is None:
            return cls()
        from pydantic import TypeAdapter

        from ocr_omission.views.report.decisions import decisions_in

        try:
            refuse_large_file(path, MAX_OUTPUT_BYTES)
            text = decode_text(path.read_bytes())
            if (decisions := decisions_in(text)) is not None:
                return cls.of(decisions.get("dismissed", []))
            file = TypeAdapter(_File).validate_json(text)
        except OSError as error:
            raise OcrOmissionError(f"Cannot read the baseline {path}: {error.strerror}") from error
        except ValueError as error:
            raise OcrOmissionError(
                f"{path} is not a baseline. Give the output of --json, "
                "or the dismissed findings saved from a report."
            ) from error
        listed = (
            replace(finding, source=page.source, page=page.page)
            for page in file.pages
            for finding in (*page.findings, *page.accepted)
        )
        findings = (*listed, *file.dismissed)
        if any(finding.id is None for finding in findings):
            raise OcrOmissionError(
                f"The findings in {path} have no ids. Write it again with --json."
            )
        return cls(findings)

    @classmethod
    def of(cls, decisions: Any) -> Self:
        """Take one of the lists of decisions in a saved report."""
        from pydantic import TypeAdapter

        return cls(tuple(TypeAdapter(list[Known]).validate_python(decisions)))

    @cached_property
    def _by_page(self) -> dict[tuple[str, int], list[Known]]:
        pages = defaultdict(list)
        for finding in self.findings or ():
            for page in finding.pages:
                pages[finding.source, page].append(finding)
        return pages

    def on(self, source: str, page: int) -> Baseline:
        return Baseline(tuple(self._by_page.get((source, page), ())))

    def of_pages(self, pages: Iterable[tuple[str, int]]) -> Baseline:
        known = (each for page in pages for each in self._by_page.get(page, ()))
        return Baseline(tuple(dict.fromkeys(known)))

    def knows(self, finding: Finding) -> bool:
        """Say whether all of a finding was seen before. The baseline is that of its page."""
        if not self.findings:
            return False
        ids = {each.id for each in self.findings}
        new = [part for part in finding.parts or [finding] if part.id not in ids]
        if finding.id in ids or not new:
            return True
        there = [each for each in self.findings if each.is_at(finding)]
        if finding.kind in STRUCTURAL:
            return any(each.is_legacy and not each.quotes_otherwise(finding) for each in there)
        legacy = [each for each in there if each.is_legacy]
        if finding.kind == "invented" and _is_invented_again(finding, new, legacy):
            return True
        if finding.kind == "text":
            lost = _terms(*(part.text for part in new))
            return bool(there) and lost <= _terms(*(each.text for each in there))
        pairs = {
            pair
            for each in there
            if each.box
            for pair in zip(each.text.split(" … "), (each.output or "").split(" … "), strict=False)
        }
        return all((part.text, part.output) in pairs for part in new)

    def gone(self, pages: Iterable[PageResult]) -> int | None:
        """Count the known findings that are gone. On an unchecked page, one may remain."""
        if self.findings is None:
            return None
        checked = {(p.source, p.page): p.accepted for p in pages if p.status == "checked"}
        return sum(
            not any(
                known.id == each.id or known.is_at(each)
                for page in known.pages
                for each in checked.get((known.source, page), ())
            )
            for known in self.findings
            if known.kind != "mark" and (known.source, known.page) in checked
        )


def _is_invented_again(finding: Finding, new: Sequence[Finding], there: Sequence[Known]) -> bool:
    """Say whether the parts with new ids are at known lines of the output, with known words."""
    ids = {part.id for part in finding.parts}
    unused = [each for each in there if each.id not in ids]
    lines = {each.at.line for each in unused if each.at}
    added = _terms(*(part.output or "" for part in new))
    seen = _terms(*(each.output or "" for each in unused))
    return all(part.at and part.at.line in lines for part in new) and added <= seen


def _terms(*texts: str) -> Counter[str]:
    words = (text[start:end] for text in texts for _, (start, end) in split_words(text))
    return Counter(filter(None, map(letters_of, words)))
