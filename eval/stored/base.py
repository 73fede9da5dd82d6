"""What every metric's stored table and records are made of."""

import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator

from eval.stored.values import Entry, Table

_DIGITS = 6

Parameter = int | float | str | list[float]
Parameters = Mapping[str, Parameter]
"""The numbers that decide a figure, by the name that pages give to `constant`."""


class Share(float):
    """A parameter that pages print as a percentage."""


class Row(BaseModel):
    """Columns of the records: ids, counts and scores, and never a data set's text.

    A field named `items` holds a Row for each of the page's facts or elements. Those make a file
    of their own, in which the items of a study's probes are joined by position.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @field_validator("*")
    @classmethod
    def _as_published(cls, value: Any) -> Any:
        """Figures come from the rounded values, so that readers can recompute them."""
        return round(value, _DIGITS) if isinstance(value, float) else value


def column(*, zh: str, en: str) -> Any:
    """A column, with what the site tells those who download it."""
    return Field(json_schema_extra={"zh": zh, "en": en})


M = TypeVar("M", bound="MetricTable")


class Siblings(Protocol):
    """What a table sees of the study that it is in."""

    @property
    def origin(self) -> str: ...

    @property
    def pages(self) -> int | None: ...

    def table(self, metric: type[M]) -> M | None: ...


class MetricTable(Table):
    """Tables that a release has stored must go on loading, so a new field needs a default."""

    current_version: ClassVar[int] = 1
    """Raise it when the metric's meaning changes."""
    parameters: ClassVar[Parameters] = {}

    version: int | None = None
    """Reported figures have none."""

    @abstractmethod
    def figures(self) -> Iterator[Entry]:
        """Each figure's key, number and style. A number that is None makes no figure."""

    def recounted(self, records: Path, parameters: Parameters) -> Iterator[Entry]:
        """Figures that are counted from the pinned records, which older studies so have too."""
        return iter(())

    def contradictions(self, study: Siblings) -> Iterator[str]:
        """What cannot be true together. It guards reported studies, which are typed by hand."""
        return iter(())

    @property
    def files(self) -> list[str]:
        """Those that `measure` attached to the records."""
        return []

    @classmethod
    def columns(cls, lang: str) -> dict[str, str]:
        """What each column means, of the rows that stand in the table's file."""
        return {
            name: str(wording.get(lang, wording["en"]))
            for row in vars(sys.modules[cls.__module__]).values()
            if isinstance(row, type) and issubclass(row, Row)
            for name, field in row.model_fields.items()
            if isinstance(wording := field.json_schema_extra, dict)
        }
