"""The verdicts and thresholds that the table scorer and the table metrics share."""

from typing import Literal, get_args

Fate = Literal["right", "broken_header", "misplaced", "flattened", "unsure"]
"""A table's class. With `broken_header` its body is right, and its header is not."""
HeaderFate = Literal["right", "shifted", "cut", "detached", "missing"]
Answer = Literal["right", "wrong", "no_row", "no_heading", "empty", "merged"]
"""What a lookup gives: the right number, another one, or the reason why it gives none."""

FATES: tuple[Fate, ...] = get_args(Fate)
HEADER_FATES: tuple[HeaderFate, ...] = get_args(HeaderFate)
FEWEST_CELLS = 6
"""Cells that must be traced for a body to be scored. A smaller body needs all of its cells."""
MOST, FEW = 0.8, 0.2
