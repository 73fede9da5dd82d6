"""What `check` returns."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

from ocr_omission.errors import Cause
from ocr_omission.model.finding import Finding, Kind, Remark, Role, Severity
from ocr_omission.model.tolerance import may_be_tolerated

JSON_FORMAT = 1
Reason = Literal["unpaired", "hidden", "no_page", "by_product", "unopened"]


@dataclass(frozen=True, slots=True)
class PassedOver:
    """A file that a run met and did not use. It changes no exit code."""

    file: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class PageResult:
    """One page. Only a `checked` page has findings; the others have a `reason`.

    Boxes are in pixels of a page of `width` by `height`, which are None if it `failed`.
    """

    source: str
    page: int
    status: Literal["checked", "misaligned", "failed"]
    width: int | None = None
    height: int | None = None
    findings: tuple[Finding, ...] = ()
    reason: str | None = None
    remark: Remark | None = None
    """Something that explains a checked page's findings, such as a PDF without a text layer."""
    ignored: Mapping[Role | Kind, int] = field(default_factory=dict, hash=False)
    """How many findings of each ignored role or kind were left out."""
    words: int | None = None
    """How many words the page shows."""
    misspellings: int = 0
    """Words of a scan that the output plainly misspells."""
    accepted: tuple[Finding, ...] = ()
    """Findings that the baseline knows."""
    cause: Cause | None = None
    """Of its failure."""
    breaks: int = field(default=0, repr=False)
    """Places where the output parts words that belong together. Only `compare` counts them."""

    @property
    def note(self) -> str | None:
        return self.remark.en if self.remark else None

    @property
    def bug(self) -> bool:
        """It `failed` through a fault of ours, whose traceback was logged."""
        return self.cause == "bug"

    @property
    def text_findings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.kind == "text")

    @property
    def faults(self) -> tuple[Finding, ...]:
        """Every finding but the marks."""
        return tuple(finding for finding in self.findings if finding.kind != "mark")

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.faults if finding.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.faults if finding.severity == "warning")

    @property
    def words_lost(self) -> int | None:
        """How many of its words lie in `text` findings."""
        return None if self.words is None else sum(each.words for each in self.text_findings)

    @property
    def words_changed(self) -> int | None:
        """How many have another word in their place. Values and signs are not among them."""
        changed = (each.words for each in self.findings if each.change == "word")
        return None if self.words is None else sum(changed)

    def words_harmed(self, fail_on: Severity = "error") -> int:
        """Count the words that lie in a finding which fails the page. A lost sign counts as one."""
        return sum(max(1, each.words) for each in self.findings if each.fails(fail_on))

    @property
    def lost_share(self) -> float | None:
        """`words_lost` of `words`, from 0 to 1. None if the page was not checked."""
        lost = self.words_lost
        return None if lost is None else lost / max(self.words or 0, lost, 1)


@dataclass(frozen=True, slots=True)
class CheckResult:
    """Every page, in the order given."""

    pages: tuple[PageResult, ...]
    passed_over: tuple[PassedOver, ...] = ()
    max_loss: float = 0.0
    """A page passes if all its faults are lost and changed words, of a share below this."""
    gone: int | None = None
    """With a baseline, how many of its findings are no longer there."""
    fail_on: Severity = "error"

    @property
    def exit_code(self) -> int:
        """2 if some page could not be checked; else 1 if some page does not pass; else 0."""
        if any(page.status != "checked" for page in self.pages):
            return 2
        return int(not all(map(self.passes, self.pages)))

    @property
    def accepted(self) -> int:
        return sum(len(page.accepted) for page in self.pages)

    def passes(self, page: PageResult) -> bool:
        failing = [finding for finding in page.findings if finding.fails(self.fail_on)]
        if page.status != "checked":
            return False
        is_small = sum(each.words for each in failing) < self.max_loss * (page.words or 0)
        return not failing or (is_small and all(map(may_be_tolerated, failing)))

    def to_json(self) -> str:
        # A page at a time, so that an archive's findings are not held twice over as objects.
        pages = ",\n".join(json.dumps(_as_data(page)) for page in self.pages)
        extras = {
            "passed_over": [asdict(file) for file in self.passed_over],
            "baseline": self.gone is not None and {"accepted": self.accepted, "gone": self.gone},
        }
        rest = "".join(f', "{key}": {json.dumps(value)}' for key, value in extras.items() if value)
        return f'{{"format": {JSON_FORMAT}, "pages": [\n{pages}\n]{rest}}}'


def errors_first(findings: Iterable[Finding]) -> list[Finding]:
    """Sort the errors by how much they change. Warnings follow in order, and then marks."""

    def rank(finding: Finding) -> tuple[int, int]:
        return (0, -finding.weight) if finding.fails("error") else (1, finding.kind == "mark")

    return sorted(findings, key=rank)


def worst_first(page: PageResult) -> tuple[bool, int, int]:
    """Sort the pages that were not checked first, and then by how much their errors change."""
    weight = sum(finding.weight for finding in page.errors)
    return page.status == "checked", -weight, -len(page.findings)


def _as_data(page: PageResult) -> dict[str, object]:
    remarks = {"reason": page.reason, "note": page.note, "bug": page.bug}
    return {
        "source": page.source,
        "page": page.page,
        "width": page.width,
        "height": page.height,
        "status": page.status,
        **{key: remark for key, remark in remarks.items() if remark},
        "words": page.words,
        "words_lost": page.words_lost,
        "lost_share": page.lost_share,
        "words_changed": page.words_changed,
        "misspellings": page.misspellings,
        "ignored": dict(page.ignored),
        "findings": [_finding_as_data(finding) for finding in page.findings],
        **(
            {"accepted": [_finding_as_data(each) for each in page.accepted]}
            if page.accepted
            else {}
        ),
    }


def _finding_as_data(finding: Finding) -> dict[str, object]:
    optional = {
        "output": finding.output,
        "change": finding.change,
        "remark": finding.remark and finding.remark.en,
    }
    return {
        "id": finding.id,
        "box": finding.box,
        "kind": finding.kind,
        "severity": finding.severity,
        "role": finding.role,
        "text": finding.text,
        **{key: value for key, value in optional.items() if value is not None},
        "score": finding.score,
        "at": finding.at and finding.at.as_data(),
        **({"parts": [*map(_finding_as_data, finding.parts)]} if finding.parts else {}),
    }
