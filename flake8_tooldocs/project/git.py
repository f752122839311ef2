"""Running git, and saying what to do when it lacks a revision."""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path

# Messages are matched in English, and a partial clone must not reach for the network.
_ENVIRONMENT = {"LC_ALL": "C", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


class NoRevision(Exception):
    """A revision cannot be read. The message gives the cause."""


def commit_named(name: str, root: Path) -> str:
    base = name.removesuffix("...HEAD").removesuffix("...")
    if ".." in base and not base.startswith(":"):
        raise NoRevision(f"{name!r} is a range; give one revision, as the other side is on disk")
    try:
        found = output(root, "rev-parse", "--verify", "--end-of-options", base).strip()
        commit = output(root, "rev-parse", "--verify", f"{found}^{{commit}}").strip()
    except NoRevision:
        raise NoRevision(_why_missing(base, root)) from None
    try:
        return commit if base == name else output(root, "merge-base", commit, "HEAD").strip()
    except NoRevision:
        remedy = "; this clone is shallow, so run 'git fetch --unshallow'" * _is_shallow(root)
        raise NoRevision(f"HEAD and {base!r} have no commit in common{remedy}") from None


def _why_missing(name: str, root: Path) -> str:
    if name == "HEAD":
        return "the repository has no commit yet to compare with"
    references = output(root, "for-each-ref", "--format=%(refname:short)", "refs/remotes").split()
    if remote := next((each for each in references if each.partition("/")[2] == name), None):
        return f"git knows no revision {name!r}; did you mean {remote!r}?"
    if not _is_shallow(root):
        return f"git knows no revision {name!r}; check its spelling, or run 'git fetch'"
    return (
        f"this clone is shallow and lacks {name!r}; fetch it with '{_fetching(name, root)}', "
        "or give actions/checkout 'fetch-depth: 0'"
    )


def _fetching(name: str, root: Path) -> str:
    """Return the command after which a shallow clone knows a name."""
    remotes = output(root, "remote").split() or ["origin"]
    tip = name.partition("~")[0].partition("^")[0]
    remote, _, branch = tip.partition("/")
    if remote in remotes and branch:
        wanted = f"{branch}:refs/remotes/{tip}"
    else:
        remote = "origin" if "origin" in remotes else remotes[0]
        is_hash = all(each in "0123456789abcdef" for each in tip) and len(tip) >= 7
        if is_hash and len(tip) < 40 or _is_known(tip, root):
            return "git fetch --unshallow"
        is_tag = tip.lstrip("v")[:1].isdigit()
        wanted = tip if is_hash else f"{tip}:refs/{'tags' if is_tag else 'heads'}/{tip}"
    depth = "--depth=1" if tip == name else "--unshallow"
    return shlex.join(["git", "fetch", depth, remote, wanted])


def _is_known(name: str, root: Path) -> bool:
    try:
        return bool(output(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}"))
    except NoRevision:
        return False


def _is_shallow(root: Path) -> bool:
    return output(root, "rev-parse", "--is-shallow-repository").strip() == "true"


def ignored(root: Path) -> list[str]:
    return listed(root, *"ls-files -z --others --ignored --exclude-standard --directory".split())


def listed(root: Path, *arguments: str) -> list[str]:
    return output(root, *arguments).split("\0")[:-1]


def output(folder: Path, *arguments: str) -> str:
    return os.fsdecode(raw_output(folder, *arguments))


def raw_output(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    with start(folder, *arguments) as process:
        printed, complaint = process.communicate(given)
    errors = os.fsdecode(complaint)
    if "not a git repository" in errors:
        raise NoRevision(f"{folder} is not in a git repository, so there is no revision to read")
    if process.returncode:
        raise NoRevision(f"git failed: {' '.join(errors.removeprefix('fatal: ').split())}")
    return printed


def start(folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
    pipe, environment = subprocess.PIPE, {**os.environ, **_ENVIRONMENT}
    try:
        command = ["git", "-C", str(folder), *arguments]
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    except OSError as error:
        cause = f"git is needed to read a revision, and could not be run: {error.strerror}"
        raise NoRevision(cause) from None
