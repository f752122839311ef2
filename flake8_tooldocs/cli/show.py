"""`tooldocs show`."""

from __future__ import annotations

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Hashable, Sequence

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Input, Unreadable, read_input
from flake8_tooldocs.cli.pages import closing_lines, page, summary_lines
from flake8_tooldocs.cli.terminal import complain, with_progress
from flake8_tooldocs.cli.views import View, view_of
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.model.tool import Role, Tool


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [--format {text,json}] [--summary] [flake8 options] [PATH ...]"
    parser.epilog = FLAKE8_OPTIONS
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--summary", action="store_true", help="one row per tool, then totals")
    options, flake8_argv = parser.parse_known_args(argv)
    configuration = Configuration(flake8_argv)
    listing = _Listing(configuration, with_findings=options.summary)
    status = 0
    for path in with_progress(configuration.paths()):
        try:
            listing.add(read_input(path, configuration))
        except Unreadable as error:
            complain(configuration.name_of(path), error)
            status = 1
    views = listing.views()
    if options.format == "json":
        print(json.dumps(views, indent=2))
        return status
    if views:
        print("\n".join(summary_lines(views)) if options.summary else "\n\n".join(map(page, views)))
    print("\n".join(closing_lines(views, listing.unseen, is_spaced=not options.summary)))
    return status


class _Listing:
    """The tools of some files, each once, however many of the files have a part in it."""

    def __init__(self, configuration: Configuration, *, with_findings: bool) -> None:
        self.unseen: list[str] = []
        self._configuration = configuration
        self._with_findings = with_findings
        self._views: dict[Hashable, tuple[View, list[Hashable]]] = {}
        self._codes: dict[Hashable, list[str]] = defaultdict(list)
        self._names: dict[str, str] = {}

    def add(self, source: Input) -> None:
        run, contents, path = self._configuration.run, source.contents, source.path
        tools = [candidates[0] for candidates in contents.tools]
        self._names[str(path or source.name)] = source.name
        if path:
            tools += (t for t in run.tools(path)[len(tools) :] if t.at.path == str(path))
            self.unseen += (f"{source.name}:{each.at.line}" for each in run.unseen(path))
        failures = Contents(failures=list(contents.failures))
        for tool in tools:
            with failures.containing(tool.at, tool.label):
                self._add_tool(tool, tool.at.path if path else source.name)
        for at, label, reason in failures.failures:
            complain(f"{source.name}:{at.use.line}", f"{label} is not shown: {reason}")
        if self._with_findings:
            settings = self._configuration.settings
            problems = run.problems(path) if path else once_each(judge(contents, settings))
            findings = (problem.finding for problem in problems)
            reported = set(self._configuration.reported(source.name, source.lines, findings))
            for problem in problems:
                if problem.tool and problem.finding in reported:
                    self._codes[identity(problem.tool)].append(problem.code)

    def views(self) -> list[View]:
        found = []
        real = {(v["path"], v["line"]) for v, _ in self._views.values() if v["kind"] == "tool"}
        for view, family in self._views.values():
            if view["kind"] != Role.POSSIBLE.value or (view["path"], view["line"]) not in real:
                if self._with_findings:
                    view["findings"] = sorted(code for each in family for code in self._codes[each])
                found.append(self._renamed(view))
        return found

    def _add_tool(self, tool: Tool, path: str) -> None:
        earlier = self._views.get(identity(tool))
        if not earlier or earlier[0]["unknown"] and tool.framework_doubt is None:
            self._views[identity(tool)] = view_of(tool, path), list(map(identity, tool.family()))

    def _renamed(self, view: View) -> View:
        """Name a file as the user did, or else from the working folder."""
        path = view["path"]
        name = self._names.get(path) or os.path.relpath(path)
        classes = (
            {"classes": list(map(self._renamed, view["classes"]))} if "classes" in view else {}
        )
        return {**view, "path": name, **classes}
