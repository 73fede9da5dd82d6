"""What each metric stores: its table, its figures and the columns of its records. Internal.

A site build reads these, and none of the code in `eval.metrics` that fills them.
"""

import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from eval.stored.base import MetricTable


@cache
def metric_tables() -> dict[str, type[MetricTable]]:
    """Every table in this folder that no other extends. `ZoneInk` is the metric `zone_ink`."""
    modules = [import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__)]
    tables = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, MetricTable)
    ]
    extended = {base for table in tables for base in table.__bases__}
    return {
        re.sub(r"(?<=.)(?=[A-Z])", "_", table.__name__).lower(): table
        for table in tables
        if table not in extended
    }
