import pytest
import tomli_w
from typer.testing import CliRunner

from eval.results import load
from ocr_omission.cli.app import app


class TableStudy:
    """A site with one study, `t`, in the working folder."""

    def __init__(self, folder):
        self.folder = folder

    def measure(self, table, **declared):
        """`table` is a CSV file's text or bytes, a workbook, or a file's path."""
        path = self.folder / "t.csv"
        if isinstance(table, str | bytes):
            path.write_bytes(table.encode() if isinstance(table, str) else table)
        elif hasattr(table, "save"):
            table.save(path := self.folder / "t.xlsx")
        else:
            path = table
        studies = {"t": {"table": str(path), **declared}}
        text = tomli_w.dumps({"format": 1, "studies": studies})
        (self.folder / "content/studies.toml").write_text(text, "utf-8")
        return CliRunner().invoke(app, ["measure"])

    def printed(self, table, **declared):
        """The header, and each row as a page shows it, with | between its cells."""
        done = self.measure(table, **declared)
        assert done.exit_code == 0, done.output
        assert not load(self.folder / "content").faults
        figures, (_, *columns) = self.figures, self.cells.columns
        rows = [
            [name, *(figures[f"{name}.{column}"].text("en") for column in columns)]
            for name in self.cells.names
        ]
        return ["|".join(row) for row in (self.cells.columns, *rows)]

    def refusal(self, table, **declared):
        done = self.measure(table, **declared)
        assert done.exit_code == 2, done.output
        assert not list(self.folder.glob("content/*_results.toml"))
        return done.output

    @property
    def cells(self):
        return load(self.folder / "content").study("t").cells

    @property
    def figures(self):
        return load(self.folder / "content").figures("t")


@pytest.fixture
def study(tmp_path, monkeypatch):
    (tmp_path / "content").mkdir()
    monkeypatch.chdir(tmp_path)
    return TableStudy(tmp_path)
