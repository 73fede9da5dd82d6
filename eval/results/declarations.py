"""`content/studies.toml`: what to measure."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from eval.results.faults import Fault, ResultsError, line_of
from eval.results.reading import read_toml, validate
from eval.results.schema import Settings, Title
from eval.stored import metric_tables
from eval.stored.values import Table

DECLARATIONS = "studies.toml"
OWN_FILES = "files"
REPORTED_SUFFIX = "-reported"

_Name = Annotated[str, Field(pattern=r"^[\w-]+$")]
_Path = Annotated[str, Field(min_length=1)]
"""From the folder of mkdocs.yml."""


class Declaration(Table):
    """One corpus, one page selection and one engine."""

    title: Title | None = None
    """What charts, tables and sources call its pages, in place of the corpus's name."""
    corpus: str
    engine: str
    results: _Name = "replication"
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

    @model_validator(mode="after")
    def _suits_its_corpus(self) -> Self:
        own = self.corpus == OWN_FILES
        for key in ("scans", "facts") if own else ("metrics",):
            if not getattr(self, key):
                raise ValueError(f"`{key}` is missing")
        if not own and (self.scans or self.facts or self.ocr):
            raise ValueError(f'`scans`, `facts` and `ocr` go with corpus = "{OWN_FILES}"')
        return self

    @field_validator("metrics")
    @classmethod
    def _are_known(cls, metrics: list[str]) -> list[str]:
        if unknown := [name for name in metrics if name not in metric_tables()]:
            raise ValueError(f"'{unknown[0]}' is not one of {', '.join(metric_tables())}")
        return metrics

    @property
    def ids(self) -> list[str] | None:
        return self.pages if isinstance(self.pages, list) else None

    @property
    def results_file(self) -> str:
        return f"{self.results}_results.toml"

    def fingerprint(self) -> str:
        """Of all that decides a figure, which a title does not."""
        said = self.model_dump(exclude_defaults=True, exclude={"title"})
        said["metrics"] = sorted(self.metrics)
        return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:16]


class _DeclarationsFile(Table):
    format: Literal[1]
    studies: dict[_Name, Declaration]


def read_declarations(content: Path) -> dict[str, Declaration]:
    """The declared studies, each with its list of pages read in."""
    file = content / DECLARATIONS
    declarations = validate(_DeclarationsFile, read_toml(file), file).studies
    for name, declaration in declarations.items():
        if name.endswith(REPORTED_SUFFIX):
            message = f"'{name}' would replace a reported study, and those are permanent"
            line = line_of(file, ["studies", name])
            raise ResultsError([Fault(file, line, message, f"Drop '{REPORTED_SUFFIX}'.")])
        if isinstance(declaration.pages, str):
            try:
                rows = (content / declaration.pages).read_text("utf-8-sig").splitlines()
            except (OSError, UnicodeDecodeError) as error:
                line = line_of(file, ["studies", name, "pages"])
                message = f"the page list {declaration.pages} cannot be read"
                remedy = "Give a UTF-8 file in content/ with one page id on each line."
                raise ResultsError([Fault(file, line, message, remedy)]) from error
            ids = [row.strip() for row in rows if row.strip()]
            declarations[name] = declaration.model_copy(update={"pages": ids})
    return declarations
