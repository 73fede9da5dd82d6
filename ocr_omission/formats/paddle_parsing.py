"""PP-StructureV3 and PaddleOCR-VL. Their result is `parsing_res_list`, and not the raw OCR pass."""

from collections.abc import Iterator
from typing import Any

from ocr_omission.formats._json import Model, has_key
from ocr_omission.formats.paddleocr3 import unwrapped
from ocr_omission.formats.page_output import PageOutput, marked_up

NAME = "PP-StructureV3 or PaddleOCR-VL"
_FORMULAS = ("formula", "display_formula", "inline_formula")


class _Block(Model):
    block_label: str = ""
    block_content: str

    def markdown(self) -> str:
        bare = self.block_label in _FORMULAS and "$$" not in self.block_content
        return (
            f"$${self.block_content.strip('$ ')}$$"
            if bare and self.block_content
            else self.block_content
        )


class _Result(Model):
    page_index: int | None = None
    parsing_res_list: list[_Block]


def recognises(data: Any) -> bool:
    return has_key(unwrapped(data), "parsing_res_list")


def read(data: Any) -> Iterator[PageOutput]:
    """As text: a paragraph's or a table's box would hide whatever is lost inside it."""
    result = _Result.model_validate(unwrapped(data))
    text = "\n\n".join(block.markdown() for block in result.parsing_res_list)
    yield marked_up(text, number=None if result.page_index is None else result.page_index + 1)
