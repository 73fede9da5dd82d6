import numpy as np
import pytest

from eval.metrics.calibration import bin_of, lowest_safe_threshold
from eval.metrics.helpers import ink_masks as masks
from eval.metrics.helpers.layout import is_unfilled
from eval.metrics.helpers.ranking import sent_to_review
from eval.metrics.quality import is_garbled, quality_score
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

BOX = Box(0, 0, 10, 10)


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("净利润：５元。", False),
        ("été €5", False),
        ("caf\ufffd", True),
        ("cafÃ©", True),
        ("▒▒a", True),
    ],
)
def test_garbled(text, garbled):
    assert is_garbled(text) is garbled


def test_quality_score():
    blocks = [OutputBlock(text, BOX, 0.8) for text in ("a", "b", "\ufffd", " ")]
    assert quality_score(blocks) == pytest.approx(0.45 * 3 / 4 + 0.25 + 0.15 * 3 / 4 + 0.15 * 0.8)
    assert quality_score([]) == 0


def test_a_bin_holds_its_lower_edge_and_the_top_one_holds_one():
    assert list(map(bin_of, [0, 0.49, 0.5, 0.95, 0.989, 0.99, 1])) == [0, 0, 1, 4, 4, 5, 5]


def test_the_threshold_needs_enough_facts_above_it():
    assert lowest_safe_threshold([0.6] * 5 + [0.9] * 30, [False] * 5 + [True] * 30) == 0.9
    assert lowest_safe_threshold([0.6] * 5 + [0.9] * 29, [False] * 5 + [True] * 29) is None
    assert lowest_safe_threshold([0.6] * 2 + [0.9] * 38, [False] * 2 + [True] * 38) == 0.6


def two_squares():
    grey = np.full((100, 100), 255, np.uint8)
    grey[10:20, 10:20] = grey[60:70, 60:90] = 0
    return masks.ink_mask(grey)


@pytest.mark.parametrize(
    ("block", "grow", "ratio"),
    [
        (OutputBlock("a", Box(10, 10, 20, 20)), 4, 300 / 400),
        (OutputBlock("a", Box(10, 10, 16, 20)), 4, 300 / 400),
        (OutputBlock("a", Box(10, 10, 16, 20)), 2, 320 / 400),
        (OutputBlock(" ", Box(10, 10, 20, 20)), 4, 1),
        (OutputBlock("a", Box(-50, -50, -20, -20)), 4, 1),
    ],
)
def test_uncovered_ink_ratio(block, grow, ratio):
    ink = two_squares()
    assert masks.uncovered_ink_ratio(ink, masks.uncovered_ink(ink, [block], grow)) == ratio


def test_a_blank_page_has_no_ink():
    ink = masks.ink_mask(np.full((9, 9), 200, np.uint8))
    assert masks.uncovered_ink_ratio(ink, ink) == 0


def test_zone_densities():
    assert masks.zone_densities(two_squares(), [Box(50, 50, 100, 100)]) == (300 / 2500, 100 / 7500)
    assert masks.zone_densities(two_squares(), []) is None


def test_overlapping_blocks_fill_a_region_once():
    twice = [OutputBlock("a", Box(0, 0, 4, 10))] * 2
    assert is_unfilled(BOX, twice)
    assert not is_unfilled(BOX, [OutputBlock("a", Box(0, 0, 5, 10))])


def test_the_most_suspect_tenth_goes_to_review():
    assert list(np.flatnonzero(sent_to_review([*range(19), -1]))) == [17, 18]
