"""The output schemas of MCP tools. Only `diff` asks for them.

Checked against mcp 1.30.0 and 2.4.1, and fastmcp 2.14.7 and 4.2.10.
"""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.interpreter.values import Foreign
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.limits import NotAnalysable
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.project.versions import Release, claims_of_folder, newest_allowed
from flake8_tooldocs.signatures.annotations import Annotation, read_annotation
from flake8_tooldocs.signatures.library_types import ARRAYS
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.signatures.results import record_of, result_schema
from flake8_tooldocs.signatures.schemas import object_schema

_KEYWORDS = ("outputSchema", "output_schema")
_MCP_RELEASES = ("1.9.4", "1.30.0", "2.4.1")
_PRIMITIVES = {f"builtins.{name}" for name in "str int float bool bytes".split()}
_MEDIA = {"Image", "Audio", "File"}
_CONTENT = _MEDIA | set(
    "ToolResult TextContent ImageContent AudioContent ResourceLink EmbeddedResource".split()
)


def with_output(tool: Tool, declaration: Declaration) -> Tool:
    if not tool.served or tool.served.output is not None:
        return tool
    try:
        output = _output(tool.framework, declaration)
    except (NotAnalysable, RecursionError):
        output = Unknown("its result's type is past a limit")
    return tool.altered(served=tool.served._replace(output=output))


def _output(framework: str, declaration: Declaration) -> Value:
    given, function = declaration.arguments, declaration.function
    if written := next(filter(None, map(given.keywords.get, _KEYWORDS)), None):
        return read_schema(written)
    if given.rest is not None or not function.definition:
        return given.rest if function.value is None or function.definition else function.doubt
    if isinstance(is_structured := given.value("structured_output"), Unknown):
        return is_structured
    if not function.returns or is_structured is False:
        return None
    returned = read_annotation(function.returns)
    if framework == "fastmcp":
        return _as_fastmcp_does(returned, declaration.release)
    workspace = function.returns.scope.run.workspace
    release = _mcp_release(Path(declaration.at.use.path).parent, workspace)
    if release < (1, 10):
        return None
    return _as_mcp_does(returned, "FastMCP" in declaration.symbol or release < (2,))


@lru_cache(8)
def _mcp_release(folder: Path, workspace: Workspace) -> Release:
    claims = claims_of_folder("mcp", folder, workspace)
    return newest_allowed("mcp", _MCP_RELEASES, claims).release


def _as_mcp_does(returned: Annotation, is_first_major: bool) -> Value:
    if "CallToolResult" in returned.class_names:
        declared = returned.metadata[:1]
        return _as_mcp_does(read_annotation(declared[0]), is_first_major) if declared else None
    if _holds(returned, _MEDIA if is_first_major else {*_CONTENT, "ContentBlock"}):
        return None
    schema = result_schema(returned.written, by_alias=True)
    if returned.cls:
        return schema if record_of(returned.cls) else None
    if _is_unresolved(schema) and not returned.class_names & _CONTENT:
        return schema
    if returned.head is None or returned.symbol in _PRIMITIVES:
        return _wrapped(schema)
    is_typing = type(returned.head) is Foreign and returned.head.dotted.startswith("typing.")
    if not returned.arguments and not (is_typing and returned.symbol != "typing.Any"):
        return schema if returned.class_names & _CONTENT else None
    keys = [read_annotation(each).symbol for each in returned.arguments[:1]]
    # The first major version does not take `typing.Dict` for a dict.
    dicts = ("builtins.dict",) if is_first_major else ("builtins.dict", "typing.Dict")
    return schema if returned.symbol in dicts and keys == ["builtins.str"] else _wrapped(schema)


def _as_fastmcp_does(returned: Annotation, release: Release) -> Value:
    is_nothing = returned.head is None and not returned.symbol or returned.symbol == "typing.Any"
    if release < (2, 10) or is_nothing or _holds(returned, {*_CONTENT, "ContentBlock"}):
        return None
    if release >= (3, 2, 4) and "bytes" in returned.class_names:
        return None
    if release > (4, 0, 0) and (
        _is_open_sequence(returned) or _holds(returned, {"CallToolResult"})
    ):
        return None
    if (cls := returned.cls) and not cls.record and not read_model(cls):
        return None
    schema = result_schema(returned.written, by_alias=release < (4,))
    is_object = schema.string("type") == "object" or _is_unresolved(schema)
    return schema if is_object else _wrapped(schema)


def _is_open_sequence(returned: Annotation) -> bool:
    items = (read_annotation(each) for each in returned.arguments if each.value is not ...)
    is_sequence = returned.symbol.partition(".")[2].lower() in ("list", "tuple", "sequence")
    return is_sequence and all(each.symbol == "typing.Any" for each in items)


def _holds(annotation: Annotation, names: set[str]) -> bool:
    """Tell whether it is one of a library's classes, or a union or a sequence with one."""
    is_sequence = annotation.symbol.partition(".")[2].lower() in ARRAYS
    parts = annotation.arguments if annotation.is_union or is_sequence else ()
    inner = (_holds(read_annotation(each), names) for each in parts)
    return not names.isdisjoint(annotation.class_names) or any(inner)


def _is_unresolved(schema: Table) -> bool:
    return isinstance(schema.get("type"), Unknown)


def _wrapped(schema: Table) -> Table:
    return object_schema(schema.at, [("result", schema.at, schema, True)])
