"""One study as `content/studies.toml` declares it."""

import hashlib
import json
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, model_validator

from eval.stored.values import Table

OWN_FILES = "files"
OWN_TABLE = "table"
TRUE_TEXT = "true-text"
"""The engine of a control study, whose output is the labels' own words or tables."""
ENCODING_OPTION = 'options = { encoding = "cp1252" } in content/studies.toml'

Name = Annotated[str, Field(pattern=r"^[\w-]+$")]
_Path = Annotated[str, Field(min_length=1)]
"""From the folder of mkdocs.yml."""
_OF_A_TABLE = {"table", "sheet", "run", "query", "columns"}
_OF_ANY = {"title", "corpus", "results", "options", "inputs"}
_TABLE_OPTIONS = {"decimal": (".", ","), "dates": ("dmy", "mdy"), "encoding": ()}
Settings = dict[str, str | int | float | bool]
Title = str | dict[str, str]
"""One name, or one for each language."""


class Column(Table):
    """How an author wants a column of their table shown."""

    title: Title | None = None
    unit: Title | None = None
    decimals: int | None = Field(default=None, ge=0, le=12)


class Declaration(Table):
    """One corpus, one page selection and one engine; or one table."""

    title: Title | None = None
    """What charts, tables and sources call its pages, in place of the corpus's name."""
    corpus: str
    engine: str
    results: Name = "replication"
    """The study is pinned in NAME_results.toml."""
    pages: str | list[str] | None = None
    """Page ids, or the file in content/ that lists them. Without it, every page counts."""
    first: PositiveInt | None = None
    options: Settings = Field(default_factory=dict)
    """The corpus's."""
    settings: Settings = Field(default_factory=dict)
    """The engine's."""
    metrics: list[str] = Field(default_factory=list, min_length=1)
    """Only a study of the author's own files may leave them out."""
    scans: _Path | None = None
    facts: _Path | None = None
    ocr: _Path | None = None
    table: _Path | None = None
    sheet: str | None = None
    run: str | None = None
    """A command that writes the table."""
    query: Annotated[str, Field(min_length=1)] | None = None
    """SQL over the file's table, `data`. Its result is the study."""
    inputs: list[_Path] = Field(default_factory=list)
    """Other files whose change makes the study stale."""
    columns: dict[str, Column] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _with_what_goes_without_saying(cls, said: Any) -> Any:
        if not isinstance(said, dict):
            return said
        if isinstance(said.get("corpus"), str):
            said = said | {"corpus": said["corpus"].strip().lower()}
        if said.keys() & _OF_A_TABLE and "scans" not in said:
            return {"corpus": OWN_TABLE, "engine": "", "results": "own"} | said
        return said

    @model_validator(mode="after")
    def _suits_its_corpus(self) -> Self:
        if self.corpus == OWN_TABLE:
            return self._suits_a_table()
        own = self.corpus == OWN_FILES
        if stray := sorted(self.model_fields_set & _OF_A_TABLE):
            raise ValueError(f"`{stray[0]}` is for a study of a table, which has no `corpus`")
        if not own and (self.scans or self.facts or self.ocr):
            raise ValueError(
                f'`scans`, `facts` and `ocr` go with corpus = "{OWN_FILES}", not "{self.corpus}"'
            )
        for key in ("scans", "facts") if own else ("metrics",):
            if not getattr(self, key):
                raise ValueError(f'`{key}` is missing, which corpus = "{self.corpus}" needs')
        return self

    def _suits_a_table(self) -> Self:
        if not self.table:
            raise ValueError("`table` is missing")
        given = self.model_fields_set - ({"engine"} if not self.engine else set())
        if stray := sorted(given - _OF_A_TABLE - _OF_ANY):
            raise ValueError(f"a study of a table has no `{stray[0]}`")
        for option, value in self.options.items():
            if option not in _TABLE_OPTIONS:
                raise ValueError(f"a table's `options` are {', '.join(_TABLE_OPTIONS)}")
            if (choices := _TABLE_OPTIONS[option]) and value not in choices:
                raise ValueError(f'`{option}` is "{choices[0]}" or "{choices[1]}"')
        return self

    @property
    def ids(self) -> list[str] | None:
        return self.pages if isinstance(self.pages, list) else None

    @property
    def paths(self) -> dict[str, str]:
        """The author's own files and folders, by key."""
        given = {key: getattr(self, key) for key in ("scans", "facts", "ocr", "table")}
        given |= {f"inputs.{number}": path for number, path in enumerate(self.inputs, 1)}
        return {key: path for key, path in given.items() if path}

    @property
    def results_file(self) -> str:
        return f"{self.results}_results.toml"

    def fingerprint(self) -> str:
        """Of all that decides a figure, which titles and units do not."""
        said = self.model_dump(exclude_defaults=True, exclude={"title", "columns"})
        said["metrics"] = sorted(self.metrics)
        return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:16]
