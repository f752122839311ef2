"""Classes, objects and dicts that describe a tool to a package for which there is no adapter.

Plots, editors and builds have tools too, so it takes a sign of a model besides that word.
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress

from flake8_tooldocs.discovery.definitions import definitions_in
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.discovery.objects import (
    SCHEMA_NAMES,
    attributes_of,
    is_only_a_base,
    run_methods,
    subclass_form,
)
from flake8_tooldocs.discovery.places import used_at
from flake8_tooldocs.discovery.vocabulary import PACKAGES, sdk_name
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.registry import OTHER_SDK, Form, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import class_name, read_schema, schema_tool
from flake8_tooldocs.interpreter.frames import Call, Frame, Raised
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    Mutable,
    Object,
    Placed,
    bare,
)
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.models import own_docstring, read_model
from flake8_tooldocs.signatures.schemas import class_schema
from flake8_tooldocs.syntax.nodes import last_name

# Their tools are request hooks, buttons, rows and the like.
_WITHOUT_MODELS = frozenset(
    "bokeh cherrypy glue holoviews matplotlib napari panel pyface PyQt5 PyQt6 PySide2 PySide6 "
    "django peewee qgis qtpy sqlalchemy sqlmodel textual tortoise wx".split()
)
_MODEL_WORDS = frozenset("agency agent agents ai assistant chat gpt llm llms mcp messages".split())
_TOOL_BASE = re.compile(r"Tool(?:Base|box|set|Message)?(?:V?\d)?$")
_DEFINITION = re.compile(r"(?i:tool|function)\w*$")
_HOLDER = re.compile(r"(?i)(?:mcp|toolset|toolkit|hosted|workbench)\w*(?:\(\))?(?: |$)")
PLAIN_PACKAGES = ("abc", "builtins", "pydantic", "typing")
_PROPERTIES = ("properties", "parameter_definitions")
_PARTS = ("name", "description", *SCHEMA_NAMES, *_PROPERTIES)


def is_unrelated(package: str) -> bool:
    return package in _WITHOUT_MODELS or package in sys.stdlib_module_names


def as_unread(tool: Tool, package: str) -> Tool:
    doubt = Unknown("its SDK has no adapter")
    return tool.altered(framework=package, role=Role.UNREAD, framework_doubt=doubt)


def take_listed(ledger: Ledger, callee: Object, call: Call, listed: Object) -> None:
    """Take what stands in a call's list of tools."""
    taker = getattr(callee, "dotted", "")
    package = sdk_name(taker).package
    if _is_known(package):
        return
    is_for_model = speaks_of_models(taker, last_name(call.node), *call.kwargs)
    for value, _, _ in definitions_in(listed):
        made = None
        if cls := value if type(value) is Class else getattr(value, "cls", None):
            base = _tool_base(cls, ledger)
            if is_for_model or base and run_methods(cls):
                made = register_unread(
                    ledger, value, sdk_name(base).package or package, call.frame, call
                )
        elif "name" not in keys_of(value):
            continue
        elif type(value) is ForeignObject and value not in ledger.by_object:
            maker, given = sdk_name(value.dotted).package, parts_of(value, call.frame)
            has_schema = any(type(each.value) is Dict for each in given.values())
            if not _is_known(maker) and (has_schema or is_for_model and maker == package):
                made = register_unread(ledger, value, maker, call.frame, call)
        elif type(value) is Dict and is_for_model and "type" not in value.slots:
            made = register_unread(ledger, value, package, call.frame, call)
        if made:
            made.is_sent = True


def take_described(ledger: Ledger, value: Object, call: Call) -> None:
    """Take a library's tool in an agent's list, if the project has written its description."""
    if type(value) is ForeignObject:
        kinds = [value.dotted]
        wrapped = (
            each.value for each in (*value.positional[:1], value.keywords.get("agent")) if each
        )
        if "description" not in parts_of(value, call.frame):
            value = next((each for each in wrapped if type(each) is ForeignObject), value)
    elif type(value) is Instance:
        kinds = [getattr(base, "dotted", "") for base in value.cls.foreign_bases]
    else:
        return
    libraries = [each for each in map(sdk_name, kinds) if each.package not in PLAIN_PACKAGES]
    if not libraries or value in ledger.by_object or _HOLDER.search(" ".join(kinds)):
        return
    if type(getattr(parts_of(value, call.frame).get("description"), "value", None)) is Text:
        if made := register_unread(ledger, value, libraries[0].package, call.frame, call):
            made.is_sent, made.is_borrowed = True, type(value) is ForeignObject


def take_constructed(ledger: Ledger, callee: Object, call: Call) -> None:
    """Take a library's object that has a name, a description and a schema, wherever it goes."""
    dotted = getattr(callee, "dotted", "")
    given = {key: bare(each) for key, each in call.kwargs.items() if key in _PARTS}
    has_schema = any(
        type(each) is Dict and key in _PROPERTIES or "properties" in keys_of(each)
        for key, each in given.items()
    ) or ("parameters" in given and dotted.endswith(("FunctionDefinition", "ToolDefinition")))
    if (
        has_schema
        and "name" in given
        and _DEFINITION.search(dotted)
        and not is_unrelated(maker := sdk_name(dotted).package)
    ):
        register_unread(ledger, call.product(dotted), maker, call.frame, call)


def keys_of(value: Object) -> Container[object]:
    return value.slots if type(value) is Dict else getattr(value, "keywords", ())


def finish(ledger: Ledger) -> None:
    """Take the classes that a library may find by itself, and drop what is read in a better way."""
    taken = {each.declaration.model for each in ledger.registrations}
    for cls in ledger.classes:
        if cls in taken or cls.subclasses or not (base := _tool_base(cls, ledger)):
            continue
        if speaks_of_models(base) or run_methods(cls) and _declares_inputs(cls):
            values: Sequence[Mutable] = ledger.objects.get(cls) or [cls]
            for value in values:
                with ledger.failed.containing(cls.at), ledger.machine.apart():
                    register_unread(ledger, value, sdk_name(base).package, cls.body, cls)
    if not (unread := {e for e in ledger.registrations if e.form.framework is OTHER_SDK}):
        return
    written: dict[str, list[Text]] = defaultdict(list)
    for made in (
        e for e in ledger.registrations if not (e in unread or e.is_removed or e.is_possible)
    ):
        for text in _descriptions(ledger, made):
            written[text.at.path].append(text)
    firsts: dict[object, Registration] = {}
    for made in (each for each in ledger.registrations if each in unread):
        function, own = made.declaration.function.definition, _descriptions(ledger, made)
        if own and type(made.subject) is Instance:  # A later one, as a mock, stands in for it.
            key = own[0].at, own[0].value, whole(ledger.read(made)[0].name)
            made.is_removed |= firsts.setdefault(key, made) is not made
        at = (function or made.declaration.site).at
        made.is_removed |= any(at.holds(text.at) for text in written[at.path]) or any(
            text.value.split() == one.value.split() for one in own for text in written[one.at.path]
        )


def _descriptions(ledger: Ledger, made: Registration) -> list[Text]:
    return [tool.description for tool in ledger.read(made) if isinstance(tool.description, Text)]


def _is_known(package: str) -> bool:
    """We know what its tools are, or that it has none. `langchain_x` extends `langchain`."""
    return is_unrelated(package) or any(f"{package}_".startswith(f"{p}_") for p in PACKAGES)


def speaks_of_models(*names: str) -> bool:
    parts = (part for name in names for part in re.findall(r"\w+", name))
    return any("agent" in part or not _MODEL_WORDS.isdisjoint(words_of(part)) for part in parts)


def _tool_base(cls: Class, ledger: Ledger) -> str:
    """Return the name of a library's class for tools that it derives from, if any."""
    for base in cls.foreign_bases:
        if type(base) is Foreign and _TOOL_BASE.search(base.name) and not subclass_form(cls):
            if not (_is_known(sdk_name(base.dotted).package) or _is_own(base, cls, ledger)):
                return base.dotted
    return ""


def _is_own(base: Foreign, cls: Class, ledger: Ledger) -> bool:
    """A module of the project's is foreign too where it is not followed, as from a test."""
    relative = {name.rpartition(".")[2] for name in cls.module.imported if name.startswith(".")}
    resolver = ledger.machine.workspace.resolver
    return base.name in relative or bool(resolver.resolve([base.dotted], cls.module.path))


def _declares_inputs(cls: Class) -> bool:
    has_schema = any(type(bare(cls.find(name))) in (Dict, Class) for name in SCHEMA_NAMES)
    defaults = [bare(stored) for each in cls.lineage for stored in each.slots.values()]
    if "name" in cls.slots and any(type(each) is Class and read_model(each) for each in defaults):
        return True
    return has_schema or any(getattr(e, "symbol", "") == "pydantic.Field" for e in defaults)


def parts_of(value: Mutable, frame: Frame) -> Mapping[str, Given]:
    if type(value) is Instance:
        parts = dict(attributes_of(value, frame, _PARTS))
        for key in (each for each in ("name", "description") if each not in parts):
            if type(getter := value.cls.find(f"get_{key}")) is FunctionValue:
                with frame.run.apart(), suppress(Raised):
                    parts[key] = Given(frame, getter.node, frame.call(getter, getter.node, value))
        return parts
    if type(value) is ForeignObject:
        given = Arguments.of_object(value).keywords
        return {key: each for key, each in given.items() if key in _PARTS}
    find = value.find if type(value) is Class else lambda key: value.slots.get(key, UNBOUND)
    return {key: Given(frame, value.node, find(key)) for key in _PARTS if find(key) is not UNBOUND}


def register_unread(
    ledger: Ledger, value: Mutable, package: str, frame: Frame, use: Placed
) -> Registration | None:
    given = Arguments((), parts_of(value, frame)).frozen()
    cls = value if type(value) is Class else getattr(value, "cls", None)
    if not (given.given("description") or cls and (given.given("name") or _is_written(cls))):
        return None
    if cls and is_only_a_base(cls):
        return None
    text = getattr(given.given("description"), "value", None)
    if type(value) is Instance and type(text) is Text and not given.given("name"):
        is_shared = not any(each.at.holds(text.at) for each in value.cls.lineage)
        cls = None if is_shared else cls  # Its name is then not the tool's.
    elif type(value) is Instance and value.cls.record and text is not None and given.given("name"):
        is_carrier = type(text) is not Text and not run_methods(value.cls)
        cls = None if is_carrier else cls  # It only carries the texts of some tool.
    site = cls or value
    at = used_at(site.at, use.at)
    declaration = Declaration(site, at, ledger.settings, package, given, model=cls)
    return ledger.register([(_FORM, declaration)], value, ledger.draft(frame))


def _is_written(cls: Class) -> bool:
    return bool(run_methods(cls)) or own_docstring(cls) is not None or not cls.record


def _read(declaration: Declaration) -> Tool | None:
    """Only what any SDK would send, or might."""
    name, text, cls = declaration.text("name"), declaration.text("description"), declaration.model
    if cls:
        name = name if isinstance(name, Text) else class_name(cls)
        text = first_filled(text, own_docstring(cls))
    elif not isinstance(name, Text) and not isinstance(text, Text):
        return None  # It converts some other definition.
    name = declaration.site.unknown("given where it is registered") if name is None else name
    tool = schema_tool("", declaration.at, name, text, _schema(declaration))
    return as_unread(tool, declaration.symbol)


def _schema(declaration: Declaration) -> Value:
    given, cls = declaration.arguments, declaration.model
    if written := given.given(*SCHEMA_NAMES):
        schema = read_schema(written)
    elif written := given.given(*_PROPERTIES):
        schema = Table(written.at, {"properties": read_schema(written)})
    else:
        is_input = cls and type(bare(cls.find("description"))) is not Text and read_model(cls)
        schema = class_schema(cls) if cls and is_input else None
    return schema if isinstance(schema, Table) else None


_FORM = Form(Syntax.CONSTRUCTOR, OTHER_SDK, _read)
