"""Evaluating constants: literals, a few operations on them, and names assigned once."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source import strings
from flake8_tooldocs.source.changes import ANY, APPEND, Route, below
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.names import alternatives, definitions, lineage, resolve, symbols
from flake8_tooldocs.source.scopes import DEFINITIONS, FunctionNode, last_name
from flake8_tooldocs.source.symbols import Library

_Entry = tuple[Value, Position, Value]  # Key, where the key is, value.


def evaluate(expr: Expr) -> Value:
    node = expr.node
    if isinstance(node, ast.Constant):
        value = _constant(expr, node.value)
    else:
        bare = expr._replace(changes=frozenset())
        value = bare.once("value", lambda: _compute(bare), lambda: _circular(bare))
    return _forget(value, expr.changes, expr) if expr.changes else value


def docstring_of(definition: Expr) -> Text | None:
    match getattr(definition.node, "body"):
        case [ast.Expr(value=ast.Constant(value=str(value)) as node), *_]:
            return strings.literal(definition.sub(node), value)
    return None


def is_enum(cls: Expr) -> bool:
    return any(isinstance(base, Library) and base.package == "enum" for base in lineage(cls))


def enum_values(cls: Expr) -> Items:
    values = [
        evaluate(cls.inside(statement.value))
        for statement in getattr(cls.node, "body")
        if isinstance(statement, ast.Assign) and not last_name(statement.targets[0]).startswith("_")
    ]
    return Items(cls.at, values)


def _circular(expr: Expr) -> Value:
    return expr.unknown("a circular definition")


def _constant(expr: Expr, value: object) -> Value:
    if isinstance(value, str):
        return strings.literal(expr, value)
    if isinstance(value, int) and value.bit_length() > 256:
        return expr.unknown("a huge number")
    if value is None or isinstance(value, (bool, int, float)):
        return value
    return expr.unknown("a value that is not JSON")


def _compute(expr: Expr) -> Value:
    match expr.node:
        case ast.Attribute(value=owner, attr="value" | "__doc__" | "__name__" as name):
            return _special_attribute(expr.sub(owner), name)
        case ast.BoolOp(op=ast.Or(), values=[override, text]) if _is_unset(expr.sub(override)):
            return evaluate(expr.sub(text))
        case ast.Name() | ast.Attribute():
            target = resolve(expr)
            if isinstance(target, Expr):
                return evaluate(target)
            return target if isinstance(target, Unknown) else expr.unknown("an imported value")
        case ast.JoinedStr():
            return strings.interpolate(expr, evaluate)
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            return _items(expr, parts)
        case ast.Dict(keys=keys, values=values):
            return _table(expr, map(lambda k, v: _entry(expr, k, v), keys, values))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            number = evaluate(expr.sub(operand))
            if isinstance(number, (int, float)):
                return -number
        case ast.BinOp():
            return _operation(expr, expr.node)
        case ast.Subscript(value=container, slice=key):
            return _look_up(expr, evaluate(expr.sub(container)), evaluate(expr.sub(key)))
        case ast.Call():
            return _call(expr, expr.node)
    return expr.unknown("computed")


def _special_attribute(owner: Expr, name: str) -> Value:
    if name == "value" and isinstance(owner.node, ast.Attribute):
        if any(map(is_enum, definitions(owner.sub(owner.node.value), ast.ClassDef))):
            return evaluate(owner)
    target = resolve(owner)
    if isinstance(target, Expr) and isinstance(target.node, DEFINITIONS):
        if name == "__name__":
            return Text.placed(target.node.name, owner.at)
        if name == "__doc__" and not target.node.decorator_list and not target.changes:
            return docstring_of(target)
    return owner.unknown(f"the attribute {name!r}")


def _items(expr: Expr, parts: Sequence[ast.expr]) -> Items:
    values: list[Value] = []
    rest = None
    for part in parts:
        if not isinstance(part, ast.Starred):
            values.append(evaluate(expr.sub(part)))
        elif isinstance(spread := evaluate(expr.sub(part.value)), Items):
            values += spread.values
            rest = rest if spread.rest is None else spread.rest
        else:
            rest = expr.sub(part).unknown("a spread")
    return Items(expr.at, values, rest)


def _entry(expr: Expr, key: ast.expr | None, value: ast.expr) -> _Entry:
    written = expr.sub(key or value)
    return evaluate(written) if key else None, written.at, evaluate(expr.sub(value))


def _table(expr: Expr, written: Iterable[_Entry]) -> Table:
    """Build a dict. A key of None stands for `**value`."""
    entries: dict[str, Value] = {}
    positions: dict[str, Position] = {}
    rest = None
    for key, at, value in written:
        if isinstance(key, Text) and key.gap is None:
            entries[key.value], positions[key.value] = value, at
        elif key is None and isinstance(value, Table):
            entries.update(value.entries)
            positions.update(value.key_positions)
            rest = rest if value.rest is None else value.rest
        else:
            rest = expr.unknown("a dict with computed keys")
    return Table(expr.at, entries, positions, rest)


def _operation(expr: Expr, node: ast.BinOp) -> Value:
    if isinstance(node.op, ast.Add):
        return _sum(expr, node)
    left, right = evaluate(expr.sub(node.left)), evaluate(expr.sub(node.right))
    if isinstance(node.op, ast.BitOr) and Table in (type(left), type(right)):
        return _table(expr, [(None, expr.at, left), (None, expr.at, right)])
    if isinstance(left, Text) and isinstance(node.op, ast.Mult) and isinstance(right, int):
        return strings.repeat(left, right)
    if isinstance(left, Text) and isinstance(node.op, ast.Mod):
        return strings.percent_format(left, expr)
    return expr.unknown("computed")


def _sum(expr: Expr, node: ast.expr) -> Value:
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):  # Long sums are deep.
        terms.append(expr.sub(node.right))
        node = node.left
    terms = [expr.sub(node), *reversed(terms)]
    values = list(map(evaluate, terms))
    if any(isinstance(value, Text) for value in values):
        return Text.join(list(map(strings.as_text, values, terms)))
    if any(isinstance(value, Items) for value in values):
        return _items(expr, list(map(_starred, terms)))
    return expr.unknown("computed")


def _starred(term: Expr) -> ast.expr:
    assert isinstance(term.node, ast.expr)
    return ast.copy_location(ast.Starred(term.node, ast.Load()), term.node)


def _look_up(expr: Expr, container: Value, key: Value) -> Value:
    if isinstance(container, Table) and isinstance(key, Text) and key.value in container.entries:
        return container.entries[key.value]
    return container if isinstance(container, Unknown) else expr.unknown("looked up")


def _call(expr: Expr, node: ast.Call) -> Value:
    name, arguments = last_name(node.func), [expr.sub(argument) for argument in node.args]
    if isinstance(node.func, ast.Attribute) and name in strings.METHODS:
        receiver = evaluate(expr.sub(node.func.value))
        if isinstance(receiver, Text):
            return strings.call_method(receiver, name, expr, evaluate)
    elif name in ("dict", "list", "tuple") and symbols(expr.sub(node.func)) == {f"builtins.{name}"}:
        if name != "dict":
            return _items(expr, [_starred(argument) for argument in arguments])
        spread: list[_Entry] = [(None, argument.at, evaluate(argument)) for argument in arguments]
        return _table(expr, [*spread, *(_keyword(expr.sub(k), k) for k in node.keywords)])
    elif isinstance(node.func, ast.Attribute) and name == "get" and len(arguments) == 2:
        if _holds_optional_overrides(expr.sub(node.func.value)):
            return evaluate(arguments[1])
    elif name in strings.FUNCTIONS and len(arguments) == 1:
        text = evaluate(arguments[0])
        if isinstance(text, Text) and symbols(expr.sub(node.func)) & strings.FUNCTION_SYMBOLS:
            return text.derive(strings.FUNCTIONS[name](text.value))
    return expr.unknown("built by a call")


def _is_unset(expr: Expr) -> bool:
    """Tell whether this is a parameter that is None unless a caller overrides it.

    In `description or DEFAULT`, the default is what the author wrote and what is usually sent.
    """
    name = getattr(expr.node, "id", "")
    owner = expr.scope.owner_of(name)
    if not (owner and isinstance(owner.node, FunctionNode) and len(owner.assigned[name]) == 1):
        return False
    args = owner.node.args
    positional = zip(reversed([*args.posonlyargs, *args.args]), reversed(args.defaults))
    defaults = {p.arg: node for p, node in (*positional, *zip(args.kwonlyargs, args.kw_defaults))}
    return getattr(defaults.get(name), "value", ...) is None


def _holds_optional_overrides(expr: Expr) -> bool:
    """Tell whether this is `overrides or {}`, as in `overrides.get(name, DEFAULT)`."""
    match definitions(expr, ast.AST):
        case [Expr(node=ast.Dict(keys=[])) as empty] if not empty.changes:
            return len(alternatives(expr)) > 1
    return False


def _keyword(expr: Expr, keyword: ast.keyword) -> _Entry:
    key = Text.placed(keyword.arg, expr.at) if keyword.arg else None
    return key, expr.at, evaluate(expr.sub(keyword.value))


def _forget(value: Value, routes: frozenset[Route], expr: Expr) -> Value:
    """Replace the parts of a container that some statement modifies with unknowns."""
    routes = frozenset(route for route in routes if not "".join(route[:1]).startswith("."))
    if not routes:
        return value
    why = expr.unknown("modified after it is defined")
    if () in routes or (ANY,) in routes or not isinstance(value, (Table, Items)):
        return why
    if isinstance(value, Items):
        items = [_forget(item, below(routes, ANY), expr) for item in value.values]
        return why if (APPEND,) in routes else Items(value.at, items, value.rest)
    entries = dict(value.entries)
    for key in sorted({*entries, *(route[0] for route in routes)} - {ANY, APPEND}):
        inner = below(routes, key)
        is_replaced = () in inner or key not in entries
        entries[key] = why if is_replaced else _forget(entries[key], inner, expr)
    return Table(value.at, entries, value.key_positions, value.rest)
