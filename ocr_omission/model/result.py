"""What `check` returns."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

from ocr_omission.files.passed_over import PassedOver
from ocr_omission.model.finding import Finding, Role

_JSON_FORMAT = 1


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
    note: str | None = None
    """Something that explains a checked page's findings, such as a PDF without a text layer."""
    ignored: Mapping[Role, int] = field(default_factory=dict, hash=False)
    """How many findings of each ignored role were left out."""
    words: int | None = None
    """How many words the page shows."""
    words_lost: int | None = None
    """How many of them lie in `text` findings."""
    bug: bool = False
    """It `failed` through a fault of ours, whose traceback was logged."""

    @property
    def text_findings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.kind == "text")

    @property
    def faults(self) -> tuple[Finding, ...]:
        """Text that was lost, changed or invented: every finding but the marks."""
        return tuple(finding for finding in self.findings if finding.kind != "mark")

    @property
    def lost_share(self) -> float | None:
        """`words_lost` of `words`, from 0 to 1. None if the page was not checked."""
        if self.words is None or self.words_lost is None:
            return None
        return self.words_lost / max(self.words, self.words_lost, 1)


@dataclass(frozen=True, slots=True)
class CheckResult:
    """Every page, in the order given."""

    pages: tuple[PageResult, ...]
    passed_over: tuple[PassedOver, ...] = ()
    """Files that were met and not used, such as output that pairs with no page."""
    max_loss: float = 0.0
    """A page passes if all it has lost is a share of its words below this."""

    @property
    def exit_code(self) -> int:
        """2 if some page could not be checked; else 1 if some page does not pass; else 0."""
        if any(page.status != "checked" for page in self.pages):
            return 2
        return int(not all(map(self.passes, self.pages)))

    def passes(self, page: PageResult) -> bool:
        if page.status != "checked" or len(page.faults) > len(page.text_findings):
            return False
        # A loss whose words were not counted is of unknown size.
        return not page.faults or 0 < (page.lost_share or 0) < self.max_loss

    def to_json(self) -> str:
        # A page at a time, so that an archive's findings are not held twice over as objects.
        pages = ",\n".join(json.dumps(_as_data(page)) for page in self.pages)
        passed_over = json.dumps([asdict(file) for file in self.passed_over])
        rest = f', "passed_over": {passed_over}' if self.passed_over else ""
        return f'{{"format": {_JSON_FORMAT}, "pages": [\n{pages}\n]{rest}}}'


def severity(page: PageResult) -> tuple[bool, float, int]:
    """Sorts the worst page first: those not checked, then by the weight of their findings."""
    weight = sum(finding.score for finding in page.faults)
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
        "ignored": dict(page.ignored),
        "findings": [_finding_as_data(finding) for finding in page.findings],
    }


def _finding_as_data(finding: Finding) -> dict[str, object]:
    return {
        "box": finding.box,
        "kind": finding.kind,
        "role": finding.role,
        "text": finding.text,
        **({} if finding.output is None else {"output": finding.output}),
        "score": finding.score,
    }
