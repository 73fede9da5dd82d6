"""What is looked for in the output."""

from dataclasses import dataclass

from ocr_omission.model.page import Box


@dataclass(frozen=True)
class Fact:
    """A value that the page is known to show."""

    value: str
    kind: str = ""
    box: Box | None = None
    context: str = ""
    """The text around it, for facts that have no place."""
    contradicted: bool = False
    """The data set's own transcription says something else."""
