"""Sending one request, through its vendor's SDK and with that SDK's retries."""

from __future__ import annotations

import asyncio
import json
import os
from importlib import import_module
from typing import Any

from flake8_tooldocs.evaluation.apis import Model, Prompt
from flake8_tooldocs.evaluation.questions import CannotAsk
from flake8_tooldocs.evaluation.replies import Reply
from flake8_tooldocs.inputs.live.server import is_address
from flake8_tooldocs.prose.secrets import REDACTED, redact

_CONNECT_SECONDS = 5.0
_LONGEST_CAUSE = 400
_SHORTEST_KEY = 8  # Shorter ones are stand-ins for a local server, and may be ordinary words.
_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")
# The SDKs take headers from several variables and files, and any other may hold a credential.
_OPEN_HEADERS = frozenset(
    "host accept accept-encoding content-type content-length user-agent anthropic-version "
    "x-stainless-raw-response".split()
)
# The next request would get the same answer.
_LASTING = {
    **dict.fromkeys((301, 302, 303, 307, 308), "the address redirects; give the final one"),
    401: "the key was refused",
    402: "payment is required",
    403: "access was refused",
    404: "the model or the address was not found",
}
_CAUSES = {
    **_LASTING,
    200: "the provider answered with an error",
    400: "the request was refused",
    429: "the rate limit outlasted the retries",
}


class RequestFailed(Exception):
    """No reply came. The message gives the cause."""

    def __init__(self, cause: str, *, is_lasting: bool = False) -> None:
        super().__init__(cause)
        self.is_lasting = is_lasting


class Client:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._sdk = import_module(model.api.sdk)
        self._client = self._connect()
        self._takes_extras = True
        keys = (self._client.api_key, getattr(self._client, "auth_token", None))
        self._keys = [key for key in keys if key and len(key) >= _SHORTEST_KEY]
        if not all(key.isascii() and key.isprintable() for key in self._keys):
            raise CannotAsk("the API key holds a line end or another stray character")

    async def ask(self, prompt: Prompt) -> Reply:
        sdk, model = self._sdk, self._model
        try:
            # The SDKs' own timeout starts again with every byte.
            content = await asyncio.wait_for(self._send(prompt), model.timeout)
        except sdk.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None
        except (asyncio.TimeoutError, sdk.APITimeoutError):
            raise RequestFailed("the request timed out; see --request-timeout") from None
        except sdk.APIConnectionError as error:
            host = self._client.base_url.netloc.decode()
            raise self._failure(f"the connection to {host} failed", error.__cause__) from None
        except Exception as error:  # Such as from a credentials file that the SDK reads.
            raise self._failure(type(error).__name__, error, is_lasting=True) from None
        try:
            # The SDKs do not check a reply's form, so their classes would promise too much.
            body = json.loads(self._without_keys(content.decode()))
            if body.get("error"):
                raise self._refusal(200, body)
            return model.api.read(body)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            cause = f"the answer is not a reply of the {model.provider!r} API; check the address"
            raise RequestFailed(cause) from None

    async def aclose(self) -> None:
        await self._client.close()

    async def _send(self, prompt: Prompt) -> bytes:
        model = self._model
        resource, body = model.api.request(self._client, prompt, model)
        body |= {"tools": prompt.tools} if prompt.tools else {}
        if not self._takes_extras:
            del body["extra_body"]
        # Without a timeout of the request's own, anthropic refuses a large `max_tokens`.
        timeout = self._sdk.Timeout(model.timeout, connect=min(model.timeout, _CONNECT_SECONDS))
        try:
            raw = await resource.with_raw_response.create(model=model.name, timeout=timeout, **body)
        except self._sdk.BadRequestError as error:
            # A gateway to OpenAI refuses what a local server needs, and only its answer tells.
            if not any(key in str(error.body) for key in body.get("extra_body", ())):
                raise
            self._takes_extras = False
            return await self._send(prompt)
        return bytes(await raw.http_response.aread())

    def _connect(self) -> Any:
        api, address = self._model.api, self._model.address
        prefix = api.sdk.upper()
        if address is not None and not is_address(address):
            raise CannotAsk("the base address must look like http://HOST:PORT/PATH or https://HOST")
        make = getattr(self._sdk, api.client)
        try:
            http = self._sdk.DefaultAsyncHttpxClient(
                follow_redirects=False,
                mounts={f"http://{host}": None for host in _THIS_MACHINE},  # Past any proxy.
                event_hooks={"request": [_withhold_credentials]},
            )
            # Only anthropic starts without its variable: it has other places to look.
            if os.environ.get(f"{prefix}_API_KEY") or prefix == "ANTHROPIC":
                client = make(base_url=address, http_client=http)
                if any(getattr(client, k, None) for k in ("api_key", "auth_token", "credentials")):
                    return client
            if address:  # A local server needs no key, but the SDKs insist on one.
                return make(base_url=address, http_client=http, api_key="none")
        except Exception as error:  # The SDKs read proxies, profiles and headers here.
            raise CannotAsk(f"{self._model} cannot be used: {error}") from None
        raise CannotAsk(f"set {prefix}_API_KEY, or give a local server's address with --base-url")

    def _refusal(self, status: int, body: object) -> RequestFailed:
        cause, is_lasting = _CAUSES.get(status, "the request failed"), status in _LASTING
        if "insufficient_quota" in str(body):
            cause, is_lasting = "the account's quota is used up", True
        elif status in (401, 403) and _is_exposed(self._client.base_url):
            cause = "no key is sent over plain HTTP to another machine; use https or a tunnel"
        return self._failure(f"{cause} (HTTP {status})", _explanation(body), is_lasting)

    def _failure(self, cause: str, detail: object, is_lasting: bool = False) -> RequestFailed:
        said = " ".join(redact(self._without_keys(str(detail or ""))).split())
        said = said[:_LONGEST_CAUSE] + " ..." * (len(said) > _LONGEST_CAUSE)
        return RequestFailed(f"{cause}: {said}" if said else cause, is_lasting=is_lasting)

    def _without_keys(self, text: str) -> str:
        for key in self._keys:
            text = text.replace(key, REDACTED)
        return text


async def _withhold_credentials(request: Any) -> None:
    if _is_exposed(request.url):
        for name in set(request.headers) - _OPEN_HEADERS:
            del request.headers[name]


def _is_exposed(url: Any) -> bool:
    return url.scheme != "https" and url.host not in (host.strip("[]") for host in _THIS_MACHINE)


def _explanation(body: object) -> object:
    """Return the sentence in an error's body, which each server nests in its own way."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return body
