"""The examples of docs/dev/authoring.md, as they are printed there."""

import re
import shlex
import subprocess
import sys

import lxml.html
import openpyxl
from markdown_it import MarkdownIt

PROGRAMS = {
    "ocr-omission": [sys.executable, "-c", "from ocr_omission.cli.app import main; main()"],
    "mkdocs": [sys.executable, "-m", "mkdocs"],
}


def follow(manual, folder):
    """Runs each command, and saves or adds each other block to the file named before it."""
    named, printed = None, ""
    for token in MarkdownIt().parse(manual.partition("\n## Studies")[0]):
        if token.type == "inline":
            named = re.search(r"(Add to|as)\s`([^`]+)`:$", token.content)
        elif token.type == "fence" and token.info != "sh":
            file = folder / named[2]
            before = file.read_text("utf-8") + "\n" if named[1] == "Add to" else ""
            file.write_text(before + token.content, "utf-8")
        elif token.type == "fence":
            for line in token.content.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                if program == "cd":
                    folder /= arguments[0]
                    continue
                command = [*PROGRAMS[program], *arguments]
                run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
                printed += run.stdout + run.stderr
                assert run.returncode == ("# exit 1" in line), printed
    return folder, printed


def test_from_a_table_to_a_post_that_is_held_and_read_again(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(repo))
    folder, printed = follow((repo / "docs/dev/authoring.md").read_text("utf-8"), tmp_path)
    for words in ('"30" is a typed number', "is stale", "is held", "[7.9% -> 3.1%] at Harbour"):
        assert words in printed
    chinese, english = (
        " ".join(lxml.html.parse(folder / "site" / page).getroot().text_content().split())
        for page in ("index.html", "en/index.html")
    )
    assert "returns are rare: 4.4%, against 3.1% at Harbour" in english
    assert "Returned (North)" in english
    assert "North 店很少退货，只有 4.4%，Harbour 店则是 3.1%" in chinese
    assert "退货率（North）" in chinese


def test_a_benchmark_and_a_ranking(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(repo))
    manual = (repo / "docs/dev/authoring.md").read_text("utf-8")
    example = manual.partition("## A benchmark and a ranking")[2].partition("\n## ")[0]
    start, _, rest = example.partition("For the ranking")
    folder, _ = follow(start, tmp_path)
    book = openpyxl.Workbook()
    book.active.append(["Shop", "Manager", "Net sales"])
    for shop, manager, sales in re.findall(r"\| (\w+) \| ?(\w*) \| \$([\d,]+) \|", rest):
        book.active.append([shop, manager, int(sales.replace(",", ""))])
        book.active.cell(book.active.max_row, 3).number_format = '"$"#,##0'
    book.save(folder / "shops.xlsx")
    follow(rest, folder)
    home, speed, shops = (
        " ".join(
            lxml.html.parse(folder / "site" / page / "index.html").getroot().text_content().split()
        )
        for page in ("", "speed", "shops")
    )
    assert "Our best shops 2 April 2026 The new system is faster 9 March 2026" in home
    assert "takes 4.0 times as long, as Figure 1 shows" in speed
    assert "North sold the most. Together the shops in Table 1 sold $84,767." in shops
    assert "North $39,060 Harbour $37,926 Airport $7,781" in shops
    assert "Manager" not in shops
