"""Running a module as a program, in a fork of a process that has already imported the package.

Starting Python and importing would otherwise be most of the suite's time.
"""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path
from unittest import mock

_STREAMS = ("stdin", "stdout", "stderr")


def run_module(module, arguments, stdin=None, cwd=None, env=None, most_bytes=None):
    """Do as `subprocess.run` would. The output is bytes if `stdin` is, and else UTF-8 text.

    With `env`, nothing is forked. `most_bytes` caps the memory of a fork, where Linux can.
    """
    command = [sys.executable, "-X", "utf8", "-m", module, *map(str, arguments)]
    encoding = None if isinstance(stdin, bytes) else "utf-8"
    if env or "forkserver" not in multiprocessing.get_all_start_methods():
        options = {"capture_output": True, "encoding": encoding, "cwd": cwd, "env": env}
        return subprocess.run(command, input=stdin, **options)
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in _STREAMS]
        files[0].write_bytes((stdin or "").encode() if encoding else stdin)
        state = os.path.abspath(cwd or "."), dict(os.environ), files, most_bytes
        child = _started_server().Process(target=_main, args=(module, command[5:], *state))
        child.start()
        try:
            child.join()
        finally:
            child.kill()
        printed = (f.read_text(encoding) if encoding else f.read_bytes() for f in files[1:])
        return subprocess.CompletedProcess(command, child.exitcode, *printed)


@cache
def _started_server():
    from multiprocessing import forkserver

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.preloaded"])
    with mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parents[1]), PYTHONUTF8="1"):
        forkserver.ensure_running()
    return context


def _main(module, arguments, cwd, environment, files, most_bytes):
    assert "tests.preloaded" in sys.modules, "the server hides a failure to import it"
    if most_bytes and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, (name, file) in enumerate(zip(_STREAMS, files)):
        os.dup2(os.open(file, os.O_RDWR | os.O_CREAT), number)
        errors = "backslashreplace" if name == "stderr" else "surrogateescape"
        stream = open(
            number, "w" if number else "r", encoding="utf-8", errors=errors, closefd=False
        )
        setattr(sys, name, stream)
    multiprocessing.set_start_method(None, force=True)
    sys.argv = [module, *arguments]
    sys.path.insert(0, cwd)
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except Exception:
        traceback.print_exc()
        raise SystemExit(1) from None
    finally:
        atexit._run_exitfuncs()
