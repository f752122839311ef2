"""The whole list of tools that a request or an agent has."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from flake8_tooldocs.discovery.requests import Sent, listed_tools
from flake8_tooldocs.engine.declared import Declared, DeclaredBy
from flake8_tooldocs.frameworks.shared.requests import ADDS_AT_RUN_TIME, ADDS_LATER, prompts_of
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.request import Toolset
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.orders import may_name_tools
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import alternatives, callee_of, definitions
from flake8_tooldocs.source.mutations import mutations_of
from flake8_tooldocs.syntax.nodes import variables_in


def offer_of(sent: Sent, module: Expr, own: Declared, declared: DeclaredBy) -> Toolset | None:
    """Return None unless every tool is known, and some rule may have a use for them."""
    tools = list(_registered_on(sent, own)) if sent.takes_more else []
    if not sent.is_closed or sent.kind == "agent" and _is_added_to(sent, module, len(tools)):
        return None
    if (listed := sent.listed) and _grows_on_a_condition(listed):
        return None
    sources = listed.briefly(lambda: _sources(listed), limits.HELPER) if listed else []
    if sources is None or not _may_matter(sent, sources):
        return None
    for source in sources:
        if not (made := _made_from(source, own, declared)):
            return None
        tools += made
    if not tools or not all(whole(tool.name) for tool in tools):
        return None
    at = listed.at.use if listed else sent.given.at
    return Toolset(at, sent.kind, list({(t.at, whole(t.name)): t for t in tools}.values()))


def _sources(listed: Expr) -> list[Expr] | None:
    targets = [target for element in listed_tools(listed) for target in alternatives(element)]
    sources = [target for target in targets if isinstance(target, Expr)]
    return sources if len(sources) == len(targets) else None


def _grows_on_a_condition(listed: Expr) -> bool:
    """A prompt may name a tool that only some configuration has."""
    for name in variables_in(listed.node):
        if owner := listed.scope.owner_of(name):
            later = (each.node for each in owner.bindings(name)[1:])
            steps = (*later, *(each.statement for each in mutations_of(name, owner)))
            if any(isinstance(s, ast.If) for step in steps for s, _ in owner.blocks_around(step)):
                return True
    return False


def _may_matter(sent: Sent, sources: Sequence[Expr]) -> bool:
    """Other modules are read only for a text that names a tool, or a count that may be passed."""
    modules = {source.scope.module for source in sources if not source.is_local}
    texts = chain((text.value for text in prompts_of(sent.given)), (each.text for each in modules))
    is_many = len(sources) > 100 or any("strict" in each.text for each in modules)
    return not modules or is_many or any(map(may_name_tools, texts))


def _made_from(source: Expr, own: Declared, declared: DeclaredBy) -> list[Tool]:
    def tools_of(each: Expr) -> list[Tool]:
        home = None if each.is_local else declared(each.scope.module.path)
        return own.made_from(each) or (home.made_from(each) if home else [])

    if source.changes:  # Its name may be set afterwards.
        return []
    match source.node:
        case ast.Call(args=[], keywords=[]) if not tools_of(source):
            return [
                t for cls in definitions(callee_of(source), ast.ClassDef) for t in tools_of(cls)
            ]
    return tools_of(source)


def _registered_on(sent: Sent, own: Declared) -> Iterator[Tool]:
    """Yield the tools that are registered on an agent, or on one that we cannot tell from it."""
    for tool in own.tools:
        if tool.at in own.registrars and tool.place.server in (sent.given.at, None):
            yield tool


def _is_added_to(sent: Sent, module: Expr, registered: int) -> bool:
    """Tell from the text whether other statements may give an agent more tools."""
    workspace, own = module.project.workspace, module.scope.module
    # An agent that a function makes may go by any name elsewhere.
    label = re.escape(sent.site.label)  # It may be a dict's key.
    holder = label if sent.site.scope is module.scope and label else r"\w"
    later = re.compile(rf"{holder}\.(?:{ADDS_LATER})")
    registers = re.compile(rf"{holder}\.tool(?:_plain)?\b")
    users = chain(*islice(workspace.upstream(own.path), 2))
    texts = [own.text, *map(workspace.searched_text, users)]
    if any(later.search(text) for text in texts) or any(map(registers.search, texts[1:])):
        return True
    if not sent.takes_more:
        return False
    is_handed_on = re.compile(rf"\w\([^()]{{0,200}}\b{label or 'agent'}\s*[,)]")
    patterns = (is_handed_on, re.compile(ADDS_AT_RUN_TIME))
    is_unread = len(registers.findall(own.text)) > registered
    return is_unread or any(each.search(text) for each in patterns for text in texts)
