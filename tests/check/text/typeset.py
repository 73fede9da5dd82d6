"""Readings made up from text, so that the comparison is tested without the networks."""

from ocr_omission.model.reading import Line


def reading(page, confidence=1.0, exact=False):
    """A row on each line and a bar between cells. A character is 10 wide and a row 30 high."""
    lines = []
    for row, cells in enumerate(page.split("\n")):
        left, top = 0, 30 * row
        for text in cells.split("|"):
            right = left + 10 * len(text)
            corners = [(left, top), (right, top), (right, top + 20), (left, top + 20)]
            centres = [(n + 0.5) / len(text) for n in range(len(text))]
            lines.append(Line(text, corners, centres, [confidence] * len(text), exact))
            left = right + 50
    return lines
