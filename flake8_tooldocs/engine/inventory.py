"""The distinct tools of some files, with all that kept others from being seen."""

from __future__ import annotations

import os
from collections.abc import Hashable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Failure, Unseen
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.wire.definitions import unknown_parts


class Source(Protocol):
    """A file that was read."""

    @property
    def name(self) -> str:
        """What the user calls it."""

    @property
    def contents(self) -> Contents:
        """What it declares."""

    @property
    def path(self) -> Path | None:
        """Set for a module that may have to do with tools."""


S = TypeVar("S", bound=Source)


class Inventory(Generic[S]):
    """Each tool once, however many of the files have a part in it."""

    def __init__(self) -> None:
        self.sources: list[S] = []
        # Each of these is paired with the name of its file.
        self.unseen: list[tuple[str, Unseen]] = []
        self.failures: list[tuple[str, Failure]] = []
        self.unread: list[tuple[str, str]] = []
        self._tools: dict[Hashable, Tool] = {}
        self.names: dict[str, str] = {}  # What the user calls each path that positions have.

    @property
    def tools(self) -> list[Tool]:
        return [tool for tool in self.declared if tool.role is not Role.APP_ONLY]

    @property
    def declared(self) -> list[Tool]:
        """With those that hosts keep from the model."""
        tools = self._tools.values()
        real = {(tool.at.path, tool.at.line) for tool in tools if tool.role is Role.TOOL}
        return [
            t for t in tools if t.role is not Role.POSSIBLE or (t.at.path, t.at.line) not in real
        ]

    def name_of(self, path: str) -> str:
        """Name a position's file as the user did, or else from the working folder."""
        return self.names.get(path) or os.path.relpath(path)

    def add(self, source: S, run: Run) -> None:
        name, path = source.name, source.path
        self.sources.append(source)
        tools = [candidates[0] for candidates in source.contents.tools]
        if path:
            self.names[str(path)] = name
            tools += run.defined_in(path)
            self.unseen += ((name, each) for each in source.contents.unseen_registrations)
        else:
            self.names.update((tool.at.path, name) for tool in tools)
        failed = Contents(failures=list(source.contents.failures))
        for tool in tools:
            with failed.containing(tool.at, tool.label):
                self._keep(tool)
        self.failures += ((name, failure) for failure in failed.failures)

    def _keep(self, tool: Tool) -> None:
        earlier = self._tools.get(identity(tool))
        if not earlier or unknown_parts(earlier) and tool.framework_doubt is None:
            self._tools[identity(tool)] = tool
