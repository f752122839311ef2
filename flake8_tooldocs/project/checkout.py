"""What git would write of a commit in this working tree: which files, and through which filters."""

from __future__ import annotations

import os
import re
from functools import cached_property
from pathlib import Path

from flake8_tooldocs.project import git
from flake8_tooldocs.project.git import NoRevision

_LFS_POINTER = re.compile(rb"version \S+\noid sha256:([0-9a-f]{64})\nsize \d+\n")
_CONVERTING = ("filter", "working-tree-encoding")


class Checkout:
    """Its names are those from the top of the repository."""

    def __init__(self, root: Path, commit: str) -> None:
        self._root, self._commit = root, commit

    def leaves_out(self, name: str) -> bool:
        """Tell whether a sparse checkout is why a file is missing. Then it was not deleted."""
        is_skipped = self._index.get(name)
        if is_skipped is None and (cone := self._cone):
            folder = name[: name.rfind("/") + 1]
            is_skipped = not any(folder.startswith(e) or e.startswith(folder) for e in cone)
        return bool(is_skipped) and not os.path.lexists(self._root / name)

    def written(self, name: str, blob: bytes) -> bytes:
        if pointer := _LFS_POINTER.fullmatch(blob):
            return self._large_file(name, pointer[1].decode())
        if name in self._converted:
            return git.raw_output(self._root, "cat-file", "--filters", f"{self._commit}:{name}")
        return blob

    def _large_file(self, name: str, digest: str) -> bytes:
        """The filter of Git LFS would reach for the network."""
        folder = git.output(self._root, "rev-parse", "--git-common-dir").removesuffix("\n")
        stored = self._root / folder / "lfs" / "objects" / digest[:2] / digest[2:4] / digest
        if not stored.is_file():
            remedy = f"run 'git lfs fetch origin {self._commit}'"
            raise NoRevision(f"Git LFS lacks {name} as it was; {remedy}")
        return stored.read_bytes()

    @cached_property
    def _index(self) -> dict[str, bool]:
        """Whether each file that git tracks is skipped."""
        return {row[2:]: row[0] == "S" for row in git.listed(self._root, "ls-files", "-zt")}

    @cached_property
    def _cone(self) -> list[str]:
        """The folders of a sparse checkout, unless it goes by patterns."""
        asked = ("config", "--bool", "--default=false", "core.sparseCheckoutCone")
        if not any(self._index.values()) or git.output(self._root, *asked).strip() != "true":
            return []
        listed = git.output(self._root, "-c", "core.quotePath=false", "sparse-checkout", "list")
        return [f"{each}/" for each in listed.splitlines()] or ["/"]

    @cached_property
    def _converted(self) -> set[str]:
        names = git.raw_output(self._root, "ls-tree", "-rz", "--name-only", self._commit)
        rows = git.raw_output(self._root, "check-attr", "-z", "--stdin", *_CONVERTING, given=names)
        words = os.fsdecode(rows).split("\0")
        values = zip(words[::3], words[2::3])
        return {name for name, value in values if value not in ("unspecified", "unset")}
