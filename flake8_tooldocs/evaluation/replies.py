"""What a model answered, read from the JSON of each API."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded

_CUT_OFF = "the reply was cut off; raise --max-tokens"
_DECLINED = "the provider declined to answer"
# Each API's reasons for ending a reply before the model had made its choice.
_EARLY_ENDS = {
    "max_tokens": _CUT_OFF,
    "max_output_tokens": _CUT_OFF,
    "length": _CUT_OFF,
    "model_context_window_exceeded": "the reply was cut off at the end of the context window",
    "refusal": _DECLINED,
    "content_filter": _DECLINED,
    "schema_enforcement_failed": "the provider could not make the arguments fit a strict schema",
    "pause_turn": "the reply was paused before its end",
    "error": "the provider failed during the reply",
}


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]


class Reply(NamedTuple):
    calls: tuple[Call, ...] = ()
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    error: str | None = None  # Why it cannot be judged.


def from_messages(body: Any) -> Reply:
    blocks, usage = body["content"], body.get("usage") or {}
    read = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    return _reply(
        [(block["name"], block["input"]) for block in blocks if block["type"] == "tool_use"],
        [block["text"] for block in blocks if block["type"] == "text"],
        (sum(usage.get(key) or 0 for key in read), usage.get("output_tokens")),
        _EARLY_ENDS.get(body.get("stop_reason")),
    )


def from_responses(body: Any) -> Reply:
    items, usage = body["output"], body.get("usage") or {}
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    error = _DECLINED if any(part["type"] == "refusal" for part in parts) else None
    if body.get("status") not in (None, "completed"):
        reason = (body.get("incomplete_details") or {}).get("reason")
        detail = (body.get("error") or {}).get("message") or reason or body["status"]
        error = _EARLY_ENDS.get(str(reason), f"the reply was not completed: {detail}")
    return _reply(
        [(item["name"], item["arguments"]) for item in items if item["type"] == "function_call"],
        [part["text"] for part in parts if part["type"] == "output_text"],
        (usage.get("input_tokens"), usage.get("output_tokens")),
        error,
    )


def from_chat(body: Any) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message = choice["message"]
    functions = [call["function"] for call in message.get("tool_calls") or ()]
    content = message.get("content") or ""
    return _reply(
        [(function["name"], function.get("arguments")) for function in functions],
        [content] if isinstance(content, str) else [part.get("text", "") for part in content],
        (usage.get("prompt_tokens"), usage.get("completion_tokens")),
        _DECLINED if message.get("refusal") else _EARLY_ENDS.get(choice.get("finish_reason")),
    )


def _reply(
    written: list[tuple[str, Any]], texts: list[str], tokens: tuple[Any, Any], error: str | None
) -> Reply:
    calls = []
    for name, arguments in written:
        try:
            calls.append(Call(str(name), _arguments(arguments)))
        except (ValueError, RecursionError, LimitExceeded):
            error = error or f"the arguments for {name!r} are not a JSON object"
    spent, made = (int(amount or 0) for amount in tokens)
    return Reply(tuple(calls), "\n".join(texts).strip(), spent, made, error)


def _arguments(written: Any) -> dict[str, Any]:
    if written is None or written == "":  # Some servers say so for a tool without parameters.
        return {}
    arguments = json.loads(written) if isinstance(written, str) else written
    if not isinstance(arguments, dict):
        raise ValueError
    json.dumps(arguments, allow_nan=False)  # Python reads NaN and 1e999, which JSON lacks.
    limits.NESTING.enforce(_depth(arguments))
    return arguments


def _depth(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, inside), default=0)
