"""An editor for the tests: pytest-lsp's client, on a real `tooldocs lsp`."""

import asyncio
import re
import sys
from itertools import count
from pathlib import Path

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

PATIENCE = 60


class Editor:
    """It counts columns in UTF-16. Each of its methods returns when the server has answered."""

    def __init__(self, *options, capabilities=None):
        self._loop, self._versions = asyncio.new_event_loop(), count(1)
        self.texts, self.published = {}, []
        self.client = self.wait(self._start(options, capabilities))

    async def _start(self, options, capabilities):
        client = make_test_lsp_client()
        method = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
        client.protocol.fm.features[method] = self.published.append
        await client.start_io(sys.executable, "-m", "flake8_tooldocs", "lsp", *options)
        capabilities = capabilities or client_capabilities("visual-studio-code")
        await client.initialize_session(types.InitializeParams(capabilities))
        return client

    def stop(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())
        self._loop.close()
        return self.client._server.returncode

    def wait(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def until(self, condition):
        async def looking():
            while not condition():
                await asyncio.sleep(0.02)

        self.wait(looking())

    def type(self, name, *texts):
        """Open a file or change it, once for each text, and with no pause between them."""

        async def sending():
            for text in texts:
                uri, version = uri_of(name), next(self._versions)
                if uri in self.texts:
                    change = types.TextDocumentContentChangeWholeDocument(text)
                    document = types.VersionedTextDocumentIdentifier(version, uri)
                    params = types.DidChangeTextDocumentParams(document, [change])
                    self.client.text_document_did_change(params)
                else:
                    item = types.TextDocumentItem(uri, "python", version, text)
                    self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
                self.texts[uri] = text

        self.wait(sending())
        self.hover(name, 10**6)  # It is answered after the check.
        return self.codes(name)

    def open(self, name):
        return self.type(name, Path(name).read_bytes().decode())

    def close(self, *names):
        async def sending():
            for uri in list(map(uri_of, names) if names else self.texts):
                document = types.TextDocumentIdentifier(uri)
                self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))
                del self.texts[uri]
            document = types.TextDocumentIdentifier(next(iter(self.texts), "untitled:none"))
            await self.client.text_document_hover_async(
                types.HoverParams(document, types.Position(10**6, 0))
            )

        self.wait(sending())

    def diagnostics(self, name):
        return [each for each in self.published if each.uri == uri_of(name)][-1].diagnostics

    def codes(self, name):
        return [each.code for each in self.diagnostics(name)]

    def marked(self, name, code):
        """Return the text that the first finding of a code underlines."""
        span = next(each.range for each in self.diagnostics(name) if each.code == code)
        text = self.texts[uri_of(name)]
        return text[_offset(text, span.start) : _offset(text, span.end)]

    def hover(self, name, line, column=0):
        params = types.HoverParams(_identifier(name), types.Position(line - 1, column))
        found = self._ask(self.client.text_document_hover_async, params)
        return found and found.contents.value

    def actions(self, name, line, only=None):
        at = types.Position(line - 1, 0)
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(_identifier(name), types.Range(at, at), context)
        found = self._ask(self.client.text_document_code_action_async, params)
        return {action.title: action for action in found or ()}

    def apply(self, action):
        """Return the text as an action would leave it."""
        [(uri, edits)] = action.edit.changes.items()
        text = self.texts[uri]
        for edit in reversed(edits):
            start, end = (_offset(text, at) for at in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    def _ask(self, request, params):
        async def asking():
            return await request(params)

        return self.wait(asking())


def uri_of(name):
    return Path(name).absolute().as_uri()


def _identifier(name):
    return types.TextDocumentIdentifier(uri_of(name))


def _offset(text, at):
    start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))][at.line]
    return start + len(text[start:].encode("utf-16-le")[: 2 * at.character].decode("utf-16-le"))
