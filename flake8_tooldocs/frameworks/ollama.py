"""Ollama's Python client, checked against ollama 0.6.5."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from copy import copy

from flake8_tooldocs.docstrings.libraries import refuse_costly
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared import converters
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.rewriting import rewritten
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.frameworks.shared.signatures import mishandled, swallowed_private
from flake8_tooldocs.interpreter.containers import dict_of
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import ForeignObject, Object
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Advice, Handling, Mishandled, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import Vendor
from flake8_tooldocs.signatures.fields import is_null
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.typing_objects import Hint

_VENDOR = Vendor("Ollama")  # It has no known limits.
OLLAMA = Framework("ollama", "Ollama", imports=["ollama"], sends_defaults=False, vendor=_VENDOR)
_ADVICE = Advice(ARGS_ENTRY, "move it above 'Args:', 'Returns:' and 'Raises:'")


@OLLAMA.wraps_function("ollama.convert_function_to_tool", keywords=["func"])
@OLLAMA.lists_functions("ollama.*", "ollama.Client().chat", "ollama.AsyncClient().chat")
def read(declaration: Declaration) -> Tool:
    function, parsed = declaration.function, parse(declaration.function, _read_docstring)
    published = [param for param in function.params if not param.name.startswith("_")]
    tool = function_tool(
        declaration,
        OLLAMA.name,
        _ADVICE,
        name=function.name,
        description=parsed.description,
        parsed=parsed,
        vendor=_VENDOR,
        parameters=[_publish(param, parsed) for param in published],
    )
    return _with_definitions(tool, published).having(
        *swallowed_private(function.params),
        *(each for param in published for each in _flattened(param, parsed)),
        *(each for param in published for each in _refusals(param)),
    )


@OLLAMA.constructs("ollama.Tool.Function")
def read_object(declaration: Declaration) -> Tool | None:
    given = declaration.arguments
    name, text, written = given.value("name"), given.value("description"), given.given("parameters")
    if not (isinstance(name, Text) or isinstance(text, Text)):
        return None
    schema = data_of(written, _as_dict) if written else given.rest
    injected = declaration.settings.injected
    return schema_tool(OLLAMA.name, declaration.at, name, text, schema, _VENDOR, injected)


def _as_dict(value: Object) -> Object:
    if type(value) is not ForeignObject or not value.symbol.startswith("ollama.Tool.Function."):
        return value
    pairs = [(Text.placed(key, each.at), each.stored) for key, each in value.keywords.items()]
    if value.symbol.endswith(".Parameters"):
        pairs.insert(0, (Text.placed("type", value.at), Text.placed("object", value.at)))
    unread = [(value.rest, value.rest)] * (value.rest is not None)
    return value.once("dict", lambda: dict_of([*unread, *pairs], value.scope, value.node), dict)


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    """Nothing is left of a schema but its type, and only None makes a parameter optional."""
    published = publish(copy(param).without_default())
    schema, name = published.schema, published.name
    branches = getattr(schema.entries.get("anyOf"), "values", [schema])
    kinds = {_type_of(each) for each in branches if not is_null(each)}
    kind = kinds.pop() if len(kinds) == 1 else Unknown("Ollama joins its types in any order")
    return published._replace(
        param=param,
        description=first(parsed.entry(name), Text.placed("", param.at)),
        schema=converters.schema(param.at, type=kind),
        is_required=not any(map(is_null, branches)) and "default" not in schema.entries,
    )


def _type_of(schema: Table) -> str | Unknown:
    if schema.origin and schema.origin.name:
        return "string"
    kind = schema.get("type")
    return kind if isinstance(kind, Unknown) else schema.string("type") or "string"


def _with_definitions(tool: Tool, params: Sequence[FunctionParameter]) -> Tool:
    """The classes are still sent, though no parameter refers to them."""
    schemas = (each for p in params for each in Schema.of(p.type_schema, p.at).walk())
    origins = (each.table.origin for each in schemas)
    classes = {
        o.name: rewritten(Table(tool.at, o.entries), _referring) for o in origins if o and o.name
    }
    root = tool.schema.table if params else tool.schema.table.without("required")
    tool = tool.with_schema(root.updated({"$defs": Table(tool.at, classes)}) if classes else root)
    inner = (each for table in classes.values() for each in Schema.of(table, tool.at).walk())
    texts = (each.table.entries.get("description") for each in inner)
    return tool.altered(
        written=[*tool.written, *(Written(t, True) for t in texts if isinstance(t, Text))]
    )


def _referring(table: Table) -> Table:
    if not (origin := table.origin) or not origin.name:
        return table
    own = {k: each for k, each in table.entries.items() if each is not origin.entries.get(k, ...)}
    return Table(table.at, {"$ref": Text.placed(f"#/$defs/{origin.name}", table.at), **own})


def _flattened(param: FunctionParameter, parsed: Parsed) -> Iterator[Mishandled]:
    """A type's choices and fields do not arrive, unless the text names them."""
    texts = [
        whole(each) for each in (parsed.description, parsed.entry(param.name)) if each is not None
    ]
    forms = list(Schema.of(param.type_schema, param.at).forms(with_items=True))
    choices = (choice for form in forms for choice in form.choices() or () if choice is not None)
    names = [*map(str, choices), *(name for form in forms for name, _ in form.named())]
    if None not in texts and any(name.lower() not in str(texts).lower() for name in names):
        yield mishandled(param, Handling.DROPS_STRUCTURE)


def _refusals(param: FunctionParameter) -> Iterator[Refusal]:
    if param.is_postponed and param.hint and not _is_built_in(param.hint):
        remedy = "remove 'from __future__ import annotations'"
        yield Refusal(param.at, "a postponed annotation that is not built in", remedy)


def _is_built_in(hint: Hint) -> bool:
    """The client evaluates an annotation in its own module, which knows no name of the project."""
    is_known = hint.name.startswith("builtins.") or hint.kind in ("none", "...", "unknown")
    is_union = (
        hint.kind == "union" and not hint.is_optional or hint.kind == "union" and not hint.name
    )
    return (is_known or is_union) and all(map(_is_built_in, hint.arguments))


def _read_docstring(docstring: str) -> ParserOutput:
    """Indentation counts for nothing, and below `Args:` any line with a colon opens an entry."""
    refuse_costly(docstring)
    prose: list[str] = []
    entries: dict[str, str] = {}
    heading = name = ""
    for line in map(str.strip, docstring.splitlines()):
        if found := re.match(r"(?i)(args|returns|yields|raises):", line):
            heading = found[1].lower()
        elif not heading:
            prose.append(line)
        elif heading == "args" and ":" in line:
            head, kind, text = re.split(r"(?:\(([^)]*)\)|:)\s*", line, maxsplit=1)
            name = head.strip()
            entries[name] = (text.split(":", 1)[-1] if kind else text).strip()
        elif heading == "args" and name and line:
            entries[name] += f" {line}"
    return ParserOutput("\n".join(prose).strip(), entries)
