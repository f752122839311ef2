"""CrewAI, checked against crewai 1.15.44."""

from __future__ import annotations

import re
import unicodedata

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.class_tools import HOW_TO_DESCRIBE, METHOD_DOCSTRING, as_call
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.lost_fields import lost_siblings, with_lost_siblings
from flake8_tooldocs.frameworks.shared.parameters import as_pydantic_does
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.rewriting import inlined, rewritten, without_siblings
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.frameworks.shared.signatures import (
    mishandled,
    refuse_private_fields,
    swallowed_private,
)
from flake8_tooldocs.model.data import Items, Table, from_plain, is_known, plain
from flake8_tooldocs.model.deviations import Advice, Handling
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import Vendor

CREWAI = Framework(
    "crewai",
    "CrewAI",
    imports=["crewai", "crewai_tools"],
    releases="1.7.0 1.7.1 1.8.1 1.9.0 1.15.44".split(),
)
# The first release that does each thing.
_PUBLISHES_UNTYPED, _CALLS_FUNCTIONS = (1, 7, 1), (1, 9)
_LONGEST_NAME = 64
_FORMATS = ("date-time", "date", "time", "duration")
_CAPITAL_THAT_OPENS_A_WORD = r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"


@CREWAI.wraps_function("crewai.tool", "crewai_tools.tool", makes=["crewai.BaseTool"])
def read(declaration: Declaration) -> Tool:
    parsed = unparsed(declaration.function)
    advice = Advice(f"{FIELD} or {ARGS_ENTRY}")
    return _build(declaration.naming("name"), parsed, parsed.description, advice)


@CREWAI.subclasses(
    "crewai.BaseTool",
    "crewai_tools.BaseTool",
    "crewai_tools.*Tool",
    takes_fields=True,
    hook="_generate_description",
)
def read_subclass(declaration: Declaration) -> Tool | None:
    call = as_call(declaration, "_run")
    if not call:
        return None
    return _build(
        call, METHOD_DOCSTRING, call.text("description"), Advice(FIELD, description=HOW_TO_DESCRIBE)
    )


def _build(
    declaration: Declaration, parsed: Parsed, description: MaybeText, advice: Advice
) -> Tool:
    function, model = declaration.function, declaration.arguments.given("args_schema")
    published = [param for param in function.named if not param.name.startswith("_")]
    is_early = declaration.release < _PUBLISHES_UNTYPED and not model
    omitted = [param for param in published if is_early and not param.annotation]
    published = [param for param in published if param not in omitted]
    is_prompted, name = declaration.release < _CALLS_FUNCTIONS, declaration.name("name")
    postponed = None if model else function.postponed_annotated
    parameters = [] if postponed or model else list(map(as_pydantic_does, published))
    given = read_schema(model) if model else None
    tool = function_tool(
        declaration,
        CREWAI.name,
        advice,
        name=name if is_prompted else _sanitised(name),
        description=description,
        parsed=parsed,
        parameters=list(map(inlined, parameters)),
        schema=without_siblings(given) if isinstance(given, Table) else given,
    )
    tool = tool.with_schema(rewritten(tool.schema.table, _for_strict_mode))
    tool = tool.having(*(mishandled(p, Handling.OMITS_UNTYPED) for p in omitted if p.is_required))
    if is_prompted:
        tool = tool.altered(vendor=Vendor(tool.vendor.name), function_name=_sanitised(name))
    if model:
        return tool.having(*lost_siblings(Schema.of(given, tool.at)))
    if postponed:
        tool = tool.with_schema(Table(tool.at, {}))
        tool = tool.having(mishandled(postponed, Handling.IGNORES_POSTPONED))
    else:
        tool = with_lost_siblings(tool, parameters).having(*swallowed_private(function.named))
    return tool.having(*refuse_private_fields(function.named))


def _for_strict_mode(table: Table) -> Table:
    """Every object is closed, so a dict is left with no key that the model may send."""
    if table.string("format") not in (None, *_FORMATS):
        table = table.without("format")
    if isinstance(union := table.entries.get("oneOf", table.entries.get("anyOf")), Items):
        any_object = from_plain({"type": "object"}, table.at)
        typed = [
            any_object if plain(each) == {} and is_known(each) else each for each in union.values
        ]
        return table.without("oneOf").updated({"anyOf": Items(union.at, typed, union.rest)})
    if table.entries.keys().isdisjoint({"properties", "additionalProperties"}):
        return table
    fields = table.entries.get("properties", Table(table.at, {}))
    return table.updated({"properties": fields, "additionalProperties": False})


def _sanitised(name: Text | Unknown) -> Text | Unknown:
    """Return the snake-case name of at most 64 characters that CrewAI sends."""
    if not isinstance(name, Text) or name.gap is not None:
        return name
    plain = unicodedata.normalize("NFKD", name.value).encode("ascii", "ignore").decode()
    spaced = re.sub(_CAPITAL_THAT_OPENS_A_WORD, " ", plain).lower()
    snake = "_".join(re.findall("[a-z0-9]+", re.sub("['\"]", "", spaced)))
    if snake[:1].isdigit():
        snake = f"_{snake}"
    if len(snake) > _LONGEST_NAME:
        from hashlib import sha256  # It takes as long to import as a dozen adapters.

        digest = sha256(snake.encode()).hexdigest()[:8]
        snake = f"{snake[: _LONGEST_NAME - len(digest) - 1].rstrip('_')}_{digest}"
    return name.derive(snake)
