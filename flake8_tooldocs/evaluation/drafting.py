"""Having a model write questions, and keeping those that are fit for a person to review."""

from __future__ import annotations

import json
import re
from collections import Counter
from itertools import cycle, islice
from typing import Any, NamedTuple

from flake8_tooldocs.evaluation.apis import Prompt
from flake8_tooldocs.evaluation.asking import Asker, Request
from flake8_tooldocs.evaluation.judging import Judge
from flake8_tooldocs.evaluation.offers import Offer
from flake8_tooldocs.evaluation.questions import ANY_TOOL, VERSION, Question
from flake8_tooldocs.evaluation.replies import Call, Reply
from flake8_tooldocs.prose.rivals import Rivals
from flake8_tooldocs.prose.secrets import find_secrets
from flake8_tooldocs.prose.spelling import words_of

_IN_ONE_REQUEST = 20
_NEEDING_NO_TOOL = 7  # One in so many.
_LONGEST_QUESTION = 500
_SYSTEM = (
    "You write test messages for an assistant that has tools. Each is what a real user might "
    "type, in their own words. It never names a tool or copies a description. Make them differ "
    "in wording and in detail. Answer with JSON only."
)
_HEADER = f"""\
# A model drafted these. Read each one, and mend or delete any whose right answer is in doubt.
version = {VERSION}
"""


class _Batch(NamedTuple):
    tool: str | None
    rival: str | None = None  # Set for near misses.


class Draft:
    def __init__(self, offer: Offer, amount: int) -> None:
        self._offer = offer
        self._judge = Judge(offer.tools)
        self._batches = [
            (batch, min(total - done, _IN_ONE_REQUEST), done // _IN_ONE_REQUEST)
            for batch, total in _shares(offer, amount).items()
            for done in range(0, total, _IN_ONE_REQUEST)
        ]
        self.requests = [self._request(*each) for each in self._batches]
        self.tables: dict[str, dict[str, Any]] = {}  # By their words.
        self.dropped: Counter[str] = Counter()
        self.errors: list[str] = []

    def run(self, asker: Asker) -> None:
        for (batch, size, _), reply in zip(self._batches, asker.replies_to(self.requests)):
            if reply.error:
                self.errors.append(reply.error)
                continue
            full = len(self.tables) + size
            for written in reply.objects_with("ask"):
                if len(self.tables) < full:
                    self._take(" ".join(written["ask"].split()), written.get("arguments"), batch)

    def toml(self) -> str:
        tables = (
            "[[question]]\n" + "".join(f"{key} = {_toml(table[key])}\n" for key in table)
            for table in self.tables.values()
        )
        return "\n".join([_HEADER, *tables]) if self.tables else ""

    def _request(self, batch: _Batch, size: int, earlier: int) -> Request:
        tools = self._offer.tools
        listing = (f"- {name}: {tools[name].plain.get('description', '')}" for name in tools)
        task = "that are near these tools' subject, and for which no tool should be called"
        form = '"ask": "MESSAGE"'
        if batch.tool:
            task = f"for which {batch.tool} must be called at once"
            if batch.rival:
                task += f", though a careless reader might choose {batch.rival}"
            schema = json.dumps(tools[batch.tool].schema, ensure_ascii=False)
            task += f". Each gives every value that the call needs. Its parameters are {schema}"
            form += ', "arguments": {"PARAMETER": VALUE}'
        further = f" This is set {earlier + 1}, so avoid the obvious ones." if earlier else ""
        order = f"Write {size} of the messages {task}.{further}\n\nAnswer as [{{{form}}}, ...]"
        prompt = Prompt.of(_SYSTEM, ["\n".join(["The tools:", *listing, "", order])])
        return Request(prompt, _flaw, wants_news=True)

    def _take(self, ask: str, given: Any, batch: _Batch) -> None:
        arguments = {} if given is None or not batch.tool else given
        if reason := self._objection(ask, arguments, batch):
            self.dropped[reason] += 1
            return
        # Other words would do as well for free text, and a person may add what is nested.
        simple = {k: v for k, v in arguments.items() if isinstance(v, (str, int, float))}
        free = {k: v.strip() for k, v in simple.items() if isinstance(v, str) and v.split()[1:]}
        table = {
            "ask": ask,
            "call": batch.tool,
            "with": {name: simple[name] for name in simple if name not in free},
            "like": {name: free[name] for name in free if free[name].casefold() in ask.casefold()},
            "never": batch.rival if batch.tool else ANY_TOOL,
        }
        self.tables[ask.casefold()] = {key: value for key, value in table.items() if value}

    def _objection(self, ask: str, arguments: Any, batch: _Batch) -> str | None:
        written = f"{ask}\n{json.dumps(arguments, ensure_ascii=False)}"
        if not 0 < len(ask) <= _LONGEST_QUESTION or re.search("[\ud800-\udfff]", written):
            return "empty, too long or not text"
        if find_secrets(written):
            return "held a possible secret"
        if ask.casefold() in self.tables:
            return "repeated another"
        if any(_names(ask, tool) for tool in ([batch.tool] if batch.tool else self._offer.tools)):
            return "named the tool"
        if batch.tool:
            if not isinstance(arguments, dict):
                return "broke the schema"
            question = Question(0, None, ask, (batch.tool,), arguments)
            verdict = self._judge.verdict(question, Reply((Call(batch.tool, arguments),)))
            if verdict.outcome != "pass" or any(self._judge.obstacles(question)):
                return "broke the schema"
        return None


def _shares(offer: Offer, amount: int) -> Counter[_Batch]:
    """Each tool has its turn before any has another."""
    texts = {name: tool.plain.get("description", "") for name, tool in offer.tools.items()}
    index = Rivals(texts)
    rivals = {name: next(iter(index.of(name, text)), None) for name, text in texts.items()}
    plain = [_Batch(name) for name in offer.tools]
    turns = [*plain, *(_Batch(name, rivals[name]) for name in offer.tools)]
    without_tool = max(amount // _NEEDING_NO_TOOL, amount > len(plain))
    return Counter([*islice(cycle(turns), amount - without_tool), *[_Batch(None)] * without_tool])


def _flaw(reply: Reply) -> str | None:
    return None if any(reply.objects_with("ask")) else "a reply holds no question in JSON"


def _names(ask: str, tool: str) -> bool:
    name = r"[\W_]?".join(words_of(tool)) or re.escape(tool)
    return bool(re.search(rf"(?<![a-z0-9]){name}(?![a-z0-9])", ask.lower()))


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        keys = (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key) for key in value)
        return "{ " + ", ".join(f"{k} = {_toml(v)}" for k, v in zip(keys, value.values())) + " }"
    if not isinstance(value, str):
        return json.dumps(value)
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in escaped) + '"'
