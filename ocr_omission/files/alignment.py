"""Lay an output on its page, or say why it does not belong there."""

from collections.abc import Sequence

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files import fit
from ocr_omission.files.frames import Frame, frames_for, same_shape, sheet
from ocr_omission.files.misfit import find_correction
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.page import Block, Page
from ocr_omission.reader.networks import read_line

# Shares of the boxes. By chance, under a fifth are snug.
_PLAINLY_SNUG = 0.75
_SNUG = 0.5
_ENCLOSING = 0.75
_CONFIRMED = 0.4
_INKED = 0.9
_FEW_BLOCKS = 16
_FEW_CHARACTERS = 30


class MisalignedError(OcrOmissionError):
    """The boxes do not fit the ink. `blocks` are where they fell."""

    def __init__(self, reason: str, blocks: Sequence[Block] = (), *, proven: bool) -> None:
        super().__init__(reason)
        self.blocks = blocks
        self.proven = proven
        """The file's page size, or a correction that fits, shows the cause."""


def place(output: PageOutput, page: Page) -> list[Block]:
    """The output's blocks with text, in the page's pixels. Raises MisalignedError."""
    blocks = [block for block in output.blocks if block.has_text]
    if not blocks:
        return []
    grey, sample = page.grey(), fit.sample(blocks)
    stated = frames_for(output, page)
    # A page size can be wrong while the boxes are right.
    frames = stated or [Frame(sheet(page, output.turned), output.turned)]
    frame = frames[0]
    if len(frames) > 1:
        frame = max(frames, key=lambda frame: fit.snug_share(grey, frame.onto(page, sample)))
    if _fits(grey, frame.onto(page, sample)):
        return frame.onto(page, blocks)

    assumed = frame if stated or not output.size else Frame(output.size, output.turned)
    correction = find_correction(page, sample, assumed)
    if correction and page.from_pdf and not output.size:
        # A PDF has no pixels of its own, so any resolution is as right as another.
        rescaled = correction.frame.turned == frame.turned and not any(correction.shift)
        if rescaled and _fits(grey, correction.frame.onto(page, sample)):
            return correction.frame.onto(page, blocks)
    if output.loose and stated and not correction:
        inked = sum(fit.has_ink(grey, block) for block in frame.onto(page, sample))
        if inked >= _INKED * len(sample):
            return frame.onto(page, blocks)
    if not stated:
        reason = _other_shape(assumed, page)
    elif correction:
        reason = correction.cause(page, assumed)
    else:
        reason = _other_page(frame.onto(page, sample), page)
    reason = f"{reason} {output.caveat}" if output.caveat else reason
    proven = bool(correction or not stated or output.caveat)
    raise MisalignedError(reason, frame.onto(page, blocks), proven=proven)


def _fits(grey: fit.Pixels, sample: Sequence[Block]) -> bool:
    few = fit.sample(sample, _FEW_BLOCKS)
    if fit.snug_share(grey, few) >= _PLAINLY_SNUG or fit.snug_share(grey, sample) >= _SNUG:
        return True
    if sum(fit.encloses_ink(grey, block) for block in sample) >= _ENCLOSING * len(sample):
        return True
    if sum(len(block.text) for block in sample) < _FEW_CHARACTERS:
        # Too little was read to tell poor OCR from misplaced boxes.
        return 2 * sum(fit.has_ink(grey, block) for block in sample) > len(sample)
    # Some engines place their words carelessly, as Tesseract does in Chinese.
    confirmed = sum(fit.is_snug(grey, block) or _reads_alike(grey, block) for block in few)
    return confirmed >= _CONFIRMED * len(few)


def _reads_alike(grey: fit.Pixels, block: Block) -> bool:
    if not fit.has_ink(grey, block):
        return False
    seen = default_process(read_line(fit.patch(grey, block, line=32, margin=5)).text)
    return fuzz.ratio(seen, default_process(block.text)) >= 50 and bool(seen)


def _other_shape(frame: Frame, page: Page) -> str:
    width, height = frame.size
    turned = same_shape(frame.size, sheet(page, frame.turned + 90))
    return (
        f"The output is for a page of {width:g} x {height:g}, and this one is "
        f"{page.width} x {page.height} px: the OCR read "
        + ("a rotated copy." if turned else "another page, or a cropped copy.")
    )


def _other_page(sample: Sequence[Block], page: Page) -> str:
    if 4 * sum(b.box[0] > page.width or b.box[1] > page.height for b in sample) > len(sample):
        return "Many boxes lie off the page: the output is for another page or a larger scale."
    return (
        "The boxes do not sit on the text: the output is probably for another page, "
        "or for a straightened or rotated copy."
    )
