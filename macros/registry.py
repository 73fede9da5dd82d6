"""Every macro that a page can call, and how a call is made."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, Signature, signature
from typing import Any

from pydantic import TypeAdapter, ValidationError

from macros import (
    charts,
    comparisons,
    conclusions,
    inline,
    names,
    numbering,
    parser_table,
    studies,
    tables,
)
from macros.context import Context, MacroError, unknown

# A macro whose first parameter is `context` is given one.
MACROS: dict[str, Callable[..., Any]] = {
    "figure": inline.figure,
    "interval": inline.interval,
    "highest": inline.highest,
    "lowest": inline.lowest,
    "total": inline.total,
    "ratio": comparisons.ratio,
    "difference": comparisons.difference,
    "compare": comparisons.compare,
    "name": names.name,
    "parser": studies.parser,
    "date": inline.date,
    "constant": inline.constant,
    "literal": inline.literal,
    "claim": inline.claim,
    "origin": inline.origin,
    "measured": inline.measured,
    "holds": inline.holds,
    "ref": numbering.ref,
    "table": tables.table,
    "parser_table": parser_table.parser_table,
    "contradiction_table": tables.contradiction_table,
    "reliability_table": tables.reliability_table,
    "reported_table": tables.reported_table,
    "conclusions_table": conclusions.conclusions_table,
    **charts.MACROS,
}
CONDITIONS = ("measured", "holds")

_signature = cache(signature)
_adapter = cache(TypeAdapter)


def bind(name: str, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """A call's arguments by name, checked against the macro's annotations."""
    if name not in MACROS:
        raise unknown("macro", name, MACROS)
    parameters = _written_parameters(MACROS[name])
    usage = f"Write {name}({', '.join(parameters.parameters)}), with text in quotes."
    try:
        arguments = parameters.bind(*args, **kwargs).arguments
    except TypeError as error:
        raise MacroError(f"{name}() is called wrongly: {error}. {usage}") from error
    for key, value in arguments.items():
        try:
            _adapter(parameters.parameters[key].annotation).validate_python(value, strict=True)
        except ValidationError as error:
            raise MacroError(f"{name}() cannot take {value!r} as its {key}. {usage}") from error
    return dict(arguments)


def takes_body(name: str) -> bool:
    return "caller" in _signature(MACROS[name]).parameters


def run(name: str, context: Context, arguments: dict[str, Any]) -> Any:
    macro = MACROS[name]
    if "context" in _signature(macro).parameters:
        return macro(context, **arguments)
    return macro(**arguments)


@cache
def _written_parameters(macro: Callable[..., Any]) -> Signature:
    parameters: list[Parameter] = list(signature(macro, eval_str=True).parameters.values())
    return Signature([one for one in parameters if one.name not in ("context", "caller")])
