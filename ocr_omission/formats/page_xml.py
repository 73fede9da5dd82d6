"""PAGE, 2010 to 2019. Its coordinates refer to the original image, whatever was done to it."""

from collections.abc import Iterator

from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Placed,
    boxed,
    cell_at,
    number,
    outlined,
    stated_size,
)
from ocr_omission.formats.xml_file import Element, XmlFile, is_xml_of, numbers, open_xml
from ocr_omission.model.words import Cell


def _page_xml(text: str) -> Iterator[PageOutput]:
    file = open_xml(text)
    for page in file.elements("{*}Page"):
        tables = {table: index for index, table in enumerate(page.iter("{*}TableRegion"))}
        placed = _lowest_text(page, file, tables, _reading_order(page))
        if not placed and any((each.text or "").strip() for each in page.iter("{*}Unicode")):
            raise ValueError("its text has no coordinates")
        size = stated_size(*numbers(page, "imageWidth", "imageHeight"))
        yield boxed(placed, size, has_tables=any(passage.cell for _, passage in placed))
        page.clear()


def _reading_order(page: Element) -> dict[str, int]:
    order: dict[str, int] = {}
    pending = page.findall("{*}ReadingOrder")
    while pending:
        order.setdefault((group := pending.pop()).get("regionRef", ""), len(order))
        pending += sorted(group.iterchildren("{*}*"), key=lambda e: numbers(e, "index"))[::-1]
    return {region: rank for region, rank in order.items() if region}


def _lowest_text(
    element: Element,
    file: XmlFile,
    tables: dict[Element, int],
    order: dict[str, int],
    cell: Cell | None = None,
) -> list[Placed]:
    """Return an element's text from the lowest level that has any, from region to word."""
    # TableCell is Transkribus's addition to the schema.
    if (table := tables.get(element.getparent())) is not None:
        if (role := element.find("{*}Roles/{*}TableCellRole")) is not None:
            cell = cell_at(table, *numbers(role, "rowIndex", "columnIndex", "rowSpan", "colSpan"))
        elif "row" in element.attrib:
            cell = cell_at(table, *numbers(element, "row", "col", "rowSpan", "colSpan"))
    parts = [
        (order.get(part.get("id"), len(order) + 1), _lowest_text(part, file, tables, order, cell))
        for part in element.iterchildren("{*}*")
        if part.tag.endswith(("Region", "TableCell", "TextLine", "Word"))
    ]
    if lower := [each for _, placed in sorted(parts, key=lambda p: p[0]) for each in placed]:
        return lower
    variants, coords = element.findall("{*}TextEquiv"), element.find("{*}Coords")
    if not variants or coords is None:
        return []
    pairs = [pair.split(",") for pair in coords.get("points", "").split()]
    pairs += [[point.get("x"), point.get("y")] for point in coords.iter("{*}Point")]  # before 2013
    chosen = min(variants, key=lambda variant: numbers(variant, "index"))
    text = chosen.findtext("{*}Unicode") or chosen.findtext("{*}PlainText") or ""
    if not pairs or not text.strip():
        return []
    confidence = number(chosen.get("conf")) if chosen.get("conf") else None
    block = outlined(text, [(number(x), number(y)) for x, y in pairs], confidence)
    return [(block, file.passage(chosen, text, cell))]


PAGE = Format("PAGE", lambda head: is_xml_of(head, "PcGts"), _page_xml)
