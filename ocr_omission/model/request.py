"""What `check` was asked to do."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.finding import ROLES, STRUCTURAL, Kind, Role

_IGNORABLE: tuple[Role | Kind, ...] = (*ROLES, *STRUCTURAL)


@dataclass(frozen=True, slots=True)
class Mode:
    """What is read, which judges run, and what is left out of the result."""

    thorough: bool = False
    verify: bool = True
    ignore: frozenset[Role | Kind] = frozenset()
    accept: frozenset[str] = frozenset()
    """The ids of findings that a baseline knows."""

    @property
    def reads_inside_boxes(self) -> bool:
        return self.thorough or self.verify


@dataclass(frozen=True, slots=True)
class Request:
    pages: tuple[Path, ...]
    ocr: Path | None
    engine: str | None
    mode: Mode


def ignorable(names: str | Iterable[str]) -> frozenset[Role | Kind]:
    """From "margin,figure", or from a list of such."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    named = set(text.lower().replace(",", " ").split())
    if unknown := sorted(named - set(_IGNORABLE)):
        raise OcrOmissionError(
            f"Unknown role or kind '{unknown[0]}'. Choose from: {', '.join(_IGNORABLE)}."
        )
    return frozenset(name for name in _IGNORABLE if name in named)
