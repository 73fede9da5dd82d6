"""`check` against tagged numbers: on an engine's real errors, and on seeded edits."""

from collections.abc import Iterator

from pydantic import NonNegativeInt

from eval.stored.base import MetricTable, Row, column
from eval.stored.values import Entry, Estimate, Rate


class ErrorRow(Row):
    right_numbers: int = column(zh="引擎读对的数字", en="Numbers that the engine has right")
    right_accused: int = column(zh="其中被报为 changed 的", en="Of these, reported as changed")
    wrong_numbers: int = column(zh="引擎读错的数字", en="Numbers that the engine has wrong")
    wrong_found: int = column(
        zh="其中被报为 changed 或 text 的", en="Of these, reported as changed or as lost text"
    )
    wrong_changed: int = column(
        zh="读错且被报为 changed 的数字", en="Wrong numbers that are reported as changed"
    )
    right_as_lost: int = column(
        zh="读对却被报为 text 的数字", en="Right numbers reported as lost text"
    )
    repairs: int = column(zh="repair 改写的数字", en="Numbers that repair would rewrite")
    wrong_repairs: int = column(zh="其中改写后不对的", en="Of these, with a wrong value afterwards")
    unsure_numbers: int = column(
        zh="没有框或无法判定对错的数字", en="Numbers without a box, or that cannot be judged"
    )


class Verify(MetricTable):
    current_version = 3

    pages: NonNegativeInt
    recall: Rate
    """Wrong numbers that a `changed` or `text` finding lies on."""
    as_changed: Rate
    false_changed: Rate
    """Right numbers that a `changed` finding lies on."""
    unsure: NonNegativeInt
    accused: Rate | None = None
    """Right numbers that a `changed` or `text` finding lies on."""
    wrong_repairs: Rate | None = None

    def figures(self) -> Iterator[Entry]:
        yield "verify.pages", self.pages, "count"
        yield "verify.wrong", self.recall.total, "count"
        yield "verify.found", self.recall.count, "count"
        yield "verify.recall", self.recall, "whole_percent"
        yield "verify.as_changed", self.as_changed, "whole_percent"
        yield "verify.right", self.false_changed.total, "count"
        yield "verify.false_changed", self.false_changed.count, "count"
        yield "verify.false_per_thousand", per_thousand(self.false_changed), "short_score"
        yield "verify.unsure", self.unsure, "count"
        yield "verify.accused", self.accused and self.accused.count, "count"
        yield "verify.repairs", self.wrong_repairs and self.wrong_repairs.total, "count"
        yield "verify.wrong_repairs", self.wrong_repairs and self.wrong_repairs.count, "count"


class EditRow(Row):
    edits: str = column(zh="所作的改动", en="The kinds of edit that were made")
    edits_found: str = column(zh="被发现的改动", en="The kinds of edit that were found")
    kept_numbers: int = column(
        zh="只换了写法的文本中的数字", en="Numbers in a text that only writes them another way"
    )
    kept_accused: int = column(zh="其中被报为 changed 的", en="Of these, reported as changed")
    edits_repaired: int = column(
        zh="repair 改写的错数", en="Wrong numbers that repair would rewrite"
    )
    edits_misrepaired: int = column(zh="其中改写后仍不对的", en="Of these, still wrong afterwards")
    needless_findings: int = column(zh="该文本上的全部发现", en="Findings of any kind on that text")


class VerifyEdits(MetricTable):
    current_version = 3

    pages: NonNegativeInt
    recall: Rate
    """Wrong numbers that a `changed` finding lies on."""
    invented: Rate
    by_kind: dict[str, Rate]
    false_changed: Rate
    false_per_page: Estimate
    """Findings of any kind on a text that has every word and value of the page."""
    wrong_repairs: Rate | None = None

    def figures(self) -> Iterator[Entry]:
        yield "edits.pages", self.pages, "count"
        yield "edits.wrong", self.recall.total, "count"
        yield "edits.recall", self.recall, "whole_percent"
        yield "edits.invented", self.invented, "whole_percent"
        yield "edits.right", self.false_changed.total, "count"
        yield "edits.false_changed", self.false_changed.count, "count"
        yield "edits.false_per_thousand", per_thousand(self.false_changed), "short_score"
        yield "edits.false_per_page", self.false_per_page, "short_score"
        yield "edits.repairs", self.wrong_repairs and self.wrong_repairs.total, "count"
        yield "edits.wrong_repairs", self.wrong_repairs and self.wrong_repairs.count, "count"
        for kind, rate in self.by_kind.items():
            yield f"edits.recall.{kind}", rate, "whole_percent"


class MeaningRow(Row):
    faults: str = column(zh="植入的各类错误", en="The kinds of fault that were seeded")
    faults_found: str = column(zh="被发现的各类错误", en="The kinds of fault that were found")
    true_words: int = column(zh="真实文本的词数", en="Words of the true text")
    false_findings: int = column(zh="真实文本上的发现数", en="Findings on the true text")


class Meaning(MetricTable):
    current_version = 2

    pages: NonNegativeInt
    recall: Rate
    by_kind: dict[str, Rate]
    false: Rate
    """Findings on the true text, of its words."""

    def figures(self) -> Iterator[Entry]:
        yield "meaning.pages", self.pages, "count"
        yield "meaning.faults", self.recall.total, "count"
        yield "meaning.recall", self.recall, "whole_percent"
        yield "meaning.words", self.false.total, "count"
        yield "meaning.false", self.false.count, "count"
        for kind, rate in self.by_kind.items():
            yield f"meaning.recall.{kind}", rate, "whole_percent"


def per_thousand(rate: Rate) -> float | None:
    return None if rate.number is None else 1000 * rate.number
