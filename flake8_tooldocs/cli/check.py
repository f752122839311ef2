"""`tooldocs check`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence

from flake8_tooldocs.cli.flake8_bridge import CheckRun
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Unreadable, is_export, read_json
from flake8_tooldocs.cli.terminal import complain
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.plugin import Checker


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [flake8 options] [PATH ...]"
    parser.epilog = f"{FLAKE8_OPTIONS} A PATH that ends in .json is read as exported definitions."
    parser.parse_known_args(argv)
    unreadable = []

    def read_other(path: str, name: str) -> list[Finding] | None:
        if not is_export(name):
            if path != "-" and not os.path.exists(path):  # Under --select=TD, flake8 is silent.
                complain(name, "No such file or directory")
            return None
        try:
            contents = read_json(path, Checker.sieves.settings)
        except Unreadable as error:
            complain(name, error)
            unreadable.append(name)
            return []
        return [
            problem.finding
            for problem in once_each(judge(contents, Checker.sieves.settings, names_tools=True))
        ]

    flake8 = CheckRun(read_other)
    flake8.run(["--select=TD", *argv])
    return int(flake8.exit_code() or bool(unreadable))
