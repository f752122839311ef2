"""`tooldocs show`."""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Hashable, Sequence

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.gathering import gather_tools
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Input
from flake8_tooldocs.cli.pages import closing_lines, page, summary_lines
from flake8_tooldocs.cli.terminal import complain
from flake8_tooldocs.cli.views import View, view_of
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.inventory import Inventory
from flake8_tooldocs.engine.judging import judge, once_each

_Codes = dict[Hashable, list[str]]


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [--format {text,json}] [--summary] [flake8 options] [PATH ...]"
    parser.epilog = FLAKE8_OPTIONS
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--summary", action="store_true", help="one row per tool, then totals")
    options, flake8_argv = parser.parse_known_args(argv)
    configuration = Configuration(flake8_argv)
    inventory = gather_tools(configuration)
    for name, cause in inventory.unread:
        complain(name, cause)
    views = _views(inventory, _codes(inventory, configuration) if options.summary else None)
    for name, (at, label, reason) in inventory.failures:
        complain(f"{name}:{at.use.line}", f"{label} is not shown: {reason}")
    status = int(bool(inventory.unread))
    if options.format == "json":
        print(json.dumps(views, indent=2))
        return status
    if views:
        print("\n".join(summary_lines(views)) if options.summary else "\n\n".join(map(page, views)))
    unseen = [f"{name}:{each.at.line}" for name, each in inventory.unseen]
    print("\n".join(closing_lines(views, unseen, is_spaced=not options.summary)))
    return status


def _views(inventory: Inventory[Input], codes: _Codes | None) -> list[View]:
    def renamed(view: View) -> View:
        classes = {"classes": list(map(renamed, view["classes"]))} if "classes" in view else {}
        return {**view, "path": inventory.name_of(view["path"]), **classes}

    views, failed = [], Contents()
    for tool in inventory.tools:
        with failed.containing(tool.at, tool.label):
            views.append(renamed(view_of(tool, tool.at.path)))
            if codes is not None:
                found = (code for each in tool.family() for code in codes[identity(each)])
                views[-1]["findings"] = sorted(found)
    inventory.failures += ((inventory.name_of(each.at.use.path), each) for each in failed.failures)
    return views


def _codes(inventory: Inventory[Input], configuration: Configuration) -> _Codes:
    """Return the codes that are reported for each tool."""
    codes: _Codes = defaultdict(list)
    run, settings = configuration.run, configuration.settings
    for source in inventory.sources:
        path = source.path
        problems = run.problems(path) if path else once_each(judge(source.contents, settings))
        findings = (problem.finding for problem in problems)
        reported = set(configuration.reported(source.name, source.lines, findings))
        for problem in problems:
            if problem.tool and problem.finding in reported:
                codes[identity(problem.tool)].append(problem.code)
    return codes
