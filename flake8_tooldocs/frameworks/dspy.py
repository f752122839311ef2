"""DSPy, checked against dspy 3.5.1."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.converters import publish_as
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.lost_fields import lost_siblings
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.rewriting import without_siblings
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal, StrayEntry
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import close_matches
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.parameters import FunctionParameter

DSPY = Framework("dspy", "DSPy", imports=["dspy"], description_keyword="desc")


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
        parameters=[_publish(param, texts, declaration) for param in function.params],
        schema=None if properties is None else Table(declaration.at, {"properties": properties}),
    )
    if isinstance(texts, Table):
        strays = _stray_keys(texts, [param.name for param in function.params])
        tool = tool.altered(stray_entries=[*tool.stray_entries, *strays])
    derived = function.params if properties is None else ()
    remedy = "pass arg_desc= and a plain default"
    fields = (param for param in function.params if param.default_field)
    typed = (Schema(s := a.without_annotated().type_schema, s, a.at, a.name) for a in derived)
    return tool.having(
        *(lost for schema in typed for lost in lost_siblings(schema)),
        *(Refusal(f.at, "a Field default", remedy, Ground.IGNORED_TEXT) for f in fields),
    )


def _publish(param: FunctionParameter, texts: Value, declaration: Declaration) -> Published:
    text = texts.get(param.name) if isinstance(texts, Table) else texts
    schema = without_siblings(param.without_annotated().type_schema)
    own = Schema.of(schema, param.at).description()
    return publish_as(param, schema, as_description(text, declaration.site), own)


def _stray_keys(texts: Table, names: Sequence[str]) -> Iterator[StrayEntry]:
    free = [name for name in names if name not in texts.entries]
    for key in (key for key in texts.entries if key not in names):
        meant = next(iter(close_matches(key, free)), None)
        yield StrayEntry(Text.placed(key, texts.position_of(key)), meant)
