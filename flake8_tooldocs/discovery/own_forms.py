"""Tools in the project's own forms, which go into a prompt or were lost on their way."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeGuard

from flake8_tooldocs.discovery.definitions import labels_around
from flake8_tooldocs.discovery.handing import Handing
from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.objects import (
    SCHEMA_NAMES,
    run_methods,
    subclass_form,
)
from flake8_tooldocs.discovery.other_definitions import (
    PLAIN_PACKAGES,
    keys_of,
    parts_of,
    register_unread,
)
from flake8_tooldocs.discovery.sites import OF_TOOLS
from flake8_tooldocs.discovery.vocabulary import PACKAGES, sdk_name
from flake8_tooldocs.interpreter.containers import dict_of
from flake8_tooldocs.interpreter.frames import Raised
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    Class,
    Dict,
    Foreign,
    Instance,
    List,
    Mutable,
    Object,
    Opaque,
    bare,
)
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.project.tree import is_among_tests

_OWN_CLASS = re.compile(r"\w*Tool(?:s|Base|Def|Definition|Descriptor|Entry|Info|Schema|Spec)?")
_ARGUMENTS = {*SCHEMA_NAMES, "args", "arguments", "params"}


def lost_objects(ledger: Ledger) -> Iterator[Any]:
    """Yield the project's own `...Tool` objects and classes, and dicts in its `tools`.

    Some are known tools, or have lost their text where one did. To tell that, all tools must be
    read, which costs a save and the editor their short cuts, so it is put off until there is one.
    """
    registrations = list(ledger.registrations)
    tools = cache(lambda: [tool for made in registrations for tool in ledger.read(made)])
    texts = cache(lambda: [tool.description for tool in tools() if isinstance(tool.name, Text)])
    causes = cache(lambda: {each.cause.at for each in texts() if isinstance(each, Opaque)})
    names = cache(lambda: {whole(tool.name) for tool in tools()} - {None})
    named = cache(lambda: {(t.name.at, t.name.value) for t in tools() if isinstance(t.name, Text)})
    found: list[Mutable] = [each for each in ledger.drafts if type(each) is Dict]
    workspace, handing = ledger.machine.workspace, cache(Handing)
    for cls in filter(_is_of_tools, ledger.classes):
        if is_among_tests(cls.module.path, workspace):
            continue  # That it is a tool is a guess, which is not worth making of a stand-in.
        # Some were made only so that their methods could be entered.
        if objects := [each for each in ledger.objects.get(cls, ()) if each.node is not cls.node]:
            is_kept = _is_lone(cls) and all(handing(e.module).only_calls(cls.name) for e in objects)
            found += () if is_kept else objects
        elif _is_ready(cls):
            found += ledger.objects.get(cls) or (cls,)
    for made in found:
        if made in ledger.by_object and ledger.read(ledger.by_object[made]):
            continue
        if type(made) is Dict and not _is_entry(made):
            continue
        if type(made) is Dict and not names().isdisjoint(_names_of(made)):
            continue  # With a name that we know, it only lists or handles that tool.
        if type(name := bare(made.slots.get("name"))) is Text and (name.at, name.value) in named():
            continue  # That tool is made of it.
        text = bare(made.slots.get("description"))
        if not (isinstance(text, Opaque) and text.cause.at in causes()):
            yield made


def _is_of_tools(cls: Class) -> bool:
    bases = (base for base in cls.foreign_bases if type(base) is Foreign)
    names = [base.name for base in bases if sdk_name(base.dotted).package in PACKAGES]
    names += (each.name for each in cls.lineage)
    return any(map(_OWN_CLASS.fullmatch, names)) and not subclass_form(cls)


def _has_base(cls: Class) -> bool:
    return bool(cls.lineage[1:] or cls.foreign_bases)


def _is_lone(cls: Class) -> bool:
    return not _has_base(cls) and not getattr(cls.node, "decorator_list", ())


def _is_ready(cls: Class) -> bool:
    """Tell whether a class that was not seen to be called is a whole tool."""
    packages = {sdk_name(getattr(base, "dotted", "?")).package for base in cls.foreign_bases}
    if cls.subclasses or not run_methods(cls) or packages - {*PACKAGES, *PLAIN_PACKAGES}:
        return False
    if not _has_base(cls) and not any(map(cls.has, ("name", "get_name", *SCHEMA_NAMES))):
        return False
    return any(each.module.mentions("description") for each in cls.lineage)


def _is_entry(made: Dict) -> bool:
    """Tell whether it describes a function, or its arguments, in a collection of tools."""
    if not _is_prose(text := bare(made.slots.get("description"))):
        return False
    # A plain list under "args" is a command line.
    takes = (each for key, each in made.slots.items() if key in _ARGUMENTS)
    has_arguments = any(type(e) is not List or Dict in map(type, e.items) for e in map(bare, takes))
    if not (_functions_in(made) or has_arguments and made.at.holds(text.at)):
        return False
    *_, outer, inner = "", "", *labels_around(made)
    return bool(OF_TOOLS.fullmatch(inner) or "name" not in made.slots and OF_TOOLS.fullmatch(outer))


def _names_of(entry: Dict) -> list[str | None]:
    """Return its own name or its key, and then those of its functions."""
    key = labels_around(entry)[-1]
    own = None if OF_TOOLS.fullmatch(key) else key
    functions = (getattr(each, "function", each) for each in _functions_in(entry))
    others = [getattr(getattr(each, "node", None), "name", None) for each in functions]
    return [whole(bare(entry.slots.get("name"))) or own, *others]


def _functions_in(made: Mutable) -> list[Object]:
    return list(filter(is_function, map(bare, made.slots.values())))


def _is_prose(text: Object) -> TypeGuard[Text]:
    """A few words around a hole are what a proxy makes of another's description."""
    return type(text) is Text and len(text.value.split()) > (1 if text.gap is None else 5)


def take_own(ledger: Ledger, value: Instance | Class | Dict) -> None:
    if isinstance(value, Dict):
        name, frame = _names_of(value)[0], ledger.drafts[value].frame
        parts = {**value.slots, "name": frame.text(name, value.node)} if name else value.slots
        register_unread(ledger, dict_of(parts.items(), frame, value.node), "", frame, value)
        return
    cls = value if isinstance(value, Class) else value.cls
    with ledger.failed.containing(cls.at), ledger.machine.apart(), suppress(Raised):
        made = cls.body.call(cls, cls.node) if value is cls else value
        if type(made) is not Instance or value is cls and made in ledger.by_object:
            return
        others = (each for key, each in made.slots.items() if key not in SCHEMA_NAMES)
        has_schema = any("properties" in keys_of(bare(each)) for each in others)
        if run_methods(cls) or _functions_in(made) or has_schema:
            if _is_prose(getattr(parts_of(made, cls.body).get("description"), "value", None)):
                register_unread(ledger, made, "", cls.body, cls)
