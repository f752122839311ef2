"""Putting the questions to one version of the tools, or to two."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from flake8_tooldocs.evaluation.apis import Prompt
from flake8_tooldocs.evaluation.asking import Asker, Cost, Request
from flake8_tooldocs.evaluation.judging import Judge, Verdict
from flake8_tooldocs.evaluation.offers import Offer, Offered
from flake8_tooldocs.evaluation.questions import FAULTS_SHOWN, CannotAsk, Question, Questionnaire
from flake8_tooldocs.evaluation.replies import Reply
from flake8_tooldocs.evaluation.sign_test import Comparison, change

MOST_TURNS = 5
_WITHHELD = "the question contains a possible secret, and is not sent"


class Trial:
    """The questions against one version of the tools."""

    def __init__(self, questionnaire: Questionnaire, offer: Offer, repeat: int) -> None:
        self.questionnaire = questionnaire
        self.offer = offer
        self.repeat = repeat
        self.judge = Judge(offer.tools)
        self._names = {tool.sent_name: name for name, tool in offer.tools.items()}
        self.pending = list(questionnaire.questions)  # Those that need requests.
        # Both are keyed by a question's number.
        self.verdicts: dict[int, list[Verdict]] = {q.number: [] for q in self.pending}
        self.skipped: dict[int, str] = {}
        for question in filter(Question.holds_secret, self.pending):
            self.verdicts[question.number] += [Verdict("error", Reply(), _WITHHELD)] * repeat
        self.pending = [each for each in self.pending if not self.verdicts[each.number]]

    def require_answerable(self) -> None:
        faults = (
            f"{self.questionnaire.place_of(question)}: {fault}"
            for question in self.questionnaire.questions
            for fault in chain(self.judge.misnamed(question), self.judge.obstacles(question))
        )
        if first := list(islice(faults, FAULTS_SHOWN + 1)):  # Each suggestion costs a search.
            raise CannotAsk(*first)

    def skip_unanswerable(self) -> None:
        """An earlier revision may lack a tool or a parameter. Its sure failures are not bought."""
        for question in self.pending:
            if not self.tools_for(question):
                self.skipped[question.number] = "there were no tools"
            elif question.call and self.offer.tools.keys().isdisjoint(question.call):
                self.skipped[question.number] = f"there was no tool {question.call[0]!r}"
            elif obstacle := next(self.judge.obstacles(question), None):
                self.skipped[question.number] = obstacle.partition("; ")[0]
        self.pending = [each for each in self.pending if each.number not in self.skipped]

    def all_verdicts(self) -> list[Verdict]:
        return [verdict for each in self.verdicts.values() for verdict in each]

    def passes(self, question: Question) -> list[bool]:
        verdicts = self.verdicts[question.number]
        return [verdict.outcome == "pass" for verdict in verdicts if verdict.outcome != "error"]

    @property
    def unasked(self) -> int:
        return sum(self.repeat - len(self.verdicts[each.number]) for each in self.pending)

    @property
    def most_further_requests(self) -> int:
        return sum(bool(each.results) for each in self.pending) * self.repeat * (MOST_TURNS - 1)

    def tools_for(self, question: Question) -> list[Offered]:
        return list(self.offer.subset(question.tools).values())

    def prompt(self, question: Question) -> Prompt:
        definitions = [tool.definition for tool in self.tools_for(question)]
        return Prompt.of(self.offer.system, question.turns, definitions)

    def planned(self, wants_news: bool) -> Iterator[tuple[Question, Request]]:
        """Each question comes once before any comes twice, in case the run is cut short."""
        flaw = partial(_unparsed_call, self._names.keys())
        prompts = {each.number: self.prompt(each) for each in self.pending}
        asked: Counter[Hashable] = Counter()
        for question in self.pending * self.repeat:
            earlier = asked[question.turns]
            yield question, Request(prompts[question.number], flaw, earlier, wants_news)
            asked[question.turns] += 1

    async def converse(self, asker: Asker, question: Question, request: Request) -> None:
        """Answer calls from the question's `results`, for as long as the verdict is open."""
        whole, names, uncalled = Reply(), self._names, set(self._names)
        for _ in range(MOST_TURNS):
            reply = await asker.ask(request)
            calls = [call._replace(name=names.get(call.name, call.name)) for call in reply.calls]
            whole = whole.followed_by(reply._replace(calls=tuple(calls)))
            verdict = self.judge.verdict(question, whole)
            is_settled = reply.error or (verdict.outcome == "pass" and not question.never)
            if is_settled or not calls or any(c.name not in question.results for c in calls):
                break
            results = asker.model.api.results([(c.id, question.results[c.name]) for c in calls])
            messages = [*request.prompt.messages, *reply.echo, *results]
            uncalled -= {call.name for call in reply.calls}  # The model may speak of those.
            prompt, flaw = replace(request.prompt, messages=messages), partial(
                _unparsed_call, uncalled
            )
            request = request._replace(prompt=prompt, flaw=flaw)
        self.verdicts[question.number].append(verdict)


class Evaluation:
    """A trial of the tools as they are, and one of an earlier version if that differs."""

    def __init__(
        self, questionnaire: Questionnaire, now: Offer, then: Offer | None, repeat: int
    ) -> None:
        self.now = Trial(questionnaire, now, repeat)
        self.now.require_answerable()
        self.then: Trial | None = None
        self._untouched: list[Question] = []  # Their requests are the same on both sides.
        if then is not None and (then := then.in_order_of(now)).content != now.content:
            self.then = past = Trial(questionnaire, then, repeat)
            past.skip_unanswerable()
            asked, past.pending = past.pending, []
            for question in asked:
                is_untouched = past.prompt(question) == self.now.prompt(question)
                (self._untouched if is_untouched else past.pending).append(question)
        self.trials = [self.now, self.then] if self.then else [self.now]

    def costs(self, asker: Asker, *, wants_news: bool) -> list[Cost]:
        """Return that of each trial's first turns."""
        plans = (trial.planned(wants_news and trial is self.now) for trial in self.trials)
        return [asker.cost([request for _, request in plan]) for plan in plans]

    def run(self, asker: Asker, *, wants_news: bool) -> None:
        """Fill in the trials' verdicts. Those of the earlier version need never be new."""
        tasks = [
            partial(trial.converse, asker, question, request)
            for trial in self.trials
            for question, request in trial.planned(wants_news and trial is self.now)
        ]
        asker.run(tasks)
        for question in self._untouched:
            verdicts = self.now.verdicts[question.number]
            shared = [each._replace(reply=each.reply.for_free) for each in verdicts]
            self.trials[-1].verdicts[question.number] = shared

    @property
    def has_errors(self) -> bool:
        return any(each.outcome == "error" for t in self.trials for each in t.all_verdicts())

    def comparison(self) -> Comparison:
        """Repeats are not independent, so they count once, and so do copies of a question."""
        pairs: dict[Hashable, list[tuple[bool, bool]]] = defaultdict(list)
        for question in self.now.questionnaire.questions:
            pairs[question.turns] += zip(*(t.passes(question) for t in (self.trials[-1], self.now)))
        return Comparison.of(map(change, pairs.values()))


def _unparsed_call(tools: Collection[str], reply: Reply) -> str | None:
    cause = "the reply holds a call written as text, which the server did not parse"
    return cause if reply.holds_call_as_text(tools) else None
