"""`tooldocs show`."""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Input, Unreadable, read_input
from flake8_tooldocs.cli.pages import page, summary_lines
from flake8_tooldocs.cli.terminal import complain, with_progress
from flake8_tooldocs.cli.views import View, view_of
from flake8_tooldocs.engine.judging import judge


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [--format {text,json}] [--summary] [flake8 options] [PATH ...]"
    parser.epilog = FLAKE8_OPTIONS
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--summary", action="store_true", help="one row per tool, then totals")
    options, flake8_argv = parser.parse_known_args(argv)
    configuration = Configuration(flake8_argv)
    views: list[View] = []
    status = 0
    for path in with_progress(configuration.paths()):
        try:
            source = read_input(path, configuration)
        except Unreadable as error:
            complain(configuration.name_of(path), error)
            status = 1
        else:
            views += _views(source, configuration if options.summary else None)
    if options.format == "json":
        print(json.dumps(views, indent=2))
    elif not views:
        print("No tools found.")
    else:
        print("\n".join(summary_lines(views)) if options.summary else "\n\n".join(map(page, views)))
    return status


def _views(source: Input, configuration: Configuration | None) -> list[View]:
    """With a configuration, each view also gets the codes that flake8 would report."""
    contents, codes = source.contents, defaultdict(list)
    if configuration:
        problems = judge(contents, configuration.settings)
        reported = set(
            configuration.reported(source.name, source.lines, (p.finding for p in problems))
        )
        for problem in (problem for problem in problems if problem.finding in reported):
            codes[id(problem.tool)].append(problem.code)
    views = []
    for tool, *_ in contents.tools:
        with contents.containing(tool.at, tool.label):
            view = view_of(tool, source.name)
            if configuration:
                view["findings"] = sorted(
                    code for each in tool.family() for code in codes[id(each)]
                )
            views.append(view)
    for at, label, reason in contents.failures:
        complain(f"{source.name}:{at.line}", f"{label} is not shown: {reason}")
    return views
