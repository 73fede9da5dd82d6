"""Claims: what the pages say in words, declared in `content/` as expressions over figures."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from eval.results.expressions import Evaluation, ExpressionError, NoValueError, parse
from eval.results.faults import Fault, ResultsError, line_of
from eval.results.reading import read_toml, validate
from eval.results.starter import STARTER
from eval.results.store import Results, UnknownFigureError
from eval.results.summaries import SummaryError
from eval.stored.values import Table

_REMEDY = 'Compare figures, as in holds = "mine.omission_rate < 5%", with spaces around a minus.'


class _Declared(Table):
    means: str = Field(min_length=1)
    holds: str
    each: dict[str, Annotated[list[str], Field(min_length=1)]] = Field(default_factory=dict)
    """Values for the `{fields}` of `holds`, which must be true with every choice of them."""


@dataclass(frozen=True)
class BrokenClaim:
    name: str
    means: str
    evidence: str
    lacks_figure: bool = False

    def __str__(self) -> str:
        return f'The claim "{self.name}" ({self.means}) does not hold: {self.evidence}'


@dataclass(frozen=True)
class Claim:
    name: str
    means: str
    expressions: tuple[str, ...]
    file: Path

    def broken_by(self, results: Results) -> BrokenClaim | None:
        for expression in self.expressions:
            evaluation = Evaluation(results)
            try:
                if evaluation.is_true(expression):
                    continue
            except UnknownFigureError as error:
                return BrokenClaim(self.name, self.means, str(error).rstrip("."), True)
            except ExpressionError as error:
                return BrokenClaim(self.name, self.means, f"`{expression}` {error}", True)
            except SummaryError as error:
                return BrokenClaim(self.name, self.means, str(error).partition(". ")[0])
            except NoValueError:
                pass
            values = (f"{name} = {_shown(evaluation, name)}" for name in evaluation.read)
            return BrokenClaim(self.name, self.means, f"`{expression}`, with {', '.join(values)}")
        return None


@dataclass
class Claims:
    by_name: dict[str, Claim] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    @classmethod
    def load(cls, content: Path) -> "Claims":
        """Load a site's claims, and the package's claims for any name that it does not declare."""
        own = _read_folder(content)
        return cls(packaged_claims() | own.by_name, own.faults)


@cache
def packaged_claims() -> dict[str, Claim]:
    return _read_folder(STARTER / "content").by_name


def broken_claims(results: Results) -> list[BrokenClaim]:
    claims = Claims.load(results.content).by_name.values()
    return [broken for claim in claims if (broken := claim.broken_by(results))]


def _read_folder(content: Path) -> Claims:
    claims = Claims()
    for file in [*content.glob("claims.toml"), *sorted(content.glob("claims/*.toml"))]:
        try:
            document = read_toml(file)
            if document.get("format") == 1:  # As the other files in content/ begin.
                del document["format"]
            tables = validate(_ClaimsFile, document, file).root
        except ResultsError as error:
            claims.faults += error.faults
            continue
        for name, declared in tables.items():
            if other := claims.by_name.get(name):
                message = f"The claim [{name}] is in {other.file.name} too"
                claims.faults.append(Fault(file, line_of(file, [name]), message, "Rename one."))
                continue
            expressions = _expand(declared)
            claims.by_name[name] = Claim(name, declared.means.rstrip(".。"), expressions, file)
            try:
                for expression in expressions:
                    parse(expression)
            except ExpressionError as error:
                message = f"The claim [{name}] {error}"
                claims.faults.append(Fault(file, line_of(file, [name, "holds"]), message, _REMEDY))
    return claims


class _ClaimsFile(RootModel[dict[str, _Declared]]):
    pass


def _expand(declared: _Declared) -> tuple[str, ...]:
    expressions = []
    for values in product(*declared.each.values()):
        expression = " ".join(declared.holds.split())
        for name, value in zip(declared.each, values, strict=True):
            expression = expression.replace(f"{{{name}}}", value)
        expressions.append(expression)
    return tuple(expressions)


def _shown(evaluation: Evaluation, name: str) -> str:
    figure = evaluation.read[name]
    interval = figure.interval_text("en")
    return figure.text("en") + (f" ({interval})" if interval else "")
