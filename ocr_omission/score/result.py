"""What `score` returns: each fact's outcome, and the rates that follow."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ocr_omission.decode.sources import PageSource
from ocr_omission.score.bootstrap import Share, pooled_share
from ocr_omission.score.constants import BOOTSTRAP_MIN_DOCUMENTS, OUTCOMES, SILENT_OUTCOMES, Outcome
from ocr_omission.score.match import fold
from ocr_omission.score.table import FactRow

_JSON_FORMAT = 1
_FACT_KEYS = ("page", "value", "kind", "outcome", "nearest")
_LOST = [outcome for outcome in OUTCOMES if outcome != "found"]


@dataclass(frozen=True)
class ScoredFact:
    """As in the table, with one spelling for each `kind`. `nearest` is the closest text read."""

    page: str
    value: str
    kind: str | None
    outcome: Outcome
    nearest: str
    first_page: PageSource = field(repr=False)


@dataclass(frozen=True)
class ScoreResult:
    facts: Sequence[ScoredFact]
    not_counted: Sequence[FactRow]
    """Values with no letter or digit, such as a bare $, which the matching rule cannot see."""

    def omission_rate(self) -> Share:
        return self._rate(_LOST)

    def silent_loss_rate(self) -> Share:
        return self._rate(SILENT_OUTCOMES)

    def outcomes(self) -> dict[str, int]:
        counts = Counter(fact.outcome for fact in self.facts)
        return {outcome: counts[outcome] for outcome in OUTCOMES if outcome != "label"}

    def by_kind(self) -> dict[str, "ScoreResult"]:
        kinds = defaultdict(list)
        for fact in self.facts:
            kinds[fold(fact.kind or "")].append(fact)
        return {kind: ScoreResult(facts, ()) for kind, facts in sorted(kinds.items()) if kind}

    def to_json(self) -> str:
        summary = {
            **self._rates(),
            "outcomes": self.outcomes(),
            "kinds": {kind: score._rates() for kind, score in self.by_kind().items()},
            "not_counted": [row.fact.value for row in self.not_counted],
        }
        facts = [{key: getattr(fact, key) for key in _FACT_KEYS} for fact in self.facts]
        return json.dumps({"format": _JSON_FORMAT, "facts": facts, "summary": summary}, indent=1)

    def _rates(self) -> dict[str, object]:
        rates = {"omission": self.omission_rate(), "silent_loss": self.silent_loss_rate()}
        return {"facts": len(self.facts)} | {
            name: {"count": r.count, "rate": r.rate, "interval": r.interval, "method": r.method}
            for name, r in rates.items()
        }

    def _rate(self, outcomes: Collection[str]) -> Share:
        clusters = [fact.first_page.name for fact in self.facts]
        if len(set(clusters)) < BOOTSTRAP_MIN_DOCUMENTS:
            # Too few files to resample; their pages are the next best.
            clusters = [f"{fact.first_page.name}#{fact.first_page.number}" for fact in self.facts]
        return pooled_share([f.outcome in outcomes for f in self.facts], 1, clusters)
