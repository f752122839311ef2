"""FastMCP, checked on both sides of each change from fastmcp 2.3.0 to 4.2.10."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.fastmcp import releases
from flake8_tooldocs.frameworks.fastmcp.docstrings import read_docstring
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by_argument
from flake8_tooldocs.frameworks.shared.parameters import Published, as_type_adapter_does
from flake8_tooldocs.frameworks.shared.parsing import parse, unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework, Mounting
from flake8_tooldocs.frameworks.shared.rewriting import rewritten
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool
from flake8_tooldocs.frameworks.shared.served import (
    as_data,
    as_served,
    refuse_unreadable,
    with_refused_options,
)
from flake8_tooldocs.frameworks.shared.signatures import (
    made_an_array,
    mishandled,
    refuse_omitted,
    refuse_required_after_optional,
)
from flake8_tooldocs.interpreter.values import Foreign, ForeignObject, Instance, Object
from flake8_tooldocs.model.data import Table, Value, from_plain
from flake8_tooldocs.model.deviations import Advice, Handling, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import MCP
from flake8_tooldocs.project.versions import Release
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter

FASTMCP = Framework(
    "fastmcp",
    "FastMCP",
    imports=["fastmcp"],
    describers=["to_mcp_tool"],
    context_type="Context",
    releases=releases.KNOWN,
    owner_words=["mcp", "server"],
    owner_options="name title description annotations icons meta tags output_schema version "
    "exclude_args enabled task timeout auth app".split(),
    is_server=True,
    brings={"mcp": (4,)},
    generators=[
        *("fastmcp.FastMCP.from_openapi", "fastmcp.FastMCP.from_fastapi"),
        *("fastmcp.FastMCPOpenAPI", "fastmcp.OpenAPIProvider"),
    ],
    client_calls=["list_tools", "get_tools", "get_tool"],
    removers=["remove_tool"],
    hiders=["fastmcp.FastMCPApp().add_tool"],
    mounting=Mounting(
        ("mount", "import_server", "add_provider"),
        "server",
        ("namespace", "prefix"),
        "_",
        prefixes_renamed_since=(3,),
    ),
)
_DEPENDENCIES = r"\b(?:fastmcp\w*\.(?:server\.)?dependencies|uncalled_for|docket)\."
_SCHEMA_KEYWORDS = frozenset("allOf anyOf items oneOf properties required type".split())
_ABOVE_BLOCKS = "move it above the first indented block, with no heading"
_ABOVE_SECTIONS = "move it above the first section, with no heading such as 'Note:'"


@FASTMCP.wraps_function(
    "fastmcp.FastMCPApp().tool",
    "fastmcp.FastMCPApp().add_tool",
    "fastmcp.FastMCPApp().ui",
    "fastmcp.FastMCP().tool",
    "fastmcp.FastMCP().add_tool",
    "fastmcp.LocalProvider().tool",
    "fastmcp.Tool.from_function",
    "fastmcp.FunctionTool.from_function",
    keywords=["fn", "name_or_fn", "tool"],
)
@FASTMCP.lists_functions("fastmcp.FastMCP")
def read(declaration: Declaration) -> Tool:
    release = declaration.release
    refusals = list(_call_refusals(declaration))
    by_position = ["description"] if releases.TAKES_DESCRIPTION_BY_POSITION.has(release) else []
    declaration = declaration.naming("name", *by_position)
    function, given = declaration.function, declaration.text("description")
    if releases.PARSES_DOCSTRINGS.has(release):
        parsed = parse(function, partial(read_docstring, release))
        prose = _ABOVE_SECTIONS if releases.KEEPS_HEADINGS.has(release) else _ABOVE_BLOCKS
        advice = Advice(ARGS_ENTRY, prose)
    else:
        parsed = unparsed(function)
        advice = Advice(f"{FIELD} or {ARGS_ENTRY}" if is_absent(given) else FIELD)
    choose = first if releases.SENDS_EMPTY_DESCRIPTION.has(release) else first_filled
    excluded = declaration.arguments.value("exclude_args")
    hidden = {getattr(name, "value", None) for name in getattr(excluded, "values", ())}
    published = [a for a in function.named if not _is_injected(a) and a.name not in hidden]
    if _loses_keyword_defaults(function, published, release):
        published = [a.without_default() if a.is_keyword_only else a for a in published]
    positional = [] if releases.REFUSES_POSITIONAL_ONLY.has(release) else made_an_array(published)
    pruned = _pruned_title(published, release)
    parameters = [_publish(a, parsed, release) for a in published if a is not pruned]
    tool = function_tool(
        declaration,
        FASTMCP.name,
        advice,
        name=declaration.name("name"),
        description=choose(given, parsed.description),
        parsed=parsed,
        parameters=[] if positional else parameters,
        vendor=MCP,
        doubt=excluded if isinstance(excluded, Unknown) else None,
    )
    is_refused = releases.REFUSES_UNBOUND_METHODS.has(release) and function.is_unbound_method
    tool = tool.altered(
        place=tool.place._replace(is_versioned=declaration.arguments.given("version") is not None),
        mishandled=() if is_refused else positional or tool.mishandled,
    )
    tool = with_refused_options(tool, declaration)
    return as_served(tool.visible_to(_visibility(declaration)), declaration).having(
        *refuse_unreadable(declaration),
        *([mishandled(pruned, Handling.PRUNES_TITLE)] if pruned else []),
        *_parameter_refusals(function, release),
        *refusals,
        *refuse_omitted(published),
        *refuse_required_after_optional(published),
    )


@FASTMCP.wraps_function("fastmcp.mcp_tool")
def read_mixin(declaration: Declaration) -> Tool:
    return read_standalone(declaration.naming("name", "description"))


@FASTMCP.wraps_function("fastmcp.tool")
def read_standalone(declaration: Declaration) -> Tool:
    # It only marks the function, so a method is bound by the time that it is added.
    return read(declaration._replace(function=declaration.function.bound()))


@FASTMCP.constructs("fastmcp.FunctionTool")
def read_constructor(declaration: Declaration) -> Tool | None:
    tool = constructed_tool(declaration, FASTMCP.name, "parameters", vendor=MCP)
    tool = handled_by_argument(tool, declaration.arguments.given("fn"))
    return tool and as_served(tool, declaration)


@FASTMCP.subclasses("fastmcp.Tool", takes_fields=True)
def read_subclass(declaration: Declaration) -> Tool | None:
    return read_constructor(declaration) if isinstance(declaration.text("name"), Text) else None


def _visibility(declaration: Declaration) -> Value:
    """An app's own tools are for its interface, unless they are opened to the model."""
    if declaration.symbol == "fastmcp.FastMCPApp().tool":
        return from_plain(["app"], declaration.at) if declaration.flag("model") is False else None
    app = declaration.arguments.given("app")
    config = as_data(app, "AppConfig") if app else None
    return config.get("visibility") if isinstance(config, Table) else None


def _publish(param: FunctionParameter, parsed: Parsed, release: Release) -> Published:
    is_read = releases.READS_ANNOTATED_STRINGS.has(release) and _has_only_a_note(param)
    note = param.note if is_read else None
    filler = Unknown("written by FastMCP") if param.is_a("SessionId") else None
    published = as_type_adapter_does(param, note, parsed.entry(param.name), filler)
    if releases.DROPS_REFUSED_NULL_DEFAULTS.has(release) and not _seems_to_take_none(param):
        return published._replace(schema=rewritten(published.schema, _without_refused_default))
    return published


def _seems_to_take_none(param: FunctionParameter) -> bool:
    """FastMCP asks the validator, which sees a skipped None and cannot answer for a Sequence."""
    members = hint.bare.members if param.default and (hint := param.hint) else ()
    return any(each.bare.kind in ("none", "sequence") for each in members)


def _without_refused_default(table: Table) -> Table:
    is_refused = Schema.of(table, table.at).has_refused_null_default
    return table.without("default") if is_refused else table


def _is_injected(param: FunctionParameter) -> bool:
    marks = (*param.metadata, *getattr(param.annotation, "aliased_metadata", ()))
    return (
        param.is_a("Context", "UserSession")
        or bool(param.default and _is_dependency(param.default.value, "Dependency", "Provider"))
        or any(_is_dependency(mark.value, "Provider") for mark in marks)
    )


def _is_dependency(made: Object, *bases: str) -> bool:
    """Tell whether FastMCP's dependencies made a value, or its class inherits from `bases`."""
    if type(made) is Instance:
        named = (base for base in made.cls.foreign_bases if type(base) is Foreign)
        return any(base.name in bases and re.search(_DEPENDENCIES, base.dotted) for base in named)
    return type(made) is ForeignObject and bool(re.search(_DEPENDENCIES, made.dotted))


def _has_only_a_note(param: FunctionParameter) -> bool:
    return param.note is not None and len(param.metadata) == 1


def _loses_keyword_defaults(
    function: Function, published: Sequence[FunctionParameter], release: Release
) -> bool:
    """Say whether FastMCP reads a copy of the function that lacks the defaults after `*`."""
    if len(published) < len(function.named):
        if releases.PINS_SIGNATURE_TO_HIDE_PARAMETERS.has(release):
            return False
        if releases.COPIES_TO_HIDE_PARAMETERS.has(release):
            return True
    return releases.COPIES_TO_RESOLVE_HINTS.has(release) and _has_hint_to_resolve(function)


def _has_hint_to_resolve(function: Function) -> bool:
    written = [each.annotation.written for each in function.named if each.annotation]
    hints = [*written, *filter(None, [function.returns])]
    return (
        bool(hints and function.is_postponed)
        or any(hint.value is None or isinstance(hint.value, Text) for hint in hints)
        or any(map(_has_only_a_note, function.named))
    )


def _pruned_title(
    published: Sequence[FunctionParameter], release: Release
) -> FunctionParameter | None:
    """Return the parameter that FastMCP mistakes for the title of a schema, and removes."""
    by_name = {param.name: param for param in published}
    is_mistaken = releases.PRUNES_TITLE_PARAMETER.has(release) and _SCHEMA_KEYWORDS & by_name.keys()
    return by_name.get("title") if is_mistaken else None


def _parameter_refusals(function: Function, release: Release) -> Iterator[Refusal]:
    for param in function.params:
        if (
            param.stars
            or param.is_positional_only
            and releases.REFUSES_POSITIONAL_ONLY.has(release)
        ):
            yield Refusal(param.at, repr(param.stars + param.name), "use plain named parameters")


def _call_refusals(declaration: Declaration) -> Iterator[Refusal]:
    symbol, at, release = declaration.symbol, declaration.at, declaration.release
    if not symbol:
        return
    excluded = declaration.arguments.given("exclude_args")
    if excluded and not releases.TAKES_EXCLUDE_ARGS.has(release):
        is_early = release < releases.TAKES_EXCLUDE_ARGS.since
        remedy = "remove it, or upgrade" if is_early else "use Depends(), or pin an earlier release"
        yield Refusal(excluded.at, "exclude_args", remedy)
    enabled = declaration.arguments.given("enabled")
    if enabled and symbol == "fastmcp.FastMCP().tool" and not releases.TAKES_ENABLED.has(release):
        is_early = release < releases.TAKES_ENABLED.since
        remedy = (
            "remove it, or upgrade" if is_early else "remove it, and use the server's disable()"
        )
        yield Refusal(enabled.at, "enabled=", remedy)
    output = declaration.arguments.value("output_schema")
    if isinstance(output, Table) and output.string("type") not in (None, "object"):
        yield Refusal(output.at, "an output_schema that is no object", "wrap it in one")
    if releases.REFUSES_UNBOUND_METHODS.has(release) and declaration.function.is_unbound_method:
        yield Refusal(at, "a method in its class body", "register the bound method")
    if releases.ADDS_ONLY_TOOL_OBJECTS.has(release) and symbol.endswith(".add_tool"):
        yield Refusal(at, "a plain function in add_tool", "wrap it in Tool.from_function")
    if not symbol.endswith("().tool"):
        return
    if declaration.is_bare and not releases.TAKES_BARE_DECORATOR.has(release):
        yield Refusal(at, "a decorator that is not called", "write '.tool()'")
    extra = declaration.arguments.positional[1:]
    if extra and not releases.TAKES_DESCRIPTION_BY_POSITION.has(release):
        yield Refusal(extra[0].at, "more than the name by position", "write description=")
