"""The two streams of messages that the SDK's session needs, over stdio or streamable HTTP."""

from __future__ import annotations

import inspect
import io
import json
import queue
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client
from mcp.shared.message import SessionMessage
from mcp.types import JSONRPCMessage
from pydantic import TypeAdapter

from flake8_tooldocs.inputs.live.process import Process
from flake8_tooldocs.inputs.live.server import (
    LISTING,
    Closed,
    HttpRefusal,
    Server,
    ServerFailure,
    Traffic,
)
from flake8_tooldocs.model.limits import LimitExceeded

Streams = tuple[Any, Any]
_MESSAGE: TypeAdapter[JSONRPCMessage] = TypeAdapter(JSONRPCMessage)
_MESSAGE_TYPES = ("application/json", "text/event-stream")
_POLL_SECONDS = 0.005
_REDIRECTED = "the server redirects elsewhere; give that address, if it may have the headers"
_LOGIN = "it refused the login, so give a valid --header 'Authorization: ...'"
_HINTS = {
    404: "check the path, which is often /mcp",
    405: "check the path, and that it speaks streamable HTTP and not the older SSE",
    429: "try again later",
}
_PAUSES_SECONDS = (1, 2, 4)  # After each 429 that does not say how long to wait.
_LONGEST_BODY = 10_000


@asynccontextmanager
async def over_stdio(process: Process, traffic: Traffic) -> AsyncIterator[Streams]:
    arrived, incoming = anyio.create_memory_object_stream[Any]()
    outgoing, sent = anyio.create_memory_object_stream[Any]()
    # Pipes block, so threads that nothing waits for attend to them.
    inbox: queue.SimpleQueue[SessionMessage | Exception] = queue.SimpleQueue()
    outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(process, traffic, inbox), daemon=True).start()
    threading.Thread(target=_write, args=(process, outbox), daemon=True).start()

    async def receive() -> None:
        while True:
            if inbox.empty():
                await anyio.sleep(_POLL_SECONDS)
            elif isinstance(message := inbox.get(), Exception):
                raise message
            else:
                await arrived.send(message)

    async def send() -> None:
        async for each in sent:
            line = each.message.model_dump_json(by_alias=True, exclude_none=True)
            outbox.put(f"{line}\n".encode())

    with arrived, incoming, outgoing, sent:
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(receive)
                tasks.start_soon(send)
                yield incoming, outgoing
                tasks.cancel_scope.cancel()
        finally:
            outbox.put(b"")


def _read(
    process: Process, traffic: Traffic, inbox: queue.SimpleQueue[SessionMessage | Exception]
) -> None:
    assert isinstance(process.stdout, io.RawIOBase)
    with io.BufferedReader(process.stdout) as output:
        try:
            while line := output.readline(LISTING.most + 1):
                traffic.count(len(line))
                text = line.decode(errors="replace").lstrip("\ufeff").strip()
                if message := _message(text):
                    inbox.put(message)
                elif not traffic.noise:
                    traffic.noise = text
            inbox.put(Closed())
        except LimitExceeded as error:
            inbox.put(error)
            process.wait()  # A closed pipe would fill its standard error with a fault of ours.


def _message(line: str) -> SessionMessage | None:
    if line.startswith("{"):
        with suppress(ValueError, RecursionError):
            return SessionMessage(_MESSAGE.validate_python(json.loads(line)))
    return None


def _write(process: Process, outbox: queue.SimpleQueue[bytes]) -> None:
    assert process.stdin
    with suppress(OSError, ValueError):  # The reader tells that the server is gone.
        for line in iter(outbox.get, b""):
            process.stdin.write(line)


@asynccontextmanager
async def over_http(server: Server, traffic: Traffic) -> AsyncIterator[Streams]:
    async def prepare(request: Any) -> None:
        # mcp 1.24 would follow a redirect anywhere, and take the headers along.
        url, given = request.url, type(request.url)(server.url)
        is_downgrade = (given.scheme, url.scheme) == ("https", "http")
        if (url.host, url.port) != (given.host, given.port) or is_downgrade:
            raise ServerFailure(_REDIRECTED)
        if request.method == "POST":
            traffic.refusal = None

    async def watch(response: Any) -> None:
        read = response.aiter_bytes

        async def counted(*arguments: Any, **keywords: Any) -> AsyncIterator[bytes]:
            async for chunk in read(*arguments, **keywords):
                try:
                    traffic.count(len(chunk))
                except LimitExceeded:
                    until_excess.cancel()  # The SDK would take it for a lost connection, and wait.
                    return
                yield chunk

        response.aiter_bytes = counted
        if response.request.method == "POST":
            traffic.refusal = await _refusal(response)

    async def send_patiently(request: Any, **options: Any) -> Any:
        for pause in _PAUSES_SECONDS if request.method == "POST" else ():
            response = await send(request, **options)
            asked = response.headers.get("retry-after", "")
            seconds = float(asked) if asked.isdecimal() else pause
            if response.status_code != 429 or seconds >= server.timeout:
                return response
            await response.aclose()
            await anyio.sleep(seconds)
        return await send(request, **options)

    # The two majors use different HTTP libraries, and this makes a client of the right one.
    client: Any = create_mcp_http_client({"Accept-Encoding": "identity", **server.headers})
    send, client.send = client.send, send_patiently
    client.timeout = None  # --timeout bounds the whole listing.
    client.event_hooks = {"request": [prepare], "response": [watch]}
    # mcp 2 has a limit of its own for one event, which a large server's list passes.
    known = inspect.signature(streamable_http_client).parameters
    options: dict[str, Any] = dict.fromkeys({"max_sse_event_size"} & known.keys())
    with anyio.CancelScope() as until_excess:
        async with client, streamable_http_client(
            server.url, http_client=client, **options
        ) as ends:
            yield ends[0], ends[1]


async def _refusal(response: Any) -> HttpRefusal | None:
    status, kind = response.status_code, response.headers.get("content-type", "").lower()
    if 300 <= status < 400:
        return HttpRefusal(_REDIRECTED)
    if status == 200 and not kind.startswith(_MESSAGE_TYPES):
        answered = f"the server answered with {kind.partition(';')[0] or 'no type'}"
        return HttpRefusal(answered, hint=_HINTS[404])
    if status < 400:
        return None
    is_short = "json" in kind or kind.startswith("text/plain")  # No page, and no stream.
    words, code = _error_in(await response.aread() if is_short else b"")
    hint = _HINTS.get(status, "") if code is None else ""
    is_login = status == 401 or status == 403 and "www-authenticate" in response.headers
    if status == 403 and not words:
        hint = "it may want a --header, or refuse this machine"
    return HttpRefusal(
        f"the server answered HTTP {status}", words, code, _LOGIN if is_login else hint
    )


def _error_in(body: bytes) -> tuple[str, object]:
    """Return the message and the code of a JSON-RPC error, or else the body itself."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        error = json.loads(body)["error"]
        return str(error["message"]), error["code"]
    return body.decode(errors="replace") if len(body) <= _LONGEST_BODY else "", None
