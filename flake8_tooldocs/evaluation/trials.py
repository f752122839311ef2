"""The requests of one run: planning them, sending them and keeping the verdicts."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from itertools import chain, islice, takewhile

from flake8_tooldocs.evaluation.judging import Judge, Verdict
from flake8_tooldocs.evaluation.offers import Offer, Offers
from flake8_tooldocs.evaluation.providers import Client, Prompt, RequestFailed
from flake8_tooldocs.evaluation.questions import FAULTS_SHOWN, CannotAsk, Question, Questionnaire
from flake8_tooldocs.evaluation.replies import Reply

INTERRUPTED = "interrupted"
FAILURES_IN_A_ROW = 10


class Trial:
    """The questions against one version of the tools."""

    def __init__(self, questionnaire: Questionnaire, offer: Offer, repeat: int) -> None:
        self.questionnaire = questionnaire
        self.offer = offer
        self.repeat = repeat
        self.judge = Judge(offer)
        self.definitions = [tool.definition for tool in offer.values()]
        # Both are keyed by a question's number.
        self.verdicts: dict[int, list[Verdict]] = {q.number: [] for q in questionnaire.questions}
        self.skipped: dict[int, str] = {}

    def require_answerable(self) -> None:
        faults = (
            f"{self.questionnaire.place_of(question)}: {fault}"
            for question in self.questionnaire.questions
            for fault in chain(self.judge.obstacles(question), self.judge.misnamed(question))
        )
        if first := list(islice(faults, FAULTS_SHOWN + 1)):  # Each suggestion costs a search.
            raise CannotAsk(*first)

    def skip_unanswerable(self) -> None:
        """An earlier revision may lack a tool or a parameter. Its sure failures are not bought."""
        for question in self.questionnaire.questions:
            if not self.offer:
                self.skipped[question.number] = "there were no tools"
            elif question.call and question.call not in self.offer:
                self.skipped[question.number] = f"there was no tool {question.call!r}"
            elif obstacle := next(self.judge.obstacles(question), None):
                self.skipped[question.number] = obstacle.partition("; ")[0]

    def planned(self) -> list[Question]:
        """Each question comes once before any comes twice, in case the run is cut short."""
        questions = self.questionnaire.questions
        return [each for each in questions if each.number not in self.skipped] * self.repeat

    def all_verdicts(self) -> list[Verdict]:
        return [verdict for each in self.verdicts.values() for verdict in each]

    def prompt(self, question: Question) -> Prompt:
        return Prompt(self.questionnaire.system, question.ask, self.definitions)


class Evaluation:
    """A trial of the tools as they are, and one of an earlier revision if that differs."""

    def __init__(self, questionnaire: Questionnaire, offers: Offers, repeat: int) -> None:
        self.offers = offers
        self.now = Trial(questionnaire, offers.now, repeat)
        self.now.require_answerable()
        self.then: Trial | None = None
        if offers.then is not None and _by_name(offers.then) != _by_name(offers.now):
            self.then = Trial(questionnaire, offers.then, repeat)
            self.then.skip_unanswerable()
        self.trials = [self.now, self.then] if self.then else [self.now]
        self.requests = sum(len(trial.planned()) for trial in self.trials)
        self.stopped: str | None = None  # Why, if the run ended early.
        self._done = 0
        self._failures = 0

    def run(self, client: Client, jobs: int, on_progress: Callable[[int], None]) -> None:
        """Fill in the trials' verdicts."""
        pending = ((trial, question) for trial in self.trials for question in trial.planned())

        async def work() -> None:
            for trial, question in takewhile(lambda _: not self.stopped, pending):
                reply = await self._ask(client, trial.prompt(question))
                trial.verdicts[question.number].append(trial.judge.verdict(question, reply))
                self._done += 1
                on_progress(self._done)

        async def work_together() -> None:
            async with aclosing(client):
                await asyncio.gather(*(work() for _ in range(jobs)))

        try:
            on_progress(0)
            asyncio.run(work_together())
        except KeyboardInterrupt:
            self.stopped = INTERRUPTED

    async def _ask(self, client: Client, prompt: Prompt) -> Reply:
        try:
            reply = await client.ask(prompt)
        except RequestFailed as error:
            self._failures += 1
            if error.is_lasting:
                self.stopped = "they would fail in the same way"
            elif self._failures == FAILURES_IN_A_ROW:
                self.stopped = f"{FAILURES_IN_A_ROW} in a row failed"
            return Reply(error=str(error))
        self._failures = 0
        return reply


def _by_name(offer: Offer) -> dict[str, object]:
    return {name: tool.definition for name, tool in offer.items()}
