"""Which release of an SDK a project runs."""

from __future__ import annotations

import configparser
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flake8_tooldocs.project.manifests import LOCKS, REQUIREMENTS, folders_above, manifests
from flake8_tooldocs.project.tree import Workspace

Release = tuple[int, ...]


class AssumedRelease(NamedTuple):
    release: Release
    why: str

    @property
    def version(self) -> str:
        return ".".join(map(str, self.release))


def release_of(version: str) -> Release:
    numbers = re.match(r"v?(\d{1,9}(?:\.\d{1,9})*)", version)
    return tuple(map(int, numbers[1].split("."))) if numbers else ()


def newest_in_series(version: str, known: Sequence[str]) -> Release:
    """Complete `3` or `3.2` to the newest known release that starts so."""
    start = release_of(version)
    series = (each for each in map(release_of, known) if each[: len(start)] == start)
    return max(series, default=start)


def from_project(
    name: str, known: Sequence[str], folder: Path, workspace: Workspace
) -> AssumedRelease:
    """Return the release in the nearest lock file, else the newest that a requirement allows."""
    folders = folders_above(folder, workspace.root, workspace.files)
    for patterns in (LOCKS, REQUIREMENTS):
        for path, text in (
            m for each in folders for m in manifests(each, patterns, workspace.files)
        ):
            # A file that is broken says nothing. Its own tools report that.
            with suppress(
                ValueError, TypeError, AttributeError, RecursionError, configparser.Error
            ):
                if name in text.lower() and (found := _read(name, known, path, text)):
                    return found
    return AssumedRelease(max(map(release_of, known)), "the newest, as the project names none")


def depends_on(name: str, folder: Path, workspace: Workspace) -> bool:
    """Tell whether a lock file or a list of requirements names a distribution."""
    named = re.compile(rf"""(?im)(?:^|["'])\s*{re.escape(name)}(?![\w.-])""")
    folders = folders_above(folder, workspace.root, workspace.files)
    found = (
        m for each in folders for m in manifests(each, (*LOCKS, *REQUIREMENTS), workspace.files)
    )
    return any(named.search(re.sub(r"(?s)keywords\s*=\s*\[.*?\]", "", text)) for _, text in found)


def _read(name: str, known: Sequence[str], path: Path, text: str) -> AssumedRelease | None:
    if path.suffix == ".lock" or path.name.startswith("pylock."):
        locked = max(map(release_of, _locked(name, path, text)), default=())
        return AssumedRelease(locked, f"locked in {path.name}") if locked else None
    from packaging.requirements import InvalidRequirement, Requirement

    for line in (line for line in _requirements(path, text) if name in line.lower()):
        with suppress(InvalidRequirement):
            requirement = Requirement(re.split(r"\s+(?:#|--|\\$)", line.strip())[0])
            if requirement.name.lower() == name and (allowed := requirement.specifier):
                named = (each.version.removesuffix(".*") for each in allowed)
                releases = list(map(release_of, allowed.filter([*known, *named], prereleases=True)))
                why = f"the newest that {path.name} allows ({name}{allowed})"
                return AssumedRelease(max(releases), why) if releases else None
    return None


def _locked(name: str, path: Path, text: str) -> Iterator[str]:
    if path.name == "Pipfile.lock":
        yield json.loads(text).get("default", {}).get(name, {}).get("version", "").lstrip("=")
        return
    # A whole lock file takes longer to parse than the rest of a check.
    for table in re.split(r"(?m)^\[\[packages?\]\]", text):
        if name in table and (package := _toml(re.split(r"(?m)^\[", table)[0])).get("name") == name:
            yield package.get("version", "")


def _requirements(path: Path, text: str) -> Iterator[str]:
    if path.name == "pyproject.toml":
        yield from _in_pyproject(_toml(text))
    elif path.name == "Pipfile":
        yield from _by_name(_toml(text).get("packages", {}))
    elif path.name == "setup.cfg":
        parser = configparser.RawConfigParser()
        parser.read_string(text)
        yield from parser.get("options", "install_requires", fallback="").splitlines()
    else:
        yield from re.split("[\"']", text) if path.suffix == ".py" else text.splitlines()


def _in_pyproject(data: dict[str, Any]) -> Iterator[str]:
    project, poetry = data.get("project", {}), data.get("tool", {}).get("poetry", {})
    yield from project.get("dependencies", ())
    yield from _by_name(poetry.get("dependencies", {}))
    for groups in (project.get("optional-dependencies", {}), data.get("dependency-groups", {})):
        yield from (line for group in groups.values() for line in group if isinstance(line, str))
    for group in poetry.get("group", {}).values():
        yield from _by_name(group.get("dependencies", {}))


def _by_name(table: dict[str, Any]) -> Iterator[str]:
    """Write Poetry's and Pipenv's constraints as standard requirements."""
    for name, entry in table.items():
        wanted = str(entry.get("version", "") if isinstance(entry, dict) else entry).strip()
        if series := re.fullmatch(r"([~^])\s*(\d[\d.]*)", wanted):
            fixed = series[2].split(".")[: 1 if series[1] == "^" else 2]
            wanted = f">={series[2]},=={'.'.join(fixed)}.*"
        yield f"{name}=={wanted}" if wanted[:1].isdigit() else name + wanted


def _toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        from tomllib import loads
    else:
        from tomli import loads

    return loads(text)
