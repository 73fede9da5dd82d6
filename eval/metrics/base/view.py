"""What a probe sees of a page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from eval.corpora import Corpus, LabelledPage
    from ocr_omission.decode.sources import PageSource
    from ocr_omission.engines.base import Engine
    from ocr_omission.model.page import OutputBlock, Page

T = TypeVar("T")


@dataclass
class View:
    """A page, its labels and its output. Pixels are decoded only if a probe looks at them."""

    labels: LabelledPage
    corpus: type[Corpus]
    engine: Engine | None = None
    """Reads the page, unless its output came with the labels or from the cache."""
    cached_blocks: list[OutputBlock] | None = None
    _done: dict[object, Any] = field(default_factory=dict)

    @property
    def source(self) -> PageSource:
        return self.labels.source

    @cached_property
    def page(self) -> Page:
        return self.source.load()

    @cached_property
    def blocks(self) -> list[OutputBlock]:
        if self.engine is None:
            return list(self.labels.output.blocks) if self.labels.output else []
        return self.engine.read(self.page) if self.cached_blocks is None else self.cached_blocks

    @property
    def text(self) -> str:
        """The output as it was written, or else a line for each block."""
        if self.labels.output and self.labels.output.text is not None:
            return self.labels.output.text
        return "\n".join(block.text for block in self.blocks)

    def once(self, work: Callable[[View], T]) -> T:
        """Return `work(self)`, computed only once for all the probes on this page."""
        if work not in self._done:
            self._done[work] = work(self)
        return cast("T", self._done[work])
