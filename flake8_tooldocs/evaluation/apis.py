"""The three APIs: how each takes a conversation, and which SDK speaks it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from flake8_tooldocs.evaluation import replies
from flake8_tooldocs.evaluation.replies import Reply
from flake8_tooldocs.model.size import estimated_tokens
from flake8_tooldocs.wire.definitions import Shape

Results = Sequence[tuple[str, str]]  # Each call's id, and the text that answers it.


@dataclass(frozen=True)
class Prompt:
    system: str | None
    messages: Sequence[Any]
    tools: Sequence[dict[str, Any]] = ()

    @classmethod
    def of(cls, system: str | None, turns: Sequence[str], tools: Sequence[Any] = ()) -> Prompt:
        """The user has the first turn."""
        roles = ("user", "assistant") * len(turns)
        return cls(system, [{"role": r, "content": turn} for r, turn in zip(roles, turns)], tools)

    @cached_property
    def tokens(self) -> int:
        parts = [self.system, self.messages, self.tools]
        return estimated_tokens(json.dumps(parts, ensure_ascii=False))

    @cached_property
    def digest(self) -> str:
        return sha256(json.dumps([self.system, self.messages, self.tools]).encode()).hexdigest()


class Model(NamedTuple):
    provider: str
    name: str
    base_url: str | None
    max_tokens: int
    timeout: float

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def api(self) -> Api:
        return PROVIDERS[self.provider]

    @property
    def address(self) -> str | None:
        """An empty --base-url, as from an unset variable, must not fall back to the vendor."""
        variable = f"{self.api.sdk.upper()}_BASE_URL"
        return os.environ.get(variable) if self.base_url is None else self.base_url


def _messages(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = {"system": prompt.system} if prompt.system else {}
    return client.messages, {"messages": prompt.messages, "max_tokens": model.max_tokens, **system}


def _responses(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = {"instructions": prompt.system} if prompt.system else {}
    # llama.cpp refuses an assistant's turn that has no type.
    items = [{"type": "message", **each} for each in prompt.messages]
    given = items if items[1:] else items[0]["content"]
    body = {"input": given, "max_output_tokens": model.max_tokens, "store": False}
    return client.responses, {**body, **system}


def _chat(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    body = {"messages": [*system, *prompt.messages], "max_completion_tokens": model.max_tokens}
    if model.address:  # Ollama and llama-cpp-python know the limit only by its older name.
        body["extra_body"] = {"max_tokens": model.max_tokens}
    return client.chat.completions, body


def _messages_results(results: Results) -> list[Any]:
    blocks = [{"type": "tool_result", "tool_use_id": id, "content": text} for id, text in results]
    return [{"role": "user", "content": blocks}]


def _responses_results(results: Results) -> list[Any]:
    return [{"type": "function_call_output", "call_id": id, "output": text} for id, text in results]


def _chat_results(results: Results) -> list[Any]:
    return [{"role": "tool", "tool_call_id": id, "content": text} for id, text in results]


class Api(NamedTuple):
    sdk: str  # Its name in capitals starts the SDK's environment variables.
    client: str
    shape: Shape
    request: Callable[[Any, Prompt, Model], tuple[Any, dict[str, Any]]]
    read: Callable[[Any], Reply]
    results: Callable[[Results], list[Any]]


_ANTHROPIC, _OPENAI = ("anthropic", "AsyncAnthropic"), ("openai", "AsyncOpenAI")
PROVIDERS = {
    "anthropic": Api(*_ANTHROPIC, "anthropic", _messages, replies.from_messages, _messages_results),
    "openai": Api(*_OPENAI, "responses", _responses, replies.from_responses, _responses_results),
    "chat": Api(*_OPENAI, "openai", _chat, replies.from_chat, _chat_results),
}
