"""The macro `name`, which prints a figure's own name, and the headings made from it."""

from eval.results import Figure
from eval.results.numbers import in_language
from eval.results.summaries import SUMMARY
from macros.checks.names import key_of, label_key
from macros.context import Context, MacroError


def name(context: Context, of: str) -> str:
    """Name a figure by its measure and its study or row, or name a study or a row alone."""
    if SUMMARY.fullmatch(of):
        whole = context.results.figure(of)
        owner = context.label("figure_total") if whole.row is None else context.escape(whole.row)
        return context.label(
            "figure_of", name=context.escape(_measure(context, whole)), owner=owner
        )
    study, _, key = of.partition(".")
    figures = context.results.figures(study)
    if not key:
        return context.escape(context.edition.study(context.results.study(study)))
    cell = next((one for own, one in figures.items() if own.startswith(f"{key}.")), None)
    if cell and cell.row is not None:
        return context.escape(cell.row)
    figure = context.results.figure(of)
    owner = context.edition.study(figure.study) if figure.row is None else figure.row
    own = context.labels.get("figure_of", context.lang, name=_measure(context, figure), owner=owner)
    return context.escape(own)


def heading(context: Context, figure: Figure) -> str:
    """Name what a figure measures, as the heading of a column."""
    measure = _measure(context, figure)
    return context.escape(measure[:1].upper() + measure[1:])


def _measure(context: Context, figure: Figure) -> str:
    if title := in_language(figure.title or "", context.lang):
        return title
    key = key_of(figure)
    if label_key(key) in context.labels:
        return context.labels.get(label_key(key), context.lang)
    if (kind := key.removeprefix("omission_rate.")) != key:
        return context.labels.get("figure_omission_rate_of", context.lang, kind=kind)
    raise MacroError(f'"{key}" has no name. Add the label [{label_key(key)}] in content/labels/.')
