"""What `check` reports: a place where the output differs from the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from ocr_omission.model.boxes import NOWHERE, Box
from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.words import Origin
from ocr_omission.model.words import Role as Role

Kind = Literal["text", "mark", "changed", "invented", "misplaced", "flattened", "disordered"]

STRUCTURAL: tuple[Kind, ...] = ("misplaced", "flattened", "disordered")
Change = Literal["value", "sign", "word", "spelling"]
"""An engine's plain misspelling is counted, and is no finding."""
Severity = Literal["error", "warning"]
ROLES: tuple[Role, ...] = get_args(Role)


_SENTENCE = 10


class Remark(NamedTuple):
    """One sentence that says what is wrong."""

    en: str
    zh: str


@dataclass(frozen=True, slots=True)
class Finding:
    """`score` runs from 0 to 1 and ranks findings of one kind. It is not a probability."""

    box: Box | None
    """None only for invented text whose place is unknown."""
    kind: Kind
    text: str
    """What the page probably says. Empty where we cannot read it."""
    score: float
    role: Role = "body"
    output: str | None = None
    """What the output says instead."""
    change: Change | None = None
    """What is `changed`."""
    words: int = field(default=0, repr=False)
    """How many it is about: of the page or, if they are invented, of the output."""
    severity: Severity = "error"
    """An error changes the page's meaning. A warning is about what parsers drop on purpose."""
    id: str = ""
    """The same from run to run, and after edits elsewhere in the output."""
    at: Origin | None = None
    """Where the output has it, or should."""
    remark: Remark | None = None
    nearby: str = field(default="", repr=False)
    """The output around that place."""
    table: TableShown | None = field(default=None, repr=False, compare=False)
    detail: str = field(default="", repr=False, compare=False)
    """What else sets it apart from another fault in the same place. It is part of the id."""
    parts: Sequence["Finding"] = field(default=(), repr=False, compare=False)
    """Where one cause has damaged several places: each of those."""

    @property
    def place(self) -> Box:
        """The box, or an empty one if there is none."""
        return self.box or NOWHERE

    @property
    def weight(self) -> int:
        """How much it changes, in words. A wrong value or sign counts as a sentence."""
        return max(1, self.words) + _SENTENCE * (self.change in ("value", "sign"))

    def fails(self, fail_on: Severity) -> bool:
        return self.kind != "mark" and self.severity in ("error", fail_on)
