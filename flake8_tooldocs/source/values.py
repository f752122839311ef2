"""Evaluating constants: literals, operations on them, and the names and calls that lead to them."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterable, Sequence

from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source import strings
from flake8_tooldocs.source.changes import Changes
from flake8_tooldocs.source.classes import lineage, own_lineage
from flake8_tooldocs.source.containers import elements, is_rest, written_entries
from flake8_tooldocs.source.expr import Change, Expr, Timing, Unset
from flake8_tooldocs.source.flow import truth
from flake8_tooldocs.source.lookups import alternatives, callee_of, resolve, string_of, symbols
from flake8_tooldocs.source.mutations import ANY, APPEND, DEFAULT, MODIFIED, RESIZING, UPDATE
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.wrappers import docstring_of, facades
from flake8_tooldocs.syntax.nodes import last_name

_Entry = tuple[Value, Position, Value]  # Key, where the key is, value.
# The bases that convert an enum's values, and the type that each leaves as it is.
_MIXINS: dict[str, type] = {"str": Text, "StrEnum": Text, "int": int, "IntEnum": int}


def evaluate(expr: Expr) -> Value:
    node = expr.node
    if isinstance(node, ast.Constant):
        value = _constant(expr, node.value)
    else:
        bare = expr._replace(changes=())
        value = bare.once("value", lambda: _compute(bare), lambda: _circular(bare))
    return _changed(value, expr.changes, expr) if expr.changes else value


def enum_values(cls: Expr) -> Items:
    values = [
        evaluate(cls.inside(statement.value))
        for statement in getattr(cls.node, "body")
        if isinstance(statement, ast.Assign) and not last_name(statement.targets[0]).startswith("_")
    ]
    kinds = [_MIXINS.get(base.name, object) for base in lineage(cls) if isinstance(base, Library)]
    is_converted = any(
        is_known(each) and not isinstance(each, kind) for each in values for kind in kinds
    )
    if is_converted or any(map(_makes_its_values, own_lineage(cls))):
        values = [cls.unknown("an enum that makes its own values")] * len(values)
    return Items(cls.at, values)


def _makes_its_values(cls: Expr) -> bool:
    stores = (node for node in ast.walk(cls.node) if isinstance(node, ast.Assign))
    return any(last_name(target) == "_value_" for node in stores for target in node.targets)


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
    target = resolve(expr)
    if not isinstance(target, Expr):
        return target if isinstance(target, Unknown) else expr.unknown("an imported value")
    if target != expr:
        return evaluate(target)
    match expr.node:
        case ast.Attribute(value=owner, attr=name):
            return _special_attribute(expr.sub(owner), name)
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            if all(not loop.ifs and _is_ordered(expr.sub(loop.iter)) for loop in loops):
                return Items(expr.at, list(map(evaluate, elements(expr))))
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) if (holds := truth(expr)) is not None:
            return holds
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
    """Return a function's or a class's `__name__` or `__doc__`."""
    target = resolve(owner)
    if isinstance(target, Expr) and isinstance(target.node, ast.ClassDef) and not target.changes:
        return (
            Text.placed(target.node.name, owner.at) if name == "__name__" else docstring_of(target)
        )
    found = [each.name if name == "__name__" else each.docstring for each in facades(owner)]
    is_settled = not any(isinstance(each, Unknown) for each in alternatives(owner))
    if is_settled and found and len({getattr(text, "value", text) for text in found}) == 1:
        return found[0]
    return owner.unknown(f"the attribute {name!r}")


def _is_ordered(source: Expr) -> bool:
    """Tell whether a loop meets just the elements that we list, in that order."""
    match source.node:
        case ast.Call(func=ast.Attribute(value=owner, attr="items" | "keys" | "values")):
            source = source.sub(owner)
    match resolve(source):
        case Expr(node=ast.List(elts=parts) | ast.Tuple(elts=parts), changes=()) as target:
            spread = [target.sub(p.value) for p in parts if isinstance(p, ast.Starred)]
            count = len(parts) + sum(len(elements(each)) - 1 for each in spread)
        case Expr(node=ast.Dict(keys=keys, values=values), changes=()) as target:
            spread = [target.sub(value) for key, value in zip(keys, values) if not key]
            count = len(written_entries(target) or ())
        case Expr(node=ast.ClassDef(), changes=()):
            members = list(map(evaluate, elements(source)))  # One with another's value is an alias.
            spread, count = [], len({repr(plain(m)) if is_known(m) else id(m) for m in members})
        case _:
            return False
    met = elements(source)
    return 0 < count == len(met) and not any(map(is_rest, met)) and all(map(_is_ordered, spread))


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
    if isinstance(container, Items) and container.rest is None and isinstance(key, int):
        if -len(container.values) <= key < len(container.values):
            return container.values[key]
    return (
        Unknown(container.reason) if isinstance(container, Unknown) else expr.unknown("looked up")
    )


def _call(expr: Expr, node: ast.Call) -> Value:
    name, arguments = last_name(node.func), [expr.sub(argument) for argument in node.args]
    if isinstance(node.func, ast.Attribute) and name in strings.METHODS:
        receiver = evaluate(expr.sub(node.func.value))
        if isinstance(receiver, Unset) and isinstance(evaluate(receiver.default), Text):
            return receiver if name in strings.KEEPING_EMPTY else expr.unknown("built by a call")
        if isinstance(receiver, Text):
            return strings.call_method(receiver, name, expr, evaluate)
    elif name in ("dict", "list", "tuple") and symbols(expr.sub(node.func)) == {f"builtins.{name}"}:
        if name != "dict":
            return _items(expr, [_starred(argument) for argument in arguments])
        spread: list[_Entry] = [(None, argument.at, evaluate(argument)) for argument in arguments]
        return _table(expr, [*spread, *(_keyword(expr.sub(k), k) for k in node.keywords)])
    elif isinstance(node.func, ast.Attribute) and name == "copy" and not arguments:
        return evaluate(expr.sub(node.func.value))
    elif name in ("deepcopy", "str", "getdoc") and len(arguments) == 1:
        return _converted(expr, arguments[0])
    elif name in strings.FUNCTIONS and len(arguments) == 1:
        text = evaluate(arguments[0])
        if isinstance(text, Text) and symbols(expr.sub(node.func)) & strings.FUNCTION_SYMBOLS:
            return text.derive(strings.FUNCTIONS[name](text.value))
    return expr.unknown("built by a call")


def _converted(call: Expr, argument: Expr) -> Value:
    known = symbols(callee_of(call))
    if "inspect.getdoc" in known:
        text = _special_attribute(argument, "__doc__")
        return text.derive(inspect.cleandoc(text.value)) if isinstance(text, Text) else text
    if "copy.deepcopy" in known:
        return evaluate(argument)
    is_plain = "builtins.str" in known and not isinstance(argument.node, ast.Attribute)
    return (
        strings.as_text(evaluate(argument), call) if is_plain else call.unknown("built by a call")
    )


def _keyword(expr: Expr, keyword: ast.keyword) -> _Entry:
    key = Text.placed(keyword.arg, expr.at) if keyword.arg else None
    return key, expr.at, evaluate(expr.sub(keyword.value))


def _changed(value: Value, changes: Changes, expr: Expr) -> Value:
    """Apply what is surely stored in a container. Any other part that changes is unknown."""
    why = expr.unknown(MODIFIED)
    for change in changes:
        if not "".join(change.route[:1]).startswith("."):
            value = _with_change(value, change, why)
    return value


def _with_change(value: Value, change: Change, why: Unknown) -> Value:
    is_sure = change.timing is Timing.SURELY and change.value and len(change.route) <= 1
    stored = evaluate(change.value) if is_sure and change.value else why
    if not change.route:
        return stored
    step, inner = change.route[0], change._replace(route=change.route[1:])
    if isinstance(value, Items) and step == ANY and inner.route:
        inner = inner._replace(timing=Timing.PERHAPS)
        return Items(
            value.at, [_with_change(each, inner, why) for each in value.values], value.rest
        )
    if isinstance(value, Items) and step == APPEND and is_sure:
        return Items(value.at, [*value.values, stored], value.rest)
    if not isinstance(value, Table) or step in RESIZING or change.route == (ANY,):
        return why
    if step in (UPDATE, DEFAULT):
        return _merged(value, change, why)
    if step == ANY:
        inner = inner._replace(timing=Timing.PERHAPS)
        return value.updated({k: _with_change(v, inner, why) for k, v in value.entries.items()})
    at = change.key.at if change.key and not inner.route else None
    return value.updated({step: _with_change(value.entries.get(step, why), inner, why)}, at)


def _merged(table: Table, change: Change, why: Unknown) -> Value:
    added = evaluate(change.value) if change.value else why
    if change.route == (DEFAULT,) and change.key and (name := string_of(change.key)):
        added = Table(table.at, {} if name in table.entries else {name: added})
    elif change.route != (UPDATE,) or not isinstance(added, Table) or added.rest is not None:
        return why
    if change.timing is not Timing.SURELY:
        return table.updated(dict.fromkeys(added.entries, why))
    positions = {**table.key_positions, **added.key_positions}
    return Table(table.at, {**table.entries, **added.entries}, positions, table.rest, table.model)
