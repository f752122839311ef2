"""The tools of the paths on a command line."""

from __future__ import annotations

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, Unreadable, read_input
from flake8_tooldocs.cli.terminal import with_progress
from flake8_tooldocs.engine.inventory import Inventory, gather


def gather_tools(configuration: Configuration) -> Inventory[Input]:
    paths = with_progress(configuration.paths())
    found = gather(paths, lambda p: read_input(p, configuration), configuration.run, Unreadable)
    found.unread = [(configuration.name_of(path), cause) for path, cause in found.unread]
    return found
