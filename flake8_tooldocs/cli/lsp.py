"""`tooldocs lsp`."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from flake8_tooldocs.cli.flake8_bridge import Configuration, as_cannot_run
from flake8_tooldocs.cli.foreign_files import foreign_below
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.config.silencing import configured_folder
from flake8_tooldocs.project.layout import is_environment
from flake8_tooldocs.render.terminal import CannotRun

if TYPE_CHECKING:
    from flake8_tooldocs.editor.watching import WatchedFiles

_NAMING_A_FILE = ("--config", "--append-config", "--tooldocs-config")
_WITHOUT_PLUGINS = "--append-config", Path(__file__).absolute().with_suffix(".ini")
_SETTING_FILES = ("pyproject.toml", "setup.cfg", "tox.ini", ".flake8", ".gitignore")


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [flake8 options]"
    parser.epilog = f"An editor starts it, and talks on standard input and output. {FLAKE8_OPTIONS}"
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Clients add it.
    for option in _NAMING_A_FILE:
        parser.add_argument(option, dest=option, action="append", help=argparse.SUPPRESS)
    own, flake8_argv = parser.parse_known_args(argv)
    # The working folder follows the file that is checked.
    named = [
        (key, Path(name).absolute()) for key in _NAMING_A_FILE for name in vars(own)[key] or ()
    ]
    try:
        from flake8_tooldocs.editor.server import serve
    except ImportError:
        raise CannotRun(
            "lsp needs pygls, 2.1 or later: pip install 'flake8-tooldocs[lsp]'"
        ) from None
    if sys.stdin is None:
        raise CannotRun("standard input is closed")
    # What another plugin prints must not get into the protocol. pygls closes what it is given.
    output = open(os.dup(sys.stdout.fileno()), "wb")
    with output, open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        serve(partial(_Setup, flake8_argv, named), sys.stdin.buffer, output)
    return 0


class _Setup(Configuration):
    """That of `tooldocs check ROOT`, run in the folder that has flake8's configuration."""

    def __init__(
        self,
        argv: Sequence[str],
        named: Sequence[tuple[str, Path]],
        root: Path,
        files: WatchedFiles,
    ) -> None:
        sought = (folder / name for folder in (root, *root.parents) for name in _SETTING_FILES)
        for path in (*sought, *(path for _, path in named)):
            files.watch(path)
        existing = next(filter(Path.is_dir, (root, *root.parents)))
        try:
            with as_cannot_run("flake8 could not start"), redirect_stderr(said := io.StringIO()):
                os.chdir(existing)
                os.chdir(configured_folder())
                naming = (f"{key}={path}" for key, path in (*named, _WITHOUT_PLUGINS))
                super().__init__([*naming, *argv, str(root)])
                self.is_set_up_for_other_codes  # It is read now, from this folder.
        except SystemExit:
            cause = said.getvalue().strip().rpartition("\n")[2]
            raise CannotRun(cause.removeprefix("flake8-tooldocs: ")) from None
        self.start(self.settings, files)
        self.folder = Path.cwd()
        self._root, self._is_installed = root, is_environment(root, files)
        self._is_foreign = foreign_below(root)
        self.is_checked = cache(self._is_given)

    def _is_given(self, path: Path) -> bool:
        """No folder is listed, since a file in the editor may not have been saved yet."""
        if self._is_installed or not path.is_relative_to(self._root) or self._is_foreign(path):
            return False
        return not (self._silencer.is_excluded(str(path)) or self.is_excluded(str(path)))
