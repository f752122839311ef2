"""Importing by name: `importlib`, `pkgutil` and `sys.modules`."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.interpreter.attributes import get
from flake8_tooldocs.interpreter.containers import as_python, sure
from flake8_tooldocs.interpreter.frames import (
    Call,
    Frame,
    NotKnown,
    library_call,
    library_value,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.modules import ModuleFrame, import_module
from flake8_tooldocs.interpreter.stdlib.pathlib import PathValue, path_of, read
from flake8_tooldocs.interpreter.values import UNBOUND, Foreign, Maybe, Native, Object, Provenance
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.project.data_files import read_text
from flake8_tooldocs.project.layout import module_file
from flake8_tooldocs.project.requirements import entry_points


@library_call("importlib.import_module")
def _import_module(call: Call, /, name: Object, package: Object = None) -> Object:
    with suppress(NotKnown):
        dotted = str(as_python(name, call.frame.run))
        if dotted == getattr(call.frame.top.slots["__name__"], "value", None):
            return call.frame.top
        if level := len(dotted) - len(dotted.lstrip(".")):
            parts = str(as_python(package, call.frame.run)).split(".")
            dotted = ".".join(filter(None, [*parts[: len(parts) - level + 1], dotted[level:]]))
        if all(part and part.replace("-", "_").isidentifier() for part in dotted.split(".")):
            found = import_module(call.frame, dotted, 0, call.node)
            call.frame.run.names_module.setdefault(call.node, True)
            return found if type(found) is not Foreign else _reflected(call)
    call.frame.run.names_module[call.node] = False
    return _reflected(call)


@library_call("builtins.__import__")
def _import(call: Call, name: Object, /, *_: Object, **options: Object) -> Object:
    found = _import_module(call, name)
    is_whole = "fromlist" in options or type(name) is Text and "." not in name.value
    return found if is_whole else _reflected(call)


@library_call("importlib.entry_points", "pkg_resources.iter_entry_points")
@with_any_arguments
def _entry_points(call: Call, /, group: Object = None, *more: Object, **others: Object) -> Object:
    """Besides the project's own, there are those of whatever else is installed."""
    workspace = call.frame.run.workspace
    is_plain = type(group) is Text and not (more or others) and call.rest is None
    text = is_plain and read_text(workspace.root / "pyproject.toml", workspace)
    if not (own := text and entry_points(group.value, text)):
        return _reflected(call)
    foreign = Maybe(call.unknown("another package's", Provenance.OTHER_TOOLS))
    return call.listing([*(_entry_point(call, *each) for each in own.items()), foreign])


def _entry_point(call: Call, name: str, target: str) -> Object:
    module, _, path = target.partition("[")[0].replace(" ", "").partition(":")

    def load(later: Call) -> Object:
        found = _import_module(later, later.text(module))
        for part in filter(None, path.split(".")):
            found = get(found, part, later.frame, later.node)
        return found

    made = call.product("importlib.metadata.EntryPoint")
    made.slots.update(name=call.text(name), value=call.text(target), load=Native(load))
    return made


@library_call("importlib.module_from_spec")
@with_any_arguments
def _reflected(call: Call, /, *_: Object, **__: Object) -> Object:
    call.frame.run.risks += 1
    return call.unknown("found by reflection", Provenance.REFLECTION)


class LoadedModules:
    """`sys.modules`."""


@library_value("sys.modules")
def _modules(frame: Frame, node: ast.AST) -> Object:
    return LoadedModules()


@method(LoadedModules, "__getitem__")
def _loaded(call: Call, _: LoadedModules, name: Object, /) -> Object:
    return _import_module(call, name)


@library_call("pkgutil.iter_modules")
def _iter_modules(
    call: Call, /, path: Object, prefix: Object = None, *, deep: bool = False
) -> Object:
    try:
        start = "" if prefix is None else str(as_python(prefix, call.frame.run))
        folders = list(map(path_of, sure(elements(path, call.frame, call.node), call.frame.run)))
    except NotKnown:
        return _reflected(call)
    names = call.text("module_finder name ispkg")
    info = call.frame.call(Foreign("collections.namedtuple"), call.node, names, names)
    found = (each for folder in folders for each in _modules_in(folder, start, deep, call))
    return call.listing([call.frame.call(info, call.node, call.result(), *each) for each in found])


@library_call("pkgutil.walk_packages")
def _walk_packages(
    call: Call, /, path: Object, prefix: Object = None, onerror: Object = None
) -> Object:
    return _iter_modules(call, path, prefix, deep=True)


def _modules_in(folder: Path, prefix: str, deep: bool, call: Call) -> Iterator[tuple[Text, bool]]:
    workspace = call.frame.run.workspace
    entries = workspace.files.entries(folder) if folder.is_relative_to(workspace.root) else {}
    for name in sorted({each.removesuffix(".py") for each in entries} - {"__init__"}):
        if "." not in name and (path := module_file(folder / name, workspace.files)):
            yield call.text(prefix + name), (is_package := path.name == "__init__.py")
            if is_package and deep:
                yield from _modules_in(folder / name, f"{prefix}{name}.", deep, call)


@library_call("importlib.files", "importlib_resources.files")
def _files(call: Call, package: Object = UNBOUND, /) -> Object:
    package = call.frame.top if package is UNBOUND else package
    module = package if isinstance(package, ModuleFrame) else _import_module(call, package)
    if not isinstance(module, ModuleFrame):
        return call.unknown("a file", Provenance.FILE)
    return PathValue(module.module.path.parent)


@library_call("importlib.read_text")
def _read_text(call: Call, package: Object, name: Object, /, **_: Object) -> Object:
    folder = _files(call, package)
    return read(
        call, PathValue(folder.path / path_of(name)) if type(folder) is PathValue else folder
    )
