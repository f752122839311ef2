"""`tooldocs check`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from flake8_tooldocs.cli.check_run import CheckRun
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [flake8 options] [PATH ...]"
    parser.epilog = f"{FLAKE8_OPTIONS} A PATH that ends in .json is read as exported definitions."
    parser.parse_known_args(argv)
    flake8 = CheckRun()
    flake8.run(argv)
    return max(flake8.unread_status, int(flake8.exit_code()))
