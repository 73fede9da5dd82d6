"""The macros that compare two figures: a ratio, a difference and a comparing word."""

import re
from contextlib import suppress
from dataclasses import replace

from eval.results import Figure, Results, UnknownFigureError
from eval.results.numbers import format_ratio
from macros.checks.comparatives import direction_of
from macros.checks.names import is_time
from macros.context import Context, MacroError

_DERIVED = re.compile(r"(ratio|difference|compare)\((.+)\)")
_KEYS = {1: "higher", 0: "same", -1: "lower"}
_SIGNS = {1: ">", 0: "=", -1: "<"}
_STANDS = {1: "above", 0: "equal to", -1: "below"}


def ratio(context: Context, first: str, second: str) -> str:
    """Write the ratio of two figures with its unit: "2.3 times", 2.3 倍."""
    top, bottom = numbers(context.results, first, second)
    if bottom <= 0 or top < 0:
        raise MacroError(
            f"{_values(context, first, second)} have no ratio. Use difference() or compare()."
        )
    text = context.edition.say("number_times", number=format_ratio(top / bottom, context.lang))
    return _show(context, "ratio", first, second, text, top / bottom)


def difference(context: Context, first: str, second: str) -> str:
    """Write the difference without a sign. That of two rates is in percentage points."""
    one, other = numbers(context.results, first, second)
    figure = context.results.figure(first)
    text = figure.gap_text(context.results.figure(second), context.lang)
    if figure.unit == "rate":
        text = context.edition.say("number_point" if text == "1" else "number_points", number=text)
    return _show(context, "difference", first, second, text, abs(one - other))


def compare(
    context: Context,
    first: str,
    second: str,
    word: str = "",
    *,
    higher: str = "",
    lower: str = "",
    same: str = "",
) -> str:
    """Write the word for how the first figure compares with the second, or fail if none fits."""
    wordings = {1: higher, 0: same, -1: lower}
    if word:
        if (meant := direction_of(word)) is None:
            raise MacroError(
                f'It is not clear which way "{word}" points. Write higher="{word}" if it says '
                f'that the first figure is the higher, or else lower="{word}".'
            )
        wordings[meant] = word
    if not (wordings[1] or wordings[-1]):
        wordings |= {way: _usual_word(context, key) for way, key in _KEYS.items() if way}
    for way, wording in wordings.items():
        if way and direction_of(wording) == -way:
            raise MacroError(f'"{wording}" says the opposite of its key. Swap higher and lower.')
    one, other = numbers(context.results, first, second)
    way = (one > other) - (one < other)
    if not wordings[way]:
        raise MacroError(
            f"Of {_values(context, first, second)}, the first is {_STANDS[way]} the second. "
            f'Reword the sentence, or give compare() a wording for this: {_KEYS[way]}="...".'
        )
    return _show(context, "compare", first, second, wordings[way])


def _usual_word(context: Context, key: str) -> str:
    if not (word := context.labels.wording(f"compare_{key}", context.lang)):
        raise MacroError(
            f'The label [compare_{key}] has no "{context.lang}" wording. '
            'Add it in content/labels/, or give compare() its words: higher="...", lower="...".'
        )
    return word


def numbers(results: Results, first: str, second: str) -> tuple[float, float]:
    one, other = results.figure(first), results.figure(second)
    if not (isinstance(one.value, int | float) and isinstance(other.value, int | float)):
        lacking = other if isinstance(one.value, int | float) else one
        why = f" ({lacking.reason})" if lacking.reason else ""
        raise MacroError(f'"{lacking.name}" is not a number{why}. Compare two figures that are.')
    if one.unit != other.unit:
        units = f'the unit of {first} is "{one.unit}", and that of {second} "{other.unit}"'
        raise MacroError(f"They cannot be compared: {units}. Compare two figures of one kind.")
    return one.value, other.value


def figures_behind(results: Results, name: str) -> list[Figure]:
    """The figure that a number on a page names, or the two from which it was worked out."""
    derived = _DERIVED.fullmatch(name)
    parts = derived[2].split(", ") if derived else []
    for cut in range(1, len(parts)):  # The name of a table's row may have a comma too.
        with suppress(UnknownFigureError):
            return [results.figure(", ".join(side)) for side in (parts[:cut], parts[cut:])]
    return [results.figure(name)]


def is_derived(name: str) -> bool:
    return bool(_DERIVED.fullmatch(name))


def digits_of(figure: Figure) -> str:
    """Return the number as an English page prints it, without a comparison's words."""
    if figure.value is None:
        return ""
    if figure.name.startswith("ratio(") and isinstance(figure.value, float):
        return format_ratio(figure.value, "en")
    if figure.name.startswith("difference("):
        return figure.operands[0].gap_text(figure.operands[1], "en")
    return figure.text("en")


def formula(results: Results, name: str, lang: str) -> str | None:
    """How a comparison was worked out, such as "7.7% ÷ 3.1%". None for a plain figure."""
    if not (derived := _DERIVED.fullmatch(name)):
        return None
    figures = figures_behind(results, name)
    one, other = numbers(results, *(figure.name for figure in figures))
    texts = [figure.text(lang) for figure in figures]
    if derived[1] == "difference":
        return " − ".join(reversed(texts) if one < other else texts)
    sign = "÷" if derived[1] == "ratio" else _SIGNS[(one > other) - (one < other)]
    return f" {sign} ".join(texts)


def _show(
    context: Context, macro: str, first: str, second: str, text: str, value: float | None = None
) -> str:
    one, other = context.results.figure(first), context.results.figure(second)
    context.shown.extend((one, other))
    name = f"{macro}({one.name}, {other.name})"
    derived = replace(
        one, name=name, value=value, interval=None, column=None, operands=(one, other)
    )
    if macro == "ratio":
        derived = replace(derived, style="ratio", notation=None)
    shown = context.show(derived, text)
    # A word has no size, and a small gap between times may grow manyfold by noise alone.
    if value is None or (macro == "difference" and is_time(one)):
        context.shown.pop()
    return shown


def _values(context: Context, *names: str) -> str:
    return " and ".join(f"{name} ({context.results.figure(name).text('en')})" for name in names)
