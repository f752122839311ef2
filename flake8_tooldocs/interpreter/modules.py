"""Importing the project's modules, each once, and naming what comes from anyone else's."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from flake8_tooldocs.interpreter.attributes import foreign_named
from flake8_tooldocs.interpreter.containers import as_python, attribute_dict
from flake8_tooldocs.interpreter.frames import (
    Frame,
    Imports,
    Machine,
    NotKnown,
    Raised,
    attributes_of,
    statement,
)
from flake8_tooldocs.interpreter.literals import docstring_of, path_text
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    UNBOUND,
    Foreign,
    List,
    Maybe,
    Object,
    Oversized,
    Provenance,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.layout import (
    exists,
    is_own_import_root,
    is_package,
    module_file,
)
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.parsing import module_at

_NEVER_FIRST_PARTY = {"pydantic", "typing_extensions", "annotated_types", *sys.stdlib_module_names}


class ModuleFrame(Frame):
    """A module, or a folder that is imported as one."""

    __slots__ = ("location", "is_loaded", "main", "stars")

    def __init__(self, run: Machine, module: Module, location: Path) -> None:
        super().__init__(run, module, module.tree, None)
        self.location = location  # Its path, without `.py` or `__init__.py`.
        self.is_loaded = False
        self.main: list[ast.stmt] = []  # What runs only if it is started as a program.
        self.stars: list[Foreign] = []  # The foreign modules that it takes every name from.


class LateName:
    """A name that is looked up when it is used, as one from `if TYPE_CHECKING` or a circle."""

    def __init__(self, look_up: Callable[[], Object], is_for_types: bool = False) -> None:
        self._look_up: Callable[[], Object] | None = look_up
        self.is_for_types = is_for_types  # At run time there is no such name.

    def find(self) -> Object:
        look_up, self._look_up = self._look_up, None  # It may lead back to itself.
        try:
            found = look_up() if look_up else UNBOUND
            return found.find() if type(found) is LateName else found
        finally:
            self._look_up = look_up

    def resolved(self, frame: Frame, node: ast.AST) -> Object:
        found = self.find()
        if found is UNBOUND:
            return frame.opaque("a name that cannot be imported", node)
        return frame.run.opened(found)


def load(run: Machine, path: Path) -> ModuleFrame | None:
    """Import a file, after the packages around it. Raise LimitExceeded if it is too large."""
    if path not in run.modules:
        location = path.parent if path.name == "__init__.py" else path.with_suffix("")
        package = location.parent / "__init__.py"
        if run.imports is Imports.AT_ONCE and is_package(location.parent, run.workspace.files):
            with suppress(LimitExceeded):
                load(run, package)
    if path not in run.modules and (module := module_at(path, run.workspace)):
        limits.IMPORT_DEPTH.enforce(len(run.loading))
        frame = start_module(run, module)
        with run.heap.for_good():
            run_module(frame)
    found = run.modules.get(path)
    return found if isinstance(found, ModuleFrame) else None


def start_module(run: Machine, module: Module) -> ModuleFrame:
    path = module.path
    location = path.parent if path.name == "__init__.py" else path.with_suffix("")
    module.positions.clear()  # From here on, they tell what this run has asked for.
    with run.heap.for_good():
        frame = run.modules[path] = ModuleFrame(run, module, location)
    name = dotted_name_of(location, run)
    package = name if location == path.parent else name.rpartition(".")[0]
    frame.slots["__name__"] = frame.text(name, frame.node)
    frame.slots["__package__"] = frame.text(package, frame.node)
    frame.slots["__file__"] = path_text(path, frame)
    frame.slots["__doc__"] = docstring_of(frame)
    if location == path.parent:
        frame.slots["__path__"] = List(frame, frame.node, [path_text(location, frame)])
    return frame


def run_module(frame: ModuleFrame) -> None:
    """Run a module's statements. One that raises, or never ends, does not stop the others."""
    run = frame.run
    state = run.calls, run.is_exploring, run.handlers, run.is_repeating, run.supplied
    risks, leaning = run.risks, run.leaning
    run.calls, run.handlers, run.is_repeating, run.supplied = [], (), False, NO_ASSUMPTIONS
    run.is_exploring = frame.location.name == "__main__"  # It is a program with no guard.
    run.loading.append(frame)
    for node in frame.module.tree.body:
        if _is_main_guard(node):
            frame.main += getattr(node, "body")
            continue
        lines = (node.end_lineno or 0) - node.lineno
        with run.drawing_on_reserve(limits.STEPS.most + limits.STEPS_PER_LINE.most * lines):
            try:
                frame.execute(node)
            except Raised:
                pass
            except Exception as error:
                run.host.failed(frame.place(node), error)
    run.loading.pop()
    frame.is_loaded = True
    run.calls, run.is_exploring, run.handlers, run.is_repeating, run.supplied = state
    run.risks, run.leaning = risks, leaning


def _is_main_guard(node: ast.stmt) -> bool:
    match node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []
        ):
            return True
    return False


def dotted_name_of(location: Path, run: Machine) -> str:
    parts, folder = [location.name], location.parent
    while "__init__.py" in run.workspace.files.entries(folder) and folder != folder.parent:
        parts, folder = [folder.name, *parts], folder.parent
    return ".".join(parts)


def import_module(frame: Frame, dotted: str, level: int, node: ast.AST) -> Object:
    """Return a module of the project's, or else a foreign name."""
    run, own = frame.run, frame.module.path
    if level:
        base = own.parents[min(level, len(own.parents)) - 1]
        location = base.joinpath(*dotted.split("."))
        found = _module_at(location, frame, node)
        return Foreign(f"{dotted_name_of(base, run)}.{dotted}") if found is None else found
    if (key := (dotted, frame.module.folder)) not in run.locations:
        run.locations[key] = _locations(*key, run)
    for location in run.locations[key]:
        if Path(f"{location}.py") != own:
            found = _module_at(location, frame, node)
            return Foreign(dotted) if found is None else found
    return Foreign(dotted)


def _locations(dotted: str, folder: Path, run: Machine) -> list[Path]:
    top, files = dotted.partition(".")[0], run.workspace.files
    if top in _NEVER_FIRST_PARTY or not top:
        return []
    resolver = run.workspace.resolver
    roots = [*resolver.roots_of(top, folder), *resolver.roots_of(top, run.workspace.root)]
    if run.host.is_sdks(Foreign(top)):  # A folder such as `app/mcp/` must not shadow the SDK.
        roots = [root for root in roots if is_own_import_root(root, files)]
    places = (root.joinpath(*dotted.split(".")) for root in roots)
    return [place for place in dict.fromkeys(places) if exists(place, files)]


def _module_at(location: Path, frame: Frame, node: ast.AST) -> Object:
    run = frame.run
    if path := module_file(location, run.workspace.files):
        if run.imports is Imports.NEVER:
            return None
        run.imported.add((frame.module.path, path))
        try:
            return load(run, path) or frame.opaque("a module that cannot be read", node)
        except LimitExceeded as error:
            return Oversized(error, frame.place(node), ())
    if not exists(location, run.workspace.files):
        return None
    if location not in run.modules:
        folder = start_module(run, Module([], location / "__init__.py", ast.Module([], [])))
        run.modules[location], folder.is_loaded = folder, True
    return run.modules[location]


def submodule(owner: ModuleFrame, name: str, frame: Frame, node: ast.AST) -> Object:
    is_package = "__path__" in owner.slots
    found = _module_at(owner.location / name, frame, node) if is_package else None
    return UNBOUND if found is None else found


@attributes_of(ModuleFrame)
def member(owner: ModuleFrame, name: str, frame: Frame, node: ast.AST) -> Object:
    stored = owner.slots.get(name, UNBOUND)
    if type(stored) is LateName:
        stored = stored.find()
    if stored is UNBOUND:
        stored = (
            attribute_dict(owner, frame)
            if name == "__dict__"
            else submodule(owner, name, frame, node)
        )
    if stored is UNBOUND and (hook := owner.slots.get("__getattr__")) is not None:
        with suppress(Raised):
            return frame.call(hook, node, frame.text(name, node))
    if stored is UNBOUND and frame.run.modules.get(owner.location) is owner:
        # A bare folder gives way to an installed package of its name.
        return Foreign(f"{dotted_name_of(owner.location, frame.run)}.{name}")
    if stored is UNBOUND and owner.stars:
        return Maybe(_from_stars(owner, name, frame, node))
    return stored


def missing_name(frame: Frame, node: ast.Name) -> Object:
    if isinstance(frame.top, ModuleFrame) and frame.top.stars:
        return _from_stars(frame.top, node.id, frame, node)
    frame.run.risks += 1
    return frame.opaque(f"the name {node.id!r}", node, Provenance.LIBRARY)


def _from_stars(owner: ModuleFrame, name: str, frame: Frame, node: ast.AST) -> Object:
    guesses = [Foreign(f"{each.dotted}.{name}") for each in owner.stars]
    known = (each for each in guesses if frame.run.host.is_sdks(each))
    if found := next(known, guesses[0] if len(guesses) == 1 else None):
        return found
    return frame.opaque(f"the name {name!r}", node)


def imported_modules(statements: Iterable[ast.stmt]) -> list[str]:
    found = []
    for node in statements:
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found.append("." * node.level + (node.module or ""))
    return found


@statement("Import")
def _import(frame: Frame, node: ast.Import) -> None:
    if frame.run.imports is Imports.ON_USE:
        return bind_late(frame, [node])
    for alias in node.names:
        frame.store(alias.asname or alias.name.partition(".")[0], _module_for(frame, alias))


def _module_for(frame: Frame, alias: ast.alias) -> Object:
    found = import_module(frame, alias.name, 0, alias)
    if alias.asname or "." not in alias.name:
        return found
    top = alias.name.partition(".")[0]
    return Foreign(top) if type(found) is Foreign else import_module(frame, top, 0, alias)


@statement("ImportFrom")
def _import_from(frame: Frame, node: ast.ImportFrom) -> None:
    if frame.run.imports is Imports.ON_USE and node.names[0].name != "*":
        return bind_late(frame, [node])
    owner = import_module(frame, node.module or "", node.level, node)
    for alias in node.names:
        if alias.name == "*":
            _import_all(owner, frame, node)
        else:
            frame.store(alias.asname or alias.name, _name_from(owner, alias.name, frame, node))


def _name_from(owner: Object, name: str, frame: Frame, node: ast.AST) -> Object:
    if type(owner) is Foreign:
        return foreign_named(f"{owner.dotted}.{name}", None, frame, node)
    if not isinstance(owner, ModuleFrame):
        return owner
    if (stored := member(owner, name, frame, node)) is not UNBOUND:
        return stored.value if type(stored) is Maybe else stored
    if not owner.is_loaded:  # We came into a circle at another point than Python would.
        return LateName(lambda: owner.slots.get(name, UNBOUND))
    return Foreign(f"{dotted_name_of(owner.location, frame.run)}.{name}")


def _import_all(owner: Object, frame: Frame, node: ast.AST) -> None:
    stars = [owner] if type(owner) is Foreign else []
    if isinstance(owner, ModuleFrame):
        names = [name for name in owner.slots if isinstance(name, str) and name[0].isalpha()]
        with suppress(NotKnown, TypeError):
            names = list(map(str, as_python(owner.slots.get("__all__"), frame.run)))
        frame.run.steps += len(names)
        for name in (each for each in names if owner.slots.get(each, None) is not UNBOUND):
            frame.store(name, _name_from(owner, name, frame, node))
        stars = owner.stars
    if isinstance(frame, ModuleFrame):
        frame.stars = list(dict.fromkeys([*stars, *frame.stars]))


def bind_late(frame: Frame, statements: Sequence[ast.stmt], is_for_types: bool = False) -> None:
    """Give the names of some imports, which are carried out when a name is used."""

    def later(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> Object:
        if isinstance(node, ast.Import):
            return _module_for(frame, alias)
        owner = import_module(frame, node.module or "", node.level, node)
        return _name_from(owner, alias.name, frame, node)

    for node in (each for each in statements if isinstance(each, (ast.Import, ast.ImportFrom))):
        for alias in (each for each in node.names if each.name != "*"):
            name = alias.asname or alias.name.partition(".")[0]
            is_missing = is_for_types and frame.find(name) is UNBOUND
            frame.store(name, LateName(partial(later, node, alias), is_missing))
