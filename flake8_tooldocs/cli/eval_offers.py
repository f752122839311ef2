"""The tools that `tooldocs eval` offers, from what its command line names."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from fnmatch import fnmatchcase

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.gathering import Gathered, gather_tools
from flake8_tooldocs.cli.past import at_revision
from flake8_tooldocs.cli.server import listing_of
from flake8_tooldocs.evaluation.offers import Offer, Offers, Spot, make_offer, without
from flake8_tooldocs.evaluation.questions import CannotAsk, suggestion
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.wire.definitions import Shape, string_of
from flake8_tooldocs.wire.listings import SERVER


def offers_for(options: argparse.Namespace, configuration: Configuration, shape: Shape) -> Offers:
    if options.server is not None and options.since is not None:
        raise CannotAsk("a running server has no history; give --since or --server, not both")
    listed = listing_of(options, configuration)
    if listed and listed.status:
        raise CannotAsk()  # The cause has been given.
    now = _Selection(gather_tools(configuration, listed), options.without)
    offers = Offers(now.offer(shape), now.left_out, now.unseen)
    unused, names = now.unused, now.names
    if not offers.now:
        raise CannotAsk("there are no tools to offer; 'tooldocs show' says what it finds")
    if options.since is not None:
        with at_revision(options.since, configuration) as past:
            then = _Selection(gather_tools(past), options.without)
            try:
                offers = offers._replace(revision=options.since, then=then.offer(shape))
            except CannotAsk as error:
                raise CannotAsk(*(f"at {options.since}: {each}" for each in error.args)) from None
        unused = [pattern for pattern in unused if pattern in then.unused]
    if unused:
        raise CannotAsk(*(f"{without(p)} names no tool; {suggestion(p, names)}" for p in unused))
    return offers


class _Selection:
    """Some tools, less those that `--without` names."""

    def __init__(self, found: Gathered, patterns: Sequence[str]) -> None:
        self._found = found
        self._patterns = patterns
        self.unused = list(patterns)
        self.left_out: list[str] = []
        self.names = [string_of(tool.name) or "" for tool in found.offered]
        self.unseen = [found.where(each.at) for _, each in found.unseen]
        named = zip(found.offered, self.names)
        self._tools = [tool for tool, name in named if not self._leaves_out(tool.at, name)]
        self._faults = [f"{name}: {cause}" for name, cause in found.unread]
        for _, (at, label, reason) in found.failures:
            if not self._leaves_out(at.use, ""):
                spot = self._locate(at.use)
                self._faults.append(
                    f"{spot}: {label} cannot be read: {reason}; add {without(spot)}"
                )

    def offer(self, shape: Shape) -> Offer:
        if self._faults:
            raise CannotAsk(*self._faults)
        return make_offer(self._tools, self._locate, shape)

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
