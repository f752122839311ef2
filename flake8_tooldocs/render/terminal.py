"""Colour, progress and complaints."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import redact

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_QUIET_SECONDS = 0.5
NOT_DONE = 2  # The exit status when the work could not be done.


class CannotRun(Exception):
    """A command cannot do its work. The message gives the cause."""


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def style(text: str, name: str, stream: TextIO | None = None) -> str:
    if not has_colour(stream or sys.stdout):
        return text
    return f"\x1b[{_CODES[name]}m{text}\x1b[0m"


def complain(*parts: object) -> None:
    _clear_progress()
    print(f"tooldocs: {printable(redact(': '.join(map(str, parts))))}", file=sys.stderr)


@contextmanager
def progress(total: int, unit: str, quiet_seconds: float = 0) -> Iterator[Callable[[int], None]]:
    """Yield a function that shows on a terminal how many are done."""
    quiet_until = time.monotonic() + quiet_seconds

    def show(done: int) -> None:
        if sys.stderr.isatty() and time.monotonic() >= quiet_until:
            print(f"\r{done:,} of {total:,} {unit}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if time.monotonic() >= quiet_until:
            _clear_progress()


def with_progress(paths: Sequence[str]) -> Iterator[str]:
    """Yield the paths. On a terminal, a run that takes a while counts them off."""
    with progress(len(paths), "files", _QUIET_SECONDS) as show:
        for done, path in enumerate(paths):
            show(done)
            yield path


def _clear_progress() -> None:
    if sys.stderr.isatty():
        print(f"\r{' ' * 30}\r", end="", file=sys.stderr, flush=True)
