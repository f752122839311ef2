"""The `tooldocs` command."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from flake8_tooldocs import __version__
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain

_COMMANDS = {
    "check": "report what is wrong with each tool, as text, JSON, annotations or SARIF",
    "show": "print each tool as the model gets it",
    "diff": "print what changed for the model since a revision, or with another SDK version",
    "eval": "ask a model test questions, and check which tools it calls",
    "improve": "have a model reword the texts behind failed questions, and test whether it helps",
    "fix": "make the safe edits, or add noqa comments",
    "lsp": "serve an editor: findings as you type, quick fixes, and what the model gets",
    "explain": "print a rule's page, or list the rules",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="tooldocs",
        description="Check what a language model is told about your tools.",
        epilog="'tooldocs COMMAND --help' lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"tooldocs {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    command = parser.parse_args(argv[:1]).command
    own = argparse.ArgumentParser(
        prog=f"tooldocs {command}", description=_COMMANDS[command], allow_abbrev=False
    )
    sys.stderr = sys.stderr or open(os.devnull, "w")  # A closed stream is None.
    if sys.stdout is None:
        complain("standard output is closed")
        return NOT_DONE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(2_000_000, 5, 5)  # By default, a third of `ast.parse` goes on collection.
    atexit.register(gc.freeze)  # Or as much again goes on freeing syntax trees at the exit.
    try:
        status: int = import_module(f"{__name__}.{command}").run(own, argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # As in `tooldocs show . | head`.
        _discard_output()
        return 1
    except OSError as error:  # An input's error is reported where it is read.
        complain(error.filename or "cannot write the output", error.strerror or error)
        _discard_output()
        return NOT_DONE
    except CannotRun as error:
        complain(error)
        return NOT_DONE
    except KeyboardInterrupt:
        return 130
    return status


def _discard_output() -> None:
    """Keep the interpreter from failing again when it flushes."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
