"""Choose an edit for each difference. An edit needs evidence for both its text and its place."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from ocr_omission.judges.findings import Edits
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Edit
from ocr_omission.model.finding import STRUCTURAL
from ocr_omission.model.words import letters_of
from ocr_omission.repair.blocks import block_edit
from ocr_omission.repair.certainty import is_a_poor_scan
from ocr_omission.repair.order import order_edit
from ocr_omission.repair.paragraphs import paragraph_edit
from ocr_omission.repair.passages import is_prose
from ocr_omission.repair.places import is_lost
from ocr_omission.repair.removal import deletion
from ocr_omission.repair.spacing import corrections
from ocr_omission.repair.tables import table_edit
from ocr_omission.repair.words import spelling_edit, words_edit

_MOST_SPARE = 0.5
"""Of the output's words on a page. With more, it may be the output of another page."""


def edits_for(alignment: Alignment, differences: Sequence[Difference]) -> Edits:
    layout, strange = alignment.layout, _pages_of_other_output(alignment)
    is_poor = cache(lambda page: is_a_poor_scan(alignment.pages[page]))
    lacks = cache(lambda number: is_lost(alignment, layout.blocks[number]))
    put_back = cache(lambda number: block_edit(alignment, number))
    rewritten = cache(lambda number: paragraph_edit(alignment, number))
    broken = {layout.block_of(d.ours[0]) for d in differences if d.kind in STRUCTURAL and d.ours}
    rebuilt = cache(lambda number: table_edit(alignment, number, layout.blocks[number] in broken))

    def edit(difference: Difference) -> Edit | None:
        page = alignment.page_of(difference)
        if page in strange or difference.role not in ("body", "hidden"):
            return None
        if difference.kind == "invented":
            return deletion(alignment, difference)
        # Our reading is sure of only some accents, and a page should not end up with half of them.
        if not difference.ours or difference.cause == "accents":
            return None
        if difference.kind == "disordered":
            return order_edit(alignment, difference)
        if difference.change == "spelling":
            return spelling_edit(alignment, difference)
        number = layout.block_number_of(difference.ours[0])
        has_digits = any(not alignment.ours[at].text.isalpha() for at in difference.ours)
        block = layout.blocks[number]
        is_running = is_prose(alignment, block)
        if is_poor(page) and not is_running and (difference.kind == "text" or has_digits):
            return None
        if lacks(number) and (whole := put_back(number)):
            return whole if difference.kind == "text" else None
        if difference.kind in ("text", "changed"):
            if small := words_edit(alignment, difference):
                return small
            if is_running:
                return rewritten(number)
        return rebuilt(number) if block.table and alignment.has_tables else None

    slips = [each for each in corrections(alignment) if alignment.page_of(each[0]) not in strange]
    return [*((difference, edit(difference)) for difference in differences), *slips]


def _pages_of_other_output(alignment: Alignment) -> set[int]:
    """Return the pages whose stretch of the output has little to do with them."""
    shared, spare, page = Counter[int](), Counter[int](), 0
    for at, word in enumerate(alignment.theirs):
        link, letters = alignment.link_of_theirs.get(at), len(letters_of(word.text))
        page = (alignment.ours[link.ours[0]].page or 0) if link else page
        is_real = letters > 3 and word.text.isalpha() and word.style in ("", "code")
        is_other = not link or (link.how == "instead" and word.text.lower() in dictionary())
        (spare if is_other else shared)[page] += letters * is_real
    return {
        page
        for page, count in spare.items()
        if count > max(40, _MOST_SPARE * (count + shared[page]))
    }
