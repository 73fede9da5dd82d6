"""The outcomes, and the numbers that decide them and their intervals."""

from statistics import NormalDist
from typing import Literal, get_args

Outcome = Literal["found", "label", "spacing", "misread", "skipped", "unboxed", "missing"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SILENT_OUTCOMES = ("skipped", "unboxed", "missing")

Rule = Literal["article", "signed"]
"""The article's rule takes (2,028) for 2,028. The signed rule has `check`'s idea of a value:
a lost sign is a misread, and another spelling of a number or date is found."""

MISREAD_EDITS_AT_PLACE = 0.5
"""The share of a fact's characters that may differ in a misread, where it has a place."""
MISREAD_EDITS_ANYWHERE = 0.25
"""The same where it has none. Stricter, as a whole page offers more chance likenesses."""
PLACE_COVERED = 0.3
"""The share of a fact's place that blocks must cover for it to be skipped and not unboxed."""

INTERVAL_LEVEL = 0.95
INTERVAL_Z = NormalDist().inv_cdf((1 + INTERVAL_LEVEL) / 2)
RESAMPLES = 2000
BOOTSTRAP_MIN_DOCUMENTS = 5
