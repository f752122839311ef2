"""Whose method a call such as `server.tool()` may be, when the server cannot be followed."""

from __future__ import annotations

import ast
import re
from functools import cache

from flake8_tooldocs.discovery.functions import Callee
from flake8_tooldocs.discovery.vocabulary import PACKAGES, sdk_name
from flake8_tooldocs.frameworks.index import WRAPPING
from flake8_tooldocs.frameworks.shared.registry import FORMS, Form, Syntax, form_for
from flake8_tooldocs.frameworks.shared.requests import SERVERS
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.values import Foreign, ForeignObject, Opaque, bare
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.syntax.nodes import dotted_name, last_name

_Candidates = list[tuple[str, Form]]
_METHODS = {symbol.partition("().")[2] for symbol in WRAPPING} - {"ui"}


def guess_owner(callee: Foreign | Opaque, call: Call) -> Callee | None:
    method = getattr(call.node, "func", call.node)
    if not isinstance(method, ast.Attribute) or method.attr not in _METHODS:
        return None
    name, owner = method.attr, dotted_name(method.value)
    dotted = callee.dotted if type(callee) is Foreign else ""
    if sdk_name(dotted).package in PACKAGES or not (forms := _guessable(name)):
        return None
    cls = re.search(r"([A-Z]\w*)\(\)\.\w+$", dotted)
    words = set(words_of(cls[1] if cls else last_name(method.value)))
    named = [entry for entry in forms if words.intersection(entry[1].framework.owner_words)]
    # `ShopMCP` may extend the SDK's server. `MCPLambdaHandler` is another kind of thing.
    is_other_kind = cls and not cls[1].lower().endswith(("mcp", "server"))
    is_named_for_sdk = not is_other_kind and any(f.framework.name in words for _, f in named)
    options = {option for _, form in forms for option in form.framework.owner_options}
    if not is_named_for_sdk and (cls or not call.kwargs.keys() <= options):
        return None
    imported = _imported(named or forms, call)
    if dotted.count(".") == 1 and not named:  # A function of someone's module.
        found = [entry for entry in forms if call.module.imports(*entry[1].framework.imports)]
    elif name.startswith("add_") and not (named and (imported or is_named_for_sdk)):
        found = []  # Many things have an `add_tool`, so it takes more than a method's name.
    else:
        found = imported or named or forms
    unique = list({form.read: (symbol, form) for symbol, form in found}.values())
    held = bare(call.frame.find(owner))
    if type(held) is ForeignObject and held.symbol in SERVERS and name not in held.slots:
        unique = [(f"{held.symbol}().{name}", form) for _, form in unique[:1]]  # It raises.
    holder = dotted or ((held.cause,) if isinstance(held, Opaque) else (owner, call.frame))
    return Callee(unique, holder) if unique else None


def decorator_call(found: Callee, call: Call) -> Call | None:
    """Return `server.tool(...)` as it is written, if `call` gives a function to its result."""
    node, decorated = call.node, getattr(next(iter(call.values), None), "node", None)
    if not isinstance(node, ast.Call) or len(call.args) != 1 or call.kwargs:
        return None
    if node.args and node not in getattr(decorated, "decorator_list", ()):
        return None
    options = (each for each in node.keywords if each.arg in found.form.framework.owner_options)
    with call.frame.run.apart():
        args = [call.frame.evaluate(each) for each in node.args[:1]]
        kwargs = {str(each.arg): call.frame.evaluate(each.value) for each in options}
    return Call(call.frame, node, args, kwargs)


def guess_agent(callee: Foreign | Opaque, call: Call) -> Callee | None:
    """Take `x.as_tool(...)` for an SDK's method by its keywords, or by the agent that it is on."""
    if last_name(call.node) != "as_tool":
        return None
    forms, owner = _methods("as_tool", Syntax.CONSTRUCTOR), getattr(callee, "owner", None)
    if type(owner) is ForeignObject and owner.dotted.lower().endswith("agent"):
        if own := [each for each in forms if under([owner.dotted], each[1].framework.imports)]:
            return Callee(own, owner)
    fitting = [each for each in forms if not call.kwargs.keys().isdisjoint(each[1].keywords)]
    return Callee(found) if (found := _imported(fitting, call, by_class=False)) else None


def guess_client(callee: Foreign | Opaque, call: Call) -> Callee | None:
    """Return the SDK that takes a call's `tools`: by its package, or by the file's imports."""
    if "tools" not in call.kwargs:
        return None
    forms = _methods(last_name(call.node), Syntax.LIST)
    if type(callee) is Foreign:
        package = sdk_name(callee.dotted).package
        if form := form_for(f"{package}.*", Syntax.LIST):
            return Callee([(f"{package}.*", form)])
        # An extension, such as `agent_framework_foundry`.
        found = [each for each in forms if package.startswith(f"{each[0].partition('.')[0]}_")]
    else:
        found = [each for each in forms if call.module.imports(*each[1].framework.imports)]
    return Callee(found[:1]) if found else None


def _methods(name: str, syntax: Syntax) -> _Candidates:
    symbols = (symbol for symbol in FORMS if symbol.endswith(f"().{name}"))
    return [(each, form) for each in symbols if (form := form_for(each, syntax))]


@cache
def _guessable(method: str) -> _Candidates:
    found = [each for each in _methods(method, Syntax.FUNCTION) if each[1].framework.owner_words]
    # The first is the one that is shown. A name that is also an owner's word is the likeliest.
    return sorted(
        found, key=lambda each: each[1].framework.name not in each[1].framework.owner_words
    )


def _imported(forms: _Candidates, call: Call, by_class: bool = True) -> _Candidates:
    """Narrow by the imports of the file, or else the project. A server's class says the most."""
    sources = (call.module.imported, call.frame.run.workspace.imported)
    by_source = [[(e, under(names, e[1].framework.imports)) for e in forms] for names in sources]
    for pairs in by_source if by_class else ():
        classes = [
            e for e, names in pairs if any(f".{n.rpartition('.')[2]}()" in e[0] for n in names)
        ]
        if classes:
            return classes
    narrowed = ([entry for entry, names in pairs if names] for pairs in by_source)
    return next(filter(None, narrowed), [])
