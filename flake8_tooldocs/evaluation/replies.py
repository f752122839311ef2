"""What a model answered, read from the JSON of each API."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded

_CUT_OFF = "the reply was cut off; raise --max-tokens"
_DECLINED = "the provider declined to answer"
# Each API's reasons for ending a reply when the model has made its choice, and before.
_CALLING_ENDS = ("tool_use", "tool_calls", "function_call")
_WHOLE_ENDS = (*_CALLING_ENDS, "end_turn", "stop_sequence", "completed", "stop", "eos", "eos_token")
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
# What chat templates put around a call, and the forms in which models name its tool.
_CALL_MARKER = re.compile(
    r"(?i)[<\[][|｜]?(?:tool|function)[_▁ ]?(?:call|use|request)|<function=|<\|python_tag\|>"
)
_CALLED_NAME = re.compile(r"""(?mx)
      ["'](?:name|tool|tool_name|function|action)["'] \s*:\s* ["']([\w-]+)["']
    | (?:<invoke\ name="|<function=|\bto=functions\.|^Action:\ *) ([\w-]+)
    | (?<![\w-]) ([\w-]+) \( \s* (?:\w+\s*=|\{)
    | ^[ \t`\[]* (?:\w+\.)? ([\w-]+) \( [^()\n]* \) [ \t`\];]*$
    """)


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]
    id: str = ""


class Reply(NamedTuple):
    calls: tuple[Call, ...] = ()
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    error: str | None = None  # Why it cannot be judged.
    echo: Sequence[Any] = ()  # The reply as the API wants it back, with its signed reasoning.

    @property
    def for_free(self) -> Reply:
        return self._replace(input_tokens=0, output_tokens=0)

    def followed_by(self, later: Reply) -> Reply:
        return later._replace(
            calls=self.calls + later.calls,
            input_tokens=self.input_tokens + later.input_tokens,
            output_tokens=self.output_tokens + later.output_tokens,
        )

    def holds_call_as_text(self, tools: Collection[str]) -> bool:
        """A server that fails to parse a call passes it on as words."""
        written = {"".join(groups) for groups in _CALLED_NAME.findall(self.text)}
        unparsed = written - {call.name for call in self.calls}
        is_marked = not self.calls and bool(_CALL_MARKER.search(self.text))
        return is_marked or not unparsed.isdisjoint(tools)

    def objects_with(self, key: str) -> Iterator[dict[str, Any]]:
        """Yield the JSON objects in the text that have a string there, whatever is around them."""
        decoder, offset = json.JSONDecoder(strict=False), 0
        while (offset := self.text.find("{", offset)) >= 0:
            try:
                found, end = decoder.raw_decode(self.text, offset)
                _require_json(found)
            except (RecursionError, LimitExceeded):
                return
            except ValueError:
                found = {}
            if isinstance(found.get(key), str):
                yield found
                offset = end
            else:
                offset += 1


def from_messages(body: Any) -> Reply:
    blocks, usage = body["content"], body.get("usage") or {}
    read = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    uses = [block for block in blocks if block["type"] == "tool_use"]
    filled = [block for block in blocks if block["type"] != "text" or block["text"].strip()]
    return _reply(
        [(use["name"], use["input"], use.get("id")) for use in uses],
        [block["text"] for block in blocks if block["type"] == "text"],
        (sum(usage.get(key) or 0 for key in read), usage.get("output_tokens")),
        body.get("stop_reason"),
        [{"role": "assistant", "content": filled}],
    )


def from_responses(body: Any) -> Reply:
    items, usage = body["output"], body.get("usage") or {}
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    texts = [part["text"] for part in parts if part["type"] == "output_text"]
    uses = [item for item in items if item["type"] == "function_call"]
    ending = (body.get("incomplete_details") or {}).get("reason") or body.get("status")
    # Nothing is stored, so an item cannot be referred to by its id.
    echo = [
        *(item for item in items if item.get("encrypted_content")),
        *({"role": "assistant", "content": text} for text in texts if text.strip()),
        *({key: use.get(key) for key in ("type", "call_id", "name", "arguments")} for use in uses),
    ]
    return _reply(
        [(use["name"], use["arguments"], use.get("call_id")) for use in uses],
        texts,
        (usage.get("input_tokens"), usage.get("output_tokens")),
        "refusal" if any(part["type"] == "refusal" for part in parts) else ending,
        echo,
    )


def from_chat(body: Any) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message = {key: value for key, value in choice["message"].items() if value}
    if legacy := message.pop("function_call", None):
        message.setdefault("tool_calls", [{"id": "call", "type": "function", "function": legacy}])
    uses = [(use["function"], use.get("id")) for use in message.get("tool_calls", ())]
    content = message.get("content", "")
    return _reply(
        [(function["name"], function.get("arguments"), id) for function, id in uses],
        [content] if isinstance(content, str) else [part.get("text", "") for part in content],
        (usage.get("prompt_tokens"), usage.get("completion_tokens")),
        "refusal" if "refusal" in message else choice.get("finish_reason"),
        [{**message, "role": "assistant"}],
    )


def _reply(
    written: list[tuple[str, Any, Any]],
    texts: list[str],
    tokens: tuple[Any, Any],
    ending: Any,
    echo: list[Any],
) -> Reply:
    error = _EARLY_ENDS.get(ending)
    if not error and ending not in _WHOLE_ENDS:
        error = f"the reply ended for an unknown reason: {str(ending or 'none is given')[:60]}"
    calls = []
    for name, arguments, id in written:
        try:
            calls.append(Call(str(name), _arguments(arguments), str(id or "")))
        except (ValueError, RecursionError, LimitExceeded):
            error = error or f"the arguments for {name!r} are not a JSON object"
    text = "\n".join(texts).rpartition("</think>")[2].strip()  # Some servers leave reasoning in.
    if not calls and ending in _CALLING_ENDS:
        error = error or "the reply says that it calls a tool, and holds no call"
    if not calls and not text:
        error = error or "the reply is empty"
    spent, made = (int(amount or 0) for amount in tokens)
    return Reply(tuple(calls), text, spent, made, error, echo)


def _arguments(written: Any) -> dict[str, Any]:
    if written is None or written == "":  # Some servers say so for a tool without parameters.
        return {}
    arguments = json.loads(written) if isinstance(written, str) else written
    if not isinstance(arguments, dict):
        raise ValueError
    _require_json(arguments)
    return arguments


def _require_json(value: Any) -> None:
    json.dumps(value, allow_nan=False)  # Python reads NaN and 1e999, which JSON lacks.
    limits.NESTING.enforce(_depth(value))


def _depth(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, inside), default=0)
