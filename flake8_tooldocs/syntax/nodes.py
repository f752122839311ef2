"""Plain questions about nodes, which need no scope."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from flake8_tooldocs.syntax.module import Module

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
Offset = tuple[int, int]
PARTS = {
    kind: [name for name in kind._fields if name not in ("ctx", "op", "ops", "type_comment")]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
_WORDS: dict[type, str] = {
    **{ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value"},
    **{ast.arg: "arg", ast.keyword: "arg"},
}


def start_of(node: ast.AST) -> Offset:
    node = node.pattern if isinstance(node, ast.match_case) else node
    node = (getattr(node, "decorator_list", None) or [node])[0]
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def end_of(node: ast.AST) -> Offset:
    node = node.body[-1] if isinstance(node, ast.match_case) else node
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def docstring_node(definition: ast.AST) -> ast.Constant | None:
    match getattr(definition, "body", None):
        case [ast.Expr(value=ast.Constant(value=str()) as node), *_]:
            return node
    return None


def default_of(parameter: ast.arg, args: ast.arguments) -> ast.expr | None:
    positional = zip(reversed([*args.posonlyargs, *args.args]), reversed(args.defaults))
    return dict([*positional, *zip(args.kwonlyargs, args.kw_defaults)]).get(parameter)


def flatten(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    pending = list(reversed(body))
    while pending:
        statement = pending.pop()
        yield statement
        if not isinstance(statement, (*DEFINITIONS, ast.Expr, ast.Assign, ast.Return)):
            for block in reversed(BLOCKS):
                pending += reversed(getattr(statement, block, ()))


def parameters_of(node: ast.AST) -> list[ast.arg]:
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        return []
    args = node.args
    listed = (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg)
    return [parameter for parameter in listed if parameter]


def dotted_name(node: ast.AST) -> str:
    """Return `a.b.c` as it is written. Whatever else it starts with is left blank."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([getattr(node, "id", ""), *reversed(parts)])


def last_name(node: ast.AST | None) -> str:
    """Return `c` for `a.b.c`, `a.c[T]` or `c(x)`, as it is written."""
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def parts_of(node: ast.AST) -> list[ast.AST]:
    """Return a node's children less operators and contexts, in a third of `ast`'s time."""
    found: list[ast.AST] = []
    for name in PARTS.get(type(node), ()):
        value = getattr(node, name, None)
        if type(value) is list:
            found += [each for each in value if isinstance(each, ast.AST)]
        elif isinstance(value, ast.AST):
            found.append(value)
    return found


def nodes_in(tree: ast.AST) -> list[ast.AST]:
    found = [tree]
    for node in found:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            found += parts_of(node)
    return found


def identifiers_in(tree: ast.AST) -> set[str]:
    """Return the names, attributes, keywords and string keys in a piece of code."""
    words = (getattr(node, _WORDS[type(node)]) for node in nodes_in(tree) if type(node) in _WORDS)
    return {word for word in words if isinstance(word, str)}


def is_generator(function: ast.AST, module: Module) -> bool:
    if function not in module.generators:
        lines = module.lines[getattr(function, "lineno") - 1 : getattr(function, "end_lineno")]
        pending = parts_of(function) if "yield" in "".join(lines) else []
        for node in pending:
            pending += () if isinstance(node, (*DEFINITIONS, ast.Lambda)) else parts_of(node)
        module.generators[function] = any(
            isinstance(n, (ast.Yield, ast.YieldFrom)) for n in pending
        )
    return module.generators[function]


def is_no_op(function: ast.Lambda | FunctionNode) -> bool:
    """Tell whether it returns its argument, or makes a function that does."""
    body = function.body if isinstance(function.body, list) else [ast.Return(function.body)]
    result = body[-1].value if isinstance(body[-1], ast.Return) else None
    inner = [each for each in (*body, result) if isinstance(each, (ast.Lambda, FunctionNode))]
    if inner:
        return is_no_op(inner[0])
    return isinstance(result, ast.Name) and result.id in (a.arg for a in function.args.args[:1])
