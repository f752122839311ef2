"""Tools that are subclasses with `name` and `description` attributes."""

from __future__ import annotations

import ast

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.fields import read_field
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.names import lineage, own_lineage
from flake8_tooldocs.source.scopes import FunctionNode, last_name
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.values import evaluate

_ATTRIBUTES = ("name", "description", "args_schema", "inputs")
HOW_TO_DESCRIBE = "set its 'description' attribute, as a class's docstring is not sent"
METHOD_DOCSTRING = Parsed(None, reads_entries=False, why_unread="a method's docstring is not sent")


def as_call(declaration: Declaration, *methods: str) -> Declaration | None:
    """Present a subclass as a call with its attributes as arguments and a method as function.

    Return None for a base class, which names no tool. An attribute that the class may set at
    run time is left out, and makes missing arguments unknown.
    """
    cls = declaration.site
    ancestors = own_lineage(cls)
    passed_up = _passed_to_base(cls)
    if not any(_own_value(cls, name) or name in passed_up for name in ("name", "description")):
        return None
    keywords: dict[str, Expr] = {}
    for name in _ATTRIBUTES:
        written = next(filter(None, (_own_value(ancestor, name) for ancestor in ancestors)), None)
        if written:
            field = read_field(written)
            keywords[name] = field.arguments.keywords.get("default", written) if field else written
    computed = {name for ancestor in ancestors for name in _set_at_run_time(ancestor)}
    keywords.update(passed_up)
    computed -= passed_up.keys() - cls.scope.child(cls.node).instance_attributes.keys()
    if not (_is_filled(keywords, "name") or _is_filled(keywords, "description") or computed):
        return None
    if not _is_filled(keywords, "description") and _may_be_completed(cls):
        computed.add("description")
    if any(isinstance(base, Library) and _is_foreign(base, declaration) for base in lineage(cls)):
        computed |= set(_ATTRIBUTES) - keywords.keys()
    keywords.update(dict.fromkeys(computed, cls))  # A class is no constant, so it is unknown.
    function = _method(ancestors, methods)
    return declaration._replace(arguments=Arguments((), keywords), function=function)


def _own_value(cls: Expr, name: str) -> Expr | None:
    bindings = [b for b in cls.scope.child(cls.node).bindings(name) if b.value]
    return cls.inside(bindings[-1].value or cls.node) if bindings else None


def _passed_to_base(cls: Expr) -> dict[str, Expr]:
    """Return the attributes in `super().__init__(name=..., description=...)`."""
    init = _own_value(cls, "__init__")
    for statement in init.scope.child(init.node).statements if init else ():
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(attr="__init__"), keywords=keywords)) if init:
                return {k.arg: init.inside(k.value) for k in keywords if k.arg in _ATTRIBUTES}
    return {}


def _is_filled(keywords: dict[str, Expr], name: str) -> bool:
    value: Value = evaluate(keywords[name]) if name in keywords else None
    return value is not None and not (isinstance(value, Text) and value.is_blank)


def _is_foreign(base: Library, declaration: Declaration) -> bool:
    symbol = base.symbol(declaration.site.project.libraries)
    is_plain = base.package in ("pydantic", "abc", "typing", "builtins")
    return symbol != declaration.symbol and not is_plain


def _set_at_run_time(cls: Expr) -> set[str]:
    """Return the attributes that a class's own methods assign or pass on."""

    def read() -> set[str]:
        found = set(cls.scope.child(cls.node).instance_attributes)
        for method in getattr(cls.node, "body"):
            if isinstance(method, FunctionNode) and _may_configure(method):
                nodes = list(ast.walk(method))
                found |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
                keys = (node.slice for node in nodes if isinstance(node, ast.Subscript))
                found |= {str(key.value) for key in keys if isinstance(key, ast.Constant)}
        return found.intersection(_ATTRIBUTES)

    return cls.once("set at run time", read, set)


def _may_configure(method: FunctionNode) -> bool:
    decorators = set(map(last_name, method.decorator_list))
    return method.name == "__init__" or bool(decorators & {"model_validator", "root_validator"})


def _may_be_completed(cls: Expr) -> bool:
    """Tell whether a subclass or a caller in this file may supply the description."""
    name = getattr(cls.node, "name")

    def read() -> set[str]:
        found = set()
        for node in ast.walk(cls.scope.module.scope.node):
            if isinstance(node, ast.ClassDef):
                found |= set(map(last_name, node.bases))
            elif isinstance(node, ast.Call):
                if any(keyword.arg in ("description", None) for keyword in node.keywords):
                    found.add(last_name(node.func))
        return found

    completed: set[str] = cls.sub(cls.scope.module.scope.node).once("completed", read, set)
    return name in completed or "cls" in completed or "base" in name.lower()


def _method(ancestors: list[Expr], names: tuple[str, ...]) -> Function:
    for name in names:
        for ancestor in ancestors:
            method = _own_value(ancestor, name)
            if method and isinstance(method.node, FunctionNode):
                return Function(method._replace(is_bound=True))
    return Function(ancestors[0].unknown("its method is defined elsewhere than in the class"))
