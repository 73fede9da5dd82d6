"""A page with a footer and a wide table, and outputs for it."""

from tests import pdfs

NAMES = "Freight Wages Fuel Rent Repairs Insurance Tolls Dredging Lighting Pilots Cranes Zinc"
ROWS = [
    ["Item", *(f"Year {year}" for year in range(2016, 2024))],
    *(
        [name, *(f"{1_203_457 + 71_311 * row + 9_173 * column:,}" for column in range(8))]
        for row, name in enumerate(NAMES.split())
    ),
]


def pdf():
    cells = (
        pdfs.text(cell, 20 + 43 * column, 230 + 14 * row, 6)
        for row, cells in enumerate(ROWS)
        for column, cell in enumerate(cells)
    )
    rules = (pdfs.drawn((16, y), (404, y)) for y in (220, 234, 403))
    footer = pdfs.text("Harbour Board, page 7", y=575, size=7)
    return pdfs.pdf(pdfs.prose() + "".join([*cells, *rules, footer]))


def markdown(rows=ROWS):
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "\n".join([*pdfs.PROSE, "", *lines])


def running_text():
    return "\n\n".join(["\n".join(pdfs.PROSE), *map(" ".join, ROWS)])


def swapped():
    """The last two values of the fourth row are in each other's columns."""
    rows = [*map(list, ROWS)]
    rows[3][-2:] = rows[3][:-3:-1]
    return markdown(rows)
