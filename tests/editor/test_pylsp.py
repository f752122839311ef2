"""Lint on save, through python-lsp-server over standard input and output."""

import subprocess
import sys
import threading

import pytest

from tests.editor.pipes import receive, send
from tests.support import GOOD

BUFFER = f'''\
from anthropic import beta_tool


@beta_tool
def find():
    """{GOOD}

    Café. TODO: check.
    """
'''


@pytest.mark.slow
def test_unsaved_buffer_gets_a_diagnostic_at_its_word(project, tmp_path):
    # The editor is open on a folder above the project.
    table = '[tool.tooldocs]\nmax-length = 5\nextend-ignore = ["TD102"]\nextend-select = ["TD902"]'
    project({"shop/a.py": "saved = True\n", "shop/pyproject.toml": table})
    plugins = {name: {"enabled": False} for name in ("pycodestyle", "pyflakes", "mccabe")}
    settings = {"pylsp": {"plugins": {**plugins, "flake8": {"enabled": True}}}}
    document = {
        "uri": (tmp_path / "shop/a.py").as_uri(),
        "languageId": "python",
        "version": 1,
        "text": BUFFER,
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "pylsp"], **pipes) as server:
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        try:
            send(server, "initialize", {"rootUri": tmp_path.as_uri(), "capabilities": {}}, id=1)
            receive(server, "id", 1)
            send(server, "workspace/didChangeConfiguration", {"settings": settings})
            send(server, "textDocument/didOpen", {"textDocument": document})
            published = receive(server, "method", "textDocument/publishDiagnostics")
        finally:
            watchdog.cancel()
            server.kill()
    opted_in, diagnostic = published["params"]["diagnostics"]
    assert (opted_in["code"], diagnostic["code"]) == ("TD902", "TD301")
    assert diagnostic["range"]["start"] == {"line": 7, "character": 10}
