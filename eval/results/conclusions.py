"""The first article's conclusions, each tested on a measured study.

A conclusion holds or fails only when the whole interval lies on one side of its bound.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from eval.results import constants
from eval.results.figures import Figure
from eval.results.store import Results

Standing = Literal["holds", "fails", "undecided"]
Test = Callable[[Figure], Standing]


@dataclass(frozen=True)
class Conclusion:
    figure: str
    test: Test


def _above(bound: float) -> Test:
    return lambda figure: _decide(figure, lambda low, _: low > bound, lambda _, high: high < bound)


def _below(bound: float) -> Test:
    return lambda figure: _decide(figure, lambda _, high: high < bound, lambda low, _: low > bound)


def _near(centre: float, reach: float) -> Test:
    least, most = centre - reach, centre + reach
    return lambda figure: _decide(
        figure,
        lambda low, high: least < low and high < most,
        lambda low, high: high < least or low > most,
    )


def _occurs(figure: Figure) -> Standing:
    """Return "holds" if there is any loss. Finding none does not show that none happen."""
    return "holds" if figure.count else "undecided"


def _filled_bins(figure: Figure) -> int:
    bins = figure.study.calibration.bins if figure.study.calibration else []
    enough = figure.study.parameter("threshold_min_facts")
    return sum((row.survival.total or 0) >= enough for row in bins)


def _is_flat(figure: Figure) -> Standing:
    """Test that the curve is flat. That is undecided with fewer than two filled bins."""
    standing = _near(0, constants.FLAT_CURVE)(figure)
    return "undecided" if standing == "holds" and _filled_bins(figure) < 2 else standing


def _is_absent(figure: Figure) -> Standing:
    """Test that no threshold is safe. That is undecided with too few facts to find one."""
    if figure.value is not None:
        return "fails"
    return "holds" if _filled_bins(figure) > 1 else "undecided"


def _is_chance(figure: Figure) -> Standing:
    return _decide(
        figure,
        lambda low, high: low <= 0.5 and high < constants.USEFUL_AUC,
        lambda low, _: low > 0.5,
    )


def _decide(
    figure: Figure, holds: Callable[[float, float], bool], fails: Callable[[float, float], bool]
) -> Standing:
    if figure.interval and holds(*figure.interval):
        return "holds"
    return "fails" if figure.interval and fails(*figure.interval) else "undecided"


CONCLUSIONS: Mapping[str, Conclusion] = {
    "silent_loss": Conclusion("silent_rate", _occurs),
    "mostly_omissions": Conclusion("silent_share", _above(0.5)),
    "near_perfect": Conclusion("quality", _above(constants.NEAR_PERFECT)),
    "no_review": Conclusion("flagged_rate", _below(constants.FEW_FLAGGED)),
    "flat_curve": Conclusion("slope", _is_flat),
    "no_threshold": Conclusion("threshold", _is_absent),
    "confidence_blind": Conclusion("confidence_auc.unboxed", _is_chance),
    "weak_correlation": Conclusion("fact_ink.correlation", _near(0, constants.WEAK_CORRELATION)),
    "confidence_dips": Conclusion("zone_confidence.ratio", _below(1)),
    "denser_in_zones": Conclusion("zone_ink.ratio", _above(1)),
}


def standing(results: Results, conclusion: str, study: str) -> tuple[Standing, Figure] | None:
    """Test a conclusion on a study. Return None if the study lacks the figure that it needs."""
    figure = results.figures(study).get(CONCLUSIONS[conclusion].figure)
    return (CONCLUSIONS[conclusion].test(figure), figure) if figure else None
