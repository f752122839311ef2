"""Listing every page through the official client, of either major version."""

from __future__ import annotations

import logging
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import anyio
from mcp import ClientSession
from mcp.types import Implementation, PaginatedRequestParams

from flake8_tooldocs.inputs.live.process import running
from flake8_tooldocs.inputs.live.server import PAGES, Answer, Server, ServerFailure, Traffic
from flake8_tooldocs.inputs.live.transports import Closed, Streams, over_http, over_stdio
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.prose.secrets import redact

_METHOD_NOT_FOUND = -32601
_LONGEST_QUOTE = 300
_WAIT_SECONDS = 0.1


def ask(server: Server, our_version: str) -> Answer:
    """Return a server's tools and instructions, or raise ServerFailure."""
    traffic = Traffic()
    listing = _Listing(Implementation(name="tooldocs", version=our_version), server.timeout)
    logging.disable()  # The SDK would print tracebacks, with what was sent in them.
    try:
        if server.url:
            _take_in_thread(listing, over_http(server, traffic))
        else:
            with running(server.command, traffic) as process:
                _take_in_thread(listing, over_stdio(process, traffic))
        traffic.count(0)  # Past the limit, a transport may only have stopped.
    except Exception as error:
        if not listing.is_complete:
            notes = [_cause(error, server, traffic), *_notes(server, traffic)]
            raise ServerFailure("; ".join(notes)) from None
    finally:
        logging.disable(logging.NOTSET)
    flaw = "; ".join(_notes(server, traffic)) if traffic.noise else ""
    return Answer(listing.tools, listing.name, listing.instructions, flaw)


def _take_in_thread(listing: _Listing, transport: AbstractAsyncContextManager[Streams]) -> None:
    """A signal raises in the main thread. Inside a task, it would come out as some other error."""
    raised: list[BaseException] = []

    def take() -> None:
        try:
            anyio.run(listing.take, transport)
        except BaseException as error:
            raised.append(error)

    thread = threading.Thread(target=take, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(_WAIT_SECONDS)  # On Windows, Ctrl-C does not end a wait.
    if raised:
        raise raised[0]


class _Listing:
    def __init__(self, client: Implementation, timeout: float) -> None:
        self.tools: list[Any] = []
        self.name = ""
        self.instructions: str | None = None
        self.is_complete = False
        self._client = client
        self._timeout = timeout
        self._pages: list[Any] = []

    async def take(self, transport: AbstractAsyncContextManager[Streams]) -> None:
        with anyio.fail_after(self._timeout):
            async with transport as (incoming, outgoing), self._tapped(incoming) as tapped:
                async with ClientSession(tapped, outgoing, client_info=self._client) as session:
                    greeting = await _greet(session)
                    self.instructions = greeting.instructions
                    self.name = _name_in(greeting, session)
                    try:
                        await self._read_pages(session)
                    except Exception as error:
                        # A server that only has prompts or resources need not know the method.
                        if _code(error) != _METHOD_NOT_FOUND or greeting.capabilities.tools:
                            raise
                    self.is_complete = True

    async def _read_pages(self, session: ClientSession) -> None:
        cursor, cursors = None, set[str]()
        while True:
            self._pages.clear()
            paging = None if cursor is None else PaginatedRequestParams(cursor=cursor)
            with suppress(ValueError):  # The SDK's verdict on a page that we already have.
                await session.list_tools(params=paging)
            page = self._pages[-1] if self._pages else {}
            if not isinstance(page.get("tools"), list):
                raise ServerFailure("the server's answer to tools/list holds no list of tools")
            self.tools += page["tools"]
            if (cursor := page.get("nextCursor")) in (None, ""):
                return
            if not isinstance(cursor, str):
                raise ServerFailure("the server sent a cursor that is not a string")
            if cursor in cursors:
                raise ServerFailure("the server repeats a cursor, so its list of tools never ends")
            cursors.add(cursor)
            PAGES.enforce(len(cursors) + 1)

    @asynccontextmanager
    async def _tapped(self, incoming: Any) -> AsyncIterator[Any]:
        """Keep results as they came: the SDK raises on, or drops, the tools that we must report."""
        passed, tapped = anyio.create_memory_object_stream[Any]()

        async def forward() -> None:
            async for each in incoming:
                if isinstance(each, Exception):
                    raise each
                message = getattr(each.message, "root", each.message)  # mcp 1 wraps it.
                if isinstance(result := getattr(message, "result", None), dict):
                    self._pages.append(result)
                await passed.send(each)
            raise Closed

        with passed, tapped:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(forward)
                yield tapped
                tasks.cancel_scope.cancel()


async def _greet(session: ClientSession) -> Any:
    """The handshake comes first, since some older servers die of a method they do not know."""
    try:
        return await session.initialize()
    except Exception as error:
        # From revision 2026-07-28 a server may do without it. Only mcp 2 speaks that.
        if _code(error) is not None and hasattr(session, "discover"):
            with suppress(Exception):
                return await session.discover()
        raise


def _name_in(greeting: Any, session: ClientSession) -> str:
    info = getattr(session, "server_info", None) or getattr(greeting, "serverInfo", None)
    return str(info.name) if info else ""


def _code(error: BaseException) -> int | None:
    """Return the code of an error that the protocol carried."""
    return getattr(getattr(error, "error", None), "code", None)


def _leaves(error: BaseException) -> Iterator[BaseException]:
    for each in getattr(error, "exceptions", ()):
        yield from _leaves(each)
    if not hasattr(error, "exceptions"):
        yield error


def _cause(raised: Exception, server: Server, traffic: Traffic) -> str:
    errors = list(_leaves(raised))
    error = next((each for each in errors if not isinstance(each, Closed)), errors[0])
    try:
        traffic.count(0)  # Whatever else went wrong follows from this.
    except LimitExceeded as excess:
        return str(excess)
    if isinstance(error, (ServerFailure, LimitExceeded)):
        return str(error)
    if traffic.refusal:
        return traffic.refusal
    if isinstance(error, TimeoutError):
        return f"the server did not list its tools in {server.timeout:g} s (see --timeout)"
    if isinstance(error, Closed):
        return f"the server {_ending(traffic.exit_status)} before it listed its tools"
    if isinstance(error, ValueError):  # pydantic's message quotes the input, cut anywhere.
        return "the server's answer is not valid MCP"
    what = "the connection failed" if _code(error) is None else "the server answered with an error"
    return f"{what}: {_quoted(str(error) or type(error).__name__, server)[:_LONGEST_QUOTE]}"


def _ending(status: int | None) -> str:
    if status is None:
        return "closed the connection"
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def _notes(server: Server, traffic: Traffic) -> Iterator[str]:
    if traffic.noise:
        noise = _quoted(traffic.noise[:10_000], server)[:80]
        yield f"the server printed {noise!r} on standard output, which must carry only MCP"
    if errors := _quoted(traffic.errors, server):
        cut = "..." * (len(errors) > _LONGEST_QUOTE)
        yield f"its standard error ends: {cut}{errors[-_LONGEST_QUOTE:]}"


def _quoted(text: str, server: Server) -> str:
    """Put a server's words on one line. Secrets go first, since a cut could hide one from us."""
    lines = redact(server.without_settings(text)).splitlines()
    return " | ".join(" ".join(line.split()) for line in lines if line.strip())
