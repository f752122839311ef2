"""Objects of the project's classes that are tools: by an SDK's base, or by their attributes."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from contextlib import suppress

from flake8_tooldocs.discovery.ledger import Draft, Ledger, Registration
from flake8_tooldocs.discovery.vocabulary import sdk_name
from flake8_tooldocs.frameworks.handwritten import (
    HANDWRITTEN,
    SCHEMA_KEYS,
    UNAMBIGUOUS_KEYS,
    definition_tool,
)
from flake8_tooldocs.frameworks.index import CLASS_MARKS
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Form, Framework, Syntax, form_for
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.interpreter.attributes import attribute, get
from flake8_tooldocs.interpreter.containers import primitive
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Frame, Raised
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.records import field_options
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Bound,
    Class,
    Foreign,
    FunctionValue,
    Given,
    Instance,
    List,
    Maybe,
    Mutable,
    Native,
    Object,
    Opaque,
    bare,
)
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.metaschema import TYPES
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.syntax.nodes import FunctionNode, identifiers_in, last_name

SCHEMA_NAMES = (*SCHEMA_KEYS, "args_schema", "parameters_schema", "schema")
_TEXTS = ("name", "description")
_OF_A_SUBCLASS = ("args_schema", "inputs", "parameters", "title", "annotations", "meta")
_SIGNS_OF_CHANGE = {"description": ["description"], "parameters": [*SCHEMA_NAMES, "properties"]}
_OF_TOOLS = re.compile("Tool|Function")
_RUNS = re.compile(r"_*(?:a|async_)?(?:run|call|execute|invoke|forward)(?:_async)?_*")


def subclass_form(cls: Class) -> tuple[str, Form] | None:
    bases = [sdk_name(base.dotted).symbol for base in cls.foreign_bases if type(base) is Foreign]
    ready_made = (re.sub(r"\.\w+Tool$", ".*Tool", symbol) for symbol in bases)
    forms = ((symbol, form_for(symbol, Syntax.SUBCLASS)) for symbol in (*bases, *ready_made))
    return next(((symbol, form) for symbol, form in forms if form), None)


def may_be_tool(made: Instance) -> bool:
    cls = made.cls
    is_described = "description" in made.slots or cls.find("description") is not UNBOUND
    return cls.record != "enum" and (is_described or subclass_form(cls) is not None)


def run_methods(cls: Class) -> list[Object]:
    names = {name for each in cls.lineage for name in each.slots if _RUNS.fullmatch(str(name))}
    return [bare(cls.find(name)) for name in names]


def is_only_a_base(cls: Class) -> bool:
    """Tell whether a class leaves it to its heirs to do what a tool does."""
    if not any(map(run_methods, cls.subclasses)):
        return False
    nodes = [getattr(method, "node", None) for method in run_methods(cls)]
    decorators = (each for node in nodes for each in getattr(node, "decorator_list", ()))
    return "abstractmethod" in map(last_name, decorators) or all(map(_is_unwritten, nodes))


def _is_unwritten(node: ast.AST | None) -> bool:
    return isinstance(node, FunctionNode) and any(
        isinstance(each, ast.Raise) and last_name(each.exc) == "NotImplementedError"
        for each in node.body
    )


def states_itself(cls: Class) -> bool:
    """Tell whether a class's own body, or its constructor, may give a name or a description."""
    if not cls.slots.keys().isdisjoint(_TEXTS):
        return True
    if (found := subclass_form(cls)) and (found[1].members or found[1].declaring_method):
        return not cls.slots.keys().isdisjoint(
            (found[1].members, found[1].declaring_method, "__init__")
        )
    if type(init := cls.slots.get("__init__")) is not FunctionValue:
        return False
    return cls.module.mentions("description") and not identifiers_in(init.node).isdisjoint(
        (*_TEXTS, "__init__")
    )


def register_object(ledger: Ledger, made: Instance, framework: Framework | None = None) -> None:
    """Take an object as it is now. `framework` is set if the settings name its class."""
    if made in ledger.by_object or not (draft := ledger.drafts.get(made)):
        return
    with ledger.machine.apart(), suppress(Raised):
        if found := subclass_form(made.cls):
            known = len(ledger.registrations)
            _by_subclass(ledger, made, draft, *found)
            doubt_overrides(ledger.registrations[known:], made.cls)
        else:
            given = attributes_of(made, draft.frame, _TEXTS)
            if isinstance(primitive(getattr(given.get("name"), "value", None)), Text):
                given |= attributes_of(made, draft.frame, SCHEMA_NAMES)
                register_own(ledger, made, Arguments((), given), draft, framework)


def attributes_of(made: Instance, frame: Frame, names: Iterable[str]) -> dict[str, Given]:
    found = {}
    for name in names:
        stored = attribute(made, name, frame, made.node)
        if type(stored) is Maybe and name in made.slots:
            stored = one_of([stored.value, None], made)
        if options := field_options(bare(stored)):
            stored = options.get("default", UNBOUND)
        is_lacking = isinstance(stored, Opaque) and stored.cause.node is made.cls.node
        if not (
            stored is UNBOUND or is_lacking or isinstance(stored, (Foreign, Maybe, Bound, Native))
        ):
            found[name] = Given(made.cls.body, made.cls.node, snapshot(stored, frame))
    return found


def _position(made: Instance, given: Arguments) -> Position:
    """An object that its class names is that class's tool."""
    name = getattr(given.given("name"), "value", None)
    text = getattr(given.given("description"), "value", None)
    own = [each.at for each in map(primitive, (name, text)) if isinstance(each, Text)]
    if any(made.at.holds(at) for at in own) or not (
        stating := list(filter(states_itself, made.cls.lineage))
    ):
        return made.at
    passed = any(made.slots.get(key) is name for key in _TEXTS) and "name" not in stating[0].slots
    return (
        made.at
        if passed and not any(c.at.holds(at) for c in stating for at in own)
        else stating[0].at
    )


def _by_subclass(ledger: Ledger, made: Instance, draft: Draft, symbol: str, form: Form) -> None:
    cls, frame = made.cls, draft.frame
    if form.members:
        listed = attribute(made, form.members, frame, made.node)
        for item in elements(bare(listed), frame, made.node) if listed is not UNBOUND else ():
            name = bare(item.items[0] if type(item) is List and item.items else item)
            method = cls.find(name.value) if type(name) is Text else UNBOUND
            function = Function(Given(frame, made.node, Bound(method, made)))
            if function.definition:
                declaration = Declaration(
                    cls, function.definition.at, ledger.settings, symbol, function=function
                )
                ledger.by_object[made] = ledger.register(
                    [(form, declaration)], function.value, draft
                )
        return
    if form.declaring_method:
        if not (declared := _declared(ledger, made, form, frame)):
            return
        given = declared.arguments
    else:
        if type(hook := cls.find(form.hook)) is FunctionValue:
            frame.call(hook, made.node, made)
        given = Arguments((), attributes_of(made, frame, (*_TEXTS, *_OF_A_SUBCLASS)))
    declaration = Declaration(
        cls, _position(made, given), ledger.settings, symbol, given, model=cls
    )
    ledger.by_object[made] = ledger.register([(form, declaration)], made, draft)


def _declared(ledger: Ledger, made: Instance, form: Form, frame: Frame) -> Declaration | None:
    """Return the definition that an object's own method gives the SDK."""
    declared = frame.call(get(made, form.declaring_method, frame, made.node), made.node)
    if not (inner := ledger.by_object.get(declared) if isinstance(declared, Mutable) else None):
        return None
    inner.is_removed = True
    return inner.declaration


def redeclare(ledger: Ledger, made: Instance, wrapped: Registration, frame: Frame) -> None:
    """A subclass of a wrapper of functions may send a definition of its own in its place."""
    doubt_overrides([wrapped], made.cls)
    forms = (each for each in wrapped.form.framework.forms if each.declaring_method)
    if not (form := next((each for each in forms if made.cls.has(each.declaring_method)), None)):
        return
    why = made.cls.unknown(f"changed by {form.declaring_method}")
    with ledger.machine.apart(), suppress(Raised):
        if declared := _declared(ledger, made, form, frame):
            wrapped.candidates, wrapped.tools = [(form, declared)], None
            return
    wrapped.edits.update(description=why, parameters=why)


def doubt_overrides(registrations: Iterable[Registration], cls: Class) -> None:
    """Where a class describes its tools in the SDK's place, what it may change is unknown."""
    for made in registrations:
        for name in made.form.framework.describers:
            member = cls.find(name)
            if type(method := getattr(member, "function", member)) is FunctionValue:
                words = identifiers_in(method.node) - {name}
                for part, signs in _SIGNS_OF_CHANGE.items():
                    if "super" not in words or not words.isdisjoint(signs):
                        made.edits[part] = method.unknown(f"changed by {name}")


def register_own(
    ledger: Ledger, made: Mutable, given: Arguments, draft: Draft, framework: Framework | None
) -> None:
    """Register what has a name, a description and an input schema."""
    key = next((key for key in SCHEMA_NAMES if given.given(key)), None)
    if not (key or framework):
        return
    at = _position(made, given) if type(made) is Instance else made.at

    def read(declaration: Declaration) -> Tool | None:
        name, description = given.value("name"), given.value("description")
        schema = _as_object(read_schema(given.keywords[key])) if key else None
        # A model under a name such as `schema` may be anything's; a JSON Schema is surely a tool's.
        is_written = (
            isinstance(schema, Table) and not schema.model and "properties" in schema.entries
        )
        is_sure = key in UNAMBIGUOUS_KEYS and isinstance(schema, (Table, Unknown))
        is_tool = isinstance(description, Text) and (is_sure or is_written and key != "schema")
        is_base = (
            type(made) is Instance
            and made.cls.subclasses
            and is_absent(as_description(description, made))
        )
        if not isinstance(name, Text) or name.is_blank or is_base or not (framework or is_tool):
            return None
        schema_key = key if key in SCHEMA_KEYS else "parameters"
        table = Table(at, {"name": name, "description": description, schema_key: schema})
        tool = definition_tool(table, injected=ledger.settings.injected)
        if framework:
            return tool.altered(framework=framework.name)
        if type(made) is Instance and not any(_OF_TOOLS.search(c.name) for c in made.cls.lineage):
            # A record that serves other ends is named for those. One with a title is for people.
            is_titled = not name.value.isascii() or " " in name.value
            if is_titled and not (
                run_methods(made.cls) or any(map(is_function, made.slots.values()))
            ):
                return None
            return tool.altered(vendor=tool.vendor._replace(tool_names=None))
        return tool

    declaration = Declaration(made, at, ledger.settings, arguments=given)
    form = Form(Syntax.CONSTRUCTOR, HANDWRITTEN, read)
    ledger.by_object[made] = ledger.register([(form, declaration)], made, draft)


def _as_object(schema: Value) -> Value:
    """Some classes take the properties alone, and wrap them when they are sent."""
    if not isinstance(schema, Table) or not schema.entries or "properties" in schema.entries:
        return schema
    if all(
        isinstance(each, Table) and each.string("type") in TYPES for each in schema.entries.values()
    ):
        return Table(schema.at, {"type": Text.placed("object", schema.at), "properties": schema})
    return schema


def register_marked_class(ledger: Ledger, cls: Class, frame: Frame) -> None:
    """Read a class whose docstring shows it to an agent."""
    docstring = text.value if type(text := cls.slots.get("__doc__")) is Text else ""
    for name in (n for n, words in CLASS_MARKS.items() if any(w in docstring for w in words)):
        for _, is_marked, form in FRAMEWORKS[name].marked_classes:
            if is_marked(docstring):
                declaration = Declaration(cls, cls.at, ledger.settings, model=cls)
                ledger.register([(form, declaration)], cls, ledger.draft(frame))
