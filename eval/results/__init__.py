"""Loading and checking the pinned results. A site build imports this, so it must load quickly."""

from eval.results.faults import Fault, ResultsError
from eval.results.figures import Figure
from eval.results.schema import Study
from eval.results.store import Results, UnknownFigureError, load

__all__ = ["Fault", "Figure", "Results", "ResultsError", "Study", "UnknownFigureError", "load"]
