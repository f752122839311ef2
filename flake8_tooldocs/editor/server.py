"""The protocol: which messages start a check, and what is sent back."""

from __future__ import annotations

import asyncio
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from flake8_tooldocs import __version__
from flake8_tooldocs.editor.actions import FIX_ALL, QUICK_FIX, Actions, diagnostic_of
from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.editor.hover import fenced, rule_page, tool_pages
from flake8_tooldocs.editor.projects import Configure, Project
from flake8_tooldocs.model.contents import RERAISE
from flake8_tooldocs.project.files import Disk
from flake8_tooldocs.project.layout import root_of
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import redact

_PAUSE_SECONDS = 0.01  # Enough to read the edits that arrived during a check, and skip to the last.
_WATCH_SECONDS = 1.0
_MOST_EDITS_UNCOLLECTED = 3
_GROWTH_WORTH_COLLECTING = 1.1  # An edit that keeps its run leaves little garbage.


def serve(configure: Configure, source: BinaryIO, output: BinaryIO) -> None:
    # pygls would apply an edit to the wrong line after a form feed, so whole texts are asked for.
    server = LanguageServer(
        "tooldocs", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )
    session = _Session(server, configure)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: Any) -> None:
        session.take(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.drop(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        buffer = await session.checked(params.text_document.uri)
        with session.containing_failure():
            return session.hover(buffer, params.position) if buffer else None
        return None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL]))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        buffer = await session.checked(params.text_document.uri)
        with session.containing_failure():
            return session.actions(buffer, params) if buffer else None
        return None

    gc.disable()  # See `_Session._collect`.
    server.start_io(source, output)


class _Session:
    def __init__(self, server: LanguageServer, configure: Configure) -> None:
        self._server, self._configure = server, configure
        self._buffers: dict[str, Buffer] = {}  # The one that was edited last comes last.
        self._parsing: dict[Path, Buffer] = {}  # The last version of each that parsed.
        self._projects: dict[Path, Project] = {}  # By their roots.
        self._roots: dict[str, Path] = {}
        self._published: dict[str, types.PublishDiagnosticsParams] = {}
        self._told: set[str] = set()
        self._failures: set[str] = set()
        self._uncollected = self._blocks = 0  # Edits since the last collection, and what it left.
        self._timer: asyncio.TimerHandle | None = None
        self._is_checked = asyncio.Event()

    def take(self, uri: str) -> None:
        document = self._server.workspace.get_text_document(uri)
        name = to_fs_path(uri) if uri.startswith("file:") else None
        if name and (document.language_id == "python" or name.endswith(".py")):
            self._buffers.pop(uri, None)
            path, codec = Path(os.path.abspath(name)), document.position_codec
            self._buffers[uri] = Buffer(uri, path, document.version, document.source, codec)
            self._check_soon()

    def drop(self, uri: str) -> None:
        if buffer := self._buffers.pop(uri, None):
            self._parsing.pop(buffer.path, None)
            self._published.pop(uri, None)
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._check_soon()

    async def checked(self, uri: str) -> Buffer | None:
        """Wait for the check that is due. Return None if the user has typed on meanwhile."""
        buffer = self._buffers.get(uri)
        while buffer and not self._is_checked.is_set():
            await self._is_checked.wait()
        return buffer if buffer is self._buffers.get(uri) else None

    def hover(self, buffer: Buffer, at: types.Position) -> types.Hover | None:
        text = rule_page(buffer, at)
        if not text and (linter := self._project_of(buffer).linter(buffer)):
            text = tool_pages(buffer, at, linter.run)
        if not text:
            return None
        offered = self._server.client_capabilities.text_document
        formats = offered and offered.hover and offered.hover.content_format
        if types.MarkupKind.Markdown in (formats or ()):
            return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, fenced(text)))
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text))

    def actions(self, buffer: Buffer, params: types.CodeActionParams) -> list[types.CodeAction]:
        project, found = self._project_of(buffer), []
        if linter := project.linter(buffer):
            actions = Actions(buffer, project, linter)
            kinds = tuple(kind + "." for kind in params.context.only or [QUICK_FIX])
            if f"{QUICK_FIX}.".startswith(kinds):
                found += actions.on_line(params.range.start.line + 1)
            if f"{FIX_ALL}.".startswith(kinds):
                found += actions.for_file()
        return found

    @contextmanager
    def containing_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if os.environ.get(RERAISE):
                raise
            # The exception's own text may quote the user's.
            self._failures.add(failure := f"failed with {type(error).__name__}; please report it")
            self._tell(failure)

    def _check_soon(self) -> None:
        self._is_checked.clear()
        self._check_in(_PAUSE_SECONDS)

    def _check_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._check)

    def _check(self) -> None:
        self._is_checked.set()
        buffers, disk = list(self._buffers.values()), Disk()
        self._parsing.update((each.path, each) for each in buffers if each.content is not None)
        self._roots = {each.uri: root_of(each.path.parent, disk) for each in buffers}
        self._projects = {r: p for r, p in self._projects.items() if r in self._roots.values()}
        is_edited = False
        for project in self._projects.values():
            with self.containing_failure():
                is_edited |= project.refresh()
        for buffer in reversed(buffers):
            with self.containing_failure():
                self._publish(buffer)
        faults = {project.fault for project in self._projects.values() if project.fault}
        for fault in faults:
            self._tell(fault)
        self._told &= faults | self._failures  # A fault that comes back is told again.
        self._collect(is_edited)
        self._check_in(_WATCH_SECONDS)

    def _collect(self, is_edited: bool) -> None:
        """A run's objects refer to one another. Freeing them is slow, so it waits for a pause."""
        self._uncollected += is_edited
        is_due = not is_edited or self._uncollected >= _MOST_EDITS_UNCOLLECTED
        if is_due and sys.getallocatedblocks() >= _GROWTH_WORTH_COLLECTING * self._blocks:
            gc.collect()
            self._uncollected, self._blocks = 0, sys.getallocatedblocks()

    def _project_of(self, buffer: Buffer) -> Project:
        if (root := self._roots[buffer.uri]) not in self._projects:
            self._projects[root] = Project(root, self._configure, self._parsing)
        return self._projects[root]

    def _publish(self, buffer: Buffer) -> None:
        project = self._project_of(buffer)
        diagnostics = [diagnostic_of(each, buffer) for each in project.problems(buffer)]
        params = types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        if params != self._published.get(buffer.uri):
            self._published[buffer.uri] = params
            self._server.text_document_publish_diagnostics(params)

    def _tell(self, message: str) -> None:
        if message in self._told:
            return
        self._told.add(message)
        text = f"tooldocs: {printable(redact(message))}"
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, text))
