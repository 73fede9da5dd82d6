"""What the terminal and the report both say about a batch."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ocr_omission.model.finding import Kind, Role
from ocr_omission.model.result import PageResult


def unchecked_by_reason(pages: Iterable[PageResult]) -> dict[tuple[str, str], list[PageResult]]:
    """By file and reason, so that one fault in a file of many pages is told once."""
    alike = defaultdict(list)
    for page in pages:
        if page.status != "checked":
            alike[page.source, page.reason or ""].append(page)
    return dict(alike)


def ignored_by_role(pages: Iterable[PageResult]) -> Counter[Role | Kind]:
    return sum((Counter(page.ignored) for page in pages), Counter())
