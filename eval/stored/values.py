"""The two kinds of stored number: a rate with its counts, and an estimate."""

import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from ocr_omission.score.wilson import wilson as wilson

Style = Literal[
    "count",
    "percent",
    "whole_percent",
    "per_thousand",
    "one_in",
    "score",
    "short_score",
    "threshold",
    "edge",
    "ratio",
    "number",
    "date",
    "name",
]
Value = float | str | datetime.date | None
Method = Literal["bootstrap", "wilson"]


class Table(BaseModel):
    """A TOML table. A misspelt key or a number in quotes is an error, not a default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True
    )


class Estimate(Table):
    """A mean, ratio or correlation, or the reason why it cannot be computed."""

    value: float | None = None
    interval: list[float] | None = Field(default=None, min_length=2, max_length=2)
    method: Method | None = None
    reason: str | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.number is None) == (self.reason is None):
            raise ValueError("needs either its number or a `reason` why there is none")
        if self.interval and (self.method is None or self.interval[0] > self.interval[1]):
            raise ValueError("an `interval` is [low, high] and needs its `method`")
        return self

    @property
    def number(self) -> float | None:
        return self.value

    @property
    def bounds(self) -> tuple[float, float] | None:
        return (self.interval[0], self.interval[1]) if self.interval else None

    def bounds_at(self, level: float) -> tuple[float, float] | None:
        """`level` is the study's, for an interval that is derived and not stored."""
        return self.bounds


class Rate(Estimate):
    """`count` of `total`. It has a `value` only where the counts are unknown."""

    value: float | None = Field(default=None, ge=0, le=1)
    count: NonNegativeInt | None = None
    total: NonNegativeInt | None = None
    undecided: NonNegativeInt | None = None
    """Cases that could not be judged, and are in neither `count` nor `total`."""
    reconstructed: bool = False
    """The counts were not published, but are the only ones that give the published rate."""

    @model_validator(mode="after")
    def _counts_fit(self) -> Self:
        if self.count is not None and (self.total is None or self.count > self.total):
            raise ValueError("`count` needs a `total` that is at least as large")
        if self.count is not None and self.value is not None:
            raise ValueError("has counts, so its rate is derived: remove `value`")
        return self

    @property
    def number(self) -> float | None:
        return self.count / self.total if self.count is not None and self.total else self.value

    def bounds_at(self, level: float) -> tuple[float, float] | None:
        if self.method == "wilson" and self.count is not None and self.total:
            return wilson(self.count, self.total, level)
        return self.bounds

    def exceeds(self, total: int | None) -> bool:
        return total is not None and (self.total or 0) > total


Stored = Estimate | Value
Entry = tuple[str, Stored, Style]
"""A figure's key within its study, its number, and how that is printed."""
