"""`tooldocs eval`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from importlib.util import find_spec

from flake8_tooldocs.cli.eval_offers import offers_for
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.cli.server import add_server_options
from flake8_tooldocs.evaluation.providers import PROVIDERS, Client, Model
from flake8_tooldocs.evaluation.questions import FAULTS_SHOWN, CannotAsk, read_questions
from flake8_tooldocs.render.eval_pages import plan_lines, report_lines
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain, progress

_MOST_JOBS = 32
_MOST_REPEATS = 100
_MOST_TOKENS = 1_000_000
_MOST_SECONDS = 86_400
_INTERRUPTED = 130


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    _add_options(parser)
    options, flake8_argv = parser.parse_known_args(argv)
    provider, name = options.model
    model = Model(provider, name, options.base_url, options.max_tokens, options.request_timeout)
    if not all(map(find_spec, ("jsonschema", PROVIDERS[provider].sdk))):
        raise CannotRun("eval needs more packages: pip install 'flake8-tooldocs[eval]'")
    try:
        return _evaluate(model, options, Configuration(flake8_argv))
    except CannotAsk as error:
        for message in error.args[:FAULTS_SHOWN]:
            complain(message)
        if error.args[FAULTS_SHOWN:]:
            complain("there are more; mend these first")
        return NOT_DONE


def _evaluate(model: Model, options: argparse.Namespace, configuration: Configuration) -> int:
    # These import the extra's packages.
    from flake8_tooldocs.evaluation.report import plan_of, report_of
    from flake8_tooldocs.evaluation.trials import INTERRUPTED, Evaluation

    questionnaire = read_questions(options.questions)
    offers = offers_for(options, configuration, PROVIDERS[model.provider].shape)
    evaluation = Evaluation(questionnaire, offers, options.repeat)
    if options.dry_run:
        data = plan_of(evaluation, model)
    else:
        client = Client(model)
        with progress(evaluation.requests, "requests") as advance:
            evaluation.run(client, options.jobs, advance)
        data = report_of(evaluation, model, options.min_pass)
    lines = plan_lines if options.dry_run else report_lines
    print(json.dumps(data, indent=2) if options.format == "json" else "\n".join(lines(data)))
    if evaluation.stopped == INTERRUPTED:
        return _INTERRUPTED
    return {"pass": 0, "fail": 1, "error": NOT_DONE}[data.get("outcome", "pass")]


def _add_options(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s QUESTIONS.toml [PATH ... | --server ...] --model PROVIDER:NAME [options]"
    )
    parser.epilog = (
        f"{FLAKE8_OPTIONS} Keys and addresses come from the SDKs' usual environment variables. "
        "The exit status is 1 if too few replies pass, and 2 if any could not be had or judged."
    )
    add = parser.add_argument
    add("questions", metavar="QUESTIONS.toml", help="what to ask, and which tools should be called")
    add(
        "--model",
        required=True,
        type=_model,
        metavar="PROVIDER:NAME",
        help="PROVIDER is anthropic (Messages), openai (Responses) or chat (Chat Completions)",
    )
    add("--base-url", metavar="URL", help="a gateway or local server; openai and chat need its /v1")
    add("--since", metavar="REV", help="ask with that revision's definitions too, and compare")
    add(
        "--without",
        action="append",
        default=[],
        metavar="TOOL",
        help="do not offer this tool: a name, a pattern such as 'admin_*', or FILE:LINE",
    )
    add(
        "--min-pass",
        type=_share,
        default=Fraction(1),
        metavar="SHARE",
        help="how many replies must pass, as 0.9 or 90%% (default: all)",
    )
    for name, metavar, default, most, meaning in (
        ("--repeat", "N", 1, _MOST_REPEATS, "how often to ask each question"),
        ("--jobs", "N", 4, _MOST_JOBS, "how many requests to have under way"),
        ("--max-tokens", "N", 4096, _MOST_TOKENS, "the longest reply, with its reasoning"),
        ("--request-timeout", "SECONDS", 600, _MOST_SECONDS, "the wait for each try of a request"),
    ):
        meaning = f"{meaning} (default: {default})"
        add(name, type=_up_to(most), default=default, metavar=metavar, help=meaning)
    add("--dry-run", action="store_true", help="check everything, count the requests, send none")
    add("--format", choices=("text", "json"), default="text")
    add_server_options(parser)


def _model(text: str) -> tuple[str, str]:
    provider, _, name = text.partition(":")
    if provider not in PROVIDERS or not name.strip():
        forms = ", ".join(f"{each}:NAME" for each in PROVIDERS)
        raise argparse.ArgumentTypeError(f"write one of {forms}")
    return provider, name


def _share(text: str) -> Fraction:
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        share = Fraction(str(number)) / (100 if text.endswith("%") else 1)
        if 0 <= share <= 1:
            return share
    raise argparse.ArgumentTypeError("write a share such as 0.9 or 90%")


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        with suppress(ValueError):
            if 1 <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"write a whole number from 1 to {most:,}")

    return number
