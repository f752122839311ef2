"""`tooldocs eval`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from flake8_tooldocs.cli import eval_options
from flake8_tooldocs.cli.eval_offers import offers_for
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.cli.server import add_server_options, listing_of
from flake8_tooldocs.evaluation.asking import Asker
from flake8_tooldocs.evaluation.cache import Cache
from flake8_tooldocs.evaluation.offers import Offers
from flake8_tooldocs.evaluation.questions import QUESTIONS, CannotAsk, Questionnaire, read_questions
from flake8_tooldocs.render import eval_pages
from flake8_tooldocs.render.terminal import NOT_DONE, complain

_NOT_FOR_DRAFTS = ("since", "min_pass", "repeat", "format")


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    _add_options(parser, is_draft=any(word.partition("=")[0] == "--draft" for word in argv))
    options, flake8_argv = parser.parse_known_args(argv)
    for name in _NOT_FOR_DRAFTS if options.draft else ():
        if getattr(options, name) != parser.get_default(name):
            parser.error(f"--{name.replace('_', '-')} does not go with --draft")
    return eval_options.status_of(lambda: _start(options, Configuration(flake8_argv)))


def _start(options: argparse.Namespace, configuration: Configuration) -> int:
    if options.server is not None and options.since is not None:
        raise CannotAsk("a running server has no history; give --since or --server, not both")
    questionnaire = (
        Questionnaire("", None, []) if options.draft else read_questions(options.questions)
    )
    model = eval_options.model_for(options, questionnaire)
    listed = listing_of(options, configuration)
    if listed and listed.status:
        raise CannotAsk()  # The cause has been given.
    shape = model.api.shape
    offers = offers_for(options, configuration, shape, questionnaire, listed, options.since)
    cache = Cache(is_read=not options.fresh)
    asker = eval_options.asker_for(model, cache, options)
    if options.draft:
        status = _draft(offers, asker, options)
    else:
        status = _evaluate(questionnaire, offers, asker, options)
    return status if options.dry_run else eval_options.finished(status, cache, asker)


def _evaluate(
    questionnaire: Questionnaire, offers: Offers, asker: Asker, options: argparse.Namespace
) -> int:
    # These import the extra's packages.
    from flake8_tooldocs.evaluation.report import plan_of, report_of
    from flake8_tooldocs.evaluation.trials import Evaluation

    evaluation = Evaluation(questionnaire, offers.now, offers.then, options.repeat)
    if options.dry_run:
        data = plan_of(evaluation, offers, asker)
    else:
        evaluation.run(asker, wants_news=True)
        data = report_of(evaluation, offers, asker, options.min_pass)
    lines = eval_pages.plan_lines if options.dry_run else eval_pages.report_lines
    print(json.dumps(data, indent=2) if options.format == "json" else "\n".join(lines(data)))
    return {"pass": 0, "fail": 1, "error": NOT_DONE}[data.get("outcome", "pass")]


def _draft(offers: Offers, asker: Asker, options: argparse.Namespace) -> int:
    from flake8_tooldocs.evaluation.drafting import Draft

    draft = Draft(offers.now, options.draft)
    for line in eval_pages.scope_lines(offers._replace(notices=[])._asdict()):
        complain(line)
    if options.dry_run:
        print(eval_pages.cost_line(str(asker.model), *asker.cost(draft.requests)))
        return 0
    draft.run(asker)
    sys.stdout.buffer.write(draft.toml().encode())  # TOML is UTF-8, whatever the terminal is.
    for line in eval_pages.draft_lines(len(draft.tables), options.draft, draft.dropped):
        complain(line)
    for cause in dict.fromkeys(draft.errors):
        complain(cause)
    return NOT_DONE if draft.errors or not draft.tables else 0


def _add_options(parser: argparse.ArgumentParser, *, is_draft: bool) -> None:
    parser.usage = (
        "%(prog)s QUESTIONS.toml [PATH ... | --server ...] [--model PROVIDER:NAME] [options]\n"
        "       %(prog)s --draft N [PATH ... | --server ...] --model PROVIDER:NAME [options]"
    )
    parser.epilog = (
        f"{FLAKE8_OPTIONS} {eval_options.KEYS} "
        "The exit status is 1 if too few replies pass, and 2 if any could not be had or judged."
    )
    add = parser.add_argument
    if not is_draft:
        add("questions", metavar="QUESTIONS.toml", help="what to ask, and what should be called")
    eval_options.add_model_options(parser)
    add("--since", metavar="REV", help="ask with that revision too, and say whether today's helped")
    add(
        "--min-pass",
        type=_share,
        default=Fraction(1),
        metavar="SHARE",
        help="how many replies must pass, as 0.9 or 90%% (default: all)",
    )
    add("--format", choices=("text", "json"), default="text")
    add(
        "--draft",
        type=eval_options.up_to(QUESTIONS.most),
        metavar="N",
        help="have the model write up to N questions, and print them for you to review",
    )
    add_server_options(parser)


def _share(text: str) -> Fraction:
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        share = Fraction(str(number)) / (100 if text.endswith("%") else 1)
        if 0 <= share <= 1:
            return share
    raise argparse.ArgumentTypeError("write a share such as 0.9 or 90%")
