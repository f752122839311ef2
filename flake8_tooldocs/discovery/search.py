"""Going through a module's sites, and from there into the helpers that they call."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.assignments import later_changes
from flake8_tooldocs.discovery.callees import Callee, configured, overridden
from flake8_tooldocs.discovery.classes import (
    by_constructor,
    by_instance,
    by_markup,
    by_subclass,
    may_be_tool,
)
from flake8_tooldocs.discovery.dicts import by_dict
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.discovery.functions import (
    by_application,
    by_listing,
    by_name_of_list,
    by_pattern,
)
from flake8_tooldocs.discovery.homemade import by_own_class, by_own_constructor
from flake8_tooldocs.discovery.leads import Leads, applications, is_decorator, names_sdk
from flake8_tooldocs.discovery.lists import ToolLists, is_appending_tool, is_named_list
from flake8_tooldocs.discovery.stores import Stores
from flake8_tooldocs.discovery.summaries import declaring_sites, helpers_called, storing_sites
from flake8_tooldocs.discovery.vocabulary import GENERATORS, LIBRARIES
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.calls import Arguments, called, is_followed, without_partials
from flake8_tooldocs.source.classes import is_subclassed, own_lineage
from flake8_tooldocs.source.containers import literal_entries, unrolled
from flake8_tooldocs.source.expr import Expr, Instance, Timing
from flake8_tooldocs.source.flow import is_reached
from flake8_tooldocs.source.lookups import alternatives, callee_of, symbols
from flake8_tooldocs.source.objects import bound_to
from flake8_tooldocs.source.project import SourceProject
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import Site, all_sites, sites_by_scope
from flake8_tooldocs.syntax.nodes import DEFINITIONS, end_of, parameters_of, start_of


class Search:
    """What one module declares. A site that cannot be read is a failure and spoils no other."""

    def __init__(self, top: Scope, workspace: Workspace, settings: Settings, leads: Leads) -> None:
        self.project = SourceProject(top, workspace, LIBRARIES)
        self.found: list[Found] = []
        self.generated: list[tuple[Position, Framework]] = []
        self.failures: list[tuple[Expr, Exception]] = []
        self._settings = settings
        self._leads = leads
        self._module = Expr(top.node, top, self.project)
        self._lists = ToolLists()
        self._stores = Stores(self.project)

    def run(self) -> Search:
        sites = all_sites(self.project.checked)
        for site in sites:
            with self._containing(site):
                self._lists.note(site, self._module)
        for site in filter(self._leads.is_worth_reading, sites):
            with self._containing(site):
                self.found += self._visit(site, self._module)
        # A function that is declared outright is not guessed at from the name of its list.
        declared = {found.function_node for found in self.found}
        for site in (each for each in sites if is_named_list(each) or is_appending_tool(each)):
            with self._containing(site):
                expr = site.expr(self._module)
                guessed = by_name_of_list(Step(site, expr, expr, site.branch), self._settings)
                self.found += (found for found in guessed if found.function_node not in declared)
        if self._stores.origins:
            self._read_stored()
        self.found = [self._lists.grouped(self._stores.bound(found)) for found in self.found]
        return self

    @contextmanager
    def _containing(self, site: Site) -> Iterator[None]:
        self.project.lookups = 0
        try:
            yield
        except Exception as error:
            # A limit that is met on a mere chance of a tool is no failure to check one.
            is_chance = isinstance(error, (LimitExceeded, RecursionError)) and not names_sdk(site)
            if not is_chance and site.scope.top is self.project.checked:
                self.failures.append((site.expr(self._module), error))

    def _visit(self, site: Site, within: Expr, caller: Step | None = None) -> list[Found]:
        written, found = site.expr(within), list[Found]()
        branch = (*(caller.branch if caller else ()), *site.branch)
        for expr in unrolled(written):
            is_looped = expr is not written or bool(caller and caller.is_looped)
            step = Step(site, expr, caller.origin if caller else expr, branch, is_looped)
            spent = self.project.lookups if caller else 0
            found += (read := list(self._read(step)))
            if not caller or any(f.server or f.function_node or not f.subject for f in read):
                self.project.lookups = spent  # The bounds are on one tool, or on work in vain.
        return found

    def _read(self, step: Step) -> Iterator[Found]:
        node, settings = step.site.node, self._settings
        self._stores.note(step)
        if literal_entries(node) is not None:
            yield from by_dict(step, self._lists.listed, settings)
        elif isinstance(node, ast.Call):
            yield from self._read_call(step)
        elif isinstance(node, DEFINITIONS):
            yield from self._read_definition(step)

    def _read_definition(self, step: Step) -> Iterator[Found]:
        definition, settings, found = step.expr, self._settings, []
        # An SDK may read the function now, or only when its tools are listed.
        later = tuple(c._replace(timing=Timing.LATER) for c in later_changes(step.site, definition))
        for index, decorator in enumerate(applications(step.site)):
            given = Arguments([definition._replace(peeled=index + 1, changes=later)])
            found += self._apply(step, definition.sub(decorator), given)
        yield from found
        if step.is_followed or found:
            return
        if not isinstance(definition.node, ast.ClassDef):
            yield from by_pattern(step, settings)
            return
        yield from by_markup(step, settings)
        if may_be_tool(definition):
            found = list(by_subclass(step, settings)) or self._by_inherited_methods(step)
            yield from found or by_own_class(step, settings)

    def _read_call(self, step: Step) -> Iterator[Found]:
        call, settings = step.expr, self._settings
        if not names_sdk(step.site) and not call.briefly(lambda: alternatives(callee_of(call))):
            return
        if not step.is_followed and call.is_local:
            makers = (GENERATORS.get(symbol) for symbol in symbols(callee_of(call)))
            self.generated += ((call.at, framework) for framework in makers if framework)
        found = [
            *self._apply(step, callee_of(call), Arguments.of(call)),
            *by_constructor(step, settings),
            *by_listing(step, settings),
            *by_instance(step, settings),
        ]
        yield from found
        if not found and not step.is_followed:
            yield from by_own_constructor(step, settings)

    def _apply(self, step: Step, applied: Expr, given: Arguments) -> list[Found]:
        """Read a call or a decorator: as an SDK's, as a helper's, or as the settings say."""
        settings = self._settings

        def as_declared(expr: Expr, _: Arguments) -> Callee:
            framework = configured(expr, settings)
            return Callee([("", framework.decorator_form)]) if framework else overridden(expr)

        found = list(by_application(step, applied, given, settings))
        if not any(each.function_node for each in found):
            follow = partial(self._follow, step, *without_partials(applied, given))
            found += step.expr.briefly(follow, limits.HELPER) or ()
        if any(each.function_node for each in found) or step.is_followed:
            return found
        declared = by_application(step, applied, given, settings, as_declared)
        return [each for each in declared if each.function_node] or found

    def _follow(self, step: Step, callee: Expr, given: Arguments) -> list[Found]:
        found = []
        for definition in (each for each in helpers_called(callee) if is_followed(each, step.expr)):
            helper = called(definition, given, step.expr)
            sites = set(declaring_sites(helper, self._leads))
            if step.is_followed or self._leads.is_given_function(step.site):
                sites.update(storing_sites(helper, self._leads))
            ordered = sorted(sites, key=lambda site: (start_of(site.node), end_of(site.node)))
            found += self._through(helper, ordered, step)
        return found

    def _through(self, helper: Expr, sites: Sequence[Site], step: Step) -> list[Found]:
        """Read a helper's summary. Of its ways to register, those of the default come first."""
        usual = [site for site in sites if is_reached(site.expr(helper))]
        stored = len(self._stores.origins)
        found = [each for site in usual for each in self._visit(site, helper, step)]
        if found or len(self._stores.origins) > stored:
            return found
        others = (site for site in sites if site not in usual)
        return [f for site in others for f in self._visit(site, helper, step) if f.function_node]

    def _by_inherited_methods(self, step: Step) -> list[Found]:
        """Read the definitions that a base's methods build from a subclass's attributes."""
        cls, found = step.expr, []
        for base in [] if is_subclassed(cls) else own_lineage(cls)[1:]:
            for scope in base.body.methods:
                method = base.inside(scope.node)
                is_plain = len(parameters_of(scope.node)) == 1
                if is_plain and (sites := declaring_sites(method, self._leads)):
                    bound = bound_to(method, Instance(cls, is_exact=True))
                    found += self._through(called(bound, Arguments(), cls), sites, step)
        return [each for each in found if not each.subject]

    def _read_stored(self) -> None:
        """Read again the loops that may register what was stored, now that we know what that is."""
        project, origins = self.project, dict(self._stores.origins)
        project.memo.clear()
        first = next(iter(origins.values())).origin
        for top in filter(
            None, map(project.module_at, filter(self._leads.has_sign, self._stores.readers()))
        ):
            module = first.reach(top.node, top)
            for site in self._sites_reading_stored(top):
                with self._containing(site):
                    for found in self._visit(site, module):
                        if found.function_node in origins:
                            step = found.step._replace(is_looped=True)
                            self.found.append(found._replace(step=step, is_collected=True))

    def _sites_reading_stored(self, top: Scope) -> Iterator[Site]:
        for scope, sites in sites_by_scope(top).items():
            if self._stores.may_be_read_in(scope):
                likely = filter(self._may_register, sites)
                yield from likely if self.project.marked else filter(self._opens_a_store, likely)

    def _opens_a_store(self, site: Site) -> bool:
        """Many modules fill one registry, and most sites near it never look inside."""
        top, known = site.scope.top, self._leads.opened_by
        if (at := top.module.position_of(site.node)) not in known:
            alone = Search(top, self.project.workspace, self._settings, self._leads)
            with alone._containing(site):
                alone._visit(site, alone._module)
            opened = alone.project.opened.items()
            known[at] = {scope.module.position_of(node) for node, scope in opened}
        return not known[at].isdisjoint(self._stores.filled)

    def _may_register(self, site: Site) -> bool:
        if isinstance(site.node, DEFINITIONS) and not site.scope.loops_around(site.node):
            return False
        is_likely = any(self._leads.may_declare(each, site.scope) for each in applications(site))
        return is_likely and not is_decorator(site)
