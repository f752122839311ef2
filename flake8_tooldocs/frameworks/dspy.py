"""DSPy, checked against dspy 3.5.1."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import Published, publish, refuse
from flake8_tooldocs.assembly.parsed import unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import StrayEntry, Tool
from flake8_tooldocs.prose.spelling import close_matches
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.fields import as_description

DSPY = Framework("dspy", imports=["dspy"])


@DSPY.wraps_function("dspy.Tool", keywords=["func"])
@DSPY.lists_functions("dspy.ReAct", "dspy.CodeAct", position=1)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "desc", "args", "arg_types", "arg_desc")
    function, parsed = declaration.function, unparsed(declaration.function)
    given, texts = declaration.text("desc"), declaration.arguments.value("arg_desc")
    properties = declaration.arguments.value("args")
    tool = function_tool(
        declaration,
        DSPY.name,
        Advice(f"pass arg_desc= or {ARGS_ENTRY}" if is_absent(given) else "pass arg_desc="),
        name=declaration.name("name"),
        description=first_filled(given, parsed.description),
        parsed=parsed._replace(why_unread="desc= replaces the docstring"),
        parameters=[_publish(argument, texts, declaration) for argument in function.arguments],
        schema=None if properties is None else Table(declaration.at, {"properties": properties}),
    )
    if isinstance(texts, Table):
        _record_stray_keys(tool, texts, [argument.name for argument in function.arguments])
    message = "DSPy cannot convert a Field default; pass arg_desc= and a plain default"
    tool.refusals = [refuse(a, message, "TD203") for a in function.arguments if a.default_field]
    return tool


def _publish(argument: Argument, texts: Value, declaration: Declaration) -> Published:
    text = texts.get(argument.name) if isinstance(texts, Table) else texts
    from_class = argument.class_text
    return publish(argument, as_description(text, declaration.site), from_class, reads_fields=False)


def _record_stray_keys(tool: Tool, texts: Table, names: Sequence[str]) -> None:
    free = [name for name in names if name not in texts.entries]
    for key in (key for key in texts.entries if key not in names):
        meant = next(iter(close_matches(key, free)), None)
        stray = StrayEntry(Text.placed(key, texts.position_of(key)), meant)
        tool.stray_entries = [*tool.stray_entries, stray]
        tool.accounted_for |= {meant or key}
