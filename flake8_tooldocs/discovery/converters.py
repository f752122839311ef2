"""Giving a project's converter the tools that its annotations ask for.

A registry that is filled by reflection hides which objects reach `convert(tool: Tool)`. Then each
object of that class does.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from flake8_tooldocs.discovery.entry_points import EntryPoints
from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS, USUAL_KEYS
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.values import (
    Bound,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    List,
    Maybe,
    Opaque,
    Provenance,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name, parameters_of

_COLLECTIONS = ("list", "List", "Sequence", "Iterable", "Collection", "tuple", "Tuple")
_SOUGHT_TYPE = re.compile(r"""type['"][)\]] == ['"](\w+)(?=[^\0]{0,300}?type['"]\] = )""")


def feed_converters(observer: Observer, entries: EntryPoints) -> None:
    for function in {each.node: each for each in _blind_converters(observer.ledger)}.values():
        observer.machine.spent.clear()  # Its helpers were given up on for unknown objects.
        for parameter in (each for each in parameters_of(function.node) if each.annotation):
            assert parameter.annotation
            for cls, is_listed in _tool_classes(function.given(parameter.annotation)):
                objects = _objects_below(cls, observer, entries)
                observer.ledger.fed.update([function.at] * bool(objects))
                listed = List(function.closure, parameter, list(map(Maybe, objects)))
                for value in [listed] if is_listed else objects:
                    entries.enter_with(function, parameter.arg, value)
    _convert_the_others(observer, entries)


def _convert_the_others(observer: Observer, entries: EntryPoints) -> None:
    """Where a tool's own method makes its definition, call that on each object of the class."""
    done: dict[FunctionValue, set[Instance]] = defaultdict(set)
    for value, draft in observer.ledger.drafts.items():
        method = draft.frame.function
        if method and type(value) is Dict and not value.slots.keys().isdisjoint(SCHEMA_KEYS):
            own = [bare(draft.frame.slots.get(each.arg)) for each in parameters_of(method.node)]
            if len(own) == 1 and type(own[0]) is Instance and "Tool" in own[0].cls.name:
                done[method].add(own[0])
    for method, converted in done.items():
        classes = sorted({each.cls for each in converted}, key=lambda cls: cls.at)
        names = {whole(bare(each.slots.get("name"))) for each in converted}
        for made in [each for cls in classes for each in observer.objects[cls]]:
            if made in observer.derived:
                continue
            made = observer.unforgotten.get(made, made)
            if (name := whole(bare(made.slots.get("name")))) and name not in names:
                names.add(name)
                entries.run(method.closure, method.node, partial(_call_on, method, made))


def _call_on(method: FunctionValue, made: Instance, call: Call) -> None:
    call.of(Bound(method, made))


def rebuilt_parts(ledger: Ledger) -> set[str]:
    """Return what a converter computes, and does not pass on, of tools that it has lost."""
    found = set()
    for table in ledger.drafts:
        name, node = bare(table.slots.get("name")), table.node
        is_lost = isinstance(name, (Opaque, ForeignObject))
        if isinstance(node, ast.Dict) and is_lost and name.origin is not Provenance.OTHER_TOOLS:
            written = {getattr(key, "value", ""): v for key, v in zip(node.keys, node.values)}
            schema = next((written[key] for key in SCHEMA_KEYS if key in written), None)
            if schema and {"name", "description"} <= written.keys() <= USUAL_KEYS:
                parts = {"name": written["name"], "schema": schema}
                found |= {part for part, each in parts.items() if not _is_looked_up(each)}
    return found


def sought_types(workspace: Workspace) -> set[str]:
    """Return the words that code looks for under "type", and then replaces."""
    texts = map(workspace.searched_text, workspace.mentioning("type"))
    return {word for text in texts for word in _SOUGHT_TYPE.findall(text)}


def _is_looked_up(node: ast.expr) -> bool:
    return isinstance(node, (ast.Attribute, ast.Subscript)) or last_name(node).startswith("get")


def _blind_converters(ledger: Ledger) -> Iterator[FunctionValue]:
    """Yield the functions that have made a definition whose name is unknown."""
    made = [
        (value.slots.get("name"), draft.frame)
        for value, draft in ledger.drafts.items()
        if type(value) is Dict and not value.slots.keys().isdisjoint(SCHEMA_KEYS)
    ]
    for each in (each.declaration for each in ledger.registrations if each.definition is None):
        if name := each.arguments.given("name"):
            made.append((name.value, name.scope))
    for value, scope in made:
        frame: Frame | None = scope
        while frame and not frame.function:
            frame = frame.parent
        function = frame.function if frame else None
        is_unknown = isinstance(bare(value), (Opaque, Foreign, ForeignObject))
        if function and isinstance(function.node, FunctionNode) and is_unknown:
            yield function


def _tool_classes(written: Given, is_listed: bool = False) -> Iterator[tuple[Class, bool]]:
    annotation = read_annotation(written)
    is_collection = not is_listed and annotation.symbol.rpartition(".")[2] in _COLLECTIONS
    if annotation.cls and "tool" in annotation.cls.name.lower():
        yield annotation.cls, is_listed
    for each in annotation.arguments if annotation.is_union or is_collection else ():
        yield from _tool_classes(each, is_listed or is_collection)


def _objects_below(cls: Class, observer: Observer, entries: EntryPoints) -> list[Instance]:
    """Return the objects that are made of a class and its heirs, or else one of each leaf."""
    family, found = [cls], list[Instance]()
    for each in family:
        family += (heir for heir in each.subclasses if heir not in family)
        is_leaf = each is not cls and not each.subclasses
        for function in _makers_of(each, observer):
            entries.enter(function)
        written = _without_templates(
            [observer.unforgotten.get(o, o) for o in observer.objects[each]]
        )
        found += written or (entries.objects_of(each)[:1] if is_leaf else ())
    return found[: limits.OPTIONS.most]


def _makers_of(cls: Class, observer: Observer) -> Iterator[FunctionValue]:
    """Yield the functions that may copy its objects, as they give a new one a description."""
    call = re.compile(rf"\b{cls.name}\([^)]*description")
    frames = observer.machine.modules.values() if observer.objects[cls] else ()
    modules = {each.module for each in frames if each.module.mentions(f"{cls.name}(")}
    for function in [each for each in observer.functions if each.module in modules]:
        lines = function.module.lines[function.node.lineno - 1 : function.node.end_lineno]
        if isinstance(function.node, FunctionNode) and call.search("".join(lines)):
            yield function


def _without_templates(objects: Sequence[Instance]) -> list[Instance]:
    """Return those that modules make. Where functions make named copies, those take their place."""
    texts = {each: bare(each.slots.get("description")) for each in objects}
    written = set(filter(_is_made_on_import, objects))
    copies = defaultdict(list)
    for each in objects:
        if each not in written and type(texts[each]) is type(bare(each.slots.get("name"))) is Text:
            copies[texts[each].at].append(each)
    originals = (each for each in objects if each in written)
    return [
        one for each in originals for one in copies.get(getattr(texts[each], "at", None), [each])
    ]


def _is_made_on_import(made: Instance) -> bool:
    around = path_to(made.module, made.at)
    return isinstance(made.node, ast.Call) and not any(isinstance(n, FunctionNode) for n in around)
