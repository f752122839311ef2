"""A server's tools and their findings, placed in the files of the command line."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, Unreadable, as_unreadable, read_input
from flake8_tooldocs.cli.languages import is_export, is_other_language
from flake8_tooldocs.engine.inventory import Inventory
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.inputs.live.placement import Placer
from flake8_tooldocs.inputs.notebooks import is_notebook
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.render.terminal import NOT_DONE, complain, with_progress
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.wire.listings import SERVER, Builder, read_listing

# The languages that have an official SDK, and the formats that tools are generated from.
_SUFFIXES = ".ts .mts .tsx .js .mjs .cjs .go .rs .java .kt .cs .rb .php .swift .json .yaml .yml"
_COMMENT = re.compile(r"(?:#|//|/\*) ?(noqa.*)", re.IGNORECASE)


class ServerListing:
    """What a server lists. Its tools stand in the PATHs where they can, and else in `text`."""

    def __init__(self, text: str, configuration: Configuration, status: int = 0) -> None:
        self.text = text  # JSON.
        self.status = status  # NOT_DONE if something went wrong, which has been said.
        self.files: dict[str, Input] = {}  # By the path that positions have.
        self._configuration = configuration
        self._texts: dict[str, str] = {}
        self._noqa: dict[str, dict[int, str]] = {}
        settings, server = configuration.settings, json.loads(text)["serverInfo"]["name"]
        self.contents = read_listing(text, Builder(settings, server))
        if configuration.named:
            read = self._read_sources().declared
            placer = Placer(settings, server, self.contents, read, self._texts)
            self.contents = read_listing(text, placer)
            tools = self.contents.tools
            if unplaced := sum(each[0].at.path == SERVER for each in tools):
                complain(f"{unplaced:,} of {len(tools):,} listed tools were not found in the PATHs")

    @property
    def input(self) -> Input:
        return Input(SERVER, (), self.contents)

    def problems(self) -> list[tuple[Input, list[Problem]]]:
        """Return the problems of each file, or else of each tool, before selection and noqa."""
        settings = self._configuration.settings
        groups: dict[tuple[str, str], list[Problem]] = defaultdict(list)
        for problem in judge(self.contents, settings, names_tools=True):
            at = problem.at
            if at.path == SERVER:
                groups[SERVER, _heading(problem)].append(problem)
            elif not any(self._is_silenced(each, problem.code) for each in {at, at.use}):
                groups[at.path, ""].append(problem)
        # The tools are counted once, under the server, and not as their files declare them.
        found: list[tuple[Input, list[Problem]]] = [(self.input, [])]
        for (path, heading), problems in groups.items():
            source = Input(heading, (), Contents()) if heading else self._file(path)
            found.append((source._replace(contents=Contents(), path=None), once_each(problems)))
        return found

    def _read_sources(self) -> Inventory[Input]:
        configuration, inventory = self._configuration, Inventory[Input]()
        for path in with_progress(list(self._paths())):
            try:
                if is_export(path) or not is_notebook(path) and _is_not_python(path):
                    self._read_other(path)
                else:
                    source = read_input(path, configuration)
                    inventory.add(source, configuration.run)
                    self.files[os.path.abspath(source.name)] = source
                    self._texts[os.path.abspath(source.name)] = "".join(source.lines)
            except Unreadable as error:
                # The listing is checked all the same, so only a mistyped PATH is a failure.
                if path in configuration.named:
                    complain(path, error)
                    self.status = NOT_DONE
        return inventory

    def _paths(self) -> Iterator[str]:
        named = self._configuration.named
        for path in self._configuration.paths(also=[f"*{each}" for each in _SUFFIXES.split()]):
            below = min((path.removeprefix(each) for each in named), key=len)
            if "node_modules" not in Path(below).parts:
                yield path

    def _read_other(self, path: str) -> None:
        with as_unreadable(), open(path, encoding="utf-8-sig", errors="replace") as file:
            limits.MODULE.enforce(os.fstat(file.fileno()).st_size)
            self._texts[os.path.abspath(path)] = file.read()
        # With no lines, which flake8 would take for Python.
        self.files[os.path.abspath(path)] = Input(path, (), Contents())

    def _file(self, path: str) -> Input:
        """A text may be written in a module that the PATHs only import."""
        if path not in self.files:
            self.files[path] = Input(os.path.relpath(path), (), Contents())
            with suppress(Unreadable):
                self.files[path] = read_input(os.path.relpath(path), self._configuration)
        return self.files[path]

    def _is_silenced(self, at: Position, code: str) -> bool:
        source, reported = self._file(at.path), self._configuration.reported
        if source.lines:
            return not reported(source.name, source.lines, [Finding(code, "", *at.start)])
        comment = self._comments(at.path).get(at.line)
        return comment is not None and not reported(
            source.name, [comment], [Finding(code, "", 1, 0)]
        )

    def _comments(self, path: str) -> dict[int, str]:
        """Return another language's noqa comments, as Python would have them."""
        if path not in self._noqa:
            lines = enumerate(self._texts.get(path, "").split("\n"), 1)
            found = ((number, _COMMENT.search(line)) for number, line in lines)
            self._noqa[path] = {number: f"_  # {each[1]}\n" for number, each in found if each}
        return self._noqa[path]


def _is_not_python(path: str) -> bool:
    return path.endswith(tuple(_SUFFIXES.split())) or is_other_language(path)


def _heading(problem: Problem) -> str:
    """Return what stands in the place of a file's name."""
    tool = problem.tool
    if tool and tool.role is Role.GUIDANCE:
        return "(instructions)"
    name = whole(tool.name) if tool else None
    return printable(Redactor(tool)(name))[:128] if tool and name and name.strip() else "(unnamed)"
