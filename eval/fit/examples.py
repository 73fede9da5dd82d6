"""Turn a labelled page and its output into examples for each of the detector's questions."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from eval.corpora.base import Word, Zone
from eval.fit.network import Example
from eval.metrics.helpers.unread_words import score_marks, score_text
from ocr_omission.model.boxes import Box, covered_share, overlap
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.reader.ink.candidates import Candidate
from ocr_omission.reader.ink.features import Features
from ocr_omission.reader.ink.leftover import Leftover, find_leftover, type_size
from ocr_omission.reader.ink.marks import drawings
from ocr_omission.reader.ink.masks import Rect, scaled
from ocr_omission.reader.ink.text import read_candidates


@dataclass(frozen=True)
class Sample:
    page: Page
    blocks: Sequence[OutputBlock]
    words: Sequence[Word]
    zones: Sequence[Zone] | None = None
    """None where signatures and logos are not labelled."""

    @cached_property
    def leftover(self) -> Leftover:
        grey = self.page.grey()
        return find_leftover(grey, self.blocks, type_size(grey))


def text_examples(
    sample: Sample, worth_reading: Callable[[Features], bool]
) -> Iterator[tuple[Box, Example]]:
    """One for each candidate that the labels can judge. Those not read have only their looks."""
    leftover = sample.leftover
    signatures = [zone.box for zone in sample.zones or () if zone.kind == "signature"]

    def is_labelled(box: Box) -> bool:
        return bool(sample.words) or covered_share(box, signatures) > 0.7

    def note(candidate: Candidate, looks: Features) -> bool:
        seen[candidate.rect] = looks
        return is_labelled(scaled(candidate.rect, leftover.step)) and worth_reading(looks)

    seen: dict[Rect, Features] = {}
    trials = list(read_candidates(leftover, sample.blocks, note))
    seen |= {trial.candidate.rect: trial.features for trial in trials}
    boxes = [scaled(rect, leftover.step) for rect in seen]
    findings = [Finding(box, "text", "", 1) for box in boxes]
    verdicts = score_text(findings, sample.words, sample.blocks).verdicts
    for features, box, (_, verdict) in zip(seen.values(), boxes, verdicts, strict=True):
        if not is_labelled(box):
            continue
        if verdict == "true" and _is_whole(box, sample.words):
            yield box, Example(features, True)
        elif verdict == "false" and (not sample.words or not _is_plain_text(features)):
            yield box, Example(features, False)


def mark_examples(sample: Sample) -> Iterator[tuple[Box, Example]]:
    if sample.zones is None:
        return
    for candidate, features in drawings(sample.leftover):
        box = scaled(candidate.rect, sample.leftover.step)
        counts = score_marks([Finding(box, "mark", "", 1)], [zone.box for zone in sample.zones])
        yield box, Example(features, counts.marks_on_zone > 0)


def _is_whole(box: Box, words: Sequence[Word]) -> bool:
    """A speck inside a lost word scores as true, but is no example of text."""
    return any(
        overlap(box, word.box) > 0.3
        and max(_sides(box)) > 0.45 * min(_sides(word.box))
        and min(_sides(box)) < 2.2 * _sides(word.box)[1]
        for word in words
    )


def _is_plain_text(features: Features) -> bool:
    """The labels overlook stamps and handwriting, which are no examples of noise."""
    return features.get("confidence", 0) > 0.75 and features["distinct_letters"] > math.log1p(2)


def _sides(box: Box) -> tuple[float, float]:
    return box.width, box.height
