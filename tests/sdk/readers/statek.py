from types import ModuleType
from typing import Any, get_type_hints

from statek.docstring import DocstringParseError, format_docstring, parse_tool_docstring
from statek.utils import format_tool_spec

from tests.sdk.readers import from_spec, only
from tests.sdk.recording import Json


def listing(target: Any, *, brief: bool) -> str | None:
    try:
        return format_docstring(parse_tool_docstring(target), brief, py_syntax=not brief)
    except (DocstringParseError, IndexError):  # The latter when there is no text to list.
        return None


def listings(target: Any) -> Json:
    return {"brief": listing(target, brief=True), "detailed": listing(target, brief=False)}


def is_self_contained(cls: type) -> bool:
    """A library's base class adds members to the listing that are not in the case's source."""
    return all(base.__module__ == cls.__module__ for base in cls.__mro__[:-1])


def read(module: ModuleType) -> Json:
    own = [v for v in vars(module).values() if getattr(v, "__module__", None) == module.__name__]
    classes = [value for value in own if isinstance(value, type) and is_self_contained(value)]
    tools = [value for value in own if hasattr(value, "tool_system")]
    if not tools:
        # A class has no definition: all the model gets is its listings.
        return {"classes": {classes[-1].__name__: listings(classes[-1])}}
    tool = only(tools)
    if tool.tool_hidden:
        return {}
    sent = {**from_spec(format_tool_spec(tool)), "views": listings(tool)}
    annotations = [kind for name, kind in get_type_hints(tool).items() if name != "return"]
    if used := {cls.__name__: listings(cls) for cls in classes if cls in annotations}:
        sent["classes"] = used
    return sent
