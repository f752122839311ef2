"""Reading the two sides of a comparison."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, Unreadable, read_input
from flake8_tooldocs.cli.past import PastConfiguration
from flake8_tooldocs.compare.sides import BlindSpot, Side
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.inventory import Inventory
from flake8_tooldocs.model.offer import Offer
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.files import absolute
from flake8_tooldocs.render.terminal import with_progress
from flake8_tooldocs.render.views import where


class Reading:
    """The tools of some paths, and of the files that are read only to see what moved."""

    def __init__(self, configuration: Configuration, paths: Sequence[str]) -> None:
        self.configuration = configuration
        self.inventory: Inventory[Input] = Inventory()
        self._sources: dict[Path, Input | None] = {}
        self.links: set[str] = set()  # Those that lead to another of the paths.
        self._files: dict[Path, Path] = {}  # The name under which each real file is read.
        self.declarers: set[str] = set()  # The files that register the tools of those read.
        self._offers: dict[int, Sequence[Offer]] = {}
        self.add(paths)
        self._asked = set(map(identity, self._tools()))
        self.unread = [*self.inventory.unread]
        self.blind_spots = list(self._blind_spots())

    def add(self, paths: Sequence[str]) -> None:
        for name in with_progress(self._without_links(paths)):
            if (path := absolute(name)) in self._sources or not self._may_hold_tools(path):
                continue
            self._sources[path] = None
            try:
                source = self._sources[path] = read_input(name, self.configuration)
            except Unreadable as error:
                self.inventory.unread.append((name, str(error)))
            else:
                self.inventory.add(source, self.configuration.run)
                self.inventory.unread += ((name, cause) for cause in source.unread)
                if source.path:
                    self._note_declarers(source.path)

    @property
    def side(self) -> Side:
        tools, projects = list(self._tools()), self.configuration.projects
        return Side(
            tools,
            list(self._blind_spots()),
            frozenset(tool for tool in tools if identity(tool) not in self._asked),
            self.text,
            lambda path: projects.of(Path(path)).workspace.root,
            lambda at: where(self.place(at)),
            list(chain(*self._offers.values())),
        )

    def text(self, name: str) -> str:
        path = absolute(name)
        return self.configuration.projects.of(path).workspace.searched_text(path)

    def place(self, at: Position) -> dict[str, str | int]:
        source = self._sources.get(absolute(at.path))
        notebook = source and source.notebook
        line = notebook.locate(at.line)._asdict() if notebook else {"line": at.line}
        return {"path": os.path.normpath(self.inventory.name_of(at.path)), **line}

    def _without_links(self, paths: Sequence[str]) -> list[str]:
        """Read a file once, under its own name if that is among the paths."""
        past = self.configuration if isinstance(self.configuration, PastConfiguration) else None
        real = {
            name: past.revision.real(absolute(name)) if past else Path(os.path.realpath(name))
            for name in paths
        }
        for name in sorted(paths, key=lambda name: real[name] != absolute(name)):
            if self._files.setdefault(real[name], absolute(name)) != absolute(name):
                self.links.add(name)
        return [name for name in paths if name not in self.links]

    def _note_declarers(self, path: Path) -> None:
        run = self.configuration.run
        for declarer in run.declarers(path):
            self.declarers.add(str(declarer))
            offers = run.contents(declarer).offers
            self._offers[id(offers)] = offers  # The files of one project share them.

    def _may_hold_tools(self, path: Path) -> bool:
        is_module = path.suffix == ".py" and bool(self.text(str(path)))
        return not is_module or self.configuration.projects.of(path).may_concern_tools(path)

    def _tools(self) -> Iterator[Tool]:
        yield from self.inventory.tools
        guidance = (each for source in self.inventory.sources for each in source.contents.guidance)
        yield from {identity(each): each for each in guidance}.values()

    def _blind_spots(self) -> Iterator[BlindSpot]:
        def spot(at: Position, cause: str, label: str = "") -> BlindSpot:
            return BlindSpot(os.path.abspath(at.path), where(self.place(at)), cause, label)

        for name, cause in self.inventory.unread:
            yield BlindSpot(os.path.abspath(name), os.path.normpath(name), cause, is_unread=True)
        for source in self.inventory.sources:
            for notice in (each for each in source.contents.notices if "nextCursor" in each):
                yield BlindSpot(os.path.abspath(source.name), source.name, notice)
        for _, (at, label, reason) in self.inventory.failures:
            yield spot(at.use, reason, label if label[0] in "'\"" else "")
        for _, unseen in self.inventory.unseen:
            yield spot(unseen.at, "tools are registered in a way that source does not show")


def widen(old: Reading, new: Reading, past: PastConfiguration, also: Iterable[str] = ()) -> None:
    """Read on both sides what was edited outside the paths, so that a move is seen as one."""
    paths = [*also, *past.edited_elsewhere()]
    old.add([path for path in paths if past.revision.holds(absolute(path))])
    new.add(list(filter(os.path.isfile, paths)))
