from eval.corpora import Word
from eval.metrics.helpers.deletion import (
    DeletionCounts,
    choose_deletions,
    score_deletions,
    transcribe,
)
from ocr_omission.model.boxes import Box
from ocr_omission.model.finding import Finding

TEXTS = ["Apples", "12", "Pears", "34", "Plums", "56"]
TABLE = [
    Word(text, Box(200 * (n % 2), 30 * (n // 2), 200 * (n % 2) + 60, 30 * (n // 2) + 20))
    for n, text in enumerate(TEXTS)
]
ALL = {"word": 2, "number": 2, "row": 2, "paragraph": 1}


def on(word):
    return Finding(word.box, "text", word.text, 1.0)


def perfect(text):
    return [on(word) for word in TABLE if word.text not in text]


def test_a_perfect_finder_finds_all():
    counts = score_deletions(TABLE, perfect, "a")
    assert (counts.deleted, counts.found, counts.false) == (ALL, ALL, 0)


def test_flagging_everything_finds_nothing():
    counts = score_deletions(TABLE, lambda text: [on(word) for word in TABLE], "a")
    assert (counts.found.total(), counts.false) == (0, 6)


def test_half_of_a_row_is_not_the_row():
    counts = score_deletions(TABLE, lambda text: perfect(text)[:1], "a")
    assert +counts.found == {"word": 2, "number": 2}


def test_a_finding_on_a_blank_label_is_counted_apart():
    blank, unlabelled = Word("", Box(0, 200, 60, 220)), Word("x", Box(0, 300, 60, 320))
    counts = score_deletions([*TABLE, blank], lambda text: [on(blank), on(unlabelled)], "a")
    assert (counts.on_blank_labels, counts.false) == (1, 1)


def test_deletions_follow_the_seed():
    assert list(choose_deletions(TABLE, "a")) == list(choose_deletions(TABLE, "a"))
    assert len({str(list(choose_deletions(TABLE, seed))) for seed in "abcdef"}) > 1


def test_a_word_is_deleted_from_within_a_line():
    line = [Word("营业收入 rose", Box(0, 0, 90, 20))]
    left = {transcribe(line, gone) for seed in "abcdef" for _, gone in choose_deletions(line, seed)}
    assert left == {"收入 rose", "营业 rose", "营业收入 "}


def test_counts_add_up():
    one = score_deletions(TABLE, perfect, "a")
    total = DeletionCounts() + one + one
    assert (total.pages, total.found["row"], total.deleted.total()) == (2, 4, 14)
