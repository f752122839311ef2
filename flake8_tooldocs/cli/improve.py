"""`tooldocs improve`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from flake8_tooldocs.cli import eval_options
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = (
        "%(prog)s QUESTIONS.toml [PATH ...] [--model PROVIDER:NAME] [--writer PROVIDER:NAME] "
        "[--write] [options]"
    )
    parser.epilog = (
        f"{FLAKE8_OPTIONS} {eval_options.KEYS} The exit status is 1 if questions fail and no "
        "patch is written, and 2 if the work could not be done."
    )
    add = parser.add_argument
    add("questions", metavar="QUESTIONS.toml", help="half guide the writer, and half test its work")
    add(
        "--writer",
        type=eval_options.model_name,
        metavar="PROVIDER:NAME",
        help="the model that rewords (default: --model); --base-url holds if PROVIDER is the same",
    )
    add("--write", action="store_true", help="apply the patch if the verdict is better")
    add("--send-source", action="store_true", help="show the writer the failing tools' code")
    eval_options.add_model_options(parser)
    options, flake8_argv = parser.parse_known_args(argv)

    def improve() -> int:
        from flake8_tooldocs.cli.improve_steps import Improvement  # It imports the extra.

        return Improvement(options, Configuration(flake8_argv)).run()

    return eval_options.status_of(improve)
