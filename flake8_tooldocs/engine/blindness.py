"""What the project offers to a model and we could not check. Each cause is given once."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from flake8_tooldocs.discovery.ledger import Registration, UnknownTool
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.discovery.sites import surely_makes_tools
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.engine.identity import Found, origin_of
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN
from flake8_tooldocs.frameworks.shared.registry import Form, Syntax
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.values import Opaque, Placed, Provenance
from flake8_tooldocs.model.coverage import UnreadPart, unread_part
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.syntax.nodes import FunctionNode, identifiers_in, nodes_in

# With these, a converter that has made tools is taken to have got one of them again.
_LOST_SIGHT = (Provenance.ELSEWHERE, Provenance.BUDGET)
# The result of a call that is not followed may have these only from its arguments.
_INHERITED = (Provenance.ELSEWHERE, Provenance.FILE)
_OF_TOOLS = re.compile(r"(?i)(?<![a-z])tools?(?![a-z])|function.calling")
_SENDS_FUNCTIONS_WHOLE = "langchain"
_CAUSES = {
    Provenance.FILE: Blindness.LOADED,
    Provenance.REFLECTION: Blindness.REFLECTED,
    Provenance.BUDGET: Blindness.UNFOLLOWED,
}


def unread_tools(found: Iterable[Found], observer: Observer) -> Iterator[Unseen]:
    """Group the tools that lack a whole part, or whose SDK we do not read, by their cause.

    Each declaring file gets the same finding, so that a run on any of them has it.
    """
    groups: dict[Hashable, list[Tool]] = defaultdict(list)
    nameable: set[Tool] = set()
    for made, (tool, *_) in found:
        if tool.role is Role.UNREAD:
            if origin_of(tool.description) is not Provenance.OTHER_TOOLS and not made.is_borrowed:
                groups[tool.framework].append(tool)
                nameable.update([tool] * _is_plain_function(made, tool))
        elif (unread := unread_part(tool)) and _is_own(made, tool, unread, observer):
            groups[unread.part, _cause_of(unread.why, tool)].append(tool)
            _note_missed(unread.why, observer)
    for tools in _by_place(groups.values()):
        unread = unread_part(tools[0])
        cause = Blindness.PARTS if unread else Blindness.OTHER_SDK
        at = _place_of(unread.why, tools) if unread else tools[0].at.use
        for use in {each.at.use.path: each.at.use for each in reversed(tools)}.values():
            placed = at if at.path == use.path else replace(at, used_at=use)
            like = _SENDS_FUNCTIONS_WHOLE if nameable.issuperset(tools) else ""
            yield Unseen(placed, cause, tools[0].framework, tools, like=like)


def _note_missed(why: Unknown, observer: Observer) -> None:
    if isinstance(why, Opaque) and (function := observer.machine.skipped.get(why.cause.node)):
        observer.ledger.missed.add(function)


def _is_plain_function(made: Registration, tool: Tool) -> bool:
    """Tell whether naming it in the settings would find it, and judge the text that it is given."""
    function = made.declaration.function.definition
    is_by_docstring = tool.docstring and getattr(tool.description, "root", 0) is tool.docstring.root
    return bool(is_by_docstring and function and function.node in function.module.tree.body)


def _by_place(groups: Iterable[list[Tool]]) -> Iterable[list[Tool]]:
    """Join the tools that one line registers, as a loop over their objects does."""
    joined: dict[Hashable, list[Tool]] = defaultdict(list)
    for number, tools in enumerate(groups):
        unread = unread_part(tools[0]) if len({each.at.use for each in tools}) == 1 else None
        joined[(unread.part, tools[0].at.use) if unread else number] += tools
    return (sorted(tools, key=lambda each: (each.at.use, each.at)) for tools in joined.values())


def _is_own(made: Registration, tool: Tool, unread: UnreadPart, observer: Observer) -> bool:
    """Text that a caller, a client or a vendored SDK supplies is not the project's to edit."""
    origin = getattr(unread.why, "origin", Provenance.ELSEWHERE)
    in_name = map(origin_of, getattr(tool.name, "parts", ()) or [tool.name])
    if made.is_copy or Provenance.OTHER_TOOLS in (origin, *in_name):
        return False
    if whole(tool.name) is None and _relays(made.declaration.site):
        return False
    if isinstance(unread.why, Opaque) and observer.ledger.cut_loops.get(unread.why.cause.node):
        return False  # The loop says so.
    if made.definition is None and origin_of(tool.name) is Provenance.CALLER:
        return False
    if isinstance(unread.why, Opaque) and any(r.at == unread.why.cause.at for r in tool.refusals):
        return False  # The refusal says more.
    if isinstance(unread.why, Opaque) and origin is Provenance.CALLER:
        is_named = whole(tool.name) is not None
        if made.definition is None:
            is_written = made.form.syntax is Syntax.FUNCTION or bool(whole(tool.description))
            return is_named and is_written and _is_called(unread.why, observer)
        return is_named or _is_called(unread.why, observer)
    is_written = bool(made.definition or whole(tool.name) or whole(tool.description))
    return origin is not Provenance.LIBRARY or is_written


def _relays(site: Placed) -> bool:
    """MCP's tools have an `inputSchema`, and the project's own are read where they are made."""
    if not site.module.imports("mcp", "fastmcp"):
        return False
    nodes = nodes_in(_function_around(site) or site.node)
    return any(isinstance(each, ast.Attribute) and each.attr == "inputSchema" for each in nodes)


def _function_around(place: Placed) -> FunctionNode | None:
    around = reversed(path_to(place.module, place.at))
    return next((each for each in around if isinstance(each, FunctionNode)), None)


def _cause_of(why: Unknown, tool: Tool) -> Hashable:
    """All calls of one library function are one cause."""
    if not isinstance(why, Opaque):
        return why.reason, tool.at.use.path
    return getattr(why.cause, "dotted", "") or why.cause.node


def _place_of(why: Unknown, tools: Sequence[Tool]) -> Position:
    """A cause that several tools share is mended where it is, and silenced there."""
    whys = ((each.why, tool) for tool in tools if (each := unread_part(tool)))
    is_one = len(tools) > 1 and len({_cause_of(*each) for each in whys}) == 1
    is_shared = is_one and isinstance(why, Opaque) and not hasattr(why.cause, "dotted")
    return getattr(why, "cause").at if is_shared else tools[0].at.use


def unseen_registrations(found: Sequence[Registration], observer: Observer) -> Iterator[Unseen]:
    """Yield the lines that give an SDK something unknown in a tool's place."""
    ledger = observer.ledger
    fruitful = {made.declaration.site.node for made in found}
    has_loose_tools = any(not made.is_sent for made in found)
    named = {made.form.framework for made in found if made.is_configured}
    by_loader: dict[Position, dict[str, Unseen]] = defaultdict(dict)  # Each file's first use.
    unseen = [*ledger.unseen, *_unfollowed(found, observer)]
    spots = [*ledger.unknown_tools, *_blank_definitions(set(found), observer)]
    for spot in _telling(spots, observer):
        framework, is_fruitful = spot.form.framework, spot.site.node in fruitful
        if spot.why.origin is Provenance.CALLER and (
            is_fruitful or not _is_called(spot.why, observer)
        ):
            continue
        cause = _blindness(spot, is_fruitful, has_loose_tools, observer)
        if cause not in (None, Blindness.BORROWED):
            _note_missed(spot.why, observer)
        if cause is Blindness.LOADED and spot.why.cause.module is spot.site.module:
            unseen.append(Unseen(spot.why.cause.at, cause, ""))
        elif cause and (cause is Blindness.LOADED or framework not in named):
            can_name = framework.reads_docstrings and spot.form.syntax is not Syntax.CONSTRUCTOR
            sdk = framework.name if can_name else ""
            each = Unseen(spot.at, cause, sdk, is_served=framework.is_server or spot.is_served)
            if cause in (Blindness.REFLECTED, Blindness.UNFOLLOWED):
                shared = spot.why.cause if cause is Blindness.REFLECTED else spot.site
                by_loader[shared.at].setdefault(spot.at.path, each)
            else:
                unseen.append(each)
    for loader, uses in by_loader.items():
        unseen += _at_loader(loader, list(uses.values()))
    if all(each.cause is Blindness.BORROWED for each in unseen):
        unseen += _loaded_functions(observer)
    unseen.sort(key=lambda each: each.cause is not Blindness.BORROWED)
    return iter({(each.at.use.path, each.at.use.start): each for each in unseen}.values())


def _telling(spots: Sequence[UnknownTool], observer: Observer) -> Iterator[UnknownTool]:
    """Leave out what a test supplies, and code that was seen to handle tools that we know."""
    machine = observer.machine
    filled = {sent.site.node for sent in observer.requests.sent if sent.members}
    for spot in spots:
        cause = spot.why.cause
        is_again = spot.why.origin in _INHERITED and cause.node in machine.followed
        is_explained = is_again and spot.site.node in filled
        is_explained |= cause.node in observer.ledger.filters
        if not is_explained and not is_test(cause.module.path, machine.workspace):
            yield spot


def _loaded_functions(observer: Observer) -> list[Unseen]:
    """Take the functions of unknown modules for what a converter sends that we could not read."""
    calls = observer.machine.function_loaders.values()
    loaders = [call for call in calls if _OF_TOOLS.search(call.module.source)]
    sent = (made for made in observer.ledger.registrations if made.is_sent)
    firsts = loaders[:1] if loaders and any(map(_is_nameless, sent)) else ()
    return [Unseen(call.at, Blindness.REFLECTED, "", is_served=False) for call in firsts]


def _is_nameless(made: Registration) -> bool:
    name = made.tools[0].name if made.tools else made.name
    is_own = origin_of(name) is not Provenance.OTHER_TOOLS
    return is_own and (made.tools == [] or isinstance(name, Opaque))


def _at_loader(loader: Position, uses: Sequence[Unseen]) -> Iterator[Unseen]:
    """Tools that one loader gives to agents in several files are reported where it finds them."""
    beside = (each.at for each in uses if each.at.path == loader.path or len(uses) == 1)
    at = next(beside, loader)
    for each in uses:
        yield uses[0]._replace(at=at if at == each.at else replace(at, used_at=each.at))


def _unfollowed(found: Sequence[Registration], observer: Observer) -> Iterator[Unseen]:
    """Yield where the budget first cut off each function or loop that is seen to make tools."""
    ledger = observer.ledger
    if not ledger.unfollowed and not ledger.cut_loops:
        return
    served = [made for made in found if made.form.framework.is_server]
    calls, served_calls = _calls_of(found), _calls_of(served)
    fruitful, serving = _leading_to(calls, observer), _leading_to(served_calls, observer)
    firsts = {node: at for at, node in reversed(ledger.unfollowed.items())}
    cut = {at: node in serving for node, at in firsts.items() if node in fruitful}
    for made in found if len(cut) > 1 else ():  # One chain of calls is one cause.
        chain = _functions_of([*made.calls, made.declaration.site])
        for at in [firsts[node] for node in chain if firsts.get(node) in cut][:-1]:
            del cut[at]
    loops = filter(None, ledger.cut_loops.values()) if ledger.registrations else ()
    for loop in loops:  # Builds have tools too.
        at, node = loop.at, loop.node
        if surely_makes_tools(node) or any(at.holds(c.at) for c in calls) and not _is_walk(loop):
            is_beside = any(call.at.path == at.path for call in served_calls)
            cut[at] = is_beside or bool(served) and len(served) == len(found)
    for at, is_served in cut.items():
        yield Unseen(at, Blindness.UNFOLLOWED, "", is_served=is_served)


def _is_walk(loop: Placed) -> bool:
    """A function that calls itself for each part only copies definitions, as for a log."""
    return getattr(_function_around(loop), "name", "") in identifiers_in(loop.node)


def _calls_of(found: Iterable[Registration]) -> set[Placed]:
    return {call for made in found for call in (*made.calls, made.declaration.site)}


def _functions_of(calls: Iterable[Placed]) -> list[ast.AST]:
    functions = (call.frame.function for call in calls if isinstance(call, Call))
    return list(dict.fromkeys(each.node for each in functions if each))


def _leading_to(calls: Iterable[Placed], observer: Observer) -> set[ast.AST]:
    """Return the functions that make these calls, and their callers."""
    nodes = set(_functions_of(calls))
    return nodes.union(*(observer.wanted.callers[node] for node in nodes))


def _blindness(
    spot: UnknownTool, is_fruitful: bool, has_loose_tools: bool, observer: Observer
) -> Blindness | None:
    """Tools that were not seen to be sent are taken to be what an unknown list holds."""
    origin, framework = spot.why.origin, spot.form.framework
    if origin is Provenance.OTHER_TOOLS:
        return Blindness.BORROWED
    if spot.form.syntax is Syntax.CONSTRUCTOR and origin is not Provenance.FILE:
        imported = observer.machine.workspace.imported | spot.site.module.imported
        is_hidden = under(imported, framework.imports) and not has_loose_tools and not is_fruitful
        return Blindness.ASSEMBLED if is_hidden else None
    if framework.is_server:
        return _CAUSES.get(origin, Blindness.LOST)
    if origin is Provenance.FILE and not (framework.name and has_loose_tools):
        return Blindness.LOADED  # An SDK that takes objects gets at most their names from a file.
    if origin is Provenance.REFLECTION and framework.name:
        return Blindness.REFLECTED
    if not spot.is_offered or has_loose_tools or origin is Provenance.CALLER:
        return None
    return (
        Blindness.BORROWED if origin is Provenance.LIBRARY else _CAUSES.get(origin, Blindness.LOST)
    )


def _blank_definitions(found: set[Registration], observer: Observer) -> Iterator[UnknownTool]:
    """Yield the definitions that are offered, and of which nothing could be read."""
    converters = {made.declaration.site.node for made in found}
    for made in observer.ledger.registrations:
        if made.form.syntax is not Syntax.CONSTRUCTOR or made.is_removed or made in found:
            continue
        site, given, name = made.declaration.site, made.declaration.arguments, made.name
        if isinstance(site.node, ast.ClassDef):
            continue  # It was made only so that its methods could be entered.
        if made.form.framework.is_server and made.tools == []:
            assert isinstance(site, Call)
            why = site.result(origin=getattr(given.rest, "origin", Provenance.ELSEWHERE))
            yield UnknownTool(site, site.at, why, made.form)
        elif made.is_sent and isinstance(
            name := made.tools[0].name if made.tools else name, Opaque
        ):
            is_fed = any(at.holds(site.at) for at in observer.ledger.fed)
            is_again = name.origin in _LOST_SIGHT or is_fed and name.origin is not Provenance.FILE
            if not (is_again and site.node in converters or _relays(site)):
                form = Form(Syntax.LIST, HANDWRITTEN, made.form.read)
                yield UnknownTool(site, site.at, name, form)


def _is_called(parameter: Opaque, observer: Observer) -> bool:
    """A helper that nothing calls hides no tool, nor does a stand-in for an SDK's method."""
    cause: Placed = parameter.cause
    module, workspace = cause.module, observer.machine.workspace
    functions = [n for n in path_to(module, cause.at) if isinstance(n, FunctionNode)]
    if not functions or functions[0].decorator_list:
        return bool(functions)
    outer, *inner = functions
    if (
        outer.name in CALLED_NAMES
        or inner
        and outer in observer.machine.called
        and _is_patch(outer)
    ):
        return False
    users = (path for path in workspace.mentioning(outer.name) if not is_test(path, workspace))
    is_used_elsewhere = any(path != module.path for path in users)
    return bool(workspace.paths) and (len(module.lines_with(outer.name)) > 1 or is_used_elsewhere)


def _is_patch(function: ast.AST) -> bool:
    """Tell whether it assigns something as in `server.tool = function`."""
    attributes = (node for node in nodes_in(function) if isinstance(node, ast.Attribute))
    return any(type(node.ctx) is ast.Store and node.attr in CALLED_NAMES for node in attributes)
