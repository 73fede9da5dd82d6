"""Files that a run met and did not use. They change no exit code, but each is named."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Reason = Literal["unpaired", "hidden", "no_page", "by_product", "unopened"]

_WORDING: dict[Reason, str] = {
    "unpaired": "OCR output that pairs with no page",
    "hidden": "Passed over, as hidden or as a link to a folder above",
    "no_page": "Passed over, as no image or PDF",
    "by_product": "Passed over, as written by the OCR program",
    "unopened": "Could not be opened among the OCR output",
}
_MOST_NAMES = 10

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PassedOver:
    file: str
    reason: Reason


def warn_of(files: Iterable[PassedOver]) -> None:
    by_reason = defaultdict(list)
    for file in files:
        by_reason[file.reason].append(file.file)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
        _log.warning("%s: %s%s", _WORDING[reason], ", ".join(names[:_MOST_NAMES]), more)
