"""The macros that stand in a sentence."""

from eval.results import locales
from eval.results.claims import Claim
from eval.results.method import is_share, known_constants, pinned_constant
from eval.results.numbers import format_value
from macros.context import Context, MacroError, unknown


def figure(context: Context, name: str) -> str:
    return context.show(context.results.figure(name))


def interval(context: Context, name: str) -> str:
    shown = context.results.figure(name)
    text = shown.interval_text(context.lang)
    if text is None:
        raise MacroError(f'"{name}" has no interval. Leave it out, or show another figure.')
    return context.show(shown, text)


def highest(context: Context, column: str) -> str:
    """The name of the row that has the highest value in STUDY.COLUMN."""
    return figure(context, f"highest({column})")


def lowest(context: Context, column: str) -> str:
    return figure(context, f"lowest({column})")


def total(context: Context, column: str) -> str:
    return figure(context, f"total({column})")


def date(context: Context, study: str) -> str:
    return context.escape(context.results.figure(f"{study}.date").text(context.lang))


def constant(context: Context, name: str, study: str | None = None) -> str:
    """A parameter of the method, as the pinned studies were measured with it."""
    if name not in known_constants():
        raise unknown("constant", name, known_constants())
    value = pinned_constant(context.results, name, study)
    if isinstance(value, str):
        return context.escape(value)
    if isinstance(value, list):
        numbers = (format_value(one, "number", context.lang) for one in value)
        return context.labels.get("list_separator", context.lang).join(numbers)
    if is_share(name):
        return locales.number(f"{round(100 * value, 6):g}", context.lang, "%")
    return format_value(value, "count" if isinstance(value, int) else "number", context.lang)


def literal(context: Context, text: str) -> str:
    """Print a number that is not a result: an example, a decade, a version."""
    return text


def claim(context: Context, name: str, words: str) -> str:
    """Print the claim's words. The build tests all claims afterwards."""
    _find_claim(context, name)
    if not words.strip():
        raise MacroError(f'The claim "{name}" has no words. Put the statement in the quotes.')
    return words


def origin(context: Context, study: str) -> str:
    """Completes "These figures are ..." and 以上数字..., whoever measured them last."""
    pinned = context.results.study(study)
    source = (pinned.address or "").rstrip("/").rpartition("/")[2] or pinned.credit
    if pinned.cells:
        return context.label("origin_table", date=date(context, study))
    return context.label(
        "origin_generated" if pinned.generated else f"origin_{pinned.origin}",
        date=date(context, study),
        engine=context.escape(context.edition.engine(pinned)),
        source=context.escape(source),
    )


def measured(context: Context, study: str) -> bool:
    if study in context.results.declarations and study not in context.results.studies:
        return False
    return context.results.study(study).origin == "measured"


def holds(context: Context, name: str) -> bool:
    """Say whether a claim is true, for prose that has wording for both outcomes."""
    tested = _find_claim(context, name)
    broken = tested.broken_by(context.results)
    # Or a misspelt figure would choose the other wording in silence.
    if broken and broken.lacks_figure and tested.file.is_relative_to(context.results.content):
        raise MacroError(f'The claim "{name}" cannot be tested. {broken.evidence}.')
    return broken is None


def _find_claim(context: Context, name: str) -> Claim:
    if name not in context.claims:
        raise unknown("claim", name, context.claims)
    return context.claims[name]
