"""A quick engine, and `measure` run with it in a process that may be told to fail."""

import os
import resource
import signal
import sys
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from typing import ClassVar
from unittest.mock import patch

from ocr_omission.cli.app import main
from ocr_omission.engines.base import Engine, Identity
from ocr_omission.executors import Executor
from ocr_omission.executors.local import LocalExecutor
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

PAGES = 8
VALUES = ["1,250", "980", "17.5", "Acme"]


def box_of(row):
    return Box(5, 20 * row, 60, 20 * row + 15)


class QuickEngine(Engine):
    """Release n loses n values on each page. It notes each page that it reads."""

    name = "quick"
    defaults: ClassVar = {}

    def __init__(self, release, log):
        super().__init__({})
        self.release, self.log = release, log

    def identity(self):
        return Identity(self.name, "none", {"quick": str(self.release)}, {})

    def read(self, page):
        with self.log.open("a") as log:
            print(page.source, file=log)
        return [OutputBlock(value, box_of(row), 0.9) for row, value in enumerate(VALUES)][
            self.release :
        ]


class InThisProcess(Executor):
    """Spares the start of a worker where workers are not what is tested."""

    def _submit(self, work, source, argument):
        future = Future()
        future.set_result((work(source, argument), []))
        return future

    def count_workers(self):
        return 1

    def close(self):
        pass


def measure(folder, release, workers=False, study=None, die_at_change=None, room=None):
    os.chdir(folder)
    os.environ["OCR_OMISSION_CACHE"] = str(folder / "cache")
    output = os.open("output.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    if die_at_change is not None:
        _die_at_change(die_at_change)
    if room is not None:
        # Writes past this size fail in the kernel, part-way, as on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    sys.argv = ["ocr-omission", "measure", "--data", "data", *(["--study", study] * bool(study))]
    engine = QuickEngine(release, Path("reads.txt").resolve())
    executor = LocalExecutor(1) if workers else InThisProcess()
    with (
        patch("eval.measure.plan.get_engine", return_value=engine),
        patch("ocr_omission.executors.open_executor", return_value=executor),
    ):
        main()


def _die_at_change(number):
    """Die just before that change to a file in content/."""
    changes = count()

    def watch(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changing = writes or event in ("os.rename", "os.remove")
        if changing and "content" in Path(str(arguments[0])).parts and next(changes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
