"""The parts of one page that are not body."""

from dataclasses import dataclass

from ocr_omission.model.boxes import covered_share, overlap
from ocr_omission.model.finding import Role
from ocr_omission.model.page import Box

_WITHIN = 0.6


@dataclass(frozen=True)
class Layout:
    margins: tuple[Box, ...] = ()
    figures: tuple[Box, ...] = ()
    formulas: tuple[Box, ...] = ()
    content: tuple[Box, ...] = ()
    """Prose, captions and a table's cells that lie within a figure's box."""

    def role_of(self, box: Box | None) -> Role:
        if box is None:
            return "body"
        if self.margins and covered_share(box, self.margins) > _WITHIN:
            return "margin"
        if self.figures and covered_share(box, self.figures) > _WITHIN:
            return "body" if any(overlap(box, text) > 0.5 for text in self.content) else "figure"
        if self.formulas and covered_share(box, self.formulas) > _WITHIN:
            return "formula"
        return "body"
