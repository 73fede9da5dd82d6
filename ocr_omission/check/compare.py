"""`compare`: which of several outputs suits these pages."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ocr_omission.check.batch import Batch
from ocr_omission.check.scheduling import Progress
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.model.options import Options
from ocr_omission.views.comparison import CompareResult, ranked


def compare_pages(
    pages: AnyPath | Iterable[AnyPath],
    *,
    ocr: Iterable[AnyPath],
    progress: Progress | None = None,
    **options: Any,
) -> CompareResult:
    """Read the pages once, and rank the outputs. The options are as for `check_pages`."""
    paths, outputs = as_paths(pages), as_paths(ocr)
    if len({output.resolve() for output in outputs}) < max(2, len(outputs)):
        raise CallError("Give two or more outputs to compare, each once: --ocr A --ocr B.")
    with Batch(Options.of(**options)) as batch:
        inputs = [gather(paths, output, encoding=batch.options.encoding) for output in outputs]
        shapes = [[document.pages for document in each.documents] for each in inputs]
        if any(shape != shapes[0] for shape in shapes):
            raise OcrOmissionError(
                "The outputs do not pair with the same documents. Give each a folder of its own, "
                "apart from the pages, with a file for each document."
            )
        batch.start(inputs)
        deque(batch.check(progress=progress), maxlen=0)
        comparison = ranked({str(output): batch.result(n) for n, output in enumerate(outputs)})
        if not comparison.pages:
            first = comparison.outputs[0].result.pages[0]
            raise OcrOmissionError(f"No page could be checked. {first.source}: {first.reason}")
        if batch.writer:
            batch.writer.write_comparison(comparison)
    return comparison
