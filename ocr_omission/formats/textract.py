"""Amazon Textract: its text, document, expense, identity and lending analyses."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict
from pydantic.alias_generators import to_pascal

from ocr_omission.formats._json import Model, Number, first_has_key, has_key, unfinished
from ocr_omission.formats.page_output import PageOutput, outlined
from ocr_omission.model.page import Block

NAME = "Textract"


class _Model(Model):
    model_config = ConfigDict(alias_generator=to_pascal)


class _Point(_Model):
    x: Number = 0
    y: Number = 0


class _Box(_Model):
    left: Number = 0
    top: Number = 0
    width: Number = 0
    height: Number = 0


class _Geometry(_Model):
    bounding_box: _Box = _Box()
    polygon: list[_Point] = []


class _Detection(_Model):
    text: str = ""
    confidence: Number | None = None
    geometry: _Geometry = _Geometry()


class _Block(_Detection):
    block_type: str
    page: int | None = None


class _Field(_Model):
    """Of an expense, or of a lending document."""

    page_number: int | None = None
    label_detection: _Detection = _Detection()
    value_detection: _Detection = _Detection()
    key_detection: _Detection = _Detection()
    value_detections: list[_Detection] = []

    def blocks(self) -> list[_Block]:
        parts = (
            self.label_detection,
            self.key_detection,
            self.value_detection,
            *self.value_detections,
        )
        return [
            _Block(block_type="WORD", page=self.page_number, **dict(part))
            for part in parts
            if part.text
        ]


class _LineItem(_Model):
    line_item_expense_fields: list[_Field] = []


class _LineItems(_Model):
    line_items: list[_LineItem] = []


class _Document(_Model):
    blocks: list[_Block] = []
    summary_fields: list[_Field] = []
    line_item_groups: list[_LineItems] = []
    lending_fields: list[_Field] = []

    def all_blocks(self) -> list[_Block]:
        """Its fields are all the text there is, unless it has blocks."""
        items = (item for group in self.line_item_groups for item in group.line_items)
        fields = [*self.summary_fields, *self.lending_fields]
        fields += [field for item in items for field in item.line_item_expense_fields]
        return self.blocks or [block for field in fields for block in field.blocks()]


class _LendingPage(_Model):
    page: int
    extractions: list[dict[str, _Document | None]] = []

    def all_blocks(self) -> list[_Block]:
        documents = (each for kinds in self.extractions for each in kinds.values() if each)
        blocks = [_Block(block_type="PAGE"), *(b for each in documents for b in each.all_blocks())]
        return [block.model_copy(update={"page": self.page}) for block in blocks]


class _Warning(_Model):
    error_code: str = ""
    pages: list[int] = []


class _Reply(_Model):
    blocks: list[_Block] = []
    expense_documents: list[_Document] = []
    identity_documents: list[_Document] = []
    results: list[_LendingPage] = []
    warnings: list[_Warning] = []
    job_status: str = "SUCCEEDED"
    status_message: str = ""
    next_token: str = ""


def recognises(data: Any) -> bool:
    keys = ("Blocks", "JobStatus", "ExpenseDocuments", "IdentityDocuments")
    return has_key(data, *keys) or first_has_key(data, "Results", "Extractions")


def read(data: Any) -> Iterator[PageOutput]:
    reply = _Reply.model_validate(data)
    if reply.job_status not in ("SUCCEEDED", "PARTIAL_SUCCESS"):
        raise unfinished(reply.job_status, reply.status_message)
    parts: list[_Document | _LendingPage] = [*reply.expense_documents, *reply.identity_documents]
    parts += reply.results
    failed = {page: warning.error_code for warning in reply.warnings for page in warning.pages}
    pages: dict[int, list[_Block]] = {page: [] for page in failed}
    current = 0
    for block in reply.blocks + [block for part in parts for block in part.all_blocks()]:
        # Without `Page`, each PAGE block opens the next one.
        current = block.page or (current + 1 if block.block_type == "PAGE" else current or 1)
        pages.setdefault(current, []).append(block)
    for number, blocks in sorted(pages.items()) or [(1, [])]:
        continued = bool(reply.next_token) and number == max(pages, default=1)
        words = [block for block in blocks if block.block_type == "WORD"]
        if number in failed and not words:
            yield PageOutput(number=number, error=f"holds an error, not a result: {failed[number]}")
            continue
        # A page's words may follow its lines in the next reply.
        lines = [block for block in blocks if block.block_type == "LINE" and not continued]
        placed = tuple(map(_word, words or lines))
        yield PageOutput(placed, (1, 1), "fraction", number=number, continued=continued)


def _word(block: _Block) -> Block:
    confidence = None if block.confidence is None else block.confidence / 100
    if polygon := block.geometry.polygon:
        return outlined(block.text, [(p.x, p.y) for p in polygon], confidence)
    box = block.geometry.bounding_box
    right, bottom = box.left + box.width, box.top + box.height
    return Block(block.text, (box.left, box.top, right, bottom), confidence)
