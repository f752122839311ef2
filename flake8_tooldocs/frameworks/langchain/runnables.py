"""A chain, a retriever or another runnable that LangChain makes a tool."""

from __future__ import annotations


from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema, schema_tool
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.text import is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.signatures.schemas import class_schema, object_schema, stripped_schema

_ADVICE = Advice(
    "pass a pydantic model with Field(description=...) as args_schema",
    description="pass description=, as only the input's schema is sent without it",
)


def runnable_tool(declaration: Declaration, framework: str, made_with: Arguments) -> Tool:
    """`made_with` are the arguments of a `RunnableLambda`, the one runnable whose input we know."""
    made_with = made_with.named("func")
    function, text = Function(made_with.given("func")), declaration.text("description")
    own = declaration._replace(arguments=made_with).text("name")
    name = first_filled(declaration.text("name"), own, function.name)
    schema, injected = _input_schema(declaration, function), declaration.settings.injected
    tool = schema_tool(framework, declaration.at, name, text, schema, injected=injected)
    tool = tool.altered(advice=_ADVICE)
    if is_absent(text):
        tool = tool.altered(preamble_doubt=Unknown("LangChain prints the input's schema"))
    return tool.with_added_parameter("__arg1", "string") if schema is None else tool


def _input_schema(declaration: Declaration, function: Function) -> Value:
    """Return None for a lone string."""
    if model := declaration.arguments.given("args_schema"):
        return _without_text(read_schema(model))
    hint = function.params[0].hint if function.params else None
    if hint and not declaration.arguments.given("arg_types"):
        if hint.cls and (read := read_model(hint.cls)) and read.kind == "TypedDict":
            fields = ((f.name, f.at, stripped_schema(f.annotation), True) for f in read.fields)
            return object_schema(hint.cls.at, list(fields), read.doubt)
        if hint.cls:
            return _without_text(class_schema(hint.cls))
        if hint.kind == "str":
            return None
    return declaration.site.unknown("taken from the runnable")


def _without_text(schema: Value) -> Value:
    return schema.without("description") if isinstance(schema, Table) else schema
