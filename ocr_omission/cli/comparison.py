"""The results of `compare`, for a terminal."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from ocr_omission.cli.terminal import console, counted, plain, table
from ocr_omission.views.comparison import CompareResult
from ocr_omission.views.picking import Pick

_LABELS = {
    "words_lost": "Words missing",
    "tables_wrecked": "Tables broken",
    "pages_disordered": "Pages with wrong order",
    "pages_unchecked": "Pages not checked",
}


def show_comparison(result: CompareResult, to: Path | None, report: Path | None) -> None:
    out, outputs = console(), result.outputs
    rows = table("", *(str(rank) for rank in range(1, len(outputs) + 1)))
    rows.add_row("Output", *(plain(each.name, "bold") for each in outputs))
    shares = (
        f"{each.harmed_share:.1%} ({each.interval[0]:.1%}–{each.interval[1]:.1%})"
        for each in outputs
    )
    rows.add_row("Words affected by errors", *shares)
    for name in outputs[0].tallies:
        label = _LABELS.get(name, name.replace("_", " ").capitalize())
        rows.add_row(label, *(f"{each.tallies[name].count:,}" for each in outputs))
    out.print(rows, "")
    size = f"{counted(result.pages, 'page')} with {counted(result.words, 'word')}"
    out.print(f"Compared on {size}, best first, with 95% intervals over {result.resampled}.")
    for better, worse in pairwise(outputs):
        if worse.name in better.tied_with:
            out.print(plain(f"No clear difference between {better.name} and {worse.name}.", "bold"))
    for each in outputs:
        if outlier := each.mostly_from:
            most = f"Most of the affected words in {each.name} ({outlier.share:.0%})"
            out.print(plain(f"{most} are in one document, {outlier.source}."))
    if result.unchecked:
        pages = counted(result.unchecked, "page")
        out.print(plain(f"Left out: {pages} that could not be checked.", "yellow"))
    if to:
        _show_picks(result.picks, to)
    if report:
        out.print(plain(f"Report: {report}"))


def _show_picks(picks: Sequence[Pick], folder: Path) -> None:
    out, rows = console(), table("Document", "Chosen output", "Damage score", "Next best score")
    for pick in picks:
        damages = sorted(each for each in pick.damage.values() if each is not None)
        took = plain(pick.output) if pick.output else plain("nothing", "yellow")
        rows.add_row(plain(pick.source), took, *(f"{each:,}" for each in damages[:2]))
    taken = Counter(pick.output for pick in picks if pick.output)
    copied = f"Copied the output of {counted(taken.total(), 'document')} to {folder}"
    sources = ", ".join(f"{count:,} from {name}" for name, count in taken.most_common())
    out.print()
    out.print(rows, "")
    out.print(plain(f"{copied}: {sources}." if taken else f"{copied}.", "bold"))
