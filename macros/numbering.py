"""The numbers of a page's charts and tables, and `ref`, which links to one by its id."""

import re
from collections.abc import Iterator

from eval.results import Fault
from macros.checks.page import Made, Page
from macros.context import Context, MacroError

_ID = re.compile(r"[\w-]+")
# A reference may come before its chart, so it holds a place until the whole page is filled in.
_PLACE = re.compile("\x01([\\w-]+)\x01")


def number(context: Context, kind: str, id: str) -> str:
    """Counts a "chart" or a "table", and returns its name, such as "Figure 2"."""
    if id and not _ID.fullmatch(id):
        raise MacroError(f'"{id}" cannot be an id. Use letters, digits, - and _.')
    if id and any(id == own for _, own, _ in context.numbered):
        raise MacroError(f'The id "{id}" is used twice on this page. Rename one.')
    count = 1 + sum(kind == own for own, _, _ in context.numbered)
    name = context.labels.get(f"{kind}_ordinal", context.lang, number=count)
    context.numbered.append((kind, id, name))
    return name


def numbered_table(context: Context, table: str, id: str, caption: str = "") -> str:
    """Add a number and caption to a table that has an id or a caption."""
    if not (id or caption.strip()):
        return table
    name = context.escape(number(context, "table", id))
    anchor = f" #{id}" if id else ""
    words = " ".join([f'<span class="ordinal">{name}</span>', *caption.split()])
    return f"\n\n{words}\n{{.table-caption{anchor}}}\n{table}"


def ref(context: Context, id: str) -> str:
    if not _ID.fullmatch(id):
        raise MacroError(f'"{id}" cannot be an id. Write the id alone, of a chart on this page.')
    return f"[\x01{id}\x01](#{id})" if context.form == "prose" else f"\x01{id}\x01"


def with_references(text: str, context: Context) -> str:
    names = {id: name for _, id, name in context.numbered}
    return _PLACE.sub(lambda place: names.get(place[1], place[1]), text)


def id_faults(page: Page, made: Made) -> Iterator[Fault]:
    """A reference to nothing, or an id that a heading has too."""
    ids = {call.arguments.get("id") for call in made if call.macro != "ref"} - {None, ""}
    headings = {block.anchor for block in page.body.blocks} - {""}
    for call in made:
        id = call.arguments.get("id")
        if call.macro == "ref" and id not in ids:
            known = ", ".join(sorted(map(str, ids)))
            remedy = f'Give one id="{id}"' + (f", or choose from: {known}." if known else ".")
            yield Fault(page.file, call.line, f'No chart or table here has the id "{id}"', remedy)
        elif call.macro != "ref" and id in headings:
            yield Fault(page.file, call.line, f'A heading has the id "{id}" too', "Rename one.")
