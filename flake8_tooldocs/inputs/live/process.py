"""A server that runs as a command.

The SDK's own transport reads a line of any length, does not tell how the server ended, and
leaves behind what a server started if that server exits in good order.
"""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import IO, NoReturn

from flake8_tooldocs.inputs.live.server import ServerFailure, Traffic

_ERRORS_KEPT = 20_000
_GRACE_SECONDS = 1
_ADDRESS = re.compile(r"(?:\S+@)?(?:localhost\b|\[[\w:]+\]|[\w.-]*:\d|\w[\w-]*(?:\.[\w-]+)+/)")
_RUNNERS = {".py": "python", ".js": "node", ".mjs": "node", ".cjs": "node", ".ts": "npx tsx"}
Process = subprocess.Popen[bytes]


@contextmanager
def running(command: Sequence[str], traffic: Traffic) -> Iterator[Process]:
    """Start a command with the user's environment. Afterwards, end it and all that it started."""
    with ExitStack() as cleanup:
        for name in ("SIGTERM", "SIGHUP"):
            # In a session of its own, the server does not get the signals that we get.
            if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
                cleanup.enter_context(_handling(getattr(signal, name), _exit))
        process = _start(command)
        errors = threading.Thread(target=_keep_end, args=(process.stderr, traffic), daemon=True)
        try:
            errors.start()
            yield process
        finally:
            _end(process, traffic)
            errors.join(_GRACE_SECONDS)


def _start(command: Sequence[str]) -> Process:
    name, pipe = command[0], subprocess.PIPE
    # On Windows this finds `npx.cmd`.
    program = shutil.which(os.path.expanduser(name)) or name
    try:
        return subprocess.Popen(
            [program, *command[1:]], 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except OSError as error:
        raise ServerFailure(_why_not_started(name, error)) from None


def _why_not_started(name: str, error: OSError) -> str:
    """What is no file is not repeated if it may hold a secret."""
    suffix = os.path.splitext(name)[1].lower()
    if not os.path.isfile(name):
        if _ADDRESS.match(name) and not os.path.isdir(name.partition("/")[0]):
            return "an address starts with http:// or https://"
        if "=" in name:
            return "no shell reads the command; set variables before it"
    elif suffix == ".json":
        remedy = "give the command or address in it, or check a saved listing without --server"
        return f"{name!r} is no command; {remedy}"
    elif suffix in _RUNNERS:
        return f'{name!r} is no command; give one, such as "{_RUNNERS[suffix]} {name}"'
    elif isinstance(error, FileNotFoundError):
        is_bare = not os.path.dirname(name)
        remedy = f"write ./{name}" if is_bare else "the interpreter on its first line is missing"
        return f"cannot run {name!r}; {remedy}"
    return f"cannot run {name!r}: {error.strerror}"


def _keep_end(errors: IO[bytes], traffic: Traffic) -> None:
    end = b""
    with errors:
        while chunk := errors.read(_ERRORS_KEPT):
            end = (end + chunk)[-_ERRORS_KEPT:]
            traffic.errors = end.decode(errors="replace")


def _end(process: Process, traffic: Traffic) -> None:
    """Close its input, as the protocol asks, then tell it to stop, then make it."""
    assert process.stdin
    try:
        with suppress(OSError):
            process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            traffic.exit_status = process.wait(_GRACE_SECONDS)
        _signal_all(process, by_force=False)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
    finally:  # A second Ctrl-C only skips the waiting.
        _signal_all(process, by_force=True)
        process.wait()


def _signal_all(process: Process, *, by_force: bool) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL if by_force else signal.SIGTERM)


@contextmanager
def _handling(number: int, handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    earlier = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, earlier)


def _exit(number: int, _frame: FrameType | None) -> NoReturn:
    raise SystemExit(128 + number)
