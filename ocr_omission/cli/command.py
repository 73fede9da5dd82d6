"""What every command does about faults. Exit 1 means findings, so no fault may end in it."""

import errno
import logging
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import typer
from typer.core import TyperCommand

from ocr_omission.cli.messages import show_messages
from ocr_omission.errors import BugError, OcrOmissionError

_CANNOT_WRITE = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)

_log = logging.getLogger(__name__)


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer would keep the last of two values in silence."""
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", True):
                ctx.fail(f"{option.opts[0]} takes one value, and was given {times} times.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        # Typer would turn a closed pipe into exit 1 before `run` saw it.
        with faults_as_messages():
            if sys.stdout is None:
                raise OcrOmissionError("Standard output is closed.")
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()


@contextmanager
def faults_as_messages() -> Iterator[None]:
    """Exit with 2: after one message for the user's fault, and after a traceback for ours."""
    show_messages()
    try:
        yield
    except (typer.Exit, typer.Abort, typer.BadParameter):
        raise
    except Exception as error:
        if isinstance(error, OcrOmissionError | BugError):
            _log.error("%s", error)
        elif isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            _log.error("Cannot write %s: %s", error.filename or "the results", error.strerror)
            _discard_output()
        elif isinstance(error, MemoryError):
            _log.error("Memory ran out.")
        else:
            _log.exception("This is a bug in ocr-omission, not a problem with the input.")
        sys.exit(2)


def _discard_output() -> None:
    """Python would try the write again as it ends, and exit with a code of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
