"""`tooldocs show`."""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from flake8_tooldocs.cli.export import SHAPES, print_export
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.gathering import FoundTools, gather_tools
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Input, problems_of, reported_of
from flake8_tooldocs.cli.server import SERVER_USAGE, add_server_options, listing_of
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.render.pages import closing_lines, instructions_page, page
from flake8_tooldocs.render.table import summary_lines
from flake8_tooldocs.render.terminal import complain
from flake8_tooldocs.render.views import View, view_of

_Codes = dict[Hashable, list[str]]


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = (
        f"%(prog)s [--format FORMAT] [--summary] [flake8 options] [PATH ...]\n{' ' * 21}"
        + SERVER_USAGE
    )
    parser.epilog = FLAKE8_OPTIONS
    parser.add_argument(
        "--format",
        choices=("text", "json", *SHAPES),
        default="text",
        help="json is all that is known; the last three are definitions as that API takes them",
    )
    parser.add_argument("--summary", action="store_true", help="one row per tool, then totals")
    add_server_options(parser)
    options, flake8_argv = parser.parse_known_args(argv)
    if options.summary and options.format in SHAPES:
        parser.error(f"--summary does not go with --format {options.format}")
    configuration = Configuration(flake8_argv)
    listed = listing_of(options, configuration)
    found = gather_tools(configuration, listed)
    for name, cause in found.unread:
        complain(name, cause)
    for source in found.sources:
        for notice in source.contents.notices:
            complain(source.name, notice)
    status = listed.status if listed else int(bool(found.unread))
    if options.format in SHAPES:
        return max(status, print_export(found, options.format, listed))
    codes = None
    if options.summary:
        each = ((source, problems_of(source, configuration)) for source in found.sources)
        codes = _codes(listed.problems() if listed else each, configuration)
    views = _views(found, codes)
    for _, (at, label, reason) in found.failures:
        complain(found.where(at.use), f"{label} is not shown: {reason}")
    if options.format == "json":
        print(json.dumps(views, indent=2))
        return status
    if options.summary:
        sections = ["\n".join(summary_lines(views))] if views else []
    else:
        guidance = (view_of(each, "") for each in (listed.contents.guidance if listed else ()))
        sections = [*map(instructions_page, guidance), *map(page, views)]
    if sections:
        print("\n\n".join(sections))
    unseen = [found.where(each.at) for _, each in found.unseen]
    if views or unseen or not found.unread:  # Otherwise the cause has been given.
        print("\n".join(closing_lines(views, unseen, is_spaced=not options.summary)))
    return status


def _views(found: FoundTools, codes: _Codes | None) -> list[View]:
    def placed(view: View) -> View:
        source = found.source_at(view["path"])
        view = source.notebook.placed(view) if source and source.notebook else view
        classes = {"classes": list(map(placed, view["classes"]))} if "classes" in view else {}
        return {**view, "path": found.name_of(view["path"]), **classes}

    views, failed = [], Contents()
    for tool in found.tools:
        with failed.containing(tool.at, tool.label):
            views.append(placed(view_of(tool, tool.at.path)))
            if codes is not None:
                tallied = (code for each in tool.family() for code in codes[identity(each)])
                views[-1]["findings"] = sorted(tallied)
    found.failures += ((found.name_of(each.at.use.path), each) for each in failed.failures)
    return views


def _codes(found: Iterable[tuple[Input, list[Problem]]], configuration: Configuration) -> _Codes:
    """Return the codes that are reported for each tool."""
    codes: _Codes = defaultdict(list)
    for source, problems in found:
        for problem in reported_of(source, problems, configuration):
            if problem.tool:
                codes[identity(problem.tool)].append(problem.code)
    return codes
