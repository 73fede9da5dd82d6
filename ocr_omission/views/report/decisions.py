"""The decisions in a report that a reviewer has saved from the browser."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.finding import Finding
from ocr_omission.model.result import PageResult
from ocr_omission.views.baseline import Baseline

# A page's own text cannot pose as this, since the report escapes it.
_DECISIONS = re.compile(r'<script type="application/json" id="decisions">(.*?)</script>', re.DOTALL)


def decisions_in(html: str) -> dict[str, Any] | None:
    """Its `dismissed` and `kept` findings, and when it was `saved`. None for any other text."""
    if not (stored := _DECISIONS.search(html)):
        return None
    try:
        return dict(json.loads(stored[1]))
    except (ValueError, TypeError) as error:
        raise OcrOmissionError("The report's decisions are damaged. Save it again.") from error


def still_standing(decisions: Mapping[str, Any], pages: Sequence[PageResult]) -> dict[str, Any]:
    """For a new report, which must not quote the pages of another batch.

    What a baseline passed stays dismissed, or a baseline saved from this report would lack it.
    """
    dismissed, kept = (
        [
            _entry(finding, page)
            for page in pages
            for finding in page.findings
            if known.on(page.source, page.page).knows(finding)
        ]
        for known in (Baseline.of(decisions.get(name, [])) for name in ("dismissed", "kept"))
    )
    dismissed += [_entry(finding, page) for page in pages for finding in page.accepted]
    return {"format": 1, "saved": decisions.get("saved", ""), "dismissed": dismissed, "kept": kept}


def _entry(finding: Finding, page: PageResult) -> dict[str, object]:
    place = {"id": finding.id, "source": page.source, "page": page.page}
    return place | {"kind": finding.kind, "text": finding.text, "severity": finding.severity}
