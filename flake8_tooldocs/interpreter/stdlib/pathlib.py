"""Paths, and reading the project's own text files: `pathlib`, `os.path` and `open`."""

from __future__ import annotations

import ast
import os
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from flake8_tooldocs.interpreter.containers import as_python
from flake8_tooldocs.interpreter.frames import (
    MAY_BE_ASSUMED,
    METHODS,
    Call,
    Frame,
    NotKnown,
    attributes_of,
    library_call,
    method,
)
from flake8_tooldocs.interpreter.literals import path_text
from flake8_tooldocs.interpreter.values import List, Native, Object, Oversized, Placed, Provenance
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import GAP, Text
from flake8_tooldocs.project.data_files import is_public, read_text
from flake8_tooldocs.syntax.nodes import last_name

_LONGEST_PATH = 4_096


class PathValue(NamedTuple):
    """A path, or a file that is open for reading. One that is not absolute starts at the root."""

    path: Path

    def as_text(self, place: Placed) -> Text:
        if self.path.is_absolute():
            return path_text(self.path, place)
        return Text.placed(self.path.as_posix(), place.at)


MAY_BE_ASSUMED.add(PathValue)


def path_of(value: Object) -> Path:
    if type(value) is PathValue:
        return value.path
    if type(value) is not Text or len(value.value) > _LONGEST_PATH:
        raise NotKnown
    pieces = []
    for part in value.parts or [value]:
        is_path = part.value == GAP and isinstance(part.root, Path)
        if part.gap is not None and not is_path or "\0" in part.value:
            raise NotKnown
        pieces.append(str(part.root) if is_path else part.value)
    return Path("".join(pieces))


@library_call("pathlib.Path", "pathlib.PurePath")
@method(PathValue, "joinpath", "__truediv__")
def _path(call: Call, /, *parts: Object) -> Object:
    made = Path(*map(path_of, parts))
    limits.NESTING.enforce(len(made.parts))
    return PathValue(made)


@attributes_of(PathValue)
def _of_path(owner: PathValue, name: str, frame: Frame, node: ast.AST) -> Object:
    if name == "parent":
        return PathValue(owner.path.parent)
    if name == "parents":
        return List(frame, node, list(map(PathValue, owner.path.parents)), "tuple")
    if name in ("name", "stem", "suffix"):
        return frame.text(getattr(owner.path, name), node)
    model = METHODS.get((PathValue, name))
    return Native(model, (owner,)) if model else frame.opaque("the file system", node)


@method(PathValue, "resolve", "absolute")
@library_call("importlib.as_file", "importlib_resources.as_file")
def _resolve(call: Call, owner: Object, /) -> Object:
    return PathValue(_located(call, owner))


@method(PathValue, "with_name", "with_suffix")
def _with(call: Call, owner: PathValue, part: Object, /) -> Object:
    with suppress(TypeError, ValueError):
        change = (
            owner.path.with_name if last_name(call.node) == "with_name" else owner.path.with_suffix
        )
        return PathValue(change(as_python(part, call.frame.run)))
    raise NotKnown


def _as_string(change: Callable[..., Any], call: Call, /, *parts: Object) -> Object:
    """The functions of `os.path`, which all have the symbol `os.NAME`."""
    return PathValue(Path(change(*map(path_of, parts)))).as_text(call)


library_call("os.join")(partial(_as_string, os.path.join))
library_call("os.dirname")(partial(_as_string, os.path.dirname))
library_call("os.normpath")(partial(_as_string, os.path.normpath))


@library_call("os.abspath", "os.realpath")
def _abspath(call: Call, path: Object, /) -> Object:
    return path_text(_located(call, path), call)


def _located(call: Call, value: Object) -> Path:
    return Path(os.path.normpath(call.frame.run.workspace.root / path_of(value)))


@method(PathValue, "exists", "is_file", "is_dir")
@library_call("os.exists", "os.isfile", "os.isdir")
def _exists(call: Call, value: Object, /) -> Object:
    """A file that is not in the project may yet be there when it runs."""
    path, workspace = _located(call, value), call.frame.run.workspace
    is_inside = path.is_relative_to(workspace.root)
    is_folder = workspace.files.entries(path.parent).get(path.name) if is_inside else None
    if is_folder is None or not is_public(path, workspace):
        raise NotKnown
    return last_name(call.node) == "exists" or is_folder == last_name(call.node).endswith("dir")


@method(PathValue, "glob", "iterdir")
def _glob(call: Call, owner: PathValue, pattern: Object = None, /) -> List:
    folder, workspace = _located(call, owner), call.frame.run.workspace
    wanted = "*" if pattern is None else str(as_python(pattern, call.frame.run))
    if "/" in wanted or not is_public(folder, workspace) or not workspace.files.entries(folder):
        raise NotKnown
    names = sorted(name for name in workspace.files.entries(folder) if fnmatchcase(name, wanted))
    return call.listing([PathValue(folder / name) for name in names], "set")


@library_call("os.listdir")
def _listdir(call: Call, folder: Object, /) -> Object:
    found = _glob(call, PathValue(path_of(folder))).items
    return call.listing([call.text(each.path.name) for each in found], "set")


@library_call("builtins.open", "io.open")
@method(PathValue, "open")
def _open(call: Call, /, file: Object, mode: Object = None, *_: Object, **__: Object) -> Object:
    with suppress(NotKnown):
        if set(as_python(mode, call.frame.run) or "r") <= set("rtb"):
            return PathValue(path_of(file))
    return call.unknown("a file", Provenance.FILE)


@method(PathValue, "read_text", "read", "read_bytes")
def read(call: Call, file: Object, /, *_: Object, **__: Object) -> Object:
    run = call.frame.run
    if type(file) is not PathValue or run.is_spent:
        return call.unknown("read from a file", Provenance.FILE)
    if (content := read_text(path := _located(call, file), run.workspace)) is None:
        run.risks += 1
        return call.unknown("read from a file", Provenance.FILE)
    run.steps += len(content) // 256
    source = DataFile(path, content)
    try:
        return Text(content, source, root=source)
    except LimitExceeded as error:
        return Oversized(error, call, [RawString("", content, source)])


class DataFile:
    """Maps offsets in a file's text to positions."""

    def __init__(self, path: Path, content: str) -> None:
        self.path = path
        self.content = content
        self._starts = [0, *accumulate(len(line) + 1 for line in content.split("\n"))]

    def __call__(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset)
        return Position.of_character(str(self.path), Point(line, offset - self._starts[line - 1]))
