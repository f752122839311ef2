"""A git revision as a tree of files. The working tree and the index are left as they are."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from pathlib import Path

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.project import git
from flake8_tooldocs.project.checkout import Checkout
from flake8_tooldocs.project.files import Disk
from flake8_tooldocs.project.git import NoRevision

_FOLDER, _LINK, _SUBMODULE = "040000", "120000", "160000"
_MOST_LINKS = 40


@contextmanager
def opened(name: str, folder: Path) -> Iterator[Revision]:
    """Serve a revision of the repository around a folder. `main...` is where HEAD left main."""
    with ExitStack() as stack:
        root = Path(git.output(folder, "rev-parse", "--show-toplevel").removesuffix("\n"))
        yield Revision(name, root, git.commit_named(name, root), stack)


class Revision:
    """What git ignores, and what lies outside the repository, is read from the disk.

    So a lock file or a generated module that is never committed is the same on both sides.
    """

    def __init__(self, name: str, root: Path, commit: str, stack: ExitStack) -> None:
        self.name = name
        self.root = root
        self.commit = commit
        self._stack = stack
        self._disk = Disk()
        self._objects: dict[Path, tuple[str, str]] = {root: (_FOLDER, commit)}
        self._names: dict[Path, list[str]] = {root: []}
        self._ignored = {root / each for each in (".git", *git.ignored(root))}
        self.real = cache(self._follow)
        self._entries = cache(self._list)
        self._submodule = cache(self._open_submodule)
        self._checkout = Checkout(root, commit)
        for row in git.listed(root, "ls-tree", "-rtz", commit):
            facts, _, relative = row.partition("\t")
            mode, _, identifier = facts.split()
            if mode == _FOLDER or not self._checkout.leaves_out(relative):
                path = root / relative
                self._objects[path] = mode, identifier
                self._names.setdefault(path.parent, []).append(path.name)

    def entries(self, folder: Path) -> Mapping[str, bool]:
        return self._entries(self.real(folder))

    def read(self, path: Path, limit: Limit = limits.MODULE) -> bytes | None:
        if self.entries(path.parent).get(path.name, True):
            return None
        path = self.real(path)
        if submodule := self._submodule_around(path):
            return submodule.read(path, limit)
        if path not in self._objects:
            return self._disk.read(path)
        try:
            content = self._checkout.written(
                path.relative_to(self.root).as_posix(), self._blob(path)
            )
        except NoRevision as error:
            raise self._fatal(str(error)) from None
        limit.enforce(len(content))
        return content

    def holds(self, path: Path) -> bool:
        """Tell whether a file or folder was committed."""
        path = self.real(path)
        submodule = self._submodule_around(path)
        return submodule.holds(path) if submodule else path in self._objects

    def is_link(self, path: Path) -> bool:
        return self.real(path) != self.real(path.parent) / path.name

    def differing(self) -> list[Path]:
        """List the files that may be otherwise on disk, including those that one side lacks."""
        # Unlike `git diff`, this never refreshes the index.
        changed = git.listed(self.root, "diff-index", "-z", "--name-only", self.commit, "--")
        new = git.listed(self.root, "ls-files", "-z", "--others", "--exclude-standard")
        return [self.root / name for name in sorted({*changed, *new})]

    def _list(self, folder: Path) -> Mapping[str, bool]:
        if submodule := self._submodule_around(folder):
            return submodule.entries(folder)
        on_disk = self._disk.entries(folder).items()
        found = {name: is_folder for name, is_folder in on_disk if self._is_unkept(folder / name)}
        for name in self._names.get(folder, ()):
            real = self.real(folder / name)
            if real not in self._objects:
                if self._is_unkept(real) and real.name in self._disk.entries(real.parent):
                    found[name] = real.is_dir()
            elif self._objects[real][0] != _LINK and not folder.is_relative_to(real):
                found[name] = self._objects[real][0] in (_FOLDER, _SUBMODULE)
        return found

    def _is_unkept(self, path: Path) -> bool:
        return not path.is_relative_to(self.root) or not self._ignored.isdisjoint(
            (path, *path.parents)
        )

    def _follow(self, path: Path, links: int = 0) -> Path:
        """Resolve links as they were at the revision."""
        if path == path.parent:
            return path
        parent = self.real(path.parent, links)
        path = parent.parent if path.name == ".." else parent / path.name
        if links < _MOST_LINKS and self._objects.get(path, "-")[0] == _LINK:
            return self.real(parent / os.fsdecode(self._blob(path)), links + 1)
        return path if path.is_relative_to(self.root) else Path(os.path.realpath(path))

    def _submodule_around(self, path: Path) -> Revision | None:
        known = next((each for each in (path, *path.parents) if each in self._objects), None)
        return self._submodule(known) if known and self._objects[known][0] == _SUBMODULE else None

    def _open_submodule(self, folder: Path) -> Revision | None:
        if ".git" not in self._disk.entries(folder):
            return None  # It is not checked out, so it is empty on both sides.
        commit = self._objects[folder][1]
        try:
            return Revision(self.name, folder, git.commit_named(commit, folder), self._stack)
        except NoRevision as error:
            raise self._fatal(f"in the submodule {folder.name}: {error}") from None

    @cached_property
    def _reader(self) -> subprocess.Popen[bytes]:
        return self._stack.enter_context(git.start(self.root, "cat-file", "--batch"))

    def _blob(self, path: Path) -> bytes:
        ask, answer = self._reader.stdin, self._reader.stdout
        assert ask and answer
        header: list[bytes] = []
        if self._reader.poll() is None:
            os.write(ask.fileno(), f"{self._objects[path][1]}\n".encode())
            header = answer.readline().split()
        if len(header) != 3:
            remedy = f"in a partial clone, 'git diff --stat {self.commit[:12]}' fetches it"
            raise self._fatal(f"git lacks {path.name} as it was at {self.name}; {remedy}")
        return answer.read(int(header[2]) + 1)[:-1]

    def _fatal(self, cause: str) -> NoRevision:
        """The engine contains what goes wrong in one tool, so this is raised again on closing."""

        def fail() -> None:
            raise NoRevision(cause) from None

        self._stack.callback(fail)
        return NoRevision(cause)
