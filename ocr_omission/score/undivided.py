"""One text for many pages. Our own reading of them tells which stretch of it is whose."""

import logging
from collections.abc import Callable, Sequence

from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure
from ocr_omission.score.division import Span, divide
from ocr_omission.score.page_names import Pages

_log = logging.getLogger(__name__)


def stretches(
    pages: Sequence[PageSource],
    text: str,
    groups: Sequence[Pages],
    executor: Executor,
    progress: Callable[[int, int], object],
) -> list[Span] | Failure:
    """For each group, which is some of the pages in a row."""
    if all(len(group) == len(pages) for group in groups):
        return [(0, len(text))] * len(groups)
    _log.info("The text for %s has no page breaks, so its pages are read.", pages[0].name)
    printed = {}
    for source, own in executor.run(_printed_on, ((page, page, None) for page in pages)):
        if isinstance(own, Failure):
            return own
        printed[source] = own
        progress(len(printed), len(pages))
    spans = dict(zip(pages, divide(text, [printed[page] for page in pages]), strict=True))
    if unread := [group[0] for group in groups if not any(printed[page] for page in group)]:
        _log.warning(
            "We read nothing on page %d of %s, so its facts are looked for in all the text that "
            "its neighbours leave. Form feeds between the pages would settle it.",
            unread[0].number,
            unread[0].name,
        )
    return [(spans[group[0]][0], spans[group[-1]][1]) for group in groups]


def _printed_on(source: PageSource, _: None) -> str:
    from ocr_omission.check.survey import Survey

    survey = Survey(source)
    if not survey.own and survey.page.pixels.min() == survey.page.pixels.max():
        return ""
    return "\n".join(line.text for line in survey.reading()).strip()
