"""`python -m eval.fit`, run in a clone, fits a part of the reader's weights.json again."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from eval.fit.examples import Sample, mark_examples, text_examples
from eval.fit.network import Example, fit, fit_linear
from eval.fit.samples import samples
from eval.fit.strips import Strip
from ocr_omission.reader.regions import Look, recognise
from ocr_omission.reader.verdict import WEIGHTS, answer

# What missing one example costs, in false alarms. A needless reading costs only time.
_MISSED_READING, _MISSED_TEXT, _MISSED_MARK = 40, 1.5, 1.5
_STRIPS = 6000

app = typer.Typer()


@app.command("type")
def fit_type(noto: Path = Path("/usr/share/fonts/truetype/noto")) -> None:
    """What looks like type, from generated strips alone."""
    strips = (Strip(number, noto) for number in range(_STRIPS))
    seen = [
        (recognise(*strip.scanned(), Look(stretch=number % 4 < 2)).traits, strip.is_type)
        for number, strip in enumerate(strips)
    ]
    traits, answers = map(np.array, zip(*seen, strict=True))
    _write({"type": fit_linear(traits, answers, decay=30)})


@app.command("ink")
def fit_ink(data: Annotated[Path, typer.Argument(help="A folder for each data set.")]) -> None:
    """Which ink outside the boxes is text, and which a mark."""
    pages = list(samples(data))
    # Reading every speck would take most of the time, so a first fit on looks rules out the worst.
    seen = [each for _, make in pages[::7] for _, each in text_examples(make(), lambda _: False)]
    rough = fit(_weighted(seen, _MISSED_READING), width=4, decay=3)
    texts, marks = [], []
    for name, make in pages:
        on_text, on_marks = examples_of(name, make, rough)
        texts += on_text
        marks += on_marks
    _write(fit_all(texts, marks, looks=list(rough["weights"])))
    typer.echo(f"Fitted on {len(texts):,} candidates and {len(marks):,} drawings.")


def _write(networks: dict[str, Any]) -> None:
    whole = json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | networks)
    WEIGHTS.write_text(whole.replace('], "', '],\n"').replace('}, "', '},\n"') + "\n", "utf-8")


def examples_of(
    name: str, make: Callable[[], Sample], rough: dict[str, Any]
) -> tuple[list[Example], list[Example]]:
    typer.echo(name)
    sample = make()
    texts = text_examples(sample, lambda looks: answer(rough, looks) > 0.04)
    return [each for _, each in texts], [each for _, each in mark_examples(sample)]


def fit_all(
    texts: Sequence[Example], marks: Sequence[Example], looks: Sequence[str]
) -> dict[str, Any]:
    seen = [replace(each, features={n: each.features[n] for n in looks}) for each in texts]
    read = [each for each in texts if len(each.features) > len(looks)]
    return {
        "worth_reading": fit(_weighted(seen, _MISSED_READING), width=5, decay=10),
        "text": fit(_weighted(read, _MISSED_TEXT), width=6, decay=3),
        "mark": fit(_weighted(marks, _MISSED_MARK), width=2, decay=4),
    }


def _weighted(examples: Sequence[Example], yes: float) -> list[Example]:
    return [replace(each, weight=yes if each.answer else 1) for each in examples]


if __name__ == "__main__":
    app()
