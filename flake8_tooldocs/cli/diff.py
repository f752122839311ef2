"""`tooldocs diff`."""

from __future__ import annotations

import argparse
import copy
import json
import os
from collections.abc import Mapping, Sequence

from flake8_tooldocs.cli.comparing import Reading, widen
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.cli.past import at_revision
from flake8_tooldocs.compare.comparison import compare
from flake8_tooldocs.config.settings import BadSetting, Settings
from flake8_tooldocs.discovery.releases import validate
from flake8_tooldocs.render.diff_markup import Markdown, Terminal
from flake8_tooldocs.render.diff_pages import page
from flake8_tooldocs.render.diff_report import Report, differs, report_of
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain

_USAGE = """\
%(prog)s [--since REV] [PATH ...]        the working tree against a revision
       %(prog)s --sdk NAME=VERSION [PATH ...]   what an upgrade would change
       %(prog)s OLD.json NEW.json               two exports"""


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = _USAGE
    parser.epilog = f"The status is 1 if anything differs. {FLAKE8_OPTIONS}"
    parser.add_argument(
        "--since",
        metavar="REV",
        help="a git revision, or BRANCH... for where HEAD left a branch (default: HEAD)",
    )
    parser.add_argument(
        "--sdk", metavar="NAME=VERSION", action="append", help="such as fastmcp=4 or fastmcp=3.2.4"
    )
    parser.add_argument("--format", choices=("text", "markdown", "json"), default="text")
    parser.add_argument(
        "--fail-on",
        choices=("change", "breaking"),
        default="change",
        help="with breaking, only a change that breaks callers, or may, gives status 1",
    )
    options, flake8_argv = parser.parse_known_args(argv)
    configuration = Configuration(flake8_argv)
    configuration.start(configuration.settings._replace(is_comparing=True))
    versions, named = _versions(options.sdk or ()), configuration.named
    if options.since is None and versions:
        report, unread = _between_versions(configuration, versions)
    elif options.since is None and len(named) == 2 and all(map(is_export, named)):
        report, unread = _between_exports(configuration)
    else:
        revision = "HEAD" if options.since is None else options.since
        report, unread = _since(revision, configuration, versions)
    if options.format == "json":
        print(json.dumps(report, indent=2))
    else:
        print(page(report, Markdown() if options.format == "markdown" else Terminal()))
    for name, cause in unread:
        complain(name, cause)
    has_failed = report["may_break"] if options.fail_on == "breaking" else differs(report)
    return NOT_DONE if unread else int(bool(has_failed))


_Result = tuple[Report, Sequence[tuple[str, str]]]


def _since(revision: str, configuration: Configuration, versions: Mapping[str, str]) -> _Result:
    with at_revision(revision, configuration) as past:
        old = Reading(past, past.paths())
        paths = list(filter(os.path.lexists, configuration.paths()))
        new = Reading(_assuming(versions, configuration), paths)
        outcomes = compare(old.side, new.side)
        if not all(outcome.old and outcome.new for outcome in outcomes):
            widen(old, new, past)
            outcomes = compare(old.side, new.side)
        now = " with ".join(["the working tree", *filter(None, [_spelled(versions)])])
        return report_of(outcomes, (revision, old), (now, new)), new.unread


def _between_versions(configuration: Configuration, versions: Mapping[str, str]) -> _Result:
    paths = configuration.paths()
    if "-" in paths:
        raise CannotRun("standard input cannot be read twice; name a file or a folder")
    old, new = Reading(configuration, paths), Reading(_assuming(versions, configuration), paths)
    frameworks = {tool.framework for tool in new.side.tools}
    if frameworks and frameworks.isdisjoint(versions):
        used = ", ".join(sorted(frameworks - {""}))
        complain(f"no tool here is made with {' or '.join(versions)}; they use {used}")
    sides = ("the project's SDK", old), (_spelled(versions), new)
    return report_of(compare(old.side, new.side), *sides), new.unread


def _between_exports(configuration: Configuration) -> _Result:
    old, new = ((name, Reading(configuration, [name])) for name in configuration.named)
    for name, cause in (*old[1].unread, *new[1].unread):
        raise CannotRun(f"{name}: {cause}")
    # Wherever the two are kept, they stand for the same tools.
    sides = (reading.side._replace(project_of=lambda path: None) for _, reading in (old, new))
    return report_of(compare(*sides), old, new), ()


def _versions(given: Sequence[str]) -> Mapping[str, str]:
    try:
        settings = Settings.parse({"sdk_versions": ",".join(given)})
        validate(settings)
    except BadSetting as error:
        raise CannotRun(str(error).replace("tooldocs-sdk-versions", "--sdk")) from None
    return settings.sdk_versions


def _assuming(versions: Mapping[str, str], configuration: Configuration) -> Configuration:
    other, settings = copy.copy(configuration), configuration.settings
    other.start(settings._replace(sdk_versions={**settings.sdk_versions, **versions}))
    return other


def _spelled(versions: Mapping[str, str]) -> str:
    return " and ".join(map(" ".join, versions.items()))
