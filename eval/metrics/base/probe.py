"""A probe looks at one page, in a worker, and gives typed columns of the records."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from eval.metrics.base.row import Row
from eval.stored.parameters import Parameters

if TYPE_CHECKING:
    from eval.metrics.base.view import View

R = TypeVar("R", bound=Row)


@dataclass(frozen=True, eq=False)
class Probe(Generic[R]):
    row: type[R]
    observe: Callable[[View], R]
    code: tuple[str, ...] = ()
    """Files or folders besides its own whose edits must not be masked by the cache."""
    held_out_only: bool = False
    """For what was tuned on the other pages."""
    parameters: Parameters = field(default_factory=dict)
    versions: Callable[[], dict[str, str]] = dict
    """Of the libraries that it alone needs. Raises UnavailableError if one is missing."""

    @property
    def name(self) -> str:
        return f"{self.row.__module__}.{self.row.__name__}"
