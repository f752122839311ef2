"""Going through a file's sites, so that each tool is found once."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Set

from flake8_tooldocs.discovery.classes import by_class, by_constructor
from flake8_tooldocs.discovery.dicts import by_dict, forced_choice
from flake8_tooldocs.discovery.found import Found, is_tool_list
from flake8_tooldocs.discovery.functions import by_call, by_decorator, by_listing, by_name_of_list
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES, LIBRARIES, local_aliases
from flake8_tooldocs.hints import clues
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Request
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.calls import literal_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.module import Module
from flake8_tooldocs.source.names import alternatives, appended_to, elements
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import FunctionNode, last_name
from flake8_tooldocs.source.sites import Site, find_sites


class Search:
    """What one file declares. A site that cannot be read is a failure and spoils no other."""

    def __init__(self, module: Module, settings: Settings, *, looks_abroad: bool = True) -> None:
        self.project = Project(module, LIBRARIES)
        self.found: list[Found] = []
        self.requests: list[Request] = []
        self.failures: list[tuple[Position, Exception]] = []
        self._settings = settings
        self._looks_abroad = looks_abroad
        clue_lines = module.lines_at(clues(module.text, settings))
        self._sites = find_sites(module.scope.node, clue_lines)
        self._names = {*CALLED_NAMES, *(name.rpartition(".")[2] for name in settings.decorators)}
        self._lists: dict[ast.AST, set[Hashable]] = defaultdict(set)
        self._declared: dict[ast.AST, set[Hashable]] = defaultdict(set)
        self._abroad: dict[Module, Set[ast.AST]] = {}

    def run(self) -> Search:
        self._visit(self._note_lists)
        aliases = local_aliases(self._sites, self._names)
        unvisited = self._lists.keys() - {site.node for site in self._sites}
        # An alias, or a dict that only its list shows to be a tool, leaves no clue in the text.
        if aliases or any(literal_entries(node) for node in unvisited):
            self._sites = find_sites(self.project.checked.scope.node)
            self._names |= local_aliases(self._sites, self._names)
        # A function that is declared outright is not guessed at from the name of its list.
        for step in (self._read_definition, self._read_call, self._read_list):
            self._visit(step)
        return self

    def _visit(self, step: Callable[[Site], None]) -> None:
        for site in self._sites:
            self.project.lookups = 0
            try:
                step(site)
            except Exception as error:
                self.failures.append((self.project.checked.position_of(site.node), error))

    def _note_lists(self, site: Site) -> None:
        for listed in self._tool_lists(site):
            for element in (*elements(listed), *appended_to(listed)):
                for target in alternatives(element):
                    if isinstance(target, Expr):
                        is_written_there = isinstance(listed.node, (ast.List, ast.Tuple))
                        self._lists[target.node].update([listed.node] if is_written_there else [])

    def _tool_lists(self, site: Site) -> Iterator[Expr]:
        node = site.node
        if isinstance(node, (ast.List, ast.Tuple)):
            if node.elts and is_tool_list(site.label):
                yield site.expr(self.project)
        elif isinstance(node, ast.Call):
            passed = [keyword.value for keyword in node.keywords if keyword.arg == "tools"]
            if last_name(node) == "append" and is_tool_list(
                last_name(getattr(node.func, "value", None))
            ):
                self._lists.update((argument, set()) for argument in node.args)
            for value in passed:
                if isinstance(value, (ast.Name, ast.BinOp)) and self._is_local(site, value):
                    yield site.expr(self.project).sub(value)

    def _is_local(self, site: Site, value: ast.expr) -> bool:
        name = last_name(value)
        owner = site.expr(self.project).scope.owner_of(name)
        return not (owner and isinstance(owner.assigned[name][0].value, ast.alias))

    def _read_definition(self, site: Site) -> None:
        node = site.node
        if isinstance(node, ast.ClassDef):
            self._add(by_class(site, self.project, self._settings))
        elif isinstance(node, FunctionNode):
            self._add(by_decorator(site, self.project, self._names, self._settings))
        elif isinstance(node, ast.Dict) or (
            isinstance(node, ast.Call) and last_name(node) == "dict"
        ):
            self._add(by_dict(site, self.project, self._lists.keys(), self._settings))

    def _read_call(self, site: Site) -> None:
        node = site.node
        if isinstance(node, (ast.Call, ast.Dict)) and (
            request := forced_choice(site, self.project)
        ):
            self.requests.append(request)
        if not isinstance(node, ast.Call) or not site.parent:
            return
        if last_name(node) not in self._names and last_name(node) != "__init__":
            return
        if node not in getattr(site.parent.node, "decorator_list", ()):
            for finder in (by_call, by_constructor, by_listing):
                self._add(finder(site, self.project, self._settings))

    def _read_list(self, site: Site) -> None:
        if isinstance(site.node, (ast.List, ast.Tuple)) and is_tool_list(site.label):
            guessed = by_name_of_list(site, self.project, self._settings)
            self._add(found for found in guessed if found.function_node not in self._declared)

    def _add(self, candidates: Iterable[Found]) -> None:
        for found in candidates:
            if self._is_new(found):
                groups = self._lists.get(found.function_node or found.site.node, set())
                groups = groups | self._lists.get(found.site.node, set())
                if found.site.parent and isinstance(found.site.parent.node, (ast.List, ast.Tuple)):
                    groups = groups | {found.site.parent.node}
                self.found.append(found._replace(groups=found.groups | groups))

    def _is_new(self, found: Found) -> bool:
        """A function counts again only under another name or description."""
        declaration = found.declaration
        definition = declaration.function.definition
        if definition is None:
            return True
        given = declaration.arguments
        overrides = [*given.positional, *filter(None, map(given.expr, ("name", "description")))]
        variant = tuple(ast.dump(argument.node) for argument in overrides)
        earlier = self._declared[definition.node]
        is_repeat = variant in earlier or bool(earlier and not variant)
        earlier.add(variant)
        if found.site.node is definition.node:  # Each of its decorators makes a tool.
            return True
        if definition.is_local or is_repeat or variant:
            return not is_repeat
        return self._looks_abroad and definition.node not in self._judged_in(
            definition.scope.module
        )

    def _judged_in(self, module: Module) -> Set[ast.AST]:
        if module not in self._abroad:
            theirs = Search(module, self._settings, looks_abroad=False).run().found
            nodes = (found.function_node for found in theirs if not found.is_possible)
            self._abroad[module] = set(filter(None, nodes))
        return self._abroad[module]
