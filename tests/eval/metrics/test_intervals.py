from math import sqrt

import pytest

from eval.metrics.base import Rows, intervals
from eval.stored.values import wilson


def test_wilson_interval_of_the_article():
    assert wilson(38, 491) == pytest.approx((0.0569, 0.1044), abs=1e-4)


def test_losses_that_share_a_document_widen_the_interval():
    lost = [True] * 10 + [False] * 90
    apart = intervals.rate(lost, 1, [str(n) for n in range(100)])
    together = intervals.rate(lost, 1, [str(n // 10) for n in range(100)])
    assert (apart.count, apart.total, apart.method) == (10, 100, "bootstrap")
    assert apart.bounds == pytest.approx((0.045, 0.16), abs=0.011)
    assert together.bounds == (0, 0.3)
    assert together == intervals.rate(lost, 1, [str(n // 10) for n in range(100)])


@pytest.mark.parametrize("lost", [[False] * 20, [True, False]])
def test_no_losses_or_few_documents_do_not_give_certainty(lost):
    rate = intervals.rate(lost, 1, [str(n) for n in range(len(lost))])
    assert rate.method == "wilson"
    assert rate.bounds[1] > 0.1


def test_point_biserial():
    found = intervals.point_biserial([1, 2, 3, 4], [0, 0, 1, 1], list("abcd"))
    assert found.value == pytest.approx(2 / sqrt(5), abs=1e-6)


def test_auc_counts_a_tie_as_half():
    assert intervals.auc([1, 2, 2, 3], [0, 0, 1, 1], list("abcd")).value == 3.5 / 4


def test_what_cannot_be_computed_has_a_reason():
    estimates = [
        intervals.rate([], 1, []),
        intervals.mean([], []),
        intervals.auc([1, 2], [1, 1], list("ab")),
        intervals.point_biserial([0.1] * 3, [0, 1, 1], list("abc")),
        intervals.point_biserial([1, 2], [0, 0], list("ab")),
    ]
    assert [(e.number, bool(e.reason)) for e in estimates] == [(None, True)] * 5


def test_undecided_rows_are_counted_apart():
    rate = Rows([True, False, None, None, True], list("abcde")).share(bool, lambda row: row is None)
    assert (rate.count, rate.total, rate.undecided) == (2, 3, 2)
