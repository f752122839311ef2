"""The steps of `tooldocs improve`: ask half, reword once, and test on the other half."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from flake8_tooldocs.cli import eval_options
from flake8_tooldocs.cli.eval_offers import offers_for
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.improve_edits import EditedConfiguration
from flake8_tooldocs.evaluation import writer
from flake8_tooldocs.evaluation.cache import Cache
from flake8_tooldocs.evaluation.client import Client
from flake8_tooldocs.evaluation.offers import Offer, Offers
from flake8_tooldocs.evaluation.questions import CannotAsk, read_questions
from flake8_tooldocs.evaluation.report import Data, report_of
from flake8_tooldocs.evaluation.trials import Evaluation, Trial
from flake8_tooldocs.fixes.passages import LeftAlone
from flake8_tooldocs.fixes.rewording import Subject
from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.prose.secrets import find_secrets, redact
from flake8_tooldocs.render import eval_pages
from flake8_tooldocs.render.fix_report import print_diff
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun


class Improvement:
    """Every reply may come from the cache, so that a second run writes what the first showed."""

    def __init__(self, options: argparse.Namespace, configuration: Configuration) -> None:
        if "-" in configuration.named:
            raise CannotAsk("standard input cannot be reworded; name a file or a folder")
        self._options = options
        self._edited = EditedConfiguration(configuration)
        self._questionnaire = read_questions(options.questions)
        self._model = model = eval_options.model_for(options, self._questionnaire)
        name = options.writer or str(model)
        address = options.base_url if name.startswith(f"{model.provider}:") else None
        self._cache = Cache(is_read=not options.fresh)
        self._asker, self._writer = (
            eval_options.asker_for(each, self._cache, options)
            for each in (model, eval_options.named_model(name, options, address))
        )
        self._offers = self._read(self._edited)
        self._old = self._offers.now
        Trial(self._questionnaire, self._old, 1).require_answerable()
        shown, self._held_out = writer.halves(self._questionnaire)
        self._first = Evaluation(shown, self._old, None, options.repeat)

    def run(self) -> int:
        shown = len(self._first.now.questionnaire.questions)
        _say(
            f"{count(shown, 'question')} to learn from, {len(self._held_out.questions):,} held out."
        )
        _print(eval_pages.scope_lines(self._offers._asdict()))
        if self._options.dry_run:
            self._plan()
            return 0
        Client(self._writer.model)  # A key that is missing is found before anything is paid.
        status = self._improve()
        askers = self._asker, self._writer
        _print(eval_pages.cache_lines(sum(each.cached for each in askers)))
        spent = (sum(a.input_tokens for a in askers), sum(a.output_tokens for a in askers))
        _say(f"The run took {eval_pages.tokens(*spent)}.")
        return eval_options.finished(status, self._cache, *askers)

    def _plan(self) -> None:
        test = Evaluation(self._held_out, self._old, None, self._options.repeat)
        costs = [each.costs(self._asker, wants_news=False)[0] for each in (self._first, test)]
        again = [request.prompt.tokens for _, request in test.now.planned(False)]
        requests, tokens, cached = map(sum, zip(*costs, (len(again), sum(again), 0)))
        further = self._first.now.most_further_requests + 2 * test.now.most_further_requests
        about = writer.request_for(self._first.now, {}, {}).prompt.tokens
        _say(
            f"The writer, {self._writer.model}, would get 1 request, with an estimated "
            f"{count(about, 'input token')} and the failures."
        )
        _say(eval_pages.cost_line(str(self._model), requests, tokens, cached, further))

    def _improve(self) -> int:
        totals = self._ask(self._first, self._offers)["totals"]
        if self._asker.stopped or not totals["passed"] + totals["failed"]:
            return NOT_DONE
        _say(f"Of the first half, {eval_pages.pass_rate(totals)}.")
        if not totals["failed"]:
            _say("There is no failure to learn from.")
            return NOT_DONE if totals["errors"] else 0
        if (reworded := self._reword()) is None:
            return NOT_DONE
        new = self._read(self._edited).now
        if new.content == self._old.content:
            _say("No text was reworded, so there is nothing to test.")
            return 1
        kept = {name: tool for name, tool in self._old.tools.items() if name in reworded}
        if new._replace(tools=new.tools | kept).content != self._old.content:
            raise CannotRun("tools that were not reworded have changed since the run began")
        return self._test(new)

    def _reword(self) -> set[str] | None:
        """Return the tools that have new texts, or None if the writer failed."""
        texts: dict[Subject, str] = {}
        for subject in writer.subjects_of(self._first.now):
            with self._may_leave(subject):
                tool = self._old.tools[subject.tool].written
                texts[subject] = self._edited.file_of(subject, tool).passage(subject).words
        if not texts:
            return set()
        sources = dict(self._sources({subject.tool: None for subject in texts}))
        [reply] = self._writer.replies_to([writer.request_for(self._first.now, texts, sources)])
        if reply.error:
            _say(f"Asking the writer failed: {reply.error}")
            return None
        reworded = set()
        for subject, words in writer.new_texts(reply, texts).items():
            with self._may_leave(subject):
                if words.split() != texts[subject].split():
                    tool = self._old.tools[subject.tool].written
                    self._edited.file_of(subject, tool).apply(subject, words)
                    reworded.add(subject.tool)
        return reworded

    def _sources(self, tools: Iterable[str]) -> Iterator[tuple[str, str]]:
        for name in tools if self._options.send_source else ():
            source = self._edited.source_of(self._old.tools[name].written)
            if source and not find_secrets(source):
                yield name, source
            else:
                cause = "it holds a possible secret" if source else "it is not a function or class"
                _say(f"The source of {name} is not sent: {cause}.")

    def _test(self, new: Offer) -> int:
        evaluation = Evaluation(self._held_out, new, self._old, self._options.repeat)
        since = self._ask(evaluation, self._offers._replace(revision="the old texts"))["since"]
        for name, outcome in self._edited.outcomes.items():
            sys.stdout.flush()
            print_diff(name, outcome)
        print(eval_pages.verdict_line(since))
        if self._asker.stopped or evaluation.has_errors:
            _say("The test is not complete, so nothing is written.")
            return NOT_DONE
        if since["verdict"] != "better" or not self._options.write:
            is_ready = since["verdict"] == "better"
            _say("Add --write to apply the patch." if is_ready else "Nothing is written.")
            return 1
        self._write(new)
        return 0

    def _write(self, tested: Offer) -> None:
        names = list(self._edited.outcomes)
        self._edited.save()
        try:
            if self._read(Configuration(self._edited.argv)).now.content != tested.content:
                raise CannotRun("the files would not deliver what was tested; nothing is written")
        except BaseException:
            self._edited.restore(names)
            raise
        _say(f"Wrote {', '.join(names)}. Read again, the tools are those that were tested.")

    def _ask(self, evaluation: Evaluation, offers: Offers) -> Data:
        evaluation.run(self._asker, wants_news=False)
        report = report_of(evaluation, offers, self._asker, Fraction(1))
        _print(eval_pages.error_lines(report))
        if report["stopped"]:
            _say(f"Stopped with requests left: {report['stopped']}.")
        return report

    def _read(self, configuration: Configuration) -> Offers:
        shape = self._model.api.shape
        return offers_for(self._options, configuration, shape, self._questionnaire)

    @contextmanager
    def _may_leave(self, subject: Subject) -> Iterator[None]:
        try:
            yield
        except LeftAlone as error:
            tool = self._old.tools[subject.tool]
            at = tool.parameters_at.get(subject.parameter or "", tool.description_at)
            _say(f"{at}: {subject} is left alone: {error}")


def _say(line: str) -> None:
    _print([printable(redact(line))])


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)
