"""The tools of the paths on a command line, or of the server that it names."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, Unreadable, read_input
from flake8_tooldocs.engine.inventory import Inventory
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.render.terminal import with_progress

if TYPE_CHECKING:
    from flake8_tooldocs.cli.server_listing import ServerListing


class FoundTools(Inventory[Input]):
    @property
    def offered(self) -> list[Tool]:
        """The tools as an API gets them, less those that a later cell defines again."""
        latest: dict[object, Tool] = {}
        for tool in self.tools:
            if tool.function_name is not None:
                tool = tool.altered(name=tool.function_name)
            source, name = self.source_at(tool.at.path), whole(tool.name)
            latest[(source.name, name) if source and source.notebook and name else tool] = tool
        return list(latest.values())

    def source_at(self, path: str) -> Input | None:
        return self._by_path.get(path)

    def where(self, at: Position) -> str:
        source = self.source_at(at.path)
        return source.where(at.line) if source else f"{self.name_of(at.path)}:{at.line}"

    @cached_property
    def _by_path(self) -> dict[str, Input]:
        return {os.path.abspath(source.name): source for source in self.sources}


def gather_tools(configuration: Configuration, listed: ServerListing | None = None) -> FoundTools:
    """With a listing, its tools are the only ones, and the paths are where they are written."""
    found = FoundTools()
    if listed:
        found.add(listed.input, configuration.run)
        found.sources += listed.files.values()
        found.names = {path: source.name for path, source in listed.files.items()}
        return found
    for path in with_progress(configuration.paths()):
        try:
            source = read_input(path, configuration)
            found.add(source, configuration.run)
            found.unread += ((source.name, cause) for cause in source.unread)
        except Unreadable as error:
            found.unread.append((configuration.name_of(path), str(error)))
    return found
