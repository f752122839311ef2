"""Listing every page through the official client, of either major version."""

from __future__ import annotations

import inspect
import itertools
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import anyio
from mcp import ClientSession
from mcp.types import ErrorData, Implementation, ListRootsResult, PaginatedRequestParams
from pydantic import ValidationError

from flake8_tooldocs.inputs.live.failures import cause, code_of, notes
from flake8_tooldocs.inputs.live.process import running
from flake8_tooldocs.inputs.live.server import PAGES, Answer, Closed, Server, ServerFailure, Traffic
from flake8_tooldocs.inputs.live.transports import Streams, over_http, over_stdio

_METHOD_NOT_FOUND = -32601
# What a server of revision 2026-07-28 may answer to the handshake, which that revision dropped.
_NO_HANDSHAKE = (_METHOD_NOT_FOUND, -32602, -32020, -32022)
_UPGRADE = "if it speaks only revision 2026-07-28, pip install 'mcp>=2'"
_APPS = {"io.modelcontextprotocol/ui": {"mimeTypes": ["text/html;profile=mcp-app"]}}
_WAIT_SECONDS = 0.1


def ask(server: Server, our_version: str) -> Answer:
    """Return a server's tools and instructions, or raise ServerFailure."""
    traffic = Traffic()
    client = Implementation(name="tooldocs", version=our_version)
    listing = _Listing(client, server.timeout, traffic)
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
            said = [cause(error, server, traffic), *listing.advice(error), *notes(server, traffic)]
            raise ServerFailure("; ".join(said)) from None
    finally:
        logging.disable(logging.NOTSET)
    if not listing.tools:
        raise ServerFailure("; ".join(["the server lists no tools", *notes(server, traffic)]))
    flaws = [*listing.flaws, *(notes(server, traffic) if traffic.noise else ())]
    greeting = listing.name, listing.instructions, listing.is_modern
    return Answer(listing.tools, *greeting, "; ".join(dict.fromkeys(flaws)))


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
    def __init__(self, client: Implementation, timeout: float, traffic: Traffic) -> None:
        self.tools: list[Any] = []
        self.name = ""
        self.instructions: str | None = None
        self.flaws: list[str] = []
        self.is_complete = self.is_modern = False
        self._client = client
        self._timeout = timeout
        self._traffic = traffic
        self._is_greeted = False
        self._pages: list[Any] = []

    async def take(self, transport: AbstractAsyncContextManager[Streams]) -> None:
        with anyio.fail_after(self._timeout):
            async with transport as (incoming, outgoing), self._tapped(incoming) as tapped:
                async with _session(tapped, outgoing, self._client) as session:
                    greeting, self._is_greeted = await self._greet(session), True
                    self.instructions = greeting.instructions
                    self.name = _name_in(greeting, session)
                    try:
                        await self._read_pages(session)
                    except Exception as error:
                        # A server that only has prompts or resources need not know the method.
                        if code_of(error) != _METHOD_NOT_FOUND or greeting.capabilities.tools:
                            raise
                    self.is_complete = True

    def advice(self, error: Exception) -> list[str]:
        is_stuck = not self._is_greeted and not hasattr(ClientSession, "discover")
        return [_UPGRADE] if is_stuck and self._has_no_handshake(error) else []

    def _has_no_handshake(self, error: Exception) -> bool:
        refusal = self._traffic.refusal
        return (refusal.code if refusal else code_of(error)) in _NO_HANDSHAKE

    async def _greet(self, session: ClientSession) -> Any:
        """The handshake comes first, since some older servers die of a method they do not know."""
        try:
            return await session.initialize()
        except Exception as error:
            if code_of(error) is None or not hasattr(session, "discover"):
                raise
            refusal, self.is_modern = self._traffic.refusal, self._has_no_handshake(error)
            try:
                greeting, self.is_modern = await session.discover(), True
                return greeting
            except Exception as second:
                if self.is_modern and not self._has_no_handshake(second):
                    raise
            self._traffic.refusal = refusal  # The first answer tells more.
            raise

    async def _read_pages(self, session: ClientSession) -> None:
        cursor, cursors = None, set[str]()
        for count in itertools.count(1):
            PAGES.enforce(count)
            # An empty cursor is one like any other, but older servers send it to mean the end.
            # Asked for it, those fail or start again.
            try:
                page = await self._page(session, cursor)
            except Exception as error:
                if cursor == "" and code_of(error) is not None:
                    return
                raise
            tools, following = page["tools"], page.get("nextCursor")
            if cursor == "" and (tools or not following) and _names(tools) <= _names(self.tools):
                return
            self.tools += tools
            if (cursor := following) is None:
                return
            if not isinstance(cursor, str):
                raise ServerFailure("the server sent a cursor that is not a string")
            if cursor and cursor in cursors:
                raise ServerFailure("the server repeats a cursor, so its list of tools never ends")
            cursors.add(cursor)

    async def _page(self, session: ClientSession, cursor: str | None) -> Any:
        """What is wrong in a tool is left to the rules. What is wrong around them is a flaw."""
        self._pages.clear()
        refused: list[object] = []
        try:
            paging = None if cursor is None else PaginatedRequestParams(cursor=cursor)
            await session.list_tools(params=paging)
        except ValidationError as error:
            refused += (key for each in error.errors() for key in each["loc"][:1] if key != "tools")
        page = self._pages[-1] if self._pages else {}
        if not isinstance(page.get("tools"), list):
            raise ServerFailure("the server's answer to tools/list holds no list of tools")
        refused += (key for key in ("nextCursor", "_meta") if page.get(key, ...) is None)
        self.flaws += (
            f'an official MCP client refuses the listing, as its "{key}" is null, wrong or missing'
            for key in refused
        )
        return page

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


def _session(incoming: Any, outgoing: Any, client: Implementation) -> ClientSession:
    """Claim what a capable client has, since a server may list some tools only to such a one."""

    async def no_roots(context: Any) -> ListRootsResult:
        return ListRootsResult(roots=[])

    async def decline(context: Any, params: Any) -> ErrorData:
        return ErrorData(code=-1, message="tooldocs only lists tools")

    has_extensions = "extensions" in inspect.signature(ClientSession).parameters
    more: dict[str, Any] = {"extensions": _APPS} if has_extensions else {}
    return ClientSession(
        incoming,
        outgoing,
        client_info=client,
        list_roots_callback=no_roots,
        sampling_callback=decline,
        elicitation_callback=decline,
        **more,
    )


def _names(tools: list[Any]) -> set[str]:
    return {str(tool.get("name") if isinstance(tool, dict) else tool) for tool in tools}


def _name_in(greeting: Any, session: ClientSession) -> str:
    info = getattr(session, "server_info", None) or getattr(greeting, "serverInfo", None)
    return str(info.name) if info else ""
