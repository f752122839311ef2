"""A command line's paths as they were at a git revision."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import decode_source
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.project.files import absolute
from flake8_tooldocs.project.git import NoRevision
from flake8_tooldocs.project.layout import is_environment
from flake8_tooldocs.project.revision import Revision, opened
from flake8_tooldocs.render.terminal import CannotRun

_NAMED_MODULE = Limit("the file", 100_000_000, "bytes")


@contextmanager
def at_revision(name: str, present: Configuration) -> Iterator[PastConfiguration]:
    """Give a configuration that reads a revision, with today's options."""
    if "-" in present.named:
        raise CannotRun("standard input has no history; name a file or a folder")
    shared = Path(os.path.commonpath(map(os.path.abspath, present.named or ["."])))
    try:
        with opened(name, next(filter(Path.is_dir, (shared, *shared.parents)))) as revision:
            for path in present.named:
                if not os.path.lexists(path) and not revision.holds(absolute(path)):
                    raise CannotRun(f"{path}: no such file or folder, now or at {name}")
            yield PastConfiguration(present, revision)
    except NoRevision as error:
        raise CannotRun(str(error)) from None


class PastConfiguration(Configuration):
    def __init__(self, present: Configuration, revision: Revision) -> None:
        vars(self).update(vars(present))
        self.revision = revision
        self.start(present.settings, revision)

    def paths(self, also: Sequence[str] = ()) -> list[str]:
        return sorted({path for named in self.named or ["."] for path in self._files_at(named)})

    def read_bytes(self, path: str, limit: Limit) -> bytes:
        return self.revision.read(absolute(path), limit) or b""

    def read_lines(self, path: str) -> list[str]:
        content = self.read_bytes(path, _NAMED_MODULE)
        try:
            text = decode_source(content)
        except (SyntaxError, UnicodeError, LookupError):
            text = content.decode("latin-1")  # As flake8 does.
        return io.StringIO(text, newline=None).readlines()

    def edited_elsewhere(self) -> list[str]:
        """List the files outside the paths that differ, to or from which a tool may have moved."""
        named = set(map(absolute, self.named or ["."]))
        has_exports = any(map(is_export, self.named))
        found = []
        for path in self.revision.differing():
            if self.is_wanted(str(path)) or has_exports and is_export(path.name):
                levels = (
                    path,
                    *path.parents[: len(path.parts) - len(self.revision.root.parts) - 1],
                )
                if named.isdisjoint((path, *path.parents)) and not any(map(self._skips, levels)):
                    found.append(os.path.relpath(path))
        return found

    def _files_at(self, named: str) -> Iterator[str]:
        path = absolute(named)
        if self.revision.holds(path) and not self.is_excluded(named):
            is_file = self.revision.entries(path.parent).get(path.name) is False
            yield from [named] if is_file else self._files_in(named)

    def _files_in(self, folder: str) -> Iterator[str]:
        for name, is_folder in self.revision.entries(absolute(folder)).items():
            path = absolute(inner := os.path.join(folder, name))
            is_read = not self.revision.is_link(path) if is_folder else self.is_wanted(inner)
            if is_read and self.revision.holds(path) and not self._skips(path):
                yield from self._files_in(inner) if is_folder else [inner]

    def _skips(self, path: Path) -> bool:
        is_foreign = path.name == ".ipynb_checkpoints" or is_environment(path, self.revision)
        return is_foreign or self.is_excluded(str(path))
