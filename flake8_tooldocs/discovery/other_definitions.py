"""Classes, objects and dicts that describe a tool to a package for which there is no adapter.

Plots, editors and builds have tools too, so it takes a sign of a model besides that word.
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from flake8_tooldocs.discovery.definitions import definitions_in
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.discovery.objects import (
    SCHEMA_NAMES,
    attributes_of,
    run_methods,
    subclass_form,
)
from flake8_tooldocs.discovery.places import used_at
from flake8_tooldocs.discovery.vocabulary import PACKAGES, sdk_name
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.registry import OTHER_SDK, Form, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import class_name, read_schema, schema_tool
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    Given,
    Instance,
    Mutable,
    Object,
    Opaque,
    Placed,
    bare,
)
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.models import own_docstring, read_model
from flake8_tooldocs.signatures.schemas import class_schema
from flake8_tooldocs.syntax.nodes import last_name

# Their tools are request hooks, buttons and the like.
_WITHOUT_MODELS = frozenset(
    "bokeh cherrypy glue holoviews matplotlib napari panel pyface PyQt5 PyQt6 PySide2 PySide6 "
    "qgis qtpy wx".split()
)
_MODEL_WORDS = frozenset("agency agent agents ai assistant chat gpt llm llms mcp messages".split())
_TOOL_BASE = re.compile(r"Tool(?:Base|box|set|Message)?(?:V?\d)?$")
_OWN_CLASS = re.compile(r"\w*Tool(?:s|Base|Def|Definition|Entry|Spec)?")
_DEFINITION = re.compile(r"(?i:tool|function)\w*$")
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
                made = _register(ledger, value, sdk_name(base).package or package, call.frame, call)
        elif type(value) is ForeignObject and value not in ledger.by_object:
            maker, given = sdk_name(value.dotted).package, _parts_of(value, call.frame)
            has_schema = any(type(each.value) is Dict for each in given.values())
            if not _is_known(maker) and (has_schema or is_for_model and maker == package):
                made = _register(ledger, value, maker, call.frame, call)
        elif type(value) is Dict and is_for_model and "type" not in value.slots:
            made = _register(ledger, value, package, call.frame, call)
        if made:
            made.is_sent = True


def take_constructed(ledger: Ledger, callee: Object, call: Call) -> None:
    """Take a library's object that has a name, a description and a schema, wherever it goes."""
    dotted = getattr(callee, "dotted", "")
    given = {key: bare(each) for key, each in call.kwargs.items() if key in _PARTS}
    has_schema = any(
        type(each) is Dict and (key in _PROPERTIES or "properties" in each.slots)
        for key, each in given.items()
    )
    if (
        has_schema
        and _DEFINITION.search(dotted)
        and not _is_known(maker := sdk_name(dotted).package)
    ):
        _register(ledger, call.product(dotted), maker, call.frame, call)


def lost_objects(ledger: Ledger) -> Iterator[Instance]:
    """Yield the project's own `...Tool` objects that are no known tool.

    Some have lost their text where a named tool did. To tell that, all tools must be read, which
    costs a save and the editor their short cuts, so it is put off until there is such an object.
    """
    registrations = list(ledger.registrations)
    tools = (tool for made in registrations for tool in ledger.read(made))
    texts = (tool.description for tool in tools if isinstance(tool.name, Text))
    causes = cache(lambda: {each.cause.at for each in texts if isinstance(each, Opaque)})
    for made in [each for each in ledger.drafts if type(each) is Instance]:
        if not any(_OWN_CLASS.fullmatch(each.name) for each in made.cls.lineage):
            continue
        if made in ledger.by_object and ledger.read(ledger.by_object[made]):
            continue
        text = bare(made.slots.get("description"))
        if not (isinstance(text, Opaque) and text.cause.at in causes()):
            yield made


def take_own(ledger: Ledger, made: Instance) -> None:
    """Take an object of the project's own `...Tool` that was lost on its way to a model."""
    cls, text = made.cls, bare(made.slots.get("description", made.cls.find("description")))
    if not (type(text) is Text and " " in text.value and text.gap is None):
        return
    can_run = run_methods(cls) or any(is_function(bare(each)) for each in made.slots.values())
    if can_run and not subclass_form(cls):
        with ledger.failed.containing(cls.at), ledger.machine.apart():
            _register(ledger, made, "", cls.body, cls)


def finish(
    ledger: Ledger, classes: Iterable[Class], objects: Mapping[Class, Sequence[Mutable]]
) -> None:
    """Take the classes that a library may find by itself, and drop what is read in a better way."""
    taken = {each.declaration.model for each in ledger.registrations}
    for cls in classes:
        if cls in taken or cls.subclasses or not (base := _tool_base(cls, ledger)):
            continue
        if speaks_of_models(base) or run_methods(cls) and _declares_inputs(cls):
            for value in objects.get(cls) or [cls]:
                with ledger.failed.containing(cls.at), ledger.machine.apart():
                    _register(ledger, value, sdk_name(base).package, cls.body, cls)
    if not (unread := {e for e in ledger.registrations if e.form.framework is OTHER_SDK}):
        return
    written: dict[str, list[Text]] = defaultdict(list)
    for made in (
        e for e in ledger.registrations if not (e in unread or e.is_removed or e.is_possible)
    ):
        for text in _descriptions(ledger, made):
            written[text.at.path].append(text)
    for made in unread:
        function, own = made.declaration.function.definition, _descriptions(ledger, made)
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


def _parts_of(value: Mutable, frame: Frame) -> Mapping[str, Given]:
    if type(value) is Instance:
        return attributes_of(value, frame, _PARTS)
    if type(value) is ForeignObject:
        return {key: each for key, each in value.keywords.items() if key in _PARTS}
    find = value.find if type(value) is Class else lambda key: value.slots.get(key, UNBOUND)
    return {key: Given(frame, value.node, find(key)) for key in _PARTS if find(key) is not UNBOUND}


def _register(
    ledger: Ledger, value: Mutable, package: str, frame: Frame, use: Placed
) -> Registration | None:
    given = Arguments((), _parts_of(value, frame)).frozen()
    cls = value if type(value) is Class else getattr(value, "cls", None)
    if not (cls or given.given("name") and given.given("description")):
        return None
    text = getattr(given.given("description"), "value", None)
    if type(value) is Instance and type(text) is Text and not given.given("name"):
        is_shared = not any(each.at.holds(text.at) for each in value.cls.lineage)
        cls = None if is_shared else cls  # Its name is then not the tool's.
    site = cls or value
    at = used_at(site.at, use.at)
    declaration = Declaration(site, at, ledger.settings, package, given, model=cls)
    return ledger.register([(_FORM, declaration)], value, ledger.draft(frame))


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
        schema = class_schema(cls) if cls and read_model(cls) else None
    return schema if isinstance(schema, Table) else None


_FORM = Form(Syntax.CONSTRUCTOR, OTHER_SDK, _read)
