"""Putting one question to a model, through its vendor's SDK and with that SDK's retries."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from flake8_tooldocs.evaluation import replies
from flake8_tooldocs.evaluation.questions import CannotAsk
from flake8_tooldocs.evaluation.replies import Reply
from flake8_tooldocs.prose.secrets import REDACTED, redact
from flake8_tooldocs.wire.definitions import Shape

_CONNECT_SECONDS = 5.0
_LONGEST_CAUSE = 400
_SHORTEST_KEY = 8  # Shorter ones are stand-ins for a local server, and may be ordinary words.
# The next request would get the same answer.
_LASTING = {
    401: "the key was refused",
    402: "payment is required",
    403: "access was refused",
    404: "the model or the address was not found",
}
_CAUSES = {**_LASTING, 400: "the request was refused", 429: "the rate limit outlasted the retries"}


class Prompt(NamedTuple):
    system: str | None
    ask: str
    tools: Sequence[dict[str, Any]]


class Model(NamedTuple):
    provider: str
    name: str
    base_url: str | None
    max_tokens: int
    timeout: float

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"


class RequestFailed(Exception):
    """No reply came. The message gives the cause."""

    def __init__(self, cause: str, *, is_lasting: bool = False) -> None:
        super().__init__(cause)
        self.is_lasting = is_lasting


def _messages(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = {"system": prompt.system} if prompt.system else {}
    messages = [{"role": "user", "content": prompt.ask}]
    return client.messages, {"messages": messages, "max_tokens": model.max_tokens, **system}


def _responses(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = {"instructions": prompt.system} if prompt.system else {}
    body = {"input": prompt.ask, "max_output_tokens": model.max_tokens, "store": False}
    return client.responses, {**body, **system}


def _chat(client: Any, prompt: Prompt, model: Model) -> tuple[Any, dict[str, Any]]:
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    messages = [*system, {"role": "user", "content": prompt.ask}]
    body = {"messages": messages, "max_completion_tokens": model.max_tokens}
    return client.chat.completions, body


class Provider(NamedTuple):
    sdk: str  # Its name in capitals starts the SDK's environment variables.
    client: str
    shape: Shape
    request: Callable[[Any, Prompt, Model], tuple[Any, dict[str, Any]]]
    read: Callable[[Any], Reply]


PROVIDERS = {
    "anthropic": Provider(
        "anthropic", "AsyncAnthropic", "anthropic", _messages, replies.from_messages
    ),
    "openai": Provider("openai", "AsyncOpenAI", "responses", _responses, replies.from_responses),
    "chat": Provider("openai", "AsyncOpenAI", "openai", _chat, replies.from_chat),
}


class Client:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._provider = PROVIDERS[model.provider]
        self._sdk = import_module(self._provider.sdk)
        self._client = self._connect()
        keys = (self._client.api_key, getattr(self._client, "auth_token", None))
        self._keys = [key for key in keys if key and len(key) >= _SHORTEST_KEY]
        if not all(key.isascii() and key.isprintable() for key in self._keys):
            raise CannotAsk("the API key holds a line end or another stray character")

    async def ask(self, prompt: Prompt) -> Reply:
        sdk, model = self._sdk, self._model
        resource, body = self._provider.request(self._client, prompt, model)
        # Without a timeout of the request's own, anthropic refuses a large `max_tokens`.
        timeout = sdk.Timeout(model.timeout, connect=min(model.timeout, _CONNECT_SECONDS))
        try:
            raw = await resource.with_raw_response.create(
                model=model.name, tools=prompt.tools, timeout=timeout, **body
            )
        except sdk.APIStatusError as error:
            status = error.status_code
            cause = f"{_CAUSES.get(status, 'the request failed')} (HTTP {status})"
            raise self._failure(cause, _explanation(error.body), status in _LASTING) from None
        except sdk.APITimeoutError:
            raise RequestFailed("the request timed out; see --request-timeout") from None
        except sdk.APIConnectionError as error:
            host = self._client.base_url.netloc.decode()
            raise self._failure(f"the connection to {host} failed", error.__cause__) from None
        except Exception as error:  # Such as from a credentials file that the SDK reads.
            raise self._failure(type(error).__name__, error, is_lasting=True) from None
        try:
            # The SDKs do not check a reply's form, so their classes would promise too much.
            content = await raw.http_response.aread()
            return self._provider.read(json.loads(self._without_keys(content.decode())))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            cause = f"the answer is not a reply of the {model.provider!r} API; check the address"
            raise RequestFailed(cause) from None

    async def aclose(self) -> None:
        await self._client.close()

    def _connect(self) -> Any:
        prefix = self._provider.sdk.upper()
        # An empty --base-url, as from an unset variable, must not fall back to the vendor.
        given = self._model.base_url
        address = os.environ.get(f"{prefix}_BASE_URL") if given is None else given
        if address is not None and not _is_address(address):
            raise CannotAsk("the base address must look like http://HOST:PORT/PATH or https://HOST")
        make = getattr(self._sdk, self._provider.client)
        try:
            # Only anthropic starts without its variable: it has other places to look.
            if os.environ.get(f"{prefix}_API_KEY") or prefix == "ANTHROPIC":
                client = make(base_url=address)
                if any(getattr(client, k, None) for k in ("api_key", "auth_token", "credentials")):
                    return client
            if address:  # A local server needs no key, but the SDKs insist on one.
                return make(base_url=address, api_key="none")
        except Exception as error:  # The SDKs read proxies, profiles and headers here.
            raise CannotAsk(f"{self._model} cannot be used: {error}") from None
        raise CannotAsk(f"set {prefix}_API_KEY, or give a local server's address with --base-url")

    def _failure(self, cause: str, detail: object, is_lasting: bool = False) -> RequestFailed:
        said = " ".join(redact(self._without_keys(str(detail or ""))).split())
        said = said[:_LONGEST_CAUSE] + " ..." * (len(said) > _LONGEST_CAUSE)
        return RequestFailed(f"{cause}: {said}" if said else cause, is_lasting=is_lasting)

    def _without_keys(self, text: str) -> str:
        for key in self._keys:
            text = text.replace(key, REDACTED)
        return text


def _is_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _explanation(body: object) -> object:
    """Return the sentence in an error's body, which each server nests in its own way."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return body
