"""A claim's expression, such as `mine.omission_rate < 0.05`, and what it may use."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from simpleeval import DEFAULT_OPERATORS, InvalidExpression, SimpleEval

from eval.results.bounds import empty_comparisons
from eval.results.conclusions import CONCLUSIONS
from eval.results.figures import Figure, find_name
from eval.results.method import known_constants, pinned_constant
from eval.results.store import Results, UnknownFigureError
from eval.results.summaries import SummaryError
from ocr_omission.errors import OcrOmissionError

# Names of figures have hyphens and numbered parts, so they are quoted before Python parses them.
_NAME = r"(?:\w[\w-]*\.[^\W\d]|[^\W\d][\w-]*\.\d)[\w-]*(?:\.\w[\w-]*)*"
_QUOTED_OR_FIGURE = re.compile(
    r"""(?P<quoted>"[^"]*"|'[^']*')"""
    rf"|\b(?P<function>low|high|exists|figure|highest|lowest|total)\(\s*(?P<argument>{_NAME})\s*\)"
    rf"|(?<![\w.])(?P<percent>\d+(?:\.\d+)?)%"
    rf"|(?<![\w.])(?!\d+\.e\d)(?P<name>{_NAME})"
)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.Not)
_OPERATORS += (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)  # type: ignore[assignment]
_SYNTAX = (ast.Expr, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name)
_ALLOWED = (*_SYNTAX, *_OPERATORS, ast.Constant, ast.Load, ast.boolop)
_ARITHMETIC: dict[str, Callable[..., Any]] = {"abs": abs, "min": min, "max": max}
_OVER_RESULTS = (
    *("figure", "low", "high", "exists", "highest", "lowest", "total"),
    *("standing", "spread", "best_survival", "caught"),
)
_LONGEST = 1000


class ExpressionError(OcrOmissionError):
    """The expression is at fault, whatever the results are."""


class NoValueError(Exception):
    """A figure could not be computed, so nothing can be said of it."""


@dataclass(frozen=True, eq=False)
class _Row:
    """A row of a table, which equals its name in any spelling that a page may use."""

    name: str
    names: list[str]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Row):
            return self.name == other.name
        # Or a misspelt name after != would hold for ever.
        if (named := find_name(str(other), self.names)) is None:
            raise ExpressionError(f"compares the name of a row with {other!r}, which names none")
        return named == self.name


@dataclass
class Evaluation:
    """An expression's functions. Each notes its figures, to show the values that broke a claim."""

    results: Results
    read: dict[str, Figure] = field(default_factory=dict)

    def is_true(self, expression: str) -> bool:
        for fault in empty_comparisons(parse(expression), self._pinned):
            raise ExpressionError(fault)
        functions = _ARITHMETIC | {name: getattr(self, name) for name in _OVER_RESULTS}
        operators = {kind: DEFAULT_OPERATORS[kind] for kind in _OPERATORS}
        evaluator = SimpleEval(operators, functions, self._constant, allowed_attrs={})
        try:
            value = evaluator.eval(expression, parse(expression))
        except ZeroDivisionError as error:
            raise NoValueError from error
        except (InvalidExpression, TypeError, OverflowError) as error:
            raise ExpressionError(f"cannot be worked out: {error}") from error
        if not isinstance(value, bool):
            raise ExpressionError(f"gives {value!r}, which is neither true nor false")
        return value

    def figure(self, name: str) -> float:
        value = self._read(name).value
        if not isinstance(value, int | float):
            raise NoValueError
        return value

    def low(self, name: str) -> float:
        return self._interval(name)[0]

    def high(self, name: str) -> float:
        return self._interval(name)[1]

    def exists(self, name: str) -> bool:
        return self._read(name).value is not None

    def highest(self, column: str) -> _Row:
        return self._row(f"highest({column})")

    def lowest(self, column: str) -> _Row:
        return self._row(f"lowest({column})")

    def total(self, column: str) -> float:
        return self.figure(f"total({column})")

    def standing(self, conclusion: str, study: str) -> str:
        """Return "holds", "fails" or "undecided", as the table of conclusions does."""
        if conclusion not in CONCLUSIONS:
            raise ExpressionError(f"names no conclusion: choose from {', '.join(CONCLUSIONS)}")
        tested = CONCLUSIONS[conclusion]
        return tested.test(self._read(f"{study}.{tested.figure}"))

    def spread(self, study: str) -> float:
        """Return the range of survival over the confidence bins that have enough facts."""
        filled = [
            row for row in self._bins(study) if self._is_enough(study, self.figure(f"{row}.facts"))
        ]
        survival = [self.figure(f"{row}.survival") for row in filled]
        if len(survival) < 2:
            raise NoValueError
        return max(survival) - min(survival)

    def best_survival(self, study: str) -> float:
        """Return the highest survival above any bin's lower edge that leaves enough facts."""
        best = found = facts = 0.0
        for row in reversed(list(self._bins(study))):
            found, facts = found + self.figure(f"{row}.found"), facts + self.figure(f"{row}.facts")
            if self._is_enough(study, facts):
                best = max(best, found / facts)
        return best

    def caught(self, study: str, reviewed_share: float) -> float:
        """Return the share of silent losses caught by reviewing the least confident facts."""
        budget = reviewed_share * self.figure(f"{study}.facts")
        calibration = self.results.study(study).calibration
        cuts = calibration.sweep if calibration else []
        caught = max((cut.silent for cut in cuts if cut.reviewed <= budget), default=0)
        return caught / max(self.figure(f"{study}.silent"), 1)

    def _row(self, name: str) -> _Row:
        figure = self._read(name)
        return _Row(str(figure.value), figure.study.cells.names if figure.study.cells else [])

    def _pinned(self, name: str) -> Figure | None:
        with suppress(UnknownFigureError, SummaryError):
            return self.results.figure(name)
        return None

    def _read(self, name: str) -> Figure:
        if not isinstance(name, str):
            raise ExpressionError(f"has {name!r} where the name of a figure belongs")
        self.read[name] = self.results.figure(name)
        return self.read[name]

    def _interval(self, name: str) -> tuple[float, float]:
        if not (interval := self._read(name).interval):
            raise NoValueError
        return interval

    def _bins(self, study: str) -> Iterator[str]:
        self.results.figure(f"{study}.bin.0.facts")
        keys = (re.fullmatch(r"(bin\.\d+)\.facts", key) for key in self.results.figures(study))
        return (f"{study}.{key[1]}" for key in keys if key)

    def _constant(self, name: ast.Name) -> object:
        return pinned_constant(self.results, name.id)

    def _is_enough(self, study: str, facts: float) -> bool:
        return facts >= self.results.study(study).parameter("threshold_min_facts")


@cache
def parse(expression: str) -> ast.Expr:
    """Parse an expression, and refuse unknown names even where `and` or `or` would skip them."""
    if len(expression) > _LONGEST:
        raise ExpressionError(f"is longer than {_LONGEST:,} characters")
    tree = None
    with suppress(SyntaxError, ValueError, RecursionError):
        source = _QUOTED_OR_FIGURE.sub(_as_python, " ".join(expression.split()))
        tree = ast.Expr(ast.parse(source, mode="eval").body)
    nodes = list(ast.walk(tree)) if tree else []
    if not tree or not all(isinstance(node, _ALLOWED) for node in nodes):
        raise ExpressionError("cannot be read")
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    if unknown := names - {*_ARITHMETIC, *_OVER_RESULTS, *known_constants()}:
        raise ExpressionError(f"has `{min(unknown)}`, which is no figure, constant or function")
    if names.isdisjoint(_OVER_RESULTS):
        raise ExpressionError("reads no figure, and so could never break")
    return tree


def _as_python(found: re.Match[str]) -> str:
    if found["percent"]:
        return f"({found['percent']}e-2 * 1)"  # No bare number, which may lack its % by mistake.
    name = found["argument"] or found["name"]
    return found["quoted"] or f"{found['function'] or 'figure'}({name!r})"
