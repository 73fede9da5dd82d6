import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import OcrOmissionError, UnavailableError
from ocr_omission.executors import Failure, open_executor
from tests.executors.stand_ins import act, eventually, hang, threads

PAGE = PageSource("a.png", b"")
HANGING_SCRIPT = """
import sys
from pathlib import Path
from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import open_executor
from tests.executors.stand_ins import hang

with open_executor(2) as executor:
    list(executor.run(hang, [(n, PageSource("a", b""), Path(sys.argv[1])) for n in range(9)]))
"""


def run(orders, jobs=2):
    with open_executor(jobs) as executor:
        return dict(executor.run(act, [(n, PAGE, order) for n, order in enumerate(orders)]))


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_page_that_crashes_or_raises_fails_alone(jobs):
    results = run(["a", "crash", "b", "refuse", "bug", "c"], jobs)
    assert "crashed its worker" in results.pop(1).reason
    assert results.pop(4).cause == "bug"
    assert results == {
        0: "a",
        2: "b",
        3: Failure("a.png is damaged", "page"),
        5: "c",
    }


def test_a_bug_is_logged_here_with_its_traceback_and_bad_input_is_not(caplog):
    assert "a bug in ocr-omission" in run(["bug", "refuse"], 1)[0].reason
    [record] = caplog.records
    assert record.levelname == "ERROR"
    assert 'raise KeyError("width")' in record.getMessage()


def test_a_page_past_the_time_limit_fails_alone_and_its_worker_ends(tmp_path):
    with open_executor(1) as executor:
        list(executor.run(act, [(0, PAGE, "started")]))
        executor.seconds = 1
        [(_, failure)] = executor.run(hang, [(1, PAGE, tmp_path)])
        eventually(lambda: all(has_ended(int(f.name)) for f in tmp_path.iterdir()), 20)
        executor.seconds = 60
        assert list(executor.run(act, [(2, PAGE, "a")])) == [(2, "a")]
    assert failure == Failure("The page passed the time limit of 1 s. See --timeout.", "machine")


def test_a_missing_engine_ends_the_run():
    with pytest.raises(UnavailableError, match="no engine"):
        run(["a", "unavailable", "b"])


def test_tasks_are_drawn_as_workers_come_free():
    tasks = iter([(n, PAGE, "a") for n in range(100)])
    with open_executor(2) as executor:
        next(executor.run(act, tasks))
    assert len(list(tasks)) >= 95


def test_a_worker_uses_one_thread():
    with open_executor(1) as executor:
        assert list(executor.run(threads, [("page", PAGE, None)])) == [("page", 1)]


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs CPU affinity")
def test_the_default_is_every_core_that_the_process_may_use():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from ocr_omission.executors import open_executor; print(open_executor().jobs)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_fewer_than_no_jobs_are_refused():
    with pytest.raises(OcrOmissionError, match="cannot be -1"):
        open_executor(-1)


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_workers_end_with_their_parent(ending, tmp_path, repo):
    command = [sys.executable, "-c", HANGING_SCRIPT, tmp_path]
    with subprocess.Popen(command, cwd=repo, start_new_session=True) as parent:
        try:
            eventually(lambda: len(list(tmp_path.iterdir())) == 2)
            if ending == "ctrl-c":
                os.killpg(parent.pid, signal.SIGINT)
            else:
                parent.kill()
            parent.wait(20)
            eventually(lambda: all(has_ended(int(f.name)) for f in tmp_path.iterdir()), 20)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGTERM)


def test_ctrl_c_does_not_reach_a_worker_that_is_starting(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "if '--process-name' in sys.orig_argv: os.kill(os.getpid(), signal.SIGINT)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run(["a"]) == {0: "a"}
