"""`python -m eval.fit.layout DATA`, run in a clone, fits the layout's weights.npz again."""

import random
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from eval.fit.layout.examples import Example, example_of
from eval.fit.layout.networks import fit_blocks, fit_order, side_by_side
from eval.fit.layout.pages import Sample, labelled_pages, read
from eval.fit.layout.variants import as_it_is, varied
from ocr_omission.layout.network import TYPES, WEIGHTS, guess

_VARIANTS, _MEMBERS, _STEPS = 14, 4, 3500


def main(
    data: Annotated[Path, typer.Argument(help="A folder for each data set.")],
    validate: Annotated[
        bool, typer.Option(help="Leave out a quarter of the documents, and score the fit on them.")
    ] = False,
) -> None:
    samples = [read(labels) for labels in labelled_pages(data)]
    left_out = [each for each in samples if validate and _is_left_out(each)]
    fitted = [each for each in samples if not (validate and _is_left_out(each))]
    examples = list(_examples(fitted, _VARIANTS))
    pairs = [each.pairs for each in examples if each.pairs is not None]
    weights = side_by_side(
        fit_blocks(examples, _STEPS, seed) | fit_order(pairs, seed) for seed in range(_MEMBERS)
    )
    halved = {name: each.astype(np.float16) for name, each in weights.items()}
    np.savez_compressed(WEIGHTS, allow_pickle=False, **halved)
    typer.echo(f"Fitted on {len(fitted):,} pages.")
    if left_out:
        _show_scores(list(_examples(left_out, 1)))


def _is_left_out(sample: Sample) -> bool:
    return zlib.crc32(sample.labels.document.encode()) % 4 == 0


def _examples(samples: Sequence[Sample], variants: int) -> Iterator[Example]:
    for seed, sample in enumerate(samples):
        chance = random.Random(seed)
        for variant in range(variants):
            page = varied(sample, chance) if variant else as_it_is(sample)
            if example := example_of(page, sample.labels.is_ordered):
                yield example


def _show_scores(examples: Sequence[Example]) -> None:
    allowed = np.vstack([each.types for each in examples])
    guessed = np.vstack([guess(each.graph).types for each in examples]).argmax(axis=1)
    for number, name in enumerate(TYPES):
        labelled = allowed[:, number] & (allowed.sum(axis=1) <= 2)
        right = allowed[labelled, guessed[labelled]]
        typer.echo(f"{name}: {right.sum():,} of {labelled.sum():,} typed right")


if __name__ == "__main__":
    typer.run(main)
