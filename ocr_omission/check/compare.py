"""`compare`: which of several outputs suits these pages."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ocr_omission.check.batch import Batch
from ocr_omission.check.scheduling import Progress
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.files.picked import copy_picked, refuse_uncopyable
from ocr_omission.model.options import Options, Request
from ocr_omission.views.comparison import CompareResult, ranked
from ocr_omission.views.picking import Pick, picked


def compare_pages(
    pages: AnyPath | Iterable[AnyPath],
    *,
    ocr: Iterable[AnyPath],
    to: AnyPath | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> CompareResult:
    """Read the pages once, and rank the outputs.

    The options are those of `check_pages`, except `output`, `engine`, `lang` and `max_loss`.

    With `to`, each document's output with the least damage is copied into that folder. A file
    there is replaced only if we wrote it and it has not changed since.
    """
    paths, outputs = as_paths(pages), as_paths(ocr)
    if len({output.resolve() for output in outputs}) < max(2, len(outputs)):
        raise CallError("Give two or more outputs to compare, each once: --ocr A --ocr B.")
    with Batch(Options.of(**options)) as batch:
        if batch.writer:
            batch.writer.refuse_reviewed()
        inputs = [gather(paths, output, encoding=batch.options.encoding) for output in outputs]
        shapes = [[document.pages for document in each.documents] for each in inputs]
        if any(shape != shapes[0] for shape in shapes):
            raise OcrOmissionError(
                "The outputs do not pair with the same documents. Give each a folder of its own, "
                "apart from the pages, with a file for each document."
            )
        if to:
            refuse_uncopyable(outputs, inputs, Path(to))
        batch.start(inputs)
        deque(batch.check(progress=progress), maxlen=0)
        comparison = ranked({str(output): batch.result(n) for n, output in enumerate(outputs)})
        if not comparison.pages:
            first = comparison.outputs[0].result.pages[0]
            raise OcrOmissionError(f"No page could be checked. {first.source}: {first.reason}")
        comparison = replace(comparison, picks=_picks(batch, comparison, outputs, to))
        if batch.writer:
            request = Request(tuple(paths), None, None, batch.options)
            batch.writer.write_comparison(comparison, request)
    return comparison


def _picks(
    batch: Batch, comparison: CompareResult, outputs: Sequence[Path], to: AnyPath | None
) -> tuple[Pick, ...]:
    names = [str(output) for output in outputs]
    ranking = [each.name for each in comparison.outputs]
    picks = [
        picked(dict(zip(names, document, strict=True)), ranking, batch.options.fail_on)
        for document in zip(*batch.pages, strict=True)
    ]
    if not to:
        return tuple(picks)
    positions = [None if pick.output is None else names.index(pick.output) for pick in picks]
    copied = copy_picked(outputs, batch.inputs, positions, Path(to))
    return tuple(replace(pick, files=files) for pick, files in zip(picks, copied, strict=True))
