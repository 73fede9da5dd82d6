"""The constants that pages and claims name, as the pinned studies were measured with them."""

from functools import cache
from statistics import NormalDist

from eval.metrics import METRICS, parameters_of
from eval.results import constants
from eval.results.migration import FIRST_RELEASE
from eval.results.store import Results, UnknownFigureError
from eval.stored.parameters import Parameter, Share


@cache
def known_constants() -> dict[str, Parameter]:
    """Return every constant's default, which is used when no measured study stores it."""
    bounds = {name.lower(): value for name, value in vars(constants).items() if name.isupper()}
    return FIRST_RELEASE | parameters_of(METRICS) | bounds | {"interval_z": 0.0}


def is_share(name: str) -> bool:
    return isinstance(known_constants().get(name), Share)


def pinned_constant(results: Results, name: str, study: str | None = None) -> Parameter:
    """Return a study's constant or, without `study`, the value that all measured ones share."""
    if name == "interval_z":
        level = pinned_constant(results, "interval_level", study)
        return NormalDist().inv_cdf((1 + float(str(level))) / 2)
    if study:
        return results.study(study).parameters.get(name, known_constants()[name])
    measured = {key: s.parameters for key, s in results.studies.items() if s.origin == "measured"}
    values = {key: method[name] for key, method in measured.items() if name in method}
    first, value = next(iter(values.items()), ("", known_constants()[name]))
    if other := next((key for key in values if values[key] != value), None):
        raise UnknownFigureError(
            f"The studies were measured with different values of {name}: {value} in '{first}', "
            f"{values[other]} in '{other}'. Measure them again with one release, "
            f'or say whose value this is: constant("{name}", "{other}").'
        )
    return value
