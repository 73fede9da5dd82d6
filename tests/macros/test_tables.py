import re

from eval.metrics.omission import Omission
from eval.results import load
from eval.stored.values import Rate
from macros.context import Context
from macros.labels import Labels
from macros.tables import table


def test_a_rate_shows_its_undecided_cases(repo):
    results = load(repo / "content")
    omission = Omission(not_found=Rate(count=1, total=4, undecided=43))
    results.studies["sample"] = results.study("sample").model_copy(update={"omission": omission})
    shown = table(Context(results, Labels(), "en"), {"omission_rate": "Lost"}, ["sample"])
    assert "25.0% 43 more undecided" in re.sub("<.*?>", "", shown)
    assert results.figure("sample.omission_rate.undecided").value == 43


def test_listed_figures_head_their_own_columns(repo):
    context = Context(load(repo / "content"), Labels(), "en")
    assert "| Study | Omission rate |" in table(context, ["omission_rate"], ["sample"])
