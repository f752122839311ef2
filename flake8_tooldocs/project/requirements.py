"""What a manifest or a script asks of one distribution, in any packaging tool's dialect."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

_VERSION = r"v?\d[\w.*+]*"
_CLAUSE = rf"(?:[=!<>~]=|===|[<>=])[ \t]*{_VERSION}"
_SCRIPT_BLOCK = re.compile(r"(?m)^# /// script[ \t]*\n((?:#(?! ///)(?: .*)?\n)*)# ///[ \t]*$")
# `inputs/ipython.py` leaves a notebook's commands as comments.
_INSTALLATION = re.compile(r"(?m)^#\S.{0,80}?\b(?:install|uv add) (.*)")
_LISTS_DEPENDENCIES = re.compile(r"dependenc|^(?:(?:dev-)?packages|default|develop|sources)$")


def name_pattern(name: str) -> str:
    """An SDK's `-slim` distribution holds its code, under the same version."""
    return rf"(?<![\w.-])(?i:{re.escape(name)}(?:[-_]slim)?)"


def in_manifest(name: str, path: Path, text: str) -> list[str]:
    """Return the constraints on a distribution, the weightiest first. An empty one allows all."""
    if name not in text.lower():
        return []
    # A file that is broken says nothing. Its own tools report that.
    with suppress(ValueError, RecursionError):
        if path.name in ("Pipfile.lock", "fastmcp.json"):
            return _in_document(name, json.loads(text))
        if path.suffix == ".lock" and "requirements" not in path.name or "pylock." in path.name:
            return _locked(name, text)
        if path.suffix == ".toml" or path.name == "Pipfile":
            return _in_document(name, _toml(text))
        return _in_lines(name, text)
    return []


def in_script(name: str, path: Path, text: str) -> list[str]:
    """Return the constraints in a module's PEP 723 block, or in what a notebook installs."""
    if block := _SCRIPT_BLOCK.search(text):
        return in_manifest(name, Path("block.toml"), re.sub(r"(?m)^# ?", "", block[1]))
    if path.suffix.lower() == ".ipynb":
        # Installing it with no version leaves the project's in place.
        return list(filter(None, _in_lines(name, "\n".join(_INSTALLATION.findall(text)))))
    return []


def entry_points(group: str, pyproject: str) -> dict[str, str]:
    """Return the objects that a project declares under a group, by their names."""
    with suppress(ValueError, RecursionError):
        return {
            keys[-1]: target
            for keys, target in _strings(_toml(pyproject), ())
            if keys[:-1]
            in (("project", "entry-points", group), ("tool", "poetry", "plugins", group))
        }
    return {}


def _locked(name: str, text: str) -> list[str]:
    """Search the text, as a whole lock file takes longer to parse than the rest of a check."""
    quoted = rf"""["']{name_pattern(name)}["']"""
    entry = rf"""name ?= ?{quoted}[^][{{}}]{{0,400}}?\bversion ?= ?["']({_VERSION})"""
    versions = re.findall(entry, text) or re.findall(_address(name), text)
    return [" || ".join(dict.fromkeys(versions))] if versions else []


def _address(name: str) -> str:
    """Match the version in an archive's name, or a repository's tag."""
    return rf"/{name_pattern(name)}(?:-|(?:\.git)?@v?)(\d+(?:\.\d+)+)"


def _in_lines(name: str, text: str) -> list[str]:
    named = rf"{name_pattern(name)}(?![\w.-])[ \t]*(?:\[[\w ,.-]*\])?[ \t(]*"
    requirement = rf"{_address(name)}|{named}({_CLAUSE}(?:[ \t]*,[ \t]*{_CLAUSE})*)?"
    found = re.findall(requirement, re.sub(r"(?m)(?:^|\s)#.*", "", text))
    return [tag or clauses for tag, clauses in found]


def _in_document(name: str, document: object) -> list[str]:
    found: dict[tuple[str, ...], list[str]] = {}
    for keys, value in _strings(document, ()):
        if not any(map(_LISTS_DEPENDENCIES.search, keys)):
            continue
        # Poetry, Pipenv and pixi have a key for each distribution, and uv for its source.
        named = keys[:-1] if keys[-1] in ("version", "tag", "rev", "ref") else keys
        if re.fullmatch(name_pattern(name), named[-1]) and not _is_group(named):
            if re.fullmatch(r"[\s*=<>!~^v]*(?:\d+(?:\W.*)?)?", value):  # No commit's hash.
                found[named] = [" || ".join([*found.get(named, ()), value])]
        elif constraints := _in_lines(name, value):
            found.setdefault(keys, []).extend(constraints)
    order = sorted(found, key=lambda k: ("override-dependencies" not in k, "dependencies" not in k))
    return [constraint for keys in order for constraint in found[keys]]


def _is_group(keys: tuple[str, ...]) -> bool:
    """An extra may be named after the distribution that it brings."""
    return not {"optional-dependencies", "dependency-groups"}.isdisjoint(keys)


def _strings(value: object, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, (*keys, key))
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, keys)
    elif isinstance(value, str):
        yield keys, value


def _toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        from tomllib import loads
    else:
        from tomli import loads

    return loads(text)
