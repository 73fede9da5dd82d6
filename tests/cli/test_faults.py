"""When things go wrong, the exit code is never 0 or 1, and what was finished is not lost."""

import json
import os
import subprocess
import sys
import time

import pytest
from PIL import Image
from typer.testing import CliRunner

from ocr_omission.check.steps import Checked
from ocr_omission.cli.app import app
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Executor, Failure
from ocr_omission.model.result import PageResult
from ocr_omission.views.report.writer import ReportWriter


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Image.new("L", (20, 20), 255).save(f"{name}.png")
        (tmp_path / f"{name}.txt").write_text("Total")
    return tmp_path


@pytest.fixture
def check(folder, monkeypatch):
    """Runs the command with a stand-in for the workers, which gives these answers for a and b."""

    def run(answers, *options):
        def answer(self, work, tasks):
            for tag, source, _ in tasks:
                given = answers["ab".index(source.name[0]) % len(answers)]
                if isinstance(given, BaseException):
                    time.sleep(0.2)  # The documents are checked side by side.
                    raise given
                yield tag, given or [[Checked(PageResult(source.name, 1, "checked", 20, 20))]]

        monkeypatch.setattr(Executor, "run", answer)
        return CliRunner().invoke(app, ["check", ".", "--ocr", ".", *options])

    return run


def statuses(run):
    return [page["status"] for page in json.loads(run.stdout)["pages"]]


def test_ctrl_c_prints_what_was_finished(check):
    run = check([None, KeyboardInterrupt()], "--json")
    assert (run.exit_code, statuses(run)) == (130, ["checked", "failed"])
    assert "1 of 2 pages not checked" in run.stderr


@pytest.mark.parametrize("fault", [OcrOmissionError("No space left"), KeyError("a bug")])
def test_a_report_that_cannot_be_written_does_not_cost_the_json(check, monkeypatch, fault):
    def fail(*_):
        raise fault

    monkeypatch.setattr(ReportWriter, "write", fail)
    run = check([None, None], "--json", "--report", "report.html")
    assert (run.exit_code, statuses(run)) == (2, ["checked", "checked"])
    assert str(fault) in run.stderr


def test_the_reports_path_is_refused_before_any_work(check):
    run = check([AssertionError()], "--report", "a.txt")
    assert (run.exit_code, "is not a report" in run.stderr) == (2, True)


def test_a_bug_on_one_page_is_marked_in_the_json(check):
    run = check([Failure("damaged"), Failure("ours", "bug")], "--json")
    assert [page.get("bug") for page in json.loads(run.stdout)["pages"]] == [None, True]
    assert run.exit_code == 2


@pytest.mark.parametrize("bug", [KeyError("width"), EOFError()])
def test_a_bug_that_ends_the_run_has_a_traceback(check, bug):
    run = check([bug])
    assert (run.exit_code, "Traceback" in run.stderr) == (2, True)


def test_verbose_logs_on_standard_error_alone(check):
    run = check([None, None], "--json", "--verbose")
    assert ("info: Found 2 pages." in run.stderr, len(statuses(run))) == (True, 2)
    assert not check([None, None]).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--ocr", "b.txt"], "--ocr takes one value"),
        (["--jobs=1", "--jobs", "2"], "--jobs takes one value"),
        (["--max-loss", "2"], "as in 2% or 0.02"),
        (["--encoding", "klingon"], "Unknown encoding"),
        (["--timeout", "0"], "more than 0 seconds"),
    ],
)
def test_a_faulty_option_is_refused(check, options, message):
    run = check([], *options)
    assert (run.exit_code, message in run.stderr) == (2, True)


def score(repo, folder, *options, stdout):
    """In a process of its own, with a user's own eval.py first on the path."""
    (folder / "eval.py").write_text("raise SystemExit('imported')")
    (folder / "facts.csv").write_bytes("page,value\na.png,Итог\n".encode("cp866"))
    (folder / "a.txt").write_bytes("Итог".encode("utf-16"))
    command = ["score", "a.png", "--facts", "facts.csv", "--ocr", "a.txt", "--encoding", "cp866"]
    return subprocess.run(
        [sys.executable, "-m", "ocr_omission", *command, *options],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(repo)])},
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_score_beside_a_users_own_eval(repo, folder):
    run = score(repo, folder, "--json", stdout=subprocess.PIPE)
    assert json.loads(run.stdout)["facts"][0]["outcome"] == "found"


def test_a_closed_pipe(repo, folder):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as closed:
        run = score(repo, folder, stdout=closed)
    assert (run.returncode, run.stderr) == (2, "error: Cannot write the results: Broken pipe\n")
