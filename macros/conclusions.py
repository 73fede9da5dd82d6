"""The table of the first article's conclusions, by engine and data set."""

from eval.results.conclusions import CONCLUSIONS, standing
from macros.context import Context, MacroError
from macros.numbering import numbered_table
from macros.studies import shown_studies
from macros.tables import pipe_table


def conclusions_table(context: Context, studies: list[str] | None = None, *, id: str = "") -> str:
    by_setup: dict[tuple[str, str], str] = {}
    for name, study in shown_studies(context.results, studies).items():
        if studies is None and not any(standing(context.results, c, name) for c in CONCLUSIONS):
            continue
        setup = context.edition.corpus(study), context.edition.engine(study)
        if setup in by_setup:
            setup = f"{setup[0]} ({name})", setup[1]
        by_setup[setup] = name
    if not by_setup:
        raise MacroError('The table is empty. Name its studies, as in studies=["mine"].')
    if studies is None:
        context.lists["studies with conclusions"] = list(by_setup.values())
    corpora = list(dict.fromkeys(corpus for corpus, _ in by_setup))
    engines = list(dict.fromkeys(engine for _, engine in by_setup))
    rows = []
    for conclusion in CONCLUSIONS:
        heading = context.label(f"conclusion_{conclusion}")
        evidence = context.label(f"conclusion_{conclusion}_evidence")
        for engine in engines:
            cells = [_cell(context, conclusion, by_setup.get((c, engine))) for c in corpora]
            first = f"**{heading}**" if engine == engines[0] else f"<small>{evidence}</small>"
            rows.append([first if engine in engines[:2] else "", context.escape(engine), *cells])
    head = [context.label("conclusion_heading"), context.label("conclusion_engine")]
    head += [context.escape(corpus) for corpus in corpora]
    return numbered_table(context, pipe_table(head, rows, text_columns=len(head)), id)


def _cell(context: Context, conclusion: str, study: str | None) -> str:
    tested = study and standing(context.results, conclusion, study)
    if not tested:
        return "–"
    verdict, figure = tested
    context.shown.append(figure)
    word = f'<span class="standing {verdict}">{context.label(f"standing_{verdict}")}</span>'
    if figure.value is None:
        return word
    evidence = context.show(figure)
    if cost := context.results.figures(figure.study_name).get(
        f"{CONCLUSIONS[conclusion].figure}_cost"
    ):
        evidence += f"<br>{context.label('conclusion_cost')} {context.show(cost)}"
    return f"{word} <small>{evidence}</small>"
