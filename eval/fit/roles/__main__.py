"""`python -m eval.fit.roles DATA`, run in a clone, writes the layout's weights.npz again.

It first prints how networks fitted without a document do on that document.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import numpy as np
import torch
import typer

from eval.fit.roles.generated import generated_page
from eval.fit.roles.labelled import RolesPage, labelled_pages
from eval.fit.roles.networks import FigureNetwork, Weights, fit_margins
from ocr_omission.layout import Layout
from ocr_omission.layout.artwork import window
from ocr_omission.layout.figures import CELL, SIDE, figure_zones, sketch
from ocr_omission.layout.margins import find_margins, outer_phrases
from ocr_omission.layout.weights import WEIGHTS, weights
from ocr_omission.model.boxes import Box, covered_share, scaled

_FOLDS = 3
_DRAWN_PAGES, _TEXT_PAGES = 1200, 1500
_FIRST_STEPS, _STEPS = 2000, 400
_REAL = 4
"""How many generated phrases a real one counts as."""

MarginExample = tuple[Sequence[float], bool]


def main(data: Annotated[Path, typer.Argument(help="A folder for each data set.")]) -> None:
    torch.manual_seed(0)
    pages = list(labelled_pages(data))
    drawn = [figure_example(generated_page(n)) for n in range(_DRAWN_PAGES)]
    written = margin_examples(generated_page(n, with_figures=False) for n in range(_TEXT_PAGES))
    start = FigureNetwork()
    start.learn([], drawn, _FIRST_STEPS, 0.01)

    def fitted(real: Sequence[RolesPage]) -> Weights:
        return figure_weights(start, real, drawn) | margin_weights(real, written)

    counts: Counter[tuple[str, str]] = Counter()
    for others, own in folds(pages):
        with patch.dict(weights(), fitted(others)):
            counts.update(pair for page in own for pair in roles_given(page))
    for (labelled, given), count in sorted(counts.items()):
        typer.echo(f"{count:6} phrases of {labelled} were called {given}")
    save(fitted(pages))


def save(fitted: Weights) -> None:
    np.savez_compressed(
        WEIGHTS,
        allow_pickle=False,
        **{name: each.astype(np.float16) for name, each in fitted.items()},
    )


def folds(pages: Sequence[RolesPage]) -> Iterator[tuple[list[RolesPage], list[RolesPage]]]:
    documents = sorted({page.document for page in pages})
    for fold in range(_FOLDS):
        own = documents[fold::_FOLDS]
        yield [p for p in pages if p.document not in own], [p for p in pages if p.document in own]


def figure_weights(
    start: FigureNetwork, pages: Sequence[RolesPage], drawn: Sequence[np.ndarray]
) -> Weights:
    """Each real page is also shown unread, as a picture of it would be."""
    real = [
        example
        for page in pages
        for example in [figure_example(page), figure_example(page, is_read=False)]
        * (3 if page.figures else 1)
    ]
    network = deepcopy(start)
    network.learn(real, drawn, _STEPS, 0.004)
    return network.weights()


def figure_example(page: RolesPage, *, is_read: bool = True) -> np.ndarray:
    cells = sketch(page.grey, page.scale, page.phrases if is_read else [])
    wanted = np.zeros(cells.shape[:2], np.uint8)
    for box in page.figures:
        x0, y0, x1, y1 = scaled(box, SIDE / CELL / max(page.size))
        wanted[window(Box(x0 + 0.3, y0 + 0.3, x1 + 0.7, y1 + 0.7))] = 255
    return np.dstack([cells, wanted])


def margin_weights(pages: Sequence[RolesPage], written: Sequence[MarginExample]) -> Weights:
    real = margin_examples(pages)
    features, answers = zip(*real, *written, strict=True)
    return fit_margins(
        np.array(features, float),
        np.array(answers),
        np.repeat([_REAL, 1.0], [len(real), len(written)]),
    )


def margin_examples(pages: Iterable[RolesPage]) -> list[MarginExample]:
    return [
        (outer.features, _lies_in(outer.box, page.margins))
        for page in pages
        if page.margins is not None
        for outer in outer_phrases(page.phrases, page.size)
        if not _lies_in(outer.box, page.figures)
    ]


def roles_given(page: RolesPage) -> Iterator[tuple[str, str]]:
    """For each phrase, its labelled role and the one that it gets on a lone page."""
    zones = figure_zones(page.grey, page.scale, page.phrases)
    if page.margins is not None:
        zones += [("margin", box) for box in find_margins([(page.phrases, page.size)])[0]]
    for box, _ in page.phrases:
        labelled = (
            "figure"
            if _lies_in(box, page.figures)
            else "margin"
            if _lies_in(box, page.margins or [])
            else "body"
        )
        yield labelled, Layout(zones).role_of(box)


def _lies_in(box: Box, zones: Sequence[Box]) -> bool:
    return covered_share(box, zones) > 0.4


if __name__ == "__main__":
    typer.run(main)
