"""The typed columns of a study's records."""

from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator

_DIGITS = 6


class Row(BaseModel):
    """Columns of the records: ids, counts and scores, and never a data set's text.

    A field named `items` holds a Row for each of the page's facts or elements. Those make a file
    of their own, in which the items of a study's probes are joined by position.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @field_validator("*")
    @classmethod
    def _as_published(cls, value: Any) -> Any:
        """Round floats as the records do, so that readers can recompute the figures."""
        return round(value, _DIGITS) if isinstance(value, float) else value

    @classmethod
    def columns(cls, lang: str) -> dict[str, str]:
        """Return the description of each column, including those of its `items`."""
        items = cls.model_fields.get("items")
        of_items: dict[str, str] = get_args(items.annotation)[0].columns(lang) if items else {}
        return of_items | {
            name: str(wording.get(lang, wording["en"]))
            for name, field in cls.model_fields.items()
            if isinstance(wording := field.json_schema_extra, dict)
        }


def column(*, zh: str, en: str) -> Any:
    """Declare a column, with the description that the site shows in each language."""
    return Field(json_schema_extra={"zh": zh, "en": en})
