"""What an author must reread after measuring: figures that moved, and claims that broke."""

from collections.abc import Iterator

from eval.results import Results
from eval.results.claims import broken_claims
from eval.results.declarations import REPORTED_SUFFIX


def moved_figures(before: Results, after: Results) -> Iterator[str]:
    """List the figures whose printed text changed."""
    for name in after.studies:
        known = name in before.studies or name + REPORTED_SUFFIX in before.studies
        if not known or before.study(name) == after.study(name):
            continue
        old = {key: figure.text("en") for key, figure in before.figures(name).items()}
        new = {key: figure.text("en") for key, figure in after.figures(name).items()}
        for key, text in old.items():
            if new.get(key) != text:
                yield f"{name}.{key}: {text} -> {new.get(key, 'gone')}"


def newly_broken_claims(before: Results, after: Results) -> Iterator[str]:
    already = {claim.name for claim in broken_claims(before)}
    return (str(claim) for claim in broken_claims(after) if claim.name not in already)
