"""The verdicts and thresholds that the table scorer and the table metrics share."""

from typing import Literal

Fate = Literal["right", "misplaced", "flattened", "unsure"]
FATES: tuple[Fate, ...] = ("right", "misplaced", "flattened", "unsure")
FEWEST_CELLS = 6
"""That can be told from all the others, or the table is not scored."""
MOST, FEW = 0.8, 0.2
