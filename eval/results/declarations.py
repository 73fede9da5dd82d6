"""`content/studies.toml`: what to measure."""

from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from eval.metrics import METRICS
from eval.results.faults import Fault, ResultsError, line_of
from eval.results.reading import read_toml, validate
from eval.stored.declaration import Declaration, Name
from eval.stored.values import Table

DECLARATIONS = "studies.toml"
REPORTED_SUFFIX = "-reported"


class _WithKnownMetrics(Declaration):
    @field_validator("metrics")
    @classmethod
    def _are_known(cls, metrics: list[str]) -> list[str]:
        if unknown := [name for name in metrics if name not in METRICS]:
            raise ValueError(f"'{unknown[0]}' is not one of {', '.join(METRICS)}")
        return metrics


class _DeclarationsFile(Table):
    format: Literal[1]
    studies: dict[Name, _WithKnownMetrics] = Field(default_factory=dict)


def read_declarations(content: Path) -> dict[str, Declaration]:
    """Read the declared studies, and the page lists that they name."""
    file = content / DECLARATIONS
    declarations = dict[str, Declaration](
        validate(_DeclarationsFile, read_toml(file), file).studies
    )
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
