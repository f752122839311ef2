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
from flake8_tooldocs.inputs.live.server import LISTING, Server, ServerFailure, Traffic
from flake8_tooldocs.model.limits import LimitExceeded

Streams = tuple[Any, Any]
_MESSAGE: TypeAdapter[JSONRPCMessage] = TypeAdapter(JSONRPCMessage)
_MESSAGE_TYPES = ("application/json", "text/event-stream")
_POLL_SECONDS = 0.005
_REDIRECTED = "the server redirects elsewhere; give that address, if it may have the headers"
_HINTS = {
    401: "; it refused the login, so give a valid --header 'Authorization: ...'",
    403: "; it refused the login, so give a valid --header 'Authorization: ...'",
    404: "; check the path, which is often /mcp",
    405: "; check the path, and that it speaks streamable HTTP and not the older SSE",
}


class Closed(Exception):
    """The server will send no more."""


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
            traffic.refusal = ""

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
            traffic.refusal = _refusal(response)

    # The two majors use different HTTP libraries, and this makes a client of the right one.
    client = create_mcp_http_client({"Accept-Encoding": "identity", **server.headers})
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


def _refusal(response: Any) -> str:
    status, kind = response.status_code, response.headers.get("content-type", "").lower()
    if 300 <= status < 400:
        return _REDIRECTED
    if status >= 400:
        return f"the server answered HTTP {status}{_HINTS.get(status, '')}"
    if status == 200 and not kind.startswith(_MESSAGE_TYPES):
        return f"the server answered with {kind.partition(';')[0] or 'no type'}{_HINTS[404]}"
    return ""
