"""What `init --example` writes: one page, and the generated files of the study that it is about."""

import csv
import random
from pathlib import Path

from eval.corpora import LabelledPage
from eval.corpora.sheet import Sheet

_PAGES = 5
_ITEMS = ("Freight", "Storage", "Insurance", "Refund")


def write_statements(folder: Path) -> None:
    for part in ("scans", "output"):
        (folder / part).mkdir()
    with (folder / "facts.csv").open("w", encoding="utf-8", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["page", "value", "kind"])
        for page in map(_statement, range(1, _PAGES + 1)):
            assert isinstance(page.source.file, bytes)
            (folder / "scans" / page.source.name).write_bytes(page.source.file)
            (folder / "output" / f"{page.id}.txt").write_text(_careless_output(page), "utf-8")
            table.writerows([page.source.name, fact.value, fact.kind] for fact in page.facts)


def _statement(number: int) -> LabelledPage:
    chance = random.Random(number)
    sheet = Sheet(chance, points=(260, 190))
    sheet.write(20, 30, 12, "Statement of", (f"{chance.randint(1, 28)} March 2024", "date"))
    for row, item in enumerate(_ITEMS):
        amount = f"{chance.randint(100, 9_999):,}"
        sheet.write(20, 60 + 22 * row, 10, item)
        signed = f"({amount})" if item == "Refund" else amount
        sheet.write_right(240, 60 + 22 * row, 10, (signed, "amount"))
    due = (f"{chance.randint(1, 28)} April 2024", "date")
    sheet.write(20, 165, chance.choice((4, 7)), "Payable by", due, shade=110)
    return sheet.scan(f"statement-{number}")


def _careless_output(page: LabelledPage) -> str:
    """No engine wrote this: it is the page's text without its small print and its brackets."""
    words = [word.text.strip("()") for word in page.words]
    return " ".join(words[: words.index("Payable")]) + "\n"
