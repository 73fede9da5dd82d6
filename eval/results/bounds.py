"""Finds comparisons in a claim that test nothing: a bound that cannot fail, or mixed units."""

import ast
import operator
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from math import inf, isnan

from eval.results.figures import Figure

_Range = tuple[float, float]
_Lookup = Callable[[str], Figure | None]

_ANY = (-inf, inf)
_OF_A_FIGURE = ("figure", "low", "high")
_SHARES = ("spread", "best_survival", "caught")
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


def empty_comparisons(tree: ast.AST, lookup: _Lookup) -> Iterator[str]:
    """Yield a message for each such comparison. `lookup` gives None for an unpinned figure."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Compare):
            continue
        sides = pairwise([node.left, *node.comparators])
        for way, (left, right) in zip(node.ops, sides, strict=True):
            one, other = _figure(left, lookup), _figure(right, lookup)
            if one and other and _are_unlike(one, other):
                yield f"compares {one.name} in {one.unit} with {other.name} in {other.unit}"
            elif _is_foregone(way, _range(left, lookup), _range(right, lookup), len(node.ops) > 1):
                yield "has a bound that no value could break" + _hint(one or other)
            elif _lacks_percent(one, right) or _lacks_percent(other, left):
                yield "compares a percentage with a plain number" + _hint(one or other)


def _is_foregone(way: ast.cmpop, left: _Range, right: _Range, in_chain: bool) -> bool:
    if isinstance(way, ast.Gt | ast.GtE):
        left, right = right, left
    if left[1] < right[0] or left[0] > right[1]:
        return True
    if isinstance(way, ast.LtE | ast.GtE):
        # `0 <= rate < 5%` only spells out where the scale begins.
        return left[1] == right[0] and not in_chain
    return isinstance(way, ast.Lt | ast.Gt) and left[0] == right[1]


def _are_unlike(one: Figure, other: Figure) -> bool:
    return bool(one.notation and other.notation and one.notation.unit and other.notation.unit) and (
        one.unit != other.unit
    )


def _lacks_percent(figure: Figure | None, bound: ast.expr) -> bool:
    """Say whether a rate is compared with a number above 1, which probably lacks its % sign."""
    number = bound.operand if isinstance(bound, ast.UnaryOp) else bound
    if not (figure and figure.unit == "rate" and isinstance(number, ast.Constant)):
        return False
    return isinstance(number.value, int | float) and number.value > 1


def _hint(figure: Figure | None) -> str:
    if figure and figure.unit == "rate":
        return f": {figure.name} is a rate, so write 20% or 0.2, and not 20"
    if figure:
        return ": {} lies between {:g} and {:g}".format(figure.name, *_limits(figure))
    return ""


def _figure(node: ast.expr, lookup: _Lookup) -> Figure | None:
    match node:
        case ast.Call(ast.Name(function), [ast.Constant(str(name))]) if function in _OF_A_FIGURE:
            return lookup(name)
        case ast.Call(ast.Name("total"), [ast.Constant(str(column))]):
            return lookup(f"total({column})")
    return None


def _limits(figure: Figure) -> _Range:
    parts = set(figure.name.replace("_", ".").split(".")[1:])
    if figure.notation or figure.row:
        return _ANY
    if figure.unit == "score" and parts & {"correlation", "slope"}:
        return -1, 1
    is_share = figure.style in ("score", "threshold", "edge") or figure.total is not None
    if figure.style != "count" and (figure.unit == "rate" or is_share or "auc" in parts):
        return 0, 1
    return 0, inf


def _range(node: ast.expr, lookup: _Lookup) -> _Range:
    """Return the lowest and highest values that an expression can take."""
    if figure := _figure(node, lookup):
        return _limits(figure)
    match node:
        case ast.Constant(int(number) | float(number)) if not isinstance(number, bool):
            return number, number
        case ast.UnaryOp(ast.USub(), operand):
            low, high = _range(operand, lookup)
            return -high, -low
        case ast.BinOp(left, way, right) if type(way) in _ARITHMETIC:
            corners = product(_range(left, lookup), _range(right, lookup))
            ends = [_ARITHMETIC[type(way)](*corner) for corner in corners]
            return _ANY if any(map(isnan, ends)) else (min(ends), max(ends))
        case ast.Call(ast.Name("abs"), [operand]):
            return 0, max(map(abs, _range(operand, lookup)))
        case ast.Call(ast.Name("min" | "max" as function), [_, *_] as operands):
            pick = min if function == "min" else max
            lows, highs = zip(*(_range(operand, lookup) for operand in operands), strict=True)
            return pick(lows), pick(highs)
        case ast.Call(ast.Name(function)) if function in _SHARES:
            return 0, 1
    return _ANY
