"""The tools that `eval` and `improve` offer, from what the command line names."""

from __future__ import annotations

import argparse
import json
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.gathering import FoundTools, gather_tools
from flake8_tooldocs.cli.inputs import Input, problems_of
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.cli.past import at_revision
from flake8_tooldocs.cli.server_listing import ServerListing
from flake8_tooldocs.evaluation.holes import agrees_with, has_only_holes
from flake8_tooldocs.evaluation.offers import Offer, Offered, Offers, Spot, offered
from flake8_tooldocs.evaluation.questions import CannotAsk, Questionnaire, suggestion
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import GAP, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.files import absolute
from flake8_tooldocs.wire.definitions import Shape, definition, holds_secret, omissions, string_of
from flake8_tooldocs.wire.exports import read_export
from flake8_tooldocs.wire.listings import SERVER

# What a vendor refuses. Most of these go by the shape of a definition.
_REFUSALS = ("TD501", "TD502", "TD505", "TD508", "TD509", "TD510", "TD511", "TD512", "TD513")
_SUPPLY = "save the real definition in a .json file and name that too"
_HOLED = f"Sent with {GAP} for what is filled in at run time ({_SUPPLY}, or use --server)"


def offers_for(
    options: argparse.Namespace,
    configuration: Configuration,
    shape: Shape,
    questionnaire: Questionnaire,
    listed: ServerListing | None = None,
    since: str | None = None,
) -> Offers:
    subsets = list(dict.fromkeys(question.tools for question in questionnaire.questions))
    now = _Selection(gather_tools(configuration, listed), options.without, subsets, configuration)
    offer = now.offer(shape, questionnaire.system)
    offers = Offers(offer, now.left_out, now.unseen, now.notices)
    unused = now.unused
    if not offer.tools:
        raise CannotAsk("there are no tools to offer; 'tooldocs show' says what it finds")
    if since is not None:
        with at_revision(since, configuration) as past:
            then = _Selection(gather_tools(past), options.without, subsets, configuration)
            try:
                system = questionnaire.system_in(lambda path: past.revision.read(absolute(path)))
                offers = offers._replace(
                    revision=since, then=then.offer(shape, system, now.supplied)
                )
            except CannotAsk as error:
                raise CannotAsk(*(f"at {since}: {each}" for each in error.args)) from None
        offers.notices.extend(f"At {since}: {n}" for n in then.notices if n not in now.notices)
        unused = [pattern for pattern in unused if pattern in then.unused]
    if unused:
        hints = (f"{_without(p)} names no tool; {suggestion(p, now.names)}" for p in unused)
        raise CannotAsk(*hints)
    return offers


class _Selection:
    """Some tools, less those that `--without` names."""

    def __init__(
        self,
        found: FoundTools,
        patterns: Sequence[str],
        subsets: Sequence[tuple[str, ...]],
        configuration: Configuration,
    ) -> None:
        self._found = found
        self._patterns = patterns
        self._subsets = subsets
        self._configuration = configuration
        self._wanted = {name for each in subsets for name in each} if all(subsets) else set()
        self._notices: dict[str, list[str]] = defaultdict(list)
        self.supplied: dict[str, tuple[Tool, Tool]] = {}  # As source shows it, and as exported.
        self.unused = list(patterns)
        self.left_out: list[str] = []
        self.names = list(map(_name, found.offered))
        self.unseen = [found.where(each.at) for _, each in found.unseen]
        self._tools = [tool for tool in found.offered if not self._leaves_out(tool.at, _name(tool))]
        self._faults = [f"{name}: {cause}" for name, cause in found.unread]
        for _, (at, label, reason) in found.failures:
            if not self._leaves_out(at.use, ""):
                spot = self._locate(at.use)
                self._faults.append(
                    f"{spot}: {label} cannot be read: {reason}; add {_without(spot)}"
                )

    @property
    def notices(self) -> list[str]:
        return [f"{notice}: {', '.join(names)}" for notice, names in self._notices.items()]

    def offer(
        self, shape: Shape, system: str | None, later: Mapping[str, tuple[Tool, Tool]] = {}
    ) -> Offer:
        """Refuse rather than leave a tool out unasked: the choice would be too easy."""
        tools: dict[str, Offered] = {}
        for written, real in self._with_exports(later):
            name, at = _name(real), self._locate(written.at)
            tool, changes = offered(real, written, self._locate, shape)
            fault = _fault(written, real, name in later)
            if not fault and tools.setdefault(name, tool).definition != tool.definition:
                fault = (
                    f"is also the name of the tool at {tools[name].at}; "
                    "give only the paths of one server or agent"
                )
            if fault and self._wanted and name not in self._wanted:
                self.left_out.append(name or str(at))
            elif fault:
                handle = at if name in tools else whole(real.name) or at
                self._faults.append(f"{at}: {real.label} {fault}, or add {_without(handle)}")
            elif tools[name] is tool:
                changes += [_HOLED] * bool(omissions(real))
                for change in changes:
                    self._notices[change].append(name)
        offer = Offer(tools, "\n\n".join(filter(None, [system, *self._guidance()])) or None)
        if faults := self._faults or list(dict.fromkeys(self._refusals(offer))):
            raise CannotAsk(*faults)
        return offer

    def _with_exports(self, later: Mapping[str, tuple[Tool, Tool]]) -> Iterator[tuple[Tool, Tool]]:
        """Pair each tool with what is sent for it. An export fills in what source does not show."""
        exports = {_name(tool): tool for tool in self._tools if self._is_exported(tool)}
        in_source = {_name(tool) for tool in self._tools if not self._is_exported(tool)}
        for tool in self._tools:
            name = _name(tool)
            if self._is_exported(tool) and name in in_source:
                continue
            real = exports.get(name, tool) if omissions(tool) else tool
            if real is not tool:
                self.supplied[name] = tool, real
            elif name in later and definition(later[name][0], "mcp") == definition(tool, "mcp"):
                real = later[name][1]  # A revision seldom has the export.
            yield tool, real

    def _guidance(self) -> Iterator[str]:
        """Yield a server's instructions, which clients add to the system prompt."""
        found = (each for source in self._found.sources for each in source.contents.guidance)
        for text, guidance in {string_of(each.description): each for each in found}.items():
            if holds_secret(guidance) or omissions(guidance):
                reason = "Not sent, being partly unknown or holding a possible secret"
                self._notices[reason].append(guidance.label)
            elif text:
                self._notices["Added to the system prompt"].append(guidance.label)
                yield text

    def _refusals(self, offer: Offer) -> Iterator[str]:
        """Check each list of definitions as `tooldocs check` would check a saved request."""
        configuration = self._configuration
        for tools in filter(None, (offer.subset(names) for names in self._subsets or [()])):
            sent = list(tools.values())
            rows = ",\n".join(json.dumps(tool.definition) for tool in sent)
            contents = read_export(f"[{rows}]", "request", configuration.settings)
            for problem in problems_of(Input("request", (), contents), configuration):
                if problem.code in _REFUSALS:
                    at = sent[problem.at.line - 1].at
                    if configuration.reported(at.path, (), [problem.finding]):
                        yield (
                            f"{at}: this API would refuse it: {problem.code} {problem.message}; "
                            f"if your server takes it, add --extend-ignore={problem.code}"
                        )

    def _is_exported(self, tool: Tool) -> bool:
        return is_export(self._locate(tool.at).path)

    def _leaves_out(self, at: Position, name: str) -> bool:
        spot = str(self._locate(at))
        matching = [p for p in self._patterns if p == spot or name and fnmatchcase(name, p)]
        if matching:
            self.left_out.append(name or spot)
            self.unused = [pattern for pattern in self.unused if pattern not in matching]
        return bool(matching)

    def _locate(self, at: Position) -> Spot:
        if at.path == SERVER:
            return Spot(SERVER)
        name = self._found.name_of(at.path).removeprefix("./")
        source = self._found.source_at(at.path)
        if source and source.notebook:
            cell, line = source.notebook.locate(at.line)
            return Spot(name, line, cell)
        return Spot(name, at.line)


def _fault(written: Tool, real: Tool, is_supplied_later: bool) -> str | None:
    unknown = omissions(real)
    if holds_secret(written) or holds_secret(real):
        remedy = "remove what 'tooldocs check' reports as TD302"
        return f"contains a possible secret, and is not sent; {remedy}"
    if unknown and is_supplied_later:
        return "was written otherwise, so today's export does not stand for it; commit its own"
    if unknown and not has_only_holes(real):
        return f"is partly unknown ({unknown[0]}), and is not sent; {_SUPPLY}, use --server"
    if real is not written and not agrees_with(written, real):
        return "is worded otherwise in the export; save that again, name it alone"
    return None


def _name(tool: Tool) -> str:
    return string_of(tool.name) or ""


def _without(handle: object) -> str:
    """Return the option that leaves a tool out."""
    return f"--without {shlex.quote(str(handle))}"
