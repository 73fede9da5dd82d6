"""Scores a parser's Markdown or HTML against labelled tables.

It uses the labels alone, and shares no code with `check`, which it is used to judge.
"""

from eval.corpora.table_scoring.classes import Score, score_table
from eval.corpora.table_scoring.labels import LabelledCell, LabelledTable
from eval.corpora.table_scoring.lookup import look_up
from eval.corpora.table_scoring.output import ParsedOutput

__all__ = ["LabelledCell", "LabelledTable", "ParsedOutput", "Score", "look_up", "score_table"]
