"""What metrics are made of."""

from eval.metrics.base.metric import Metric
from eval.metrics.base.probe import Probe
from eval.metrics.base.records import PageRecord, Records, Rows
from eval.metrics.base.view import View
from eval.stored.base import Parameters, Row, Share
from eval.stored.values import Estimate, Rate

__all__ = [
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
    "View",
]
