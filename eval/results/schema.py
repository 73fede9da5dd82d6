"""A study as `content/*_results.toml` stores it: its provenance, and a table for each metric."""

from __future__ import annotations

import datetime
from functools import cache
from typing import Annotated, Any, Literal, Self, cast

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    create_model,
    model_validator,
)

from eval.metrics import METRICS, get_metric
from eval.metrics.base.metric import M, Metric
from eval.results.migration import FIRST_RELEASE, migrated
from eval.stored.cells import Cells
from eval.stored.declaration import Column, Settings, Title
from eval.stored.parameters import Parameter
from eval.stored.values import Table
from ocr_omission.score.constants import OUTCOMES as OUTCOMES
from ocr_omission.score.constants import SILENT_OUTCOMES as SILENT_OUTCOMES
from ocr_omission.score.constants import Outcome as Outcome

FORMAT = 1


class Unreadable(Table):
    page: str
    reason: str


class Study(Table):
    """Its other keys are the names of metrics."""

    model_config = ConfigDict(extra="allow")

    origin: Literal["reported", "measured"]
    title: Title | None = Field(default=None, exclude=True)
    """What its author calls it. It comes from the declaration, and is not pinned."""
    columns: dict[str, Column] = Field(default_factory=dict, exclude=True)
    """From the declaration too."""
    corpus: str
    options: Settings = Field(default_factory=dict)
    """The corpus's, such as which variant of its pages was read."""
    engine: str
    """Empty in a study of a table."""
    pages: NonNegativeInt | None = None
    generated: bool = False
    date: datetime.date
    credit: str
    address: str | None = None
    """Where a reported study was published."""
    model: str | None = None
    versions: dict[str, str] = Field(default_factory=dict)
    settings: Settings = Field(default_factory=dict)
    command: str | None = None
    records: str | None = None
    """A row for each fact or, in a study without facts, for each page. Relative to content/."""
    page_records: str | None = None
    declaration: str | None = None
    inputs: dict[str, str] = Field(default_factory=dict)
    """A fingerprint of each of the author's own files and folders, by its declared key."""
    checksum: str | None = None
    unreadable: list[Unreadable] = Field(default_factory=list)
    """Not among `pages`, and in no figure."""
    parameters: dict[str, Parameter] = Field(default_factory=dict)
    """Those that it was measured with."""
    cells: Cells | None = None

    @model_validator(mode="after")
    def _read_tables(self) -> Self:
        if stored := self.model_extra:
            tables = _metric_tables().model_validate(stored)
            stored.update({name: getattr(tables, name) for name in stored})
        return self

    def __getattr__(self, name: str) -> Any:
        """`study.NAME` is that metric's table, or None."""
        if name in METRICS:
            return self.metrics.get(name)
        return super().__getattr__(name)  # type: ignore[misc]

    @property
    def metrics(self) -> dict[str, Metric]:
        return {name: table for name, table in (self.model_extra or {}).items() if table}

    def table(self, metric: type[M]) -> M | None:
        return next((table for table in self.metrics.values() if isinstance(table, metric)), None)

    def parameter(self, name: str) -> float:
        value = self.parameters[name] if name in self.parameters else FIRST_RELEASE[name]
        return float(cast("float", value))

    @property
    def files(self) -> list[str]:
        """The files in content/ that belong to this study."""
        attached = [file for table in self.metrics.values() for file in table.files]
        return sorted({file for file in (self.records, self.page_records, *attached) if file})


@cache
def _metric_tables() -> type[Table]:
    fields: dict[str, Any] = {name: (get_metric(name) | None, None) for name in METRICS}
    return create_model("MetricTables", __base__=Table, **fields)


class ResultsFile(Table):
    format: Literal[1]
    studies: dict[str, Annotated[Study, BeforeValidator(migrated)]] = Field(default_factory=dict)
