"""The options that `check`, `repair` and `compare` share."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self, get_args

from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.finding import ROLES, STRUCTURAL, Finding, Kind, Role, Severity

_IGNORABLE: tuple[Role | Kind, ...] = (*ROLES, *STRUCTURAL)


@dataclass(frozen=True, slots=True)
class Options:
    """`check_pages` says what each means."""

    thorough: bool = False
    verify: bool = True
    ignore: frozenset[Role | Kind] = frozenset()
    fail_on: Severity = "error"
    max_loss: float = 0.0
    baseline: Path | None = None
    encoding: str | None = None
    report: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    timeout: float = PAGE_SECONDS

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Make them from a caller's keywords, and refuse those that make no sense."""
        if unknown := sorted(given.keys() - {each.name for each in fields(cls)}):
            raise TypeError(f"There is no option '{unknown[0]}'.")
        paths = {name: given.get(name) for name in ("baseline", "report")}
        given |= {name: Path(os.fspath(path)) if path else None for name, path in paths.items()}
        given["ignore"] = _ignorable(given.get("ignore") or ())
        given["fail_on"] = str(given.get("fail_on", "error")).lower().removesuffix("s")
        options = cls(**given)
        if options.fail_on not in get_args(Severity):
            raise CallError(f"Fail on 'error' or on 'warning', not on '{options.fail_on}'.")
        if not 0 <= options.max_loss < 1:
            raise CallError(
                f"max_loss is a share from 0 to 1, such as 0.02, not {options.max_loss}."
            )
        return options

    @property
    def reads_inside_boxes(self) -> bool:
        return self.thorough or self.verify

    def ignores(self, finding: Finding) -> Role | Kind | None:
        """Return the name under which the finding is left out, if it is."""
        return next((name for name in (finding.role, finding.kind) if name in self.ignore), None)


@dataclass(frozen=True, slots=True)
class Request:
    """What a report says of its run."""

    pages: tuple[Path, ...]
    ocr: Path | None
    engine: str | None
    options: Options
    lang: str | None = None


def _ignorable(names: str | Iterable[str]) -> frozenset[Role | Kind]:
    """Read "margin,figure", or a list of such."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    named = set(text.lower().replace(",", " ").split())
    if unknown := sorted(named - set(_IGNORABLE)):
        raise OcrOmissionError(
            f"Unknown role or kind '{unknown[0]}'. Choose from: {', '.join(_IGNORABLE)}."
        )
    return frozenset(name for name in _IGNORABLE if name in named)
