"""Which release of an SDK a project runs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.project.manifests import LOCKS, REQUIREMENTS, folders_above, manifests
from flake8_tooldocs.project.requirements import in_manifest, in_script, name_pattern
from flake8_tooldocs.project.tree import Workspace

_CLAUSE = re.compile(r"([=!<>~^]*)\s*v?(\d{1,9}(?:\.\d{1,9})*)(\.?\*)?[\w.+]*")
Release = tuple[int, ...]


class AssumedRelease(NamedTuple):
    release: Release
    why: str

    @property
    def version(self) -> str:
        return ".".join(map(str, self.release))


class Claim(NamedTuple):
    """What one file says of a distribution's version."""

    constraint: str
    source: str
    is_lock: bool = False


def release_of(version: str) -> Release:
    numbers = re.match(r"v?(\d{1,9}(?:\.\d{1,9})*)", version)
    return tuple(map(int, numbers[1].split("."))) if numbers else ()


def newest_in_series(version: str, known: Sequence[str]) -> Release:
    """Complete `3` or `3.2` to the newest known release that starts so."""
    start = release_of(version)
    series = (each for each in map(release_of, known) if each[: len(start)] == start)
    return max(series, default=start)


def claims_of_folder(name: str, folder: Path, workspace: Workspace) -> list[Claim]:
    """Return the nearest folder's claims first, and in each those of its lock file."""
    return [
        Claim(constraint, path.name, patterns is LOCKS)
        for each in folders_above(folder, workspace.root, workspace.files)
        for patterns in (LOCKS, REQUIREMENTS)
        for path, text in manifests(each, patterns, workspace.files)
        for constraint in in_manifest(name, path, text)
    ]


def claims_of_script(name: str, path: Path, workspace: Workspace) -> list[Claim]:
    """Return those of a module that has an environment of its own."""
    if not (constraints := in_script(name, path, workspace.searched_text(path))):
        return []
    locks = manifests(path.parent, (f"{path.name}.lock",), workspace.files)
    locked = [
        Claim(each, lock[0].name, True) for lock in locks for each in in_manifest(name, *lock)
    ]
    return [*locked, *(Claim(each, path.name) for each in constraints)]


def newest_allowed(name: str, known: Sequence[str], claims: Sequence[Claim]) -> AssumedRelease:
    """Intersect the claims in order. One that contradicts those before it is for something else."""
    named = (clause[2] for claim in claims for clause in _CLAUSE.finditer(claim.constraint))
    releases = set(map(release_of, [*known, *named]))
    why = f"the newest, as the project {'sets no bound' if claims else 'names none'}"
    for constraint, source, is_lock in dict.fromkeys(claims):
        allowed = {each for each in releases if _allows(constraint, each)}
        is_deciding = is_lock or allowed and max(allowed) != max(releases)
        if allowed and is_deciding and len(releases) > 1:
            written = f"{name}{'==' * constraint[0].isdigit()}{constraint}"
            why = (
                f"locked in {source}" if is_lock else f"the newest that {source} allows ({written})"
            )
        releases = allowed or releases
    return AssumedRelease(max(releases), why)


def depends_on(name: str, path: Path, workspace: Workspace) -> bool:
    """Tell whether a module's script block, a lock file or a list of requirements names it."""
    named = re.compile(rf"""(?m)(?:^|["'])\s*{name_pattern(name)}(?![\w.-])""")
    folders = folders_above(path.parent, workspace.root, workspace.files)
    found = (
        m for each in folders for m in manifests(each, (*LOCKS, *REQUIREMENTS), workspace.files)
    )
    texts = (re.sub(r"(?s)keywords\s*=\s*\[.*?\]", "", text) for _, text in found)
    return bool(claims_of_script(name, path, workspace)) or any(map(named.search, texts))


def _allows(constraint: str, release: Release) -> bool:
    """Read the union of PEP 440, Poetry and conda. A pre-release counts as its release."""
    return any(all(_verdicts(each, release)) for each in re.split(r"\|+", constraint))


def _verdicts(clauses: str, release: Release) -> Iterator[bool]:
    for sign, version, star in _CLAUSE.findall(clauses):
        bound = release_of(version)
        ours, theirs = ((*each, 0, 0, 0)[:4] for each in (release, bound))
        # How many leading numbers must agree.
        fixed = {"^": 1, "~": min(len(bound), 2), "~=": len(bound) - 1, "=": len(bound)}
        length = fixed.get(sign, len(bound) if star else len(ours))
        is_in_series = ours[:length] == theirs[:length]
        yield {
            "<": ours < theirs,
            "<=": ours <= theirs,
            ">": ours > theirs,
            ">=": ours >= theirs,
            "!=": not is_in_series,
        }.get(sign, is_in_series and ours >= theirs)
