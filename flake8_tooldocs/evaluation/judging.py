"""Whether a question can be put to some tools, and whether a reply passes it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from flake8_tooldocs.evaluation.arguments import Misfit, Signature
from flake8_tooldocs.evaluation.offers import Offered, Spot
from flake8_tooldocs.evaluation.questions import Question, suggestion
from flake8_tooldocs.evaluation.replies import Call, Reply


class Lead(NamedTuple):
    """A text whose rewording may mend a failure."""

    tool: str
    parameter: str | None
    at: Spot
    advice: str = ""  # Only if it cannot be wrong. A call that was not expected may be sensible.


class Verdict(NamedTuple):
    outcome: Literal["pass", "fail", "error"]
    reply: Reply
    cause: str | None = None
    mistaken: tuple[str, ...] = ()  # The tools that were called, and should not have been.
    leads: tuple[Lead, ...] = ()


class Judge:
    def __init__(self, tools: Mapping[str, Offered]) -> None:
        self._tools = tools
        self._signatures: dict[str, Signature] = {}

    def misnamed(self, question: Question) -> Iterator[str]:
        """A slip under `never` would pass for ever."""
        for name in dict.fromkeys((*question.named, *question.tools)):
            if name not in self._tools:
                yield f"no tool {name!r} is offered; {suggestion(name, self._tools)}"

    def obstacles(self, question: Question) -> Iterator[str]:
        """Yield the reasons why no call of one of the expected tools could pass."""
        for tool in filter(self._tools.__contains__, question.call):
            try:
                equal, like = self._expected_of(tool, question)
                for key, objection in self._signature(tool).objections(equal, like):
                    yield f"{key!r} does not fit {tool!r}: {objection}"
            except ValueError as error:
                yield _unusable(tool, error)

    def verdict(self, question: Question, reply: Reply) -> Verdict:
        """`reply` holds the calls of all its turns."""
        if reply.error:
            return Verdict("error", reply, reply.error)
        called = list(dict.fromkeys(call.name for call in reply.calls))
        right = [call for call in reply.calls if call.name in question.call]
        if question.call and not right:
            return self._on_choice(question, reply, called)
        if forbidden := list(filter(question.forbids, called)):
            cause = "a forbidden tool was called"
            return Verdict("fail", reply, cause, tuple(forbidden), self._over(forbidden, question))
        misfits = []
        for call in right:
            try:
                misfits.append(self._misfit(call, question))
            except ValueError as error:
                return Verdict("error", reply, _unusable(call.name, error))
        if not misfits or None in misfits or misfits[0] is None:
            return Verdict("pass", reply)
        parameter, cause = misfits[0]
        return Verdict("fail", reply, cause, leads=(self._lead(right[0].name, parameter),))

    def _on_choice(self, question: Question, reply: Reply, called: list[str]) -> Verdict:
        mistaken = [name for name in called if name not in question.results]
        cause = "the wrong tool was called" if mistaken else "no tool was called"
        if called and not mistaken:
            cause = "no right call followed the results"
        is_confused = any(name in question.never for name in mistaken)
        advice = "say when to use it" if is_confused else ""
        missed = [self._lead(n)._replace(advice=advice) for n in question.call if n in self._tools]
        leads = (*missed, *self._over(mistaken, question))
        return Verdict("fail", reply, cause, tuple(mistaken), leads)

    def _over(self, names: list[str], question: Question) -> tuple[Lead, ...]:
        """Lead to tools that were overused. A model may also make up a name."""
        leads = []
        for name in filter(self._tools.__contains__, names):
            is_sure = name in question.never or not question.call
            leads.append(self._lead(name)._replace(advice="say when not to use it" * is_sure))
        return tuple(leads)

    def _lead(self, tool: str, parameter: str | None = None) -> Lead:
        offered = self._tools[tool]
        found = next((each for each in offered.written.parameters if each.name == parameter), None)
        if found is None:
            return Lead(tool, None, offered.description_at)
        advice = "" if offered.written.text_of(found) else "say what it takes"
        return Lead(tool, parameter, offered.parameters_at[found.name], advice)

    def _misfit(self, call: Call, question: Question) -> Misfit | None:
        equal, like = self._expected_of(call.name, question)
        return self._signature(call.name).misfit(call.arguments, equal, like)

    def _expected_of(self, tool: str, question: Question) -> list[dict[str, object]]:
        """Return `with` and `like`, less the arguments that only other right tools take."""
        signatures = {each: self._signature(each) for each in question.call if each in self._tools}

        def applies(name: str) -> bool:
            takers = [each for each in signatures if signatures[each].takes(name)]
            return tool in takers or not takers

        tables = (question.arguments, question.like)
        return [{name: table[name] for name in table if applies(name)} for table in tables]

    def _signature(self, tool: str) -> Signature:
        if tool not in self._signatures:
            self._signatures[tool] = Signature(self._tools[tool].schema)
        return self._signatures[tool]


def _unusable(tool: str, error: ValueError) -> str:
    return f"the schema of {tool!r} cannot be applied: {error}"
