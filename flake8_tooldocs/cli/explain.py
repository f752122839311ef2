"""`tooldocs explain`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from flake8_tooldocs.render.terminal import style
from flake8_tooldocs.rules import all_rules


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.add_argument("code", nargs="?", help="a code such as TD401, or a rule's name")
    wanted = parser.parse_args(argv).code
    for each in all_rules():
        if wanted is None:
            summary = each.summary.replace("``", "'") + " (opt-in)" * each.is_opt_in
            print(f"{style(each.code, 'bold')} {each.name:<26} {each.level:<7} {summary}")
        elif wanted.lower() in (each.code.lower(), each.name):
            title, _, rest = each.plain_page.partition("\n")
            print(f"{style(title, 'bold')}\n{rest}")
            return 0
    if wanted is not None:
        parser.error(f"there is no rule {wanted!r}; 'tooldocs explain' lists them")
    return 0
