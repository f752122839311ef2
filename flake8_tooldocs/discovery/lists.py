"""Lists that are called `tools`, or passed as that. They vouch for a dict, and group tools."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Set

from flake8_tooldocs.discovery.found import Found, is_tool_list
from flake8_tooldocs.model import limits
from flake8_tooldocs.source.containers import elements
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import definitions
from flake8_tooldocs.source.mutations import is_appending
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.syntax.nodes import last_name


class ToolLists:
    def __init__(self) -> None:
        self._lists: dict[ast.AST, set[Hashable]] = defaultdict(set)

    @property
    def listed(self) -> Set[ast.AST]:
        return self._lists.keys()

    def note(self, site: Site, module: Expr) -> None:
        node = site.node
        if is_named_list(site):
            self._note(site.expr(module))
        elif isinstance(node, ast.Call):
            if is_appending_tool(site):
                self._lists.update((argument, set()) for argument in node.args)
            for value in (keyword.value for keyword in node.keywords if keyword.arg == "tools"):
                if isinstance(value, (ast.Name, ast.BinOp)) and not _is_imported(value, site):
                    self._note(site.expr(module).sub(value))

    def grouped(self, found: Found) -> Found:
        """Add the lists that hold a tool to its groups. A loop's turns may be alternatives."""
        step = found.step
        if step.is_looped:
            return found._replace(groups=frozenset())
        groups = {*found.groups, *self._lists.get(found.function_node or step.site.node, ())}
        groups.update(self._lists.get(step.site.node, ()))
        holder = step.site.parent
        if holder and isinstance(holder.node, (ast.List, ast.Tuple)) and not step.is_followed:
            groups.add(holder.node)
        return found._replace(groups=frozenset(groups))

    def _note(self, listed: Expr) -> None:
        is_written_there = isinstance(listed.node, (ast.List, ast.Tuple))
        for element in listed.briefly(lambda: elements(listed)) or ():
            for target in (
                element.briefly(lambda: definitions(element, ast.AST), limits.CONDITION) or ()
            ):
                is_one = is_written_there and not target.depth
                self._lists[target.node].update([listed.node] if is_one else [])


def is_named_list(site: Site) -> bool:
    node = site.node
    return isinstance(node, (ast.List, ast.Tuple)) and bool(node.elts) and is_tool_list(site.label)


def is_appending_tool(site: Site) -> bool:
    callee = getattr(site.node, "func", site.node)
    return is_appending(callee) and is_tool_list(last_name(callee.value))


def _is_imported(value: ast.expr, site: Site) -> bool:
    owner = site.scope.owner_of(last_name(value))
    return bool(owner and isinstance(owner.assigned[last_name(value)][0].value, ast.alias))
