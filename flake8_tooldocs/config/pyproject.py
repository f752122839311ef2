"""Finding `[tool.tooldocs]`, and what it says about a finding.

flake8 imports this on every run. TOML is only parsed, in `pyproject_format`, if there is a table.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from flake8_tooldocs.config.settings import BadSetting

# Its header or a dotted key, or a key under [tool]; not the package among the dependencies.
_NAMES_TABLE = (
    rb"""(?m)^[ \t\["']*tool[ \t"']*(?:\.[ \t"']*(?:flake8[-_])?tooldocs\b"""
    rb"""|\].*\n(?:[^[\n].*\n|\n)*?[ \t"']*tooldocs\b)"""
)


class TomlSettings(NamedTuple):
    path: Path | None = None  # None if the project has no table.
    options: Mapping[str, Any] = {}  # By the names of the fields of Settings.
    extend_select: Sequence[str] = ()
    extend_ignore: Sequence[str] = ()
    extend_exclude: Sequence[str] = ()
    per_file_ignores: Mapping[str, Sequence[str]] = {}
    was_sought: bool = False  # Neither named by the user, nor ruled out by --isolated.

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Say that a bad setting came from here."""
        try:
            yield
        except BadSetting as error:
            raise error.in_table(self.path or "") from None

    def passed_over(self, folder: Path) -> Path | None:
        """Return the file of a table that is nearer to a folder. A run reads only one."""
        nearest = next(_files_with_table(folder), None) if self.was_sought else None
        return None if nearest and self.path and nearest.samefile(self.path) else nearest

    def excludes(self, filename: str) -> bool:
        return any(self._matches(filename, pattern) for pattern in self.extend_exclude)

    def ignores(self, filename: str, code: str, selected_by_flake8: Iterable[str] = ()) -> bool:
        """The longer of two prefixes decides, and on a tie flake8's own does."""
        if not (self.path and code.startswith("TD")):
            return False
        for pattern, codes in self.per_file_ignores.items():
            if _longest(codes, code) and self._matches(filename, pattern):
                return True
        ignored, by_flake8 = _longest(self.extend_ignore, code), _longest(selected_by_flake8, code)
        # To select TD as a whole is only to switch the plugin on.
        is_overruled = by_flake8 > len("TD") and by_flake8 >= ignored
        is_ignored = ignored > 0 and ignored >= _longest(self.extend_select, code)
        return (is_ignored and not is_overruled) or self.excludes(filename)

    def _matches(self, filename: str, pattern: str) -> bool:
        """A pattern takes a file, or a folder above it, by its name or its path in the project."""
        assert self.path
        root, path = self.path.parent, Path(os.path.abspath(filename))
        if not path.is_relative_to(root):  # One of them may be reached through a link.
            root, path = root.resolve(), path.resolve()
        if not path.is_relative_to(root):
            return fnmatch(path.name, pattern)
        inside, pattern = path.relative_to(root), pattern.rstrip("/")
        if "/" not in pattern:
            return any(fnmatch(part, pattern) for part in inside.parts)
        pattern = pattern.removeprefix("./").removeprefix("/")
        places = [each.as_posix() for each in (inside, *inside.parents)]
        forms = {pattern, pattern.replace("**/", "")}
        return any(fnmatch(place, form) for place in places for form in forms)


def table_for(filenames: Iterable[str]) -> TomlSettings:
    """Return the nearest table above all of some paths, or else above the working folder."""
    paths = [os.path.abspath(name) for name in filenames]
    try:
        shared = Path(os.path.commonpath(paths))
    except ValueError:  # There are none, or they are on several drives.
        shared = Path.cwd()
    for start in dict.fromkeys((shared, Path.cwd())):
        for path in _files_with_table(start):
            if table := _read(path):
                return table._replace(was_sought=True)
    return TomlSettings(was_sought=True)


def table_in(filename: str) -> TomlSettings:
    if table := _read(Path(os.path.abspath(filename))):
        return table
    raise BadSetting(f"{filename} has no [tool.tooldocs]")


def _files_with_table(start: Path) -> Iterator[Path]:
    """Yield those that seem to have one, from a path up to the top of its repository."""
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if os.path.isfile(path) and os.access(path, os.R_OK):
            # Without byte order marks and zeros, so that UTF-16 is refused and not overlooked.
            content = path.read_bytes().translate(None, b"\0\xef\xbb\xbf\xff\xfe")
            if b"tooldocs" in content and re.search(_NAMES_TABLE, content):
                yield path
        if os.path.exists(folder / ".git"):
            return


def _read(path: Path) -> TomlSettings | None:
    from flake8_tooldocs.config.pyproject_format import read_fields

    fields = read_fields(path)
    return None if fields is None else TomlSettings(path, **fields)


def _longest(prefixes: Iterable[str], code: str) -> int:
    return max((len(prefix) for prefix in prefixes if code.startswith(prefix)), default=0)
