"""Reads one macro call, as a page writes it."""

import ast
import warnings
from functools import cache
from typing import Any

from macros import registry
from macros.checks.page import Call
from macros.context import MacroError

_JINJA_CONSTANTS = {"true": True, "false": False, "none": None}
_EXAMPLE = 'Write one macro with its arguments in straight quotes: figure("fincritical.facts").'


def read_call(keyword: str | None, expression: str, line: int) -> Call:
    """Parse one call. `keyword` is the statement that it stands in, or None for {{ }}."""
    if keyword not in (None, "if", "elif", "call"):
        raise MacroError(f"{{% {keyword} %}} is not allowed in a page. Use if, elif, else or call.")
    name, args, kwargs = _parse(expression.strip())
    arguments = registry.bind(name, args, kwargs)
    if (keyword in ("if", "elif")) != (name in registry.CONDITIONS):
        conditions = " and ".join(f"{condition}()" for condition in registry.CONDITIONS)
        raise MacroError(f"{name}() is out of place. Use {conditions} in an if, and only those.")
    if keyword == "call" and not registry.takes_body(name):
        raise MacroError(f"{name}() takes no body. Write it between {{{{ and }}}}.")
    return Call(name, arguments, line)


@cache
def _parse(expression: str) -> tuple[str, list[Any], dict[str, Any]]:
    """Parse with Python's parser, which reads such a call as Jinja does and is faster."""
    written = " ".join(expression.split())
    try:
        with warnings.catch_warnings(action="ignore"):  # about a backslash in a string
            node = ast.parse(expression.replace("\n", " "), mode="eval").body
    except (SyntaxError, ValueError, RecursionError) as error:
        raise MacroError(f"`{written}` cannot be read. {_EXAMPLE}") from error
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        raise MacroError(f"`{written}` is not a call of one macro. {_EXAMPLE}")
    try:
        kwargs = {str(pair.arg): _literal(pair.value) for pair in node.keywords}
        return node.func.id, [_literal(value) for value in node.args], kwargs
    except (ValueError, TypeError) as error:
        raise MacroError(
            f"`{written}` has an argument that is not in quotes. {_EXAMPLE}"
        ) from error


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.Name) and node.id in _JINJA_CONSTANTS:
        return _JINJA_CONSTANTS[node.id]
    return ast.literal_eval(node)
