"""What `eval` and `improve` share: the options for asking a model, and their upshot."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec

from flake8_tooldocs.evaluation.apis import PROVIDERS, Model
from flake8_tooldocs.evaluation.asking import INTERRUPTED, Asker
from flake8_tooldocs.evaluation.cache import Cache
from flake8_tooldocs.evaluation.questions import FAULTS_SHOWN, CannotAsk, Questionnaire
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain, progress

KEYS = "Keys and addresses come from the SDKs' usual environment variables."
_MOST_JOBS = 32
_MOST_REPEATS = 100
_MOST_TOKENS = 1_000_000
_MOST_SECONDS = 86_400
_FORMS = f"write one of {', '.join(f'{each}:NAME' for each in PROVIDERS)}"


def add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--model",
        type=model_name,
        metavar="PROVIDER:NAME",
        help="PROVIDER is anthropic (Messages), openai (Responses) or chat (Chat Completions)",
    )
    add("--base-url", metavar="URL", help="a gateway or local server; openai and chat need its /v1")
    add(
        "--without",
        action="append",
        default=[],
        metavar="TOOL",
        help="do not offer this tool: a name, a pattern such as 'admin_*', or FILE:LINE",
    )
    for name, metavar, default, most, meaning in (
        ("--repeat", "N", 1, _MOST_REPEATS, "how often to ask each question"),
        ("--jobs", "N", 4, _MOST_JOBS, "how many requests to have under way"),
        ("--max-tokens", "N", 4096, _MOST_TOKENS, "the longest reply, with its reasoning"),
        ("--request-timeout", "SECONDS", 600, _MOST_SECONDS, "the wait for a request, in all"),
    ):
        meaning = f"{meaning} (default: {default})"
        add(name, type=up_to(most), default=default, metavar=metavar, help=meaning)
    add("--fresh", action="store_true", help="ask again what the cache has a reply to")
    add("--dry-run", action="store_true", help="check everything, count the requests, send none")


def model_for(options: argparse.Namespace, questionnaire: Questionnaire) -> Model:
    name = options.model or questionnaire.model
    if name is None:
        raise CannotAsk("name a model with --model PROVIDER:NAME")
    try:
        return named_model(model_name(name), options, options.base_url)
    except argparse.ArgumentTypeError as error:
        raise CannotAsk(f"{questionnaire.path}: for 'model', {error}") from None


def named_model(written: str, options: argparse.Namespace, base_url: str | None) -> Model:
    provider, _, name = written.partition(":")
    if not find_spec(PROVIDERS[provider].sdk):
        raise _missing_extra()
    return Model(provider, name, base_url, options.max_tokens, options.request_timeout)


def asker_for(model: Model, cache: Cache, options: argparse.Namespace) -> Asker:
    return Asker(model, cache, options.jobs, partial(progress, unit="requests"))


def status_of(command: Callable[[], int]) -> int:
    """Run a command that needs the extra, and may find that it cannot start."""
    if not find_spec("jsonschema"):
        raise _missing_extra()
    try:
        return command()
    except CannotAsk as error:
        for message in error.args[:FAULTS_SHOWN]:
            complain(message)
        if error.args[FAULTS_SHOWN:]:
            complain("there are more; mend these first")
        return NOT_DONE


def finished(status: int, cache: Cache, *askers: Asker) -> int:
    """Return the exit status. The next run goes on from one that stopped early."""
    if reasons := [asker.stopped for asker in askers if asker.stopped]:
        return 130 if INTERRUPTED in reasons else NOT_DONE
    cache.finish()
    return status


def model_name(text: str) -> str:
    provider, _, name = text.partition(":")
    if provider not in PROVIDERS or not name.strip():
        raise argparse.ArgumentTypeError(_FORMS)
    return text


def up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        with suppress(ValueError):
            if 1 <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"write a whole number from 1 to {most:,}")

    return number


def _missing_extra() -> CannotRun:
    return CannotRun("this needs more packages: pip install 'flake8-tooldocs[eval]'")
