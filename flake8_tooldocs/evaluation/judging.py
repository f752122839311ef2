"""Whether a question can be put to some tools, and whether a reply passes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from flake8_tooldocs.evaluation.arguments import Signature
from flake8_tooldocs.evaluation.offers import Offer, Spot
from flake8_tooldocs.evaluation.questions import ANY_TOOL, Question, suggestion
from flake8_tooldocs.evaluation.replies import Reply


class Lead(NamedTuple):
    """A text whose rewording may mend a failure."""

    tool: str
    parameter: str | None
    at: Spot
    advice: str


class Verdict(NamedTuple):
    outcome: Literal["pass", "fail", "error"]
    reply: Reply
    cause: str | None = None
    mistaken: tuple[str, ...] = ()  # The tools that were called, and should not have been.
    leads: tuple[Lead, ...] = ()


class Judge:
    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self._signatures: dict[str, Signature] = {}

    def misnamed(self, question: Question) -> Iterator[str]:
        """A slip under `never` would pass for ever."""
        for name in question.never:
            if name != ANY_TOOL and name not in self.offer:
                yield self._no_such_tool(name)

    def obstacles(self, question: Question) -> Iterator[str]:
        """Yield the reasons why no reply could pass."""
        if question.call is None:
            return
        if question.call not in self.offer:
            yield self._no_such_tool(question.call)
            return
        try:
            for objection in self._signature(question.call).objections(question.arguments):
                yield f"'with' does not fit {question.call!r}: {objection}"
        except ValueError as error:
            yield _unusable(question.call, error)

    def verdict(self, question: Question, reply: Reply) -> Verdict:
        if reply.error:
            return Verdict("error", reply, reply.error)
        called = list(dict.fromkeys(call.name for call in reply.calls))
        if question.call and question.call not in called:
            cause = "the wrong tool was called" if called else "no tool was called"
            leads = self._lead(question.call, "say when to use it"), *self._overused(called)
            return Verdict("fail", reply, cause, tuple(called), leads)
        if forbidden := list(filter(question.forbids, called)):
            cause = "a forbidden tool was called"
            return Verdict("fail", reply, cause, tuple(forbidden), self._overused(forbidden))
        return self._on_arguments(question.call, question, reply)

    def _on_arguments(self, tool: str | None, question: Question, reply: Reply) -> Verdict:
        if tool is None:
            return Verdict("pass", reply)
        given = (call.arguments for call in reply.calls if call.name == tool)
        try:
            misfits = [self._signature(tool).misfit(each, question.arguments) for each in given]
        except ValueError as error:
            return Verdict("error", reply, _unusable(tool, error))
        if None in misfits or misfits[0] is None:
            return Verdict("pass", reply)
        parameter, cause = misfits[0]
        if at := self.offer[tool].parameters_at.get(parameter or ""):
            lead = Lead(tool, parameter, at, "say what it takes")
        else:
            lead = self._lead(tool, "say which arguments it takes")
        return Verdict("fail", reply, cause, leads=(lead,))

    def _overused(self, names: list[str]) -> tuple[Lead, ...]:
        # A model may also make up a name.
        return tuple(self._lead(n, "say when not to use it") for n in names if n in self.offer)

    def _lead(self, tool: str, advice: str) -> Lead:
        return Lead(tool, None, self.offer[tool].description_at, advice)

    def _signature(self, tool: str) -> Signature:
        if tool not in self._signatures:
            self._signatures[tool] = Signature(self.offer[tool].schema)
        return self._signatures[tool]

    def _no_such_tool(self, name: str) -> str:
        return f"no tool {name!r} is offered; {suggestion(name, self.offer)}"


def _unusable(tool: str, error: ValueError) -> str:
    return f"the schema of {tool!r} cannot be applied: {error}"
