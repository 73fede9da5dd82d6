"""What metrics are made of."""

from eval.metrics.base.metric import Metric, Siblings
from eval.metrics.base.probe import Probe
from eval.metrics.base.records import PageRecord, Records, Rows
from eval.metrics.base.row import Row, column
from eval.metrics.base.view import View
from eval.stored.parameters import Parameters, Share
from eval.stored.values import Entry, Estimate, Rate, Style, Table

__all__ = [
    "Entry",
    "Estimate",
    "Metric",
    "PageRecord",
    "Parameters",
    "Probe",
    "Rate",
    "Records",
    "Row",
    "Rows",
    "Share",
    "Siblings",
    "Style",
    "Table",
    "View",
    "column",
]
