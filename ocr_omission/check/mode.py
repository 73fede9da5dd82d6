"""How closely a page is checked, and what is left out of the result."""

from collections.abc import Iterable
from dataclasses import dataclass

from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.finding import ROLES, Role


@dataclass(frozen=True, slots=True)
class Mode:
    thorough: bool = False
    verify: bool = False
    ignore: frozenset[Role] = frozenset()

    @property
    def reads_inside_boxes(self) -> bool:
        return self.thorough or self.verify


def roles_named(names: str | Iterable[str]) -> frozenset[Role]:
    """From "margin,figure", or from a list of such."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    named = set(text.lower().replace(",", " ").split())
    if unknown := sorted(named - set(ROLES)):
        raise OcrOmissionError(f"Unknown role '{unknown[0]}'. Choose from: {', '.join(ROLES)}.")
    return frozenset(role for role in ROLES if role in named)
